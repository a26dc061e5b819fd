//! The engine's bindings to JavaScript: the page's worker, and the functions of the npm package.
//!
//! `src/bin/unseen-worker.rs` in the root package exports both from one WebAssembly module.

pub mod api;
pub mod protocol;
pub mod worker;
