//! The worker's client, which keeps the stored results up to date with the user's inputs.

mod handle;
mod machine;
mod worker;

pub use handle::Client;
