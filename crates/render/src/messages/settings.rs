//! Describes the settings that a method used.

use unseen_engine::{Method, Outcome, Point, SamplingModel};

use super::models::describe_model_parameters;
use crate::number;

/// Describes the settings or the fitted parameters that `method` used at `point`. Returns `None` if it has
/// none.
pub fn describe_method_settings(point: &Point, method: Method) -> Option<String> {
    match point.get_outcome(method)? {
        Outcome::Estimate(estimate) if method == Method::Euler => {
            Some(format!("Euler uses K = {}.", estimate.terms))
        }
        Outcome::Bounds(bounds) => Some(format!(
            "The LP{} uses K = {} and γ = {}; the smallest γ that works is {}.",
            if point.sampling_model == SamplingModel::Sequential { " on blocks" } else { "" },
            bounds.terms,
            number::format_decimals(bounds.gamma, 2),
            number::round_up_gamma(bounds.min_gamma)
        )),
        Outcome::Interval(interval) => Some(format!(
            "At {} the QP uses K = {} and μ = {}.",
            number::format_effort(point.t),
            interval.terms,
            number::format_significant(interval.mu)
        )),
        Outcome::Fitted { parameters, .. } => Some(describe_model_parameters(parameters)),
        _ => None,
    }
}
