import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, file, longChangelog, sample, test } from "./support/app.js";
import { root } from "./support/server.js";

async function expectSameRows(sender, recipient) {
  await expect(sender.articles.first()).toBeVisible();
  const rows = (app) => app.articles.allTextContents().then((texts) => texts.slice(0, 8));
  await expect.poll(() => rows(recipient)).toEqual(await rows(sender));
}

async function send(app, query = "sig:node", status = "7 of 45 changes") {
  await app.open();
  await app.choose(file("CHANGELOG.md", sample));
  await app.ask(query);
  await app.shows(status);
}

test("a small file travels whole", async ({ app, recipient }) => {
  await send(app);
  await recipient.open(await app.link());
  await expect(recipient.page.getByText("the sender’s release notes in full")).toBeVisible();
  await recipient.shows("7 of 45 changes");
  await expectSameRows(app, recipient);
});

test("an extract says that it is one, and can be filtered further", async ({ app, recipient }) => {
  await send(app);
  await recipient.open(await app.link("The matching changes"));
  await expectSameRows(app, recipient);
  await expect(recipient.page.getByText("came from the link. They are an extract")).toBeVisible();
  await recipient.ask("cgroup");
  await recipient.shows("3 of 7 changes");
});

test("a link by address is short, and asks before it fetches", async ({ app, recipient, host }) => {
  await app.open();
  await app.button(/From a URL/).click();
  await app.page.getByRole("textbox", { name: "URL" }).fill(`${host.origin}/NEWS.md`);
  await app.button("Load").click();
  await app.ask("sig:node");
  await app.shows("7 of 45 changes");
  const link = await app.link();
  expect(new URL(link).hash).toBe(`#src=${host.origin}/NEWS.md&q=sig:node`);
  await recipient.open(link);
  await expect(recipient.page.getByText("This link wants to fetch 1 file")).toBeVisible();
  expect(host.requests).toHaveLength(1);
  await recipient.button("Fetch").click();
  await expectSameRows(app, recipient);
});

test("a filter-only link names its files and warns of a different copy", async ({ app, recipient }) => {
  await send(app);
  await recipient.open(await app.link("The filter only"));
  await expect(recipient.page.getByText("drop: CHANGELOG.md")).toBeVisible();
  await recipient.choose(file("CHANGELOG.md", "- Something else"));
  await expect(recipient.alert).toContainText("Your CHANGELOG.md differs");
  await recipient.choose(file("renamed.md", sample.replaceAll("\n", "\r\n")));
  await expectSameRows(app, recipient);
  await expect(recipient.alert).toHaveCount(0);
});

test("an address bar without the notes says so", async ({ app, recipient }) => {
  await send(app);
  await recipient.open(app.page.url());
  await expect(recipient.page.getByText("holds the filter “sig:node”, but no notes")).toBeVisible();
  await recipient.choose(file("CHANGELOG.md", sample));
  await recipient.shows("7 of 45 changes");
  await expect(recipient.page.getByText("but no notes")).toHaveCount(0);
});

test("every change has a permalink", async ({ app, recipient }) => {
  await send(app, "mid-lift", "1 of 45 changes");
  await app.articles.hover();
  await app.button("permalink").click();
  await recipient.open(await app.dialog.getByRole("textbox", { name: "Link" }).inputValue());
  await recipient.shows("1 of 1 change");
  await expect(recipient.articles).toContainText("mid-lift");
});

test("a link neither mixes with nor overwrites the recipient's saved files", async ({ app, recipient }) => {
  await send(app);
  await recipient.open();
  await recipient.choose(file("CHANGELOG.md", "- Mine"));
  await expect.poll(() => recipient.savedNames()).toEqual(["CHANGELOG.md"]);
  await recipient.open(await app.link());
  await recipient.shows("7 of 45 changes");
  await recipient.page.reload();
  await recipient.shows("7 of 45 changes");
  await recipient.button("Back to my files").click();
  await expect(recipient.articles).toHaveText([/Mine/]);
  expect(await recipient.savedNames()).toEqual(["CHANGELOG.md"]);
});

test("a long link gets a warning, and one that no browser opens is not offered", async ({ app }) => {
  await app.open();
  await app.choose(file("long.md", longChangelog(20_000, 22)));
  await app.shows("20,000 of 20,000 changes");
  await app.button("Share").click();
  await expect(app.dialog.getByRole("radio", { disabled: true })).toHaveCount(2);
  await expect(app.dialog.getByRole("radio", { name: "The filter only" })).toBeChecked();
  await app.page.keyboard.press("Escape");
  await app.ask("release:1.50");
  await app.button("Share").click();
  await expect(app.dialog).toContainText(/an extract: 50 changes.*Anyone with the link can read.*Chat tools may cut/);
});

test("links from earlier releases open; cut and newer ones say what they are", async ({ app }) => {
  const fragment = readFileSync(join(root, "tests/fixtures/links/format-1-extract.link"), "utf8").trim();
  await app.open(fragment);
  await app.shows("3 of 3 changes");
  await app.open(fragment.slice(0, -40));
  await expect(app.alert).toContainText("cut off or damaged");
  await app.open("#data=9.abc");
  await expect(app.alert).toContainText("newer version");
});

test("exports are the command's, byte for byte, and can be copied", async ({ app, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const path = join(root, "src/engine/sample.md");
  const command = (format, query) => execFileSync(join(root, "target/release/relsift"), ["-f", format, "-q", query, path], { encoding: "utf8" });
  await app.open();
  await page.locator("#files").setInputFiles(path);
  for (const query of ["from:2.2.1", "sig:node"]) {
    await app.ask(query);
    for (const format of ["Markdown", "JSON", "CSV"]) expect(await app.download(format)).toBe(command(format.toLowerCase(), query));
  }
  await app.button("Export").click();
  await app.button("Copy").click();
  await expect(app.button("Copied")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(command("markdown", "sig:node"));
});

test("printing brings in every row and leaves out the controls", async ({ app, page }) => {
  await app.open();
  await app.choose(file("long.md", longChangelog(300)));
  await page.evaluate(() => (window.print = () => (window.printed = document.querySelectorAll("article").length)));
  await app.button("Export").click();
  await app.button("Print").click();
  await expect.poll(() => page.evaluate(() => window.printed)).toBe(300);
  await page.emulateMedia({ media: "print" });
  await expect(app.button("Share")).toBeHidden();
  await expect(page.getByRole("complementary")).toBeHidden();
});

test("the browser's own Print gets every row of a list that has been left alone", async ({ app }) => {
  await app.open();
  await app.choose(file("long.md", longChangelog(300)));
  await expect(app.articles).toHaveCount(300);
});

test("the browser's own Print says first that a long list is cut", async ({ app, page }) => {
  await app.open();
  await app.choose(file("long.md", longChangelog(2000)));
  await app.shows("2,000 of 2,000 changes");
  await page.emulateMedia({ media: "print" });
  await expect(page.getByText("Only a part of this list")).toBeInViewport();
});

test("printing opens closed sections and shows the whole query", async ({ app, page }) => {
  const query = `release:2.4.2 ${"-nothing ".repeat(30)}-end`;
  await app.open(`#src=sample&q=${query}`);
  await expect(app.articles).toHaveCount(3);
  await page.evaluate(() => (window.print = () => (window.printed = document.querySelectorAll("article").length)));
  await app.button("Export").click();
  await app.button("Print").click();
  await expect.poll(() => page.evaluate(() => window.printed)).toBe(5);
  await page.emulateMedia({ media: "print" });
  await expect(page.getByText(query)).toBeVisible();
});

test("a permalink's export holds its one change", async ({ app }) => {
  await app.open("#src=sample");
  await app.articles.first().hover();
  await app.button("permalink").first().click();
  await app.button("export the changes as a file").click();
  await expect(app.dialog).toContainText("1 of 45 changes");
});
