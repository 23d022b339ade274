// The outside services as their docs describe them. Every https request of the page ends here.

/** `answer(url, body)` gives `{ json }`, `{ body }`, `{ status, headers }`, or "hang". Returns the list of requests. */
export async function mockServices(page, answer) {
  const requests = [];
  await page.route(/^https:/, async (route) => {
    const request = route.request();
    requests.push({ url: request.url(), body: request.postData() ?? "", token: request.headers().authorization });
    const reply = answer(request.url(), request.postData() ?? "") ?? { status: 404, body: "{}" };
    if (reply === "hang") return;
    const headers = { "access-control-allow-origin": "*", "access-control-expose-headers": "*", ...reply.headers };
    await route.fulfill({ ...reply, headers });
  });
  return requests;
}

export const osvRecord = (id, name, fixed, ecosystem = "crates.io") => ({
  id,
  modified: "2099-01-01T00:00:00Z",
  summary: "A made-up flaw",
  affected: [{ package: { name, ecosystem }, ranges: [{ type: "SEMVER", events: [{ introduced: "0" }, { fixed }] }] }],
});
