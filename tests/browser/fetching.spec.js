import { expect, sample, test } from "./support/app.js";

const failures = {
  "was not found (404)": (response) => response.writeHead(404).end(),
  "rate limit (429)": (response) => response.writeHead(429).end(),
  "needs a login": (response) => response.writeHead(403).end(),
  "error 500": (response) => response.writeHead(500).end(),
  "(CORS)": (response) => {
    response.removeHeader("access-control-allow-origin");
    response.end(sample);
  },
  "cannot be reached": (response) => response.destroy(),
  "is an HTML page": (response) => response.end("<!DOCTYPE html><title>Sign in</title>"),
  "larger than the limit": (response) => response.writeHead(200, { "content-length": 70_000_000 }).write("#"),
};

for (const [message, reply] of Object.entries(failures)) {
  test(`a failed download says “${message}”, spares the others and can be retried`, async ({ app, host }) => {
    host.reply = reply;
    await app.open(`#src=sample&src=${host.origin}/NEWS.md`);
    await app.button("Fetch").click();
    await expect(app.alert).toContainText(message);
    await app.shows("45 of 45 changes");
    host.reply = (response) => response.end("- Fetched at last");
    await app.button("Retry").click();
    await app.shows("46 of 46 changes");
  });
}

test("a download shows progress, stalls with a message, and can be cancelled", async ({ app, page, host }) => {
  host.reply = (response) => response.write("- ".padEnd(5000, "a"));
  await app.open(`#src=${host.origin}/NEWS.md`);
  await app.button("Fetch").click();
  await expect(app.button("Fetching NEWS.md · 5 kB")).toBeVisible();
  await expect(app.alert).toContainText("stalled", { timeout: 40_000 });
  await app.button("Retry").click();
  await app.button("Cancel").click();
  await expect(page.getByText("Drop files or a folder here")).toBeVisible();
  await expect(app.alert).toHaveCount(0);
});

test("being offline is named", async ({ app, context, host }) => {
  await app.open(`#src=sample&src=${host.origin}/NEWS.md`);
  await app.shows("45 of 45 changes");
  await app.page.waitForFunction(() => navigator.serviceWorker.controller);
  await context.setOffline(true);
  await app.button("Fetch").click();
  await expect(app.alert).toContainText("you are offline");
});

test("requests carry no cookies or referrer", async ({ app, context, host }) => {
  await context.addCookies([{ name: "secret", value: "1", url: host.origin }]);
  await app.open(`#src=${host.origin}/NEWS.md`);
  await app.button("Fetch").click();
  await app.shows("45 of 45 changes");
  expect(host.requests.map(({ headers }) => [headers.cookie, headers.referer])).toEqual([[undefined, undefined]]);
});

test("only https and loopback are fetched", async ({ app }) => {
  await app.open("#src=data:text/plain,-+a");
  await expect(app.alert).toContainText("is not an https address");
});

test.describe("with GitHub mocked", () => {
  const notes = (minor) => `# v1.${minor}.0\n- Note ${minor} ([#${minor}](https://github.com/kubernetes/kubernetes/pull/${minor}), [@demo-a](https://github.com/demo-a)) [SIG Node]`;
  const json = JSON.stringify({ 31: { text: "Note", pr_number: 31, pr_url: "https://github.com/kubernetes/kubernetes/pull/31", action_required: true, kinds: ["bug"] } });

  test.beforeEach(async ({ context }) => {
    await context.route(/^https:/, (route) => {
      const url = route.request().url();
      const [, minor] = url.match(/^https:\/\/raw\.githubusercontent\.com\/kubernetes\/kubernetes\/master\/CHANGELOG\/CHANGELOG-1\.(\d+)\.md$/) ?? [];
      const body = minor ? notes(minor) : url.endsWith("/release-1.31/release-notes/release-notes-draft.json") && json;
      return route.fulfill({ status: body ? 200 : 404, body: body || "", headers: { "access-control-allow-origin": "*" } });
    });
  });

  test("the Kubernetes picker loads a span, with the JSON where there is one", async ({ app, page }) => {
    await app.open();
    await app.button(/Kubernetes version/).click();
    await page.getByRole("textbox", { name: "From version" }).fill("1.30");
    await page.getByRole("textbox", { name: "To version" }).fill("1.32");
    await page.keyboard.press("Enter");
    await app.shows("3 of 3 changes");
    await expect(app.articles.nth(1)).toContainText("Action required");
    await expect(app.alert).toHaveCount(0);
  });

  test("a file page's address is fetched raw, and a missing release loads in one click", async ({ app }) => {
    const page = (minor) => `https://github.com/kubernetes/kubernetes/blob/master/CHANGELOG/CHANGELOG-1.${minor}.md`;
    await app.open(`#src=${page(30)}&src=${page(32)}&q=from:1.30.0&view=upgrade`);
    await expect(app.alert).toContainText("Cannot answer: 1.31 is not loaded");
    await app.button("Load the missing releases").click();
    await app.shows("2 of 3 changes");
    await expect(app.alert).toHaveCount(0);
  });

  test("a link for the official viewer opens as its query", async ({ app }) => {
    await app.open("?markdown=note&kinds=bug&sigs=node&releaseVersions=1.31.0");
    await expect(app.search).toHaveValue("note kind:fix sig:node release:1.31.0");
    await app.shows("1 of 1 change");
    await expect(app.page.getByText("shows notes that match any of the link’s filters")).toBeVisible();
  });
});

test("a link with too many addresses says which were left out", async ({ app, page, host }) => {
  await app.open(`#${Array.from({ length: 121 }, (_, at) => `src=${host.origin}/${at}.md`).join("&")}`);
  await expect(app.alert).toContainText("limit of 120 addresses");
  await expect(page.getByText("wants to fetch 120 files")).toBeVisible();
  expect(host.requests).toEqual([]);
});
