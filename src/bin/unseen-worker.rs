//! The WebAssembly module that holds the engine. The page starts it in a worker, and the npm package calls it directly.
//!
//! It is a target of the page's package so that Cargo resolves the same features for both modules, and compiles each
//! dependency once. The exports are declared here, because a library's exports would be linked into the page too.

use unseen_js::{api, worker};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = startWorker)]
pub fn start_worker() {
    worker::start_worker();
}

#[wasm_bindgen(js_name = runCall)]
pub fn run_call(call: JsValue, inputs: JsValue, options: JsValue) -> Result<String, JsError> {
    api::run_call(call, inputs, options)
}

#[wasm_bindgen(js_name = computeRate)]
pub fn compute_rate(counts: Vec<String>, options: JsValue) -> Result<String, JsError> {
    api::compute_rate(counts, options)
}

fn main() {}
