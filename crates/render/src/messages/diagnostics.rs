//! Describes the diagnostics of a sample, with the action that each one calls for.

use unseen_engine::input::ParseWarning;
use unseen_engine::{AnalysisResult, CensoredTail, DataDiagnostic, Report, SampleResult, SamplingModel};

use super::grammar::format_list;
use super::message::Message;
use super::schema::describe_schema;
use super::terminology::get_terminology;
use super::warnings::describe_warning;
use crate::number::{format_count, format_percent, round_up_gamma};

/// Lists the parse warnings and the diagnostics of `result`. For a comparison, it appends the new sample's
/// schema and warnings.
pub fn list_notes(result: &SampleResult) -> Vec<Message> {
    let mut notes = list_warnings_and_diagnostics(&result.warnings, &result.report);
    if let Some(AnalysisResult::Comparison { new_sample, .. }) = &result.analysis
        && let Some(schema) = &new_sample.schema
    {
        let sentences = std::iter::once(describe_schema(schema))
            .chain(new_sample.warnings.iter().map(|warning| describe_warning(warning).text));
        notes.extend(
            sentences.map(|text| Message { code: "new-sample", text: format!("New sample: {text}") }),
        );
    }
    notes
}

/// Describes `warnings`, followed by the diagnostics of `report`.
pub fn list_warnings_and_diagnostics(warnings: &[ParseWarning], report: &Report) -> Vec<Message> {
    warnings
        .iter()
        .map(describe_warning)
        .chain(report.diagnostics.iter().map(|diagnostic| describe_diagnostic(diagnostic, report)))
        .collect()
}

fn describe_diagnostic(diagnostic: &DataDiagnostic, report: &Report) -> Message {
    let (terminology, spectrum) = (get_terminology(report.sample.entity_kind), &report.sample.spectrum);
    let type_plural = terminology.type_names[1];
    let (code, text) = match diagnostic {
        DataDiagnostic::CensoredTail(CensoredTail { after, types: Some(types) }) => (
            "censored-tail",
            format!(
                "The table stops at x = {after}. The {type_plural} seen more often ({}) count in the totals and in the forecast, and no rows are made up for them. Little is lost if ten or more rows are listed; with fewer, give the whole table if you can.",
                format_count(*types)
            ),
        ),
        DataDiagnostic::CensoredTail(CensoredTail { after, types: None }) => (
            "censored-tail",
            format!(
                "The table seems to be cut off after x = {after}, so later rows are taken as unknown (except by Euler and the LP, if you set K past it). That widens the ranges. If the table is complete, end it with the row “>{after} 0”."
            ),
        ),
        DataDiagnostic::TermsClipped { requested, used } => {
            ("terms-clipped", format!("K = {requested} passes the last known row, so K = {used} is used."))
        }
        DataDiagnostic::ConflictingRows { rows, min_gamma } => (
            "conflicting-rows",
            format!(
                "The rows x = {} conflict: no population sampled at random gives such counts. Treat every figure as rough, and look for filtering, duplicated records or a slip in the table. On these rows the LP is infeasible at the usual γ = 2, and the smallest γ that works is {}.",
                format_list(rows),
                round_up_gamma(*min_gamma)
            ),
        ),
        DataDiagnostic::SmallSample => (
            "small-sample",
            "This is a small sample, so the forecast leans on what other data tends to look like. Go by its \
             range, and ask again when you have more."
                .to_owned(),
        ),
        DataDiagnostic::FewTypes => (
            "few-types",
            format!(
                "So few {type_plural} say little about the rare ones, however large the sample. The \
                 forecast leans on what other data tends to look like, so go by its range."
            ),
        ),
        DataDiagnostic::FewRepeats => (
            "few-repeats",
            format!(
                "Nearly everything was seen only once, so the data shows that many {type_plural} are left, \
                 but hardly how many. The forecast is close to a straight line, and a guess where it bends. \
                 If duplicates were removed, count again with them; if not, sample until more {type_plural} \
                 repeat."
            ),
        ),
        DataDiagnostic::FewSingletons => (
            "few-singletons",
            format!(
                "A random sample would hold more {type_plural} that were seen {}. The rarest seem to have \
                 been filtered out, as denoising or a minimum count does, or else the records were \
                 duplicated. Every method depends on them, so the figures and their ranges are probably far \
                 too low. Use the original counts.",
                if spectrum.rows().first().is_some_and(|&(x, _)| x > 2) {
                    "only a few times"
                } else {
                    "just once"
                }
            ),
        ),
        DataDiagnostic::Clustered(burstiness) => {
            let effect = match report.sampling_model {
                SamplingModel::Sequential => {
                    "The forecast allows for that, with more new ones and a wider range. For random draws \
                     from the same source, ask for more of the same mix."
                        .to_owned()
                }
                SamplingModel::Iid => {
                    format!(
                        "These figures ignore that. If {}, they are too low: ask that question instead.",
                        terminology.sequential_clause
                    )
                }
            };
            let excess = format_percent(burstiness.log_excess.exp_m1());
            (
                "clustered",
                format!(
                    "The {type_plural} come in clumps: {excess} more keep to one stretch of the data \
                     than if its pieces were shuffled. {effect}"
                ),
            )
        }
        DataDiagnostic::OverdispersedBlocks => (
            "uneven",
            format!(
                "Some stretches of the data hold far more rare {type_plural} than others. The forecast \
                 takes their average{}. If the place or the method changed on the way, use only the part \
                 that is like what is to come.",
                if report.sampling_model == SamplingModel::Sequential {
                    ", and its range is wider for it"
                } else {
                    ""
                }
            ),
        ),
        DataDiagnostic::Sorted => (
            "sorted",
            "The data is sorted or grouped, so its order says nothing, and the figures are for more of the \
             same mix. To allow for drift, give it in the order in which it was seen."
                .to_owned(),
        ),
        DataDiagnostic::Incidence(unit_count) => (
            "incidence",
            format!(
                "Each count is of the sampling units that hold it, so 1× is {} more units. The forecast, \
                 the LP, the QP and Chao’s method allow for that. The series and the two models take them as \
                 plain counts, which is close when there are many units.",
                format_count(*unit_count)
            ),
        ),
        DataDiagnostic::NoOrder => (
            "no-order",
            "This data has no order, or is too short for one to show, so the figures are for more of the \
             same mix. To ask how it goes on, give running text or one label a line."
                .to_owned(),
        ),
    };
    Message { code, text }
}
