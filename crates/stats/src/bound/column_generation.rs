//! Column generation: solves the LP on a few rates, and adds the columns whose dual constraints are violated until
//! the duality gap closes.

use libm::{exp, log};

use super::certificate::DualConstraints;
use super::columns::{Column, ScaledRows};
use super::grid::ColumnGrid;
use super::kernel::Kernel;
use super::program::{Objective, Optimum, solve_lp};
use crate::sort_by_value;

/// The stride through the grid that selects the columns of the first solve.
const COARSE_GRID_STRIDE: usize = 12;
const MAX_ITERATIONS: usize = 24;
/// Iteration stops at this relative gap between the attained value and the certified bound.
const TARGET_GAP: f64 = 1e-8;
/// A gap below this value that has stopped decreasing is attributed to rounding errors of the solver.
const ROUNDING_GAP: f64 = 1e-5;
/// Below this gap the atoms have nearly converged, so inactive columns are removed to speed up the solver.
const PRUNING_GAP: f64 = 1e-2;

/// A solution, with a bound that certifies it as nearly optimal over all rates.
#[derive(Clone, Debug)]
pub struct CertifiedOptimum {
    pub optimum: Optimum,
    /// A lower bound on the objective over all feasible populations.
    pub bound: f64,
}

/// The scaled rows of a spectrum, and the grid of columns that is searched for dual violations.
#[derive(Clone, Debug)]
pub struct ColumnGeneration {
    pub rows: ScaledRows,
    pub grid: ColumnGrid,
}

/// Computes (`value` − `bound`) / max(|`value`|, 1).
///
/// The objective counts types or standard deviations, so a `value` below 1 needs only absolute accuracy.
pub fn compute_relative_gap(value: f64, bound: f64) -> f64 {
    (value - bound) / value.abs().max(1.0)
}

impl ColumnGeneration {
    /// Builds the rows and the grid for `counts` n_1 … n_K.
    pub fn new(counts: &[f64], kernel: Kernel) -> Self {
        let rows = ScaledRows::new(counts, kernel);
        Self { grid: ColumnGrid::new(&rows), rows }
    }

    /// Builds the dual constraints of `objective`.
    pub fn build_dual_constraints(&self, objective: Objective) -> DualConstraints<'_> {
        DualConstraints::new(&self.rows, &self.grid, objective)
    }

    /// Builds a set of columns from every `stride`-th grid point and the two limit columns.
    pub fn build_coarse_columns(&self, stride: usize) -> Vec<Column> {
        self.grid.columns.iter().step_by(stride).cloned().chain(self.rows.build_limit_columns()).collect()
    }

    /// Minimizes `objective` over all rates. Returns `None` if no finite bound is certified.
    ///
    /// Unless `objective` is [`Objective::Gamma`], `initial_atoms` must be a feasible population.
    pub fn minimize_objective(
        &self,
        objective: Objective,
        initial_atoms: &[(Column, f64)],
    ) -> Option<CertifiedOptimum> {
        let mut columns = self.build_coarse_columns(COARSE_GRID_STRIDE);
        columns.extend(initial_atoms.iter().map(|(column, _)| column.clone()));
        let dual_constraints = self.build_dual_constraints(objective);
        let (mut bound, mut gap) = (objective.get_trivial_bound(), f64::INFINITY);
        let mut latest_optimum: Option<Optimum> = None;

        for _ in 0..MAX_ITERATIONS {
            sort_by_value(&mut columns, |column| column.rate);
            columns.dedup_by_key(|column| column.rate);
            let atoms = latest_optimum.as_ref().map_or(initial_atoms, |optimum| &optimum.atoms);
            let optimum = solve_lp(&self.rows, &columns, objective, atoms);
            let value = optimum.value;
            let certificate = dual_constraints.certify_bound(value, &optimum.duals);
            bound = bound.max(certificate.bound);
            let previous_gap = std::mem::replace(&mut gap, compute_relative_gap(value, bound));
            let is_stalled = gap > 0.9 * previous_gap;

            // Pruning during a stall could make the iterations cycle.
            if gap < PRUNING_GAP && !is_stalled {
                let is_active =
                    |rate| latest_optimum.iter().chain([&optimum]).any(|solution| solution.has_atom_at(rate));
                columns.retain(|column| column.is_limit() || is_active(column.rate));
            }
            columns.extend(certificate.violated_rates.iter().map(|&rate| self.rows.build_column(rate)));
            columns.extend(self.build_bracketing_columns(&optimum.atoms));
            latest_optimum = Some(optimum);
            if gap <= TARGET_GAP || (is_stalled && gap < ROUNDING_GAP) {
                break;
            }
        }
        latest_optimum.filter(|_| bound.is_finite()).map(|optimum| CertifiedOptimum { optimum, bound })
    }

    /// Builds two columns that bracket the weighted mean of each pair of close `atoms`.
    ///
    /// Two close active columns represent one atom between them. Their weighted mean locates it to second order,
    /// whereas the maximum of the dual violation only halves the interval.
    fn build_bracketing_columns(&self, atoms: &[(Column, f64)]) -> Vec<Column> {
        let mut columns = Vec::new();
        for [(low, low_weight), (high, high_weight)] in atoms.array_windows() {
            let width = log(high.rate / low.rate);
            if width < 0.5 {
                let center = log(low.rate) + width * high_weight / (low_weight + high_weight);
                let half_width = (width * width / 2.0).max(width / 64.0).min(width / 8.0);
                columns.extend(
                    [center - half_width, center + half_width]
                        .map(|log_rate| self.rows.build_column(exp(log_rate))),
                );
            }
        }
        columns
    }
}
