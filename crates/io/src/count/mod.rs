//! Adds up what the parser finds, in memory that follows the number of distinct labels.

mod builder;
mod dataset;
mod excerpts;
mod histogram;
mod label;
mod label_counter;
mod matrix;
mod reading;
mod runs;
mod sequence;
mod tracker;
mod unlabeled;
mod vocabulary;

pub(crate) use builder::Target;
pub use builder::{DatasetBuilder, SampleNames, SampleSelection};
pub use dataset::Dataset;
pub(crate) use histogram::Histogram;
pub(crate) use label_counter::LabelCounter;
pub use matrix::{CountMatrix, MatrixColumn};
pub use reading::Reading;
pub use unlabeled::TruncationTest;
pub(crate) use unlabeled::{Truncation, UnlabeledCounts};
pub use vocabulary::{LookupError, Vocabulary};
