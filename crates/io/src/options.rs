//! The options that constrain how an input is read.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use unseen_stats::EntityKind;

use crate::excerpt::to_excerpt;
use crate::{Argument, Dialect, Format, InputErrorKind, OptionName, Orientation, Rank, TokenizerOptions};

/// Constraints on detection. `None` or an empty list leaves the choice to it. Each option is honoured or
/// refused. A column or a sheet is selected by its name, or by its position from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    /// What the rows mean.
    pub format: Option<Format>,
    /// What separates the cells of a line.
    pub delimiter: Option<Separator>,
    /// The number of header rows, not counting titles above them.
    pub header_rows: Option<usize>,
    /// The columns that make up a label. In a spectrum, the column of x; in a matrix, the row names.
    pub label_columns: Vec<String>,
    /// In a spectrum, the column of n_x; in a matrix, the first column of counts.
    pub count_column: Option<String>,
    /// The last column of counts in a matrix.
    pub last_count_column: Option<String>,
    /// The column that groups rows into samples.
    pub sample_column: Option<String>,
    /// The column that names the sampling unit of each row, which makes the data incidence.
    pub unit_column: Option<String>,
    /// Columns that must have no role.
    pub ignored_columns: Vec<String>,
    /// The axis on which a matrix has its types.
    pub orientation: Option<Orientation>,
    /// What separates several labels in one cell.
    pub list_separator: Option<Separator>,
    /// The count of a record whose count is empty, or a mark of presence such as `X`.
    pub missing_count: Option<u64>,
    /// A row is counted if it satisfies every `!=` condition, and one `=` condition on each column.
    pub conditions: Vec<Condition>,
    /// The taxonomic rank whose taxa are the types.
    pub rank: Option<Rank>,
    /// A workbook's sheet, a member of a JSON object, or a label of a mothur file.
    pub sheet: Option<String>,
    /// The one sample to read, in place of all samples pooled.
    pub sample: Option<String>,
    /// The total of a censored spectrum.
    pub individuals: Option<u64>,
    /// The number of sampling units, which makes the counts incidences.
    pub units: Option<u64>,
    /// What the types are called in messages.
    pub entity_kind: Option<EntityKind>,
    /// A label from the WHATWG Encoding Standard. A byte-order mark overrides it.
    pub encoding: Option<String>,
    /// What counts as one token of running text.
    pub tokenizer: TokenizerOptions,
    /// Counts rows that look like totals or like a program's bookkeeping.
    pub keep_totals: bool,
    /// Counts markup, subtitle cues and the Project Gutenberg wrapper as text.
    pub keep_markup: bool,
}

impl Options {
    /// Sets the options in `arguments`. Label columns and ignored columns are appended.
    pub fn apply_arguments(&mut self, arguments: &[Argument]) {
        for Argument { name, value } in arguments {
            match name {
                OptionName::Format => self.format = value.parse().ok(),
                OptionName::Delimiter => self.delimiter = value.parse().ok(),
                OptionName::HeaderRows => self.header_rows = value.parse().ok(),
                OptionName::LabelColumn => self.label_columns.push(value.clone()),
                OptionName::CountColumn => self.count_column = Some(value.clone()),
                OptionName::LastCountColumn => self.last_count_column = Some(value.clone()),
                OptionName::SampleColumn => self.sample_column = Some(value.clone()),
                OptionName::UnitColumn => self.unit_column = Some(value.clone()),
                OptionName::IgnoreColumn => self.ignored_columns.push(value.clone()),
                OptionName::Orientation => self.orientation = value.parse().ok(),
                OptionName::ListSeparator => self.list_separator = value.parse().ok(),
            }
        }
    }

    fn iter_column_selectors(&self) -> impl Iterator<Item = &String> {
        let single = [&self.count_column, &self.last_count_column, &self.sample_column, &self.unit_column];
        (single.into_iter().flatten().chain(&self.label_columns).chain(&self.ignored_columns))
            .chain(self.conditions.iter().map(|condition| &condition.column))
    }

    /// Whether any option selects a column.
    pub(crate) fn selects_columns(&self) -> bool {
        self.iter_column_selectors().next().is_some()
    }

    /// Whether any option selects a column by something other than a position.
    pub(crate) fn selects_by_name(&self) -> bool {
        self.iter_column_selectors().any(|selector| selector.trim().parse::<usize>().is_err())
    }
}

/// What separates the cells of a line, or the labels in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Separator {
    /// The text is not split.
    None,
    /// An ASCII character. A space stands for any run of spaces.
    Byte(u8),
}

impl Dialect {
    /// Returns the value of the delimiter option that selects this dialect.
    pub fn get_separator(self) -> Separator {
        match self {
            Self::Lines | Self::VerbatimLines => Separator::None,
            Self::Delimited { delimiter, .. } => Separator::Byte(delimiter),
            Self::Boxed => Separator::Byte(b'|'),
            Self::Items | Self::CountedItems => Separator::Byte(b','),
            _ => Separator::Byte(b' '),
        }
    }
}

const SEPARATOR_NAMES: [(&str, Separator); 6] = [
    ("none", Separator::None),
    ("tab", Separator::Byte(b'\t')),
    ("space", Separator::Byte(b' ')),
    ("comma", Separator::Byte(b',')),
    ("semicolon", Separator::Byte(b';')),
    ("pipe", Separator::Byte(b'|')),
];

impl FromStr for Separator {
    type Err = InputErrorKind;

    /// Parses `text` as the user would type it.
    ///
    /// # Errors
    ///
    /// [`InputErrorKind::InvalidSeparator`] unless `text` is the name of a separator, or one ASCII character
    /// other than a quotation mark or a line end.
    fn from_str(text: &str) -> Result<Self, InputErrorKind> {
        let named = SEPARATOR_NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        match (named, text.as_bytes()) {
            (Some(&(_, separator)), _) => Ok(separator),
            (None, b"\\t") => Ok(Self::Byte(b'\t')),
            (None, &[byte]) if !b"\"\r\n".contains(&byte) => Ok(Self::Byte(byte)),
            _ => Err(InputErrorKind::InvalidSeparator(to_excerpt(text.as_bytes()))),
        }
    }
}

impl fmt::Display for Separator {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (SEPARATOR_NAMES.iter().find(|(_, separator)| separator == self), self) {
            (None, &Self::Byte(byte)) => char::from(byte).fmt(formatter),
            (named, _) => named.map_or("", |(name, _)| name).fmt(formatter),
        }
    }
}

/// `COLUMN=VALUE` or `COLUMN!=VALUE`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Condition {
    /// The name of the column, or its position from 1.
    pub column: String,
    /// The text that a cell must equal.
    pub value: String,
    /// Whether the cell must differ from `value` instead.
    pub is_negated: bool,
}

impl FromStr for Condition {
    type Err = InputErrorKind;

    /// Parses `text` as the user would type it.
    ///
    /// # Errors
    ///
    /// [`InputErrorKind::InvalidCondition`] if `text` has no `=`, or no column before it.
    fn from_str(text: &str) -> Result<Self, InputErrorKind> {
        let invalid = || InputErrorKind::InvalidCondition(to_excerpt(text.as_bytes()));
        let (left, value) = text.split_once('=').ok_or_else(invalid)?;
        let column =
            Some(left.trim_suffix('!').trim()).filter(|name| !name.is_empty()).ok_or_else(invalid)?;
        Ok(Self {
            column: column.to_owned(),
            value: value.trim().to_owned(),
            is_negated: left.ends_with('!'),
        })
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}{}", self.column, if self.is_negated { "!=" } else { "=" }, self.value)
    }
}
