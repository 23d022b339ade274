// Measures the built site and the command beside their baselines, in one run. docs/performance.md gives the method.

import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { dist, launchOptions, root, serveSite } from "../support/server.js";
import { runCommand } from "./command.js";
import { ownFiles, packages, pnpmStore, tenfold } from "./inputs.js";
import { firstVisit, load, returnVisit, tokenise, type } from "./measures.js";

const ROUNDS = Number(process.env.ROUNDS ?? 5);
const files = process.argv.slice(2);
if (files.length === 0) throw new Error("usage: ./run bench FILE...");

const [site, baseline] = [await serveSite(), await serveSite(join(root, "target/baseline/dist"))];
const browser = await chromium.launch(launchOptions);
const folder = mkdtempSync(join(tmpdir(), "relsift-bench-"));

/** Runs the measures in turn, and gives for each the median of everything that it measures. */
async function medians(rounds, ...measures) {
  const results = measures.map(() => []);
  for (let round = 0; round < rounds; round++) for (const [at, measure] of measures.entries()) results[at].push(await measure());
  const median = (runs, key) => runs.map((run) => run[key]).toSorted((a, b) => a - b)[Math.floor(runs.length / 2)];
  return results.map((runs) => Object.fromEntries(Object.keys(runs[0]).map((key) => [key, median(runs, key)])));
}

const inFreshPage = (measure) => async () => {
  const context = await browser.newContext({ viewport: { width: 1366, height: 850 } });
  return measure(await context.newPage()).finally(() => context.close());
};

const report = (name, ours, other, target, unit = "ms") =>
  console.log(`${name}: ${ours.toFixed(1)} ${unit} against ${other.toFixed(1)} ${unit}; ratio ${(ours / other).toFixed(2)} (target ${target})`);

function reportGrowth(name, large, small) {
  report(`ten times the ${name}: time`, large.all, small.all, 10);
  report(`ten times the ${name}: memory`, large.memory / 1e6, small.memory / 1e6, 10, "MB");
}

function reportSizes() {
  const size = (names) => names.reduce((sum, name) => sum + brotliCompressSync(readFileSync(join(dist, name))).length, 0) / 1000;
  const all = readdirSync(dist);
  const [page, forNotes] = [all.filter((name) => !name.includes("worker")), all.filter((name) => !name.startsWith("worker"))];
  console.log(`code, brotli: before a changelog is searchable ${size(forNotes).toFixed(0)} kB (target 650), of which the page ${size(page).toFixed(0)} kB; in all ${size(all).toFixed(0)} kB`);
}

try {
  const visit = inFreshPage(async (page) => ({ ...(await load(page, site, files)), ...(await returnVisit(page, files.length)) }));
  const others = [(page) => tokenise(page, files), (page) => load(page, baseline, files), (page) => firstVisit(page, site, files)];
  const [ours, marked, before, cold] = await medians(ROUNDS, visit, ...others.map(inFreshPage));
  report("choosing the files to all searchable, against marked.lexer", ours.all, marked.all, 0.35);
  report("the same, against the first release", ours.all, before.all, 0.75);
  report("a return visit, against the first load", ours.again, ours.all, 0.5);
  report("the same, against a whole first visit", ours.again, cold.all, 0.5);

  for (const delay of [120, 400]) {
    const typing = (where) => inFreshPage((page) => load(page, where, files).then(() => type(page, delay)));
    const [now, then] = await medians(Math.min(ROUNDS, delay < 400 ? 3 : 1), typing(site), typing(baseline));
    report(`main-thread time a keystroke at ${delay} ms a key, against the first release`, now.task, then.task, 0.5);
    console.log(`  of which script ${now.script.toFixed(1)} ms, style ${now.style.toFixed(1)} ms, layout ${now.layout.toFixed(1)} ms`);
  }

  const copies = tenfold(folder, files);
  reportGrowth("notes", ...(await medians(1, inFreshPage((page) => load(page, site, copies)))), ours);
  const checking = (mine) => () => runCommand(["--mine", mine, "-q", "is:mine", ...files]);
  reportGrowth("own files", ...(await medians(3, checking(ownFiles(folder, 20_000)), checking(ownFiles(folder, 2_000)))));
  const [many, few] = [packages(folder, 1_000), packages(folder, 100)];
  const [large, small, alone] = await medians(ROUNDS, () => runCommand(many.locks), () => runCommand(few.locks), () => runCommand(["-q", "absent", ...many.notes]));
  reportGrowth("packages", large, small);
  report("1,000 updates, against loading their notes alone", large.all, alone.all, 2);
  const stored = (count) => {
    const locks = pnpmStore(folder, count);
    return () => runCommand(locks);
  };
  reportGrowth("packages in a pnpm store", ...(await medians(1, stored(8_000), stored(800))));
  reportSizes();
} finally {
  await browser.close();
  site.close();
  baseline.close();
  rmSync(folder, { recursive: true });
}
