//! Poisson sampling from a population with known rates.

use std::collections::BTreeMap;

use rand_distr::{Distribution, Poisson, Uniform};
use rand_pcg::Pcg64;
use unseen_engine::Sample;

use super::analysis::build_sample_from_rows;

/// Draws a count from the Poisson distribution with `mean`.
pub fn draw_poisson(mean: f64, rng: &mut Pcg64) -> u64 {
    Poisson::new(mean.max(1e-12)).unwrap().sample(rng) as u64
}

/// Draws a sample whose expected size is `individuals`. Returns it with the number of new types in a second
/// sample that is `t` times as large.
pub fn simulate_sample(rates: &[f64], individuals: f64, t: f64, rng: &mut Pcg64) -> (Sample, f64) {
    let scale = individuals / rates.iter().sum::<f64>();
    let (mut rows, mut new_types) = (BTreeMap::new(), 0.0);
    for rate in rates.iter().map(|rate| rate * scale) {
        match draw_poisson(rate, rng) {
            0 => new_types += f64::from(Uniform::new(0.0, 1.0).unwrap().sample(rng) > (-rate * t).exp()),
            x => *rows.entry(x).or_insert(0) += 1,
        }
    }
    (build_sample_from_rows(rows), new_types)
}
