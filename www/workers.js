// Downloads the worker's module and starts workers, for `src/client/worker.rs`.

import { cacheFile, compileModule, fetchFile, retryPastCache } from "./download.js";

/**
 * The module's uncompressed size in bytes, which `scripts/fingerprint.sh` writes into the page. Content-Length cannot
 * replace it: that header is absent or counts compressed bytes, while a response's stream yields decompressed ones.
 */
const MODULE_SIZE = Number(document.getElementById("worker-module")?.dataset.size);
/** Follows the bindings in the worker's script. The first message holds the compiled module. */
const BOOTSTRAP_SOURCE = "\nonmessage = ({ data }) => { initSync({ module: data }); startWorker(); };";

/** @type {{ scriptUrl: string, module: WebAssembly.Module }} */
let workerCode;

/**
 * Downloads and compiles the worker. `index.html` preloads its files, so the download is already under way.
 * @param {(fraction: number) => void} onProgress Is not called if the module's size is unknown.
 */
export async function loadWorkerModule(onProgress) {
  const reportBytes = (/** @type {number} */ byteCount) => MODULE_SIZE > 0 && onProgress(Math.min(byteCount / MODULE_SIZE, 1));
  workerCode = await retryPastCache(async (cacheMode) => {
    const [bindings, module] = await Promise.all([
      fetchFile("unseen-worker.js", cacheMode),
      fetchFile("unseen-worker_bg.wasm", cacheMode, reportBytes).then(compileModule),
    ]);
    const source = await bindings.content.text();
    if (!source.includes("function startWorker(")) throw new Error("unseen-worker.js does not define startWorker");
    cacheFile(bindings);
    // The page's content security policy applies to a worker only if it starts from a blob.
    return { scriptUrl: URL.createObjectURL(new Blob([source, BOOTSTRAP_SOURCE], { type: "text/javascript" })), module };
  });
}

/**
 * Starts a worker. `loadWorkerModule` must have succeeded. After `terminate`, neither callback is called.
 * @param {(message: unknown) => void} onMessage
 * @param {() => void} onCrash
 */
export function spawnWorker(onMessage, onCrash) {
  const worker = new Worker(workerCode.scriptUrl, { type: "module" });
  let isTerminated = false;
  worker.onmessage = ({ data }) => isTerminated || onMessage(data);
  worker.onerror = (event) => {
    event.preventDefault();
    if (!isTerminated) onCrash();
  };
  worker.postMessage(workerCode.module);
  return {
    postMessage: (/** @type {unknown} */ message) => worker.postMessage(message),
    terminate() {
      isTerminated = true;
      worker.terminate();
    },
  };
}
