// `./dev package` writes `module.js`. Bundlers differ in how they find a `.wasm` file, but all of them follow an import.

/** The WebAssembly module, in base64. */
declare const base64: string;
export default base64;
