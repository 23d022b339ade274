import { expect, file, longChangelog, test } from "./support/app.js";

test("typing filters and highlights, and a burst of keys is one history entry", async ({ app, page }) => {
  await app.open("#src=sample");
  await app.search.pressSequentially("sig:node kind:fix CGROUP");
  await app.shows("2 of 45 changes");
  await expect(page.locator("mark")).toHaveText(["cgroup", "cgroup"]);
  await expect(page).toHaveURL(/#src=sample&q=sig:node\+kind:fix\+CGROUP$/);
  await expect(page).toHaveTitle("sig:node kind:fix CGROUP · Notes · relsift");
  await page.goBack();
  await app.shows("45 of 45 changes");
  await page.goForward();
  await page.reload();
  await expect(app.search).toHaveValue("sig:node kind:fix CGROUP");
  await app.shows("2 of 45 changes");
});

test("facets and labels edit the query", async ({ app, page }) => {
  await app.open("#src=sample&q=cgroup");
  const facet = (name) => page.getByRole("checkbox", { name });
  await facet("fix 2").click();
  await facet("feature 1").click();
  await expect(app.search).toHaveValue("cgroup kind:fix,feature");
  await app.button("Releases of 2.4").click();
  await facet("2.4.1 1").click();
  await app.shows("1 of 45 changes");
  await app.articles.getByRole("button", { name: "@demo-otter" }).click();
  await expect(app.search).toHaveValue("cgroup kind:fix,feature release:2.4.1 author:demo-otter");
  await app.button("Clear the query").click();
  await page.getByRole("textbox", { name: "Find SIG" }).fill("scal");
  await expect(page.getByRole("group", { name: "SIG" }).getByRole("checkbox")).toHaveCount(1);
});

test("an empty result and an unknown value each offer a way out", async ({ app, page }) => {
  await app.open("#src=sample&q=cgroup+sig:nodes");
  await expect(page.getByText("There is no SIG “nodes”")).toBeVisible();
  await expect(app.button("Drop sig:nodes to see 3 changes")).toBeVisible();
  await app.button("node").click();
  await app.shows("3 of 45 changes");
});

test("the search box completes fields and values", async ({ app, page }) => {
  await app.open("#src=sample");
  for (const [typed, option] of [["comp", "component:"], ["dock", "dockhand"]]) {
    await app.search.pressSequentially(typed);
    await expect(page.getByRole("option")).toHaveText([new RegExp(`^${option}`)]);
    await app.search.press("ArrowDown");
    await app.search.press("Enter");
  }
  await expect(app.search).toHaveValue("component:dockhand ");
});

test("dependency bumps are one row until it is opened", async ({ app }) => {
  await app.open("#src=sample&q=release:2.4.2");
  await expect(app.articles).toHaveCount(3);
  await app.button("Dependency updates 2").click();
  await expect(app.articles).toHaveCount(5);
});

test("the keyboard searches, walks the list and opens dialogs, and focus comes back", async ({ app, page }) => {
  await app.open("#src=sample");
  await app.shows("45 of 45 changes");
  for (const key of "jjjk") await page.keyboard.press(key);
  await expect(app.articles.nth(1)).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(app.dialog).toContainText("[SIG Node and Testing]");
  await page.keyboard.press("Escape");
  await expect(app.articles.nth(1)).toBeFocused();
  await page.keyboard.press("?");
  await expect(app.dialog).toContainText("either of the two neighbours");
  await page.keyboard.press("Escape");
  await page.keyboard.press("/");
  await expect(app.search).toBeFocused();
  await expect(app.search).toHaveValue("");
});

test("the list reaches the end of 20,000 changes with few rows in the document", async ({ app, page }) => {
  await app.open();
  await app.choose(file("long.md", longChangelog(20_000)));
  await app.shows("20,000 of 20,000 changes");
  await expect(async () => {
    await page.keyboard.press("End");
    await expect(app.articles.last()).toContainText("n19999x", { timeout: 1000 });
  }).toPass();
  expect(await app.articles.count()).toBeLessThan(100);
  await page.keyboard.press("Home");
  await expect(app.articles.first()).toContainText("n0x");
});

test("Back returns to the place in the list", async ({ app, page }) => {
  await app.open();
  await app.choose(file("long.md", longChangelog(2000)));
  await app.shows("2,000 of 2,000 changes");
  await page.evaluate(() => scrollTo(0, 60_000));
  await expect(app.articles.first()).not.toContainText("n0x");
  const row = app.articles.nth(14);
  const [word] = (await row.innerText()).match(/n\d+x/);
  await row.getByRole("button", { name: /^1\./ }).click();
  await app.shows("50 of 2,000 changes");
  await page.goBack();
  await expect(app.articles.filter({ hasText: word })).toBeInViewport();
});

test("the chart narrows the span by drag and by keyboard", async ({ app, page }) => {
  await app.open("#src=sample");
  const chart = page.getByRole("slider");
  const { x, y, width } = await chart.boundingBox();
  await page.mouse.move(x + 5, y + 20);
  await page.mouse.down();
  await page.mouse.move(x + width * (3.5 / 11), y + 20);
  await page.mouse.up();
  await expect(app.search).toHaveValue("release:2.2.0..2.3.0");
  await expect(chart).toHaveAttribute("aria-valuemax", "3");
  await page.mouse.move(0, 0);
  for (const key of ["ArrowLeft", "Shift+ArrowLeft", "Enter"]) await chart.press(key);
  await expect(app.search).toHaveValue("release:2.2.1..2.2.2");
});

test("going to the search box keeps the place in the list", async ({ app, page }) => {
  await app.open("#src=sample");
  await app.shows("45 of 45 changes");
  await page.mouse.wheel(0, 600);
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(600);
  await page.keyboard.press("/");
  await expect(app.search).toBeFocused();
  expect(await page.evaluate(() => scrollY)).toBe(600);
});

test("on a busy device no typed letter is lost", async ({ app, page }) => {
  await app.open("#src=sample");
  await app.shows("45 of 45 changes");
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: 12 });
  const query = "kind:fix dockhand berth";
  await app.search.focus();
  await Promise.all([...query].map((key) => page.keyboard.insertText(key)));
  await expect(page).toHaveURL(/berth/);
  await expect(app.search).toHaveValue(query);
});

test("a reload returns to the same rows, and does not ask again for an address that was allowed", async ({ app, page, host }) => {
  host.reply = (response) => response.end(longChangelog(600));
  await app.open(`#src=${host.origin}/NEWS.md`);
  await app.button("Fetch").click();
  await app.shows("600 of 600 changes");
  await page.mouse.wheel(0, 12_000);
  await expect.poll(() => page.evaluate(() => Number(/top=(\d+)/.exec(history.state)?.[1]))).toBeGreaterThan(100);
  await page.reload();
  await app.shows("600 of 600 changes");
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(5_000);
});
