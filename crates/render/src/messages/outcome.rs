//! Formats a method's outcome, and explains why an outcome has no value.

use unseen_engine::{IntervalEstimate, Method, Outcome, Point, SamplingModel, UndefinedReason};

use crate::number::{self, format_number, format_range};

/// The text that replaces an undefined value.
pub const NO_VALUE_LABEL: &str = "no value";

/// Returns whether Euler's estimate lies outside the LP's bounds, so that no population that fits the counts
/// has it.
pub fn is_euler_outside_lp_bounds(point: &Point) -> bool {
    let estimate_and_bounds = point.estimate(Method::Euler).zip(point.range(Method::Lp));
    point.sampling_model == SamplingModel::Iid
        && estimate_and_bounds.is_some_and(|(estimate, bounds)| !bounds.contains(estimate.new))
}

/// Formats the outcome of `method` at `point`, as in `120 ± 8`, `95 to 160` or `infeasible`.
pub fn format_outcome(point: &Point, method: Method) -> String {
    match point.get_outcome(method) {
        Some(Outcome::Prediction(prediction)) => {
            let IntervalEstimate { value, low, high } = prediction.into();
            format!("{} ({} to {})", format_number(value), format_number(low), format_number(high))
        }
        Some(Outcome::Estimate(estimate)) => {
            let is_out_of_bounds = method == Method::Euler && is_euler_outside_lp_bounds(point);
            let suffix = if is_out_of_bounds { " (out of bounds)" } else { "" };
            match estimate.sd {
                // A standard deviation this large leaves no significant digits, so it is omitted.
                1e16.. => format_number(estimate.new),
                sd => format!("{} ± {}{suffix}", format_number(estimate.new), format_number(sd)),
            }
        }
        Some(Outcome::Bounds(bounds)) => format_range(bounds.low, bounds.high, format_number),
        Some(Outcome::Interval(interval)) => format_range(interval.low, interval.high, format_number),
        Some(Outcome::Fitted { new, .. }) => format_number(new),
        Some(Outcome::Infeasible { .. }) => "infeasible".to_owned(),
        Some(Outcome::Diverges(_)) => "diverges".to_owned(),
        Some(Outcome::Undefined(_)) | None => NO_VALUE_LABEL.to_owned(),
    }
}

/// Explains why `outcome` has no value, or returns `None` if it has one.
pub fn describe_missing_value(outcome: Outcome) -> Option<String> {
    Some(match outcome {
        Outcome::Prediction(_)
        | Outcome::Estimate(_)
        | Outcome::Bounds(_)
        | Outcome::Interval(_)
        | Outcome::Fitted { .. } => return None,
        Outcome::Infeasible { gamma, min_gamma, terms } => format!(
            "The LP is infeasible: no population comes within γ = {} standard deviations of the first \
             {terms} rows. The smallest γ that works is {}.",
            number::format_decimals(gamma, 4),
            number::round_up_gamma(min_gamma),
        ),
        Outcome::Diverges(_) => {
            "The raw series diverges: its terms grow past the range of ordinary numbers.".to_owned()
        }
        Outcome::Undefined(reason) => describe_undefined_reason(reason),
    })
}

/// Explains why a value is undefined.
pub fn describe_undefined_reason(reason: UndefinedReason) -> String {
    match reason {
        UndefinedReason::NeedsRows(row_count) => {
            return format!("This needs the first {row_count} rows, and fewer are known or in use.");
        }
        UndefinedReason::NeedsFiniteEffort => {
            "Good–Toulmin, raw or smoothed, and the QP have no value at t = ∞."
        }
        UndefinedReason::NeedsSingletons => "Fisher’s model is scaled to the singletons, and there are none.",
        UndefinedReason::InfiniteRichness => {
            "Fisher’s model has α ≤ 0 here, so it holds endlessly many types and has no value at t = ∞."
        }
        UndefinedReason::SolverFailed => {
            "The LP solver failed on these counts. Try a larger γ or a smaller K."
        }
        UndefinedReason::UnknownTail => {
            "The table seems cut off, so its totals are unknown. End it with a row for the kinds seen more \
             often, such as “>30 846”, or “>30 0” if there are none."
        }
        UndefinedReason::NoCounts => "It has no counts that can be used.",
        UndefinedReason::OneIndividual => "One individual is too few.",
        UndefinedReason::NoRepeats => "Nothing was seen twice, so its coverage is unknown.",
        UndefinedReason::OnlySingletons => "Every rare kind was seen just once, so their coverage is 0.",
        UndefinedReason::BeyondHorizon => "The data cannot show what lies that far out.",
        UndefinedReason::MixedDataTypes => "Abundance and incidence cannot be compared.",
    }
    .to_owned()
}
