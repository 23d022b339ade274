// A static server for the built site, on loopback and under a sub-path.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const dist = process.env.RELSIFT_DIST ?? join(root, "dist");
const subPath = "/tools/relsift.js/";
const types = { ".html": "text/html", ".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css", ".wasm": "application/wasm", ".svg": "image/svg+xml" };

/** Listens on a free port. */
export async function listen(handle) {
  const server = createServer(handle);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return { origin: `http://127.0.0.1:${server.address().port}`, close };
}

/** `site.edit` may be set to change a file's bytes, as a new deployment would; `site.fail` to answer every request. */
export async function serveSite(folder = dist) {
  const site = await listen(async (request, response) => {
    if (site.fail) return site.fail(response);
    const path = new URL(request.url, site.origin).pathname;
    const name = path.slice(subPath.length) || "index.html";
    const bytes = path.startsWith(subPath) && (await readFile(join(folder, name)).catch(() => null));
    response.writeHead(bytes ? 200 : 404, { "content-type": types[extname(name)] ?? "text/plain" });
    response.end(bytes ? (site.edit?.(name, bytes) ?? bytes) : "");
  });
  site.url = site.origin + subPath;
  return site;
}

export const launchOptions = {
  executablePath: process.env.CHROMIUM || undefined,
  args: ["--disable-background-networking", "--disable-component-update", "--disable-sync"],
};
