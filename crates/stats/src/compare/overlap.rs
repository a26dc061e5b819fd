//! The summary of a new sample whose types were matched with those of the reference.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::null_distribution::{NullDistribution, ReferenceExcerpts};
use super::split::{RARE_THRESHOLD, can_be_rare, count_rare_types};
use crate::blocks::checked_sum;
use crate::{Sample, Size, Spectrum};

/// Maximum number of new labels that are listed.
const MAX_LISTED_LABELS: usize = 30;
/// Maximum number of characters of a listed label.
const MAX_LABEL_LENGTH: usize = 60;

/// The statistics of the new sample that a comparison needs. They contain no labels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NewSample {
    pub individuals: Size,
    /// The overlap with the reference, or `None` unless both samples have labels.
    pub overlap: Option<Overlap>,
}

/// The joint counts of the types in the new sample and the reference.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overlap {
    /// The number of types in the new sample, rare or not.
    pub types: u64,
    /// m_0 … m_99.
    pub observed: Vec<u64>,
    /// The rows (x, n_x) of both samples pooled, up to the largest x whose types can be rare in the reference.
    #[serde(rename = "pooled")]
    pub pooled_rows: Vec<(u64, u64)>,
    /// The empirical null distribution of the scores, or `None` unless the reference is a sequence.
    #[serde(rename = "calibration")]
    pub null_distribution: Option<NullDistribution>,
}

/// One type of the new sample, with its count in both samples.
pub struct MatchedType<'a> {
    pub label: &'a [u8],
    pub reference_count: u64,
    pub new_count: u64,
}

impl NewSample {
    /// Summarizes a sample of `individuals` whose types were matched by label with those of `reference`.
    /// Also returns the most frequent new labels with their counts.
    pub fn from_matches(
        reference: &Sample,
        excerpts: &ReferenceExcerpts,
        matches: Vec<MatchedType>,
        individuals: Size,
    ) -> (Self, Vec<(String, u64)>) {
        let overlap = Overlap {
            types: matches.len() as u64,
            observed: count_rare_types(matches.iter().map(|matched| matched.reference_count)),
            pooled_rows: build_pooled_rows(&reference.spectrum, &matches, individuals.get()),
            null_distribution: NullDistribution::new(reference, excerpts, individuals.get()),
        };
        (Self { individuals, overlap: Some(overlap) }, list_top_new_labels(matches))
    }

    /// Returns whether all values are in the ranges that [`Self::from_matches`] can produce.
    pub fn is_consistent(&self) -> bool {
        self.overlap.as_ref().is_none_or(|overlap| {
            let mut score_moments =
                overlap.null_distribution.iter().flat_map(|distribution| distribution.score_moments);
            overlap.observed.len() == RARE_THRESHOLD
                && overlap.pooled_rows.iter().all(|row| row.0.max(row.1) <= 2 * Spectrum::MAX_INDIVIDUALS)
                && checked_sum(&overlap.observed).is_some_and(|rare_types| rare_types <= overlap.types)
                && overlap.types <= self.individuals.get()
                && score_moments.all(|(mean, sd)| mean.abs() < 1e9 && (0.0..1e9).contains(&sd))
        })
    }
}

/// Returns the labels and counts of the most frequent types that are absent from the reference.
fn list_top_new_labels(mut matches: Vec<MatchedType>) -> Vec<(String, u64)> {
    matches.retain(|matched| matched.reference_count == 0);
    matches.sort_unstable_by_key(|matched| (std::cmp::Reverse(matched.new_count), matched.label));
    let build_entry = |matched: &MatchedType| {
        (String::from_utf8_lossy(matched.label).chars().take(MAX_LABEL_LENGTH).collect(), matched.new_count)
    };
    matches.iter().take(MAX_LISTED_LABELS).map(build_entry).collect()
}

/// Pools `reference` with a new sample of `new_individuals`, and returns the rows whose types can be rare.
fn build_pooled_rows(reference: &Spectrum, matches: &[MatchedType], new_individuals: u64) -> Vec<(u64, u64)> {
    let mut rows: BTreeMap<u64, u64> = reference.rows().iter().copied().collect();
    for &MatchedType { reference_count, new_count, .. } in matches {
        rows.entry(reference_count).and_modify(|types| *types = types.saturating_sub(1));
        *rows.entry(reference_count + new_count).or_insert(0) += 1;
    }
    let reference_fraction =
        reference.individuals() as f64 / (reference.individuals() + new_individuals) as f64;
    rows.into_iter().filter(|&(count, types)| types > 0 && can_be_rare(count, reference_fraction)).collect()
}
