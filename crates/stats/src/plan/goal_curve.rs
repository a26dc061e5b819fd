//! The value of a goal as a function of the effort t, counting only the types seen at least r times.

use super::target::Goal;
use crate::diversity::{DiversityCurve, Estimator};
use crate::population::compute_poisson_pmf;
use crate::{Analysis, IntervalEstimate, UndefinedReason};

/// The forecast of one [`Goal`].
pub struct GoalCurve<'a> {
    analysis: &'a Analysis,
    goal: Goal,
    /// The number of types that the sample has at least r times.
    pub initial_types: f64,
    /// For each atom of the forecast's population, the fractions of its types that were seen 0, 1, … r − 1 times.
    /// It is empty if r = 1.
    frequency_fractions: Vec<Vec<f64>>,
    /// Present only if the goal is the coverage and r = 1.
    coverage_curve: Option<DiversityCurve<'a>>,
}

impl<'a> GoalCurve<'a> {
    /// Creates the curve of `goal` for the minimum frequency `r`.
    ///
    /// # Errors
    ///
    /// Returns an [`UndefinedReason`] if a censored tail hides a row below `r`, if `goal` needs the number of
    /// types and that is unknown, or if the coverage is undefined.
    pub fn new(analysis: &'a Analysis, goal: Goal, r: usize) -> Result<Self, UndefinedReason> {
        let spectrum = &analysis.sample().spectrum;
        if spectrum.tail().is_some_and(|tail| tail.after < r as u64 - 1) {
            return Err(UndefinedReason::NeedsRows(r - 1));
        } else if matches!(goal, Goal::Total | Goal::Coverage) && !spectrum.is_type_count_exact() {
            return Err(UndefinedReason::UnknownTail);
        }
        let coverage_curve = (goal == Goal::Coverage && r == 1)
            .then(|| DiversityCurve::new(analysis, Estimator::Forecast))
            .transpose()?;
        let frequency_fractions = (r > 1).then(|| {
            let (weights, population) =
                (analysis.compute_row_weights(r - 1), analysis.get_iid_forecast().compute_population());
            let iter_fractions = |rate| {
                (0..).zip(&weights).map(move |(x, weight)| weight * spectrum.kernel().compute_pmf(x, rate))
            };
            population.iter().map(|atom| iter_fractions(atom.rate).collect()).collect()
        });
        Ok(Self {
            analysis,
            goal,
            initial_types: (spectrum.types() - spectrum.count_types_in(1..r as u64)) as f64,
            frequency_fractions: frequency_fractions.unwrap_or_default(),
            coverage_curve,
        })
    }

    /// Returns the value of the goal at a finite effort `t`, with a 95% interval.
    pub fn evaluate_at(&self, t: f64) -> IntervalEstimate {
        let (spectrum, forecast) = (&self.analysis.sample().spectrum, self.analysis.get_forecast());
        let (size, individuals) = (spectrum.size() as f64, spectrum.individuals() as f64);
        let estimate = match (&self.coverage_curve, self.goal) {
            (Some(curve), _) => return curve.estimate_coverage(size * (1.0 + t)),
            _ if !self.frequency_fractions.is_empty() => self.estimate_with_min_frequency(t),
            (None, Goal::Yield) => forecast.estimate_slope(t),
            (None, _) => forecast.predict_new_types(t).into(),
        };
        // The forecast's upper limit is about 1 even for a mean near 0. By Markov's inequality, a count exceeds
        // 40 times its mean with probability at most 2.5%.
        let count = IntervalEstimate { high: estimate.high.min(40.0 * estimate.value), ..estimate };
        match self.goal {
            Goal::New => count,
            Goal::Total => count.map(|new| self.initial_types + new),
            Goal::Coverage => estimate.map(|uncovered| (1.0 - uncovered / individuals).clamp(0.0, 1.0)),
            Goal::Yield => estimate.map(|slope| slope / self.analysis.sample().total_size() as f64),
        }
    }

    /// For r > 1, estimates the number of further types that reach r occurrences by `t`. For the yield, estimates
    /// its derivative in `t` instead, and for the coverage, the total rate of the types that are still below r.
    fn estimate_with_min_frequency(&self, t: f64) -> IntervalEstimate {
        let (spectrum, forecast) = (&self.analysis.sample().spectrum, self.analysis.get_iid_forecast());
        let r = self.frequency_fractions[0].len();
        let integrand = |atom_index: usize, rate: f64| {
            let (mean, pmf) =
                (spectrum.kernel().compute_mean(rate), self.compute_further_count_pmf(rate, t, r));
            // Entry k of each sequence applies to a type that needs k + 1 more occurrences.
            let fractions = self.frequency_fractions[atom_index].iter().rev();
            let cdf = pmf
                .iter()
                .scan(0.0, |sum, probability| Some(*sum + probability).inspect(|next| *sum = *next));
            match self.goal {
                Goal::New | Goal::Total => {
                    fractions.zip(compute_upper_tails(&pmf, r)).map(|(a, b)| a * b).sum()
                }
                Goal::Coverage => mean * fractions.zip(cdf).map(|(a, b)| a * b).sum::<f64>(),
                Goal::Yield => mean * fractions.zip(&pmf).map(|(a, b)| a * b).sum::<f64>(),
            }
        };
        // A type needs r times the effort to be counted, so the sum depends on the rare types as Δ(t/r) does.
        let equivalent_effort = t / r as f64;
        match self.goal {
            Goal::New | Goal::Total if t == 0.0 => IntervalEstimate::default(),
            Goal::New | Goal::Total => {
                forecast.predict_count(integrand, equivalent_effort, t * spectrum.individuals() as f64).into()
            }
            Goal::Coverage | Goal::Yield => forecast.estimate_integral(integrand, equivalent_effort),
        }
    }

    /// Returns the probabilities that a type of this `rate` occurs 0, 1, … more times by `t`. The list extends far
    /// enough above `r` that a small upper tail can be summed directly.
    fn compute_further_count_pmf(&self, rate: f64, t: f64, r: usize) -> Vec<f64> {
        let spectrum = &self.analysis.sample().spectrum;
        let mean = t * spectrum.kernel().compute_mean(rate);
        // For incidence the count is binomial. Its odds are capped, or P(0) would underflow at 100 units.
        let (units, odds) = match spectrum.units().map(|units| units as f64) {
            Some(units) => (t * units, (rate / units).min(7.0).exp_m1()),
            None => (f64::INFINITY, 0.0),
        };
        let zero_probability =
            if units.is_finite() { (-units * odds.ln_1p()).exp() } else { compute_poisson_pmf(0, mean) };
        let compute_ratio =
            |k: f64| if units.is_finite() { (units - k).max(0.0) * odds } else { mean } / (k + 1.0);
        let probabilities = (0..2 * r + 20).scan(zero_probability, |probability, k| {
            Some(std::mem::replace(probability, *probability * compute_ratio(k as f64)))
        });
        // With a fractional number of units the probabilities can sum to more than 1, so they are truncated.
        probabilities
            .scan(1.0_f64, |remaining, probability| {
                Some(probability.min(*remaining)).inspect(|truncated| *remaining -= truncated)
            })
            .collect()
    }
}

/// Returns P(K ≥ 1), … P(K ≥ `r`), given the first terms of the `pmf` of K. The sums run downward from the last
/// term, so that a small tail loses no precision.
fn compute_upper_tails(pmf: &[f64], r: usize) -> Vec<f64> {
    let total_probability: f64 = pmf.iter().sum();
    let mut tail = if total_probability > 1.0 - 1e-12 { 0.0 } else { 1.0 - total_probability };
    let mut tails: Vec<f64> = pmf[1..]
        .iter()
        .rev()
        .map(|probability| {
            tail += probability;
            tail
        })
        .collect();
    tails.reverse();
    tails.truncate(r);
    tails
}
