//! The rows of a spectrum as real weights, with imputed counts for a censored tail.
//!
//! The tail is the mean of the two extreme distributions of its individuals over its types: the most even one
//! and the most skewed one.

use crate::{Spectrum, sort_by_value};

/// Weighted rows (x, number of types) over which sums are taken.
#[derive(Clone, Debug)]
pub struct WeightedRows {
    /// The rows in increasing x. Each extreme distribution of the tail is included with weight ½.
    pub entries: Vec<(f64, f64)>,
    /// Half the difference between the two extreme distributions.
    tail_difference: Vec<(f64, f64)>,
}

impl WeightedRows {
    /// Converts the rows of `spectrum`, and imputes its tail if the number of types there is known.
    pub fn new(spectrum: &Spectrum) -> Self {
        let mut entries: Vec<_> = spectrum.rows().iter().map(|&(x, n)| (x as f64, n as f64)).collect();
        let Some((min_count, types)) = spectrum.tail().and_then(|tail| Some((tail.after + 1, tail.types?)))
        else {
            return Self { entries, tail_difference: vec![] };
        };
        let (min_count, types, size) = (min_count as f64, types as f64, spectrum.size() as f64);
        let uncensored_individuals: f64 = entries.iter().map(|(x, n)| x * n).sum();
        // These are the tail's individuals in excess of `min_count` per type.
        let surplus = (spectrum.individuals() as f64 - uncensored_individuals - min_count * types)
            .clamp(0.0, (size - min_count) * types);
        // Each type gets the count `low` or `high`, in the proportion that preserves the tail's individuals.
        let distribute_tail = |low: f64, high: f64| {
            let high_types = (surplus - (low - min_count) * types) / (high - low).max(1.0);
            [(low, (types - high_types) / 2.0), (high, high_types / 2.0)]
        };
        let mean = min_count + surplus / types;
        let even = distribute_tail(mean.floor(), mean.ceil());
        let skewed = distribute_tail(min_count, size.min(min_count + surplus));
        entries.extend(even.into_iter().chain(skewed).filter(|row| row.1 > 0.0));
        sort_by_value(&mut entries, |row| row.0);
        Self {
            entries,
            tail_difference: even.into_iter().chain(skewed.map(|(x, types)| (x, -types))).collect(),
        }
    }

    /// Sums over all types. `compute_terms` returns the terms of one type with a count x.
    pub fn sum_terms<const N: usize>(&self, compute_terms: impl Fn(f64) -> [f64; N]) -> [f64; N] {
        sum_weighted_terms(&self.entries, compute_terms)
    }

    /// Returns the maximum error of [`Self::sum_terms`] due to the imputed tail, for terms that are convex or
    /// concave in x.
    pub fn compute_tail_margins<const N: usize>(&self, compute_terms: impl Fn(f64) -> [f64; N]) -> [f64; N] {
        sum_weighted_terms(&self.tail_difference, compute_terms).map(f64::abs)
    }
}

fn sum_weighted_terms<const N: usize>(
    rows: &[(f64, f64)],
    compute_terms: impl Fn(f64) -> [f64; N],
) -> [f64; N] {
    rows.iter().fold([0.0; N], |sums, &(x, types)| {
        let terms = compute_terms(x);
        std::array::from_fn(|index| sums[index] + types * terms[index])
    })
}
