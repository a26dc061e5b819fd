//! The bounds on fixed grids of rates, which show how the result depends on the grid resolution.

use serde::{Deserialize, Serialize};

use super::Bounds;
use super::program::{Objective, solve_lp};
use crate::LpBounds;

/// The stride through the column-generation grid that defines each fixed grid.
const STRIDES: [usize; 8] = [32, 22, 16, 11, 8, 6, 4, 2];

/// The bounds on several fixed grids, and the exact bounds for comparison.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GridSensitivity {
    /// The bounds over all rates.
    pub exact: LpBounds,
    /// The bounds on each grid, from the coarsest to the finest.
    pub grids: Vec<GridBounds>,
}

/// The bounds on one fixed grid.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct GridBounds {
    /// The number of rates in the grid, including the two limits.
    #[serde(rename = "rates")]
    pub rate_count: usize,
    /// The lower and the upper bound, or `None` if no population on this grid is feasible.
    #[cfg_attr(feature = "typescript", ts(type = "[low: number, high: number | null] | null"))]
    pub bounds: Option<[f64; 2]>,
}

impl Bounds {
    /// Solves the LPs at the effort `t` on each fixed grid. `exact` must be the value of these bounds at `t`.
    pub(crate) fn compute_grid_sensitivity(&self, t: f64, exact: LpBounds) -> GridSensitivity {
        let (rows, gamma) = (&self.generator.rows, exact.gamma);
        let solve_grid = |stride| {
            let columns = self.generator.build_coarse_columns(stride);
            let nearest = solve_lp(rows, &columns, Objective::Gamma, &[]);
            let solve_bound = |sign: f64, t| {
                let objective = Objective::NewTypes { sign, t, gamma };
                (sign * solve_lp(rows, &columns, objective, &nearest.atoms).value).max(0.0)
            };
            let bounds = (nearest.value < gamma + 1e-9).then(|| {
                let high = if t.is_finite() { solve_bound(-1.0, t) } else { f64::INFINITY };
                [solve_bound(1.0, t.min(self.horizon)), high]
            });
            GridBounds { rate_count: columns.len(), bounds }
        };
        GridSensitivity { exact, grids: STRIDES.map(solve_grid).to_vec() }
    }
}
