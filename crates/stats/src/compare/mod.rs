//! Tests of whether a new sample uses rare types as a reference sample does (Thisted & Efron 1987).
//!
//! m_x is the number of types in the new sample that the reference has x times, and ν_x is its expectation.
//! For a large new sample ν_x depends on a model, so the tests instead compare m_x with its distribution under
//! a random split of the pooled samples.

mod comparison;
mod hypothesis_test;
mod null_distribution;
mod overlap;
mod split;
mod statistics;
mod verdict;
mod warning;

pub use comparison::Comparison;
pub use hypothesis_test::HypothesisTest;
pub use null_distribution::{NullDistribution, ReferenceExcerpts};
pub use overlap::{MatchedType, NewSample, Overlap};
pub use split::RARE_THRESHOLD;
pub use statistics::Statistic;
pub use verdict::ComparisonVerdict;
pub use warning::ComparisonWarning;
