//! The alternating series that the estimators share, and the type of their result.

use serde::{Deserialize, Serialize};
use statrs::function::factorial::binomial;

/// A point estimate of the expected number of new types.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    /// The estimated number of new types.
    pub new: f64,
    /// The standard deviation if each n_x is Poisson. It excludes bias, which dominates at large t.
    pub sd: f64,
    /// The largest x whose row is used.
    pub terms: u64,
}

/// Sums the Good–Toulmin series over `counts` n_1 … n_K, with term x multiplied by P(Binomial(K, `p`) ≥ x).
///
/// The effort is passed as the product `tp` = t·p, which stays finite as t → ∞.
pub(super) fn sum_damped_series(counts: &[f64], p: f64, tp: f64) -> Estimate {
    let terms = counts.len() as u64;
    let (mut new, mut variance) = (0.0, 0.0);
    // `tail_sum` accumulates Σ_{j≥x} C(K,j) p^(j−x) (1−p)^(K−j) by Horner's rule. Its product with (tp)^x is
    // t^x·P(Binomial ≥ x), without a power of t that could overflow.
    let mut tail_sum = 0.0;
    for x in (1..=terms).rev() {
        tail_sum = tail_sum * p + binomial(terms, x) * (1.0 - p).powi((terms - x) as i32);
        let coefficient = tail_sum * tp.powi(x as i32);
        new += compute_term_sign(x) * coefficient * counts[x as usize - 1];
        variance += coefficient * coefficient * counts[x as usize - 1];
    }
    Estimate { new, sd: variance.sqrt(), terms }
}

/// Computes (−1)^(x+1).
pub(super) fn compute_term_sign(x: u64) -> f64 {
    if x.is_multiple_of(2) { -1.0 } else { 1.0 }
}
