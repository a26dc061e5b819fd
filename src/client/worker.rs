//! Bindings to `www/workers.js`, and a worker that is terminated when it is dropped.

use js_sys::Promise;
use unseen_js::protocol::{Attachments, Request};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen]
extern "C" {
    type WorkerHandle;

    #[wasm_bindgen(js_name = loadWorkerModule)]
    fn load_worker_module(on_progress: JsValue) -> Promise;

    #[wasm_bindgen(js_name = spawnWorker)]
    fn spawn_worker(on_message: JsValue, on_crash: JsValue) -> WorkerHandle;

    #[wasm_bindgen(method, js_name = postMessage)]
    fn post_message(handle: &WorkerHandle, message: JsValue);

    #[wasm_bindgen(method)]
    fn terminate(handle: &WorkerHandle);
}

/// Downloads and compiles the worker's module, and returns whether that succeeded.
///
/// `on_progress` receives the fraction that has been received, if the module's size is known.
pub async fn download_module(on_progress: impl Fn(f64) + 'static) -> bool {
    JsFuture::from(load_worker_module(Closure::<dyn Fn(f64)>::new(on_progress).into_js_value())).await.is_ok()
}

/// A running worker. Once it is dropped, its callbacks are never called again.
pub struct Worker(WorkerHandle);

impl Worker {
    /// Starts a worker. [`download_module`] must have succeeded.
    pub fn spawn(on_message: impl Fn(JsValue) + 'static, on_crash: impl Fn() + 'static) -> Self {
        let on_message = Closure::<dyn Fn(JsValue)>::new(on_message).into_js_value();
        Self(spawn_worker(on_message, Closure::<dyn Fn()>::new(on_crash).into_js_value()))
    }

    pub fn post_request(&self, request: &Request, attachments: &Attachments) {
        self.0.post_message(request.to_message(attachments));
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.0.terminate();
    }
}
