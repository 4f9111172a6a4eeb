// Keeps one whole build for use offline. The build puts `BUILD`, its version and files, above this.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// One host may serve several books, each under its own path.
const PREFIX = `rules-ref ${worker.registration.scope} `;
const CACHE = PREFIX + BUILD.version;

/** If any file fails, the install fails, and the old build stays in use. */
async function keepEverything() {
  const cache = await caches.open(CACHE);
  const keep = async (/** @type {string} */ file) => {
    const response = await fetch(file, { cache: "no-cache" });
    if (!response.ok) throw new Error(`${file}: ${response.status}`);
    // Some hosts redirect page.html to page, and a browser will not open a kept redirect.
    await cache.put(file, new Response(response.body, response));
  };
  await Promise.all(BUILD.files.map(keep));
  await worker.skipWaiting();
}

async function dropOlderBuilds() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const cache = await caches.open(CACHE);
  const address = request.url.replace(/[?#].*/, "");
  for (const ending of ["", "index.html", ".html"]) {
    const kept = await cache.match(address + ending);
    if (kept) return kept;
  }
  return fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepEverything()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlderBuilds()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});
