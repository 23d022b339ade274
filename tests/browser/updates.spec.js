import { expect, file, test } from "./support/app.js";
import { mockServices, osvRecord } from "./support/services.js";

const names = ["moor", "tow", "limited", "secret"];
const lock = (version) => JSON.stringify({
  lockfileVersion: 3,
  packages: { "": { dependencies: Object.fromEntries(names.map((name) => [name, "*"])) }, ...Object.fromEntries(names.map((name) => [`node_modules/${name}`, { version }])) },
});
const notes = "## 2.0.0\n- feat!: knots are metric\n## 1.0.0\n- First";
const release = (tag, body) => ({ tag_name: tag, body, html_url: `https://github.com/example/tow/releases/tag/${tag}` });

function services(url, body, isLimited = () => false) {
  const [, host, ...path] = url.split("//").join("/").split("/");
  if (url.endsWith("querybatch")) return { json: { results: JSON.parse(body).queries.map(({ package: { name } }) => (name === "moor" ? { vulns: [{ id: "X-1" }] } : {})) } };
  if (url.endsWith("vulns/X-1")) return { json: osvRecord("X-1", "moor", "1.5.0", "npm") };
  if (host === "api.deps.dev") return { json: { links: [{ label: "SOURCE_REPO", url: `https://github.com/example/${path.at(-3)}` }] } };
  if (url.endsWith("moor/HEAD/CHANGELOG.md")) return { body: notes };
  if (host !== "api.github.com") return undefined;
  if (url.includes("limited") && isLimited()) return { status: 403, headers: { "x-ratelimit-remaining": "0", "x-ratelimit-reset": `${Math.ceil(Date.now() / 1000) + 590}` } };
  const page = new URL(url).searchParams.get("page");
  if (page === "1") return { json: [release("v2.0.0", "- Tow faster")], headers: { link: '<next>; rel="next"' } };
  return page === "2" ? { json: [release("v1.0.0", "- First")], headers: { link: '<next>; rel="next"' } } : { status: 422 };
}

async function dropLocks(app) {
  await app.open();
  await app.choose(file("new.json", lock("2.0.0")), file("old.json", lock("1.0.0")));
  await expect(app.page.getByText("4 direct updates: 4 major, 4 without notes.")).toBeVisible();
}

test("two lock files become one report, with consent, a limit and a token", async ({ app, page, recipient }) => {
  let isLimited = true;
  const requests = await mockServices(page, (url, body) => services(url, body, () => isLimited));
  await dropLocks(app);
  await expect(page.getByText(/^From old.json/)).toBeVisible();
  await expect(page.getByText("Lock files are not saved")).toBeVisible();
  await page.getByText("See the names").click();
  await page.getByLabel("Leave out").fill("secret");
  expect(requests).toEqual([]);
  await app.button("Find notes and advisories").click();
  await expect(app.alert).toContainText("resets in 10 minutes");
  await expect(app.articles.first()).toContainText(/moor.*1 breaking note.*1 advisory fixed/);

  isLimited = false;
  await page.getByLabel("A GitHub token").fill("made-up");
  await app.button("Retry").click();
  await expect(page.getByText("1 with breaking notes, 1 fixes advisories, 1 without notes.")).toBeVisible();
  expect(JSON.stringify(requests)).not.toContain("secret");
  expect(new Set(requests.filter(({ token }) => token).map(({ url }) => new URL(url).host))).toEqual(new Set(["api.github.com"]));
  expect(requests.filter(({ url }) => url.endsWith("moor/HEAD/CHANGELOG.md"))).toHaveLength(1);
  expect(await app.savedNames()).toEqual([]);

  await recipient.open(await app.link());
  await recipient.button("moor").click();
  await expect(recipient.page.getByText("1 note asks for action.")).toBeVisible();
  await recipient.button("← All updates").click();
  await expect(recipient.page.getByText("4 direct updates")).toBeVisible();
});

test("a search that hangs can be cancelled, keeps what came, and takes notes by hand", async ({ app, page }) => {
  await mockServices(page, (url, body) => (/tow|limited|secret/.test(url) ? "hang" : services(url, body)));
  await dropLocks(app);
  await app.button("Find notes and advisories").click();
  await expect(app.button("moor")).toBeVisible();
  await app.button("Cancel").click();
  await page.getByLabel("give its notes: tow").setInputFiles(file("NEWS.md", notes.replace("knots", "tides")));
  await expect(page.getByText("2 with breaking notes")).toBeVisible();
  await app.button("Swap").click();
  await expect(app.articles.first()).toContainText("downgrade");
});

test("owner/repo loads the releases of a repository without a changelog", async ({ app, page }) => {
  await mockServices(page, services);
  await app.open();
  await app.button(/From a URL/).click();
  await app.dialog.getByRole("textbox").fill("example/tow");
  await app.button("Load").click();
  await app.shows("2 of 2 changes");
  await page.reload();
  await app.shows("2 of 2 changes");
});

test("a secondary limit stops the requests to that host, and a refused token is named and not sent again", async ({ app, page }) => {
  let refusal = { status: 403, json: { message: "You have exceeded a secondary rate limit." } };
  const requests = await mockServices(page, (url, body) => (url.includes("api.github.com") && refusal ? refusal : services(url, body)));
  await dropLocks(app);
  await app.button("Find notes and advisories").click();
  await expect(app.alert).toContainText("secondary limit");

  refusal = { status: 401, json: { message: "Bad credentials" } };
  await page.getByLabel("A GitHub token").fill("made-up");
  await app.button("Retry").click();
  await expect(app.alert).toContainText("refused the token");

  refusal = undefined;
  await page.getByLabel("Give another token").fill("");
  const before = requests.length;
  await app.button("Retry").click();
  await expect(app.alert).toHaveCount(0);
  await expect(app.button("tow")).toBeVisible();
  expect(requests.slice(before).filter(({ token }) => token)).toEqual([]);
});

test("Cancel ends the requests that are under way", async ({ app, page }) => {
  const requests = await mockServices(page, () => "hang");
  const ended = [];
  page.on("requestfailed", (request) => ended.push(request.url()));
  await dropLocks(app);
  await app.button("Find notes and advisories").click();
  await expect.poll(() => requests.length).toBe(4);
  await app.button("Cancel").click();
  await expect.poll(() => ended.toSorted()).toEqual(requests.map(({ url }) => url).toSorted());
});
