//! A methods paragraph for a paper, with its settings and references. It states only what gave a result.

mod analyses;
mod diversity;
mod estimates;
mod paragraph;
mod references;

pub use paragraph::{format_methods_paragraph, format_screen_methods_paragraph};
