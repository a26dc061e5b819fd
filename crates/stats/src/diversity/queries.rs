//! The methods of [`Analysis`] that estimate the diversity of one sample.

use super::bootstrap::MAX_RARE_COUNT;
use super::cache::BootstrapCache;
use super::curve::DiversityCurve;
use super::options::{Estimator, Level, Standardization};
use super::results::{Diversity, HillNumbers};
use super::richness::RichnessEstimator;
use crate::{Analysis, Effort, IntervalEstimate, UndefinedReason};

/// Number of default sizes up to the sample's size n, and also between n and 2n.
const SIZES_PER_SIDE: u32 = 20;

/// Returns integers from 1 to 2`n` that include `n`. They are densest near 1, where the curvature is largest.
fn list_default_sizes(n: f64) -> Vec<f64> {
    let step_count = f64::from(SIZES_PER_SIDE);
    let quadratic_span = (n - step_count).max(0.0);
    let rarefied = (0..SIZES_PER_SIDE)
        .map(f64::from)
        .map(|step| n.min(1.0 + step + quadratic_span * (step / (step_count - 1.0)).powi(2)));
    let extrapolated = (1..=SIZES_PER_SIDE).map(|step| n + n * f64::from(step) / step_count);
    let mut sizes: Vec<f64> = rarefied.chain(extrapolated).map(f64::round).collect();
    sizes.dedup();
    sizes
}

impl BootstrapCache {
    /// Resamples the spectrum of `analysis`, using its forecast for independent draws and its seed.
    pub fn new(analysis: &Analysis) -> Self {
        let spectrum = &analysis.sample().spectrum;
        let row_weights = analysis.compute_row_weights(spectrum.count_known_rows(MAX_RARE_COUNT));
        let population = analysis.get_iid_forecast().compute_population();
        Self::from_population(spectrum, &population, &row_weights, analysis.settings().seed)
    }
}

impl Analysis {
    /// Estimates coverage and Hill numbers at the default sizes, from 1 to twice the sample's size. The intervals
    /// hold the quantity `standardization` fixed.
    ///
    /// # Errors
    ///
    /// Returns an [`UndefinedReason`] if the sample's size is below 2, or if a censored tail hides n_2 or has an
    /// unknown number of types.
    pub fn compute_diversity_curve(
        &self,
        estimator: Estimator,
        standardization: Standardization,
    ) -> Result<Vec<HillNumbers>, UndefinedReason> {
        let curve = DiversityCurve::new(self, estimator)?;
        let sizes = list_default_sizes(self.sample().total_size() as f64);
        Ok(sizes.into_iter().map(|size| self.evaluate_curve(&curve, size, standardization)).collect())
    }

    /// Estimates coverage and Hill numbers at `level`.
    ///
    /// # Errors
    ///
    /// Returns [`UndefinedReason::BeyondHorizon`] if `level` needs too much effort, and otherwise the errors of
    /// [`Self::compute_diversity_curve`].
    pub fn compute_hill_numbers(
        &self,
        estimator: Estimator,
        level: Level,
    ) -> Result<HillNumbers, UndefinedReason> {
        let Level { standardization, value } = level;
        let curve = DiversityCurve::new(self, estimator)?;
        let size = match standardization {
            Standardization::Size if Effort::new(value / self.sample().total_size() as f64).is_err() => {
                return Err(UndefinedReason::BeyondHorizon);
            }
            Standardization::Size => value,
            Standardization::Coverage => {
                self.sample().include_optical_duplicates(curve.find_size_for_coverage(value)?)
            }
        };
        Ok(self.evaluate_curve(&curve, size, standardization))
    }

    /// Evaluates `curve` at a `size` that includes optical duplicates. The first individual is never one.
    fn evaluate_curve(
        &self,
        curve: &DiversityCurve,
        size: f64,
        standardization: Standardization,
    ) -> HillNumbers {
        let m = self.sample().exclude_optical_duplicates(size).max(1.0);
        HillNumbers { size, ..curve.evaluate_at(m, standardization) }
    }

    /// Estimates the diversity of the sample and of its population, with a point at each of `levels`. If `levels`
    /// is empty, the points are those of [`Self::compute_diversity_curve`].
    ///
    /// ```
    /// use unseen_stats::diversity::{Estimator, Standardization};
    /// use unseen_stats::{Analysis, EntityKind, Sample, Settings, Spectrum};
    ///
    /// let sample = Sample::unordered(Spectrum::complete([(25, 4)])?, EntityKind::Species);
    /// let analysis = Analysis::new(sample, Settings::default());
    /// let diversity = analysis.diversity(Estimator::Forecast, Standardization::Size, &[]).or(Err("too few"))?;
    ///
    /// // Every Hill number of four equally common species is 4.
    /// assert!(diversity.observed.orders.iter().flatten().all(|q| (q.value - 4.0).abs() < 1e-9));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns the errors of [`Self::compute_diversity_curve`]. The error of a single level is stored in
    /// [`Diversity::points`] instead.
    pub fn diversity(
        &self,
        estimator: Estimator,
        standardization: Standardization,
        levels: &[Level],
    ) -> Result<Diversity, UndefinedReason> {
        let (curve, spectrum) = (DiversityCurve::new(self, estimator)?, &self.sample().spectrum);
        let points = match levels {
            [] => self.compute_diversity_curve(estimator, standardization)?.into_iter().map(Ok).collect(),
            _ => levels.iter().map(|&level| self.compute_hill_numbers(estimator, level)).collect(),
        };
        let richness = RichnessEstimator::estimate_all(spectrum);
        let total_types = match estimator {
            Estimator::Chao => richness[0].1?.total_types,
            Estimator::Forecast => IntervalEstimate::from_lower_bound(
                spectrum.types() as f64 + self.compute_unseen_lower_bound().unwrap_or(0.0),
            ),
        };
        let observed = self.evaluate_curve(&curve, self.sample().total_size() as f64, Standardization::Size);
        let asymptote = curve.estimate_asymptote(total_types);
        Ok(Diversity { estimator, standardization, observed, points, asymptote, richness })
    }
}
