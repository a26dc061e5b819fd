//! The bootstrap resamples and statistics that all diversity curves of a sample reuse.

use super::bootstrap::Resamples;
use super::rows::WeightedRows;
use super::statistics::SampleStatistics;
use crate::population::Atom;
use crate::{Seed, Spectrum};

/// The quantities of a diversity curve that depend on neither the size m nor the estimator.
#[derive(Clone, Debug)]
pub struct BootstrapCache {
    pub(super) rows: WeightedRows,
    pub(super) resamples: Resamples,
    /// The statistics of the sample.
    pub(super) observed: SampleStatistics,
    /// The statistics of each resample.
    pub(super) resampled: Vec<SampleStatistics>,
    /// For each atom of the forecast's population, the fraction of its types that are rare or unseen.
    pub(super) rare_fractions: Vec<f64>,
    /// Σ (1 − x/n) over the common types. Each term is twice that type's entropy bias, times the occurrences.
    pub(super) common_bias_sum: f64,
    /// For each resample, the ratio of the forecast's increments to those for the sample. It is linear in n_1.
    pub(super) increment_scales: Vec<f64>,
}

impl BootstrapCache {
    /// Resamples `spectrum`, drawing its rare types from the fitted `population`.
    ///
    /// `row_weights` has the ratio of the observed to the fitted n_x for x = 0 and for each rare count.
    pub(super) fn from_population(
        spectrum: &Spectrum,
        population: &[Atom],
        row_weights: &[f64],
        seed: Seed,
    ) -> Self {
        let (n, kernel, rows) = (spectrum.size() as f64, spectrum.kernel(), WeightedRows::new(spectrum));
        let compute_rare_fraction = |atom: &Atom| {
            (0..).zip(row_weights).map(|(x, weight)| weight * kernel.compute_pmf(x, atom.rate)).sum()
        };
        let rare_fractions: Vec<f64> = population.iter().map(compute_rare_fraction).collect();
        let rare_population: Vec<Atom> = population
            .iter()
            .zip(&rare_fractions)
            .map(|(atom, fraction)| Atom { types: atom.types * fraction, ..*atom })
            .filter(|atom| atom.types * atom.rate > 1e-9)
            .collect();
        let common_rows =
            &rows.entries[rows.entries.partition_point(|row| row.0 < row_weights.len() as f64)..];

        let resamples = Resamples::new(spectrum, &rare_population, common_rows, seed);
        let sums = SampleStatistics::compute_sums(spectrum, &rows);
        let observed = SampleStatistics::new(sums, n);
        let resampled: Vec<SampleStatistics> = resamples
            .sum_terms(sums, |x| SampleStatistics::compute_terms(x, n))
            .into_iter()
            .map(|sums| SampleStatistics::new(sums, n))
            .collect();
        Self {
            increment_scales: resampled
                .iter()
                .map(|resample| {
                    1.0 + (resample.singletons - observed.singletons) / observed.singletons.max(2.0)
                })
                .collect(),
            common_bias_sum: common_rows.iter().map(|(x, types)| types * (1.0 - x / n)).sum(),
            rows,
            resamples,
            observed,
            resampled,
            rare_fractions,
        }
    }
}
