//! Renders a [`QueryResult`](unseen_engine::QueryResult) as messages, tables, charts, JSON or files, and encodes
//! permalinks. Each message is worded once, here, for every front end.
//!
//! This crate computes no statistics: its `clippy.toml` forbids the types that can fit a model.

pub mod artifact;
pub mod chart;
pub mod checksum;
pub mod citation;
pub mod error;
pub mod examples;
pub mod export;
pub mod file_name;
pub mod json;
pub mod link;
pub mod messages;
pub mod number;
pub mod png;
mod points;
mod preseq;
pub mod samples;
pub mod screen;
pub mod table;
