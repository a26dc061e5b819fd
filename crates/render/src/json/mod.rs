//! The report for programs. Fields may be added; `schema` changes only if one is removed or changes its meaning.
//!
//! A number that is infinite or unknown is written as `null`. With the feature `typescript`, these types also
//! generate the declarations of the npm package.

mod analysis;
mod diversity;
mod document;
mod estimate;
mod plan;
mod sample;
mod status;

pub use analysis::AnalysisEntry;
pub use document::{Document, format_json, format_screen_json};
