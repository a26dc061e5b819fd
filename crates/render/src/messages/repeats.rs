//! Describes the discovery probability and the joint frequency table.

use unseen_engine::{EntityKind, IntervalEstimate, JointFrequencyTable, Sample};

use super::terminology::get_terminology;
use crate::number::{self, format_significant};

fn format_probability(probability: f64) -> String {
    format!("{}%", format_significant(100.0 * probability))
}

/// States the probability that the next individual is of a new type.
pub fn describe_discovery_probability(table: &JointFrequencyTable, sample: &Sample) -> String {
    let IntervalEstimate { value, low, high } = table.discovery_probability;
    let individual_name = sample
        .spectrum
        .units()
        .map_or(get_terminology(sample.entity_kind).individual_names[0], |_| "occurrence");
    let reciprocal_clause = if 0.0 < value && value < 0.1 {
        format!(", or 1 in {}", format_significant(1.0 / value))
    } else {
        String::new()
    };
    match sample.spectrum.is_individual_count_exact() {
        true => format!(
            "The chance that the next {individual_name} is new is {}{reciprocal_clause} ({} to {}).",
            format_probability(value),
            format_probability(low),
            format_probability(high)
        ),
        false => format!(
            "The chance that the next {individual_name} is new is at most about {}, since the table hides the total.",
            format_probability(value)
        ),
    }
}

/// Explains the Good–Turing estimate and the axes of `table`.
pub fn describe_joint_frequencies(table: &JointFrequencyTable, entity_kind: EntityKind) -> String {
    let good_turing_note = "That is Good and Turing’s estimate: the singletons’ share of the data.";
    if table.t.is_infinite() {
        return format!(
            "{good_turing_note} With no end to the data, everything is seen endlessly often, so there is no \
             table."
        );
    }
    format!(
        "{good_turing_note} The table has the {} expected to be seen a times so far (down) and b times in \
         {} as much of the same mix again (across). No data can tell how many are seen in neither.",
        get_terminology(entity_kind).type_names[1],
        number::format_effort(table.t)
    )
}
