//! Evaluation of the estimation methods, and assembly of their outcomes into reports.

use super::{Analysis, Method, Outcome, Point, Report, Series, UndefinedReason};
use crate::diversity::{AccumulationCurve, is_text};
use crate::estimate::{chao, euler, good_toulmin, smoothed};
use crate::qp::compute_mu_scale;
use crate::{Effort, Mu};

/// The number of partial sums in a [`Series`], if the spectrum has that many known rows.
const SERIES_TERMS: usize = 30;

impl Analysis {
    /// Evaluates each of `methods` at the effort `t`.
    ///
    /// ```
    /// use unseen_stats::{Analysis, Effort, Example, Method, Settings};
    ///
    /// let analysis = Analysis::new(Example::Shakespeare.sample(), Settings::default());
    /// let point = analysis.at(Effort::new(1.0)?, &[Method::Forecast, Method::Lp]);
    ///
    /// // Efron and Thisted expect 11,430 new words.
    /// let forecast = point.prediction().ok_or("no forecast")?;
    /// assert!(forecast.low < 11_430.0 && 11_430.0 < forecast.high);
    /// assert!(point.range(Method::Lp).is_some_and(|bounds| bounds.contains(forecast.new)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn at(&self, t: Effort, methods: &[Method]) -> Point {
        let outcomes =
            methods.iter().map(|&method| (method, self.evaluate_method(method, t.get()))).collect();
        Point { t, more: None, sampling_model: self.resolve_sampling_model(), outcomes }
    }

    fn evaluate_method(&self, method: Method, t: f64) -> Outcome {
        let spectrum = &self.sample.spectrum;
        match method {
            Method::Forecast if t.is_infinite() => self.get_lp().evaluate_at_feasible_gamma(t),
            Method::Forecast => Outcome::Prediction(self.get_forecast().predict_new_types(t)),
            Method::Lp => self.get_lp().evaluate_bounds(t),
            Method::Euler => {
                Outcome::Estimate(euler::estimate_new_types(&self.collect_counts(euler::DEFAULT_TERMS), t))
            }
            Method::GoodToulmin | Method::Smoothed | Method::Qp if t.is_infinite() => {
                Outcome::Undefined(UndefinedReason::NeedsFiniteEffort)
            }
            Method::Smoothed if t > 1.0 => Outcome::Estimate(smoothed::estimate_new_types(spectrum, t)),
            Method::GoodToulmin | Method::Smoothed => good_toulmin::estimate_new_types(spectrum, t)
                .map_or_else(Outcome::Diverges, Outcome::Estimate),
            Method::Chao if spectrum.tail().is_some_and(|tail| tail.after < 2) => {
                Outcome::Undefined(UndefinedReason::NeedsRows(2))
            }
            Method::Chao => Outcome::Estimate(chao::estimate_new_types(spectrum, t)),
            Method::Qp => {
                let compute_default_mu = || self.choose_multiplier(t).0 * compute_mu_scale(spectrum, t);
                let mu = self.settings.mu.map_or_else(compute_default_mu, Mu::get);
                Outcome::Interval(self.get_qp().solve_interval(t, mu))
            }
            Method::NegativeBinomial => {
                match self.get_negative_binomial().map(|fit| (fit.predict_new_types(t), fit)) {
                    Err(reason) => Outcome::Undefined(reason),
                    Ok((f64::INFINITY, _)) => Outcome::Undefined(UndefinedReason::InfiniteRichness),
                    Ok((new, fit)) => Outcome::Fitted { new, parameters: fit.to_parameters() },
                }
            }
            Method::Discrete => {
                let fit = self.get_discrete_model();
                Outcome::Fitted { new: fit.predict_new_types(t), parameters: fit.to_parameters() }
            }
        }
    }

    /// Computes the LP's lower bound on the number of unseen types. Returns `None` if the solver fails.
    pub(crate) fn compute_unseen_lower_bound(&self) -> Option<f64> {
        Some(self.evaluate_method(Method::Forecast, f64::INFINITY).to_bounds()?.low)
    }

    /// Builds a report with all data diagnostics, and with each of `methods` evaluated at each of `efforts`.
    pub fn build_report(&self, efforts: &[Effort], methods: &[Method]) -> Report {
        let mut report = self.summarize_data();
        report.diagnostics.extend(self.diagnose_conflicting_rows());
        report.points = efforts.iter().map(|&t| self.at(t, methods)).collect();
        report
    }

    /// Builds a report that needs no fit or LP solve: it has no points, and never has
    /// [`DataDiagnostic::ConflictingRows`](crate::DataDiagnostic::ConflictingRows).
    pub fn summarize_data(&self) -> Report {
        let diagnostics = self.collect_diagnostics();
        Report {
            sample: self.sample.clone(),
            sampling_model: self.resolve_sampling_model(),
            diagnostics,
            heaps_exponent: is_text(&self.sample)
                .then(|| self.compute_accumulation().heaps_exponent)
                .flatten(),
            points: vec![],
        }
    }

    /// Computes the observed accumulation curve, which needs no fit. It follows the sample's order if the sampling
    /// model in use is sequential, and is otherwise rarefied, so that the forecast continues it.
    pub fn compute_accumulation(&self) -> AccumulationCurve {
        AccumulationCurve::new(&self.sample, self.get_sequence())
    }

    /// Computes the partial sums of the raw series and of its Euler transform at the effort `t`.
    pub fn compute_series(&self, t: Effort) -> Series {
        let spectrum = &self.sample.spectrum;
        let terms = spectrum.count_known_rows(SERIES_TERMS).max(self.resolve_terms(euler::DEFAULT_TERMS));
        let counts = spectrum.collect_first_counts(terms);
        Series {
            raw: if t.is_infinite() {
                vec![]
            } else {
                good_toulmin::compute_partial_sums(spectrum, t.get(), terms)
            },
            euler: (1..=terms).map(|k| euler::estimate_new_types(&counts[..k], t.get()).new).collect(),
            bounds: self.get_iid_lp().evaluate_bounds(t.get()).to_bounds(),
        }
    }
}
