//! Simulated populations, whose true diversity is computed from the type probabilities.

use std::collections::BTreeMap;

use rand_distr::{Binomial, Distribution, Gamma, LogNormal};
use rand_pcg::Pcg64;
use statrs::distribution::{self, Discrete};
use unseen_engine::{EntityKind, Sample, Spectrum};

/// A population with known type probabilities.
pub struct Community {
    /// For each type, the probability that an individual belongs to it, or that a sampling unit contains it.
    probabilities: Vec<f64>,
    is_incidence: bool,
}

impl Community {
    /// Creates a population for abundance data, with probabilities proportional to `rates`.
    pub fn from_abundance_rates(rates: &[f64]) -> Self {
        let total: f64 = rates.iter().sum();
        Self { probabilities: rates.iter().map(|rate| rate / total).collect(), is_incidence: false }
    }

    /// Creates a population for incidence data, with a mean of `individuals_per_unit` in each sampling unit.
    pub fn from_incidence_rates(rates: &[f64], individuals_per_unit: f64) -> Self {
        let probabilities = Self::from_abundance_rates(rates).probabilities.into_iter();
        Self {
            probabilities: probabilities
                .map(|probability| -(-probability * individuals_per_unit).exp_m1())
                .collect(),
            is_incidence: true,
        }
    }

    /// Draws a sample of `size` individuals, or of `size` sampling units for incidence data.
    pub fn draw_sample(&self, size: u64, rng: &mut Pcg64) -> Sample {
        let (mut rows, mut remaining_size, mut remaining_probability) = (BTreeMap::new(), size, 1.0);
        for &probability in &self.probabilities {
            let count = Binomial::new(remaining_size, (probability / remaining_probability).clamp(0.0, 1.0))
                .unwrap()
                .sample(rng);
            *rows.entry(count).or_insert(0) += 1;
            if !self.is_incidence {
                (remaining_size, remaining_probability) =
                    (remaining_size - count, remaining_probability - probability);
            }
        }
        let spectrum =
            Spectrum::complete(rows).unwrap().with_units(self.is_incidence.then_some(size)).unwrap();
        Sample::unordered(spectrum, EntityKind::Species)
    }

    fn sum_over_types(&self, term: impl Fn(f64) -> f64) -> f64 {
        self.probabilities.iter().map(|&probability| term(probability)).sum()
    }

    /// Returns the expected sample coverage at `size`.
    pub fn compute_coverage(&self, size: u64) -> f64 {
        1.0 - self.sum_over_types(|p| p * (1.0 - p).powf(size as f64)) / self.sum_over_types(|p| p)
    }

    /// Returns the Hill numbers q1 and q2 of the whole population.
    pub fn compute_asymptotes(&self) -> [f64; 2] {
        let total = self.sum_over_types(|p| p);
        [
            self.sum_over_types(|p| -p / total * (p / total).max(1e-300).ln()).exp(),
            total * total / self.sum_over_types(|p| p * p),
        ]
    }

    /// Returns the Hill numbers q0, q1 and q2 of the expected spectrum at `size`.
    pub fn compute_hill_numbers(&self, size: u64) -> [f64; 3] {
        let (m, total) = (size as f64, size as f64 * self.sum_over_types(|p| p));
        let entropy = |p: f64| {
            let (binomial, half_width) =
                (distribution::Binomial::new(p, size).unwrap(), 8.0 * (m * p).sqrt() + 8.0);
            let support = (m * p - half_width).max(1.0) as u64..=((m * p + half_width) as u64).min(size);
            support.map(|k| -binomial.pmf(k) * k as f64 / total * (k as f64 / total).ln()).sum()
        };
        let sum_of_squares = self.sum_over_types(|p| m * p * (1.0 - p) + (m * p).powi(2));
        [
            self.sum_over_types(|p| 1.0 - (1.0 - p).powf(m)),
            self.sum_over_types(entropy).exp(),
            total * total / sum_of_squares,
        ]
    }
}

/// Draws the relative rates of `type_count` types. `shape` selects the distribution, from 0 (even) to 5
/// (heavy-tailed).
pub fn draw_rates(shape: usize, type_count: usize, rng: &mut Pcg64) -> Vec<f64> {
    let draw_rate = |rank: usize| match shape {
        0 => 1.0,
        1 => Gamma::new(2.0, 1.0).unwrap().sample(rng),
        2 => Gamma::new(0.3, 1.0).unwrap().sample(rng),
        3 => LogNormal::new(0.0, 1.8).unwrap().sample(rng),
        4 => 1.0 / (rank as f64 + 3.0),
        _ => (rank as f64 + 10.0).powf(-1.4),
    };
    (0..type_count).map(draw_rate).collect()
}
