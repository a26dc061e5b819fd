//! The two linear programs over a fixed set of columns.

use super::columns::{Column, ScaledRows};
use super::simplex::{LinearProgram, Solution};
use crate::vector::{compute_dot_product, compute_max_norm};

/// The quantity to minimize over weights u ≥ 0 subject to |Au − b| ≤ γ.
#[derive(Clone, Copy, Debug)]
pub enum Objective {
    /// The tolerance γ itself.
    Gamma,
    /// `sign` times the new types at the effort `t`. `sign` is +1 for the lower bound and −1 for the upper bound.
    NewTypes { sign: f64, t: f64, gamma: f64 },
}

impl Objective {
    /// Computes the objective coefficient of `column`.
    pub fn compute_cost(self, column: &Column) -> f64 {
        match self {
            Self::Gamma => 0.0,
            Self::NewTypes { sign, t, .. } => sign * column.compute_cost(t),
        }
    }

    /// Returns the lower bound on the minimum that holds without a solve.
    pub fn get_trivial_bound(self) -> f64 {
        match self {
            Self::NewTypes { sign, .. } if sign < 0.0 => f64::NEG_INFINITY,
            _ => 0.0,
        }
    }
}

/// An optimal solution over a fixed set of columns.
#[derive(Clone, Debug)]
pub struct Optimum {
    /// The value of the objective.
    pub value: f64,
    /// The columns with a positive weight u, and their weights, in input order.
    pub atoms: Vec<(Column, f64)>,
    /// The dual vector y, with one entry per row.
    pub duals: Vec<f64>,
}

impl Optimum {
    /// Returns whether the column for `rate` has a positive weight.
    pub fn has_atom_at(&self, rate: f64) -> bool {
        self.atoms.iter().any(|(column, _)| column.rate == rate)
    }
}

/// Minimizes `objective` over `columns`, starting from `initial_atoms`, whose columns must be among them.
///
/// Unless `objective` is [`Objective::Gamma`], `initial_atoms` must be a feasible population.
pub fn solve_lp(
    rows: &ScaledRows,
    columns: &[Column],
    objective: Objective,
    initial_atoms: &[(Column, f64)],
) -> Optimum {
    let find_initial_weight = |column: &Column| {
        initial_atoms.iter().find(|(atom, _)| atom.rate == column.rate).map_or(0.0, |&(_, weight)| weight)
    };
    let mut initial_values: Vec<f64> = columns.iter().map(find_initial_weight).collect();
    let fixed_gamma = match objective {
        Objective::Gamma => 0.0,
        Objective::NewTypes { gamma, .. } => gamma,
    };
    let costs = columns.iter().map(|column| objective.compute_cost(column)).collect();
    let mut program = LinearProgram { costs, constraints: vec![], limits: vec![] };
    let mut residuals = vec![];
    for (row, target) in rows.targets.iter().enumerate() {
        let entries: Vec<f64> = columns.iter().map(|column| column.entries[row]).collect();
        residuals.push(compute_dot_product(&entries, &initial_values) - target);
        program.constraints.extend([entries.iter().map(|entry| -entry).collect(), entries]);
        program.limits.extend([fixed_gamma - target, fixed_gamma + target]);
    }
    if let Objective::Gamma = objective {
        // γ is the last variable.
        program.costs.push(1.0);
        program.constraints.iter_mut().for_each(|constraint| constraint.push(-1.0));
        initial_values.push(compute_max_norm(&residuals));
    }

    let Solution { values, duals } = program.solve(initial_values);
    let atoms = columns.iter().zip(&values).filter(|&(_, &weight)| weight > 0.0);
    Optimum {
        value: compute_dot_product(&program.costs, &values),
        atoms: atoms.map(|(column, &weight)| (column.clone(), weight)).collect(),
        duals: duals.as_chunks().0.iter().map(|[lower, upper]| upper - lower).collect(),
    }
}
