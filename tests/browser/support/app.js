// What the tests share: the served site, a mock host, and the page as a user handles it.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { listen, root, serveSite } from "./server.js";

export { expect };
export const sample = readFileSync(join(root, "src/engine/sample.md"), "utf8");
export const file = (name, content) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) });

/** A changelog of distinct notes that compress badly, fifty a release. */
export function longChangelog(count, wordsEach = 3) {
  let seed = 1;
  const word = () => (seed = (seed * 48271) % 2147483647).toString(36);
  const line = (_, at) => `${at % 50 ? "" : `## 1.${count - at}.0\n`}- Note n${at}x ${Array.from({ length: wordsEach }, word).join(" ")}`;
  return Array.from({ length: count }, line).join("\n");
}

export class App {
  constructor(page, site) {
    Object.assign(this, { page, site });
    this.search = page.getByRole("combobox", { name: "Search" });
    this.status = page.getByRole("status");
    this.alert = page.getByRole("alert");
    this.dialog = page.getByRole("dialog");
    this.articles = page.getByRole("article");
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" });
  }

  async open(suffix = "") {
    await this.page.goto(suffix.startsWith("http") ? suffix : this.site.url + suffix);
    await expect(this.page.locator("[data-opens=sample]")).toBeEnabled();
    return this;
  }

  async choose(...files) {
    await this.page.locator("#files").setInputFiles(files);
  }

  async shows(status) {
    await expect(this.status).toHaveText(status);
    await expect(this.page.getByRole("region", { name: "Changes" })).toHaveAttribute("aria-busy", "false");
  }

  async ask(query) {
    await this.search.fill(query);
    await this.search.press("Enter");
  }

  /** Makes a link through the Share dialog. */
  async link(choice) {
    await this.button("Share").click();
    if (choice) await this.dialog.getByRole("radio", { name: choice }).check();
    const url = await this.dialog.getByRole("textbox", { name: "Link" }).inputValue();
    await this.page.keyboard.press("Escape");
    return url;
  }

  async download(format) {
    await this.button("Export").click();
    await this.dialog.getByRole("radio", { name: format }).check();
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button("Download").click()]);
    await this.page.keyboard.press("Escape");
    return readFileSync(await download.path(), "utf8");
  }

  /** Stores records as the first release did, before the page is opened. */
  async plant(records) {
    await this.page.goto(`${this.site.url}boot.js`);
    await this.page.evaluate(async (records) => {
      const request = indexedDB.open("relsift", 1);
      request.onupgradeneeded = () => {
        const store = request.result.createObjectStore("sources");
        for (const { key, name, text } of records) store.put({ key, name, bytes: new Blob([text]) }, key);
      };
      await new Promise((resolve) => (request.onsuccess = resolve));
      request.result.close();
    }, records);
  }

  savedNames(name = "relsift", store = "sources") {
    return this.page.evaluate(async ([name, store]) => {
      const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await done(indexedDB.open(name));
      const records = await done(database.transaction(store).objectStore(store).getAll());
      database.close();
      return records.map((record) => record.name).sort();
    }, [name, store]);
  }
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  site: async ({}, use) => {
    const site = await serveSite();
    await use(site);
    site.close();
  },
  /** A second origin. Tests set `host.reply`, and read `host.requests`. */
  // eslint-disable-next-line no-empty-pattern -- As above.
  host: async ({}, use) => {
    const host = await listen((request, response) => {
      host.requests.push(request);
      response.setHeader("access-control-allow-origin", "*");
      host.reply(response, request);
    });
    await use(Object.assign(host, { requests: [], reply: (response) => response.end(sample) }));
    host.close();
  },
  app: async ({ page, site }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await use(new App(page, site));
    expect(errors.filter((message) => !message.includes("on purpose"))).toEqual([]);
  },
  /** Someone else: a clean profile. */
  recipient: async ({ browser, site }, use) => {
    const context = await browser.newContext();
    await use(new App(await context.newPage(), site));
    await context.close();
  },
});
