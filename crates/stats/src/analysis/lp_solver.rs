//! The LP for one sampling model, with the choice of γ and a cache of its solution.

use std::cell::OnceCell;

use super::{LpBounds, Outcome, UndefinedReason};
use crate::Gamma;
use crate::bound::{
    Bounds, DEFAULT_GAMMA, ExtremalMeasure, Feasibility, FeasibilityDiagnostics, GridSensitivity, Kernel,
};

/// The feasibility LP of one spectrum, and its bounds, which are solved on first use.
#[derive(Clone, Debug)]
pub struct LpSolver {
    kernel: Kernel,
    terms: usize,
    requested_gamma: Option<f64>,
    /// The solution of the feasibility LP, or `None` if the solver failed.
    feasibility: Option<Feasibility>,
    bounds: OnceCell<Option<Bounds>>,
}

impl LpSolver {
    /// Solves the feasibility LP for `counts` n_1 … n_K. `gamma` is the γ that the user set, if any.
    pub fn new(counts: &[f64], kernel: Kernel, gamma: Option<Gamma>) -> Self {
        let feasibility = Feasibility::new(counts, kernel);
        Self {
            kernel,
            terms: counts.len(),
            requested_gamma: gamma.map(Gamma::get),
            feasibility,
            bounds: OnceCell::new(),
        }
    }

    pub fn feasibility(&self) -> Option<&Feasibility> {
        self.feasibility.as_ref()
    }

    /// Evaluates the bounds at the effort `t`. An infeasible requested γ is reported, and never increased.
    pub fn evaluate_bounds(&self, t: f64) -> Outcome {
        match self.feasibility().zip(self.requested_gamma) {
            Some((feasibility, gamma)) if !feasibility.is_feasible_at(gamma) => {
                Outcome::Infeasible { gamma, min_gamma: feasibility.min_gamma(), terms: self.terms }
            }
            _ => self.evaluate_at_feasible_gamma(t),
        }
    }

    /// Evaluates the bounds at the effort `t`, with the default γ if the requested γ is infeasible.
    pub fn evaluate_at_feasible_gamma(&self, t: f64) -> Outcome {
        self.compute_bounds(t).map_or(Outcome::Undefined(UndefinedReason::SolverFailed), Outcome::Bounds)
    }

    /// Returns whether the LP is feasible at the requested γ, or else at [`DEFAULT_GAMMA`]. A solver failure counts
    /// as feasible.
    pub fn is_feasible(&self) -> bool {
        self.feasibility().is_none_or(|feasibility| {
            feasibility.is_feasible_at(self.requested_gamma.unwrap_or(DEFAULT_GAMMA))
        })
    }

    /// Computes the feasibility diagnostics. `known_counts` must include the rows that this LP constrains.
    pub fn diagnose_feasibility(&self, known_counts: &[f64]) -> Option<FeasibilityDiagnostics> {
        Some(FeasibilityDiagnostics::new(
            self.feasibility()?,
            known_counts,
            self.kernel,
            self.requested_gamma,
        ))
    }

    /// Finds the measures that attain the lower and the upper bound at the effort `t`. It applies to the i.i.d. LP only.
    pub fn find_extremal_measures(&self, t: f64) -> [Option<ExtremalMeasure>; 2] {
        let solution = self.evaluate_bounds(t).to_bounds().and(self.get_solution());
        solution.map_or([None, None], |(bounds, _)| bounds.find_extremal_measures(t))
    }

    /// Solves the LP on fixed grids at the effort `t` and a feasible γ. It applies to the i.i.d. LP only.
    pub fn compute_grid_sensitivity(&self, t: f64) -> Option<GridSensitivity> {
        Some(self.get_solution()?.0.compute_grid_sensitivity(t, self.compute_bounds(t)?))
    }

    /// Returns the solved bounds and their γ, which is the requested γ if that is feasible.
    fn get_solution(&self) -> Option<(&Bounds, f64)> {
        let feasibility = self.feasibility()?;
        let gamma = self
            .requested_gamma
            .filter(|&gamma| feasibility.is_feasible_at(gamma))
            .unwrap_or_else(|| feasibility.compute_default_gamma());
        Some((self.bounds.get_or_init(|| feasibility.solve_bounds(gamma)).as_ref()?, gamma))
    }

    fn compute_bounds(&self, t: f64) -> Option<LpBounds> {
        let (feasibility, (bounds, gamma)) = (self.feasibility()?, self.get_solution()?);
        let high = match self.kernel {
            Kernel::Counts | Kernel::Units(_) => bounds.compute_upper_bound(t)?,
            // Drift can introduce types that have a rate of zero in every observed block.
            Kernel::Blocks(_) => f64::INFINITY,
        };
        Some(LpBounds {
            low: bounds.compute_lower_bound(t)?,
            high,
            gamma,
            min_gamma: feasibility.min_gamma(),
            terms: self.terms,
        })
    }
}
