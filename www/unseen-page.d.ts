// The bindings that wasm-bindgen generates for the page.

export default function initialize(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
