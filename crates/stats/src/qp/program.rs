//! The QP over the LP's scaled columns: minimize ±c·u + μ‖Au − b‖²/2 over weights u ≥ 0.

use nalgebra::{DMatrix, DVector};
use serde::{Deserialize, Serialize};

use crate::bound::{Column, ColumnGeneration, Kernel, Objective};
use crate::nnls::solve_nnls;

/// The stride through the rate grid that selects the columns of the first solve.
const COARSE_GRID_STRIDE: usize = 4;
const MAX_ITERATIONS: usize = 16;
/// Column generation stops when the relative change in Δ(t) is at most this value.
const CONVERGENCE_TOLERANCE: f64 = 1e-6;

/// The two endpoints of the QP. They are an interval estimate, and not bounds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct QpInterval {
    pub low: f64,
    pub high: f64,
    /// The penalty weight μ.
    pub mu: f64,
    /// The number K of fitted rows.
    pub terms: usize,
}

/// The QP for one spectrum, which can be solved at any t and μ.
#[derive(Clone, Debug)]
pub struct QuadraticProgram {
    generator: ColumnGeneration,
    coarse_columns: Vec<Column>,
}

impl QuadraticProgram {
    /// Creates the program for `counts` n_1 … n_K.
    pub fn new(counts: &[f64], kernel: Kernel) -> Self {
        let generator = ColumnGeneration::new(counts, kernel);
        Self { coarse_columns: generator.build_coarse_columns(COARSE_GRID_STRIDE), generator }
    }

    pub(super) fn term_count(&self) -> usize {
        self.generator.rows.targets.len()
    }

    /// Solves for both endpoints at a finite effort `t` and the penalty weight `mu`.
    pub fn solve_interval(&self, t: f64, mu: f64) -> QpInterval {
        let [low, high] = [1.0, -1.0].map(|sign| self.solve_endpoint(sign, t, mu));
        QpInterval { low: low.min(high), high, mu, terms: self.term_count() }
    }

    /// Solves for both endpoints on the coarse grid only, which is accurate enough to choose μ.
    pub(super) fn solve_coarse_endpoints(&self, t: f64, mu: f64) -> [f64; 2] {
        [1.0, -1.0].map(|sign| {
            sum_new_types(&self.coarse_columns, &self.solve_weights(&self.coarse_columns, sign / mu, t), t)
        })
    }

    /// Solves for the lower endpoint if `sign` is +1, and for the upper endpoint if it is −1.
    ///
    /// Each iteration adds the columns whose dual constraints are violated.
    pub fn solve_endpoint(&self, sign: f64, t: f64, mu: f64) -> f64 {
        if t == 0.0 {
            return 0.0;
        }
        let rows = &self.generator.rows;
        let dual_constraints =
            self.generator.build_dual_constraints(Objective::NewTypes { sign, t, gamma: 0.0 });
        let (mut columns, mut value) = (self.coarse_columns.clone(), f64::NAN);
        for _ in 0..MAX_ITERATIONS {
            let weights = self.solve_weights(&columns, sign / mu, t);
            let previous_value = std::mem::replace(&mut value, sum_new_types(&columns, &weights, t));
            if (value - previous_value).abs() <= CONVERGENCE_TOLERANCE * value {
                break;
            }
            let iter_row_terms =
                |row: usize| columns.iter().zip(&weights).map(move |(column, u)| column.entries[row] * u);
            let duals: Vec<f64> = (0..)
                .zip(&rows.targets)
                .map(|(row, b)| mu * (b - iter_row_terms(row).sum::<f64>()))
                .collect();
            let mut weights = weights.iter();
            columns.retain(|_| weights.next().is_some_and(|&weight| weight > 0.0));
            let active_count = columns.len();
            for rate in dual_constraints.find_violations(0.0, &duals).1 {
                if columns[..active_count].iter().all(|active| active.rate != rate) {
                    columns.push(rows.build_column(rate));
                }
            }
            if columns.len() == active_count {
                break;
            }
        }
        value
    }

    /// Solves for the weights u of `columns`, where `cost_scale` is ±1/μ.
    ///
    /// The fitted rows z = Au are the shortest vector with Aᵀz ≥ Aᵀb − `cost_scale`·c. This is a least-distance
    /// problem, which reduces to one NNLS solve (Lawson & Hanson 1974, chapter 23).
    fn solve_weights(&self, columns: &[Column], cost_scale: f64, t: f64) -> DVector<f64> {
        let targets = &self.generator.rows.targets;
        let terms = targets.len();
        let constraint_bounds =
            columns.iter().map(|column| column.dot(targets) - cost_scale * column.compute_cost(t));
        let constraint_bounds = DVector::from_iterator(columns.len(), constraint_bounds);
        let scale = constraint_bounds.max().max(1e-100);
        let matrix = DMatrix::from_fn(terms + 1, columns.len(), |row, column| {
            columns[column].entries.get(row).copied().unwrap_or(constraint_bounds[column].max(-scale) / scale)
        });
        let unit_vector = DVector::from_fn(terms + 1, |row, _| f64::from(row == terms));
        let solution = solve_nnls(&matrix, &unit_vector);
        let fitted_last_row = matrix.row(terms).tr_dot(&solution);
        solution * (scale / (1.0 - fitted_last_row))
    }
}

fn sum_new_types(columns: &[Column], weights: &DVector<f64>, t: f64) -> f64 {
    let active = columns.iter().zip(weights).filter(|(_, weight)| **weight > 0.0);
    active.fold(0.0, |sum, (column, weight)| sum + column.compute_cost(t) * weight)
}
