//! The comparison of a new sample with the sample of an [`Analysis`].

use serde::{Deserialize, Serialize};

use super::hypothesis_test::{HypothesisTest, run_test};
use super::overlap::{NewSample, Overlap};
use super::split::{RARE_THRESHOLD, RandomSplit};
use super::statistics::Statistic;
use super::verdict::ComparisonVerdict;
use super::warning::{ComparisonWarning, collect_warnings};
use crate::{Analysis, EntityKind, SamplingModel};

const SIGNIFICANCE_LEVEL: f64 = 0.05;
/// A reference with fewer individuals may be a single work, whose passages differ less than the works of one source.
const MIN_LONG_REFERENCE_SIZE: u64 = 100_000;
/// The significance level of tests that are calibrated on a reference below [`MIN_LONG_REFERENCE_SIZE`].
const SHORT_REFERENCE_SIGNIFICANCE_LEVEL: f64 = 0.005;
/// Minimum expected number of rare types. With fewer, the scores are too discrete for their p-values to hold.
const MIN_RARE_TYPES: f64 = 10.0;

/// The expected and observed use of rare types in a new sample, and the tests of their difference.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Comparison {
    /// The number of individuals in the new sample.
    pub individuals: u64,
    /// The ratio of the new sample's size to that of the reference.
    pub t: f64,
    /// ν_0, ν_1, …, up to the last known row of the reference.
    pub expected: Vec<f64>,
    /// m_0, m_1, …. The list is empty unless both samples have labels.
    pub observed: Vec<u64>,
    pub verdict: ComparisonVerdict,
    /// The list is empty unless `verdict` is consistent or different.
    pub tests: Vec<HypothesisTest>,
    /// The number of passages of the reference on which the tests were calibrated, or `None` if they were not.
    #[serde(rename = "passages")]
    pub passage_count: Option<u64>,
    /// The Bonferroni-adjusted minimum p-value of `tests`, or `None` if there are no tests.
    pub p: Option<f64>,
    #[serde(rename = "cautions")]
    pub warnings: Vec<ComparisonWarning>,
}

impl Analysis {
    /// Compares `new_sample` with this analysis's sample as the reference.
    ///
    /// The tests use the empirical null distribution of `new_sample` under either sampling model. If it has none,
    /// they run only if the settings request [`SamplingModel::Iid`] for individuals that are not words.
    pub fn compare_sample(&self, new_sample: &NewSample) -> Comparison {
        let individuals = new_sample.individuals.get();
        let t = individuals as f64 / self.sample().total_individuals() as f64;
        let mut comparison = Comparison {
            individuals,
            t,
            expected: self.compute_expected_recaptures(t, RARE_THRESHOLD - 1),
            observed: vec![],
            verdict: ComparisonVerdict::Unlabeled,
            tests: vec![],
            passage_count: None,
            p: None,
            warnings: vec![],
        };
        let Some(overlap) = &new_sample.overlap else { return comparison };
        comparison.observed = overlap.observed.clone();
        comparison.warnings =
            collect_warnings(&self.sample().spectrum, overlap, individuals, t, comparison.expected[0]);
        let is_invalidating = |warning: &ComparisonWarning| {
            matches!(warning, ComparisonWarning::Contained | ComparisonWarning::Checklist)
        };
        comparison.verdict = if comparison.warnings.iter().any(is_invalidating) {
            ComparisonVerdict::Invalid
        } else if overlap.null_distribution.is_some() || self.is_declared_independent() {
            comparison.run_tests(overlap, self.sample().total_individuals())
        } else {
            ComparisonVerdict::Uncalibrated
        };
        comparison
    }

    /// Returns whether the settings declare the individuals to be independent draws. Counts cannot show that, and it
    /// never holds for words or for presences in sampling units.
    fn is_declared_independent(&self) -> bool {
        self.settings().sampling_model == Some(SamplingModel::Iid)
            && self.sample().entity_kind != EntityKind::Words
            && self.sample().spectrum.units().is_none()
    }
}

impl Comparison {
    /// Tests `overlap` and returns the verdict. Stores the tests only if it is conclusive.
    fn run_tests(&mut self, overlap: &Overlap, reference_size: u64) -> ComparisonVerdict {
        let split = RandomSplit::new(&overlap.pooled_rows, 1.0 / (1.0 + self.t), 1.0);
        let (tests, alternative_p_values): (Vec<_>, Vec<_>) =
            Statistic::ALL.into_iter().filter_map(|statistic| run_test(statistic, overlap, &split)).unzip();
        let adjust_bonferroni = |min_p: f64, p: f64| min_p.min(p * tests.len() as f64);
        let p = tests.iter().map(|test| test.p).fold(1.0, adjust_bonferroni);
        let has_power = alternative_p_values.into_iter().fold(1.0, adjust_bonferroni) < SIGNIFICANCE_LEVEL;
        let is_significant = p < SIGNIFICANCE_LEVEL;
        if split.expected.iter().sum::<f64>() < MIN_RARE_TYPES || !(is_significant || has_power) {
            return ComparisonVerdict::LowPower;
        }
        let is_calibration_narrow =
            overlap.null_distribution.is_some() && reference_size < MIN_LONG_REFERENCE_SIZE;
        if is_calibration_narrow && is_significant && p >= SHORT_REFERENCE_SIGNIFICANCE_LEVEL {
            return ComparisonVerdict::Borderline;
        }
        (self.tests, self.p) = (tests, Some(p));
        self.passage_count =
            overlap.null_distribution.as_ref().map(|distribution| distribution.passage_count);
        if is_significant { ComparisonVerdict::Different } else { ComparisonVerdict::Consistent }
    }
}
