//! Picks the best candidate, or asks if a close one gives another spectrum.

use std::sync::Arc;

use super::candidates::{Candidate, rank_candidates};
use super::score::{QUESTION_MARGIN, WARNING_MARGIN};
use super::structure::Structures;
use crate::parse::{self, Output};
use crate::source::Content;
use crate::{
    Alternative, Argument, ColumnRole, DatasetBuilder, InputError, InputErrorKind, InputSchema, OptionName,
    Options, RowLedger, SampleSelection, Totals,
};

/// At most this many candidates are parsed, and this many readings are offered.
const MAX_TRIALS: usize = 10;
const MAX_CHOICES: usize = 5;
/// When a question, a rank or a sheet needs it, the head is extended by this much, which is all of most inputs.
pub const EXTENDED_HEAD_BYTES: usize = 16 << 20;
/// The extended head of a typed table has up to this many cells.
const EXTENDED_HEAD_CELLS: usize = 1_000_000;

type SpectrumRows = Vec<(u64, u64)>;

/// What a candidate gives for the head of the input.
struct Trial {
    /// The rows and the sampling units of the pooled spectrum, or else of each sample's.
    spectra: Vec<(SpectrumRows, Option<u64>)>,
    totals: Totals,
}

/// Returns the best candidate, and a less likely one to warn of.
pub fn choose_candidate<'a>(
    structures: &'a Structures,
    content: &mut Content,
    options: &Options,
) -> Result<(Candidate<'a>, Option<Alternative>), InputError> {
    let mut candidates = rank_candidates(structures, options)?;
    let best_score = candidates[0].assignment.score;
    candidates.retain(|candidate| best_score - candidate.assignment.score < WARNING_MARGIN);
    candidates.truncate(MAX_TRIALS);
    let is_close = |candidate: &Candidate| best_score - candidate.assignment.score < QUESTION_MARGIN;
    if options.format.is_none()
        && !options.selects_columns()
        && let Some(refusal) = candidates[0].find_refusal(options)
    {
        return Err(refusal.into());
    }
    let mut readings = if candidates.len() > 1 {
        find_distinct_readings(&candidates, content, options, false)
    } else {
        vec![]
    };
    // The sample may be too short to count, and a question deserves the totals of the whole input.
    if candidates.get(1).is_some_and(is_close)
        && readings.get(1).map_or(readings.is_empty(), |&(index, _)| is_close(&candidates[index]))
    {
        match content {
            Content::Text(text) | Content::Prose(text) => text.extend_head(EXTENDED_HEAD_BYTES)?,
            Content::Table(table) => table.extend_head(usize::MAX, EXTENDED_HEAD_CELLS)?,
        }
        let extended = find_distinct_readings(&candidates, content, options, true);
        readings = if extended.len() >= readings.len() { extended } else { readings };
    }

    let close_count =
        readings.iter().take(MAX_CHOICES).take_while(|&&(index, _)| is_close(&candidates[index])).count();
    let to_alternative = |&(index, totals): &(usize, Totals)| Alternative {
        schema: candidates[index].build_schema(options),
        arguments: find_arguments(structures, options, &candidates[index]),
        totals,
    };
    if close_count > 1 {
        return Err(
            InputErrorKind::Ambiguous(readings[..close_count].iter().map(to_alternative).collect()).into()
        );
    }
    let alternative = readings.get(1).map(to_alternative);
    Ok((candidates.swap_remove(0), alternative))
}

/// Returns the index and the totals of each candidate that parses, and whose spectra no better one has.
/// If the best candidate fails, returns nothing: its error is to be reported, and not hidden by another reading.
fn find_distinct_readings(
    candidates: &[Candidate],
    content: &Content,
    options: &Options,
    uses_whole_head: bool,
) -> Vec<(usize, Totals)> {
    let mut trials: Vec<(usize, Trial)> = vec![];
    for (index, candidate) in candidates.iter().enumerate() {
        match run_trial(candidate.build_schema(options), content, uses_whole_head) {
            None if index == 0 => break,
            Some(trial) if trials.iter().all(|(_, other)| other.spectra != trial.spectra) => {
                trials.push((index, trial))
            }
            _ => {}
        }
    }
    trials.into_iter().map(|(index, trial)| (index, trial.totals)).collect()
}

fn run_trial(schema: InputSchema, content: &Content, uses_whole_head: bool) -> Option<Trial> {
    let is_short = match content {
        Content::Text(text) | Content::Prose(text) => text.is_sample_complete(),
        Content::Table(table) => table.is_complete(),
    };
    // These checks apply to the whole input.
    let requires_two_labels = schema.requires_two_labels && is_short;
    let schema =
        Arc::new(InputSchema { individuals: None, expected_pairs: None, requires_two_labels, ..schema });
    let mut builder = DatasetBuilder::new(SampleSelection::All, 1, |_| false);
    if !schema.has_labels() {
        builder = builder.with_separate_samples();
    }
    builder.begin_part("", None, schema.clone());
    let output = Output { builder: &mut builder, ledger: &mut RowLedger::default(), warnings: &mut vec![] };
    let (parsed, is_complete) = match content {
        Content::Text(text) | Content::Prose(text) => {
            let mut bytes = if uses_whole_head { text.get_whole_lines() } else { text.get_sample() };
            let is_complete = text.is_complete() && bytes.len() == text.get_head().len();
            (parse::parse_text(&mut bytes, &schema, output), is_complete)
        }
        Content::Table(table) => {
            let rows = if uses_whole_head { table.get_head() } else { table.get_sample() };
            (
                parse::parse_rows(&mut rows.iter(), &schema, output),
                table.is_complete() && rows.len() == table.get_head().len(),
            )
        }
    };
    parsed.ok()?;
    builder.end_part(vec![]);
    let dataset = builder.build_dataset();
    let readings = dataset
        .pooled
        .map(|pooled| vec![pooled])
        .or(dataset.samples)
        .ok()
        .filter(|readings| !readings.is_empty())?;
    let spectra = || readings.iter().map(|reading| &reading.sample.spectrum);
    let add = |total: fn(&unseen_stats::Spectrum) -> u64| spectra().map(total).fold(0, u64::saturating_add);
    let totals = Totals {
        individuals: add(|spectrum| spectrum.individuals()),
        types: add(|spectrum| spectrum.types()),
        singletons: add(|spectrum| spectrum.get_count(1)),
        sample_count: dataset.names.count,
        is_partial: !is_complete,
    };
    Some(Trial {
        spectra: spectra().map(|spectrum| (spectrum.rows().to_vec(), spectrum.units())).collect(),
        totals,
    })
}

/// Returns arguments which, added to `options`, make `target` the best candidate by a clear margin.
fn find_arguments(structures: &Structures, options: &Options, target: &Candidate) -> Vec<Argument> {
    let schema = target.build_schema(options);
    let groups = schema.list_argument_groups();
    let mut is_used = groups.each_ref().map(Vec::is_empty);
    let (mut arguments, mut options) = (vec![], options.clone());
    let mut candidates = rank_candidates(structures, &options).unwrap_or_default();
    loop {
        let target_score = candidates
            .iter()
            .find(|candidate| candidate.is_same_reading(target))
            .map(|candidate| candidate.assignment.score);
        let is_competitor = |candidate: &&Candidate| {
            !candidate.is_same_reading(target)
                && target_score.is_none_or(|score| score - candidate.assignment.score < QUESTION_MARGIN)
        };
        let competitor =
            candidates.iter().find(is_competitor).map(|competitor| competitor.build_schema(&options));
        let competitor_groups = competitor.as_ref().map(InputSchema::list_argument_groups);
        let differs = |index: usize| {
            competitor_groups
                .as_ref()
                .map_or(target_score.is_none(), |competitor| competitor[index] != groups[index])
        };
        let added = match (0..groups.len()).find(|&index| !is_used[index] && differs(index)) {
            Some(index) => {
                is_used[index] = true;
                groups[index].clone()
            }
            // No option says that a role is empty, so the competitor's column is excluded.
            None => competitor
                .iter()
                .flat_map(|competitor| {
                    competitor.get_count_columns().iter().chain(competitor.get_label_columns())
                })
                .filter(|&&column| {
                    schema.has_columns()
                        && column < schema.header.len()
                        && schema.get_column_role(column) == ColumnRole::Ignored
                })
                .map(|&column| Argument::new(OptionName::IgnoreColumn, schema.make_selector(column)))
                .filter(|argument| !arguments.contains(argument))
                .collect(),
        };
        if added.is_empty() {
            return arguments;
        }
        options.apply_arguments(&added);
        arguments.extend(added);
        // The structures were enumerated without these two options.
        let keeps_structure = |candidate: &Candidate| {
            let own = candidate.build_schema(&options).list_argument_groups();
            (2..4).all(|index| !is_used[index] || groups[index].is_empty() || own[index] == groups[index])
        };
        candidates = rank_candidates(structures, &options).unwrap_or_default();
        candidates.truncate(4 * MAX_TRIALS);
        candidates.retain(keeps_structure);
    }
}
