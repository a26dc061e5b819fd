//! Confidence intervals for coverage and Hill numbers, from their bootstrap distribution.

use crate::IntervalEstimate;
use crate::interval::Z_95;

/// Factor on the extra upper margin of the coverage. A finite list of types is exhausted sooner than the forecast
/// predicts.
const COVERAGE_UPPER_MARGIN_FACTOR: f64 = 1.5;

/// The coverage deficit, q0, ln q1 and 1/q2 at one size. On these scales each is nearly linear in the spectrum.
pub type LinearStatistics = [f64; 4];

/// The distances from an estimate to the lower and the upper limit of its 95% interval.
pub type Margins = [f64; 2];

/// The estimates at one size, with their uncertainty.
pub struct BootstrapDistribution {
    /// The estimates from the sample.
    pub value: LinearStatistics,
    /// The estimates from each resample.
    pub resampled: Vec<LinearStatistics>,
    /// The uncertainty that the resamples exclude: that of the forecast, or of the counts in a censored tail.
    pub extra_margins: [Margins; 4],
}

/// Returns the sample standard deviation of `values`.
pub fn compute_standard_deviation(values: impl ExactSizeIterator<Item = f64> + Clone) -> f64 {
    let count = values.len() as f64;
    let mean = values.clone().sum::<f64>() / count;
    (values.map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0)).sqrt()
}

impl BootstrapDistribution {
    /// Creates a distribution with no extra margins.
    pub fn new(value: LinearStatistics, resampled: Vec<LinearStatistics>) -> Self {
        Self { value, resampled, extra_margins: Default::default() }
    }

    /// Moves the value and each resample linearly toward those of `other`, by `fraction` of the distance.
    pub fn interpolate_toward(mut self, other: &Self, fraction: f64) -> Self {
        let pairs = self.resampled.iter_mut().zip(&other.resampled).chain([(&mut self.value, &other.value)]);
        for (start, end) in pairs.flat_map(|(start, end)| start.iter_mut().zip(end)) {
            *start += fraction * (end - *start);
        }
        self
    }

    /// Moves each resample along the curve to the sample's coverage. The curve is approximated by the secant
    /// through `below` and `above`, its values at a slightly smaller and a slightly larger size.
    pub fn condition_on_coverage(&mut self, below: LinearStatistics, above: LinearStatistics) {
        let coverage_increase = below[0] - above[0];
        if coverage_increase <= 0.0 {
            return;
        }
        for index in 1..4 {
            let slope = (above[index] - below[index]) / coverage_increase;
            for resample in &mut self.resampled {
                resample[index] += slope * (resample[0] - self.value[0]);
            }
            // More unseen types also mean a lower coverage, so the two errors are correlated and add linearly.
            for side in 0..2 {
                self.extra_margins[index][side] += slope.abs() * self.extra_margins[0][side];
            }
        }
    }

    fn compute_standard_error(&self, index: usize) -> f64 {
        compute_standard_deviation(self.resampled.iter().map(|resample| resample[index]))
    }

    /// Returns the coverage with a 95% interval. The deficit is proportional to the number of singletons, so it has
    /// the score interval of a Poisson count, which is also valid at zero.
    pub fn estimate_coverage(&self) -> IntervalEstimate {
        let (deficit, sd, [below, above]) =
            (self.value[0], self.compute_standard_error(0), self.extra_margins[0]);
        let shift = (Z_95 * sd).powi(2) / (2.0 * deficit.max(sd).max(f64::MIN_POSITIVE));
        let half_width = (2.0 * shift * deficit + shift * shift).sqrt();
        let low = deficit - (half_width - shift).hypot(COVERAGE_UPPER_MARGIN_FACTOR * below);
        let high = deficit + (half_width + shift).hypot(above);
        IntervalEstimate { value: deficit, low, high }.map(|deficit| (1.0 - deficit).clamp(0.0, 1.0))
    }

    /// Returns the Hill number of `order` 0, 1 or 2, with a log-normal 95% interval.
    pub fn estimate_hill_number(&self, order: usize) -> IntervalEstimate {
        let index = order + 1;
        let (linear, sd, extra) =
            (self.value[index], self.compute_standard_error(index), self.extra_margins[index]);
        let (value, log_sd, [below, above]) = match order {
            0 => (
                linear,
                sd / linear,
                [-(-(extra[0] / linear).min(0.999)).ln_1p(), (extra[1] / linear).ln_1p()],
            ),
            1 => (linear.exp(), sd, extra),
            _ => (1.0 / linear, sd / linear, [extra[1], extra[0]].map(|margin| (margin / linear).ln_1p())),
        };
        let compute_factor = |log_margin: f64| (Z_95 * log_sd).hypot(log_margin).min(100.0).exp();
        IntervalEstimate { value, low: value / compute_factor(below), high: value * compute_factor(above) }
    }
}
