import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { expect, file, sample, test } from "./support/app.js";
import { root } from "./support/server.js";

const unit = "ExecStart=/usr/bin/dockhand --legacy-piers=hunter2";
const upgrade = "from:2.2.1 to:2.4.1";

async function openUpgrade(app) {
  await app.open(`#q=${encodeURIComponent(upgrade)}&view=upgrade`);
  await app.choose(file("CHANGELOG.md", sample));
}

test("a first visitor sees what touches a cluster in two clicks", async ({ app, page }) => {
  await app.open();
  await app.button("Try a sample").click();
  await app.button("See what an upgrade does to a cluster").click();
  await expect(page.getByText("3 things in your files stop working.")).toBeVisible();
  const row = app.articles.filter({ hasText: "harbour/dockhand.yaml:12" });
  await row.getByRole("button", { name: "Show 2 notes" }).click();
  await expect(row).toContainText("refuses to boot");
  await row.getByRole("checkbox").check();
  await expect(page.getByText(/1 of \d+ actions done/)).toBeVisible();
});

test("own files reach neither storage, link nor network", async ({ app, page, recipient, site }) => {
  const requests = [];
  page.on("request", (request) => (request.url().startsWith(site.url) && !request.postData()) || requests.push(request.url()));
  await openUpgrade(app);
  await page.getByLabel("Your files").setInputFiles(file("private.service", unit));
  await expect(app.articles.first()).toContainText("hunter2");
  await expect.poll(() => app.savedNames()).toEqual(["CHANGELOG.md"]);
  const kept = await page.evaluate(async () => {
    const stores = await Promise.all((await caches.keys()).map(async (name) => (await (await caches.open(name)).keys()).map(({ url }) => url)));
    return JSON.stringify([{ ...localStorage }, { ...sessionStorage }, stores, location.href, history.state]);
  });
  expect(kept + (await app.download("Markdown")) + (await app.download("JSON"))).not.toMatch(/private|hunter2/);
  await recipient.open(await app.link());
  await expect(recipient.page.getByText("Act before you upgrade")).toBeVisible();
  await expect(recipient.page.getByText("private.service")).toHaveCount(0);

  await app.button("Share").click();
  await app.dialog.getByRole("checkbox", { name: "Include what touches your files" }).check();
  await recipient.open(await app.dialog.getByRole("textbox", { name: "Link" }).inputValue());
  await expect(recipient.articles.first()).toContainText("private.service:1");
  await expect(recipient.page.getByText("below are the sender’s")).toBeVisible();
  await expect(recipient.page.getByText("hunter2")).toHaveCount(0);

  await page.reload();
  await expect(page.getByText("See what touches you")).toBeVisible();
  expect(requests).toEqual([]);
});

test("a folder gives the page the command's answer, and a paste is checked too", async ({ app, page }, info) => {
  mkdirSync(info.outputPath("ops"));
  writeFileSync(info.outputPath("ops/a.service"), unit);
  writeFileSync(info.outputPath("CHANGELOG.md"), sample);
  await openUpgrade(app);
  await app.button("a folder or a paste").click();
  await page.getByLabel("Choose a folder").setInputFiles(info.outputPath("ops"));
  await expect(page.getByText("Your files: 1 checked")).toBeVisible();
  await app.button("Export").click();
  await app.dialog.getByRole("checkbox", { name: "Include what touches your files" }).check();
  const command = execFileSync(join(root, "target/release/relsift"), ["-q", upgrade, "--mine", "ops", "CHANGELOG.md"], { cwd: info.outputDir });
  await expect(app.dialog.getByRole("group", { name: "Preview" })).toContainText(String(command).slice(0, 1500));
  await page.keyboard.press("Escape");

  await app.button("Remove them").click();
  await app.button("a folder or a paste").click();
  await app.dialog.getByRole("textbox").fill("apiVersion: tides/v1beta1\nkind: TideTable");
  await app.button("Check").click();
  await expect(app.articles.first()).toContainText("tides/v1beta1 TideTable");
});
