//! The classical nonparametric estimators of the total number of types. Each estimates a lower bound.

use serde::{Deserialize, Serialize};

use crate::estimate::chao;
use crate::interval::Z_95;
use crate::{IntervalEstimate, Spectrum, UndefinedReason};

/// Maximum count of a type that ACE and ICE treat as rare.
const ACE_CUTOFF: usize = 10;
/// Relative step of the central differences in the delta method.
const FINITE_DIFFERENCE_STEP: f64 = 1e-6;

/// An estimator of the total number of types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum RichnessEstimator {
    /// Chao's lower bound for abundance data.
    Chao1,
    /// The bias-corrected form of Chao1.
    #[serde(rename = "chao1-bc")]
    Chao1Corrected,
    /// The improved Chao1, which also uses n_3 and n_4.
    IChao1,
    /// The abundance-based coverage estimator.
    Ace,
    /// Chao's lower bound for incidence data.
    Chao2,
    /// The bias-corrected form of Chao2.
    #[serde(rename = "chao2-bc")]
    Chao2Corrected,
    /// The improved Chao2, which also uses n_3 and n_4.
    IChao2,
    /// The incidence-based coverage estimator.
    Ice,
    /// The first-order jackknife.
    Jackknife1,
    /// The second-order jackknife.
    Jackknife2,
}

/// An estimate of the total number of types, seen or not.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RichnessEstimate {
    /// The estimate, with a 95% confidence interval.
    pub total_types: IntervalEstimate,
    pub standard_error: f64,
}

impl RichnessEstimator {
    /// Applies each estimator for abundance or for incidence to `spectrum`, whose size must be at least 2. Chao1 or
    /// Chao2 is first.
    pub fn estimate_all(spectrum: &Spectrum) -> Vec<(Self, Result<RichnessEstimate, UndefinedReason>)> {
        let estimators = match spectrum.units() {
            None => [Self::Chao1, Self::Chao1Corrected, Self::IChao1, Self::Ace],
            Some(_) => [Self::Chao2, Self::Chao2Corrected, Self::IChao2, Self::Ice],
        };
        estimators
            .into_iter()
            .chain([Self::Jackknife1, Self::Jackknife2])
            .map(|estimator| (estimator, estimator.estimate_richness(spectrum)))
            .collect()
    }

    fn count_required_rows(self) -> usize {
        match self {
            Self::Ace | Self::Ice => ACE_CUTOFF,
            Self::IChao1 | Self::IChao2 => 4,
            _ => 2,
        }
    }

    /// Estimates the number of unseen types from `counts`, which are n_1 … n_10, and the sample's size `n`.
    fn estimate_unseen_types(self, counts: &[f64], n: f64) -> f64 {
        let (n_1, n_2, n_3) = (counts[0], counts[1], counts[2]);
        let n_4 = if counts[3] == 0.0 { 1.0 } else { counts[3] };
        let compute_ichao = |outer_factor: f64, inner_factor: f64| {
            chao::estimate_unseen_types(n, n_1, n_2)
                + outer_factor * n_3 / (4.0 * n_4) * (n_1 - inner_factor * n_2 * n_3 / (2.0 * n_4)).max(0.0)
        };
        let bias_corrected = n_1 * (n_1 - 1.0) / (2.0 * (n_2 + 1.0));
        match self {
            Self::Chao1 | Self::Chao2 => chao::estimate_unseen_types(n, n_1, n_2),
            Self::Chao1Corrected => bias_corrected,
            Self::Chao2Corrected => (n - 1.0) / n * bias_corrected,
            Self::IChao1 => compute_ichao(1.0, 1.0),
            Self::IChao2 => compute_ichao(((n - 3.0) / n).max(0.0), (n - 3.0) / (n - 1.0)),
            Self::Ace => estimate_unseen_by_coverage(counts, 1.0, 1.0),
            Self::Ice => {
                let (n_1, n_2) = if n_2 == 0.0 { (n_1 - 1.0, 1.0) } else { (n_1, n_2) };
                let singleton_factor = (n - 1.0) * n_1 / ((n - 1.0) * n_1 + 2.0 * n_2);
                estimate_unseen_by_coverage(counts, singleton_factor, n / (n - 1.0))
            }
            Self::Jackknife1 => n_1 * (n - 1.0) / n,
            Self::Jackknife2 => n_1 * (2.0 * n - 3.0) / n - n_2 * (n - 2.0).powi(2) / (n * (n - 1.0)),
        }
    }

    /// Estimates the total number of types. The variance is by the delta method, with the rows multinomial over all
    /// types. The interval is log-normal in the unseen types, so it stays above the observed number (Chao 1987).
    fn estimate_richness(self, spectrum: &Spectrum) -> Result<RichnessEstimate, UndefinedReason> {
        spectrum.is_type_count_exact().ok_or(UndefinedReason::UnknownTail)?;
        if spectrum.tail().is_some_and(|tail| tail.after < self.count_required_rows() as u64) {
            return Err(UndefinedReason::NeedsRows(self.count_required_rows()));
        }
        let (counts, n, observed) =
            (spectrum.collect_first_counts(ACE_CUTOFF), spectrum.size() as f64, spectrum.types() as f64);
        let unseen = if counts[0] == 0.0 { 0.0 } else { self.estimate_unseen_types(&counts, n) };
        if !unseen.is_finite() {
            return Err(UndefinedReason::OnlySingletons);
        } else if unseen < 1e-9 {
            return Ok(estimate_without_unseen_types(spectrum));
        }
        let (mut linear_sum, mut quadratic_sum) = (0.0, 0.0);
        for (index, &count) in counts.iter().enumerate().filter(|&(_, &count)| count > 0.0) {
            let estimate_perturbed = |factor: f64| {
                let mut counts = counts.clone();
                counts[index] *= factor;
                self.estimate_unseen_types(&counts, n)
            };
            // This is the derivative of `unseen` with respect to ln n_x.
            let derivative = (estimate_perturbed(1.0 + FINITE_DIFFERENCE_STEP)
                - estimate_perturbed(1.0 - FINITE_DIFFERENCE_STEP))
                / (2.0 * FINITE_DIFFERENCE_STEP);
            linear_sum += derivative;
            quadratic_sum += derivative * derivative / count;
        }
        let variance =
            (quadratic_sum + unseen - (linear_sum - unseen).powi(2) / (observed + unseen)).max(0.0);
        let factor = (Z_95 * (variance / unseen.powi(2)).ln_1p().sqrt()).exp();
        let interval = IntervalEstimate { value: unseen, low: unseen / factor, high: unseen * factor };
        Ok(RichnessEstimate {
            total_types: interval.map(|unseen| observed + unseen),
            standard_error: variance.sqrt(),
        })
    }
}

/// Estimates the unseen types by ACE if both factors are 1, and by ICE if they are its small-sample corrections.
fn estimate_unseen_by_coverage(counts: &[f64], singleton_factor: f64, variation_factor: f64) -> f64 {
    let sum_terms =
        |term: fn(f64) -> f64| (1..).zip(counts).map(|(x, n)| term(f64::from(x)) * n).sum::<f64>();
    let (types, individuals, pairs) = (sum_terms(|_| 1.0), sum_terms(|x| x), sum_terms(|x| x * (x - 1.0)));
    let uncovered = singleton_factor * counts[0];
    let coverage = (individuals - uncovered) / individuals;
    let squared_cv =
        (variation_factor * types / coverage * pairs / (individuals * (individuals - 1.0)) - 1.0).max(0.0);
    (types * uncovered / individuals + counts[0] * squared_cv) / coverage
}

/// Returns the observed number of types as the estimate. The log-normal interval is undefined with no unseen types,
/// so the interval is derived from the probability e^(−x) that a type with count x is absent from a sample.
fn estimate_without_unseen_types(spectrum: &Spectrum) -> RichnessEstimate {
    let sum_terms =
        |term: fn(f64) -> f64| spectrum.rows().iter().map(|&(x, n)| term(x as f64) * n as f64).sum::<f64>();
    let observed = spectrum.types() as f64;
    let fixed_size_correction = sum_terms(|x| x * (-x).exp()).powi(2) / spectrum.individuals() as f64;
    let standard_error =
        (sum_terms(|x| (-x).exp() - (-2.0 * x).exp()) - fixed_size_correction).max(0.0).sqrt();
    let high = (observed + Z_95 * standard_error) / (1.0 - sum_terms(|x| (-x).exp()) / observed);
    RichnessEstimate {
        total_types: IntervalEstimate { value: observed, low: observed, high },
        standard_error,
    }
}
