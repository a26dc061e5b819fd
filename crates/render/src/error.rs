//! The engine's errors, with the options that may resolve them.

use unseen_engine::input::{Alternative, InputErrorKind};
use unseen_engine::{Error, OptionChange, Suggestion};

use crate::messages::{describe_alternative, describe_totals, describe_undefined_reason};

/// Writes an option as a front end's user would type it, from the command's flag without dashes and any value.
pub type OptionFormatter = fn(name: &str, value: Option<&str>) -> String;

/// Describes `error` without naming any option.
pub fn describe_error(error: &Error) -> String {
    match error {
        Error::UndefinedExtrapolation(reason) => describe_undefined_reason(*reason),
        Error::NewSample(source) if matches!(*source.kind, InputErrorKind::Ambiguous(_)) => {
            "The new sample can be read in more than one way. Give it the header of your data, or choose its format."
                .to_owned()
        }
        _ => error.to_string(),
    }
}

/// Describes `error` with its suggestions. The name of the input that is at fault comes first.
///
/// `input_names` lists the inputs in the order in which they were loaded, and then any new sample.
pub fn describe_error_with_options(
    error: &Error,
    input_names: &[String],
    format_option: OptionFormatter,
) -> String {
    let input_name = match error {
        Error::Input { input_index, .. } => input_index.and_then(|index| input_names.get(index)),
        Error::NewSample(_) => input_names.last(),
        _ => None,
    };
    let prefix = input_name.map(|name| format!("{name}: ")).unwrap_or_default();
    format!("{prefix}{}{}", describe_error(error), describe_suggestions(error, format_option))
}

fn describe_suggestions(error: &Error, format_option: OptionFormatter) -> String {
    let options: Vec<String> = error
        .list_suggestions()
        .iter()
        .map(|suggestion| format_suggestion(suggestion, format_option))
        .collect();
    let lead = match error.get_input_error().map(|error| &*error.kind) {
        _ if options.is_empty() => return String::new(),
        Some(InputErrorKind::Ambiguous(alternatives)) if matches!(error, Error::Input { .. }) => {
            let describe = |(options, alternative): (&String, &Alternative)| {
                let (reading, totals) = (describe_alternative(alternative), describe_totals(alternative));
                format!("\n  {options}\n      {reading}\n      {totals}.")
            };
            return options.iter().zip(alternatives).map(describe).collect();
        }
        Some(InputErrorKind::NotCounts { .. }) => "To count it as it is, use",
        Some(InputErrorKind::MissingCount { .. }) => "Fill it in, or use",
        Some(InputErrorKind::WrongTotal { .. }) => "If it is no total, use",
        Some(InputErrorKind::NotUtf8) => "For example, use",
        _ => "Use",
    };
    format!(" {lead} {}.", options.join(" or "))
}

fn format_suggestion(suggestion: &Suggestion, format_option: OptionFormatter) -> String {
    match suggestion {
        Suggestion::Change(OptionChange::Reading(arguments)) => {
            let options =
                arguments.iter().map(|argument| format_option(argument.name.id(), Some(&argument.value)));
            options.collect::<Vec<_>>().join(" ")
        }
        Suggestion::Change(OptionChange::Format(format)) => format_option("format", Some(format.id())),
        Suggestion::Change(OptionChange::MissingCount(count)) => {
            format_option("missing-count", Some(&count.to_string()))
        }
        Suggestion::Change(OptionChange::KeepTotals) => format_option("keep-totals", None),
        Suggestion::Change(OptionChange::KeepMarkup) => format_option("keep-markup", None),
        Suggestion::LabelColumn => format_option("label-column", None),
        Suggestion::UnitColumn => format_option("unit-column", None),
        Suggestion::Encoding(name) => format_option("encoding", Some(name)),
        Suggestion::Pool => format_option("pool", None),
        Suggestion::Sample => format_option("sample", Some("NAME")),
        Suggestion::NewSampleFormat => format_option("new-format", None),
    }
}
