// Tries what `./run check-packages` has unpacked and installed in a folder outside the checkout.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions, root, serveSite } from "./support/server.js";

const folder = process.argv[2];
const run = (program, ...words) => execFileSync(program, words, { cwd: folder, encoding: "utf8" });
const notes = "## 2.0.0\n- Removed `Boat::tow_fast`.\n## 1.0.0\n- First";
const lock = (version) => `module a.example/m\nrequire moor v${version}`;

writeFileSync(join(folder, "notes.md"), notes);
assert.match(run(join(folder, "bin/relsift"), "-q", "from:1.0.0", "notes.md"), /Removed `Boat::tow_fast`/);

// It is TypeScript and JavaScript at once, so that the one text is checked against the types, and run.
const program = `import { Changelogs } from "relsift";
const changelogs = new Changelogs();
changelogs.add("moor/CHANGELOG.md", ${JSON.stringify(notes)});
changelogs.addOwn("main.go", "moor.Boat.tow_fast()");
changelogs.addLocks(${JSON.stringify(lock("1.0.0"))}, ${JSON.stringify(lock("2.0.0"))});
const { changes, updates } = changelogs.query("");
let isRefused = false;
try { changelogs.add("empty.md", ""); } catch (error) { isRefused = error instanceof Error; }
console.log(JSON.stringify([changes[0].mine?.[0].line, updates?.[0].notes, isRefused, changelogs.export("", "csv").includes("tow_fast")]));`;
const expected = '[1,"complete",true,true]';
for (const name of ["try.mjs", "try.mts"]) writeFileSync(join(folder, name), program);
assert.equal(run("node", "try.mjs").trim(), expected);
run(join(root, "tests/browser/node_modules/.bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", "--target", "esnext", "try.mts");

writeFileSync(join(folder, "index.html"), '<script type="importmap">{"imports":{"relsift":"./node_modules/relsift/browser.js"}}</script><script type="module" src="try.mjs"></script>');
const server = await serveSite(folder);
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage();
  const [message] = await Promise.all([page.waitForEvent("console", { predicate: (message) => message.type() === "log" }), page.goto(server.url)]);
  assert.equal(message.text(), expected);
  await page.goto(`${server.url}relsift/index.html`);
  await page.getByRole("button", { name: "Try a cluster" }).click();
  await page.getByText("4 things in your files stop working").waitFor();
  console.log("The installed command, the npm package and the site's archive work.");
} finally {
  await browser.close();
  server.close();
}
