import { mkdirSync, writeFileSync } from "node:fs";
import { expect, file, sample, test } from "./support/app.js";

const notes = "## 1.0.0\n- Moor with two ropes\n- Sound the horn";

test("the first screen paints without WebAssembly, and keeps a file chosen before it arrives", async ({ app, page, site }) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route("**/app-*.wasm", (route) => held.then(() => route.continue()));
  await page.goto(site.url, { waitUntil: "commit" });
  await expect(page.getByText("Drop files or a folder here")).toBeVisible();
  await app.choose(file("early.md", notes));
  release();
  await app.shows("2 of 2 changes");
});

test("the sample loads", async ({ app }) => {
  await app.open();
  await app.button(/^Try a sample/).click();
  await app.shows("45 of 45 changes");
  await expect(app.articles.filter({ hasText: "mid-lift" })).toContainText(/also in 2\.3\.2 #\d+, 2\.2\.2 #\d+/);
});

test("the sample says that it is made up, shows an upgrade, and can be unloaded", async ({ app, page }) => {
  await app.open("#src=sample");
  await expect(page.getByText("The sample is made up")).toBeVisible();
  await app.button(/^See what/).click();
  await expect(page.getByRole("region", { name: "Summary" })).toContainText("4 things in your files stop working");
  await app.button("Unload it").click();
  await expect(page.getByText("Drop files or a folder here")).toBeVisible();
});

async function drop(page, ...files) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) await session.send("Input.dispatchDragEvent", { type, x: 20, y: 20, data });
}

test("a folder past the limit is refused and costs nothing", async ({ app, page }, info) => {
  mkdirSync(info.outputPath("many"));
  for (let at = 0; at <= 1000; at++) writeFileSync(info.outputPath(`many/${at}.md`), `- Note ${at}`);
  await app.open("#src=sample");
  await drop(page, info.outputPath("many"));
  await expect(app.alert).toContainText("more than the limit of 1,000 files", { timeout: 30_000 });
  await app.shows("45 of 45 changes");
});

test("text that grows when it is decoded arrives whole", async ({ app }) => {
  await app.open();
  await app.choose(file("wide.md", Buffer.from(`\ufeff- ${"港".repeat(500)} end`, "utf16le")));
  await expect(app.articles).toContainText(`${"港".repeat(500)} end`);
});

test("files and folders can be dropped anywhere", async ({ app, page }, info) => {
  mkdirSync(info.outputPath("notes/old"), { recursive: true });
  const files = { "notes/NEWS": notes, "notes/old/a.txt": "- Deep", "notes/.hidden": "- No", "loose.md": "- Loose" };
  Object.entries(files).forEach(([name, text]) => writeFileSync(info.outputPath(name), text));
  await app.open();
  await drop(page, info.outputPath("notes"), info.outputPath("loose.md"));
  await app.shows("4 of 4 changes");
  await expect(page.getByText("left out: .hidden")).toBeVisible();
});

test("notes can be pasted anywhere, or into a box", async ({ app, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.open();
  await page.evaluate((text) => navigator.clipboard.writeText(text), notes);
  await page.keyboard.press("ControlOrMeta+V");
  await app.shows("2 of 2 changes");
  await app.button(/^Sources/).click();
  await app.button("Paste notes").click();
  await page.getByRole("textbox", { name: "Release notes" }).fill("- A scrap");
  await app.button("Load").click();
  await app.shows("3 of 3 changes");
});

test("bad files are named with their cause, and the others load", async ({ app }) => {
  await app.open();
  const utf16 = Buffer.from(`\ufeff${notes.replaceAll("\n", "\r\n")}`, "utf16le");
  const latin1 = Buffer.from("- caf\xe9", "latin1");
  await app.choose(file("empty.md", ""), file("blob.bin", [1, 0, 2]), file("a.pdf", "%PDF-1.7"), file("wide.md", utf16), file("old.md", latin1));
  await app.shows("3 of 3 changes");
  for (const message of ["empty.md is empty", "blob.bin is binary", "a.pdf is a PDF", "old.md has the character"]) {
    await expect(app.alert).toContainText(message);
  }
});

test("a file past the limit is refused and costs nothing", async ({ app, page }, info) => {
  writeFileSync(info.outputPath("huge.md"), Buffer.alloc(64_000_001, "a"));
  await app.open("#src=sample");
  await page.locator("#files").setInputFiles(info.outputPath("huge.md"));
  await expect(app.alert).toContainText("huge.md is larger than the limit of 64 MB");
  await app.shows("45 of 45 changes");
});

test("sources are listed with what was read, load once, and can be removed", async ({ app, page }) => {
  await app.open();
  await app.choose(file("big.md", sample), file("small.md", notes), file("again.md", notes));
  await app.shows("47 of 47 changes");
  await expect(page.getByText("again.md is already loaded, as small.md")).toBeVisible();
  await app.button("Sources (2)").click();
  await app.dialog.getByText("What was skipped").first().click();
  await expect(app.dialog).toContainText(/11 releases, \d+ entries/);
  await expect(app.dialog.getByText("download tables: lines 9–11")).toBeVisible();
  await app.button("Forget big.md").click();
  await page.keyboard.press("Escape");
  await app.shows("2 of 2 changes");
});

test("hostile markdown stays text, and no request leaves the page", async ({ app, page, host, site }) => {
  const elsewhere = [];
  page.on("request", (request) => request.url().startsWith(site.url) || elsewhere.push(request.url()));
  await app.open();
  const hostile = [
    "<script>window.owned = 1</script> Pass --pier=<name>",
    `<img src="${host.origin}/a" onerror="window.owned = 1"> ![chart](${host.origin}/b) <iframe src="${host.origin}/c"></iframe>`,
    '[one](javascript:window.owned=1) <a href="data:text/html,x" onclick="window.owned=1">two</a> [three](mailto:a@b.example)',
  ];
  await app.choose(file("<b>.md", hostile.map((note) => `- ${note}`).join("\n")));
  await app.shows("3 of 3 changes");
  await expect(app.articles.first()).toContainText("<script>window.owned = 1</script> Pass --pier=<name>");
  await expect(app.articles.locator("script, img, iframe, [onclick], [onerror]")).toHaveCount(0);
  expect(await app.articles.locator("a").evaluateAll((links) => links.filter((link) => !/^(http|mailto:)/.test(link.href)))).toEqual([]);
  await expect(page.getByRole("link", { name: "three" })).toHaveAttribute("href", "mailto:a@b.example");
  expect([await page.evaluate(() => window.owned), elsewhere, host.requests]).toEqual([undefined, [], []]);
  await expect(page.addScriptTag({ content: "window.owned = 1" })).rejects.toThrow(/Content Security Policy/);
});

test("awkward files load on WebAssembly's small stack", async ({ app }) => {
  const awkward = [
    `- ${"word ".repeat(400_000)}`,
    Array.from({ length: 2000 }, (_, depth) => `${"  ".repeat(depth)}- a`).join("\n"),
    ...["- ", "> ", "[", "*a **b "].map((unit) => `${unit.repeat(100_000)}x`),
    Array.from({ length: 100_000 }, (_, minor) => `## 2.${minor}.0`).join("\n"),
    "- The same note\n".repeat(100_000),
  ];
  await app.open();
  await app.choose(...awkward.map((text, at) => file(`odd-${at}.md`, `${text} needle\n- needle${at}`)));
  await expect(app.button("Sources (8)")).toBeVisible({ timeout: 90_000 });
  await app.ask("needle7");
  await app.shows(/^1 of/);
  await expect(app.alert).toHaveCount(0);
});

for (const [death, kill] of [
  ["crashes", () => reportError(new Error("on purpose"))],
  ["goes silent", () => void setTimeout(() => self.close())],
]) {
  test(`when the worker ${death}, the page says so and recovers`, async ({ app, page }) => {
    await app.open();
    await app.choose(file("notes.md", notes));
    await app.shows("2 of 2 changes");
    const [worker] = page.workers();
    await Promise.all([worker.waitForEvent("close"), worker.evaluate(kill).catch(() => {})]);
    await app.ask("horn");
    await expect(app.alert).toContainText("The background worker stopped");
    await app.shows("1 of 2 changes");
  });
}

test("forty refusals leave room for the upgrade, and every name can be unfolded", async ({ app, page }) => {
  await app.open("#src=sample&view=upgrade&q=from:2.3.0");
  await expect(app.articles.first()).toBeVisible();
  await app.choose(...Array.from({ length: 40 }, (_, at) => file(`empty-changelog-${at}.md`, "")));
  const names = page.getByRole("region", { name: "Summary" }).getByRole("group");
  await expect(names).not.toContainText("empty-changelog-9.md", { useInnerText: true });
  await names.getByText("empty-changelog-0.md").click();
  await expect(names).toContainText("empty-changelog-9.md", { useInnerText: true });
});

test("on a phone, many refusals leave Dismiss in view, and many doubtful files are one question", async ({ app, page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await app.open("#src=sample");
  await app.shows("45 of 45 changes");
  const many = (count, ending, text) => Array.from({ length: count }, (_, at) => file(`Screenshot taken at 10.15.${at}.${ending}`, text(at)));
  await app.choose(...many(20, "md", () => ""), ...many(20, "pdf", () => "%PDF-1.7\n"), ...many(5, "txt", (at) => `Buy ${at} ropes`));
  await expect(app.button("Keep all")).toBeVisible();
  await expect(app.button("Dismiss")).toBeInViewport({ ratio: 1 });
  await app.button("Remove all").click();
  await app.shows("45 of 45 changes");
});
