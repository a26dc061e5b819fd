//! The data that the forecast fits: the number of types in each frequency bin, and each rate's bin probabilities.

use std::sync::LazyLock;

use nalgebra::{DMatrix, DVector, RowDVector};
use statrs::function::gamma::gamma_lr;

use super::grid::GRID;
use crate::Spectrum;
use crate::bound::{DEFAULT_TERMS, Kernel};
use crate::population::compute_poisson_pmf;

/// The first x of each bin, then the exclusive end of the last. More frequent types carry no information about
/// the rare ones.
const EDGES: [u64; 21] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 16, 21, 26, 34, 55, 91, 149, 404, 1097];
/// Relative error that a bin may have in addition to its Poisson noise. No smooth population fits a very large
/// sample to within that noise alone.
const MISFIT_SD: f64 = 0.001;
/// Increase in [`MISFIT_SD`] per unit of ln x, since rows with a large x matter less to the forecast.
const MISFIT_SD_PER_LOG_X: f64 = 0.018;

static DEFAULT_PROBABILITIES: LazyLock<DMatrix<f64>> =
    LazyLock::new(|| compute_poisson_probabilities(&EDGES));

/// A binned spectrum and its likelihood kernel.
#[derive(Clone)]
pub struct Bins {
    /// The number of types in each bin.
    pub counts: DVector<f64>,
    /// The probability that a type falls in a bin, with a row for each bin and a column for each rate of the grid.
    pub probabilities: DMatrix<f64>,
    /// The weight, at most 1, of each bin's Poisson log-likelihood.
    pub likelihood_weights: DVector<f64>,
    /// ln λ under the assumption that all but the most frequent types have the same rate.
    pub typical_log_rate: f64,
}

impl Bins {
    /// Bins `spectrum` up to its censored tail, if any. A tail with a known number of types is the last bin.
    pub fn from_spectrum(spectrum: &Spectrum) -> Self {
        let mut edges = EDGES.to_vec();
        let tail = spectrum.tail().filter(|tail| tail.after < EDGES[EDGES.len() - 1]);
        if let Some(tail) = tail {
            edges.retain(|&edge| edge <= tail.after);
            edges.push(tail.after + 1);
            edges.extend(tail.types.map(|_| u64::MAX));
        } else if let Some(units) = spectrum.units().filter(|&units| units < EDGES[EDGES.len() - 1]) {
            edges.retain(|&edge| edge <= units);
            edges.push(units + 1);
        }
        let counts = edges.array_windows().map(|&[start, end]| match end {
            u64::MAX => tail.and_then(|tail| tail.types).unwrap_or(0),
            _ => spectrum.count_types_in(start..end),
        });
        let probabilities = match (spectrum.kernel(), tail) {
            (Kernel::Counts, None) => DEFAULT_PROBABILITIES.clone(),
            (Kernel::Counts, Some(_)) => compute_poisson_probabilities(&edges),
            (kernel, _) => compute_binomial_probabilities(&edges, kernel),
        };
        Self::new(
            counts.zip(edges.iter().copied()),
            probabilities,
            estimate_typical_rate(spectrum.rows(), spectrum.kernel()),
        )
    }

    /// Creates one bin for each of `counts`, the numbers of types that occur in 1, 2, … B of B equal blocks.
    pub fn from_block_counts(counts: &[u64]) -> Self {
        let kernel = Kernel::Blocks(counts.len());
        let edges: Vec<u64> = (1..).take(counts.len() + 1).collect();
        let rows: Vec<_> = (1..).zip(counts.iter().copied()).collect();
        Self::new(
            counts.iter().copied().zip(1..),
            compute_binomial_probabilities(&edges, kernel),
            estimate_typical_rate(&rows, kernel),
        )
    }

    /// Returns a copy in which the [`DEFAULT_TERMS`] rows that the LP uses have a likelihood weight of 1.
    pub fn with_full_weight_on_first_rows(&self) -> Self {
        let mut bins = self.clone();
        bins.likelihood_weights.iter_mut().take(DEFAULT_TERMS).for_each(|weight| *weight = 1.0);
        bins
    }

    /// `bins` yields the number of types and the first x of each bin.
    fn new(bins: impl Iterator<Item = (u64, u64)>, probabilities: DMatrix<f64>, typical_rate: f64) -> Self {
        let compute_weight = |count: f64, x: f64| {
            1.0 / (1.0 + (MISFIT_SD + MISFIT_SD_PER_LOG_X * x.ln()).powi(2) * count.max(1.0))
        };
        let (counts, weights): (Vec<_>, Vec<_>) =
            bins.map(|(count, x)| (count as f64, compute_weight(count as f64, x as f64))).unzip();
        Self {
            counts: counts.into(),
            probabilities,
            likelihood_weights: weights.into(),
            typical_log_rate: typical_rate.ln().min(7.0),
        }
    }
}

/// Returns the moment estimate of a single rate for all types, from the `rows` (x, n_x) whose x is not far
/// above the median.
fn estimate_typical_rate(rows: &[(u64, u64)], kernel: Kernel) -> f64 {
    let types: u64 = rows.iter().map(|row| row.1).sum();
    let mut cumulative_types = 0;
    let median_row = rows.iter().find(|row| {
        cumulative_types += row.1;
        2 * cumulative_types >= types
    });
    let max_x = 4 * median_row.map_or(0, |row| row.0) + 6;
    let trimmed_rows = rows.iter().filter(|row| row.0 <= max_x).map(|&(x, n)| (x as f64, n as f64));
    let (pairs, individuals) =
        trimmed_rows.fold((1.0, 0.0), |sum, (x, n)| (sum.0 + x * (x - 1.0) * n, sum.1 + x * n));
    kernel.trial_count().map_or(pairs / individuals, |part_count| {
        // This is the probability that a type in one block or sampling unit occurs in a given other one.
        let occupancy = (pairs / individuals / (part_count - 1) as f64).min(0.999);
        -(-occupancy).ln_1p() * part_count as f64
    })
}

fn compute_binomial_probabilities(edges: &[u64], kernel: Kernel) -> DMatrix<f64> {
    DMatrix::from_fn(edges.len() - 1, GRID.rates.len(), |bin, rate_index| {
        let sum_pmf = |start, end| {
            (start..end).map(|x| kernel.compute_pmf(x as usize, GRID.rates[rate_index])).sum::<f64>()
        };
        match edges[bin + 1] {
            u64::MAX => (1.0 - sum_pmf(0, edges[bin])).max(0.0),
            end => sum_pmf(edges[bin], end),
        }
    })
}

fn compute_poisson_probabilities(edges: &[u64]) -> DMatrix<f64> {
    let upper_tail = |x: u64, rate: f64| if x == u64::MAX { 0.0 } else { gamma_lr(x as f64, rate) };
    let rows = edges.array_windows().map(|&[start, end]| {
        let compute_probability = |&rate: &f64| match start {
            ..100 if end == start + 1 => compute_poisson_pmf(start as usize, rate),
            _ => (upper_tail(start, rate) - upper_tail(end, rate)).max(0.0),
        };
        RowDVector::from_iterator(GRID.rates.len(), GRID.rates.iter().map(compute_probability))
    });
    DMatrix::from_rows(&rows.collect::<Vec<_>>())
}
