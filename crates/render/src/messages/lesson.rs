//! Applies the steps of the lesson to the user's data.

use unseen_engine::{LpBounds, Method, Outcome, Point, Sample, Series};

use super::outcome::{describe_missing_value, format_outcome};
use super::sample::describe_effort;
use super::terminology::get_terminology;
use crate::link::LessonStep;
use crate::number::{self, format_count, format_number, format_range};

/// Describes `step` with the values of `sample`. Returns `None` if the step's charts already show them, or if
/// a value is undefined.
pub fn describe_lesson_step(
    step: LessonStep,
    sample: &Sample,
    point: &Point,
    series: &Series,
) -> Option<String> {
    let (spectrum, terminology, t) =
        (&sample.spectrum, get_terminology(sample.entity_kind), number::format_effort(point.t));
    Some(match step {
        LessonStep::Counts => format!(
            "The slider is at t = {}, which is {}.",
            t.trim_end_matches('×'),
            describe_effort(sample, point.t)
        ),
        LessonStep::Spectrum => {
            let format_row = |x: usize| {
                format!("n{} = {}", number::format_subscript(x), format_count(spectrum.get_count(x as u64)))
            };
            let rows: Vec<String> = (1..=spectrum.count_known_rows(3)).map(format_row).collect();
            format!(
                "Among {} different {}, {}.",
                format_count(spectrum.types()),
                terminology.type_names[1],
                rows.join(", ")
            )
        }
        LessonStep::Series => {
            let first_sums: Vec<String> = series.raw.iter().take(4).map(|&sum| format_number(sum)).collect();
            format!(
                "At {t} the sums begin {}. After {} terms the sum is {}.",
                first_sums.join("; "),
                series.raw.len(),
                format_number(*series.raw.last()?)
            )
        }
        LessonStep::Euler => {
            let term_count = point.estimate(Method::Euler)?.terms;
            format!(
                "At {t}, with K = {term_count}, Euler’s transform gives {}.",
                format_outcome(point, Method::Euler)
            )
        }
        LessonStep::Lp => match series.bounds {
            Some(bounds) => format!(
                "At {t}, with K = {} and γ = {}, the expected number of new {} in the same mix is {}.",
                bounds.terms,
                number::format_decimals(bounds.gamma, 2),
                terminology.type_names[1],
                format_range(bounds.low, bounds.high, format_number)
            ),
            None => "The LP is infeasible with these settings. The next step shows why.".to_owned(),
        },
        LessonStep::Cone => match point.get_outcome(Method::Lp)? {
            infeasible @ Outcome::Infeasible { .. } => describe_missing_value(infeasible)?,
            _ => {
                let LpBounds { terms, gamma, min_gamma, .. } = series.bounds?;
                format!(
                    "The LP is feasible at K = {terms} and γ = {}. The smallest γ that works is {}.",
                    number::format_decimals(gamma, 2),
                    number::round_up_gamma(min_gamma)
                )
            }
        },
        LessonStep::Qp | LessonStep::Grid => return None,
    })
}
