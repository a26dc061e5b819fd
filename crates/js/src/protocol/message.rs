//! The requests and the replies, and their encoding for `postMessage`.

use js_sys::{Array, Uint8Array};
use serde::{Deserialize, Serialize};
use unseen_engine::input::Options;
use unseen_engine::{NamedSample, QueryResult, Sample};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::query::{Export, PageQuery, QueryContext};
use super::summary::LoadSummary;

/// A message from the page. All but [`Self::Load`] apply to the dataset that was loaded last.
#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Replaces the dataset and runs `queries` on it. Any number of [`Reply::Progress`] precede the one
    /// [`Reply::Results`].
    Load { source: DatasetSource, queries: Vec<PageQuery>, context: QueryContext },
    /// Posts one [`Reply::Results`] for each batch, so that a later batch does not delay an earlier one.
    Run { batches: Vec<Vec<PageQuery>>, context: QueryContext },
    /// Requests a [`Reply::Export`].
    Export(Box<Export>, QueryContext),
}

/// The data of a [`Request::Load`].
#[derive(Serialize, Deserialize)]
pub enum DatasetSource {
    /// Counts without labels. `selected` names the sample of `separate` that replaces `main`.
    Samples { main: Box<Sample>, separate: Vec<NamedSample>, selected: Option<String> },
    /// The name of each of [`Attachments::files`], and the options for reading them.
    Files { names: Vec<String>, options: Box<Options> },
}

/// The files of a request. They are posted beside its bytes, since encoding a file would mean reading all of it.
#[derive(Default)]
pub struct Attachments {
    /// The contents of [`DatasetSource::Files`].
    pub files: Vec<Blob>,
    /// The contents of [`NewSampleInput::File`](super::NewSampleInput::File).
    pub new_sample: Option<Blob>,
}

/// The result of one query, or its error message.
pub type QueryOutcome = Result<QueryResult, String>;

/// A message from the worker.
#[derive(Serialize, Deserialize)]
pub enum Reply {
    /// The worker accepts requests.
    Ready,
    /// `fraction` of a large dataset has been read. `summary` is present when a file's schema has been detected.
    Progress { fraction: f64, summary: Option<Box<LoadSummary>> },
    /// One outcome for each query of a batch. `summary` is present in reply to [`Request::Load`].
    Results { outcomes: Vec<QueryOutcome>, summary: Option<Box<LoadSummary>> },
    /// The text of the exported file, or an error message.
    Export(Result<String, String>),
}

impl Request {
    /// Encodes the request as the array `[bytes, files, new sample]`.
    pub fn to_message(&self, attachments: &Attachments) -> JsValue {
        let files: Array = attachments.files.iter().collect();
        Array::of3(&encode_bytes(self), &files, &attachments.new_sample.clone().into()).into()
    }

    /// Decodes the output of [`Self::to_message`].
    pub fn from_message(message: JsValue) -> (Self, Attachments) {
        let parts: Array = message.unchecked_into();
        let files = parts.get(1).unchecked_into::<Array>().iter().map(Blob::from).collect();
        let request = postcard::from_bytes(&Uint8Array::from(parts.get(0)).to_vec()).unwrap_throw();
        (request, Attachments { files, new_sample: parts.get(2).dyn_into().ok() })
    }
}

impl Reply {
    /// Encodes the reply as a `Uint8Array`.
    pub fn to_message(&self) -> JsValue {
        encode_bytes(self)
    }

    /// Decodes the output of [`Self::to_message`].
    pub fn from_message(message: JsValue) -> Self {
        postcard::from_bytes(&Uint8Array::from(message).to_vec()).unwrap_throw()
    }
}

fn encode_bytes(value: &impl Serialize) -> JsValue {
    Uint8Array::new_from_slice(&postcard::to_vec(value).unwrap_throw()).into()
}
