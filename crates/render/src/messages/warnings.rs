//! Describes parse warnings, and the command-line flags that resolve them.

use unseen_engine::input::{Argument, Markup, ParseWarning, Sheets, SkipReason, SkippedRows};

use super::grammar::format_list;
use super::message::Message;
use super::schema::{describe_alternative, describe_totals, get_format_name};
use crate::number::format_count;

const MAX_NAMED_SHEETS: usize = 6;
const MAX_NAMED_COLUMNS: usize = 5;

/// Formats the option `name` as a command-line flag, with `value` quoted for a POSIX shell if necessary.
pub fn format_flag(name: &str, value: Option<&str>) -> String {
    let is_shell_safe = |character: char| character.is_alphanumeric() || "_-.".contains(character);
    match value {
        None => format!("--{name}"),
        Some(value) if value.chars().all(is_shell_safe) => format!("--{name} {value}"),
        Some(value) => format!("--{name} '{}'", value.replace('\'', r"'\''")),
    }
}

fn format_arguments(arguments: &[Argument]) -> String {
    let flags = arguments.iter().map(|Argument { name, value }| format_flag(name.id(), Some(value)));
    flags.collect::<Vec<_>>().join(" ")
}

/// Describes `reason` as a noun phrase that completes “Line 3 was left out as …”.
pub fn describe_skip_reason(reason: SkipReason) -> &'static str {
    match reason {
        SkipReason::Header => "the header",
        SkipReason::Preamble | SkipReason::Comment => "a comment",
        SkipReason::Decoration => "part of the table’s frame",
        SkipReason::OtherSheet => "a row of another sheet",
        SkipReason::Title => "a heading",
        SkipReason::Total => "a total of the other rows",
        SkipReason::Summary => "a figure about the samples, and no count of a type",
        SkipReason::Footer => "a note below the table",
        SkipReason::NoLabel => "a row with no label",
        SkipReason::ZeroFrequency => "a row for x = 0, which counts what was not seen",
        SkipReason::Bookkeeping => "the program’s count of what it assigned to no type",
        SkipReason::OtherRank => "a row of another taxonomic rank",
        SkipReason::Unassigned => "a row that is not assigned to a taxon of this rank",
        SkipReason::Condition => "a row that fails the conditions",
        SkipReason::SameIndividual => "a further row of an individual that is already counted",
        SkipReason::NotAnObservation => "a row that its format does not count as an observation",
    }
}

/// Returns a clause that counts the occurrences after the first, or an empty string if `total_count` is 1.
fn describe_other_occurrences(total_count: u64) -> String {
    if total_count > 1 {
        format!(", with {} more like it", format_count(total_count - 1))
    } else {
        String::new()
    }
}

fn quote_name(name: &str) -> String {
    format!("“{}”", name.replace(char::is_control, " "))
}

/// Describes `warning` for the command line and for JSON, with the flags that resolve it.
pub fn describe_warning(warning: &ParseWarning) -> Message {
    let mut message = describe_warning_without_flags(warning);
    message.text.extend(suggest_flags(warning));
    message
}

/// Returns the sentence that names the flags for `warning`, with a leading space.
fn suggest_flags(warning: &ParseWarning) -> Option<String> {
    match warning {
        ParseWarning::OtherReading(alternative) => {
            Some(format!(" To choose it, use {}.", format_arguments(&alternative.arguments)))
        }
        ParseWarning::MarkupRemoved(_) => Some(" To count them too, use --keep-markup.".to_owned()),
        ParseWarning::InInput(_, inner) => suggest_flags(inner),
        _ => None,
    }
}

/// Describes `warning` for the page, which offers buttons instead of flags.
pub fn describe_warning_without_flags(warning: &ParseWarning) -> Message {
    let (code, text) = match warning {
        ParseWarning::OtherReading(alternative) => (
            "other-reading",
            format!(
                "A less likely reading gives {}. {}",
                describe_totals(alternative),
                describe_alternative(alternative).replacen("Read as", "It reads this as", 1),
            ),
        ),
        ParseWarning::UnreadNumbers => (
            "other-reading",
            "The numbers here were not taken as counts. If they are counts, give one label and its count on \
             each line, such as “oak 5”."
                .to_owned(),
        ),
        ParseWarning::SkippedRows(SkippedRows { reason, row_count, first_line }) => (
            "lines-left-out",
            format!(
                "Line {first_line} was left out as {}{}.",
                describe_skip_reason(*reason),
                describe_other_occurrences(*row_count)
            ),
        ),
        ParseWarning::UnusedColumns { names, .. } => {
            let mut quoted_names: Vec<String> =
                names.iter().take(MAX_NAMED_COLUMNS).map(|name| quote_name(name)).collect();
            quoted_names.extend(
                (names.len() > MAX_NAMED_COLUMNS)
                    .then(|| format!("{} more", format_count((names.len() - MAX_NAMED_COLUMNS) as u64))),
            );
            let subject = if names.len() == 1 { "This column was" } else { "These columns were" };
            ("columns-left-out", format!("{subject} left out: {}.", format_list(&quoted_names)))
        }
        ParseWarning::ExtraCells(line) => {
            ("columns-left-out", format!("Cells past the last column were left out, first on line {line}."))
        }
        ParseWarning::PossibleTotal(line) => (
            "other-reading",
            format!(
                "Line {line} was counted, but equals the sum of the rows above. If it is their total, \
                 remove it."
            ),
        ),
        ParseWarning::PossibleSplitNumber(line) => (
            "other-reading",
            format!(
                "Line {line} ends in two numbers, and only the last was taken as its count. If they are one \
                 number, remove the space."
            ),
        ),
        ParseWarning::MissingCounts { row_count, value } => (
            "missing-counts",
            format!("A missing count was taken as {value}, in {} of the rows.", format_count(*row_count)),
        ),
        ParseWarning::UnmatchedCondition { column, value } => {
            ("unmatched-condition", format!("No row has “{value}” in {column}."))
        }
        ParseWarning::MarkupRemoved(markup) => {
            let removed = match markup {
                Markup::Html => "The HTML tags, scripts and head were",
                Markup::Xml => "The XML tags, and any TEI header and alternative readings, were",
                Markup::Subtitles => "The subtitles’ cue numbers, times and tags were",
                Markup::WordTags => "The tags after the words were",
                Markup::Gutenberg => "Project Gutenberg’s header and licence were",
            };
            ("markup-left-out", format!("{removed} left out."))
        }
        ParseWarning::LabelVariants([first, second]) => (
            "label-variants",
            format!(
                "Labels that differ only in letter case, spacing or Unicode form were counted as different \
                 types, such as {} and {}. If they are one type, spell them alike.",
                quote_name(first),
                quote_name(second)
            ),
        ),
        ParseWarning::SamplesSkipped(samples) => {
            let (first, message) = &samples[0];
            (
                "samples-left-out",
                format!(
                    "The sample “{first}” was left out{}. {message}",
                    describe_other_occurrences(samples.len() as u64)
                ),
            )
        }
        ParseWarning::OtherSheets(Sheets { names, selected }) => {
            let mut other_names: Vec<String> =
                names.iter().filter(|name| **name != names[*selected]).map(|name| quote_name(name)).collect();
            if other_names.len() > MAX_NAMED_SHEETS {
                other_names.splice(MAX_NAMED_SHEETS - 2..other_names.len() - 1, ["…".to_owned()]);
            }
            (
                "other-sheets",
                format!(
                    "Only the sheet {} was read. The other choices of sheet are {}.",
                    quote_name(&names[*selected]),
                    other_names.join(", ")
                ),
            )
        }
        ParseWarning::SheetsSkipped(names) => (
            "other-sheets",
            format!(
                "The sheet {} was left out as notes, totals or a header alone{}.",
                quote_name(&names[0]),
                describe_other_occurrences(names.len() as u64)
            ),
        ),
        ParseWarning::PooledLibraries(library_count) => (
            "pooled",
            format!("Picard’s histogram adds up {library_count} libraries, so the answer is for their mix."),
        ),
        ParseWarning::GroupColumn(name) => (
            "group-column",
            format!(
                "All rows count as one sample. To part them by “{name}”, make it the column of samples or \
                 of sampling units."
            ),
        ),
        ParseWarning::Pooled(sample_count) => {
            ("pooled", format!("The {} samples are pooled into one.", format_count(*sample_count as u64)))
        }
        ParseWarning::OverflowRow(x) => (
            "overflow-row",
            format!(
                "The last row, x = {x}, seems to hold all higher counts too, so it is a censored tail. If \
                 it does not, end the table with the row “>{x} 0”."
            ),
        ),
        ParseWarning::UnspacedScript => (
            "unspaced-script",
            "This script puts no spaces between words, so mostly single characters were counted. To count \
             words, part them with a segmenter, and give one a line."
                .to_owned(),
        ),
        ParseWarning::OtherFormat(format) => {
            ("other-format", format!("It was read as {}.", get_format_name(*format)))
        }
        ParseWarning::InInput(input, inner) => {
            let inner = describe_warning_without_flags(inner);
            (inner.code, format!("{input}: {}", inner.text))
        }
    };
    Message { code, text }
}
