//! The three test statistics.
//!
//! Each has a score that is near 0 for a sample like the reference, and is comparable across sample sizes.

use serde::{Deserialize, Serialize};

use super::split::RandomSplit;
use crate::population::ANSCOMBE_OFFSET;

/// Minimum expected number of rare types for the slope test. With fewer, the slope is far from normal.
const MIN_TYPES_FOR_SLOPE: f64 = 5.0;

/// A function of the counts m_x that is tested.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Statistic {
    /// The number of new types, m_0.
    New,
    /// The number of rare types, Σ m_x.
    Rare,
    /// The weighted least-squares slope of m_x/E(m_x) against ln(x + 1).
    Slope,
}

impl Statistic {
    /// All statistics, in the order of their discriminants.
    pub const ALL: [Self; 3] = [Self::New, Self::Rare, Self::Slope];

    /// Sums the `rows` that the statistic uses.
    fn sum_rows(self, rows: impl Iterator<Item = f64>) -> f64 {
        rows.take(if self == Self::New { 1 } else { usize::MAX }).sum()
    }

    fn sum_expected_with_offset(self, expected: &[f64]) -> f64 {
        self.sum_rows(expected.iter().copied()) + ANSCOMBE_OFFSET
    }

    /// Returns the score of the counts `observed` against their means `expected`. For a number of types it is
    /// √(observed/expected) − 1, with [`ANSCOMBE_OFFSET`] added to both.
    pub(super) fn compute_score(self, observed: &[u64], expected: &[f64]) -> f64 {
        let iter_observed = || observed.iter().map(|&types| types as f64);
        match self {
            Self::Slope => {
                let Some(weights) = compute_slope_weights(expected) else { return 0.0 };
                iter_observed().zip(weights).map(|(types, weight)| types * weight).sum::<f64>()
                    / self.sum_rows(iter_observed()).max(1.0)
            }
            _ => self.convert_count_to_score(self.sum_rows(iter_observed()), expected),
        }
    }

    /// Returns the score of `type_count` new or rare types.
    pub(super) fn convert_count_to_score(self, type_count: f64, expected: &[f64]) -> f64 {
        ((type_count + ANSCOMBE_OFFSET) / self.sum_expected_with_offset(expected)).sqrt() - 1.0
    }

    /// Returns the standard deviation of the score under `split`, or `None` if there are too few types for it to vary.
    pub(super) fn compute_score_sd(self, split: &RandomSplit) -> Option<f64> {
        let expected = &split.expected;
        if self == Self::Slope {
            let types = Some(self.sum_rows(expected.iter().copied()))
                .filter(|&types| types >= MIN_TYPES_FOR_SLOPE)?;
            let weights: Vec<f64> = compute_slope_weights(expected)?.collect();
            return Some(split.compute_variance(&weights).sqrt() / types);
        }
        let weights = vec![1.0; if self == Self::New { 1 } else { expected.len() }];
        Some(
            (split.compute_variance(&weights) + ANSCOMBE_OFFSET).sqrt()
                / (2.0 * self.sum_expected_with_offset(expected)),
        )
    }

    /// Converts `score` to the scale of the statistic: a number of types, or a slope.
    pub(super) fn convert_score_to_value(self, score: f64, expected: &[f64]) -> f64 {
        match self {
            Self::Slope => score,
            _ => ((1.0 + score).max(0.0).powi(2) * self.sum_expected_with_offset(expected) - ANSCOMBE_OFFSET)
                .max(0.0),
        }
    }
}

/// Returns (ln(x + 1) − mean)/variance for each row x, where the moments are weighted by `expected`. Returns `None`
/// if nearly all types are expected in one row.
fn compute_slope_weights(expected: &[f64]) -> Option<impl Iterator<Item = f64>> {
    let iter_logs = || (1..=expected.len()).map(|x_plus_one| (x_plus_one as f64).ln());
    let compute_mean = |transform: &dyn Fn(f64) -> f64| {
        iter_logs().zip(expected).map(|(log, types)| transform(log) * types).sum::<f64>()
            / expected.iter().sum::<f64>()
    };
    let mean = compute_mean(&|log| log);
    let variance = compute_mean(&|log| (log - mean).powi(2));
    (variance > 1e-3).then(|| iter_logs().map(move |log| (log - mean) / variance))
}
