//! One bound, lower or upper, as a function of the effort t.
//!
//! The constraints do not depend on t, and a population that is optimal at one t is nearly always optimal at every t.
//! The LP is therefore solved once, and at any other t one linear solve gives the dual vector that certifies the same
//! population. The LP is solved again only if that certificate fails. No result depends on earlier queries.

use super::column_generation::{ColumnGeneration, compute_relative_gap};
use super::columns::Column;
use super::extremal_measure::ExtremalMeasure;
use super::lu::LuFactorization;
use super::program::{Objective, Optimum};
use crate::sort_by_value;
use crate::vector::is_finite;

/// The stored population is reused if its relative duality gap is at most this value.
const MAX_REUSE_GAP: f64 = 1e-6;

/// The optimal population and basis for one bound.
#[derive(Clone, Debug)]
pub struct BoundSolution {
    /// The sign of the objective: +1 for the lower bound and −1 for the upper bound.
    sign: f64,
    gamma: f64,
    atoms: Vec<(Column, f64)>,
    /// The indices of the rows whose constraints are active.
    active_rows: Vec<usize>,
    /// The factorization of the first atoms' entries in the active rows.
    basis: LuFactorization,
}

impl BoundSolution {
    /// Solves the LP at the effort `t`, starting from `feasible_atoms`. Returns `None` if the solver fails.
    pub fn new(
        generator: &ColumnGeneration,
        sign: f64,
        gamma: f64,
        t: f64,
        feasible_atoms: &[(Column, f64)],
    ) -> Option<Self> {
        let Optimum { atoms, duals, .. } =
            generator.minimize_objective(Objective::NewTypes { sign, t, gamma }, feasible_atoms)?.optimum;
        // The last column, at λ = ∞, has zero cost and relaxes the constraint of row K, so neither belongs in the basis.
        let basis_size = atoms.iter().filter(|(column, _)| column.rate.is_finite()).count().min(duals.len());
        let mut active_rows: Vec<usize> = (0..duals.len()).collect();
        sort_by_value(&mut active_rows, |&row| -duals[row].abs());
        active_rows.truncate(basis_size);
        let mut entries = vec![];
        for (column, _) in &atoms[..basis_size] {
            entries.extend(active_rows.iter().map(|&row| column.entries[row]));
        }
        let basis = LuFactorization::new(basis_size, entries);
        Some(Self { sign, gamma, atoms, active_rows, basis })
    }

    /// Computes the bound on the new types at a finite effort `t`. Returns `None` if the solver fails.
    pub fn compute_bound(&self, generator: &ColumnGeneration, t: f64) -> Option<f64> {
        let objective = Objective::NewTypes { sign: self.sign, t, gamma: self.gamma };
        let bound = self
            .certify_stored_basis(generator, objective)
            .or_else(|| Some(generator.minimize_objective(objective, &self.atoms)?.bound))?;
        Some((self.sign * bound).max(0.0))
    }

    /// Finds the measure that attains the bound at a finite effort `t`. Returns `None` if the solver fails.
    pub fn find_extremal_measure(&self, generator: &ColumnGeneration, t: f64) -> Option<ExtremalMeasure> {
        let objective = Objective::NewTypes { sign: self.sign, t, gamma: self.gamma };
        Some(match self.certify_stored_basis(generator, objective) {
            Some(_) => ExtremalMeasure::new(&self.atoms),
            None => {
                ExtremalMeasure::new(&generator.minimize_objective(objective, &self.atoms)?.optimum.atoms)
            }
        })
    }

    /// Returns the bound that the stored basis certifies for `objective`, or `None` if the gap exceeds [`MAX_REUSE_GAP`].
    fn certify_stored_basis(&self, generator: &ColumnGeneration, objective: Objective) -> Option<f64> {
        let mut costs: Vec<f64> =
            self.atoms.iter().map(|(column, _)| objective.compute_cost(column)).collect();
        let value: f64 = self.atoms.iter().zip(&costs).map(|((_, weight), cost)| weight * cost).sum();
        costs.truncate(self.active_rows.len());
        let active_duals = self.basis.solve(costs);
        let mut duals = vec![0.0; generator.rows.targets.len()];
        if is_finite(&active_duals) {
            self.active_rows.iter().zip(active_duals).for_each(|(&row, dual)| duals[row] = dual);
        }
        let bound = generator.build_dual_constraints(objective).certify_bound(value, &duals).bound;
        (compute_relative_gap(value, bound) <= MAX_REUSE_GAP).then_some(bound)
    }
}
