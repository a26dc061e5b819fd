//! Integration tests of the `unseen` binary, in one binary to reduce build time.

mod common;
mod corpus;
mod diversity;
mod estimate;
mod export;
mod files;
mod guide;
mod more;
mod snapshots;
mod views;
