//! Other functionals of the forecast's populations: the slope of the curve, and arbitrary sums over types.

use nalgebra::DVector;

use super::grid::GRID;
use super::mixture::{LogNormalComponent, compute_geometric_mean, compute_interval};
use super::{EnsembleMember, Forecast, Prediction, compute_yield_terms};
use crate::IntervalEstimate;

/// Substitute for t = 0, where the logarithms are undefined.
const MIN_EFFORT: f64 = 1e-30;
/// Lower bound on each term of a sum, which keeps the logarithm of the sum finite.
const MIN_TERM: f64 = 1e-100;
/// Ratio, at large t, of the variance from model error and drift in ln Δ′ to that in ln Δ. An error shows in
/// the slope before it accumulates in the curve.
const SLOPE_VARIANCE_FACTOR: f64 = 4.0;

/// Returns, for each rate of the grid, the contribution of one type to Δ′(`t`).
fn compute_slope_terms(t: f64) -> DVector<f64> {
    GRID.rates.map(|rate| (rate * (-rate * (1.0 + t)).exp()).max(MIN_TERM))
}

impl Forecast {
    /// Estimates Δ(`t`) for `t` > 0, with a 95% interval for the expected, not the observed, number of types.
    pub fn estimate_expected_new_types(&self, t: f64) -> IntervalEstimate {
        let components = self.build_mixture(t);
        compute_interval(compute_geometric_mean(&components), &components)
            .map(|new| new.min(t * self.individuals))
    }

    /// Estimates Δ′(`t`), the number of new types per unit of effort.
    pub fn estimate_slope(&self, t: f64) -> IntervalEstimate {
        let (value, components) = self.build_slope_mixture(t);
        compute_interval(value, &components).map(|slope| slope.min(self.individuals))
    }

    /// Returns Δ′(`t`)/Δ′(0).
    pub fn compute_slope_ratio(&self, t: f64) -> f64 {
        let log_initial_slope: f64 =
            self.members.iter().map(|member| member.weight * member.log_initial_slope).sum();
        (self.build_slope_mixture(t).0 / log_initial_slope.exp()).min(1.0)
    }

    /// Returns the exact derivative of the forecast's curve at `t`, and the normal mixture for its logarithm.
    fn build_slope_mixture(&self, t: f64) -> (f64, Vec<LogNormalComponent>) {
        let t = t.max(MIN_EFFORT);
        let (yields, slopes) = (compute_yield_terms(t), compute_slope_terms(t));
        let tangent_weight = self.drift.compute_tangent_weight();
        let (mut log_new, mut mean_log_derivative, mut components) = (0.0, 0.0, vec![]);
        for member @ EnsembleMember { weight, fit, .. } in &self.members {
            let (mean, extra_variance) = self.estimate_log_new_types(member, t, &yields);
            let log_derivative = ((1.0 - tangent_weight) * fit.masses.dot(&slopes) / fit.masses.dot(&yields)
                + tangent_weight)
                / t;
            log_new += weight * mean;
            mean_log_derivative += weight * log_derivative;
            components.push(member.build_component(
                mean + log_derivative.ln(),
                &slopes,
                extra_variance + (SLOPE_VARIANCE_FACTOR - 1.0) * extra_variance * t / (1.0 + t),
            ));
        }
        (log_new.exp() * mean_log_derivative, components)
    }

    /// Estimates ∫ `integrand` dΓ, where `integrand` takes an atom's index in [`Self::compute_population`] and
    /// its rate.
    ///
    /// The interval includes the model error of Δ(`equivalent_effort`), so pass the effort at which Δ depends
    /// on the rare types about as much as the integral does.
    pub fn estimate_integral(
        &self,
        integrand: impl Fn(usize, f64) -> f64,
        equivalent_effort: f64,
    ) -> IntervalEstimate {
        let (mean, components) = self.build_integral_mixture(integrand, equivalent_effort);
        compute_interval(mean, &components)
    }

    /// Predicts a number of types that is at most `max_count`, and whose mean is the integral that
    /// [`Self::estimate_integral`] estimates.
    pub fn predict_count(
        &self,
        integrand: impl Fn(usize, f64) -> f64,
        equivalent_effort: f64,
        max_count: f64,
    ) -> Prediction {
        Prediction::from_mixture(&self.build_integral_mixture(integrand, equivalent_effort).1, max_count)
    }

    /// Returns the weighted mean of ∫ `integrand` dΓ over the fits, and the normal mixture for its logarithm.
    fn build_integral_mixture(
        &self,
        integrand: impl Fn(usize, f64) -> f64,
        equivalent_effort: f64,
    ) -> (f64, Vec<LogNormalComponent>) {
        let terms = GRID.rates.map_with_location(|index, _, rate| integrand(index, rate).max(MIN_TERM));
        let (t, mut mean) = (equivalent_effort.max(MIN_EFFORT), 0.0);
        let yields = compute_yield_terms(t);
        let build_component = |member: &EnsembleMember| {
            mean += member.weight * member.fit.masses.dot(&terms);
            let (_, extra_variance) = self.estimate_log_new_types(member, t, &yields);
            member.build_component(member.fit.compute_log_sum(&terms), &terms, extra_variance)
        };
        let components = self.members.iter().map(build_component).collect();
        (mean, components)
    }
}
