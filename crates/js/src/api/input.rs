//! JavaScript's data as a source for the readers.

use std::io::{self, Read};

use js_sys::{Float64Array, Uint8Array};
use serde::Deserialize;
use serde_wasm_bindgen::preserve;
use unseen_engine::input::{Source, Values};

/// One input of a call.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Input {
    pub name: String,
    pub content: InputContent,
}

/// The bytes of a file, or values that need no parsing. Counts are safe integers from 0.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum InputContent {
    Bytes(
        #[serde(with = "preserve")]
        #[cfg_attr(test, ts(type = "Uint8Array"))]
        Uint8Array,
    ),
    Counts(
        #[serde(with = "preserve")]
        #[cfg_attr(test, ts(type = "Float64Array"))]
        Float64Array,
    ),
    Labels(Vec<String>),
    LabeledCounts(Vec<(String, u64)>),
}

impl From<InputContent> for Source<'_> {
    fn from(content: InputContent) -> Self {
        match content {
            InputContent::Bytes(bytes) => Self::Stream(Box::new(ArrayReader(bytes))),
            InputContent::Counts(counts) => {
                Self::Values(Values::Counts(counts.to_vec().into_iter().map(|count| count as u64).collect()))
            }
            InputContent::Labels(labels) => Self::Values(Values::Labels(labels)),
            InputContent::LabeledCounts(entries) => Self::Values(Values::LabeledCounts(entries)),
        }
    }
}

/// Holds the unread bytes outside the module's own memory, which never shrinks.
struct ArrayReader(Uint8Array);

impl Read for ArrayReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.length().min(buffer.len() as u32);
        self.0.subarray(0, length).copy_to(&mut buffer[..length as usize]);
        self.0 = self.0.subarray(length, self.0.length());
        Ok(length as usize)
    }
}
