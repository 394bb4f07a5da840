// Keeps a copy of a published page, for when its host cannot be reached. The host is asked first, so
// that testers see new rules as soon as they are published.

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const CACHE = `hexkin ${scope.registration.scope}`;

/** Fetches the files that the copy lacks or has in another version, and drops those that are gone. */
async function keepCopy() {
  const cache = await caches.open(CACHE);
  const site = await fetch("hexkin.json", { cache: "no-cache" });
  /** @type {(response: Response | undefined) => Promise<Record<string, string>>} */
  const filesOf = async (response) => (response?.ok ? (await response.clone().json()).files : {});
  const [files, kept] = [await filesOf(site), await filesOf(await cache.match("hexkin.json"))];
  if (!site.ok) return;
  const stale = Object.keys(files).filter((name) => files[name] !== kept[name]);
  await cache.addAll(stale.map((name) => new Request(name, { cache: "no-cache" })));
  await cache.put("hexkin.json", site);
  for (const name of Object.keys(kept)) if (!(name in files)) await cache.delete(name);
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function answer(request) {
  const isPage = request.mode === "navigate" && /\/(index\.html)?$/.test(new URL(request.url).pathname);
  try {
    const response = await fetch(request, { cache: "no-cache" });
    if (response.status < 500) return response;
  } catch {
    // The copy answers.
  }
  const kept = await caches.match(isPage ? "index.html" : request, { cacheName: CACHE, ignoreVary: true });
  // A host may have led from index.html to the folder, and a browser takes no such answer for a page.
  return kept ? new Response(kept.body, kept) : Response.error();
}

scope.addEventListener("install", (event) => event.waitUntil(keepCopy().then(() => scope.skipWaiting())));
scope.addEventListener("activate", (event) => event.waitUntil(scope.clients.claim()));
scope.addEventListener("fetch", (event) => {
  if (event.request.method !== "GET" || !event.request.url.startsWith(scope.registration.scope)) return;
  event.respondWith(answer(event.request));
  if (event.request.mode === "navigate") event.waitUntil(keepCopy().catch(() => undefined));
});
