//! The LU factorization of a simplex basis, which solves systems with both the matrix and its transpose.

use crate::vector::{compute_dot_product, subtract_scaled};

/// The factorization PA = LU of a small square matrix A, with partial pivoting.
///
/// If A is singular, the solutions have non-finite entries.
#[derive(Clone, Debug)]
pub struct LuFactorization {
    /// U and the strict lower triangle of L, in row-major order. L has a unit diagonal.
    factors: Vec<f64>,
    /// The row that elimination step k swapped with row k.
    pivot_rows: Vec<usize>,
}

impl LuFactorization {
    /// Factorizes the `size` × `size` matrix with `entries` in row-major order.
    pub fn new(size: usize, mut entries: Vec<f64>) -> Self {
        let mut pivot_rows = Vec::with_capacity(size);
        for step in 0..size {
            let get_magnitude = |row: usize| entries[row * size + step].abs();
            let pivot_row = (step..size)
                .fold(step, |best, row| if get_magnitude(row) > get_magnitude(best) { row } else { best });
            pivot_rows.push(pivot_row);
            (0..size).for_each(|column| entries.swap(step * size + column, pivot_row * size + column));
            let (pivot_entries, lower_rows) = entries[step * size..].split_at_mut(size);
            for row in lower_rows.chunks_exact_mut(size) {
                let multiplier = row[step] / pivot_entries[step];
                row[step] = multiplier;
                subtract_scaled(&mut row[step + 1..], multiplier, &pivot_entries[step + 1..]);
            }
        }
        Self { factors: entries, pivot_rows }
    }

    fn get_row(&self, row: usize) -> &[f64] {
        let size = self.pivot_rows.len();
        &self.factors[row * size..][..size]
    }

    /// Solves Ax = `values` for x.
    pub fn solve(&self, mut values: Vec<f64>) -> Vec<f64> {
        for (row, &pivot_row) in self.pivot_rows.iter().enumerate() {
            values.swap(row, pivot_row);
            values[row] -= compute_dot_product(&values[..row], self.get_row(row));
        }
        for row in (0..values.len()).rev() {
            let entries = &self.get_row(row)[row..];
            values[row] = (values[row] - compute_dot_product(&values[row + 1..], &entries[1..])) / entries[0];
        }
        values
    }

    /// Solves Aᵀy = `values` for y.
    pub fn solve_transposed(&self, mut values: Vec<f64>) -> Vec<f64> {
        for row in 0..values.len() {
            let entries = &self.get_row(row)[row..];
            let value = values[row] / entries[0];
            values[row] = value;
            subtract_scaled(&mut values[row + 1..], value, &entries[1..]);
        }
        for (row, &pivot_row) in self.pivot_rows.iter().enumerate().rev() {
            let value = values[row];
            subtract_scaled(&mut values[..row], value, self.get_row(row));
            values.swap(row, pivot_row);
        }
        values
    }
}
