//! A parametric bootstrap of the spectrum.
//!
//! A resample is the observed spectrum plus normal noise with the sampling covariance. Every statistic is a
//! function of sums over types, so the terms of those sums are computed once for all resamples.

use nalgebra::{DMatrix, DVector};
use rand_distr::{Distribution, StandardNormal};
use rand_pcg::Pcg64;

use crate::population::Atom;
use crate::{Seed, Spectrum};

/// The number of bootstrap resamples.
pub const RESAMPLE_COUNT: usize = 400;
/// Types with at most this count take their rates from the forecast. The rate of any other type is its count.
pub const MAX_RARE_COUNT: usize = 15;
/// Maximum count of a rare type in a resample.
const MAX_RESAMPLED_COUNT: usize = 64;

/// A perturbation of the spectrum that moves types from one count to another.
#[derive(Clone, Debug)]
struct Shift {
    from_count: f64,
    to_count: f64,
    /// The signed number of types that move in each resample.
    types: DVector<f64>,
}

/// All resamples of a spectrum, stored as their differences from it.
#[derive(Clone, Debug)]
pub struct Resamples {
    shifts: Vec<Shift>,
}

impl Resamples {
    /// Draws resamples of `spectrum`. `rare_population` describes its rare and unseen types, and `common_rows` are
    /// its other rows (x, n_x) in increasing x.
    pub fn new(
        spectrum: &Spectrum,
        rare_population: &[Atom],
        common_rows: &[(f64, f64)],
        seed: Seed,
    ) -> Self {
        let mut rng = Pcg64::new(seed.get().into(), 0);
        let mut draw_noise = |column_count| {
            DMatrix::from_fn(RESAMPLE_COUNT, column_count, |_, _| StandardNormal.sample(&mut rng))
        };

        let factor =
            compute_rare_covariance(spectrum, rare_population).cholesky().map(|cholesky| cholesky.unpack());
        let rare_noise = factor
            .map_or_else(|| DMatrix::zeros(0, 0), |factor| draw_noise(factor.nrows()) * factor.transpose());
        let mut shifts: Vec<Shift> = (1..)
            .zip(rare_noise.column_iter())
            .map(|(x, types)| Shift { from_count: 0.0, to_count: f64::from(x), types: types.into() })
            .collect();
        for (x, variance) in group_common_rows(spectrum, common_rows) {
            // The step grows with x, because a finite difference of 1 in a count of billions is lost to rounding.
            let step = (x / 100.0).ceil();
            shifts.push(Shift {
                from_count: x - step,
                to_count: x,
                types: draw_noise(1).column(0) * (variance.sqrt() / step),
            });
        }
        if spectrum.units().is_none() {
            condition_on_size(&mut shifts);
        }
        Self { shifts }
    }

    /// Returns the sums over types in each resample, given the `observed_sums` in the sample. `compute_terms`
    /// returns the terms of one type with a count x ≥ 1.
    pub fn sum_terms<const N: usize>(
        &self,
        observed_sums: [f64; N],
        compute_terms: impl Fn(f64) -> [f64; N],
    ) -> Vec<[f64; N]> {
        let mut sums = observed_sums.map(|sum| DVector::repeat(RESAMPLE_COUNT, sum));
        for Shift { from_count, to_count, types } in &self.shifts {
            let before = if *from_count > 0.0 { compute_terms(*from_count) } else { [0.0; N] };
            let after = compute_terms(*to_count);
            (0..N).for_each(|index| sums[index].axpy(after[index] - before[index], types, 1.0));
        }
        (0..RESAMPLE_COUNT).map(|resample| sums.each_ref().map(|sum| sum[resample])).collect()
    }
}

/// Returns the covariance of n_1, n_2, … among the rare types. The types of each atom are multinomial over the rows.
fn compute_rare_covariance(spectrum: &Spectrum, rare_population: &[Atom]) -> DMatrix<f64> {
    let row_count = spectrum.size().min(MAX_RESAMPLED_COUNT as u64) as usize;
    let mut covariance = DMatrix::zeros(row_count, row_count);
    for &Atom { rate, types } in rare_population {
        let mut probabilities = DVector::zeros(row_count);
        (1..=MAX_RESAMPLED_COUNT)
            .for_each(|x| probabilities[x.min(row_count) - 1] += spectrum.kernel().compute_pmf(x, rate));
        // Flushing tiny values to zero avoids subnormal products, on which arithmetic is slow.
        probabilities
            .apply(|probability| *probability = if *probability < 1e-30 { 0.0 } else { *probability });
        covariance.ger(-types, &probabilities, &probabilities, 1.0);
        // The inflated diagonal keeps the matrix positive definite when the probabilities sum to 1.
        covariance.set_diagonal(&(covariance.diagonal() + probabilities * (types * (1.0 + 1e-9))));
    }
    covariance + DMatrix::identity(row_count, row_count) * 1e-30
}

/// Groups `common_rows` whose x differ by at most about one standard deviation or 1%. Returns each group's mean x,
/// weighted by occurrences, and the variance of its total count.
fn group_common_rows(spectrum: &Spectrum, common_rows: &[(f64, f64)]) -> Vec<(f64, f64)> {
    let get_group_index =
        |x: f64| if x < 1e4 { 2.0 * x.sqrt() } else { 200.0 + 100.0 * (x / 1e4).ln() } as u64;
    let compute_occupancy = |x: f64| spectrum.units().map_or(0.0, |units| x / units as f64);
    let summarize_group = |rows: &[(f64, f64)]| {
        let sum_over_occurrences =
            |term: &dyn Fn(f64) -> f64| rows.iter().map(|&(x, n)| n * x * term(x)).sum::<f64>();
        let mean_x = sum_over_occurrences(&|x| x) / sum_over_occurrences(&|_| 1.0);
        (mean_x.round(), sum_over_occurrences(&|x| 1.0 - compute_occupancy(x)))
    };
    common_rows.chunk_by(|a, b| get_group_index(a.0) == get_group_index(b.0)).map(summarize_group).collect()
}

/// Conditions the resamples on the number of individuals, by subtracting from each shift its regression on that.
fn condition_on_size(shifts: &mut [Shift]) {
    let mut size_changes = DVector::zeros(RESAMPLE_COUNT);
    for shift in shifts.iter() {
        size_changes.axpy(shift.to_count - shift.from_count, &shift.types, 1.0);
    }
    let squared_norm = size_changes.norm_squared().max(f64::MIN_POSITIVE);
    for shift in shifts {
        shift.types.axpy(-shift.types.dot(&size_changes) / squared_norm, &size_changes, 1.0);
    }
}
