//! Discrete measures Γ of Poisson rates, and the probabilities that are integrated over them.

use serde::{Deserialize, Serialize};
use statrs::function::factorial::ln_factorial;

/// The offset in Anscombe's transform: √(n + 3/8) has a standard deviation of about ½ for a Poisson count n,
/// even if its mean is small.
pub(crate) const ANSCOMBE_OFFSET: f64 = 0.375;

/// A point mass of Γ: a group of types that have the same rate.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Atom {
    /// The rate λ, which is each type's expected frequency in the sample.
    pub rate: f64,
    /// The number of types, observed or not.
    pub types: f64,
}

/// Computes p_x(λ), the probability that a type with λ = `rate` is observed exactly `x` times.
pub fn compute_poisson_pmf(x: usize, rate: f64) -> f64 {
    match x {
        0 => (-rate).exp(),
        _ => (x as f64 * rate.ln() - rate - ln_factorial(x as u64)).exp(),
    }
}

/// Computes the Poisson log-likelihood of `mean` given `count`, up to an additive constant that keeps the result
/// small for a large `count`.
pub(crate) fn compute_poisson_log_likelihood(count: f64, mean: f64) -> f64 {
    count * (mean / count.max(1.0)).ln() - (mean - count)
}

/// Computes g(λ, t), the probability that a type with λ = `rate` is absent from the sample and is observed within
/// the further effort `t`.
pub fn compute_discovery_probability(rate: f64, t: f64) -> f64 {
    (-rate).exp() * compute_detection_probability(rate * t)
}

/// Computes the probability that a Poisson count with the given `mean` is not zero.
pub(crate) fn compute_detection_probability(mean: f64) -> f64 {
    -(-mean).exp_m1()
}

/// Computes ∫ `integrand`(λ) dΓ for the measure Γ that consists of `atoms`.
pub(crate) fn integrate_over_atoms(atoms: &[Atom], integrand: impl Fn(f64) -> f64) -> f64 {
    atoms.iter().fold(0.0, |sum, atom| sum + atom.types * integrand(atom.rate))
}

/// Merges consecutive `atoms`, sorted by rate, whose rates satisfy `are_close`. A merged atom has the weighted mean rate.
///
/// A solver on a grid represents one atom by two adjacent grid points, which this function recombines.
pub(crate) fn merge_close_atoms(
    atoms: impl IntoIterator<Item = Atom>,
    are_close: impl Fn(f64, f64) -> bool,
) -> Vec<Atom> {
    let mut atoms: Vec<Atom> = atoms.into_iter().collect();
    atoms.dedup_by(|next, previous| {
        let should_merge = are_close(previous.rate, next.rate);
        if should_merge {
            previous.types += next.types;
            previous.rate += (next.rate - previous.rate) * next.types / previous.types;
        }
        should_merge
    });
    atoms
}
