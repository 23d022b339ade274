// Each measure, timed inside the browser.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../support/server.js";

const QUERIES = ["cgroup", "kubelet pod", "sig:node kind:fix cgroup", "feature gate", "etcd", "rolling update", "deprecated flag", "volume"];
/** The first byte of a packed `Request::View`. Its last byte is the end of the rows that it asks for. */
const VIEW_TAG = 0;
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

/** The baseline gets its texts for free, and only tokenises them. */
export async function tokenise(page, files) {
  await page.addScriptTag({ path: join(root, "tests/browser/node_modules/marked/lib/marked.umd.js") });
  await page.evaluate((texts) => (window.texts = texts), files.map((path) => readFileSync(path, "utf8")));
  await page.waitForTimeout(SETTLE_MS);
  return page.evaluate(() => {
    const start = performance.now();
    window.texts.forEach((text) => window.marked.lexer(text));
    return performance.now() - start;
  });
}

/** Types the queries key by key, then scrolls. A keystroke ends with the frame after the worker's answer. */
export async function interact(page) {
  await page.waitForTimeout(SETTLE_MS);
  await page.evaluate((viewTag) => {
    Object.assign(window, { keystrokes: [], longTasks: 0, views: {} });
    new PerformanceObserver((list) => (window.longTasks += list.getEntries().length)).observe({ type: "longtask" });
    let pressed;
    addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      const start = pressed;
      const painted = () => requestAnimationFrame(() => setTimeout(() => window.keystrokes.push(performance.now() - start)));
      const isView = message.Ask?.[0] === viewTag;
      if (start && isView) this.addEventListener("message", painted, { once: true });
      if (isView) window.views[document.querySelector("#search").value] = [...message.Ask];
      pressed = undefined;
      post.call(this, message);
    };
  }, VIEW_TAG);
  for (const query of QUERIES) {
    await page.locator("#search").pressSequentially(query, { delay: 120 });
    await page.waitForFunction((typed) => window.views[typed], query);
    await page.locator("#search").fill("");
  }
  await page.mouse.move(800, 500);
  for (let turn = 0; turn < 120; turn++) {
    await page.mouse.wheel(0, turn % 20 ? 240 : 40_000);
    await page.waitForTimeout(25);
  }
  return page.evaluate(() => ({ keystrokes: window.keystrokes, longTasks: window.longTasks }));
}

/** Replays what `interact` asked. Both sides run in the worker: ours is a whole view without its rows, and the baseline's texts are lower-cased beforehand. */
export async function queries(page, files) {
  const json = execFileSync(join(root, "target/release/relsift"), ["--format", "json", ...files], { maxBuffer: 2 ** 30 });
  // Every wording is searched, so a change counts once for each of its entries.
  const texts = JSON.parse(json).changes.flatMap(({ text, entries }) => entries.map(() => text.toLowerCase()));
  const views = await page.evaluate(() => window.views);
  return page.workers()[0].evaluate(
    ({ texts, views, all }) => {
      const perCall = (run) => {
        const start = performance.now();
        for (let call = 0; call < 30; call++) run();
        return (performance.now() - start) / 30;
      };
      self.postMessage = () => {};
      const ask = (query) => dispatchEvent(new MessageEvent("message", { data: { Ask: Uint8Array.from(views[query].with(-1, 0)) } }));
      const filter = (words) => texts.filter((text) => words.every((word) => text.includes(word)));
      return {
        ours: all.map((query) => perCall(() => ask(query))),
        baseline: all.map((query) => query.split(" ").filter((word) => !word.includes(":"))).map((words) => perCall(() => filter(words))),
      };
    },
    { texts, views, all: QUERIES },
  );
}
