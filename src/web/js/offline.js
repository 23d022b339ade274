// The service worker: keeps one build's files, so that the app opens offline. It never touches other requests.

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const prefix = `relsift ${service.registration.scope} `;
const cacheName = prefix + location.search;
const patienceMs = 3000;
const workers = ["notes_worker", "worker"].flatMap((name) => [`${name}.js`, `${name}_bg.wasm`]);
const workerFiles = ["start-worker.js", ...workers].map((name) => name + location.search);

async function keepThisBuild() {
  const page = await fetch("./", { cache: "no-cache" });
  const html = await page.clone().text();
  const linked = [...html.matchAll(/(?:href|src)="?(\.\/[^" >]+)/g)].map((match) => match[1]);
  const cache = await caches.open(cacheName);
  await cache.addAll([...new Set(linked), ...workerFiles]);
  await cache.put("./", page);
  await service.skipWaiting();
}

async function dropOtherBuilds() {
  const others = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(others.map((name) => caches.delete(name)));
  await service.clients.claim();
}

/**
 * The page comes from the network if that answers well and soon, so a new deployment shows at once.
 * @param {Request} request
 */
async function answer(request) {
  if (request.mode !== "navigate") {
    return (await caches.match(request, { cacheName, ignoreVary: true })) ?? fetch(request);
  }
  const kept = await caches.match("./", { cacheName });
  if (!kept) return fetch(request);
  const fresh = fetch(request).then((response) => (response.status >= 500 ? kept : response));
  /** @type {Promise<Response>} */
  const late = new Promise((resolve) => setTimeout(() => resolve(kept), patienceMs));
  return Promise.race([fresh.catch(() => kept), late]);
}

service.addEventListener("install", (event) => event.waitUntil(keepThisBuild()));
service.addEventListener("activate", (event) => event.waitUntil(dropOtherBuilds()));
service.addEventListener("fetch", (event) => {
  const { url, mode } = event.request;
  const isOwnFile = url.startsWith(service.registration.scope) && /\.(js|wasm|css|svg)(\?|$)/.test(url);
  if (mode === "navigate" || isOwnFile) {
    event.respondWith(answer(event.request));
  }
});
