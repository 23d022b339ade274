import AxeBuilder from "@axe-core/playwright";
import { expect, file, test } from "./support/app.js";
import { mockServices } from "./support/services.js";

const longCode = `## 9.0.0\n- Set \`${"x".repeat(70)}\`\n  \`\`\`\n  ${"y".repeat(300)}\n  \`\`\`\n  | a | b |\n  |-|-|\n  | ${"z".repeat(90)} | 2 |`;

for (const colorScheme of ["light", "dark"]) {
  for (const width of [1366, 360]) {
    test(`axe finds nothing and nothing scrolls sideways: ${colorScheme}, ${width} px`, async ({ app, page, host }) => {
      test.slow();
      await page.setViewportSize({ width, height: 800 });
      await page.emulateMedia({ colorScheme });
      const check = async (view, ready) => {
        await expect(ready).toBeVisible();
        const { violations } = await new AxeBuilder({ page }).analyze();
        expect.soft(violations.map(({ id, nodes }) => `${view}: ${id} ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
        expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), view).toBeLessThanOrEqual(width);
      };
      const checkDialog = async (opener, text) => {
        await opener.first().click();
        await check(String(text), app.dialog.getByText(text).first());
        await page.keyboard.press("Escape");
      };

      await app.open();
      await check("first screen", app.button(/^Try a sample/));
      await checkDialog(app.button(/Kubernetes version/), "From version");
      await checkDialog(app.button(/From a URL/), "Load");
      await checkDialog(app.button(/Paste notes/), "A fragment is fine");
      await app.button(/^Try a sample/).click();
      await app.choose(file("code.md", longCode), file("empty.md", ""));
      await app.shows("46 of 46 changes");
      await check("notes", app.alert);
      await checkDialog(app.button("Share"), "Anyone with the link");
      await checkDialog(app.button("Export"), "Download");
      await checkDialog(app.button(/^Sources/), "What was skipped");
      await checkDialog(app.button("Help"), "Keys");
      await checkDialog(app.button(/^line /), /, line \d+/);
      await app.search.fill("cgroup sig:");
      await check("completions", page.getByRole("listbox"));
      await app.ask("zzz sig:nodes");
      await check("empty", page.getByText("No change matches"));
      await app.ask("from:2.2.9 to:2.4.0");
      await app.button("Upgrade").click();
      await page.getByRole("checkbox", { name: "Done" }).first().check();
      await check("upgrade", page.getByText("Act before you upgrade"));
      await app.button(/deprecations$/).first().click();
      await check("upgrade, further down", page.getByText("Feature gates and flags"));
      await checkDialog(app.button("TidalDrift"), "oldest first");
      if (width < 860) await app.button("Filters").click();
      await check("filters", page.getByRole("group", { name: "kind" }));

      await app.open();
      await app.button("Sources (1)").click();
      await app.button("Forget all").click();
      await page.keyboard.press("Escape");
      await app.button(/^Try a cluster/).click();
      await page.getByText(/^Read 3 files/).click();
      await check("own files", page.getByText("Touches your files", { exact: true }));
      await app.button("Unload it").click();
      await app.open("#src=sample&view=upgrade");
      await checkDialog(app.button("a folder or a paste"), "Paste a file");
      await app.open();
      await app.button(/^Try an update/).click();
      await check("dependency update", page.getByText("4 direct updates"));

      await mockServices(page, (url) => (url.includes("api.github.com") ? { status: 403, headers: { "x-ratelimit-remaining": "0" } } : undefined));
      await app.open(`#src=${host.origin}/NEWS.md&src=https://github.com/example/tow`);
      await check("a limit and its token", page.getByLabel("A GitHub token"));
      await check("consent", app.button("Fetch"));
    });
  }
}

test("a refusal shows wherever the list is scrolled to, and the focus outlives its button", async ({ app, page }) => {
  await app.open("#src=sample");
  await app.shows("45 of 45 changes");
  await page.evaluate(() => scrollTo(0, 1500));
  await app.choose(file("empty.md", ""));
  await expect(app.alert).toBeInViewport();
  await app.button("Dismiss").click();
  await expect(page.getByRole("main")).toBeFocused();
});

test("the header fits a phone with large text", async ({ app, page }) => {
  // Text at one and a half times its size leaves a phone this many pixels.
  await page.setViewportSize({ width: 240, height: 600 });
  await app.open("#src=sample");
  await app.shows("45 of 45 changes");
  const edges = await page.locator("header :is(button, input, p):visible").evaluateAll((all) => all.map((one) => one.getBoundingClientRect().right));
  expect(Math.max(...edges)).toBeLessThanOrEqual(240);
});
