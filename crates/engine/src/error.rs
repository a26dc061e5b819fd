//! Why a session cannot be loaded or a query cannot run, and the options that may help.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use unseen_io::{Argument, Format, InputError, InputErrorKind, LookupError, Options};
use unseen_stats::{SettingError, UndefinedReason};

/// An error of the engine. Its message names no flag or control, since each front end has its own.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// The data cannot be read. `input_index` is `None` if no single input is at fault.
    #[error("{source}")]
    Input { input_index: Option<usize>, source: Arc<InputError> },
    /// The new sample of a comparison cannot be read.
    #[error(transparent)]
    NewSample(Arc<InputError>),
    #[error(transparent)]
    Lookup(#[from] LookupError),
    #[error(transparent)]
    Setting(#[from] SettingError),
    #[error("This output is for one sample, and there are {0}.")]
    SeveralSamples(usize),
    #[error("There is no sample “{0}” that can be compared.")]
    UnknownBaseline(String),
    #[error("The step must be at least 1, and give from 1 to 100,000 rows.")]
    InvalidStep,
    #[error("The extrapolation is undefined for this sample.")]
    UndefinedExtrapolation(UndefinedReason),
    #[error("The size of the new sample is too large. Give a new sample, its size, or a smaller t.")]
    NewSampleTooLarge,
}

/// A change of options that may resolve an error or a warning.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum OptionChange {
    /// Selects the [`Alternative`](unseen_io::Alternative) with these arguments.
    Reading(Vec<Argument>),
    Format(Format),
    MissingCount(u64),
    KeepTotals,
    KeepMarkup,
}

/// An option that may resolve an error. Unless it is a [`Self::Change`], the user has to supply its value.
#[derive(Clone, Debug, PartialEq)]
pub enum Suggestion {
    Change(OptionChange),
    LabelColumn,
    UnitColumn,
    /// Holds a likely encoding.
    Encoding(&'static str),
    Pool,
    Sample,
    NewSampleFormat,
}

impl Error {
    /// Returns the reader's error, if the data or the new sample is at fault.
    pub fn get_input_error(&self) -> Option<&InputError> {
        match self {
            Self::Input { source, .. } | Self::NewSample(source) => Some(source),
            _ => None,
        }
    }

    /// Lists the options that may resolve the error. Each is an alternative to the others.
    pub fn list_suggestions(&self) -> Vec<Suggestion> {
        let set_format = |format| Suggestion::Change(OptionChange::Format(format));
        let set_missing_count = |count| Suggestion::Change(OptionChange::MissingCount(count));
        let Some(error) = self.get_input_error() else {
            let has_several_samples = matches!(self, Self::SeveralSamples(_));
            return if has_several_samples { vec![Suggestion::Sample, Suggestion::Pool] } else { vec![] };
        };
        match &*error.kind {
            InputErrorKind::Ambiguous(_) | InputErrorKind::OneLabel(_)
                if matches!(self, Self::NewSample(_)) =>
            {
                vec![Suggestion::NewSampleFormat]
            }
            InputErrorKind::Ambiguous(alternatives) => (alternatives.iter())
                .map(|alternative| Suggestion::Change(OptionChange::Reading(alternative.arguments.clone())))
                .collect(),
            InputErrorKind::NotCounts { format, .. } => vec![set_format(*format)],
            InputErrorKind::OneLabel(_) => vec![Suggestion::LabelColumn, set_format(Format::Counts)],
            InputErrorKind::NotBinary(_) => vec![set_format(Format::Matrix), set_format(Format::Incidence)],
            InputErrorKind::PresenceMark { is_matrix: true, .. } => vec![set_format(Format::Incidence)],
            InputErrorKind::PresenceMark { .. } => vec![Suggestion::UnitColumn, set_missing_count(1)],
            InputErrorKind::MissingCount { can_be_stated: true, .. } => [0, 1].map(set_missing_count).into(),
            InputErrorKind::WrongTotal { .. } => vec![Suggestion::Change(OptionChange::KeepTotals)],
            InputErrorKind::NotUtf8 => vec![Suggestion::Encoding("windows-1252")],
            InputErrorKind::NotText => vec![Suggestion::Encoding("utf-16le")],
            InputErrorKind::TooManySamples(_) => vec![Suggestion::Pool, Suggestion::Sample],
            _ => vec![],
        }
    }
}

impl OptionChange {
    /// Applies the change. A new reading or format clears the selected sample, which may no longer exist.
    pub fn apply_to(&self, options: &mut Options) {
        match self {
            Self::Reading(arguments) => {
                options.apply_arguments(arguments);
                options.sample = None;
            }
            Self::Format(format) => (options.format, options.sample) = (Some(*format), None),
            Self::MissingCount(count) => options.missing_count = Some(*count),
            Self::KeepTotals => options.keep_totals = true,
            Self::KeepMarkup => options.keep_markup = true,
        }
    }
}
