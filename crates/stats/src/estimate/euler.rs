//! Euler's transform of the series (Efron & Thisted 1976, section 4).
//!
//! With K terms it multiplies term x by P(Binomial(K, p) ≥ x), where p = 1/(1+t).

use super::series::{Estimate, sum_damped_series};

/// The default K, which is Efron and Thisted's choice for Shakespeare.
pub const DEFAULT_TERMS: usize = 9;

/// Estimates the new types from `counts` n_1 … n_K at any effort `t`, including ∞.
///
/// ```
/// // With one term the estimate is n_1·t/(1+t).
/// assert_eq!(unseen_stats::estimate::euler::estimate_new_types(&[100.0], 3.0).new, 75.0);
/// ```
pub fn estimate_new_types(counts: &[f64], t: f64) -> Estimate {
    let p = 1.0 / (1.0 + t);
    sum_damped_series(counts, p, if t.is_finite() { t * p } else { 1.0 })
}

/// Computes the absolute value of the coefficient of each of n_1 … n_K, for K = `terms`.
pub fn compute_weights(terms: usize, t: f64) -> impl Iterator<Item = f64> {
    (0..terms).map(move |row| {
        let unit_vector: Vec<f64> = (0..terms).map(|index| f64::from(index == row)).collect();
        estimate_new_types(&unit_vector, t).new.abs()
    })
}
