//! The search for the effort at which a goal's curve reaches its target.

use serde::{Deserialize, Serialize};

use super::goal_curve::GoalCurve;
use super::target::{Goal, Target};
use crate::forecast::HORIZON;
use crate::solve::find_threshold;
use crate::{
    Analysis, Effort, IntervalEstimate, MinFrequency, PositiveNumber, SamplingModel, UndefinedReason,
};

/// Range of log₁₀ t of the grid that brackets the effort. The grid has four points per decade.
const SEARCH_DECADES: std::ops::RangeInclusive<i32> = -18..=3;

/// The effort that a [`Target`] needs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub goal: Goal,
    /// The value that the goal should reach.
    pub target: f64,
    /// The number of times that a type must be seen to be counted.
    pub min_frequency: usize,
    /// The sampling model of the forecast that was inverted.
    pub sampling_model: SamplingModel,
    /// The value of the goal at t = 0.
    pub current_value: f64,
    /// The effort t, with a 95% interval. A value or limit above [`Plan::HORIZON`] is infinite.
    pub effort: IntervalEstimate,
    /// The LP's lower bound on the number of unseen types, if the target needs more unseen types than that.
    pub unseen_lower_bound: Option<f64>,
    /// Pairs (t, value of the goal) in increasing t, around `effort`.
    pub curve: Vec<(f64, IntervalEstimate)>,
}

impl Plan {
    /// The maximum effort t that is searched.
    pub const HORIZON: f64 = HORIZON;
}

impl Analysis {
    /// Predicts the number of types that will have been seen at least `min_frequency` times at effort `t`, with
    /// a 95% prediction interval.
    ///
    /// # Errors
    ///
    /// Returns an [`UndefinedReason`] if `t` is infinite, or if a censored tail has an unknown number of types or
    /// hides a row below `min_frequency`.
    pub fn predict_types_with_min_frequency(
        &self,
        min_frequency: MinFrequency,
        t: Effort,
    ) -> Result<IntervalEstimate, UndefinedReason> {
        (!t.is_infinite()).ok_or(UndefinedReason::NeedsFiniteEffort)?;
        Ok(GoalCurve::new(self, Goal::Total, min_frequency.get())?.evaluate_at(t.get()))
    }

    /// Finds the effort at which the forecast meets `target`.
    ///
    /// ```
    /// use unseen_stats::plan::{Goal, Target};
    /// use unseen_stats::{Analysis, Example, MinFrequency, PositiveNumber, Settings};
    ///
    /// let analysis = Analysis::new(Example::Shakespeare.sample(), Settings::default());
    /// let target = Target::new(Goal::New, Some(PositiveNumber::new(11_430.0)?), MinFrequency::ONE)?;
    ///
    /// // The target needs about twice the present sample, which is t = 1.
    /// assert!(analysis.plan(target).is_ok_and(|plan| plan.effort.contains(1.0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an [`UndefinedReason`] if a censored tail hides counts that the goal depends on, or if the goal is
    /// the coverage and the sample's size is below 2.
    pub fn plan(&self, target: Target) -> Result<Plan, UndefinedReason> {
        let (goal, min_frequency) = (target.goal, target.min_frequency.get());
        let curve = GoalCurve::new(self, goal, min_frequency)?;
        let target = target.value.map_or_else(|| choose_default_target(goal, &curve), PositiveNumber::get);
        let current_value = curve.evaluate_at(0.0).value;
        let is_met = |value: f64| match goal {
            Goal::Yield => value <= target,
            // A forecast of incomplete coverage reaches 1 only by rounding.
            Goal::Coverage if target == 1.0 => current_value == 1.0 && value == 1.0,
            _ => value >= target,
        };
        let effort = find_effort(&curve, is_met);

        let types = self.sample().spectrum.types() as f64;
        let required_unseen = match goal {
            Goal::New => Some(curve.initial_types + target - types),
            Goal::Total => Some(target - types),
            Goal::Coverage | Goal::Yield => None,
        };
        Ok(Plan {
            goal,
            target,
            min_frequency,
            sampling_model: if min_frequency == 1 {
                self.resolve_sampling_model()
            } else {
                SamplingModel::Iid
            },
            current_value,
            effort,
            unseen_lower_bound: required_unseen.and_then(|required| {
                self.compute_unseen_lower_bound().filter(|&lower_bound| lower_bound < required)
            }),
            curve: iter_curve_efforts(effort).map(|t| (t, curve.evaluate_at(t))).collect(),
        })
    }
}

/// Finds the efforts from which the point estimate of `curve`, and each limit of its interval, satisfy `is_met`.
fn find_effort(curve: &GoalCurve, is_met: impl Fn(f64) -> bool) -> IntervalEstimate {
    let steps = 4 * SEARCH_DECADES.start()..=4 * SEARCH_DECADES.end();
    let efforts = steps.map(|step| 10_f64.powf(f64::from(step) / 4.0));
    let grid: Vec<(f64, IntervalEstimate)> = efforts.map(|t| (t, curve.evaluate_at(t))).collect();
    // With a minimum frequency above 1 the yield rises before it falls, so the last crossing is the relevant one.
    let find_last_crossing = |select: fn(IntervalEstimate) -> f64| match grid
        .iter()
        .rposition(|&(_, estimate)| !is_met(select(estimate)))
    {
        None => 0.0,
        Some(index) if index + 1 == grid.len() => f64::INFINITY,
        Some(index) => {
            find_threshold(grid[index].0, grid[index + 1].0, |t| is_met(select(curve.evaluate_at(t))))
        }
    };
    let value = find_last_crossing(|estimate| estimate.value);
    let from_low = find_last_crossing(|estimate| estimate.low);
    let from_high = find_last_crossing(|estimate| estimate.high);
    IntervalEstimate {
        value,
        low: from_low.min(from_high).min(value),
        high: from_low.max(from_high).max(value),
    }
}

/// Returns approximately the value of `goal` at t = 1, rounded to two significant digits.
fn choose_default_target(goal: Goal, curve: &GoalCurve) -> f64 {
    let round_to_two_digits =
        |value: f64| format!("{value:.1e}").parse::<f64>().expect("a formatted `f64` is parsable");
    let (at_zero, at_one) = (curve.evaluate_at(0.0).value, curve.evaluate_at(1.0).value);
    match goal {
        Goal::New => round_to_two_digits(at_one).round().max(1.0),
        Goal::Total => Some(round_to_two_digits(at_one).round())
            .filter(|&total| total > at_zero)
            .unwrap_or(at_one.floor() + 1.0),
        Goal::Coverage => 1.0 - round_to_two_digits((1.0 - at_one).clamp(1e-6, 0.99)),
        Goal::Yield => 1.0 / round_to_two_digits(1.0 / at_one.max(1e-15)),
    }
}

/// Yields ten values of t per decade, over whole decades that contain the interval of `effort`.
fn iter_curve_efforts(effort: IntervalEstimate) -> impl Iterator<Item = f64> {
    let to_decade = |t: f64| t.clamp(1e-9, HORIZON).log10();
    let last =
        (to_decade(if effort.high > 0.0 { effort.high } else { 1.0 }) + 0.3).ceil().min(HORIZON.log10());
    let first = (to_decade(if effort.low > 0.0 { effort.low } else { 0.1 }) - 0.3).floor().min(last - 2.0);
    (10 * first as i32..=10 * last as i32).map(|tenths| 10_f64.powf(f64::from(tenths) / 10.0))
}
