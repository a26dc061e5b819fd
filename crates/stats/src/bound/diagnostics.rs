//! Diagnostics of an infeasible LP: the position of the sample relative to the convex cone of expected spectra.

use serde::{Deserialize, Serialize};

use super::exact_fit::count_exactly_fitted_rows;
use super::{DEFAULT_GAMMA, Feasibility, Kernel};
use crate::solve::find_root_bisection;

/// γ_min is computed for every K up to this value, to show how it increases with the number of rows.
pub const MAX_SWEEP_TERMS: usize = 12;

/// The distance of a spectrum from the cone of expected spectra, and the rows that cause it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct FeasibilityDiagnostics {
    /// The number of blocks or sampling units of a binomial kernel, or `None` for the Poisson kernel.
    pub blocks: Option<usize>,
    /// The counts n_1 … n_K.
    pub observed: Vec<f64>,
    /// The expected spectrum that minimizes the maximum standardized residual.
    pub nearest: Vec<f64>,
    /// The γ that the user set, or else [`DEFAULT_GAMMA`].
    pub gamma: f64,
    /// The γ of the bounds. It exceeds `gamma` if the user set none and `min_gamma` is above 1.
    pub gamma_in_use: f64,
    /// The minimum γ at which the LP is feasible.
    pub min_gamma: f64,
    /// Whether the LP is feasible at `gamma`.
    pub feasible: bool,
    /// Whether the LP that uses the data's order is feasible at `gamma`, or `None` if the order is not used. The other
    /// fields describe that LP only if it is infeasible.
    pub feasible_in_order: Option<bool>,
    /// The largest K in `by_terms`' range at which a population fits exactly. At a larger K, a γ_min of 0 is attained
    /// only in the limit of rates that tend to 0 or ∞.
    pub exact_terms: usize,
    /// The x of the rows that together determine `min_gamma`.
    pub conflicting_rows: Vec<usize>,
    /// γ_min for several values of K, in ascending order of K.
    pub by_terms: Vec<MinGamma>,
    /// The three adjacent rows that best show the conflict, or `None` if K < 3 or all rows are empty.
    pub slice: Option<ConeSlice>,
}

/// The minimum feasible γ for the first `terms` rows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct MinGamma {
    pub terms: usize,
    pub min_gamma: f64,
}

/// The projection of the cone onto the rows x − 1, x and x + 1, which is η_x² ≤ `ratio`·η_(x−1)·η_(x+1).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ConeSlice {
    pub x: usize,
    pub ratio: f64,
    /// The minimum γ for these three rows alone. It is negative inside the cone.
    pub min_gamma: f64,
}

impl FeasibilityDiagnostics {
    /// Computes the diagnostics at `requested_gamma`. `known_counts` must include the rows that `feasibility` was solved for.
    pub(crate) fn new(
        feasibility: &Feasibility,
        known_counts: &[f64],
        kernel: Kernel,
        requested_gamma: Option<f64>,
    ) -> Self {
        let gamma = requested_gamma.unwrap_or(DEFAULT_GAMMA);
        let mut nearest = feasibility.compute_nearest_spectrum();
        let observed = known_counts[..nearest.len()].to_vec();
        // The limit columns raise the first row and the last at zero cost, but the solver may leave them low.
        for row in [0, nearest.len() - 1] {
            nearest[row] = nearest[row].max(observed[row]);
        }
        let compute_min_gamma = |terms: usize| {
            let min_gamma = match terms == observed.len() {
                true => feasibility.min_gamma(),
                false => Feasibility::new(&known_counts[..terms], kernel)?.min_gamma(),
            };
            Some(MinGamma { terms, min_gamma })
        };
        let is_in_sweep =
            |&terms: &usize| terms <= MAX_SWEEP_TERMS || terms % 10 == 0 || terms == observed.len();
        let conflicting_rows =
            if feasibility.min_gamma() > 0.0 { feasibility.find_conflicting_rows() } else { vec![] };
        Self {
            blocks: kernel.trial_count(),
            gamma,
            gamma_in_use: requested_gamma.unwrap_or_else(|| feasibility.compute_default_gamma()),
            min_gamma: feasibility.min_gamma(),
            feasible: feasibility.is_feasible_at(gamma),
            feasible_in_order: None,
            exact_terms: count_exactly_fitted_rows(known_counts, kernel),
            by_terms: (1..=known_counts.len()).filter(is_in_sweep).filter_map(compute_min_gamma).collect(),
            slice: find_conclusive_slice(&observed, &conflicting_rows, kernel),
            conflicting_rows,
            nearest,
            observed,
        }
    }
}

/// Finds the slice with the most `conflicting_rows`. Ties are resolved by the larger γ_min.
fn find_conclusive_slice(counts: &[f64], conflicting_rows: &[usize], kernel: Kernel) -> Option<ConeSlice> {
    let slices = (2..).zip(counts.array_windows()).filter(|(_, rows)| **rows != [0.0; 3]);
    let compute_rank = |slice: &ConeSlice| {
        let conflict_count = conflicting_rows.iter().filter(|row| row.abs_diff(slice.x) <= 1).count();
        (conflict_count > 0 && slice.min_gamma > 1e-6, conflict_count, slice.min_gamma)
    };
    let slices = slices.map(|(x, &rows)| ConeSlice::new(x, rows, kernel));
    slices.reduce(|best, next| if compute_rank(&next) > compute_rank(&best) { next } else { best })
}

impl ConeSlice {
    /// Creates the slice at row `x`. A single rate gives equality, and by the Cauchy–Schwarz inequality any mixture
    /// of rates gives a smaller η_x².
    fn new(x: usize, [previous, middle, following]: [f64; 3], kernel: Kernel) -> Self {
        let ratio = (1.0 + 1.0 / x as f64)
            * kernel.trial_count().map_or(1.0, |trials| 1.0 + 1.0 / (trials - x) as f64);
        let shift_count = |n: f64, gamma: f64| (n + gamma * n.max(1.0).sqrt()).max(0.0);
        let compute_slack = |gamma| {
            ratio * shift_count(previous, gamma) * shift_count(following, gamma)
                - shift_count(middle, -gamma).powi(2)
        };
        let search_radius = previous.max(middle).max(following).sqrt() + 1.0;
        Self { x, ratio, min_gamma: find_root_bisection(-search_radius, search_radius, compute_slack) }
    }
}
