//! Confidence and prediction intervals from a mixture of log-normal distributions, one for each fit.

use std::f64::consts::SQRT_2;

use serde::{Deserialize, Serialize};
use statrs::consts::SQRT_2PI;
use statrs::function::erf::erfc;

use crate::IntervalEstimate;
use crate::interval::Z_95;

/// Iteration limit of the quantile search. It suffices even if every step is a bisection.
const MAX_ITERATIONS: usize = 40;
/// The quantile search stops at a Newton step in ln Δ below this. The remaining error is about its square.
const CONVERGENCE_TOLERANCE: f64 = 1e-7;

/// A number of new types, with a 95% prediction interval for the number that will be observed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Prediction {
    /// The point estimate.
    pub new: f64,
    pub low: f64,
    pub high: f64,
}

/// One fit's normal distribution for the logarithm of a quantity such as Δ(t).
pub struct LogNormalComponent {
    /// The mixture weight. The weights of a mixture sum to 1.
    pub weight: f64,
    pub mean: f64,
    pub sd: f64,
}

impl From<Prediction> for IntervalEstimate {
    fn from(Prediction { new, low, high }: Prediction) -> Self {
        Self { value: new, low, high }
    }
}

/// Returns the geometric mean of the mixture.
pub fn compute_geometric_mean(components: &[LogNormalComponent]) -> f64 {
    components.iter().map(|component| component.weight * component.mean).sum::<f64>().exp()
}

/// Returns the central 95% interval of the mixture, widened to contain `value`. It excludes Poisson noise.
pub fn compute_interval(value: f64, components: &[LogNormalComponent]) -> IntervalEstimate {
    let [low, high] = [0.025, 0.975].map(|probability| find_log_quantile(components, probability).exp());
    IntervalEstimate { value, low: low.min(value), high: high.max(value) }
}

impl Prediction {
    /// Predicts a Poisson count that is at most `max_count`, and whose mean follows the mixture `components`.
    pub(super) fn from_mixture(components: &[LogNormalComponent], max_count: f64) -> Self {
        let new = compute_geometric_mean(components).min(max_count);
        // The square root of a Poisson count has a standard deviation of ½, whatever its mean.
        let compute_root_margin = |probability| {
            ((find_log_quantile(components, probability) / 2.0).exp() - new.sqrt()).hypot(Z_95 / 2.0)
        };
        let low = (new.sqrt() - compute_root_margin(0.025)).max(0.0).powi(2);
        let high = (new.sqrt() + compute_root_margin(0.975)).powi(2).min(max_count);
        Self { new, low: if low < 1.0 { 0.0 } else { low }, high }
    }
}

/// Finds the logarithm of the mixture's quantile at `probability` by Newton's method. A step that would leave
/// the bracket is replaced by a bisection.
fn find_log_quantile(components: &[LogNormalComponent], probability: f64) -> f64 {
    let brackets = components
        .iter()
        .map(|component| (component.mean - 2.0 * component.sd, component.mean + 2.0 * component.sd));
    let (mut low, mut high) = brackets.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
    let z_score = Z_95.copysign(probability - 0.5);
    let mut quantile: f64 =
        components.iter().map(|component| component.weight * (component.mean + z_score * component.sd)).sum();
    for _ in 0..MAX_ITERATIONS {
        let (mut cdf, mut density) = (0.0, 0.0);
        for LogNormalComponent { weight, mean, sd } in components {
            let distance = (mean - quantile) / (sd * SQRT_2);
            cdf += weight * erfc(distance) / 2.0;
            density += weight * (-distance * distance).exp() / (sd * SQRT_2PI);
        }
        *(if cdf < probability { &mut low } else { &mut high }) = quantile;
        let candidate = quantile + (probability - cdf) / density;
        if (candidate - quantile).abs() < CONVERGENCE_TOLERANCE {
            return candidate;
        }
        quantile = if low < candidate && candidate < high { candidate } else { low.midpoint(high) };
    }
    quantile
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{ContinuousCDF, Normal};

    use super::*;

    #[test]
    fn quantile_inverts_cdf_of_separated_and_narrow_components() {
        for weight in [1e-6, 0.02, 0.03, 0.5, 0.97, 0.98] {
            for (mean, sd) in [(0.1, 1.0), (-5.0, 1e-3), (5.0, 1e-3), (30.0, 2.0), (0.0, 1e-3)] {
                let components = [
                    LogNormalComponent { weight, mean, sd },
                    LogNormalComponent { weight: 1.0 - weight, mean: 0.0, sd: 0.05 },
                ];
                for probability in [0.025, 0.975] {
                    let quantile = find_log_quantile(&components, probability);
                    let cdf_terms = components.iter().map(|component| {
                        component.weight * Normal::new(component.mean, component.sd).unwrap().cdf(quantile)
                    });
                    assert!((cdf_terms.sum::<f64>() - probability).abs() < 1e-7, "{weight} at {mean} ± {sd}");
                }
            }
        }
    }
}
