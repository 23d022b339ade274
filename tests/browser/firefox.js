// A smoke test in Firefox, which Playwright cannot drive as installed; this speaks WebDriver to geckodriver.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { root, serveSite } from "./support/server.js";

const folder = mkdtempSync(join(tmpdir(), "relsift-firefox-"));
const site = await serveSite();
const driver = spawn("geckodriver", ["--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
const [, address] = String(await once(driver.stdout, "data")).match(/Listening on (\S+)/);
let base = `http://${address}/session`;

async function call(path, body, method = "POST") {
  const { value } = await (await fetch(base + path, { method, headers: { "content-type": "application/json" }, body: JSON.stringify(body) })).json();
  assert.ok(!value?.error, value?.message);
  return value;
}

const element = async (value) => `/element/${Object.values(await call("/element", { using: "css selector", value }))[0]}`;
const read = (selector) => call("/execute/sync", { script: "const found = document.querySelector(arguments[0]); return found?.value || found?.innerText", args: [selector] });

async function expectStatus(status) {
  for (let tries = 0; tries < 100 && (await read("[role=status]")) !== status; tries++) await sleep(200);
  assert.equal(await read("[role=status]"), status);
}

try {
  const options = { args: ["-headless"], binary: process.env.FIREFOX };
  base += `/${(await call("", { capabilities: { alwaysMatch: { timeouts: { implicit: 20_000 }, "moz:firefoxOptions": options } } })).sessionId}`;
  await call("/url", { url: site.url });
  await call(`${await element("#files")}/value`, { text: join(root, "src/engine/sample.md") });
  await call(`${await element("#search")}/value`, { text: "sig:node kind:fix cgroup" });
  await expectStatus("2 of 45 changes");
  await call("/refresh", {});
  await expectStatus("2 of 45 changes");
  await call(`${await element(".actions .primary")}/click`, {});
  await call(`${await element(".choices label:nth-child(2)")}/click`, {});
  await call("/url", { url: await read("dialog .link") });
  await expectStatus("2 of 2 changes");
  await call("/url", { url: `${site.url}#q=from:2.2.1&view=upgrade` });
  const unit = join(folder, "dockhand.service");
  writeFileSync(unit, "[Service]\nExecStart=/usr/bin/dockhand --legacy-piers=north");
  await call(`${await element(".own-files input")}/value`, { text: unit });
  await element(".places");
  assert.match(await read(".places"), /dockhand.service:2/);

  // Random words do not compress, so their link comes close to the longest that relsift offers.
  const long = join(folder, "long.md");
  writeFileSync(long, `## 1.0.0\n${Array.from({ length: 9_000 }, () => `- Note ${randomBytes(50).toString("hex")}`).join("\n")}`);
  await call("/url", { url: site.url });
  await call(`${await element("#files")}/value`, { text: long });
  await expectStatus("9,045 of 9,045 changes");
  await call(`${await element(".actions .primary")}/click`, {});
  await element("dialog .link");
  const link = await read("dialog .link");
  assert.ok(link.length > 600_000, `${link.length} characters`);
  await call("/url", { url: "about:blank" });
  await call("/url", { url: link });
  await expectStatus("9,045 of 9,045 changes");
  assert.match(await read("body"), /came from the link/);
  console.log("Firefox: choosing, searching, reloading, own files and a long link work.");
} finally {
  await call("", undefined, "DELETE").catch(() => {});
  driver.kill();
  site.close();
  rmSync(folder, { recursive: true });
}
