//! Describes the comparison of a new sample with a reference sample.

use unseen_engine::EntityKind;
use unseen_engine::compare::{Comparison, ComparisonVerdict, ComparisonWarning, RARE_THRESHOLD};

use super::grammar::inflect_noun;
use super::terminology::get_terminology;
use crate::number::{format_count, format_expected_count, format_p_relation};

/// States whether the new sample differs from the reference in its rare types, or why there is no verdict. Without
/// labels, it states the expected number of new types.
pub fn describe_comparison_result(comparison: &Comparison, entity_kind: EntityKind) -> String {
    let (terminology, size) = (get_terminology(entity_kind), comparison.individuals);
    let type_plural = terminology.type_names[1];
    let sample_size =
        format!("{} {}", format_count(size), inflect_noun(terminology.individual_names, size == 1));
    let predicate = match comparison.verdict {
        ComparisonVerdict::Unlabeled => {
            return format!(
                "A new sample of {sample_size} should hold about {} new {type_plural}.",
                format_expected_count(comparison.expected[0])
            );
        }
        ComparisonVerdict::Consistent => "is consistent with",
        ComparisonVerdict::Different => "differs from",
        ComparisonVerdict::Invalid if comparison.warnings.contains(&ComparisonWarning::Contained) => {
            "seems to be part of the reference"
        }
        ComparisonVerdict::Invalid => "seems to be a checklist, with no counts",
        ComparisonVerdict::Uncalibrated => {
            "cannot be tested against a reference that has no order to calibrate on"
        }
        ComparisonVerdict::LowPower => "could differ widely from the reference without the tests showing it",
        ComparisonVerdict::Borderline => {
            "differs a little from a short reference, as another work of the same source often does"
        }
    };
    let Some(p) = comparison.p else {
        return format!("No verdict: the new sample, of {sample_size}, {predicate}.");
    };
    format!(
        "The new sample, of {sample_size}, {predicate} the reference in its rare {type_plural} (p {}){}.",
        format_p_relation(p),
        if comparison.passage_count.is_none() { ", if both are independent draws" } else { "" }
    )
}

/// Explains the test statistics of `comparison` and their null distribution, or else what would give a verdict.
pub fn describe_comparison_procedure(comparison: &Comparison, entity_kind: EntityKind) -> String {
    let type_plural = get_terminology(entity_kind).type_names[1];
    let remedy = match comparison.verdict {
        ComparisonVerdict::Consistent | ComparisonVerdict::Different => {
            return describe_tests(comparison, type_plural);
        }
        ComparisonVerdict::Unlabeled => {
            "Nothing was tested. The tests need labels on both sides: running text, records, or labels with their counts."
        }
        ComparisonVerdict::Invalid => "Nothing was tested.",
        ComparisonVerdict::Uncalibrated if entity_kind == EntityKind::Words => {
            "For a verdict, give the reference as running text: its own passages then show how far one author varies."
        }
        ComparisonVerdict::Uncalibrated => {
            "For a verdict, give the reference as running text, or as records in the order in which they were seen. If both samples count independent draws, as two runs of one library do, set the question to “same-mix” instead."
        }
        ComparisonVerdict::Borderline => {
            "For a verdict, give a larger reference, best of several works and 100,000 or more in all."
        }
        ComparisonVerdict::LowPower if comparison.t > 0.125 => {
            "For a verdict, give a larger reference, best eight or more times the size of the new sample."
        }
        ComparisonVerdict::LowPower => {
            "For a verdict, give a larger new sample: of a text, some hundreds of words, against some thousands."
        }
    };
    format!(
        "{remedy} The expected values are for independent draws. Real {type_plural} come in clumps, so even a sample of the same source can stray far from them."
    )
}

fn describe_tests(comparison: &Comparison, type_plural: &str) -> String {
    let null_distribution_note = match comparison.passage_count {
        Some(passage_count) => format!(
            "The usual ranges hold 95% of the reference’s own passages, judging by {passage_count} of them, so they allow for clumping, which can shift them."
        ),
        None => format!(
            "The usual ranges are for independent draws, as you asked. If the {type_plural} come in clumps, as in plots or passages, expect false alarms."
        ),
    };
    format!(
        "Rare {type_plural} are those that the reference has under {RARE_THRESHOLD} times, the new ones included. The slope is below 0 if the sample leans to the rarest. “By chance” is the mean over random splits of both samples together, and is what the tests go by; “expected” is forecast from the reference alone. {null_distribution_note} The overall p allows for making several tests. A difference can come from topic, genre or spelling as well as from the source, and agreement proves no common source."
    )
}

/// Explains `caution` and how to resolve it.
pub fn describe_comparison_warning(warning: ComparisonWarning) -> &'static str {
    match warning {
        ComparisonWarning::NoOverlap => {
            "Hardly any of its labels occur in the reference. If they should, check how it was read and \
             spelled: give one label a line, or labels with their counts."
        }
        ComparisonWarning::Contained => {
            "Hardly anything in it is new, so it may be part of the reference. If so, the tests say \
             nothing: take it out of the reference first."
        }
        ComparisonWarning::Checklist => {
            "It names each label once, like a checklist. The tests need every record, or each label’s count."
        }
        ComparisonWarning::Larger => {
            "It is much larger than the reference, so the expected values are an extrapolation and the \
             tests are weak. Swap the two for a sharper test."
        }
    }
}

/// Lists `top_labels`, the labels and counts of the most frequent types that the reference lacks, followed by
/// the number of other such types. Returns `None` if `top_labels` is empty.
pub fn describe_new_labels(top_labels: &[(String, u64)], comparison: &Comparison) -> Option<String> {
    let format_label = |(label, frequency): &(String, u64)| {
        let label = label.replace(char::is_control, " ");
        if *frequency > 1 { format!("{label} ({})", format_count(*frequency)) } else { label }
    };
    let omitted_count = comparison.observed.first()? - top_labels.len() as u64;
    let omitted_note =
        if omitted_count > 0 { format!(", and {} more", format_count(omitted_count)) } else { String::new() };
    let items: Vec<String> = top_labels.iter().map(format_label).collect();
    (!items.is_empty()).then(|| format!("Not in the reference: {}{omitted_note}.", items.join(", ")))
}
