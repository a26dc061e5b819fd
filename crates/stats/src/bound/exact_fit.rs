//! Distinguishes the spectra of populations from the limits of such spectra, for which γ_min is 0 too.

use super::Kernel;

/// A difference of at most this fraction of its operands is a rounding error.
const RELATIVE_TOLERANCE: f64 = 1e-10;

/// Returns the largest K for which a population, with every rate in (0, ∞), has η_x = n_x for all x ≤ K.
///
/// The ratios n_x / p_x(1) must then be the moments of a measure on (0, ∞). They are if the coefficients of their
/// Stieltjes continued fraction are positive, or if it terminates after an odd number of them. Termination after an
/// even number requires an atom at λ = 0. Viskovatov's recurrence gives one coefficient for each row.
pub(super) fn count_exactly_fitted_rows(counts: &[f64], kernel: Kernel) -> usize {
    let mut series: Vec<f64> = (1..).zip(counts).map(|(x, n)| n / kernel.compute_pmf(x, 1.0)).collect();
    let mut previous_tail = vec![0.0; counts.len()];
    for index in 0..counts.len() {
        if series[0] <= 0.0 {
            // The atoms are now fixed, and they fit each further row whose remainder is 0.
            let is_atomic = index > 0 && index % 2 == 0;
            return index + series.iter().take_while(|&&remainder| is_atomic && remainder == 0.0).count();
        }
        let tail: Vec<f64> = series[1..].iter().map(|term| term / series[0]).collect();
        let subtract =
            |(a, b): (&f64, &f64)| if (a - b).abs() <= RELATIVE_TOLERANCE * a.abs() { 0.0 } else { a - b };
        series = tail.iter().zip(&previous_tail).map(subtract).collect();
        previous_tail = tail;
    }
    counts.len()
}
