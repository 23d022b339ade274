import { expect, file, sample, test } from "./support/app.js";

test("an upgrade is planned on the sample", async ({ app, page }) => {
  await app.open("#src=sample");
  await app.button("Upgrade").click();
  await page.getByRole("combobox", { name: "From" }).selectOption("2.2.1");
  await expect(page.getByRole("combobox", { name: "To" })).toHaveValue("");
  await page.getByRole("combobox", { name: "To" }).selectOption("2.4.0");
  await expect(app.search).toHaveValue("from:2.2.1 to:2.4.0");
  await expect(page).toHaveTitle(/^Upgrade example\/harbourd 2\.2\.1 → 2\.4\.0/);
  await expect(page.getByRole("region", { name: "Summary" })).toContainText(/4 to act on.*2 CVEs reopened.*1 CVE fixed.*loaded files only/);
  await expect(page.getByRole("heading", { name: /^Step to/ })).toHaveText([/2\.3/, /2\.4/]);

  await app.button("at least 2 CVEs reopened").click();
  await expect(app.articles.filter({ hasText: "Crane logs reveal" })).toBeInViewport();
  await expect(app.articles.filter({ hasText: "Crane logs reveal" })).toContainText(/Reopened.*Medium \(5\.5\).*First fixed on 2\.4 in 2\.4\.1/);
  await app.button("3 deprecations").click();
  await page.getByRole("listitem").getByRole("button", { name: "TidalDrift" }).click();
  await expect(app.dialog.getByRole("article")).toHaveText([/alpha/, /now beta/, /locked on/]);
  await page.keyboard.press("Escape");

  await page.goBack();
  await expect(page.getByRole("combobox", { name: "To" })).toHaveValue("");
});

test("ticks survive a newer copy of the file, and appear in the export", async ({ app, page }) => {
  await app.open("#q=from:2.2.1+to:2.4.0&view=upgrade");
  await app.choose(file("CHANGELOG.md", sample));
  const tick = app.articles.filter({ hasText: "berth ledger" }).getByRole("checkbox");
  await tick.check();
  await app.button(/^Sources/).click();
  await app.button("Forget all").click();
  await expect.poll(() => app.savedNames()).toEqual([]);
  await page.reload();
  await app.choose(file("CHANGELOG.md", `# v2.4.3\n- Newer\n\n${sample.replace("on first start", "when it first starts")}`));
  await expect(tick).toBeChecked();
  await expect(page.getByText("1 of 4 actions done")).toBeVisible();
  expect((await app.download("Markdown")).match(/^- \[.\] \w+/gm)).toEqual(["- [x] Tower", "- [ ] The", "- [ ] Radios", "- [ ] ACTION"]);
});

test("a shared report keeps its verdicts and warnings", async ({ app, recipient }) => {
  await app.open("#src=sample&q=from:2.3.9+to:2.4.0&view=upgrade");
  await expect(app.alert).toContainText("2.3.9 is unknown");
  await recipient.open(await app.link("The matching changes"));
  await expect(recipient.alert).toContainText("2.3.9 is unknown");
  await expect(recipient.page.locator(".figure")).toHaveText(await app.page.locator(".figure").allTextContents());
});

test("a downgrade gets a message and no report", async ({ app, page }) => {
  await app.open("#src=sample&q=from:2.4.0+to:2.3.0&view=upgrade");
  await expect(page.getByText("is a downgrade")).toBeVisible();
  await expect(page.getByRole("region", { name: "Summary" })).toHaveCount(0);
});

test("a filter that hides danger can be dropped in one click", async ({ app }) => {
  await app.open("#src=sample&q=from:2.3.2+sig:cli+to:2.4.0&view=upgrade");
  await expect(app.alert).toContainText("hides 3 action-required changes");
  await app.button("Drop the filters").click();
  await expect(app.search).toHaveValue("from:2.3.2 to:2.4.0");
  await expect(app.button("at least 3 to act on")).toBeVisible();
});

test("an unknown target gets one message and no zero, on screen and in print", async ({ app, page }) => {
  await app.open("#src=sample&q=from:2.4.2+to:2.4.99&view=upgrade");
  for (const media of ["print", "screen"]) {
    await page.emulateMedia({ media });
    await expect(app.alert.getByRole("paragraph")).toHaveText([/^Cannot answer: 2\.4\.99 is unknown/]);
    expect(await page.getByRole("main").innerText()).not.toMatch(/(^|\s)0\s/);
  }
  await app.button("to:2.4.2").click();
  await expect(page.getByText("None known to these files, which end at 2.4.2")).toBeVisible();
});
