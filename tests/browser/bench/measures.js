// Each measure, timed inside the browser.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../support/server.js";

const QUERIES = ["cgroup", "kubelet pod", "sig:node kind:fix cgroup", "feature gate", "etcd", "rolling update", "deprecated flag", "volume"];
const SETTLE_MS = 700;

/** From the file input's change event to the first row, and to the complete list. */
export async function load(page, site, files) {
  await page.goto(site.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.waitForTimeout(SETTLE_MS);
  await page.evaluate(() => {
    window.times = new Promise((resolve) => {
      let start, first;
      addEventListener("change", () => (start = performance.now()), true);
      new MutationObserver(() => {
        first ??= document.querySelector("article") ? performance.now() - start : undefined;
        if (first && document.querySelector("[aria-busy=false]")) resolve({ first, all: performance.now() - start });
      }).observe(document.body, { subtree: true, childList: true, attributes: true });
    });
  });
  await page.locator("#files").setInputFiles(files);
  const times = await page.evaluate(() => window.times);
  const memory = await page.workers()[0].evaluate("wasm_bindgen().then((exports) => exports.memory.buffer.byteLength)");
  return { ...times, memory };
}

/** From the start of a first visit to the complete list, with the files chosen as soon as the page can take them. */
export async function firstVisit(page, site, files) {
  await page.addInitScript(() => {
    new MutationObserver(() => {
      if (document.querySelector("article") && document.querySelector("[aria-busy=false]")) window.all ??= performance.now();
    }).observe(document, { subtree: true, childList: true, attributes: true });
  });
  await page.goto(site.url);
  await page.locator("#files").setInputFiles(files);
  return { all: await (await page.waitForFunction(() => window.all)).jsonValue() };
}

/** The baseline gets its texts for free, and only tokenises them. */
export async function tokenise(page, files) {
  await page.addScriptTag({ path: join(root, "tests/browser/node_modules/marked/lib/marked.umd.js") });
  await page.evaluate((texts) => (window.texts = texts), files.map((path) => readFileSync(path, "utf8")));
  await page.waitForTimeout(SETTLE_MS);
  return page.evaluate(() => {
    const start = performance.now();
    window.texts.forEach((text) => window.marked.lexer(text));
    return { all: performance.now() - start };
  });
}

/** From the start of a reload to the complete list, once the files have been saved. */
export async function returnVisit(page, count) {
  await page.getByRole("button", { name: /^Sources/ }).click();
  await page.getByText(`This browser keeps ${count} file`).waitFor();
  const status = await page.getByRole("status").textContent();
  await page.keyboard.press("Escape");
  await page.addInitScript((status) => {
    new MutationObserver(() => {
      if (document.querySelector("[role=status]")?.textContent === status) window.again ??= performance.now();
    }).observe(document, { subtree: true, childList: true, characterData: true });
  }, status);
  await page.waitForTimeout(SETTLE_MS);
  await page.reload();
  return { again: await (await page.waitForFunction(() => window.again)).jsonValue() };
}

/** The main thread's own time for each key, as the browser counts it, with all that it puts off until the typing pauses. */
export async function type(page, delay) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const read = async () => Object.fromEntries((await session.send("Performance.getMetrics")).metrics.map(({ name, value }) => [name, value]));
  await page.locator("#search").focus();
  await page.waitForTimeout(SETTLE_MS);
  const before = await read();
  for (const query of QUERIES) {
    await page.keyboard.type(query, { delay });
    await page.waitForTimeout(SETTLE_MS);
    await page.keyboard.press("ControlOrMeta+a");
  }
  const after = await read();
  const perKey = (name) => ((after[name] - before[name]) * 1000) / QUERIES.join("").length;
  return { task: perKey("TaskDuration"), script: perKey("ScriptDuration"), style: perKey("RecalcStyleDuration"), layout: perKey("LayoutDuration") };
}
