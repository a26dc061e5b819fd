//! Reads a `Blob` in slices, so that a file is never in memory as a whole.

use std::io::{self, Read};

use js_sys::Uint8Array;
use unseen_engine::input::Source;
use wasm_bindgen::JsValue;
use web_sys::{Blob, FileReaderSync};

/// Each slice is a round trip to the browser's main process, so slices are large.
const SLICE_BYTES: f64 = (8 << 20) as f64;

/// Opens `blob` as a stream. `on_read` receives the length in bytes of each slice that is read.
pub fn open_blob(blob: Blob, on_read: &dyn Fn(usize)) -> Source<'_> {
    Source::Stream(Box::new(BlobReader {
        blob,
        offset: 0.0,
        unread: Uint8Array::new_with_length(0),
        on_read,
    }))
}

struct BlobReader<'a> {
    blob: Blob,
    offset: f64,
    /// The rest of the current slice. It stays outside the WebAssembly memory, which saves a copy.
    unread: Uint8Array,
    on_read: &'a dyn Fn(usize),
}

impl BlobReader<'_> {
    fn read_next_slice(&self) -> Result<Uint8Array, JsValue> {
        let slice = self.blob.slice_with_f64_and_f64(self.offset, self.offset + SLICE_BYTES)?;
        Ok(Uint8Array::new(&FileReaderSync::new()?.read_as_array_buffer(&slice)?.into()))
    }
}

impl Read for BlobReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.length() == 0 && self.offset < self.blob.size() {
            self.unread = self
                .read_next_slice()
                .map_err(|_| io::Error::other("it is a folder, or has changed on disk"))?;
            self.offset += SLICE_BYTES;
            (self.on_read)(self.unread.length() as usize);
        }
        let length = self.unread.length().min(buffer.len() as u32);
        self.unread.subarray(0, length).copy_to(&mut buffer[..length as usize]);
        self.unread = self.unread.subarray(length, self.unread.length());
        Ok(length as usize)
    }
}
