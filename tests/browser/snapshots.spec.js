import { expect, file, longChangelog, test } from "./support/app.js";

const snapshotNames = (app) => app.savedNames("relsift-snapshots", "snapshots");

/** Changes the one record of a store. `change` runs in the page. */
async function changeRecord(page, name, store, change) {
  await page.evaluate(`window.change = ${change}; null`);
  await page.evaluate(async ([name, store]) => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open(name));
    const records = database.transaction(store, "readwrite").objectStore(store);
    const [record] = await done(records.getAll());
    records.put({ ...record, ...window.change() }, record.key);
    await new Promise((resolve) => (records.transaction.oncomplete = resolve));
    database.close();
  }, [name, store]);
}

test.beforeEach(async ({ app, page }) => {
  await app.open();
  await app.choose(file("long.md", longChangelog(2000)));
  await expect.poll(() => app.savedNames()).toEqual(["long.md"]);
  await expect.poll(() => snapshotNames(app)).toEqual(["long.md"]);
  // From here on, the list shows whether the snapshot or the text was read.
  await changeRecord(page, "relsift", "sources", () => ({ bytes: new Blob(["- From the text"]) }));
});

test("a return visit reads the snapshot, which goes when its file is forgotten", async ({ app, page }) => {
  await page.reload();
  await app.shows("2,000 of 2,000 changes");
  await app.button("Sources (1)").click();
  await app.button("Forget long.md").click();
  await expect.poll(() => snapshotNames(app)).toEqual([]);
});

for (const [fault, change] of Object.entries({
  "is damaged": () => ({ bytes: new Blob(["x"]) }),
  "is another build's": () => ({ build: "0" }),
  "was taken under another name": () => ({ name: "other.md" }),
})) {
  test(`the text stands in for a snapshot that ${fault}`, async ({ app, page }) => {
    await changeRecord(page, "relsift-snapshots", "snapshots", change);
    await page.reload();
    await expect(app.articles).toHaveText([/From the text/]);
    await expect(app.alert).toHaveCount(0);
  });
}

test("a snapshot whose file has gone is deleted at the next visit", async ({ app, page }) => {
  await page.evaluate(() => new Promise((resolve) => (indexedDB.deleteDatabase("relsift").onsuccess = () => resolve())));
  await page.reload();
  await app.open();
  await expect.poll(() => snapshotNames(app)).toEqual([]);
});

test("snapshots give way when the store has no room for a file", async ({ app, page }) => {
  await page.evaluate(() => {
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (...values) {
      IDBObjectStore.prototype.put = put;
      const request = put.apply(this, values);
      this.transaction.abort();
      return request;
    };
  });
  await app.choose(file("a.md", "- A"));
  await expect.poll(() => app.savedNames()).toEqual(["a.md", "long.md"]);
  expect(await snapshotNames(app)).toEqual([]);
});
