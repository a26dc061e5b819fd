//! The two-sided test of one statistic against its null distribution.

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};

use super::overlap::Overlap;
use super::split::RandomSplit;
use super::statistics::Statistic;

/// Degrees of freedom at which Student's t distribution is effectively normal.
const NORMAL_DEGREES_OF_FREEDOM: f64 = 1e4;
/// Maximum effective number of passages. Passages from the same segment are correlated.
const MAX_INDEPENDENT_PASSAGES: u64 = 32;
/// The alternative against which power is assessed: the odds that a type is new, or rare, are this many times higher.
const ALTERNATIVE_ODDS_RATIO: f64 = 3.0;

/// The result of testing one [`Statistic`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct HypothesisTest {
    pub statistic: Statistic,
    pub observed: f64,
    /// The expected value under a random split of the pooled samples.
    #[serde(rename = "by_chance")]
    pub expected: f64,
    /// The 2.5% quantile for samples from the same source as the reference.
    pub low: f64,
    /// The 97.5% quantile for samples from the same source as the reference.
    pub high: f64,
    /// The two-sided p-value.
    pub p: f64,
}

/// Tests `statistic` on `overlap`, against its empirical null distribution if it has one and otherwise against
/// `split`. Also returns the p-value of the count that [`ALTERNATIVE_ODDS_RATIO`] gives, or 1 if there is no such count.
///
/// Returns `None` if there are too few rare types for the statistic to vary.
pub(super) fn run_test(
    statistic: Statistic,
    overlap: &Overlap,
    split: &RandomSplit,
) -> Option<(HypothesisTest, f64)> {
    let expected = &split.expected;
    let split_sd = statistic.compute_score_sd(split)?;
    let (location, scale, degrees_of_freedom) = match &overlap.null_distribution {
        None => (0.0, split_sd, NORMAL_DEGREES_OF_FREEDOM),
        Some(distribution) => {
            let (mean, sd) = distribution.score_moments[statistic as usize];
            let effective_count = distribution.passage_count.clamp(2, MAX_INDEPENDENT_PASSAGES) as f64;
            (mean, split_sd.max(sd * (1.0 + 1.0 / effective_count).sqrt()), effective_count - 1.0)
        }
    };
    let students_t = StudentsT::new(location, scale, degrees_of_freedom).ok()?;
    let score = statistic.compute_score(&overlap.observed, expected);
    let to_value = |score| statistic.convert_score_to_value(score, expected);
    let compute_p_value = |score: f64| (2.0 * students_t.cdf(location - (score - location).abs())).min(1.0);
    let (null_count, types) = (to_value(location), overlap.types as f64);
    let alternative_p = if statistic != Statistic::Slope && null_count < types {
        let weighted_count = ALTERNATIVE_ODDS_RATIO * null_count;
        let alternative_count = types * weighted_count / (weighted_count + types - null_count);
        compute_p_value(statistic.convert_count_to_score(alternative_count, expected))
    } else {
        1.0
    };
    let test = HypothesisTest {
        statistic,
        observed: to_value(score),
        expected: to_value(0.0),
        low: to_value(students_t.inverse_cdf(0.025)),
        high: to_value(students_t.inverse_cdf(0.975)),
        p: compute_p_value(score),
    };
    Some((test, alternative_p))
}
