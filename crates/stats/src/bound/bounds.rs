//! The pair of bounds at one γ, as functions of the effort t.

use super::column_generation::ColumnGeneration;
use super::columns::Column;
use super::extremal_measure::ExtremalMeasure;
use super::solution::BoundSolution;

/// The effort at which the extremal measure of the upper bound is first solved for.
const UPPER_BOUND_EFFORT: f64 = 10.0;

/// The solved lower and upper bounds, which can be evaluated at any effort.
#[derive(Clone, Debug)]
pub struct Bounds {
    pub(super) generator: ColumnGeneration,
    lower: BoundSolution,
    upper: BoundSolution,
    /// The effort that represents t = ∞ in the lower bound. At this effort its rarest types have been observed.
    pub(super) horizon: f64,
}

impl Bounds {
    /// Solves both LPs at `gamma`, starting from `feasible_atoms`. Returns `None` if the solver fails.
    pub(super) fn new(
        generator: &ColumnGeneration,
        gamma: f64,
        feasible_atoms: &[(Column, f64)],
    ) -> Option<Self> {
        let horizon = 1.0 / generator.rows.compute_min_rate();
        let solve_bound = |sign, t| BoundSolution::new(generator, sign, gamma, t, feasible_atoms);
        Some(Self {
            lower: solve_bound(1.0, horizon)?,
            upper: solve_bound(-1.0, UPPER_BOUND_EFFORT)?,
            horizon,
            generator: generator.clone(),
        })
    }

    /// Computes the lower bound at the effort `t`. Returns `None` if the solver fails.
    pub fn compute_lower_bound(&self, t: f64) -> Option<f64> {
        self.lower.compute_bound(&self.generator, t.min(self.horizon))
    }

    /// Computes the upper bound at the effort `t`. Returns `None` if the solver fails.
    ///
    /// The bound is infinite at `t` = ∞, because types can be too rare to affect the spectrum.
    pub fn compute_upper_bound(&self, t: f64) -> Option<f64> {
        if t.is_finite() { self.upper.compute_bound(&self.generator, t) } else { Some(f64::INFINITY) }
    }

    /// Finds the measures that attain the lower and the upper bound at the effort `t`.
    pub(crate) fn find_extremal_measures(&self, t: f64) -> [Option<ExtremalMeasure>; 2] {
        let upper = t.is_finite().then(|| self.upper.find_extremal_measure(&self.generator, t)).flatten();
        [self.lower.find_extremal_measure(&self.generator, t.min(self.horizon)), upper]
    }
}
