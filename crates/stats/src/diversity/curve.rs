//! Coverage and Hill numbers as functions of the size m: rarefied below the sample's size n, extrapolated above.

use super::cache::BootstrapCache;
use super::interval::{BootstrapDistribution, LinearStatistics, Margins, compute_standard_deviation};
use super::options::{Estimator, Standardization};
use super::rarefaction::{compute_entropy_bias, compute_rarefaction_terms};
use super::results::HillNumbers;
use super::statistics::SampleStatistics;
use crate::forecast::HORIZON;
use crate::interval::Z_95;
use crate::solve::find_threshold;
use crate::{Analysis, IntervalEstimate, Spectrum, UndefinedReason};

/// The rarefaction and extrapolation curve of one sample. Its sizes exclude optical duplicates.
pub struct DiversityCurve<'a> {
    analysis: &'a Analysis,
    estimator: Estimator,
    cache: &'a BootstrapCache,
    n: f64,
}

/// The changes that the forecast predicts between the sample's size and a larger size.
struct ForecastIncrements {
    /// The ratio of the coverage deficit to that of the sample.
    deficit_ratio: f64,
    /// The forecast's estimates of the coverage deficit, the new types and the increase in entropy.
    estimates: [IntervalEstimate; 3],
}

impl ForecastIncrements {
    /// Extrapolates `statistics` to size `m`, with the new types and the increase in entropy multiplied by `scale`.
    fn apply_to(&self, statistics: &SampleStatistics, scale: f64, m: f64) -> LinearStatistics {
        let [_, new_types, entropy_increase] = self.estimates.map(|estimate| estimate.value * scale);
        [
            statistics.compute_deficit() * self.deficit_ratio,
            statistics.types + new_types,
            statistics.entropy + entropy_increase,
            statistics.compute_concentration(m),
        ]
    }
}

impl<'a> DiversityCurve<'a> {
    /// Creates the curve of the sample of `analysis`, extrapolated by `estimator`.
    ///
    /// # Errors
    ///
    /// Returns an [`UndefinedReason`] if the sample's size is below 2, or if a censored tail hides n_2 or has an
    /// unknown number of types.
    pub fn new(analysis: &'a Analysis, estimator: Estimator) -> Result<Self, UndefinedReason> {
        let spectrum = &analysis.sample().spectrum;
        match spectrum.tail() {
            _ if spectrum.size() < 2 => Err(UndefinedReason::OneIndividual),
            _ if !spectrum.is_type_count_exact() => Err(UndefinedReason::UnknownTail),
            Some(tail) if tail.after < 2 => Err(UndefinedReason::NeedsRows(2)),
            _ => Ok(Self {
                analysis,
                estimator,
                cache: analysis.get_bootstrap_cache(),
                n: spectrum.size() as f64,
            }),
        }
    }

    fn get_spectrum(&self) -> &Spectrum {
        &self.analysis.sample().spectrum
    }

    /// Estimates coverage and Hill numbers at a size `m` ≥ 1. If `standardization` is by coverage, the intervals
    /// are for the Hill numbers at the coverage of this point.
    pub fn evaluate_at(&self, m: f64, standardization: Standardization) -> HillNumbers {
        let estimate = self.estimate_hill_numbers(m, standardization);
        if self.estimator == Estimator::Forecast || m <= self.n {
            return estimate;
        }
        // The bootstrap excludes the bias of Chao's extrapolation, so the intervals are widened to contain the
        // forecast's at the same level.
        let forecast = Self { estimator: Estimator::Forecast, ..*self };
        let matched_size = if standardization == Standardization::Coverage {
            forecast.find_size_for_coverage(estimate.coverage.value).unwrap_or(m)
        } else {
            m
        };
        let matched = forecast.estimate_hill_numbers(matched_size, standardization);
        let forecast_coverage =
            if matched_size == m { matched.coverage } else { forecast.estimate_coverage(m) };
        HillNumbers {
            size: m,
            coverage: estimate.coverage.widen_to_include(forecast_coverage),
            orders: std::array::from_fn(|q| Some(estimate.orders[q]?.widen_to_include(matched.orders[q]?))),
        }
    }

    /// Estimates the coverage at size `m`.
    pub fn estimate_coverage(&self, m: f64) -> IntervalEstimate {
        self.compute_distribution(m, true).estimate_coverage()
    }

    /// Estimates coverage and Hill numbers at size `m`, with intervals from this curve's estimator alone.
    fn estimate_hill_numbers(&self, m: f64, standardization: Standardization) -> HillNumbers {
        // No size is below 1, so a resample at m = 1 cannot be moved to match a coverage.
        let standardization = if m == 1.0 { Standardization::Size } else { standardization };
        let mut distribution = self.compute_distribution(m, true);
        let coverage = distribution.estimate_coverage();
        if standardization == Standardization::Coverage {
            let [below, above] =
                [(m / 1.05).max(1.0), m * 1.05].map(|m| self.compute_distribution(m, false).value);
            distribution.condition_on_coverage(below, above);
        }
        // m individuals have between 1 and m types. At a fixed coverage m is uncertain, so it is no upper bound.
        let (min, max) = match (self.get_spectrum().units(), standardization) {
            (Some(_), _) => (0.0, f64::INFINITY),
            (None, Standardization::Size) => (1.0, m),
            (None, Standardization::Coverage) => (1.0, f64::INFINITY),
        };
        let mut orders =
            [0, 1, 2].map(|q| distribution.estimate_hill_number(q).map(|value| value.clamp(min, max)));
        // Enforce q2 ≤ q1 ≤ q0, which the separate estimators can violate if almost all types are singletons.
        for q in (1..3).filter(|_| self.estimator == Estimator::Forecast && m > self.n) {
            let upper_bound = orders[q - 1].value;
            orders[q] = IntervalEstimate {
                value: orders[q].value.min(upper_bound),
                low: orders[q].low.min(upper_bound),
                ..orders[q]
            };
        }
        HillNumbers { size: m, coverage, orders: self.mask_censored_orders(orders) }
    }

    /// Removes q1 and q2 if the spectrum is censored, because they depend on the counts of the most frequent types.
    fn mask_censored_orders(&self, [q0, q1, q2]: [IntervalEstimate; 3]) -> [Option<IntervalEstimate>; 3] {
        let is_complete = self.get_spectrum().tail().is_none();
        [Some(q0), is_complete.then_some(q1), is_complete.then_some(q2)]
    }

    /// Estimates the Hill numbers of the population, with `richness` as q0.
    pub fn estimate_asymptote(&self, richness: IntervalEstimate) -> [Option<IntervalEstimate>; 3] {
        let compute_limit = |statistics: &SampleStatistics| {
            [
                0.0,
                statistics.types,
                statistics.asymptotic_entropy,
                statistics.compute_concentration(f64::INFINITY),
            ]
        };
        let BootstrapCache { observed, resampled, .. } = self.cache;
        let entropy_increase = self.estimate_entropy_increase(f64::INFINITY);
        let estimates = [IntervalEstimate::default(), IntervalEstimate::default(), entropy_increase];
        let increments = ForecastIncrements { deficit_ratio: 0.0, estimates };
        let forecast = self.apply_increments(&increments, f64::INFINITY, true);
        let forecast_q1 = forecast.estimate_hill_number(1);
        let distribution = match self.estimator {
            Estimator::Forecast => forecast,
            Estimator::Chao => BootstrapDistribution::new(
                compute_limit(observed),
                resampled.iter().map(compute_limit).collect(),
            ),
        };
        let q2 = match distribution.value[3] {
            // No two occurrences are of the same type. By the rule of three, at most 3 such pairs are expected.
            ..=0.0 => IntervalEstimate::from_lower_bound(
                (self.n - 1.0) / self.n * observed.occurrences.powi(2) / 6.0,
            ),
            _ => distribution.estimate_hill_number(2),
        };
        let min = if self.get_spectrum().units().is_some() { 0.0 } else { 1.0 };
        self.mask_censored_orders(
            [richness, distribution.estimate_hill_number(1).widen_to_include(forecast_q1), q2]
                .map(|estimate| estimate.map(|value| value.max(min))),
        )
    }

    /// Finds the minimum size at which the curve reaches `coverage`.
    ///
    /// # Errors
    ///
    /// Returns [`UndefinedReason::BeyondHorizon`] if that needs an effort above [`HORIZON`].
    pub fn find_size_for_coverage(&self, coverage: f64) -> Result<f64, UndefinedReason> {
        let compute_deficit = |m: f64| match self.estimator {
            Estimator::Forecast if m > self.n => {
                self.cache.observed.compute_deficit() * self.compute_deficit_ratio(m)
            }
            _ => self.compute_distribution(m, false).value[0],
        };
        let is_met = |m| compute_deficit(m) <= 1.0 - coverage;
        let max_size = self.n * (1.0 + HORIZON);
        match () {
            () if is_met(1.0) => Ok(1.0),
            () if is_met(self.n) => Ok(find_threshold(1.0, self.n, is_met)),
            () if coverage < 1.0 && is_met(max_size) => Ok(find_threshold(self.n, max_size, is_met)),
            () => Err(UndefinedReason::BeyondHorizon),
        }
    }

    /// Computes the statistics at size `m` for the sample and, if `include_resamples` is set, for each resample.
    fn compute_distribution(&self, m: f64, include_resamples: bool) -> BootstrapDistribution {
        let BootstrapCache { observed, resampled, .. } = self.cache;
        match self.estimator {
            _ if m < self.n && m.fract() > 0.0 => {
                let [below, above] =
                    [m.floor(), m.ceil()].map(|m| self.compute_distribution(m, include_resamples));
                below.interpolate_toward(&above, m.fract())
            }
            _ if m < self.n => self.rarefy_to(m, include_resamples),
            Estimator::Forecast if m > self.n => {
                self.apply_increments(&self.estimate_increments(m), m, include_resamples)
            }
            _ => {
                let resampled = resampled
                    .iter()
                    .filter(|_| include_resamples)
                    .map(|statistics| statistics.extrapolate_to(m));
                BootstrapDistribution::new(observed.extrapolate_to(m), resampled.collect())
            }
        }
    }

    /// Computes the rarefied statistics at an integer size `m` < n.
    fn rarefy_to(&self, m: f64, include_resamples: bool) -> BootstrapDistribution {
        let (BootstrapCache { rows, resamples, observed, resampled, .. }, n) = (self.cache, self.n);
        let compute_terms = |x: f64| {
            let [present, absent, k_ln_k] = compute_rarefaction_terms(x, m, n);
            [x * absent * n / (n - m), present, k_ln_k]
        };
        let convert_sums = |[uncovered, types, k_ln_k]: [f64; 3], statistics: &SampleStatistics| {
            let occurrences = statistics.occurrences * m / n;
            [
                uncovered / statistics.occurrences,
                types,
                occurrences.ln() - k_ln_k / occurrences,
                statistics.compute_concentration(m),
            ]
        };
        let sums = rows.sum_terms(compute_terms);
        let resampled_sums =
            if include_resamples { resamples.sum_terms(sums, compute_terms) } else { vec![] };
        let [deficit_margin, types_margin, ..] =
            convert_sums(rows.compute_tail_margins(compute_terms), observed);
        BootstrapDistribution {
            value: convert_sums(sums, observed),
            resampled: resampled_sums
                .into_iter()
                .zip(resampled)
                .map(|(sums, statistics)| convert_sums(sums, statistics))
                .collect(),
            extra_margins: [deficit_margin, types_margin, 0.0, 0.0].map(|margin| [margin; 2]),
        }
    }

    /// Extrapolates the sample and, if `include_resamples` is set, each resample to size `m` by `increments`.
    fn apply_increments(
        &self,
        increments: &ForecastIncrements,
        m: f64,
        include_resamples: bool,
    ) -> BootstrapDistribution {
        let BootstrapCache { observed, resampled, increment_scales, .. } = self.cache;
        // The resamples already account for this relative margin, so it is subtracted from the forecast's.
        let bootstrap_margin = Z_95 * compute_standard_deviation(increment_scales.iter().copied());
        let compute_extra_margins = |IntervalEstimate { value, low, high }| -> Margins {
            [value - low, high - value]
                .map(|margin| (margin.powi(2) - (bootstrap_margin * value).powi(2)).max(0.0).sqrt())
        };
        let [deficit, new_types, entropy] = increments.estimates.map(compute_extra_margins);
        // The coverage at m = n does not depend on the forecast, so its margin is phased in up to m = 2n.
        let deficit = deficit.map(|margin| margin * (m / self.n - 1.0).min(1.0).sqrt());
        let resampled = resampled.iter().zip(increment_scales).filter(|_| include_resamples);
        BootstrapDistribution {
            value: increments.apply_to(observed, 1.0, m),
            resampled: resampled
                .map(|(statistics, &scale)| increments.apply_to(statistics, scale, m))
                .collect(),
            extra_margins: [deficit, new_types, entropy, [0.0; 2]],
        }
    }

    /// Returns the forecast's ratio of the coverage deficit at size `m` to that at n.
    fn compute_deficit_ratio(&self, m: f64) -> f64 {
        self.analysis.get_forecast().compute_slope_ratio(m / self.n - 1.0)
    }

    fn estimate_increments(&self, m: f64) -> ForecastIncrements {
        let (forecast, t) = (self.analysis.get_forecast(), m / self.n - 1.0);
        let deficit = forecast.estimate_slope(t).map(|slope| slope / self.cache.observed.occurrences);
        ForecastIncrements {
            deficit_ratio: self.compute_deficit_ratio(m),
            estimates: [deficit, forecast.estimate_expected_new_types(t), self.estimate_entropy_increase(m)],
        }
    }

    /// Estimates the increase in a sample's entropy from size n to `m`, which is the decrease in its negative bias.
    fn estimate_entropy_increase(&self, m: f64) -> IntervalEstimate {
        let BootstrapCache { rare_fractions, common_bias_sum, observed, .. } = self.cache;
        let size_ratio = m / self.n;
        let integrand = |atom_index: usize, rate: f64| {
            let mean = self.get_spectrum().kernel().compute_mean(rate);
            let bias_at_m =
                if m.is_finite() { compute_entropy_bias(mean * size_ratio) / size_ratio } else { 0.0 };
            rare_fractions[atom_index]
                * ((1.0 - mean / self.n).max(0.0) * (compute_entropy_bias(mean) - bias_at_m)).max(0.0)
        };
        let rare_sum =
            self.analysis.get_iid_forecast().estimate_integral(integrand, (size_ratio - 1.0).min(HORIZON));
        rare_sum.map(|sum| (sum + common_bias_sum * (1.0 - 1.0 / size_ratio) / 2.0) / observed.occurrences)
    }
}
