// Loads the WebAssembly module on first use, and calls it.

import initialize from "./unseen-worker.js";

let initialization: Promise<unknown> | undefined;

async function loadModule(): Promise<unknown> {
  const binary = atob((await import("./module.js")).default);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return initialize({ module_or_path: bytes });
}

/** Calls `run` with the entries of `options` once the module is loaded, and parses the JSON that it returns. */
export async function callEngine<Result>(options: object, run: (entries: [string, unknown][]) => string): Promise<Result> {
  if (typeof options !== "object" || Array.isArray(options)) throw new TypeError("The options must be an object, such as { t: [1, 10] }.");
  // A failed download is attempted again at the next call.
  await (initialization ??= loadModule().catch((error: unknown) => {
    initialization = undefined;
    throw error;
  }));
  return JSON.parse(run(Object.entries(options))) as Result;
}
