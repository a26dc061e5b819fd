//! The text report of several samples, in shared tables.

use std::collections::HashMap;

use unseen_engine::diversity::{RichnessEstimator, Standardization};
use unseen_engine::input::Reading;
use unseen_engine::{DiversityComparison, Method, MultiSampleResult, SampleResult};
use unseen_render::messages::{self, Message};
use unseen_render::table;

use super::body::Body;

/// With more samples than this, the text lists their differences from a baseline, and not every pair.
const MAX_PAIRED_SAMPLES: usize = 6;

pub fn format_estimates(samples: &[SampleResult], readings: &[&Reading], methods: &[Method]) -> String {
    let rows: Vec<_> = samples
        .iter()
        .map(|SampleResult { name, report, .. }| table::SampleRow {
            name,
            sample: &report.sample,
            points: &report.points,
        })
        .collect();
    let mut body = Body::default();
    body.add_table(table::tabulate_totals_by_sample(&rows));
    for &method in methods {
        body.add_paragraph([format!("{}:", messages::get_method_name(method))]);
        body.add_table(table::tabulate_estimates_by_sample(&rows, method));
    }
    format_report(body, samples, readings)
}

pub fn format_comparisons(
    samples: &[SampleResult],
    readings: &[&Reading],
    MultiSampleResult { comparisons, baseline }: &MultiSampleResult,
) -> String {
    let mut body = Body::default();
    for comparison in comparisons {
        let fixed_column =
            if comparison.level.standardization() == Standardization::Size { "Size" } else { "Coverage" };
        body.add_paragraph([messages::describe_most_diverse_sample(
            comparison,
            0,
            samples[0].report.sample.entity_kind,
        )]);
        body.add_table(table::tabulate_standardized_diversity(comparison, &[0, 1, 2], None).drop_columns(&[
            fixed_column,
            "By",
            "Why not",
        ]));
        body.add_paragraph(describe_undefined_entries(comparison));
        body.add_paragraph(comparison.iter_comparable().nth(1).map(|_| "Differences:".to_owned()));
        body.add_table(table::tabulate_pairwise_differences(
            comparison,
            &comparison.list_pairs(*baseline, MAX_PAIRED_SAMPLES),
        ));
    }
    let jackknife_columns = [RichnessEstimator::Jackknife1, RichnessEstimator::Jackknife2]
        .map(messages::get_richness_estimator_name);
    body.add_paragraph([messages::DIFFERENCES_FOOTNOTE.to_owned()]);
    body.add_table(table::tabulate_richness_by_sample(&comparisons[0]).drop_columns(&jackknife_columns));
    body.add_paragraph([messages::RICHNESS_FOOTNOTE.to_owned()]);
    format_report(body, samples, readings)
}

fn describe_undefined_entries(comparison: &DiversityComparison) -> impl Iterator<Item = String> {
    let entries = comparison.entries.iter();
    entries.filter_map(|entry| {
        Some(format!("{}: {}", entry.name, messages::describe_undefined_reason(entry.diversity.err()?)))
    })
}

/// Puts how the samples were read above `body`, and their notes below it. A shared note is listed once.
fn format_report(mut body: Body, samples: &[SampleResult], readings: &[&Reading]) -> String {
    body.footnotes
        .push("Use --pool to add the samples into one, or --sample NAME for all on one of them.".to_owned());

    let notes_by_sample: Vec<Vec<Message>> = samples.iter().map(messages::list_notes).collect();
    let attribute_note = |(note, names): (&Message, Vec<&str>)| {
        let prefix = match names[..] {
            _ if note.code == "samples-left-out"
                || notes_by_sample.iter().all(|notes| notes.contains(note)) =>
            {
                String::new()
            }
            [name] => format!("({name}) "),
            _ => format!("({}, and likewise {} more) ", names[0], names.len() - 1),
        };
        Message { code: note.code, text: prefix + &note.text }
    };
    let notes: Vec<Message> =
        group_notes(samples, &notes_by_sample).into_iter().map(attribute_note).collect();
    let mut schemas: Vec<String> =
        readings.iter().map(|reading| messages::describe_schema(&reading.schema)).collect();
    schemas.dedup();
    body.into_text(schemas, &notes)
}

/// Groups the notes in order of first occurrence, and returns each group's first note with its samples' names. The
/// reader's warnings are grouped by code and text, and diagnostics by code alone.
fn group_notes<'a>(
    samples: &'a [SampleResult],
    notes_by_sample: &'a [Vec<Message>],
) -> Vec<(&'a Message, Vec<&'a str>)> {
    let mut groups: Vec<(&Message, Vec<&str>)> = vec![];
    let mut group_indices = HashMap::new();
    for (sample, notes) in samples.iter().zip(notes_by_sample) {
        for (note_index, note) in notes.iter().enumerate() {
            // `list_notes` lists the warnings first.
            let warning_text = (note_index < sample.warnings.len()).then_some(&note.text);
            let group_index = *group_indices.entry((note.code, warning_text)).or_insert_with(|| {
                groups.push((note, vec![]));
                groups.len() - 1
            });
            groups[group_index].1.push(&sample.name);
        }
    }
    groups
}
