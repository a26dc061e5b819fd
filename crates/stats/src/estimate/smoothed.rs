//! Smoothed Good–Toulmin (Orlitsky, Suresh & Wu 2016).
//!
//! For t > 1 it multiplies term x by P(Binomial(k, 2/(t+2)) ≥ x), with k = ½·log₃(N·t²/(t−1)) rounded up.

use super::series::{Estimate, sum_damped_series};
use crate::Spectrum;

/// Estimates the new types at a finite effort `t` > 1. k is limited to the number of known rows.
pub fn estimate_new_types(spectrum: &Spectrum, t: f64) -> Estimate {
    let requested_terms =
        ((spectrum.individuals() as f64 * t * t / (t - 1.0)).log(3.0) / 2.0).ceil() as usize;
    let p = 2.0 / (t + 2.0);
    sum_damped_series(&spectrum.collect_first_counts(spectrum.count_known_rows(requested_terms)), p, t * p)
}
