//! The diversity of several samples at one size or one coverage.

use serde::{Deserialize, Serialize};
use unseen_stats::diversity::{
    Estimator, Level, RichnessEstimate, RichnessEstimator, Standardization, StandardizedDiversity,
    choose_common_level, estimate_coverage,
};
use unseen_stats::{Analysis, IntervalEstimate, Sample, UndefinedReason};

/// One sample in a [`DiversityComparison`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ComparisonEntry {
    pub name: String,
    /// The observed size, in individuals or sampling units.
    pub size: u64,
    /// The observed number of types.
    pub types: u64,
    /// The observed coverage, or `None` if the counts do not determine it.
    pub coverage: Option<f64>,
    pub diversity: StandardizedDiversity,
    pub richness: Vec<(RichnessEstimator, Result<RichnessEstimate, UndefinedReason>)>,
}

/// All samples at one level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DiversityComparison {
    pub level: Level,
    /// Whether sizes are numbers of sampling units.
    pub is_incidence: bool,
    pub entries: Vec<ComparisonEntry>,
}

impl DiversityComparison {
    /// Returns the Hill number of order `order` for the entry at `index`, if it is defined.
    pub fn get_estimate(&self, index: usize, order: usize) -> Option<IntervalEstimate> {
        self.entries.get(index)?.diversity.ok()?.orders[order]
    }

    /// Returns the Hill number of the entry at `first` minus that of the entry at `second`.
    pub fn compute_difference(&self, first: usize, second: usize, order: usize) -> Option<IntervalEstimate> {
        Some(self.get_estimate(first, order)?.subtract_independent(self.get_estimate(second, order)?))
    }

    /// Iterates over the indices of the entries that could be standardized to the level.
    pub fn iter_comparable(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.entries.len()).filter(|&index| self.entries[index].diversity.is_ok())
    }

    /// Returns `requested_index` if that entry is comparable, and otherwise the first index that is.
    pub fn resolve_baseline(&self, requested_index: usize) -> Option<usize> {
        self.iter_comparable()
            .find(|&index| index == requested_index)
            .or_else(|| self.iter_comparable().next())
    }

    /// Pairs each entry with `baseline`, or without one with every earlier entry. With more than
    /// `max_paired_samples` comparable entries, the first is the default baseline.
    pub fn list_pairs(&self, baseline: Option<usize>, max_paired_samples: usize) -> Vec<(usize, usize)> {
        let indices: Vec<usize> = self.iter_comparable().collect();
        match baseline.or(indices.first().copied().filter(|_| indices.len() > max_paired_samples)) {
            Some(baseline) => indices
                .into_iter()
                .filter(|&index| index != baseline)
                .map(|index| (index, baseline))
                .collect(),
            None => (indices.iter().enumerate())
                .flat_map(|(position, &later)| {
                    indices[..position].iter().map(move |&earlier| (later, earlier))
                })
                .collect(),
        }
    }
}

/// The level to which all samples are rarefied or extrapolated.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StandardizationLevel {
    estimator: Estimator,
    level: Level,
    /// Whether the majority of the samples are incidence data.
    is_incidence: bool,
}

impl StandardizationLevel {
    /// Uses `level`, or by default the highest level that every sample reaches when doubled.
    pub fn new(
        samples: &[&Sample],
        estimator: Estimator,
        standardization: Standardization,
        level: Option<Level>,
    ) -> Self {
        let has_units = |sample: &&Sample| sample.spectrum.units().is_some();
        let is_incidence = 2 * samples.iter().copied().filter(has_units).count() > samples.len();
        let majority = samples.iter().copied().filter(|sample| has_units(sample) == is_incidence);
        let level = level.unwrap_or_else(|| choose_common_level(majority, estimator, standardization));
        Self { estimator, level, is_incidence }
    }

    /// Builds the entry of one sample. `analysis` is `None` if the sample has no usable counts.
    pub fn build_entry(self, name: &str, analysis: Option<&Analysis>) -> ComparisonEntry {
        let spectrum = analysis.map(|analysis| &analysis.sample().spectrum);
        let diversity = analysis
            .map(|analysis| analysis.standardize_diversity(self.estimator, self.level, self.is_incidence));
        ComparisonEntry {
            name: name.to_owned(),
            size: analysis.map_or(0, |analysis| analysis.sample().total_size()),
            types: spectrum.map_or(0, |spectrum| spectrum.types()),
            coverage: spectrum.and_then(estimate_coverage),
            diversity: diversity.unwrap_or(Err(UndefinedReason::NoCounts)),
            richness: spectrum
                .filter(|spectrum| spectrum.size() > 1)
                .map(RichnessEstimator::estimate_all)
                .unwrap_or_default(),
        }
    }

    pub fn build_comparison(self, entries: impl Iterator<Item = ComparisonEntry>) -> DiversityComparison {
        DiversityComparison { level: self.level, is_incidence: self.is_incidence, entries: entries.collect() }
    }
}
