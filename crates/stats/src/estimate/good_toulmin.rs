//! The raw series (Good & Toulmin 1956): Σ (−1)^(x+1) t^x n_x, with variance Σ t^(2x) n_x.

use super::LogScaledFloat;
use super::series::{Estimate, compute_term_sign};
use crate::Spectrum;

/// A row is skipped if ln t^x is below its maximum over all rows by more than this value. Even with the maximum number
/// of types, such rows add less than the rounding error of the largest term.
const NEGLIGIBLE_LOG_RATIO: f64 = 80.0;

fn compute_term((x, n): (u64, u64), t: f64) -> LogScaledFloat {
    LogScaledFloat::from_power(compute_term_sign(x) * n as f64, t, x as f64)
}

/// Sums the series over all known rows at a finite effort `t`.
///
/// # Errors
///
/// Returns the sum as a [`LogScaledFloat`] if it or its standard deviation overflows `f64`.
pub fn estimate_new_types(spectrum: &Spectrum, t: f64) -> Result<Estimate, LogScaledFloat> {
    let (mut sum, mut variance) = (LogScaledFloat::default(), LogScaledFloat::default());
    let (rows, log_effort) = (spectrum.rows(), t.ln());
    let dominant_row = if t > 1.0 { rows.last() } else { rows.first() };
    let min_log_power = dominant_row.map_or(0.0, |&(x, _)| x as f64 * log_effort) - NEGLIGIBLE_LOG_RATIO;
    for &(x, n) in rows.iter().filter(|&&(x, _)| x as f64 * log_effort >= min_log_power) {
        sum = sum + compute_term((x, n), t);
        variance = variance + LogScaledFloat::from_power(n as f64, t, 2.0 * x as f64);
    }
    let (new, sd) = (sum.to_f64(), variance.sqrt().to_f64());
    let terms = spectrum.max_frequency();
    if new.is_finite() && sd.is_finite() { Ok(Estimate { new, sd, terms }) } else { Err(sum) }
}

/// Computes the sums of the first 1, 2, … `terms` terms at a finite effort `t`.
pub fn compute_partial_sums(spectrum: &Spectrum, t: f64, terms: usize) -> Vec<LogScaledFloat> {
    let mut sum = LogScaledFloat::default();
    let add_term = |x| {
        // An empty row must not rescale the sum, because the sum could underflow.
        if let n @ 1.. = spectrum.get_count(x) {
            sum = sum + compute_term((x, n), t);
        }
        sum
    };
    (1..=terms as u64).map(add_term).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With n_x = 1 for x ≤ N, both the series and its variance are geometric sums.
    #[test]
    fn long_series_matches_geometric_sum() {
        const ROW_COUNT: i32 = 2000;
        let spectrum = Spectrum::complete((1..=ROW_COUNT as u64).map(|x| (x, 1))).unwrap();
        let sum_powers = |ratio: f64| ratio * (1.0 - ratio.powi(ROW_COUNT)) / (1.0 - ratio);
        for t in [0.0, 1e-9, 0.5, 0.9, 0.99, 1.01, 1.1, 1.17] {
            let Estimate { new, sd, .. } = estimate_new_types(&spectrum, t).unwrap();
            for (actual, expected) in [(new, -sum_powers(-t)), (sd, sum_powers(t * t).sqrt())] {
                assert!(
                    (actual - expected).abs() <= 1e-11 * expected.abs(),
                    "t = {t}: {actual} ≠ {expected}"
                );
            }
        }
    }
}
