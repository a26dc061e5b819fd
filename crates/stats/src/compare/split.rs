//! The counts m_x of rare types, and their distribution if the new sample is a random part of the pooled data.
//!
//! That distribution needs no model of the rates.

use statrs::distribution::{Binomial, Discrete};

/// A type is rare if its count in the reference is below this threshold.
pub const RARE_THRESHOLD: usize = 100;
/// Mean count in the reference from which the probability that a type is rare there is negligible.
const NEVER_RARE_MEAN: f64 = 2.0 * RARE_THRESHOLD as f64;

/// Returns m_0, m_1, …, given the count in the reference of each type of the new sample.
pub fn count_rare_types(reference_counts: impl IntoIterator<Item = u64>) -> Vec<u64> {
    let mut rows = vec![0; RARE_THRESHOLD];
    reference_counts.into_iter().filter(|&x| x < RARE_THRESHOLD as u64).for_each(|x| rows[x as usize] += 1);
    rows
}

/// Returns whether a type with `pooled_count` can be rare in a random `reference_fraction` of the pooled data.
pub fn can_be_rare(pooled_count: u64, reference_fraction: f64) -> bool {
    pooled_count as f64 * reference_fraction < NEVER_RARE_MEAN
}

/// The distribution of m_0, m_1, … under a random split into a reference and a new sample.
pub struct RandomSplit {
    /// For each pooled count, its number of types and the probabilities that one of them adds to m_0, m_1, ….
    rows: Vec<(f64, Vec<f64>)>,
    /// The mean of each m_x.
    pub expected: Vec<f64>,
}

impl RandomSplit {
    /// Assigns `reference_fraction` of the individuals in `pooled_rows` to the reference, and `sampled_fraction`
    /// of the remainder to the new sample.
    pub fn new(pooled_rows: &[(u64, u64)], reference_fraction: f64, sampled_fraction: f64) -> Self {
        let build_row = |&(count, types): &(u64, u64)| {
            let in_reference =
                Binomial::new(reference_fraction, count).expect("`reference_fraction` is in [0, 1]");
            let compute_probability =
                |x| in_reference.pmf(x) * (1.0 - (1.0 - sampled_fraction).powf((count - x) as f64));
            (types as f64, (0..count).take(RARE_THRESHOLD).map(compute_probability).collect())
        };
        let rows: Vec<(f64, Vec<f64>)> =
            pooled_rows.iter().filter(|row| can_be_rare(row.0, reference_fraction)).map(build_row).collect();
        let mut expected = vec![0.0; RARE_THRESHOLD];
        for (types, probabilities) in &rows {
            expected.iter_mut().zip(probabilities).for_each(|(sum, probability)| *sum += types * probability);
        }
        Self { rows, expected }
    }

    /// Returns the variance of Σ `weights`·m_x.
    pub fn compute_variance(&self, weights: &[f64]) -> f64 {
        let compute_moment = |probabilities: &[f64], power| {
            probabilities.iter().zip(weights).map(|(p, weight)| p * weight.powi(power)).sum::<f64>()
        };
        self.rows
            .iter()
            .map(|(types, probabilities)| {
                types * (compute_moment(probabilities, 2) - compute_moment(probabilities, 1).powi(2)).max(0.0)
            })
            .sum()
    }
}
