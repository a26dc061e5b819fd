//! Standardization of several samples to one size or one coverage.

use super::options::{Estimator, Level, Standardization};
use super::results::HillNumbers;
use super::statistics::SampleStatistics;
use crate::forecast::{Forecast, HORIZON};
use crate::{Analysis, Sample, Spectrum, UndefinedReason, sort_by_value};

/// A sample smaller than this fraction of the median size is ignored when the common level is chosen.
const OUTLIER_FRACTION: f64 = 0.1;
/// Minimum coverage deficit of the common level, since no sample is certain to have a coverage of 1.
const MIN_DEFICIT: f64 = 1e-4;

/// The diversity of a sample at the common level, or the reason why it is undefined there.
pub type StandardizedDiversity = Result<HillNumbers, UndefinedReason>;

fn has_repeated_types(spectrum: &Spectrum) -> bool {
    spectrum.types() > spectrum.get_count(1)
}

/// Estimates the coverage of `spectrum`. Returns `None` if its size is below 2 or its number of types is unknown.
pub fn estimate_coverage(spectrum: &Spectrum) -> Option<f64> {
    (spectrum.size() > 1 && spectrum.is_type_count_exact())
        .then(|| 1.0 - SampleStatistics::from_spectrum(spectrum).compute_deficit())
}

fn estimate_coverage_at_double_size(spectrum: &Spectrum, estimator: Estimator) -> f64 {
    let statistics = SampleStatistics::from_spectrum(spectrum);
    1.0 - match estimator {
        Estimator::Forecast => {
            statistics.compute_deficit() * Forecast::fit_iid(spectrum).compute_slope_ratio(1.0)
        }
        Estimator::Chao => statistics.extrapolate_to(2.0 * spectrum.size() as f64)[0],
    }
}

/// Returns the highest level that all `samples` reach at twice their size (Chao et al. 2014). A coverage is rounded
/// down. Outliers, and samples that cannot be extrapolated, are ignored unless there are no others.
pub fn choose_common_level<'a>(
    samples: impl IntoIterator<Item = &'a Sample>,
    estimator: Estimator,
    standardization: Standardization,
) -> Level {
    let (mut eligible, ineligible): (Vec<_>, Vec<_>) = samples
        .into_iter()
        .partition(|sample| has_repeated_types(&sample.spectrum) && sample.spectrum.is_type_count_exact());
    sort_by_value(&mut eligible, |sample| sample.total_individuals() as f64);
    let median = eligible.get(eligible.len() / 2).map_or(0, |sample| sample.total_individuals());
    // With at most three samples, none is treated as an outlier.
    let min_individuals = if eligible.len() > 3 { OUTLIER_FRACTION * median as f64 } else { 0.0 };
    eligible.retain(|sample| sample.total_individuals() as f64 >= min_individuals);
    let samples = if eligible.is_empty() { ineligible } else { eligible }.into_iter();
    let value = match standardization {
        Standardization::Size => samples.map(|sample| 2 * sample.total_size()).min().unwrap_or(1) as f64,
        Standardization::Coverage => {
            // A sample whose coverage is already at least `min_coverage` cannot lower it, so it needs no fit.
            let update_min = |min_coverage: f64, spectrum| match estimate_coverage(spectrum) {
                Some(observed) if observed >= min_coverage => min_coverage,
                _ => min_coverage.min(estimate_coverage_at_double_size(spectrum, estimator)),
            };
            let spectra = samples.map(|sample| &sample.spectrum);
            round_coverage_down(spectra.filter(|spectrum| spectrum.size() > 1).fold(1.0, update_min))
        }
    };
    Level { standardization, value }
}

/// Rounds `value` down so that the smaller of the coverage and its deficit has two significant digits.
fn round_coverage_down(value: f64) -> f64 {
    let deficit = (1.0 - value).max(MIN_DEFICIT);
    let scale = 10_f64.powf(1.0 - deficit.min(value.max(1e-12)).log10().floor());
    ((scale * (1.0 - deficit)).floor() / scale).max(1e-12)
}

impl Analysis {
    /// Estimates the sample's diversity at the common `level` of a comparison. `is_incidence` is whether the
    /// compared samples are measured in sampling units.
    ///
    /// # Errors
    ///
    /// Returns an [`UndefinedReason`] if the sample does not match `is_incidence`, if it has only singletons and
    /// `level` is not a size within it, or if `level` needs too much effort. Also returns the errors of
    /// [`Self::compute_hill_numbers`].
    pub fn standardize_diversity(
        &self,
        estimator: Estimator,
        level: Level,
        is_incidence: bool,
    ) -> StandardizedDiversity {
        let (spectrum, total_size) = (&self.sample().spectrum, self.sample().total_size() as f64);
        match level.standardization {
            _ if spectrum.size() < 2 => Err(UndefinedReason::OneIndividual),
            _ if spectrum.units().is_some() != is_incidence => Err(UndefinedReason::MixedDataTypes),
            Standardization::Size if level.value <= total_size => self.compute_hill_numbers(estimator, level),
            _ if !has_repeated_types(spectrum) => Err(UndefinedReason::NoRepeats),
            Standardization::Size if level.value > total_size * (1.0 + HORIZON) => {
                Err(UndefinedReason::BeyondHorizon)
            }
            _ => self.compute_hill_numbers(estimator, level),
        }
    }
}
