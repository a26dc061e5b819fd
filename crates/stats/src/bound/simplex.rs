//! The primal simplex method for small dense programs: minimize c·x subject to Gx ≤ h and x ≥ 0.
//!
//! The solver starts from any feasible point, so it has no first phase. Each iteration factorizes the basis anew, reduced
//! to the active constraints and the basic columns. The point is only ever moved along an edge, and never recomputed
//! from the basis, so it stays feasible however ill-conditioned the basis is.
//!
//! The solver uses only arithmetic, so its results are identical on every platform.

use super::lu::LuFactorization;
use crate::vector::{compute_dot_product, compute_max_norm, is_finite, subtract_scaled};

/// The iteration limit, per constraint and column. Only cycling can reach it.
const MAX_ITERATIONS_PER_DIMENSION: usize = 10;
/// A reduced cost below this fraction of the terms that it sums is a rounding error.
const OPTIMALITY_TOLERANCE: f64 = 1e-13;
/// The fraction of ‖h‖∞ by which a step may violate a constraint, so that it can pivot on a larger entry (Harris 1973).
const FEASIBILITY_TOLERANCE: f64 = 1e-14;

/// The program min c·x subject to Gx ≤ h and x ≥ 0.
#[derive(Debug)]
pub struct LinearProgram {
    /// The vector c.
    pub costs: Vec<f64>,
    /// The rows of G.
    pub constraints: Vec<Vec<f64>>,
    /// The vector h.
    pub limits: Vec<f64>,
}

/// A feasible point and the duals of its basis.
pub struct Solution {
    /// The vector x.
    pub values: Vec<f64>,
    /// The derivative of the minimum with respect to each entry of h.
    pub duals: Vec<f64>,
}

/// A factorized basis. The slack variables of all other constraints are basic too.
struct Basis {
    columns: Vec<usize>,
    active_rows: Vec<usize>,
    factorization: LuFactorization,
}

impl LinearProgram {
    /// Minimizes the objective, which must be bounded, starting from the feasible point `initial_values`.
    ///
    /// The result is the last feasible point if the iteration limit is reached or the basis becomes singular.
    pub fn solve(&self, initial_values: Vec<f64>) -> Solution {
        let (column_count, row_count) = (self.costs.len(), self.limits.len());
        // The variables are x, followed by the slack h − Gx of each constraint.
        let mut values = initial_values;
        for (constraint, limit) in self.constraints.iter().zip(&self.limits) {
            values.push((limit - compute_dot_product(constraint, &values)).max(0.0));
        }
        let mut is_basic: Vec<bool> = (0..values.len()).map(|variable| variable >= column_count).collect();
        let mut duals = vec![0.0; row_count];
        let tolerance = FEASIBILITY_TOLERANCE * compute_max_norm(&self.limits);

        for _ in 0..MAX_ITERATIONS_PER_DIMENSION * values.len() {
            let basis = self.factorize_basis(&is_basic);
            let basic_costs = basis.columns.iter().map(|&column| self.costs[column]).collect();
            let active_duals = basis.factorization.solve_transposed(basic_costs);
            if !is_finite(&active_duals) {
                break;
            }
            duals.fill(0.0);
            basis.active_rows.iter().zip(active_duals).for_each(|(&row, dual)| duals[row] = dual);

            let Some((entering, sign)) = self.find_entering_variable(&values, &is_basic, &duals) else {
                break;
            };
            let direction = self.compute_direction(&basis, &is_basic, entering, sign);
            let Some((leaving, step)) = find_leaving_variable(&values, &direction, tolerance) else { break };
            for (variable, derivative) in direction {
                values[variable] = (values[variable] + step * derivative).max(0.0);
            }
            is_basic[entering] = true;
            (is_basic[leaving], values[leaving]) = (false, 0.0);
        }
        values.truncate(column_count);
        Solution { values, duals }
    }

    fn factorize_basis(&self, is_basic: &[bool]) -> Basis {
        let (is_column_basic, is_slack_basic) = is_basic.split_at(self.costs.len());
        let mut columns = Vec::with_capacity(self.limits.len());
        columns.extend((0..self.costs.len()).filter(|&column| is_column_basic[column]));
        let mut active_rows = Vec::with_capacity(columns.len());
        active_rows.extend((0..self.limits.len()).filter(|&row| !is_slack_basic[row]));
        let mut entries = Vec::with_capacity(columns.len() * columns.len());
        for &row in &active_rows {
            entries.extend(columns.iter().map(|&column| self.constraints[row][column]));
        }
        Basis { factorization: LuFactorization::new(columns.len(), entries), columns, active_rows }
    }

    /// Returns a nonbasic variable and the sign of its change, or `None` at an optimal vertex.
    ///
    /// Positive variables of the initial point come first, which leads to a vertex. After them, the variable with the most
    /// negative reduced cost enters.
    fn find_entering_variable(
        &self,
        values: &[f64],
        is_basic: &[bool],
        duals: &[f64],
    ) -> Option<(usize, f64)> {
        let mut reduced_costs = Vec::with_capacity(values.len());
        reduced_costs.extend(&self.costs);
        for (constraint, &dual) in self.constraints.iter().zip(duals) {
            if dual != 0.0 {
                subtract_scaled(&mut reduced_costs, dual, constraint);
            }
        }
        reduced_costs.extend(duals.iter().map(|dual| -dual));
        let compute_magnitude = |variable: usize| match self.costs.get(variable) {
            Some(cost) => {
                let terms =
                    self.constraints.iter().zip(duals).map(|(row, dual)| (row[variable] * dual).abs());
                cost.abs() + terms.sum::<f64>()
            }
            None => compute_max_norm(duals),
        };

        let (mut entering, mut min_cost) = (None, 0.0);
        for (variable, &cost) in reduced_costs.iter().enumerate().filter(|&(variable, _)| !is_basic[variable])
        {
            if values[variable] > 0.0 {
                return Some((variable, if cost < 0.0 { 1.0 } else { -1.0 }));
            }
            if cost < min_cost && -cost > OPTIMALITY_TOLERANCE * compute_magnitude(variable) {
                (entering, min_cost) = (Some((variable, 1.0)), cost);
            }
        }
        entering
    }

    /// Computes the derivative of `entering`, which is `sign`, and of each basic variable along the edge.
    fn compute_direction(
        &self,
        basis: &Basis,
        is_basic: &[bool],
        entering: usize,
        sign: f64,
    ) -> Vec<(usize, f64)> {
        let column_count = self.costs.len();
        let compute_entering_term = |row: usize| {
            let slack_entry = f64::from(entering == column_count + row);
            -sign * self.constraints[row].get(entering).unwrap_or(&slack_entry)
        };
        let derivatives = basis
            .factorization
            .solve(basis.active_rows.iter().map(|&row| compute_entering_term(row)).collect());
        let mut direction = Vec::with_capacity(self.limits.len() + 1);
        direction.push((entering, sign));
        direction.extend(basis.columns.iter().copied().zip(derivatives.iter().copied()));
        for (row, constraint) in self.constraints.iter().enumerate() {
            if is_basic[column_count + row] {
                let terms =
                    basis.columns.iter().zip(&derivatives).map(|(&column, dx)| constraint[column] * dx);
                direction.push((column_count + row, compute_entering_term(row) - terms.sum::<f64>()));
            }
        }
        direction
    }
}

/// Returns the variable that limits the step along `direction`, and that step, or `None` if the step is not finite.
///
/// Of the variables that reach zero before any falls below −`tolerance`, it is the one that decreases fastest.
fn find_leaving_variable(values: &[f64], direction: &[(usize, f64)], tolerance: f64) -> Option<(usize, f64)> {
    let mut max_step = f64::INFINITY;
    for &(variable, derivative) in direction {
        if !derivative.is_finite() {
            return None;
        }
        if derivative < 0.0 {
            max_step = max_step.min((values[variable] + tolerance) / -derivative);
        }
    }
    let (mut leaving, mut min_derivative) = (None, 0.0);
    for &(variable, derivative) in direction {
        let step = values[variable] / -derivative;
        if derivative < min_derivative && step <= max_step && step.is_finite() {
            (leaving, min_derivative) = (Some((variable, step)), derivative);
        }
    }
    leaving
}

#[cfg(test)]
mod tests {
    use microlp::{ComparisonOp, OptimizationDirection, Problem};
    use rand_pcg::Pcg64;
    use rand_pcg::rand_core::{Rng, SeedableRng};

    use super::*;

    /// Draws a bounded program and a feasible point, with entries from a grid of `level_count` values in [−1, 1].
    fn draw_program(seed: u64, level_count: u32) -> (LinearProgram, Vec<f64>) {
        let mut rng = Pcg64::seed_from_u64(seed);
        let (row_count, column_count) = (rng.next_u32() % 12, 1 + rng.next_u32() % 20);
        let mut draw_entry =
            || f64::from(rng.next_u32() % level_count) * 2.0 / f64::from(level_count - 1) - 1.0;
        let costs = (0..column_count).map(|_| draw_entry()).collect();
        let point: Vec<f64> = (0..column_count).map(|_| draw_entry().max(0.0)).collect();
        let mut constraints: Vec<Vec<f64>> =
            (0..row_count).map(|_| (0..column_count).map(|_| draw_entry()).collect()).collect();
        constraints.push(vec![1.0; point.len()]);
        let limits =
            constraints.iter().map(|row| compute_dot_product(row, &point) + draw_entry().max(0.0)).collect();
        (LinearProgram { costs, constraints, limits }, point)
    }

    /// Solves `program`, asserts primal feasibility, dual feasibility and a zero duality gap, and returns the minimum.
    #[track_caller]
    fn assert_optimal(program: &LinearProgram, initial_values: Vec<f64>) -> f64 {
        let Solution { values, duals } = program.solve(initial_values);
        let mut reduced_costs = program.costs.clone();
        for ((constraint, limit), &dual) in program.constraints.iter().zip(&program.limits).zip(&duals) {
            assert!(compute_dot_product(constraint, &values) < limit + 1e-9 && dual < 1e-9, "{program:?}");
            subtract_scaled(&mut reduced_costs, dual, constraint);
        }
        assert!(values.iter().all(|&value| value >= 0.0), "{program:?}");
        assert!(reduced_costs.iter().all(|&cost| cost > -1e-9), "{program:?}");
        let minimum = compute_dot_product(&program.costs, &values);
        assert!((minimum - compute_dot_product(&program.limits, &duals)).abs() < 1e-9, "{program:?}");
        minimum
    }

    #[test]
    fn matches_microlp_on_dense_programs() {
        for seed in 0..300 {
            let (program, point) = draw_program(seed, 1_000_000);
            let mut problem = Problem::new(OptimizationDirection::Minimize);
            let variables: Vec<_> =
                program.costs.iter().map(|&cost| problem.add_var(cost, (0.0, f64::INFINITY))).collect();
            for (constraint, &limit) in program.constraints.iter().zip(&program.limits) {
                let terms: Vec<_> = variables.iter().copied().zip(constraint.iter().copied()).collect();
                problem.add_constraint(terms, ComparisonOp::Le, limit);
            }
            let expected = problem.solve().unwrap().into_solution().unwrap().objective();
            assert!((assert_optimal(&program, point) - expected).abs() < 1e-6, "seed {seed}");
        }
    }

    /// Few distinct entries produce duplicate columns, dependent constraints and degenerate vertices.
    #[test]
    fn solves_degenerate_programs() {
        for seed in 0..20_000 {
            let (program, point) = draw_program(seed, 3 + (seed % 3) as u32);
            assert_optimal(&program, point);
        }
    }

    /// Beale's (1955) example makes the textbook pivoting rule cycle.
    #[test]
    fn solves_beales_cycling_example() {
        let program = LinearProgram {
            costs: vec![-0.75, 150.0, -0.02, 6.0],
            constraints: vec![
                vec![0.25, -60.0, -0.04, 9.0],
                vec![0.5, -90.0, -0.02, 3.0],
                vec![0.0, 0.0, 1.0, 0.0],
            ],
            limits: vec![0.0, 0.0, 1.0],
        };
        assert!((assert_optimal(&program, vec![0.0; 4]) + 0.05).abs() < 1e-12);
    }
}
