// The preview sends this in place of a built site's worker, whose offline copy would hide it.

const retiring = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

async function retire() {
  const scope = retiring.registration.scope;
  const kept = (await caches.keys()).filter((name) => name.startsWith(`rules-ref ${scope} `));
  await Promise.all(kept.map((name) => caches.delete(name)));
  await retiring.registration.unregister();
  for (const page of await retiring.clients.matchAll({ type: "window" })) {
    // Going to the same address with its #anchor would only scroll.
    page.navigate(page.url.replace(/#.*/, ""));
  }
}

retiring.addEventListener("install", () => retiring.skipWaiting());
retiring.addEventListener("activate", (event) => event.waitUntil(retire()));
