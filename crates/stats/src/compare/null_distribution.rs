//! The empirical null distribution, from scoring passages of the reference against the rest of it.
//!
//! Words are bursty, so the scores of passages vary much more than those of independent draws.

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};
use statrs::statistics::Statistics;

use super::split::{RandomSplit, count_rare_types};
use super::statistics::Statistic;
use crate::{Order, Sample};

/// Number of segments into which the reference is divided. A segment approximates one work in an author's corpus.
const SEGMENT_COUNT: usize = 32;
const MAX_PASSAGES_PER_SEGMENT: usize = 6;
/// A passage is at most the length of the excerpts divided by this. A longer new sample is calibrated on passages
/// of that length, whose scores vary more, so its tests are conservative.
const PASSAGE_LENGTH_DIVISOR: usize = 8;

/// Excerpts of the reference sample in reading order, from which the null distribution is estimated.
pub struct ReferenceExcerpts<'a> {
    pub type_ids: &'a [u32],
    /// Returns the count of a type id in the whole reference sample.
    pub get_count: &'a dyn Fn(u32) -> u64,
}

/// The distribution of each statistic's score over passages of the reference.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NullDistribution {
    #[serde(rename = "passages")]
    pub passage_count: u64,
    /// The mean and the standard deviation of the score of each of [`Statistic::ALL`].
    #[serde(rename = "spreads")]
    pub score_moments: [(f64, f64); 3],
}

fn count_type_ids(type_ids: &[u32]) -> HashMap<u32, u64> {
    let mut counts = HashMap::new();
    type_ids.iter().for_each(|&id| *counts.entry(id).or_insert(0) += 1);
    counts
}

impl NullDistribution {
    /// Scores passages of up to `requested_length` individuals. Returns `None` unless `reference` is a sequence.
    ///
    /// A new text may or may not belong to a work that is in the reference. Each passage is therefore scored
    /// twice: with only itself held out of the reference, and with its whole segment held out.
    pub(super) fn new(
        reference: &Sample,
        excerpts: &ReferenceExcerpts,
        requested_length: u64,
    ) -> Option<Self> {
        let Order::Known(_) = reference.order else { return None };
        let type_ids = excerpts.type_ids;
        let passage_length = requested_length.min((type_ids.len() / PASSAGE_LENGTH_DIVISOR) as u64) as usize;
        let segment_length = (type_ids.len() / SEGMENT_COUNT).max(2 * passage_length);
        let stride = segment_length / (segment_length / passage_length).min(MAX_PASSAGES_PER_SEGMENT);
        let expected = [passage_length, segment_length].map(|held_out_length| {
            let reference_fraction = 1.0 - held_out_length as f64 / reference.spectrum.individuals() as f64;
            let sampled_fraction = passage_length as f64 / held_out_length as f64;
            RandomSplit::new(reference.spectrum.rows(), reference_fraction, sampled_fraction).expected
        });

        let mut scores = Vec::new();
        for segment in type_ids.chunks_exact(segment_length) {
            let segment_counts = count_type_ids(segment);
            for chunk in segment.chunks_exact(stride) {
                let passage_counts = count_type_ids(&chunk[..passage_length]);
                for (held_out, expected) in [&passage_counts, &segment_counts].into_iter().zip(&expected) {
                    let observed = count_rare_types(
                        passage_counts.keys().map(|id| (excerpts.get_count)(*id) - held_out[id]),
                    );
                    scores.push(Statistic::ALL.map(|statistic| statistic.compute_score(&observed, expected)));
                }
            }
        }
        let iter_scores = |index: usize| scores.iter().map(move |passage_scores| passage_scores[index]);
        let score_moments =
            std::array::from_fn(|index| (iter_scores(index).mean(), iter_scores(index).std_dev()));
        Some(Self { passage_count: scores.len() as u64 / 2, score_moments })
    }
}
