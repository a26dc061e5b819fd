// Starts the page, and gives it the functions that `src/client/worker.rs`, `src/storage.rs` and `src/components/status.rs` import.

import { compileModule, enableOfflineUse, fetchFile, retryPastCache } from "./download.js";
import { loadRecord, saveRecord } from "./storage.js";
import { loadWorkerModule, spawnWorker } from "./workers.js";

async function startPage() {
  const [bindings, module] = await Promise.all([
    import("./unseen-page.js"),
    retryPastCache(async (cacheMode) => compileModule(await fetchFile("unseen-page_bg.wasm", cacheMode))),
  ]);
  Object.assign(globalThis, { enableOfflineUse, loadRecord, loadWorkerModule, saveRecord, spawnWorker });
  await bindings.default({ module_or_path: module });
}

/** @param {unknown} error */
function showStartupError(error) {
  const retryButton = Object.assign(document.createElement("button"), { textContent: "Try again", onclick: () => location.reload() });
  const message = `Unseen could not start (${String(error)}). Check your connection, or try a newer browser. `;
  document.getElementById("loading")?.replaceChildren(message, retryButton);
  reportError(error);
}

// Safari before version 27 supports top-level await only in part.
startPage().then(() => document.getElementById("loading")?.remove(), showStartupError);
