//! The command line, and its conversion to an `AnalysisRequest`.

mod command;
mod common;
mod diversity;
mod input;
mod output;
mod plan;

pub use command::Command;
