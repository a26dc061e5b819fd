//! Assembles the paragraph: the data, the methods, the analyses and the settings.

use unseen_engine::input::ParseWarning;
use unseen_engine::{Method, QueryResult, SampleResult, Settings};

use super::analyses::{describe_analysis, describe_rate};
use super::diversity::describe_diversity;
use super::estimates::{MethodUsage, describe_estimates, describe_forecast_model, join_items};
use super::references::list_cited_references;
use crate::messages::format_sample_totals;
use crate::number::format_count;
use crate::samples::SampleSelection;
use crate::screen::ScreenResults;

/// Writes the methods paragraph of `result`, and the references that it cites. It is empty if there is no sample.
/// `is_sample_chosen` is whether one sample was selected from the data by its name.
pub fn format_methods_paragraph(result: &QueryResult, is_sample_chosen: bool) -> String {
    let selection = SampleSelection::from_warnings(&result.per_sample, is_sample_chosen);
    let warnings = result.per_sample.iter().flat_map(|sample| &sample.warnings);
    let skipped_count = warnings.map(|warning| match warning {
        ParseWarning::SamplesSkipped(skipped) => skipped.len(),
        _ => 0,
    });
    let note = match skipped_count.sum::<usize>() {
        0 => None,
        1 => Some("One more sample had no usable counts.".to_owned()),
        count => Some(format!("{} more samples had no usable counts.", format_count(count as u64))),
    };
    format_paragraph(&[result], selection, note)
}

/// Writes the methods paragraph of all that the page displays, and the references that it cites.
pub fn format_screen_methods_paragraph(results: &ScreenResults) -> String {
    let (analysed_count, omitted_count) =
        (results.get_separate_samples().len(), results.count_omitted_samples());
    let total_count = format_count((analysed_count + omitted_count) as u64);
    let note = results.each_sample.map(|_| match omitted_count {
        0 => format!("Each of the {total_count} samples was also forecast separately."),
        _ => format!("Of the {total_count} samples, only {analysed_count} were also forecast separately."),
    });
    format_paragraph(&results.list_results(), results.resolve_selection(), note)
}

/// The first of `results` has the samples that the paragraph is about. `sample_note` follows their description.
fn format_paragraph(
    results: &[&QueryResult],
    selection: SampleSelection,
    sample_note: Option<String>,
) -> String {
    let QueryResult { per_sample: subjects, settings, .. } = results[0];
    let Some(first_sample) = subjects.first() else { return String::new() };
    let entity_kind = first_sample.report.sample.entity_kind;

    let mut usage = MethodUsage::default();
    let mut details = describe_estimates(results, &mut usage);
    details.extend(describe_diversity(results, entity_kind, &mut usage));
    for result in results {
        let analyses = result.per_sample.iter().filter_map(|sample| {
            describe_analysis(
                sample.analysis.as_ref()?,
                &sample.report,
                result.per_sample.len() == 1,
                &mut usage,
            )
        });
        for sentence in analyses.chain(result.rate.as_ref().map(describe_rate)) {
            if !details.contains(&sentence) {
                details.push(sentence);
            }
        }
    }

    let (subject, version) = (describe_subject(subjects, selection), env!("CARGO_PKG_VERSION"));
    let mut sentences =
        vec![format!("{subject} analysed with Unseen {version}, with seed {}.", settings.seed)];
    sentences.extend(sample_note);
    sentences.extend(describe_forecast_model(&usage, entity_kind));
    sentences.extend(details);
    sentences.extend(describe_overrides(settings, &usage));
    let mut text = sentences.join(" ");
    if text.contains(" t = ") {
        text += " Here t is the further data, as a multiple of the data so far.";
    }
    match &list_cited_references(&text)[..] {
        [] => text + "\n",
        references => format!("{text}\n\nReferences\n\n{}\n", references.join("\n")),
    }
}

/// Returns the subject and the auxiliary verb of the first sentence.
fn describe_subject(samples: &[SampleResult], selection: SampleSelection) -> String {
    let [SampleResult { name, report, .. }] = samples else {
        return format!("Each of {} samples was", format_count(samples.len() as u64));
    };
    let totals = format_sample_totals(&report.sample);
    match selection {
        SampleSelection::All => format!("The data ({totals}) were"),
        SampleSelection::Chosen => format!("The sample “{name}” ({totals}) was"),
        SampleSelection::Pooled(sample_count) => {
            format!("The data, pooled from {} samples ({totals}), were", format_count(sample_count as u64))
        }
    }
}

/// States the settings that were set and that apply to a method in `usage`.
fn describe_overrides(settings: &Settings, usage: &MethodUsage) -> Option<String> {
    use Method::{Discrete, Euler, Lp, NegativeBinomial, Qp};
    let overrides = [
        (
            settings.terms.map(|term_count| format!("K = {term_count}")),
            &[Lp, Qp, Euler, NegativeBinomial, Discrete][..],
        ),
        (settings.gamma.map(|gamma| format!("γ = {gamma}")), &[Lp]),
        (settings.mu.map(|mu| format!("μ = {mu}")), &[Qp]),
    ];
    let applied =
        overrides.into_iter().filter(|(_, methods)| methods.iter().any(|&method| usage.contains(method)));
    Some(format!("We set {}.", join_items(&applied.filter_map(|(text, _)| text).collect::<Vec<_>>())?))
}
