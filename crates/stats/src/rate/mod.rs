//! The Poisson rate of one type, estimated from its counts over intervals.

mod intervals;

use serde::{Deserialize, Serialize};
use statrs::function::gamma::{gamma_lr, gamma_ur};

pub use intervals::{Intervals, IntervalsError};

use crate::Analysis;
use crate::solve::find_root_bisection;

/// Above this shape, the Wilson–Hilferty approximation of a gamma quantile is accurate to nine digits.
const LARGE_SHAPE: f64 = 1e5;
/// The 97.5% quantile of the standard normal distribution.
const Z_975: f64 = 1.959_963_984_540_054;
/// Maximum count for which the posterior mean rate is reported. Above it, that mean is close to the count.
const MAX_SMOOTHED_COUNT: u64 = 40;

/// The rate Σ n_i / Σ L_i of counts n_i over lengths L_i, with Garwood's exact 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Rate {
    /// Σ n_i.
    pub count: u64,
    /// Σ L_i.
    pub length: f64,
    #[serde(rename = "intervals")]
    pub interval_count: usize,
    pub rate: f64,
    pub low: f64,
    pub high: f64,
    /// The p-value of Pearson's χ² test that all intervals have the same rate, or `None` if there is only one
    /// interval or the counts are too small for the test.
    #[serde(rename = "steady_p")]
    pub homogeneity_p_value: Option<f64>,
}

impl Intervals {
    /// Estimates one rate for all intervals, and tests whether it is constant.
    pub fn estimate_rate(&self) -> Rate {
        let (count, total_length) =
            self.0.iter().fold((0, 0.0), |sum, interval| (sum.0 + interval.0, sum.1 + interval.1));
        let total_count = count as f64;
        let compute_pearson_term = |&(observed, length): &(u64, f64)| {
            let expected = total_count * length / total_length;
            (observed as f64 - expected).powi(2) / expected
        };
        let degrees_of_freedom = self.0.len() as f64 - 1.0;
        // The χ² approximation needs a mean count of about 1 per interval, and a total above 4.
        let chi_squared = (degrees_of_freedom > 0.0 && total_count > degrees_of_freedom.max(4.0))
            .then(|| self.0.iter().map(compute_pearson_term).sum::<f64>());
        Rate {
            count,
            length: total_length,
            interval_count: self.0.len(),
            rate: total_count / total_length,
            low: if count == 0 {
                0.0
            } else {
                find_gamma_quantile(total_count, 0.025, -Z_975) / total_length
            },
            high: find_gamma_quantile(total_count + 1.0, 0.975, Z_975) / total_length,
            homogeneity_p_value: chi_squared
                .map(|statistic| gamma_ur(degrees_of_freedom / 2.0, (statistic / 2.0).max(1e-300))),
        }
    }
}

/// Finds the quantile at `probability` of Gamma(`shape`, 1). `z_score` is the standard normal quantile there.
fn find_gamma_quantile(shape: f64, probability: f64, z_score: f64) -> f64 {
    let approximation = shape * (1.0 - 1.0 / (9.0 * shape) + z_score / (3.0 * shape.sqrt())).powi(3);
    if shape > LARGE_SHAPE {
        approximation
    } else {
        find_root_bisection(approximation / 2.0, approximation + 1.0, |x| gamma_lr(shape, x) - probability)
    }
}

/// The rate of one type in a sample, on the scale where the sample has length 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TypeRate {
    /// The estimate from the type's count alone.
    pub empirical: Rate,
    /// The mean rate of all types with the same count, or `None` if that count is 0 or above 40.
    pub posterior_mean: Option<f64>,
}

impl Analysis {
    /// Estimates the rate of a type that was seen `count` times. `count` must be 0 or occur in the spectrum.
    pub fn estimate_type_rate(&self, count: u64) -> TypeRate {
        TypeRate {
            empirical: Intervals(vec![(count, 1.0)]).estimate_rate(),
            posterior_mean: (1..=MAX_SMOOTHED_COUNT)
                .contains(&count)
                .then(|| self.compute_posterior_mean_rate(count as usize)),
        }
    }
}
