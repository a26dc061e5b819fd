//! Diagnostics of the LP and the QP: feasibility, grid sensitivity, and the regularization path.

use serde::{Deserialize, Serialize};

use super::Analysis;
use crate::bound::{FeasibilityDiagnostics, GridSensitivity, MAX_SWEEP_TERMS};
use crate::qp::{MU_MULTIPLIERS, QpInterval, Tuning, compute_mu_scale};
use crate::{Effort, Method, Point, TermCount, bound};

/// The QP at one effort as a function of μ, and the cross-validation that chose μ.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QpRegularizationPath {
    /// The outcomes of the QP and of the LP for i.i.d. sampling.
    pub point: Point,
    /// The QP's interval at each candidate μ of the cross-validation. The list is empty at t = 0 and t = ∞.
    pub path: Vec<QpInterval>,
    /// The cross-validation, or `None` if the sample cannot be split.
    pub tuning: Option<Tuning>,
    /// The default μ divided by t·√n_1.
    pub default_multiplier: f64,
    /// The μ that the user set, if any, divided by t·√n_1.
    pub requested_multiplier: Option<f64>,
}

impl Analysis {
    /// Computes the feasibility diagnostics of the sequential LP if it is infeasible, and otherwise of the i.i.d. LP.
    ///
    /// Returns `None` if the solver fails.
    pub fn diagnose_feasibility(&self) -> Option<FeasibilityDiagnostics> {
        let max_terms = self.settings.terms.map_or(0, TermCount::get).max(MAX_SWEEP_TERMS);
        let feasible_in_order = self.get_sequence().map(|_| self.get_lp().is_feasible());
        let diagnostics = match self.get_sequence().filter(|_| feasible_in_order == Some(false)) {
            Some(sequence) => {
                self.get_lp().diagnose_feasibility(&sequence.blocks().get_first_counts(max_terms))
            }
            None => {
                let known_terms = self
                    .sample
                    .spectrum
                    .count_known_rows(max_terms)
                    .max(self.resolve_terms(bound::DEFAULT_TERMS));
                self.get_iid_lp()
                    .diagnose_feasibility(&self.sample.spectrum.collect_first_counts(known_terms))
            }
        };
        Some(FeasibilityDiagnostics { feasible_in_order, ..diagnostics? })
    }

    /// Solves the i.i.d. LP at the effort `t` on fixed grids of several resolutions. Returns `None` if the solver fails.
    pub fn compute_grid_sensitivity(&self, t: Effort) -> Option<GridSensitivity> {
        self.get_iid_lp().compute_grid_sensitivity(t.get())
    }

    /// Solves the QP at the effort `t` for each candidate μ.
    pub fn compute_regularization_path(&self, t: Effort) -> QpRegularizationPath {
        let mut point = self.at(t, &[Method::Qp]);
        point.outcomes.push((Method::Lp, self.get_iid_lp().evaluate_bounds(t.get())));
        let mu_scale = compute_mu_scale(&self.sample.spectrum, t.get());
        let requested_multiplier =
            self.settings.mu.map(|mu| mu.get() / mu_scale).filter(|multiplier| multiplier.is_normal());
        let candidate_mus =
            MU_MULTIPLIERS.into_iter().map(|multiplier| multiplier * mu_scale).filter(|mu| mu.is_normal());
        let path = candidate_mus.map(|mu| self.get_qp().solve_interval(t.get(), mu)).collect();
        let (default_multiplier, tuning) = self.choose_multiplier(t.get());
        QpRegularizationPath {
            point,
            path,
            tuning: tuning.cloned(),
            default_multiplier,
            requested_multiplier,
        }
    }
}
