//! The interval and the estimate of each method at one t, on a common axis.

use unseen_engine::{Method, Outcome, Point};

use super::axis::{Axis, Scale};

/// The maximum ratio of the largest value to the smallest for a linear scale.
const MAX_LINEAR_RATIO: f64 = 8.0;

/// The positions of an interval and its estimate, as fractions of the axis's width in [0, 1].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct IntervalBar {
    pub low: f64,
    pub high: f64,
    /// The position of the point estimate, or `None` if the method gives only an interval.
    pub estimate: Option<f64>,
}

/// Returns a bar for each of `point.outcomes`, or `None` for an outcome that has no value or whose estimate
/// is outside the axis.
pub fn compute_interval_bars(point: &Point) -> Vec<Option<IntervalBar>> {
    // The raw series and the standard deviations are unbounded, so they do not determine the axis limits.
    let bounded_outcomes = point.outcomes.iter().filter(|(method, _)| *method != Method::GoodToulmin);
    let values = bounded_outcomes.flat_map(|&(_, outcome)| match outcome {
        Outcome::Estimate(estimate) => Some([estimate.new; 2]),
        _ => get_endpoints(outcome),
    });
    let values: Vec<f64> = values.flatten().filter(|value| (0.0..f64::INFINITY).contains(value)).collect();
    let (min, max) =
        values.iter().fold((f64::INFINITY, 0.0), |(min, max), &value| (value.min(min), value.max(max)));
    let scale = if max > MAX_LINEAR_RATIO * min.max(10.0) { Scale::SignedLog } else { Scale::Linear };
    let axis = Axis::from_values(scale, values, 0.05);

    let build_bar = |&(_, outcome): &(Method, Outcome)| {
        let [low, high] = get_endpoints(outcome)?.map(|endpoint| axis.normalize_value(endpoint.into()));
        let point_estimate = outcome.point_estimate();
        let position = point_estimate
            .map(|new| axis.normalize_value(new.into()))
            .filter(|position| (0.0..=1.0).contains(position));
        let is_visible = position.is_some() || point_estimate.is_none();
        is_visible.then(|| IntervalBar {
            low: low.clamp(0.0, 1.0),
            high: high.clamp(0.0, 1.0),
            estimate: position,
        })
    };
    point.outcomes.iter().map(build_bar).collect()
}

fn get_endpoints(outcome: Outcome) -> Option<[f64; 2]> {
    match outcome {
        Outcome::Prediction(prediction) => Some([prediction.low, prediction.high]),
        Outcome::Bounds(bounds) => Some([bounds.low, bounds.high]),
        Outcome::Interval(interval) => Some([interval.low, interval.high]),
        Outcome::Fitted { new, .. } => Some([new; 2]),
        Outcome::Estimate(estimate) => Some([estimate.new - estimate.sd, estimate.new + estimate.sd]),
        _ => None,
    }
}
