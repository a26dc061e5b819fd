//! The feasibility LP, which finds the minimum γ at which some population fits the rows.

use super::bounds::Bounds;
use super::column_generation::ColumnGeneration;
use super::kernel::Kernel;
use super::program::{Objective, Optimum};

/// The default number K of constrained rows.
pub const DEFAULT_TERMS: usize = 10;
/// The default γ. Nearly all real samples are within this many standard deviations of some population.
pub const DEFAULT_GAMMA: f64 = 2.0;

/// Differences in γ below this value are rounding errors of the solver.
const GAMMA_TOLERANCE: f64 = 1e-6;
/// The relative margin above γ_min at which the bounds are solved, which can only widen them. At γ_min exactly one
/// population is feasible and the duals are unbounded.
const INTERIOR_MARGIN: f64 = 1e-3;

/// The solution of the feasibility LP: the population whose expected spectrum is nearest to the first K rows.
#[derive(Clone, Debug)]
pub struct Feasibility {
    generator: ColumnGeneration,
    optimum: Optimum,
}

impl Feasibility {
    /// Solves the LP for `counts` n_1 … n_K. Returns `None` if the solver fails.
    ///
    /// K must be from 1 to [`TermCount::MAX`](crate::TermCount::MAX), and at most the number of blocks or sampling
    /// units of `kernel`.
    pub fn new(counts: &[f64], kernel: Kernel) -> Option<Self> {
        let generator = ColumnGeneration::new(counts, kernel);
        let optimum = generator.minimize_objective(Objective::Gamma, &[])?.optimum;
        Some(Self { generator, optimum })
    }

    /// Returns γ_min, the minimum γ at which some population is feasible.
    pub fn min_gamma(&self) -> f64 {
        if self.optimum.value < GAMMA_TOLERANCE { 0.0 } else { self.optimum.value }
    }

    /// Returns max([`DEFAULT_GAMMA`], γ_min + 1), which keeps the feasible set from being empty or nearly so.
    pub fn compute_default_gamma(&self) -> f64 {
        DEFAULT_GAMMA.max(self.min_gamma() + 1.0)
    }

    /// Returns whether some population is feasible at `gamma`.
    pub fn is_feasible_at(&self, gamma: f64) -> bool {
        gamma + GAMMA_TOLERANCE >= self.min_gamma()
    }

    /// Returns the x of each row with a nonzero dual. Together these rows determine γ_min.
    pub fn find_conflicting_rows(&self) -> Vec<usize> {
        let rows = (1..).zip(&self.optimum.duals);
        rows.filter(|(_, dual)| dual.abs() > GAMMA_TOLERANCE).map(|(x, _)| x).collect()
    }

    /// Computes η_1 … η_K of a population that is feasible at γ_min.
    pub fn compute_nearest_spectrum(&self) -> Vec<f64> {
        self.generator.rows.compute_expected_spectrum(&self.optimum.atoms)
    }

    /// Solves for both bounds at a `gamma` that satisfies [`Self::is_feasible_at`]. Returns `None` if the solver fails.
    pub fn solve_bounds(&self, gamma: f64) -> Option<Bounds> {
        let gamma = gamma.max(self.optimum.value * (1.0 + INTERIOR_MARGIN) + GAMMA_TOLERANCE);
        Bounds::new(&self.generator, gamma, &self.optimum.atoms)
    }
}
