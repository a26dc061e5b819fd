//! The page's worker: an adapter between the messages of [`protocol`](crate::protocol) and the engine's `Loader` and `Session`.

mod blob;
mod dataset;
mod export;
mod load;
mod server;

pub use server::start_worker;
