// The service worker. It caches one whole release, which the constant `RELEASE` describes.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** The URL of the release's directory, which is also the name of its cache. */
const RELEASE_URL = `${scope}${RELEASE.directory}/`;
/** How long a navigation waits for the response's headers before the cached page is served. */
const NAVIGATION_TIMEOUT_MS = 3000;

/** Adds the files that the page has not put in the cache itself. */
async function cacheMissingFiles() {
  const cache = await caches.open(RELEASE_URL);
  const cachedUrls = (await cache.keys()).map((request) => request.url);
  const missingUrls = RELEASE.files.map((file) => RELEASE_URL + file).filter((url) => !cachedUrls.includes(url));
  // The page has just loaded these files, and they never change, so any copy in the HTTP cache is valid.
  await cache.addAll(missingUrls.map((url) => new Request(url, { cache: "force-cache" })));
}

async function deleteOtherReleases() {
  // Other sites, and other copies of this one, may share the origin.
  const isRelease = (/** @type {string} */ name) => name.startsWith(scope) && /^[0-9a-f]{16}\/$/.test(name.slice(scope.length));
  const otherNames = (await caches.keys()).filter((name) => isRelease(name) && name !== RELEASE_URL);
  await Promise.all(otherNames.map((name) => caches.delete(name)));
}

/** Returns the newest release's page, or the cached release's if the network fails or is slow to respond. */
async function fetchPage() {
  // The timer is cleared once the headers arrive, because aborting later would cut off the body.
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), NAVIGATION_TIMEOUT_MS);
  const response = await fetch(scope, { cache: "no-cache", redirect: "manual", signal: controller.signal }).catch(() => null);
  clearTimeout(timer);
  if (response?.ok || response?.type === "opaqueredirect") return response;
  return new Response(RELEASE.page, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

worker.addEventListener("install", (event) => event.waitUntil(cacheMissingFiles().then(() => worker.skipWaiting())));
worker.addEventListener("activate", (event) => event.waitUntil(deleteOtherReleases().then(() => worker.clients.claim())));
// The page sends a message to learn which release is completely cached.
worker.addEventListener("message", (event) => event.waitUntil(cacheMissingFiles().then(() => event.source?.postMessage(RELEASE_URL))));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const [url] = request.url.split(/[?#]/);
  if (request.mode === "navigate" && [scope, `${scope}index.html`].includes(url)) {
    event.respondWith(fetchPage());
  } else if (url.startsWith(RELEASE_URL) && request.cache !== "reload") {
    // The page requests a reload if its copy of a file is damaged.
    event.respondWith(caches.match(url, { cacheName: RELEASE_URL, ignoreVary: true }).then((cached) => cached ?? fetch(request)));
  }
});
