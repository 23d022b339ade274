import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { expect, file, sample, test } from "./support/app.js";
import { root } from "./support/server.js";

const unit = "ExecStart=/usr/bin/dockhand --legacy-piers=hunter2";
const upgrade = "from:2.2.1 to:2.4.1";

async function openUpgrade(app) {
  await app.open(`#q=${encodeURIComponent(upgrade)}&view=upgrade`);
  await app.choose(file("CHANGELOG.md", sample));
}

async function patchOf(app) {
  const [download] = await Promise.all([app.page.waitForEvent("download"), app.button("Download the patch").click()]);
  return readFileSync(await download.path(), "utf8");
}

test("a first visitor sees a cluster's edits in one click, and a tick adds a decision to the patch", async ({ app, page }) => {
  await app.open();
  await app.button(/^Try a cluster/).click();
  await expect(page.getByText("4 things in your files stop working; 2 have a safe edit.")).toBeVisible();
  await expect(app.articles.filter({ hasText: "CronJob" }).getByRole("insertion")).toHaveText("apiVersion: batch/v1");
  const safe = await patchOf(app);
  expect(safe).toContain("+          averageUtilization: 70");
  expect(safe).not.toContain("budget.yaml");
  await app.articles.filter({ hasText: "PodDisruptionBudget" }).getByRole("checkbox").check();
  expect(await patchOf(app)).toContain("+++ b/sample/budget.yaml");
  expect(await app.download("Markdown")).not.toContain("averageUtilization");
});

for (const [width, height, most] of [[1280, 800, 400], [390, 800, 640]]) {
  test(`manifests alone lead to a finding within ${most} px at a width of ${width}`, async ({ app, page }) => {
    await page.setViewportSize({ width, height });
    await app.open();
    await app.choose(file("job.yaml", "apiVersion: batch/v1beta1\nkind: CronJob"), file("chart.yaml", "apiVersion: v2\nkind: x"));
    await page.getByLabel("From", { exact: true }).selectOption("1.21");
    await page.getByLabel("To", { exact: true }).selectOption("1.27");
    const place = page.getByText("job.yaml:1");
    await expect(page.getByText("This skips 1.22 to 1.26")).toBeVisible();
    expect((await place.boundingBox()).y).toBeLessThan(most);
    await expect(app.alert).toHaveCount(0);
  });

  test(`with notes too, a finding is within ${most} px at a width of ${width}`, async ({ app, page }) => {
    await page.setViewportSize({ width, height });
    await app.open("#view=upgrade&q=from:1.24.0 to:1.25.0");
    const release = (minor) => file(`CHANGELOG-1.${minor}.md`, `# v1.${minor}.0\n- Fixed the tide. ([#1${minor}](https://github.com/kubernetes/kubernetes/pull/1${minor}), [@deckhand](https://github.com/deckhand)) [SIG Node]`);
    await app.choose(release(24), release(25), file("job.yaml", "apiVersion: batch/v1beta1\nkind: CronJob"));
    await expect(app.button("Check OSV for CVEs")).toBeVisible();
    expect((await page.getByText("job.yaml:1").boundingBox()).y).toBeLessThan(most);
  });
}

test("one button fetches the notes and CVEs of the span", async ({ app, page }) => {
  const asked = [];
  await page.route(/^https:/, (route) => {
    asked.push(route.request().url());
    const body = route.request().url().includes("osv.dev") ? "{}" : "# v1.25.0\n- Tow. ([#2](https://github.com/kubernetes/kubernetes/pull/2), @demo-a)";
    return route.fulfill({ body, status: route.request().url().endsWith(".json") ? 404 : 200, headers: { "access-control-allow-origin": "*" } });
  });
  await app.open();
  await app.button(/^Try a cluster/).click();
  await expect(app.articles.first()).toBeVisible();
  expect(asked).toEqual([]);
  await app.button("Fetch notes and CVEs").click();
  await expect.poll(() => asked.join(" ")).toMatch(/(?=.*CHANGELOG-1\.25\.md)(?=.*api\.osv\.dev)/);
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
  await expect(app.dialog.getByText("It also holds what touches your files")).toBeVisible();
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
