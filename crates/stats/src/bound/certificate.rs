//! Dual certificates: the bound that a dual vector y proves over all rates, including those between grid points.
//!
//! If a(λ)·y ≤ c(λ) for all λ, no feasible population has an objective below b·y − γ‖y‖₁. A y computed from a few
//! columns violates this condition between them. Subtracting ε·d from y, where d_x = 1/(b_x + γ + 1) and ε is the
//! maximum of (a·y − c)/(a·d), restores dual feasibility and lowers the bound by at most ε·K.

use libm::{exp, log};

use super::columns::ScaledRows;
use super::grid::ColumnGrid;
use super::program::Objective;
use crate::vector::compute_dot_product;

/// The factor by which each iteration narrows the search for a local maximum.
const CONTRACTION_FACTOR: f64 = 8.0;
const INTERPOLATION_ITERATIONS: usize = 3;

/// The bound that a dual vector proves, and the rates that can improve it.
pub struct Certificate {
    /// A lower bound on the objective over all feasible populations.
    pub bound: f64,
    /// The rate at each positive local maximum of the dual violation.
    pub violated_rates: Vec<f64>,
}

/// The dual constraints a(λ)·y ≤ c(λ) of one objective.
pub struct DualConstraints<'a> {
    rows: &'a ScaledRows,
    grid: &'a ColumnGrid,
    objective: Objective,
    /// The cost c(λ) at each rate of the grid.
    grid_costs: Vec<f64>,
}

impl<'a> DualConstraints<'a> {
    /// Evaluates the costs of `objective` on `grid`.
    pub fn new(rows: &'a ScaledRows, grid: &'a ColumnGrid, objective: Objective) -> Self {
        let grid_costs = grid.columns.iter().map(|column| objective.compute_cost(column)).collect();
        Self { rows, grid, objective, grid_costs }
    }

    /// Computes the certificate of `duals`. `attained_value` is the objective of some feasible population.
    pub fn certify_bound(&self, attained_value: f64, duals: &[f64]) -> Certificate {
        let gamma = match self.objective {
            Objective::Gamma => attained_value,
            Objective::NewTypes { gamma, .. } => gamma,
        };
        let (max_violation, violated_rates) = self.find_violations(gamma, duals);
        let target_product = compute_dot_product(&self.rows.targets, duals);
        let l1_norm: f64 = duals.iter().map(|y| y.abs()).sum();
        let correction = max_violation * duals.len() as f64;
        let bound = match self.objective {
            Objective::Gamma => (target_product - correction) / l1_norm.max(1.0),
            Objective::NewTypes { .. } => target_product - correction - gamma * l1_norm,
        };
        Certificate { bound, violated_rates }
    }

    /// Returns the maximum violation ε of `duals`, and the rate at each positive local maximum.
    pub fn find_violations(&self, gamma: f64, duals: &[f64]) -> (f64, Vec<f64>) {
        let Self { rows, grid, .. } = self;
        let correction_direction: Vec<f64> =
            rows.targets.iter().map(|target| 1.0 / (target + gamma + 1.0)).collect();
        let mut violations = grid.compute_products(duals);
        let corrections = grid.compute_products(&correction_direction);
        for ((violation, cost), correction) in violations.iter_mut().zip(&self.grid_costs).zip(corrections) {
            *violation = (*violation - cost) / correction;
        }

        let mut column = rows.build_column(0.0);
        let mut compute_violation = |rate: f64| {
            rows.set_column_rate(&mut column, rate);
            (column.dot(duals) - self.objective.compute_cost(&column)) / column.dot(&correction_direction)
        };
        let mut rates = Vec::with_capacity(duals.len() + 2);
        for (index, &middle) in violations.iter().enumerate() {
            let (previous, next) = (index.saturating_sub(1), (index + 1).min(violations.len() - 1));
            let (left, right) = (violations[previous], violations[next]);
            if middle >= left && middle >= right && can_exceed_zero([left, middle, right]) {
                let [low, high] = [previous, next].map(|index| log(grid.columns[index].rate));
                rates.push(find_local_maximum(&mut compute_violation, low, high));
            }
        }
        rates.extend([0.0, f64::INFINITY]);

        let mut max_violation = 0.0_f64;
        rates.retain(|&rate| {
            let violation = compute_violation(rate);
            max_violation = max_violation.max(violation);
            violation > 0.0
        });
        (max_violation, rates)
    }
}

/// Returns whether the local maximum near three adjacent grid values can be positive.
///
/// A smooth maximum exceeds the `middle` value by less than that value exceeds the smaller of its neighbors.
fn can_exceed_zero([left, middle, right]: [f64; 3]) -> bool {
    middle + (middle - left.min(right)) > 0.0
}

/// Finds the rate λ that maximizes `function` for ln λ between `low` and `high`, by successive parabolic interpolation.
fn find_local_maximum(mut function: impl FnMut(f64) -> f64, low: f64, high: f64) -> f64 {
    let (mut center, mut half_width) = (low.midpoint(high), (high - low) / 2.0);
    for _ in 0..INTERPOLATION_ITERATIONS {
        let [left, middle, right] = [-half_width, 0.0, half_width].map(|step| function(exp(center + step)));
        let concavity = 2.0 * middle - left - right;
        let shift =
            if concavity > 0.0 { (right - left) / (2.0 * concavity) } else { (right - left).signum() };
        center = (center + half_width * shift).clamp(low, high);
        half_width /= CONTRACTION_FACTOR;
    }
    exp(center)
}
