//! Helpers for tests of the readers.

use std::collections::BTreeMap;

use unseen_engine::input::{self, Format, Options, Reading};

/// The spectrum of four types with the counts 5, 3, 1 and 1.
pub const FOUR_TYPES: [(u64, u64); 3] = [(1, 2), (3, 1), (5, 1)];

/// Reads `bytes` with the default options, and panics on an error.
pub fn read_bytes(bytes: impl AsRef<[u8]>) -> Reading {
    read_with_options(bytes, &Options::default())
}

/// Reads `bytes` with `options`, and panics on an error.
pub fn read_with_options(bytes: impl AsRef<[u8]>, options: &Options) -> Reading {
    let bytes = bytes.as_ref();
    input::read(bytes, options).unwrap_or_else(|error| panic!("{error}\n{}", String::from_utf8_lossy(bytes)))
}

/// Returns the error message for `bytes` with the default options, and panics if reading succeeds.
pub fn get_error(bytes: impl AsRef<[u8]>) -> String {
    get_error_with_options(bytes, &Options::default())
}

/// Returns the rows (x, n_x) for `counts`, which has one count for each type.
pub fn build_spectrum(counts: &[u64]) -> Vec<(u64, u64)> {
    let mut rows = BTreeMap::new();
    counts.iter().for_each(|&count| *rows.entry(count).or_insert(0) += 1);
    rows.into_iter().collect()
}

/// Returns options that force `format`.
pub fn build_format_options(format: Format) -> Options {
    Options { format: Some(format), ..Options::default() }
}

/// Returns the error message for `bytes` with `options`, and panics if reading succeeds.
pub fn get_error_with_options(bytes: impl AsRef<[u8]>, options: &Options) -> String {
    input::read(bytes.as_ref(), options).expect_err("reading should fail").to_string()
}
