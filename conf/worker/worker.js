// Keeps one whole build for use offline. The build puts `BUILD`, its version and files, above this.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// One host may serve several books, each under its own path.
const PREFIX = `rules-ref ${worker.registration.scope} `;
const CACHE = PREFIX + BUILD.version;

/** @param {Uint8Array} bytes */
async function fingerprint(bytes) {
  const withoutReturns = bytes.filter((byte) => byte !== 13);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", withoutReturns));
  return Array.from(digest.slice(0, 8), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * While a build is being published, a host may still serve some files of the last one, or a part
 * of one. It may add to a page, so a page is known by the mark at its end.
 * @param {string} file
 * @param {Uint8Array} bytes
 */
async function isOfThisBuild(file, bytes) {
  const mark = BUILD.files[file];
  const page = file.endsWith(".html") ? new TextDecoder().decode(bytes) : "";
  if (page.includes(`end-${mark}`)) return true;
  return (await fingerprint(bytes)) === mark;
}

/**
 * @param {Cache} cache
 * @param {string} file
 * @param {Response | undefined} response
 * @returns {Promise<boolean>} false unless the response is this build's file
 */
async function keepIfRight(cache, file, response) {
  if (!response?.ok) return false;
  const bytes = new Uint8Array(await response.arrayBuffer());
  if (!(await isOfThisBuild(file, bytes))) return false;
  // Some hosts redirect page.html to page, and a browser will not open a kept redirect.
  await cache.put(file, new Response(bytes, { headers: response.headers }));
  return true;
}

/**
 * Takes a file from the last build's copy if it has not changed, or else from the host.
 * @param {Cache} cache
 * @param {string} file
 */
async function keep(cache, file) {
  if (await cache.match(file)) return;
  if (await keepIfRight(cache, file, await caches.match(file))) return;
  // The query gets past the host's own caches.
  const response = await fetch(`${file}?build=${BUILD.version}`, { cache: "reload" });
  if (!(await keepIfRight(cache, file, response))) throw new Error(`Not kept: ${file}`);
}

/** Fetches whatever is missing. If it fails in an install, the old build stays in use. */
async function keepEverything() {
  const cache = await caches.open(CACHE);
  await Promise.all(Object.keys(BUILD.files).map((file) => keep(cache, file)));
}

async function install() {
  await keepEverything();
  await worker.skipWaiting();
}

/**
 * A browser may empty the cache and leave the worker.
 * @param {MessagePort} page
 */
async function mendAndReport(page) {
  try {
    await keepEverything();
    page.postMessage(true);
  } catch {
    page.postMessage(false);
  }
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
  if (request.mode !== "navigate") return fetch(request);
  const response = await fetch(request).catch(() => null);
  if (response && response.status !== 404) return response;
  const missing = await cache.match("404.html");
  if (!missing) return response ?? Response.error();
  return new Response(missing.body, { status: 404, headers: missing.headers });
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("message", (event) => event.waitUntil(mendAndReport(event.ports[0])));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlderBuilds()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});
