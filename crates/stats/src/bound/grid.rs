//! The grid of rates on which local maxima of the dual violation are located.

use super::columns::{Column, ScaledRows};
use crate::vector::compute_linear_combination;

/// The spacing of the grid, as defined by [`ScaledRows::build_grid`].
const GRID_STEP: f64 = 0.25;

/// The columns of a fixed grid of rates.
#[derive(Clone, Debug)]
pub struct ColumnGrid {
    /// The columns, in ascending order of rate.
    pub columns: Vec<Column>,
    /// The entries of `columns` in row-major order, for SIMD products.
    entries: Vec<f64>,
}

impl ColumnGrid {
    /// Builds the grid for `rows`.
    pub fn new(rows: &ScaledRows) -> Self {
        let columns = rows.build_grid(GRID_STEP);
        let mut entries = Vec::with_capacity(rows.targets.len() * columns.len());
        for row in 0..rows.targets.len() {
            entries.extend(columns.iter().map(|column| column.entries[row]));
        }
        Self { columns, entries }
    }

    /// Computes the dot product of each column with `row_values`.
    pub fn compute_products(&self, row_values: &[f64]) -> Vec<f64> {
        compute_linear_combination(row_values, &self.entries, self.columns.len())
    }
}
