//! The adjustment for sequential data, whose drifting rates raise both the mean and the variance of ln Δ(t).

use crate::{Blocks, Burstiness};

/// Bursty types indicate changing topics, and new topics keep the curve closer to its tangent at 0. ln Δ(t) is
/// moved toward that tangent by this fraction per unit of burstiness, up to [`MAX_TANGENT_WEIGHT`].
const TANGENT_WEIGHT_PER_BURSTINESS: f64 = 6.0;
const MAX_TANGENT_WEIGHT: f64 = 0.5;
/// Standard deviation that drift adds to ln Δ(1) with no bend, divided by the square root of the burstiness.
const DRIFT_SD: f64 = 0.45;
/// Increase in [`DRIFT_SD`] per unit of bend.
const DRIFT_SD_PER_BEND: f64 = 0.45;

/// The evidence of drift in a sequence. The default is no drift, as for independent draws.
#[derive(Clone, Copy, Debug, Default)]
pub struct Drift {
    /// The log excess of types confined to one block, minus its standard deviation under shuffling.
    burstiness: f64,
    /// The squared coefficient of variation, beyond Poisson, of the number of types exclusive to a block.
    overdispersion: f64,
    /// The length of a block as a fraction of the sequence.
    block_fraction: f64,
}

impl Drift {
    /// Estimates the drift from `blocks`.
    pub fn new(blocks: &Blocks) -> Self {
        let Burstiness { log_excess, null_sd } = blocks.compute_burstiness();
        Self {
            burstiness: (log_excess - null_sd).max(0.0),
            overdispersion: blocks.compute_overdispersion().variance,
            block_fraction: 1.0 / blocks.counts.len() as f64,
        }
    }

    /// Returns the fraction by which ln Δ(t) is moved toward its tangent at 0.
    pub fn compute_tangent_weight(self) -> f64 {
        (TANGENT_WEIGHT_PER_BURSTINESS * self.burstiness).min(MAX_TANGENT_WEIGHT)
    }

    /// Returns the variance that drift adds to ln Δ(`t`). Burstiness and overdispersion measure the same
    /// effect, so the larger of their two variances is used.
    pub fn compute_variance(self, t: f64, bend: f64) -> f64 {
        // A short continuation averages over fewer topics, so the factor grows as `t` falls below 1.
        let sd_factor = DRIFT_SD / t.clamp(0.01, 1.0).powf(0.25) + DRIFT_SD_PER_BEND * bend;
        // The sample and its continuation are each a mean over their blocks, and the two variances add.
        let variance_of_means =
            self.overdispersion * (self.block_fraction + (self.block_fraction / t).min(1.0));
        (self.burstiness * sd_factor.powi(2)).max(variance_of_means.ln_1p())
    }
}
