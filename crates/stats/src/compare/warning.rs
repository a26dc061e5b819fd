//! Conditions under which a comparison may reflect something other than a difference of source.

use serde::{Deserialize, Serialize};

use super::overlap::Overlap;
use crate::Spectrum;

/// Minimum expected count at which observing none is conclusive. The Poisson probability of 0 is then below 1%.
const MIN_EXPECTED_COUNT: f64 = 5.0;
/// An observed count below this fraction of the expected count is treated as almost none.
const NEGLIGIBLE_FRACTION: f64 = 0.05;

/// A reason not to take the result of a comparison as evidence about the new sample's source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum ComparisonWarning {
    /// Almost no types occur in both samples, so the labels may be spelled or tokenized differently.
    NoOverlap,
    /// Almost no types are new, so the reference may contain the new sample.
    Contained,
    /// Each type occurs once, although a random sample of this size would repeat many.
    Checklist,
    /// The new sample is more than twice as large as the reference.
    Larger,
}

/// Returns the warnings for a new sample of `individuals` that is `t` times as large as `reference`, and in which
/// `expected_new_types` are expected to be new.
pub(super) fn collect_warnings(
    reference: &Spectrum,
    overlap: &Overlap,
    individuals: u64,
    t: f64,
    expected_new_types: f64,
) -> Vec<ComparisonWarning> {
    let (types, new_types) = (overlap.types, overlap.observed[0]);
    let estimate_repeats = |&(x, n): &(u64, u64)| {
        // The rate is taken as x − 1, because the count of an observed type overestimates it.
        let mean = (x - 1) as f64 * t;
        n as f64 * (mean + (-mean).exp_m1())
    };
    let has_no_overlap = types >= 5
        && ((types - new_types) as f64) < NEGLIGIBLE_FRACTION * (types as f64 - expected_new_types);
    let is_contained = (new_types as f64) < NEGLIGIBLE_FRACTION * expected_new_types
        && expected_new_types >= MIN_EXPECTED_COUNT;
    let is_checklist = types == individuals
        && reference.rows().iter().map(estimate_repeats).sum::<f64>() >= MIN_EXPECTED_COUNT;
    let conditions = [
        (ComparisonWarning::NoOverlap, has_no_overlap),
        (ComparisonWarning::Contained, is_contained),
        (ComparisonWarning::Checklist, is_checklist),
        (ComparisonWarning::Larger, t > 2.0),
    ];
    conditions.into_iter().filter_map(|(warning, applies)| applies.then_some(warning)).collect()
}
