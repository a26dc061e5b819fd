//! Why an input was refused, and where.

use std::{fmt, io};

use unseen_stats::{SettingError, SpectrumError};

use crate::excerpt::to_excerpt;
use crate::{Alternative, CountError, Format};

/// An error with its position in the input.
#[derive(Debug, thiserror::Error)]
pub struct InputError {
    /// The line from 1, if one line is at fault.
    pub line: Option<u64>,
    /// The column's description, such as `column 2 (count)`, if one cell is at fault.
    pub column: Option<String>,
    /// Whether `line` is a row number of a workbook or of JSON, and not a line of text.
    pub is_row_number: bool,
    /// The sheet, if each sheet of a workbook is a sample.
    pub sheet: Option<Box<str>>,
    /// The cause.
    pub kind: Box<InputErrorKind>,
}

/// The cause of an [`InputError`]. A message names no flag, since each front end has its own.
#[derive(Debug, thiserror::Error)]
pub enum InputErrorKind {
    /// The input has no rows, words or values.
    #[error("The input is empty: there are no counts or words to read.")]
    Empty,
    /// The decoded input contains NUL bytes.
    #[error(
        "This is not a text file: it holds NUL bytes. If it is UTF-16 with no byte-order mark, choose that encoding."
    )]
    NotText,
    /// The input is a workbook or gzip, and this build lacks the Cargo feature `archives`.
    #[error(
        "This build cannot read workbooks or gzip files: it lacks the Cargo feature “archives”. Give the data as uncompressed text or CSV."
    )]
    ArchivesUnavailable,
    /// The input is in a recognized format that has no reader.
    #[error("This is {description}, which Unseen does not read. {advice}")]
    Unsupported {
        /// The format, as a noun phrase.
        description: &'static str,
        /// A sentence on how to convert it.
        advice: &'static str,
    },
    /// The input parses as `format`, but seems to hold something else. Naming `format` overrides this.
    #[error("This seems to be {description}. {advice}.")]
    NotCounts {
        /// What the input seems to hold, as a noun phrase.
        description: &'static str,
        /// What to give instead, without a full stop.
        advice: &'static str,
        /// The format that overrides the error.
        format: Format,
    },
    /// A container, such as gzip, a workbook or JSON, cannot be parsed.
    #[error("This {container} is damaged or incomplete: {detail}.")]
    Damaged {
        /// The name of the container's format.
        container: &'static str,
        /// The parser's message.
        detail: String,
    },
    /// A printed table elides rows or columns.
    #[error(
        "This printout leaves out some of its rows or columns. Print all of them, or save the table as CSV."
    )]
    TruncatedPrintout,
    /// A printed table continues its columns in a second block.
    #[error(
        "This printout wraps its columns into blocks, and the second starts here. Print it wider, or save the table as CSV."
    )]
    WrappedPrintout,
    /// Running text is not valid UTF-8.
    #[error("This text is not UTF-8. Choose its encoding, or save it as UTF-8.")]
    NotUtf8,
    /// The encoding option is not a WHATWG label.
    #[error("There is no encoding “{0}”. Give a name such as windows-1252, shift_jis or utf-16le.")]
    UnknownEncoding(String),
    /// The n-gram length is not between 1 and this maximum.
    #[error("An n-gram is from 1 to {0} long.")]
    InvalidNgram(u8),
    /// This text cannot be parsed as a [`Separator`](crate::Separator).
    #[error("“{0}” is not a separator. Give one character, or tab, space, comma, semicolon, pipe or none.")]
    InvalidSeparator(String),
    /// This text cannot be parsed as a [`Condition`](crate::Condition).
    #[error("“{0}” is not a condition. Write COLUMN=VALUE or COLUMN!=VALUE.")]
    InvalidCondition(String),
    /// A table has a header and no body.
    #[error("This is a header with no rows under it.")]
    OnlyHeader,
    /// Running text has no tokens.
    #[error("There are no words in this text.")]
    NoWords,
    /// These readings are about equally likely, and give different spectra.
    #[error("This can be read in more than one way, with different results. Choose a reading.")]
    Ambiguous(Vec<Alternative>),
    /// No reading has the requested format. The flag is whether other options also constrain it.
    #[error("This cannot be read in the format “{}”{}.", .0.id(), if *.1 { " with the other options given" } else { "" })]
    FormatMismatch(Format, bool),
    /// An option does not apply to this input.
    #[error("The {option} cannot be used: {reason}.")]
    UnusableOption {
        /// The option, in words.
        option: &'static str,
        /// Why it does not apply.
        reason: &'static str,
    },
    /// An option names something that the input lacks.
    #[error("There is no {kind} “{name}”. {}", list_choices(known))]
    UnknownName {
        /// What was named, such as `column` or `sheet`.
        kind: &'static str,
        /// An excerpt of the requested name.
        name: String,
        /// The names that the input has.
        known: Vec<String>,
    },
    /// The options give one column two roles.
    #[error("One column cannot have two roles, such as both the labels and the counts.")]
    DuplicateRole,
    /// The last column of counts precedes the first.
    #[error("The last column of counts comes before the first.")]
    ReversedColumns,
    /// A row has no name for this kind of group: its sample or its sampling unit.
    #[error("This row names no {0}.")]
    MissingGroup(&'static str),
    /// A matrix that was detected as incidence has this value, which is neither 0 nor 1.
    #[error(
        "The table starts with only zeros and ones, like incidence, but here is “{0}”. Choose its format: matrix or incidence."
    )]
    NotBinary(String),
    /// The input has more sampling units than were stated.
    #[error("The data names {actual} sampling units, which is more than the {stated} that were stated.")]
    TooFewUnits {
        /// The stated number of sampling units.
        stated: u64,
        /// The number of sampling units in the input.
        actual: u64,
    },
    /// A list of alternating x and n_x has an odd length.
    #[error("This list should hold x and n_x in turn, but its last x has no n_x.")]
    OddList,
    /// Samples without labels were to be pooled.
    #[error(
        "These samples cannot be pooled: without labels, it is not known which types they share. Take them one at a time."
    )]
    PoolWithoutLabels,
    /// Incidence and abundance data were to be pooled.
    #[error(
        "These files cannot be pooled: one counts sampling units, and another individuals. Take them one at a time."
    )]
    PoolMixed,
    /// The number of separate samples exceeds this limit.
    #[error("There are more samples than the limit of {0} that can be kept apart. Pool them, or choose one.")]
    TooManySamples(usize),
    /// The decompressed size exceeds this limit, in bytes.
    #[error("This unpacks to more than the limit of {} MB for a file of its size. Give it unpacked, as text or CSV.", .0 >> 20)]
    DecompressedTooLarge(u64),
    /// The number of columns exceeds this limit.
    #[error("This table has more than the limit of {} million columns. Give it as records: sample, label and count.", .0 / 1_000_000)]
    TooManyColumns(usize),
    /// The nesting depth of a value exceeds this limit.
    #[error("This is nested more deeply than the limit of {0} levels.")]
    TooDeep(u32),
    /// The number of values in memory exceeds this limit.
    #[error("This holds more than the limit of {} million values in one piece. Give it as CSV, or as one JSON record a line.", .0 / 1_000_000)]
    TooManyValues(usize),
    /// A row that is labeled as a total differs from the sum of the rows above it.
    #[error(
        "This looks like a total of {stated}, but the rows above add up to {sum}. Correct it, or remove any subtotals."
    )]
    WrongTotal {
        /// The count in the row.
        stated: u64,
        /// The sum of the rows above it.
        sum: u64,
    },
    /// A Picard histogram does not add up to its metrics rows.
    #[error(
        "The histogram holds {actual} read pairs, but READ_PAIRS_EXAMINED implies {expected}, so it lacks some duplicate sets. Run MarkDuplicates itself, with its default READ_NAME_REGEX."
    )]
    IncompleteHistogram {
        /// The number of read pairs that the metrics imply.
        expected: u64,
        /// The number of read pairs in the histogram.
        actual: u64,
    },
    /// Every row has this label, which suggests that detection chose the wrong column.
    #[error("Every row has the same label, “{0}”. Choose another column for the labels, or another format.")]
    OneLabel(String),
    /// A cell in a column of counts is not a count.
    #[error("“{value}” {error}")]
    InvalidCount {
        /// An excerpt of the cell.
        value: String,
        /// Why it is not a count.
        error: CountError,
    },
    /// A cell in a column of counts is a mark of presence, such as `X`.
    #[error("“{value}” marks a presence, where a count should be. Read the data as presence in sampling units{}.", if *is_matrix { "" } else { ", or say what a missing count stands for" })]
    PresenceMark {
        /// An excerpt of the cell.
        value: String,
        /// Whether the table is a matrix, and not records.
        is_matrix: bool,
    },
    /// A cell in a column of counts has no value.
    #[error("“{label}” has no count{}.", if value.is_empty() { String::new() } else { format!(", only “{value}”") })]
    MissingCount {
        /// An excerpt of the row's label.
        label: String,
        /// The cell, which is empty or a marker such as `NA`.
        value: String,
        /// Whether [`Options::missing_count`](crate::Options::missing_count) applies.
        can_be_stated: bool,
    },
    /// A workbook's cell has this formula and no cached value.
    #[error(
        "“{0}” is a formula with no saved value. Open the workbook in a spreadsheet program and save it again."
    )]
    UnsavedFormula(String),
    /// A row has more cells than the table has columns, and this text may be one value.
    #[error("There are more cells than columns. If “{0}” is one value, remove its separator or quote it.")]
    ExtraCell(String),
    /// An unclosed quotation mark joins several lines into one label.
    #[error("A quotation mark opens here and does not close on the same line.")]
    OpenQuote,
    /// A spectrum has more than one tail row.
    #[error("A spectrum can have only one tail row, such as “>100”.")]
    SecondTail,
    /// The length of a line or a token exceeds this limit, in bytes.
    #[error("This is longer than the limit of {} MB for one line or word.", .0 >> 20)]
    TooLong(usize),
    /// The number of distinct labels exceeds this limit.
    #[error("There are more different labels than the limit of {} million. Count them elsewhere and give their spectrum.", .0 / 1_000_000)]
    TooManyTypes(usize),
    /// The total size of the labels exceeds this limit, in bytes.
    #[error("The labels take more than the limit of {} GB. Count them elsewhere and give their spectrum.", .0 >> 30)]
    LabelsTooLarge(usize),
    /// A directive in a comment has an invalid value.
    #[error(transparent)]
    Setting(#[from] SettingError),
    /// The counts do not make a valid spectrum.
    #[error(transparent)]
    Spectrum(#[from] SpectrumError),
    /// Reading the stream failed.
    #[error("The input could not be read: {0}.")]
    Io(io::Error),
}

impl InputErrorKind {
    #[cold]
    pub(crate) fn at_line(self, line: u64) -> InputError {
        InputError { line: Some(line), ..self.into() }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(sheet) = &self.sheet {
            write!(formatter, "Sheet “{}”: ", to_excerpt(sheet.as_bytes()))?;
        }
        if let Some(line) = self.line {
            let column = self.column.as_ref().map(|column| format!("{column} of ")).unwrap_or_default();
            write!(
                formatter,
                "Cannot read {column}{} {line}. ",
                if self.is_row_number { "row" } else { "line" }
            )?;
        }
        self.kind.fmt(formatter)
    }
}

impl From<InputErrorKind> for InputError {
    #[cold]
    fn from(kind: InputErrorKind) -> Self {
        Self { line: None, column: None, is_row_number: false, sheet: None, kind: Box::new(kind) }
    }
}

impl From<SpectrumError> for InputError {
    fn from(error: SpectrumError) -> Self {
        InputErrorKind::from(error).into()
    }
}

/// Unwraps an `InputError` that was passed through `Read`.
impl From<io::Error> for InputError {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| InputErrorKind::Io(error).into())
    }
}

impl From<InputErrorKind> for io::Error {
    fn from(kind: InputErrorKind) -> Self {
        Self::other(InputError::from(kind))
    }
}

fn list_choices(known: &[String]) -> String {
    const MAX_LISTED: usize = 12;
    let quote = |name: &String| format!("“{}”", to_excerpt(name.as_bytes()));
    let names = known.iter().take(MAX_LISTED).map(quote).collect::<Vec<_>>().join(", ");
    match known.len() {
        0 => "This data has none to choose from.".to_owned(),
        1..=MAX_LISTED => format!("Choose from {names}."),
        count => format!("Choose from {names} and {} more.", count - MAX_LISTED),
    }
}
