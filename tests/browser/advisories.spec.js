import { expect, file, test } from "./support/app.js";
import { mockServices, osvRecord } from "./support/services.js";

const notes = "## [1.2.0](https://github.com/example/moor/compare/v1.1.0...v1.2.0)\n- Tow\n## 1.1.0\n- Moor";

async function openUpgrade(app, secondPage) {
  const requests = await mockServices(app.page, (url, body) => {
    if (url.includes("deps.dev")) return { json: { versions: [{ versionKey: { system: "CARGO", name: "moor" } }] } };
    return body.includes("page_token") ? secondPage() : { json: { vulns: [osvRecord("X-1", "moor", "1.2.4")], next_page_token: "2" } };
  });
  await app.open("#q=from:1.1.0&view=upgrade");
  await app.choose(file("CHANGELOG.md", notes));
  await expect(app.page.getByText("They learn those names and your IP address")).toBeVisible();
  expect(requests).toEqual([]);
  await app.button("Check OSV for CVEs").click();
}

const isConsulted = async (app) => JSON.parse(await app.download("JSON")).upgrade.advisory_database;
const lastPage = { json: { vulns: [osvRecord("X-2", "moor", "1.2.6")] } };

test("one click fetches every page of advisories, and a link carries them", async ({ app, page, recipient }) => {
  await openUpgrade(app, () => lastPage);
  await expect(page.getByText("1.2.6 is the lowest release that closes all")).toBeVisible();
  await expect(page.getByRole("link", { name: "X-2" })).toHaveAttribute("href", "https://osv.dev/vulnerability/X-2");
  expect(await isConsulted(app)).toBe(true);
  await recipient.open(await app.link());
  await expect(recipient.page.getByRole("link", { name: "X-2" })).toBeVisible();
});

for (const [reply, message] of [
  [{ status: 503, body: "" }, "error 503"],
  [{ body: "<html>" }, "cannot be read"],
  ["hang", "did not answer in time"],
]) {
  test(`a page that fails (${message}) gives no all-clear, and can be retried`, async ({ app, page }) => {
    let secondPage = reply;
    await openUpgrade(app, () => secondPage);
    await expect(app.alert).toContainText(message, { timeout: 70_000 });
    await expect(page.getByRole("link", { name: "X-1" })).toBeVisible();
    expect(await isConsulted(app)).toBe(false);
    secondPage = lastPage;
    await app.button("Retry").click();
    await expect(page.getByRole("link", { name: "X-2" })).toBeVisible();
  });
}
