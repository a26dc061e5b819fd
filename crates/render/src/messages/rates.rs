//! Describes estimates of a Poisson rate.

use unseen_engine::rate::{Rate, TypeRate};
use unseen_engine::{Effort, EntityKind};

use super::grammar::inflect_noun;
use super::terminology::get_terminology;
use crate::number::{self, format_count, format_p_relation, format_significant};

const EXACT_INTERVAL_CLAUSE: &str = "The interval is the exact 95% one for a Poisson count";

/// Formats `rate` multiplied by `scale`, with enough digits to resolve its confidence interval.
fn format_rate(rate: &Rate, scale: f64) -> String {
    let digit_count = (rate.high / (rate.high - rate.low)).log10().ceil() as usize + 2;
    let [estimate, low, high] = [rate.rate, rate.low, rate.high]
        .map(|value| number::format_digits(value * scale, digit_count.clamp(3, 12)));
    format!("{estimate} ({low} to {high})")
}

/// Returns a sentence that states `rate`, and a paragraph on its data and assumptions.
pub fn describe_rate(rate: &Rate) -> [String; 2] {
    let overdispersion_note = rate.homogeneity_p_value.filter(|&p| p < 0.05).map(|p| {
        format!(
            " These counts are too uneven for one steady rate (p {}), so it is too narrow.",
            format_p_relation(p)
        )
    });
    [
        format!("The rate is {} for each unit of length.", format_rate(rate, 1.0)),
        format!(
            "That is a count of {} over a length of {}, in {} {}. {EXACT_INTERVAL_CLAUSE}.{}",
            format_count(rate.count),
            number::format_digits(rate.length, 6),
            rate.interval_count,
            inflect_noun(["interval", "intervals"], rate.interval_count == 1),
            overdispersion_note.unwrap_or_default()
        ),
    ]
}

/// Returns a paragraph that states the rate of the type `label`, and one on its assumptions and its mean
/// count at `t`.
pub fn describe_type_rate(
    label: &str,
    type_rate: &TypeRate,
    t: Effort,
    entity_kind: EntityKind,
) -> [String; 2] {
    let (rate, type_plural) = (&type_rate.empirical, get_terminology(entity_kind).type_names[1]);
    let frequency_clause = match rate.count {
        0 => "not seen".to_owned(),
        1 => "seen once".to_owned(),
        frequency => format!("seen {} times", format_count(frequency)),
    };
    let forecast_note = (!t.is_infinite() && t != Effort::ONE).then(|| {
        format!(
            " In {} as much again, its mean count is {}.",
            number::format_effort(t),
            format_rate(rate, t.get())
        )
    });
    let mean_rate_note = type_rate.posterior_mean.map(|mean_rate| {
        format!(
            " Luck is part of any count: all the {type_plural} {frequency_clause} have a mean rate of {}.",
            format_significant(mean_rate)
        )
    });
    [
        format!(
            "“{}” was {frequency_clause}. Its rate is {} for each sample as large as yours.",
            label.trim(),
            format_rate(rate, 1.0)
        ),
        format!(
            "{EXACT_INTERVAL_CLAUSE}, and too narrow if it comes in clumps.{}{}",
            forecast_note.unwrap_or_default(),
            mean_rate_note.unwrap_or_default()
        ),
    ]
}
