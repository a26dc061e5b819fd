//! Vector operations on slices, for the solvers. Where two slices differ in length, the excess entries are ignored.

use nalgebra::{DMatrix, DVector};

/// Returns whether all `values` are finite.
pub fn is_finite(values: &[f64]) -> bool {
    values.iter().all(|value| value.is_finite())
}

/// Computes the dot product of `left` and `right`.
pub fn compute_dot_product(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(x, y)| x * y).sum()
}

/// Subtracts `factor` times `source` from `target`.
pub fn subtract_scaled(target: &mut [f64], factor: f64, source: &[f64]) {
    target.iter_mut().zip(source).for_each(|(y, x)| *y -= factor * x);
}

/// Computes the maximum absolute value of `values`, or 0 if there are none.
pub fn compute_max_norm(values: &[f64]) -> f64 {
    values.iter().fold(0.0, |max, value| if value.abs() > max { value.abs() } else { max })
}

/// Computes Σ `weights`ᵢ·vᵢ, where `vectors` is the concatenation of one vector vᵢ of `length` ≥ 1 for each weight.
pub fn compute_linear_combination(weights: &[f64], vectors: &[f64], length: usize) -> Vec<f64> {
    let mut sums = vec![0.0; length];
    let mut vectors = vectors.chunks_exact(length);
    // Adding two vectors in each pass halves the loads and stores of `sums`.
    let (weight_pairs, remaining_weights) = weights.as_chunks();
    for [first_weight, second_weight] in weight_pairs {
        let (Some(first), Some(second)) = (vectors.next(), vectors.next()) else { break };
        for ((sum, x), y) in sums.iter_mut().zip(first).zip(second) {
            *sum = *sum + first_weight * x + second_weight * y;
        }
    }
    for (weight, vector) in remaining_weights.iter().zip(vectors) {
        subtract_scaled(&mut sums, -weight, vector);
    }
    sums
}

/// Computes `matrix`·`vector`. On the forecast's small matrices it takes fewer instructions than nalgebra's product.
pub fn multiply_matrix_vector(matrix: &DMatrix<f64>, vector: &DVector<f64>) -> DVector<f64> {
    compute_linear_combination(vector.as_slice(), matrix.as_slice(), matrix.nrows()).into()
}
