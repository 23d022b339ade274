import { expect, file, sample, test } from "./support/app.js";

const secret = "apiVersion: v1\nkind: Secret\nstringData:\n  token: hunter2";
const key = `-----BEGIN PRIVATE KEY-----\n${"bWFkZSB1cCwgb3BlbnMgbm90aGluZzEy".repeat(2)}\n-----END PRIVATE KEY-----`;

test("files that are no release notes are checked as own files or refused by name, and neither saved nor shared", async ({ app, page, recipient }) => {
  await app.open();
  await app.choose(file("CHANGELOG.md", sample), file("secret.yaml", secret), file(".env", "TOKEN=hunter2"), file("NEWS.md", key));
  await app.shows("45 of 45 changes");
  await expect(app.alert).toContainText("NEWS.md is a key");
  await expect(page.getByText("Your files: 2 checked")).toBeVisible();
  await expect.poll(() => app.savedNames()).toEqual(["CHANGELOG.md"]);
  await page.reload();
  await app.shows("45 of 45 changes");
  await recipient.open(await app.link("The whole files"));
  await recipient.shows("45 of 45 changes");
});

test("a doubtful file is kept only on the user's word", async ({ app, page, recipient }) => {
  await app.open();
  await app.choose(file("a.md", "- Tow"), file("memo.txt", "The door code is 1234."));
  await expect(page.getByText("memo.txt may not be release notes")).toBeVisible();
  await expect.poll(() => app.savedNames()).toEqual(["a.md"]);
  await recipient.open(await app.link());
  await recipient.shows("1 of 1 change");
  await app.button("Keep").click();
  await expect.poll(() => app.savedNames()).toEqual(["a.md", "memo.txt"]);
  await page.reload();
  await app.shows("2 of 2 changes");
  await recipient.open(await app.link());
  await recipient.shows("2 of 2 changes");
});

test("Share lists the link's files, and leaves out those that are not needed or not wanted", async ({ app, recipient }) => {
  await app.open();
  await app.choose(file("a.md", "- Tow east"), file("b.md", "- Tow west"), file("c.md", "- Toot"));
  await app.ask("tow");
  await app.shows("2 of 3 changes");
  await app.button("Share").click();
  await expect(app.dialog.getByRole("checkbox", { name: "c.md not needed" })).not.toBeChecked();
  await app.dialog.getByRole("checkbox", { name: "b.md" }).uncheck();
  await recipient.open(await app.dialog.getByRole("textbox", { name: "Link" }).inputValue());
  await recipient.shows("1 of 1 change");
  await expect(recipient.articles).toHaveText([/Tow east/]);
});

test("a saved file that would now be refused opens, is marked, and stays out of links unless chosen", async ({ app, page, recipient }) => {
  await app.plant([{ key: "01", name: "secret.yaml", text: secret }, { key: "02", name: "a.md", text: "- Tow" }]);
  await app.open();
  await expect(app.articles.filter({ hasText: "hunter2" })).toBeVisible();
  await app.button(/^Sources/).click();
  await expect(app.dialog).toContainText("a manifest, not release notes");
  await page.keyboard.press("Escape");
  await recipient.open(await app.link());
  await recipient.shows("1 of 1 change");
  await app.button("Share").click();
  await app.dialog.getByRole("checkbox", { name: "secret.yaml" }).check();
  await recipient.open(await app.dialog.getByRole("textbox", { name: "Link" }).inputValue());
  await expect(recipient.articles.filter({ hasText: "hunter2" })).toBeVisible();
  expect(await app.savedNames()).toEqual(["a.md", "secret.yaml"]);
});
