//! Keeps the data and the views' inputs of each history entry across reloads, for the life of the tab.
//!
//! Files that exceed the storage's quota are kept as their counts, in the format of a link.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use leptos::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use unseen_engine::Naming;
use unseen_engine::input::{Format, Options};
use unseen_render::link::{Link, LinkData, ViewData};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use crate::data::{Counts, Data, NamedBlob, Source};
use crate::state::State;
use crate::view_inputs::{NewSampleSource, ViewInputs};

#[wasm_bindgen]
extern "C" {
    type StoredItem;

    #[wasm_bindgen(catch, js_name = saveRecord)]
    fn save_record(key: &str, record: &str, files: Vec<Blob>) -> Result<(), JsValue>;

    #[wasm_bindgen(catch, js_name = loadRecord)]
    fn load_record(key: &str) -> Result<Option<StoredItem>, JsValue>;

    #[wasm_bindgen(method, getter)]
    fn record(item: &StoredItem) -> String;

    #[wasm_bindgen(method, getter)]
    fn files(item: &StoredItem) -> Vec<Blob>;

    #[wasm_bindgen(method, getter, js_name = isOfThisRelease)]
    fn is_of_this_release(item: &StoredItem) -> bool;
}

#[derive(Serialize, Deserialize)]
struct DataRecord {
    typed_text: Option<String>,
    file_names: Vec<String>,
    /// The fragment of a link to the example or the counts. It is empty for typed text, and for files not yet counted.
    fragment: String,
    /// The serialized [`Options`]. A reload can fetch a release whose options have another layout.
    options: Vec<u8>,
    sample: Option<String>,
    naming: Naming,
}

#[derive(Serialize, Deserialize)]
struct InputsRecord {
    /// The contents of [`ViewInputs::list_text_fields`].
    texts: Vec<String>,
    /// The text of the new sample, or its name if it is a file.
    new_sample: Option<String>,
    is_file: bool,
    new_sample_format: Option<Format>,
}

fn write_record(key: &str, record: &impl Serialize, files: Vec<Blob>) {
    // If the browser blocks the storage, the data stays in memory only.
    let _ = save_record(key, &BASE64.encode(postcard::to_vec(record).unwrap_throw()), files);
}

fn read_record<T: DeserializeOwned>(key: &str) -> Option<(T, StoredItem)> {
    let item = load_record(key).ok()??;
    Some((postcard::from_bytes(&BASE64.decode(item.record()).ok()?).ok()?, item))
}

/// Stores the current data under `key`, and subscribes to what that depends on.
pub fn save_data(state: State, key: &str) {
    let data = state.data.get();
    let from_counts = |Counts { main, separate, .. }| {
        LinkData::Sample(main, ViewData { samples: separate, ..ViewData::default() }.into())
    };
    let (link_data, files) = match &data.source {
        Source::Typed(_) => (None, vec![]),
        Source::Example(example) => (Some(LinkData::Example(*example)), vec![]),
        Source::Counts(counts) => (Some(from_counts((**counts).clone())), vec![]),
        Source::Files(files) => {
            (state.collect_counts().map(from_counts), files.iter().map(|file| file.blob.clone()).collect())
        }
    };
    let options = data.get_counts().map_or(&data.options, |counts| &counts.file_options);
    let record = DataRecord {
        typed_text: if let Source::Typed(text) = &data.source { Some(text.clone()) } else { None },
        file_names: data.list_file_names(),
        fragment: link_data
            .and_then(|link_data| Link { data: Some(link_data), ..Link::default() }.encode().ok())
            .unwrap_or_default(),
        options: postcard::to_vec(options).unwrap_throw(),
        sample: data.options.sample.clone(),
        naming: data.naming.clone(),
    };
    write_record(key, &record, files);
}

/// Returns the data that is stored under `key`.
pub fn load_data(key: &str) -> Option<Data> {
    let (DataRecord { typed_text, file_names, fragment, options, sample, naming }, item) = read_record(key)?;
    let options = item.is_of_this_release().then(|| postcard::from_bytes::<Options>(&options).ok()).flatten();
    let blobs = item.files();
    let has_files = !blobs.is_empty() && blobs.len() == file_names.len() && options.is_some();
    let mut options = options.unwrap_or_default();
    let source = match typed_text {
        Some(text) => Source::Typed(text),
        None if has_files => Source::Files(
            file_names.into_iter().zip(blobs).map(|(name, blob)| NamedBlob { name, blob }).collect(),
        ),
        None => {
            let mut source = Data::from_link(Link::decode(&fragment).ok()?.data?, None).source;
            if let Source::Counts(counts) = &mut source {
                (counts.file_names, counts.file_options) = (file_names, std::mem::take(&mut options));
            }
            source
        }
    };
    Some(Data { source, options: Options { sample, ..options }, naming })
}

fn build_inputs_key(key: &str) -> String {
    format!("{key}/inputs")
}

/// Stores `inputs` under `key`, and subscribes to them.
pub fn save_inputs(inputs: &ViewInputs, key: &str) {
    let (new_sample, files) = match &*inputs.new_sample.read() {
        NewSampleSource::Typed(text) => (Some(text.clone()), vec![]),
        NewSampleSource::File { file, .. } => (Some(file.name.clone()), vec![file.blob.clone()]),
        NewSampleSource::AtEffort | NewSampleSource::Counts(_) => (None, vec![]),
    };
    let record = InputsRecord {
        texts: inputs.list_text_fields().iter().map(Get::get).collect(),
        new_sample,
        is_file: !files.is_empty(),
        new_sample_format: inputs.new_sample_format.get(),
    };
    write_record(&build_inputs_key(key), &record, files);
}

/// Sets `inputs` to those that are stored under `key`, if any.
pub fn restore_inputs(inputs: &ViewInputs, key: &str) {
    let Some((record, item)) = read_record::<InputsRecord>(&build_inputs_key(key)) else { return };
    inputs.list_text_fields().iter().zip(record.texts).for_each(|(field, text)| field.set(text));
    let new_sample = record.new_sample.and_then(|text| match record.is_file {
        true => Some(NewSampleSource::from_file(NamedBlob { name: text, blob: item.files().pop()? })),
        false => Some(NewSampleSource::Typed(text)),
    });
    inputs.new_sample_format.set(record.new_sample_format);
    inputs.new_sample.set(new_sample.unwrap_or_default());
}
