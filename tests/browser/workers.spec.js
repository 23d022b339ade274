// A visit starts with the worker for notes, and the full one takes over when it is needed.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { expect, file, longChangelog, sample, test } from "./support/app.js";
import { dist } from "./support/server.js";

const JOB = file("job.yaml", "apiVersion: batch/v1beta1\nkind: CronJob");

/** The names of the files that the site has served so far. */
function watch(site) {
  const served = new Set();
  site.edit = (name, bytes) => (served.add(name), bytes);
  return served;
}

test.describe("without a service worker", () => {
  test.use({ serviceWorkers: "block" });

  test("searching a changelog takes at most 650 kB", async ({ app, site }) => {
    const served = watch(site);
    await app.open();
    await app.choose(file("notes.md", sample));
    await app.ask("cgroup");
    await app.shows(/^\d of 45 changes/);
    expect([...served].filter((name) => name.endsWith("worker_bg.wasm"))).toEqual(["notes_worker_bg.wasm"]);
    const sizes = [...served].map((name) => brotliCompressSync(readFileSync(join(dist, name))).length);
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(650_000);
  });

  test("a link to an upgrade starts with the full worker", async ({ app, site }) => {
    const served = watch(site);
    await app.open("#src=sample&view=upgrade&q=from:2.3.0");
    await expect(app.articles.first()).toBeVisible();
    expect([...served].filter((name) => name.endsWith("worker_bg.wasm"))).toEqual(["worker_bg.wasm"]);
  });

  test("a slow full worker is announced, and one that did not come can be fetched again", async ({ app, page, context }) => {
    await app.open("#src=sample");
    await app.shows("45 of 45 changes");
    const request = new Promise((resolve) => context.route(/\/worker_bg\.wasm/, resolve, { times: 1 }));
    await app.button("Share").click();
    await expect(page.getByText("Fetching the rest of relsift")).toBeVisible();
    await (await request).abort();
    await expect(app.alert).toContainText("could not be fetched");
    await expect(app.dialog).toBeHidden();
    await expect(app.articles.first()).toBeVisible();
    await app.ask("cgroup");
    await expect(app.articles).toHaveCount(0);
    await app.button("Retry").click();
    await app.shows(/^\d of 45 changes/);
    await expect(app.alert).toHaveCount(0);
  });
});

test("the list, its query and its dismissed messages outlive the change of workers", async ({ app, page }) => {
  await app.open();
  await app.choose(file("long.md", `${longChangelog(2000)}\n- Damaged \ufffd`));
  await app.button("Dismiss").click();
  await app.ask("note");
  await app.shows("2,000 of 2,001 changes");
  expect(await app.download("Markdown")).toContain("n1999x");
  await page.keyboard.press("End");
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight / 2));
  await expect(app.articles.filter({ hasText: /n\d{3,4}x/ }).first()).toBeVisible();
  await expect(app.button("Dismiss")).toHaveCount(0);
});

test("manifests are checked offline after a visit that only searched notes", async ({ app, page, context }) => {
  await app.open("#src=sample");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await context.setOffline(true);
  await page.reload();
  await app.shows("45 of 45 changes");
  await app.choose(JOB);
  await page.getByLabel("From", { exact: true }).selectOption("1.24");
  await page.getByLabel("To", { exact: true }).selectOption("1.25");
  await expect(page.getByText("job.yaml:1")).toBeVisible();
});
