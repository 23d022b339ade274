import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { App, expect, file, test } from "./support/app.js";
import { launchOptions, root } from "./support/server.js";

test("dropped files survive a browser restart until they are forgotten", async ({ site }, info) => {
  const visit = async (act) => {
    const context = await chromium.launchPersistentContext(info.outputPath("profile"), launchOptions);
    await act(await new App(await context.newPage(), site).open()).finally(() => context.close());
  };
  await visit(async (app) => {
    await app.choose(file("a.md", "- Kept"), file("b.md", "- Kept too"));
    await expect.poll(() => app.savedNames()).toEqual(["a.md", "b.md"]);
  });
  await visit(async (app) => {
    await app.shows("2 of 2 changes");
    await app.button(/^Sources/).click();
    await app.button("Forget a.md").click();
    await expect.poll(() => app.savedNames()).toEqual(["b.md"]);
    await app.button("Forget all").click();
    await expect.poll(() => app.savedNames()).toEqual([]);
  });
});

test("files saved in schema 1 open", async ({ app }) => {
  await app.plant([{ key: "0123456789abcdef", name: "old.md", text: "- Saved long ago" }]);
  await app.open();
  await expect(app.articles).toHaveText([/Saved long ago/]);
});

test("two tabs keep each other's files", async ({ app, context, site }) => {
  const other = await new App(await context.newPage(), site).open();
  await app.open();
  await Promise.all([app.choose(file("a.md", "- A"), file("same.md", "- Same")), other.choose(file("b.md", "- B"), file("same.md", "- Same"))]);
  await expect.poll(() => app.savedNames()).toEqual(["a.md", "b.md", "same.md"]);
  await app.page.reload();
  await app.shows("3 of 3 changes");
});

for (const [state, breakStore] of Object.entries({
  unavailable: () => Object.defineProperty(window, "indexedDB", { value: undefined }),
  full: () => {
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (...values) {
      const request = put.apply(this, values);
      this.transaction.abort();
      return request;
    };
  },
})) {
  test(`a store that is ${state} gives a notice, and the page works on`, async ({ app, page }) => {
    await page.addInitScript(breakStore);
    await app.open();
    await app.choose(file("a.md", "- A"));
    await expect(app.alert).toContainText("storage is full or unavailable");
    await app.shows("1 of 1 change");
  });
}

test("after one visit the app works offline", async ({ app, page, site }) => {
  await app.open();
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  site.close();
  await page.reload();
  await app.button(/^Try a sample/).click();
  await app.shows("45 of 45 changes");
});

/** Serves the same site under another build id, as a new deployment would. */
function deploy(site, id, files) {
  site.edit = (name, bytes) => {
    const text = bytes.toString("latin1").replaceAll(/ integrity="[^"]*"/g, "").replaceAll("_bg.wasm", name === "index.html" ? "_bg.wasm?new" : "_bg.wasm");
    return Buffer.from(files.test(name) ? text.replaceAll(id, "f".repeat(16)) : text, "latin1");
  };
}

const buildOf = (page) => new URL(page.workers().at(-1).url()).searchParams.get("v");

test("a new page gets the new worker, although the old one is cached", async ({ app, page, site }) => {
  await app.open("#src=sample");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  deploy(site, buildOf(page), /wasm$/);
  await page.reload();
  await app.shows("45 of 45 changes");
  expect(buildOf(page)).toBe("f".repeat(16));
  await expect.poll(() => page.evaluate(() => caches.keys())).toEqual([expect.stringContaining("f".repeat(16))]);
});

test("a page that meets another build's worker asks for a reload", async ({ app, page, site, recipient }) => {
  await app.open("#src=sample");
  await app.shows("45 of 45 changes");
  deploy(site, buildOf(page), /worker_bg/);
  await recipient.open("#src=sample");
  await expect(recipient.alert).toContainText("relsift has been updated");
});

test("the first release's saved file, ticks and links open", async ({ app, page }) => {
  const released = (name) => readFileSync(join(root, "tests/fixtures/released", name), "utf8");
  const [storage, links] = ["storage.json", "links.json"].map((name) => JSON.parse(released(name)));
  await app.plant(storage.records.map((record) => ({ ...record, text: released(record.bytes) })));
  await page.evaluate((ticks) => Object.assign(localStorage, ticks), storage.localStorage);
  await app.open(links.filter);
  await app.shows("7 of 45 changes");
  await app.open(links.upgrade);
  await expect(page.getByText("2 of 4 actions done")).toBeVisible();
  await app.open(links.address);
  await app.shows("3 of 45 changes");
});

test("a double click forgets one file, and that can be undone", async ({ app }) => {
  await app.open();
  await app.choose(file("a.md", "- A"), file("b.md", "- B"), file("c.md", "- C"));
  await expect.poll(() => app.savedNames()).toHaveLength(3);
  await app.button("Sources (3)").click();
  await app.button("Forget a.md").dblclick();
  await expect.poll(() => app.savedNames()).toEqual(["b.md", "c.md"]);
  await expect(app.dialog.locator(":focus")).toHaveCount(1);
  await app.button("Undo").click();
  await expect.poll(() => app.savedNames()).toHaveLength(3);
});

test("a saved file outlives the file on disk", async ({ app, page }, info) => {
  writeFileSync(info.outputPath("a.md"), "- As it was");
  await app.open();
  await page.locator("#files").setInputFiles(info.outputPath("a.md"));
  await expect.poll(() => app.savedNames()).toEqual(["a.md"]);
  rmSync(info.outputPath("a.md"));
  await page.reload();
  await expect(app.articles).toHaveText([/As it was/]);
});

test("the Paste dialog keeps its text when Back closes it", async ({ app, page }) => {
  await app.open();
  await app.button(/Paste notes/).click();
  await page.getByRole("textbox", { name: "Release notes" }).fill("- Half a note");
  await page.goBack();
  await expect(app.dialog).toHaveCount(0);
  await app.button(/Paste notes/).click();
  await expect(page.getByRole("textbox", { name: "Release notes" })).toHaveValue("- Half a note");
});

for (const [fault, answer] of Object.entries({ "answers 503": (response) => response.writeHead(503).end(), hangs: () => {} })) {
  test(`when the host ${fault}, the page and its fetched sources still open`, async ({ app, page, site, host }) => {
    await app.open(`#src=${host.origin}/NEWS.md`);
    await app.button("Fetch").click();
    await app.shows("45 of 45 changes");
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    site.fail = answer;
    host.reply = (response) => response.writeHead(503).end();
    await page.reload();
    await app.shows("45 of 45 changes");
    await expect(page.getByText("the copy from your last visit")).toBeVisible();
  });
}
