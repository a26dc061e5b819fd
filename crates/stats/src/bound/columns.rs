//! The rows and columns of the linear programs, scaled so that the solvers are numerically stable.
//!
//! With s_x = √max(n_x, 1), q_x(λ) = λ^(x−1) / (x!·s_x) and w(λ) = Σ q_x, the column of rate λ is
//! q/w. A weight u on it represents u·e^λ / (λw) types of that rate. For B blocks,
//! q_x(λ) = C(B, x)·(e^(λ/B) − 1)^x / (λ·s_x).

// The solvers amplify rounding errors, and libm's functions round identically on every platform.
use libm::{exp, expm1};

use super::kernel::Kernel;
use crate::vector::compute_dot_product;

/// The column of one rate: its normalized contribution to each row.
#[derive(Clone, Debug)]
pub struct Column {
    /// The rate λ, which is 0 or ∞ for the two limit columns.
    pub rate: f64,
    /// The entries q_x(λ)/w(λ), which sum to 1.
    pub entries: Vec<f64>,
    /// The normalizing sum w(λ).
    norm: f64,
}

impl Column {
    /// Computes the new types at the effort `t` per unit of weight: (1 − e^(−λt)) / (λw).
    pub fn compute_cost(&self, t: f64) -> f64 {
        let per_singleton = if self.rate == 0.0 { t } else { -expm1(-self.rate * t) / self.rate };
        per_singleton / self.norm
    }

    /// Computes the number of types per unit of weight. The column must not be a limit column.
    pub fn compute_types_per_weight(&self) -> f64 {
        self.rate.exp() / (self.rate * self.norm)
    }

    /// Returns whether λ is 0 or ∞.
    pub fn is_limit(&self) -> bool {
        self.rate == 0.0 || self.rate == f64::INFINITY
    }

    /// Computes the dot product of the entries with `row_values`.
    pub fn dot(&self, row_values: &[f64]) -> f64 {
        compute_dot_product(&self.entries, row_values)
    }
}

/// The first K rows of a spectrum, scaled as the right-hand side b of a linear program.
#[derive(Clone, Debug)]
pub struct ScaledRows {
    /// The right-hand side b_x = n_x / s_x.
    pub targets: Vec<f64>,
    /// The standard deviations s_x.
    deviations: Vec<f64>,
    kernel: Kernel,
}

impl ScaledRows {
    /// Scales `counts` n_1 … n_K, with K ≥ 1.
    pub fn new(counts: &[f64], kernel: Kernel) -> Self {
        let deviations: Vec<f64> = counts.iter().map(|n| n.max(1.0).sqrt()).collect();
        let targets = counts.iter().zip(&deviations).map(|(n, s)| n / s).collect();
        Self { targets, deviations, kernel }
    }

    /// Builds the column for λ = `rate`, which may be 0 or ∞.
    pub fn build_column(&self, rate: f64) -> Column {
        let mut column = Column { rate, entries: vec![0.0; self.targets.len()], norm: 0.0 };
        self.set_column_rate(&mut column, rate);
        column
    }

    /// Overwrites `column` with the column for λ = `rate`, without allocating.
    pub fn set_column_rate(&self, column: &mut Column, rate: f64) {
        let Column { entries, norm, .. } = column;
        column.rate = rate;
        if rate == f64::INFINITY {
            entries.fill(0.0);
            (entries[self.targets.len() - 1], *norm) = (1.0, f64::INFINITY);
            return;
        }
        let mut sum = 0.0;
        for ((entry, deviation), term) in
            entries.iter_mut().zip(&self.deviations).zip(self.kernel.iter_column_terms(rate))
        {
            *entry = term / deviation;
            sum += *entry;
        }
        entries.iter_mut().for_each(|entry| *entry /= sum);
        *norm = sum;
    }

    /// Computes η_1 … η_K for the columns and their weights in `atoms`.
    pub fn compute_expected_spectrum(&self, atoms: &[(Column, f64)]) -> Vec<f64> {
        let sum_row = |row: usize| atoms.iter().fold(0.0, |sum, (column, u)| sum + column.entries[row] * u);
        self.deviations.iter().enumerate().map(|(row, deviation)| deviation * sum_row(row)).collect()
    }

    /// Computes a rate so low that all singletons could have it without a detectable contribution to n_2.
    pub fn compute_min_rate(&self) -> f64 {
        let doubleton_deviation = self.deviations.get(1).unwrap_or(&1.0);
        (0.01 * doubleton_deviation / self.deviations[0].powi(2)).min(1e-4)
    }

    /// Builds columns up to λ = 20K that are `step` apart in ln λ + 8√K·atan √(λ/K), which approximates the arc length
    /// of the curve of columns.
    pub fn build_grid(&self, step: f64) -> Vec<Column> {
        let terms = self.targets.len() as f64;
        // For a binomial kernel with B trials, row K grows as e^(λK/B), which must not overflow.
        let max_rate = (20.0 * terms)
            .min(self.kernel.trial_count().map_or(f64::MAX, |trials| 300.0 * trials as f64 / terms));
        let compute_next_rate = |&rate: &f64| {
            let arc_length_derivative = 1.0 + 4.0 * rate.sqrt() / (1.0 + rate / terms);
            (rate < max_rate).then(|| (rate * exp(step / arc_length_derivative)).min(max_rate))
        };
        std::iter::successors(Some(self.compute_min_rate()), compute_next_rate)
            .map(|rate| self.build_column(rate))
            .collect()
    }

    /// Builds the columns for λ = 0 and λ = ∞.
    pub fn build_limit_columns(&self) -> [Column; 2] {
        [self.build_column(0.0), self.build_column(f64::INFINITY)]
    }
}
