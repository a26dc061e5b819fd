//! Receives the page's requests and posts the replies.

use crate::protocol::{Attachments, Reply, Request};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use super::dataset::Dataset;
use super::export::render_export;
use super::load::load_dataset;

/// Starts answering the page's requests. It must be called in a dedicated worker.
pub fn start_worker() {
    let mut dataset = Dataset::default();
    let on_message = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        let (request, attachments) = Request::from_message(event.data());
        handle_request(request, attachments, &mut dataset);
    });
    get_scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    post_reply(Reply::Ready);
}

fn handle_request(request: Request, Attachments { files, new_sample }: Attachments, dataset: &mut Dataset) {
    let new_sample = new_sample.as_ref();
    match request {
        Request::Load { source, queries, context } => {
            // The old dataset is freed first, so that two are never in memory.
            *dataset = Dataset::default();
            let on_progress = |fraction, summary| post_reply(Reply::Progress { fraction, summary });
            let (session, summary) = load_dataset(source, files, &on_progress);
            *dataset = Dataset::new(session);
            let outcomes = dataset.run_batch(&queries, &context, new_sample);
            post_reply(Reply::Results { outcomes, summary: Some(Box::new(summary)) });
        }
        Request::Run { batches, context } => {
            for queries in batches {
                let outcomes = dataset.run_batch(&queries, &context, new_sample);
                post_reply(Reply::Results { outcomes, summary: None });
            }
        }
        Request::Export(export, context) => {
            post_reply(Reply::Export(render_export(&export, &context, dataset, new_sample)))
        }
    }
}

fn get_scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn post_reply(reply: Reply) {
    get_scope().post_message(&reply.to_message()).unwrap_throw();
}
