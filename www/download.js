// Downloads the files of this release, and caches them for offline use.

/** The release's directory is named after a hash of its contents. `offline.js` also uses this URL as its cache's name. */
export const RELEASE_URL = new URL(".", import.meta.url).href;

/** @typedef {{ url: string, content: Blob, cacheMode: RequestCache }} DownloadedFile */

/** @type {Promise<unknown>[]} */
const cacheWrites = [];

/**
 * Runs `download`, and if it fails runs it again past the caches, which may hold a host's error page in place of a file.
 * @template Result
 * @param {(cacheMode: RequestCache) => Promise<Result>} download
 */
export function retryPastCache(download) {
  return download("default").catch(() => download("reload"));
}

/**
 * Downloads one file of the release.
 * @param {string} name
 * @param {RequestCache} cacheMode
 * @param {(byteCount: number) => void} [onProgress] Receives the number of bytes so far, after decompression.
 * @returns {Promise<DownloadedFile>}
 */
export async function fetchFile(name, cacheMode, onProgress) {
  const url = RELEASE_URL + name;
  const response = await fetch(url, { cache: cacheMode });
  if (!response.ok || !response.body) throw new Error(`${name}: HTTP status ${response.status}`);
  const [reader, chunks] = [response.body.getReader(), /** @type {BlobPart[]} */ ([])];
  let byteCount = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    chunks.push(chunk.value);
    byteCount += chunk.value.length;
    onProgress?.(byteCount);
  }
  return { url, content: new Blob(chunks, { type: response.headers.get("Content-Type") ?? "" }), cacheMode };
}

/**
 * Compiles a WebAssembly file and, once that has shown it to be intact, caches it.
 * @param {DownloadedFile} file
 */
export async function compileModule(file) {
  const module = await WebAssembly.compile(await file.content.arrayBuffer());
  cacheFile(file);
  return module;
}

/**
 * Puts `file` in the service worker's cache, so that the service worker does not download it again.
 * @param {DownloadedFile} file
 */
export function cacheFile({ url, content, cacheMode }) {
  async function write() {
    const cache = await caches.open(RELEASE_URL);
    if (cacheMode === "reload" || !(await cache.match(url))) await cache.put(url, new Response(content));
  }
  // A host without HTTPS, or a private window, may have no cache.
  cacheWrites.push(write().catch(console.info));
}

/**
 * Installs the service worker, and resolves once it has cached this release. Where the browser allows no service
 * worker, it rejects or stays pending, and the page needs the network at each visit.
 * @returns {Promise<void>}
 */
export async function enableOfflineUse() {
  await Promise.all(cacheWrites);
  const { serviceWorker } = navigator;
  const registration = await serviceWorker.register("offline.js");
  // The active service worker may belong to an earlier release, in which case its successor is queried too.
  const queryCachedRelease = () => (serviceWorker.controller ?? registration.active)?.postMessage(null);
  serviceWorker.oncontrollerchange = queryCachedRelease;
  queryCachedRelease();
  return new Promise((resolve) => {
    serviceWorker.onmessage = ({ data }) => data === RELEASE_URL && resolve();
  });
}
