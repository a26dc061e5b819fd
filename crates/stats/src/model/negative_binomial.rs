//! Fisher's model (Fisher, Corbet & Williams 1943): the rates are gamma-distributed.
//!
//! Then η_(x+1)/η_x = q·(x + α)/(x + 1). α = 0 is the log-series, and α between −1 and 0 is allowed.

use serde::{Deserialize, Serialize};
use statrs::function::gamma::ln_gamma;

use crate::solve::find_root_bisection;
use crate::{Parameters, UndefinedReason};

/// The search interval for 1 + α. At its upper end all types have nearly the same rate.
const SHAPE_BOUNDS: (f64, f64) = (1e-3, 1e4);
const MIN_Q: f64 = 1e-18;

/// A fitted negative binomial model.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct NegativeBinomial {
    /// The shape α of the gamma distribution.
    pub alpha: f64,
    /// The parameter q = β/(1 + β), where β is the scale of the gamma distribution.
    pub q: f64,
    /// The expected count η_1, which is set to n_1.
    pub singletons: f64,
    /// The number K of fitted rows.
    pub terms: usize,
}

impl NegativeBinomial {
    /// Maximizes the multinomial likelihood of `counts` n_1 … n_K.
    ///
    /// # Errors
    ///
    /// Returns an error if `counts` has fewer than 3 rows, or if n_1 = 0.
    pub(crate) fn fit(counts: &[f64]) -> Result<Self, UndefinedReason> {
        if counts.len() < 3 {
            return Err(UndefinedReason::NeedsRows(3));
        }
        if counts[0] == 0.0 {
            return Err(UndefinedReason::NeedsSingletons);
        }
        let build_model = |alpha, q| Self { alpha, q, singletons: counts[0], terms: counts.len() };
        // The likelihood equations equate the model's mean and the sample's mean of x − 1 (for q) and of
        // ψ(x + α) − ψ(1 + α) (for α). Both statistics are cumulative sums with one increment per row.
        let observed_mean = compute_cumulative_mean(counts.iter().copied(), |_| 1.0);
        let fit_q = |alpha| {
            let compute_mean_error = |log_q: f64| {
                compute_cumulative_mean(build_model(alpha, log_q.exp()).iter_fitted_ratios(), |_| 1.0)
                    - observed_mean
            };
            build_model(alpha, find_root_bisection(MIN_Q.ln(), 0.0, compute_mean_error).exp())
        };
        let log_shape = find_root_bisection(SHAPE_BOUNDS.0.ln(), SHAPE_BOUNDS.1.ln(), |log_shape| {
            let alpha = log_shape.exp_m1();
            let increment = |x: f64| 1.0 / (x + alpha);
            compute_cumulative_mean(fit_q(alpha).iter_fitted_ratios(), increment)
                - compute_cumulative_mean(counts.iter().copied(), increment)
        });
        Ok(fit_q(log_shape.exp_m1()))
    }

    /// Returns a summary of the fit.
    pub fn to_parameters(self) -> Parameters {
        Parameters::NegativeBinomial { alpha: self.alpha, q: self.q, terms: self.terms }
    }

    /// Yields η_x/η_1 for x = 1 … K.
    fn iter_fitted_ratios(self) -> impl Iterator<Item = f64> {
        self.iter_ratios().take(self.terms)
    }

    /// Yields η_x/η_1 for x = 1, 2, ….
    fn iter_ratios(self) -> impl Iterator<Item = f64> {
        (1..).scan(1.0, move |ratio, x: u32| {
            let factor = self.q * (f64::from(x) + self.alpha) / f64::from(x + 1);
            Some(std::mem::replace(ratio, *ratio * factor))
        })
    }

    /// Yields the expected counts η_1, η_2, ….
    pub fn iter_expected_counts(self) -> impl Iterator<Item = f64> {
        self.iter_ratios().map(move |ratio| self.singletons * ratio)
    }

    /// Computes Δ(t), which is infinite at `t` = ∞ unless α > 0.
    pub fn predict_new_types(self, t: f64) -> f64 {
        let log_series = (self.q * t).ln_1p();
        let growth =
            if self.alpha == 0.0 { log_series } else { -(-self.alpha * log_series).exp_m1() / self.alpha };
        self.singletons * growth / self.q
    }

    /// Computes the number of types per unit of ln λ at λ = `rate`.
    pub fn compute_density(self, rate: f64) -> f64 {
        let Self { alpha, q, singletons, .. } = self;
        singletons / q * (alpha * (rate / q).ln() - rate * (1.0 - q) / q - ln_gamma(1.0 + alpha)).exp()
    }
}

/// Computes the mean of `increment`(1) + … + `increment`(x − 1), with `weights` on x = 1, 2, ….
fn compute_cumulative_mean(weights: impl Iterator<Item = f64>, increment: impl Fn(f64) -> f64) -> f64 {
    let (mut cumulative_sum, mut weighted_sum, mut total_weight) = (0.0, 0.0, 0.0);
    for (x, weight) in (1..).zip(weights) {
        weighted_sum += weight * cumulative_sum;
        total_weight += weight;
        cumulative_sum += increment(f64::from(x));
    }
    weighted_sum / total_weight
}
