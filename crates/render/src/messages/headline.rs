//! Builds the sentence that states a forecast.

use std::fmt;

use unseen_engine::{Effort, EntityKind, Method, Point, Prediction};

use super::grammar::inflect_noun;
use super::outcome::describe_missing_value;
use super::terminology::{Terminology, describe_assumption, get_terminology};
use crate::number::{self, format_multiple, format_number, format_significant};

/// The sentence that states a main result, split into three parts so that its value can be emphasized.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Headline {
    /// The text before the value.
    pub prefix: String,
    /// The value with its unit, such as `about 11,400 new words`.
    pub value: String,
    /// The text after the value, including any interval.
    pub suffix: String,
    /// Further sentences that state the method and its assumptions. `Display` omits them.
    pub explanation: String,
}

impl fmt::Display for Headline {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}{}", self.prefix, self.value, self.suffix)
    }
}

/// Describes the outcome of [`Method::Forecast`], which `point` should include. At t = ∞, that outcome is the
/// LP's lower bound.
pub fn describe_forecast(point: &Point, entity_kind: EntityKind) -> Headline {
    let terminology = get_terminology(entity_kind);
    let assumption = describe_assumption(point.sampling_model, entity_kind);
    match (point.prediction(), point.range(Method::Forecast)) {
        (Some(prediction), _) => describe_prediction(prediction, point.t, &terminology, &assumption),
        (None, Some(bounds)) => describe_lower_bound(bounds.low, &terminology, &assumption),
        (None, None) => Headline {
            prefix: format!("At {} there is ", number::format_effort(point.t)),
            value: "no answer".to_owned(),
            suffix: " with these settings.".to_owned(),
            explanation: point
                .get_outcome(Method::Forecast)
                .and_then(describe_missing_value)
                .unwrap_or_default(),
        },
    }
}

fn format_new_types(type_count: f64, terminology: &Terminology) -> String {
    format!("{} new {}", format_number(type_count), inflect_noun(terminology.type_names, type_count == 1.0))
}

/// Words the finite effort `t` as an imperative that distinguishes the added data from the total.
fn describe_increase(t: Effort) -> String {
    match t.get() {
        0.0 => "Add no data".to_owned(),
        1.0 => "Double your data".to_owned(),
        t @ ..1.0 => format!("Add {}% more data", format_significant(100.0 * t)),
        t => format!("Add {} as much data ({} in all)", format_multiple(t), format_multiple(1.0 + t)),
    }
}

fn describe_prediction(
    prediction: Prediction,
    t: Effort,
    terminology: &Terminology,
    assumption: &str,
) -> Headline {
    let [new, low, high] = [prediction.new, prediction.low, prediction.high]
        .map(|value| number::round_to_uncertainty(value, prediction.high - prediction.low));
    Headline {
        prefix: format!("{} and expect ", describe_increase(t)),
        value: if t.get() == 0.0 {
            format!("no new {}", terminology.type_names[1])
        } else if new == 0.0 {
            format!("hardly any new {}", terminology.type_names[1])
        } else {
            format!("about {}", format_new_types(new, terminology))
        },
        suffix: if high == 0.0 {
            ".".to_owned()
        } else {
            format!(" ({} to {}).", format_number(low), format_number(high))
        },
        explanation: format!("This is the forecast with its 95% range, {assumption}."),
    }
}

fn describe_lower_bound(lower_bound: f64, terminology: &Terminology, assumption: &str) -> Headline {
    let (value, suffix) = match number::round_down(lower_bound) {
        0.0 => (format!("any number of new {}", terminology.type_names[1]), " (the data sets no limits)."),
        rounded_bound => (
            format!("at least {}", format_new_types(rounded_bound, terminology)),
            " (the data sets no ceiling).",
        ),
    };
    Headline {
        prefix: format!("{} without end and expect ", terminology.sampling_verb),
        value,
        suffix: suffix.to_owned(),
        explanation: format!(
            "This is the LP’s floor, {assumption}. There is no forecast, since {} can be too rare to leave \
             any trace.",
            terminology.type_names[1]
        ),
    }
}
