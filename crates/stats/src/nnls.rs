//! Non-negative least squares by the active-set method of Lawson & Hanson (1974, chapter 23).
//!
//! The passive columns are those whose variables are free to be positive. Their QR factorization is updated by one
//! Householder reflection when a column enters, and by Givens rotations when one leaves. The normal equations are
//! never formed, because they would square a condition number that is already large.
//!
//! The solver uses only arithmetic and square roots, so its results are identical on every platform.

use nalgebra::{DMatrix, DVector};

use crate::vector::{compute_dot_product, compute_max_norm, is_finite, subtract_scaled};

/// The iteration limit, per row and column of the matrix. Only cycling caused by rounding errors can reach it.
const MAX_ITERATIONS_PER_DIMENSION: usize = 10;
/// A column is linearly dependent on the passive columns if the norm of its orthogonal component is at most this
/// fraction of the norm of its projection onto them.
const DEPENDENCE_TOLERANCE: f64 = 50.0 * f64::EPSILON;

/// Minimizes ‖Au − b‖ subject to u ≥ 0. `b` must have one entry for each row of `a`.
///
/// The result is always finite and non-negative. It is zero if `a` or `b` has a non-finite entry, and it is the last
/// feasible iterate if the iteration limit is reached or a subproblem overflows.
pub fn solve_nnls(a: &DMatrix<f64>, b: &DVector<f64>) -> DVector<f64> {
    debug_assert_eq!(a.nrows(), b.len(), "b must have one entry for each row of a");
    let mut solution = DVector::zeros(a.ncols());
    if !is_finite(a.as_slice()) || !is_finite(b.as_slice()) {
        return solution;
    }
    let mut factorization = Factorization::new(a, b);
    for _ in 0..MAX_ITERATIONS_PER_DIMENSION * (a.nrows() + a.ncols()) {
        let Some((column, reflection)) = factorization.find_entering_column() else { break };
        factorization.add_column(column, &reflection);
        let Some(coefficients) = find_positive_coefficients(&mut factorization, &mut solution) else { break };
        for (&column, coefficient) in factorization.passive_columns.iter().zip(coefficients) {
            solution[column] = coefficient;
        }
    }
    solution
}

/// Removes passive columns until their least-squares coefficients are all positive, and returns those coefficients.
///
/// Each iteration moves `solution` toward the coefficients until a variable reaches zero, and removes that variable's
/// column, so the loop terminates. Returns `None` if the coefficients overflow.
fn find_positive_coefficients(
    factorization: &mut Factorization,
    solution: &mut DVector<f64>,
) -> Option<Vec<f64>> {
    loop {
        let coefficients = Some(factorization.solve_subproblem()).filter(|values| is_finite(values))?;
        let variables = factorization.passive_columns.iter().copied().zip(coefficients.iter().copied());
        let blocking_variable = variables
            .clone()
            .filter(|&(_, coefficient)| coefficient <= 0.0)
            .map(|(column, coefficient)| (column, solution[column] / (solution[column] - coefficient)))
            .min_by(|(_, step), (_, other_step)| step.total_cmp(other_step));
        let Some((blocking_column, step)) = blocking_variable else { return Some(coefficients) };

        for (column, coefficient) in variables {
            solution[column] = (solution[column] + step * (coefficient - solution[column])).max(0.0);
        }
        solution[blocking_column] = 0.0;
        // Ties and rounding errors can set several variables to zero in the same step.
        for index in (0..coefficients.len()).rev() {
            if solution[factorization.passive_columns[index]] == 0.0 {
                factorization.remove_column(index);
            }
        }
    }
}

/// The problem multiplied by Qᵀ, where QR is the factorization of the passive columns.
struct Factorization {
    /// QᵀA in column-major order. Its passive columns are the columns of R.
    matrix: Vec<f64>,
    /// Qᵀb. Its entries below the rows of R are the residual.
    right_hand_side: Vec<f64>,
    /// The indices of the passive columns, in the order of the columns of R.
    passive_columns: Vec<usize>,
    /// The indices of the other columns, whose variables are fixed at zero.
    active_columns: Vec<usize>,
}

impl Factorization {
    fn new(a: &DMatrix<f64>, b: &DVector<f64>) -> Self {
        Self {
            matrix: a.as_slice().to_vec(),
            right_hand_side: b.as_slice().to_vec(),
            passive_columns: Vec::new(),
            active_columns: (0..a.ncols()).collect(),
        }
    }

    fn get_column(&self, column: usize) -> &[f64] {
        let row_count = self.right_hand_side.len();
        &self.matrix[column * row_count..][..row_count]
    }

    /// Finds the active column with the largest positive dual that can enter, and the reflection that adds it.
    ///
    /// Returns `None` if there is none, in which case the Karush–Kuhn–Tucker conditions hold up to rounding errors.
    fn find_entering_column(&self) -> Option<(usize, Reflection)> {
        let rank = self.passive_columns.len();
        let residual = &self.right_hand_side[rank..];
        let compute_dual =
            |&column: &usize| (column, compute_dot_product(&self.get_column(column)[rank..], residual));
        let mut candidates: Vec<_> = self.active_columns.iter().map(compute_dual).collect();
        candidates.retain(|&(_, dual)| dual > 0.0);
        loop {
            let index = (0..candidates.len())
                .reduce(|best, next| if candidates[next].1 > candidates[best].1 { next } else { best })?;
            let (column, _) = candidates.remove(index);
            let (projection, orthogonal_component) = self.get_column(column).split_at(rank);
            let reflection = Reflection::new(orthogonal_component);
            let is_independent = reflection.diagonal.abs() > DEPENDENCE_TOLERANCE * compute_norm(projection);
            // A positive dual implies a positive coefficient only in exact arithmetic.
            let pivot = residual[0] - reflection.compute_multiplier(residual);
            if is_independent && pivot / reflection.diagonal > 0.0 {
                return Some((column, reflection));
            }
        }
    }

    /// Appends the active `column` to R. `reflection` must eliminate its entries below the diagonal.
    fn add_column(&mut self, column: usize, reflection: &Reflection) {
        let (rank, row_count) = (self.passive_columns.len(), self.right_hand_side.len());
        self.active_columns.retain(|&active| active != column);
        self.passive_columns.push(column);
        reflection.apply_to(&mut self.right_hand_side[rank..]);
        for &active in &self.active_columns {
            reflection.apply_to(&mut self.matrix[active * row_count..][rank..row_count]);
        }
        let eliminated = &mut self.matrix[column * row_count..][rank..row_count];
        eliminated.fill(0.0);
        eliminated[0] = reflection.diagonal;
    }

    /// Removes the column of R at `index`, and restores the triangular form of the columns after it.
    fn remove_column(&mut self, index: usize) {
        let row_count = self.right_hand_side.len();
        self.active_columns.push(self.passive_columns.remove(index));
        for (row, &column) in self.passive_columns.iter().enumerate().skip(index) {
            let offset = column * row_count + row;
            // The subdiagonal entry was a diagonal entry of R, so `norm` is positive.
            let norm = compute_norm(&self.matrix[offset..offset + 2]);
            let (cosine, sine) = (self.matrix[offset] / norm, self.matrix[offset + 1] / norm);
            let rotate = |entries: &mut [f64]| {
                let (upper, lower) = (entries[row], entries[row + 1]);
                entries[row] = cosine * upper + sine * lower;
                entries[row + 1] = cosine * lower - sine * upper;
            };
            self.matrix.chunks_exact_mut(row_count).for_each(rotate);
            rotate(&mut self.right_hand_side);
            (self.matrix[offset], self.matrix[offset + 1]) = (norm, 0.0);
        }
    }

    /// Computes the unconstrained least-squares coefficients of the passive columns by back substitution.
    fn solve_subproblem(&self) -> Vec<f64> {
        let mut coefficients = self.right_hand_side[..self.passive_columns.len()].to_vec();
        for (row, &column) in self.passive_columns.iter().enumerate().rev() {
            let entries = self.get_column(column);
            let coefficient = coefficients[row] / entries[row];
            coefficients[row] = coefficient;
            subtract_scaled(&mut coefficients[..row], coefficient, entries);
        }
        coefficients
    }
}

/// The Householder reflection I − τvvᵀ, which maps a given vector to `diagonal` times the first unit vector.
struct Reflection {
    /// The vector v, scaled so that its first entry is 1.
    vector: Vec<f64>,
    tau: f64,
    diagonal: f64,
}

impl Reflection {
    /// Creates the reflection for `entries`, which must have a nonzero entry.
    fn new(entries: &[f64]) -> Self {
        // This sign avoids cancellation in `first_entry`.
        let diagonal = -compute_norm(entries).copysign(entries[0]);
        let first_entry = entries[0] - diagonal;
        let mut vector: Vec<f64> = entries.iter().map(|entry| entry / first_entry).collect();
        vector[0] = 1.0;
        Self { vector, tau: -first_entry / diagonal, diagonal }
    }

    /// Computes τvᵀ`entries`, the multiple of v that the reflection subtracts from `entries`.
    fn compute_multiplier(&self, entries: &[f64]) -> f64 {
        self.tau * compute_dot_product(&self.vector, entries)
    }

    fn apply_to(&self, entries: &mut [f64]) {
        subtract_scaled(entries, self.compute_multiplier(entries), &self.vector);
    }
}

/// Computes the Euclidean norm. The entries are scaled so that their squares neither overflow nor underflow.
fn compute_norm(entries: &[f64]) -> f64 {
    let scale = compute_max_norm(entries).max(f64::MIN_POSITIVE);
    scale * entries.iter().map(|entry| (entry / scale) * (entry / scale)).sum::<f64>().sqrt()
}

#[cfg(test)]
mod tests {
    use nalgebra::{DMatrix, DVector};
    use rand_pcg::Pcg64;
    use rand_pcg::rand_core::{Rng, SeedableRng};

    use super::solve_nnls;

    type Problem = (DMatrix<f64>, DVector<f64>);

    /// Draws a value from the uniform distribution on [−1, 1).
    fn draw_uniform(rng: &mut Pcg64) -> f64 {
        f64::from(rng.next_u32()) / 2_f64.powi(31) - 1.0
    }

    fn draw_index(rng: &mut Pcg64, count: usize) -> usize {
        rng.next_u32() as usize % count
    }

    fn draw_problem(
        rng: &mut Pcg64,
        max_shape: (usize, usize),
        draw_entry: impl Fn(&mut Pcg64) -> f64,
    ) -> Problem {
        let (row_count, column_count) = (1 + draw_index(rng, max_shape.0), 1 + draw_index(rng, max_shape.1));
        let a = DMatrix::from_fn(row_count, column_count, |_, _| draw_entry(rng));
        (a, DVector::from_fn(row_count, |_, _| draw_entry(rng)))
    }

    fn iter_seeded_rngs(count: u64) -> impl Iterator<Item = Pcg64> {
        (0..count).map(Pcg64::seed_from_u64)
    }

    /// Solves the problem, asserts the Karush–Kuhn–Tucker conditions, and returns the solution.
    #[track_caller]
    fn assert_optimal(a: &DMatrix<f64>, b: &DVector<f64>) -> DVector<f64> {
        let solution = solve_nnls(a, b);
        let residual = b - a * &solution;
        for (column, &value) in a.column_iter().zip(&solution) {
            let (dual, tolerance) = (column.dot(&residual), 1e-10 * column.norm() * b.norm());
            let violation = if value > 0.0 { dual.abs() } else { dual };
            assert!(value >= 0.0 && violation <= tolerance, "value {value}, dual {dual}, a = {a}, b = {b}");
        }
        solution
    }

    #[test]
    fn clamps_negative_coefficients_of_orthogonal_columns() {
        let a = DMatrix::from_diagonal(&DVector::from_vec(vec![2.0, 1.0, -4.0]));
        let solution = solve_nnls(&a, &DVector::from_vec(vec![3.0, -1.0, -2.0]));
        assert!((solution - DVector::from_vec(vec![1.5, 0.0, 0.5])).norm() < 1e-15);
    }

    #[test]
    fn satisfies_kkt_conditions_for_dense_matrices() {
        for mut rng in iter_seeded_rngs(300) {
            let (a, b) = draw_problem(&mut rng, (30, 60), draw_uniform);
            assert_optimal(&a, &b);
        }
    }

    /// Small integers produce rank-deficient matrices, and steps in which several variables reach zero together.
    #[test]
    fn satisfies_kkt_conditions_for_degenerate_matrices() {
        for mut rng in iter_seeded_rngs(20_000) {
            let (a, b) = draw_problem(&mut rng, (6, 8), |rng| draw_index(rng, 4) as f64 - 1.0);
            assert_optimal(&a, &b);
        }
    }

    #[test]
    fn satisfies_kkt_conditions_for_ill_conditioned_poisson_kernels() {
        for mut rng in iter_seeded_rngs(40) {
            let a = DMatrix::from_fn(50, 300, |row, column| {
                crate::population::compute_poisson_pmf(row + 1, 0.01 * 1.03_f64.powf(column as f64))
            });
            let noise_scale = 0.1_f64.powi(draw_index(&mut rng, 8) as i32);
            let expected = &a * DVector::from_fn(a.ncols(), |_, _| draw_uniform(&mut rng).abs());
            assert_optimal(&a, &expected.map(|mean| mean * (1.0 + noise_scale * draw_uniform(&mut rng))));
        }
    }

    #[test]
    fn duplicate_and_zero_columns_do_not_change_the_fit() {
        for mut rng in iter_seeded_rngs(300) {
            let (a, b) = draw_problem(&mut rng, (20, 12), draw_uniform);
            let factors = [1.0, 0.0, 1.0, 3.0];
            let extended = DMatrix::from_fn(a.nrows(), factors.len() * a.ncols(), |row, column| {
                factors[column / a.ncols()] * a[(row, column % a.ncols())]
            });
            let difference = &extended * assert_optimal(&extended, &b) - &a * solve_nnls(&a, &b);
            assert!(difference.norm() < 1e-10, "the fits differ by {difference}");
        }
    }

    #[test]
    fn recovers_a_sparse_solution_at_any_matrix_scale() {
        for mut rng in iter_seeded_rngs(100) {
            let a = DMatrix::from_fn(20, 10, |_, _| draw_uniform(&mut rng));
            let expected = DVector::from_fn(10, |_, _| draw_uniform(&mut rng).max(0.0));
            for scale in [1e-200, 1.0, 1e200] {
                let error = solve_nnls(&(&a * scale), &(&a * &expected)) * scale - &expected;
                assert!(error.norm() < 1e-12, "the error at scale {scale:e} is {error}");
            }
        }
    }

    #[test]
    fn returns_zero_for_empty_or_zero_input() {
        for (row_count, column_count) in [(0, 0), (0, 3), (3, 0), (3, 4)] {
            for (a_entry, b_entry) in [(0.0, 0.0), (0.0, 1.0), (1.0, 0.0)] {
                let a = DMatrix::from_element(row_count, column_count, a_entry);
                let b = DVector::from_element(row_count, b_entry);
                assert_eq!(solve_nnls(&a, &b), DVector::zeros(column_count));
            }
        }
    }

    #[test]
    fn returns_zero_for_non_finite_input() {
        for value in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
            let (a, b) = (DMatrix::identity(2, 2), DVector::from_element(2, 1.0));
            let (mut invalid_a, mut invalid_b) = (a.clone(), b.clone());
            (invalid_a[(0, 1)], invalid_b[1]) = (value, value);
            assert_eq!(solve_nnls(&invalid_a, &b), DVector::zeros(2));
            assert_eq!(solve_nnls(&a, &invalid_b), DVector::zeros(2));
        }
    }

    #[test]
    fn stays_feasible_when_intermediate_values_overflow_or_underflow() {
        let magnitudes = [0.0, 1e-320, 1e-160, 1.0, 1e160, f64::MAX];
        for mut rng in iter_seeded_rngs(20_000) {
            let draw_entry =
                |rng: &mut Pcg64| draw_uniform(rng) * magnitudes[draw_index(rng, magnitudes.len())];
            let (a, b) = draw_problem(&mut rng, (5, 6), draw_entry);
            let is_feasible = solve_nnls(&a, &b).iter().all(|value| value.is_finite() && *value >= 0.0);
            assert!(is_feasible, "a = {a:?}, b = {b:?}");
        }
    }
}
