//! The fitted measures of rates, with their expected spectra and the observed spectrum.

use serde::{Deserialize, Serialize};

use super::{Analysis, Method, UndefinedReason};
use crate::bound::{ExtremalMeasure, Kernel};
use crate::forecast::Forecast;
use crate::population::{ANSCOMBE_OFFSET, Atom, integrate_over_atoms};
use crate::{Discrete, Effort, NegativeBinomial, model, sort_by_value};

/// The number of rows that are kept even if they are above the maximum observed frequency.
const MIN_ROWS: u64 = 10;
/// The rates at which a density is evaluated, as 10·log₁₀ λ.
const DENSITY_LOG_RATES: std::ops::RangeInclusive<i32> = -60..=20;

/// The fitted models of one sample. All of them assume i.i.d. sampling.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Models {
    /// The effort of the extremal measures.
    pub t: Effort,
    /// The counts n_1, n_2, ….
    pub observed: Vec<f64>,
    /// The fit of each model that is defined for the sample.
    pub fits: Vec<ModelFit>,
    pub negative_binomial: Result<NegativeBinomial, UndefinedReason>,
    pub discrete: Discrete,
    /// The measure that attains the LP's lower bound at `t`, if there is one.
    pub lower_extremal_measure: Option<ExtremalMeasure>,
    /// The measure that attains the LP's upper bound at `t`, if there is one.
    pub upper_extremal_measure: Option<ExtremalMeasure>,
}

/// The expected spectrum and the density of rates under one model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ModelFit {
    pub method: Method,
    /// The expected counts η_1, η_2, ….
    pub expected: Vec<f64>,
    /// Pairs of λ and the number of types per unit of ln λ. The list is empty for the discrete model.
    pub density: Vec<(f64, f64)>,
}

/// Computes the residual of the Poisson count `observed` from the mean `expected`, in standard deviations.
///
/// It uses Anscombe's square-root transform, whose standard deviation is about ½ even for rows that are nearly empty.
pub fn compute_anscombe_residual(observed: f64, expected: f64) -> f64 {
    2.0 * ((observed + ANSCOMBE_OFFSET).sqrt() - (expected + ANSCOMBE_OFFSET).sqrt())
}

impl Analysis {
    /// Fits every model, and finds the LP's extremal measures at the effort `t`.
    pub fn fit_models(&self, t: Effort) -> Models {
        let mut observed = self.collect_counts(model::DEFAULT_TERMS);
        observed.truncate(self.sample.spectrum.max_frequency().max(MIN_ROWS).min(usize::MAX as u64) as usize);
        let compute_expected = |atoms: &[Atom], kernel: Kernel| {
            (1..=observed.len())
                .map(|x| integrate_over_atoms(atoms, |rate| kernel.compute_pmf(x, rate)))
                .collect()
        };

        let (forecast_atoms, discrete) =
            (self.get_iid_forecast().compute_population(), self.get_discrete_model().clone());
        let density = Forecast::compute_density(&forecast_atoms);
        let mut fits = vec![ModelFit {
            method: Method::Forecast,
            expected: compute_expected(&forecast_atoms, self.kernel()),
            density,
        }];
        fits.extend(self.get_negative_binomial().map(|fit| {
            let rates = DENSITY_LOG_RATES.map(|tenths| 10_f64.powf(f64::from(tenths) / 10.0));
            // A narrow mode could fall between the grid rates, so rates are added around it.
            let (mode, width) = (fit.alpha * fit.q / (1.0 - fit.q), fit.alpha.recip().sqrt());
            let rates_near_mode =
                (-8..=8).map(|half_widths| mode * (f64::from(half_widths) / 2.0 * width).exp());
            let mut rates: Vec<f64> = rates.chain(rates_near_mode.filter(|_| fit.alpha > 4.0)).collect();
            sort_by_value(&mut rates, |&rate| rate);
            ModelFit {
                method: Method::NegativeBinomial,
                expected: fit.iter_expected_counts().take(observed.len()).collect(),
                density: rates.into_iter().map(|rate| (rate, fit.compute_density(rate))).collect(),
            }
        }));
        fits.push(ModelFit {
            method: Method::Discrete,
            expected: compute_expected(&discrete.atoms, Kernel::Counts),
            density: vec![],
        });

        let [lower, upper] = self.get_iid_lp().find_extremal_measures(t.get());
        Models {
            t,
            observed,
            fits,
            negative_binomial: self.get_negative_binomial(),
            discrete,
            lower_extremal_measure: lower,
            upper_extremal_measure: upper,
        }
    }
}
