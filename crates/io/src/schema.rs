//! The schema: everything that the parser needs to read an input without guessing.

use serde::{Deserialize, Serialize};
use unseen_stats::{EntityKind, choice};

use crate::excerpt::to_excerpt;
use crate::{Dialect, Rank, RankEncoding, SkipReason, TokenizerOptions};

choice! {
    /// What the rows of an input mean.
    Format {
        /// Running text, whose words are counted.
        Text = "text",
        /// One observation in each row.
        Labels = "labels",
        /// A label and its count in each row.
        Table = "table",
        /// Counts of types by samples.
        Matrix = "matrix",
        /// One count for each type, with no labels.
        Counts = "counts",
        /// x and n_x in each row.
        Spectrum = "spectrum",
        /// Which types each sampling unit holds, as a matrix or as records.
        Incidence = "incidence",
        /// The number of sampling units, and then how many of them hold each type.
        IncidenceCounts = "incidence-counts",
    }
}

choice! {
    /// The axis on which a matrix has its types.
    Orientation {
        /// Each row is a type.
        Rows = "rows",
        /// Each column of counts is a type.
        Columns = "columns",
    }
}

/// The roles of the columns, by their indices.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    /// Running text: the whole input, or the cells of one column.
    Text {
        /// The column of text, or `None` for the whole input.
        column: Option<usize>,
    },
    /// Each row holds a label, and perhaps a count.
    Records(RecordShape),
    /// Each row holds several counts.
    Matrix(MatrixShape),
    /// Each row is a type without a label.
    Counts {
        /// The column of counts.
        count: usize,
    },
    /// Each row holds x in the column `frequency` and n_x in the column `count`.
    Spectrum {
        /// The column of x.
        frequency: usize,
        /// The column of n_x.
        count: usize,
    },
}

/// Rows with a label. Without a `count` column, each row is one individual.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RecordShape {
    /// The columns that make up a label.
    pub labels: Vec<usize>,
    /// The column of counts.
    pub count: Option<usize>,
    /// The column of sampling units, for incidence.
    pub unit: Option<usize>,
    /// The column that identifies an individual with several rows, such as a cell with two chains.
    pub individual: Option<usize>,
    /// The separator of several labels in one cell.
    pub list_separator: Option<u8>,
    /// The count of a row whose count cell is empty or a mark of presence. With `None`, that is an error.
    pub missing_count: Option<u64>,
    /// Whether `NA` means that the label is missing.
    pub is_na_missing: bool,
}

/// Several columns of counts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatrixShape {
    /// The axis that has the types.
    pub orientation: Orientation,
    /// The columns that name a row: a type, or with [`Orientation::Columns`] a sample or sampling unit.
    pub row_names: Vec<usize>,
    /// The columns of counts, in ascending order.
    pub counts: Vec<usize>,
    /// Whether rows with the same name are one sampling unit. Otherwise each row is one.
    pub names_units: bool,
    /// Whether incidence was inferred from a head of zeros and ones, so that a larger count is an error.
    pub requires_binary: bool,
}

/// Skips rows by the value in one column.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RowFilter {
    /// Skips rows whose value is not in `values`.
    Include {
        /// The column that is tested.
        column: usize,
        /// The values whose rows are kept.
        values: Vec<String>,
        /// The reason that the ledger records.
        reason: SkipReason,
    },
    /// Skips rows whose value is in `values`.
    Exclude {
        /// The column that is tested.
        column: usize,
        /// The values whose rows are skipped.
        values: Vec<String>,
        /// The reason that the ledger records.
        reason: SkipReason,
    },
    /// Skips rows whose value is not made of digits.
    RequireDigits {
        /// The column that is tested.
        column: usize,
        /// The reason that the ledger records.
        reason: SkipReason,
    },
    /// Skips rows whose label says that nothing was observed, such as a camera trap's `Empty`.
    ExcludeEmptyRecords {
        /// The column of labels.
        column: usize,
    },
}

impl RowFilter {
    /// Returns the index of the column that the filter tests.
    pub fn get_column(&self) -> usize {
        let (Self::Include { column, .. }
        | Self::Exclude { column, .. }
        | Self::RequireDigits { column, .. }
        | Self::ExcludeEmptyRecords { column }) = self;
        *column
    }

    /// Returns the reason that the ledger records for a skipped row.
    pub fn get_reason(&self) -> SkipReason {
        match self {
            Self::Include { reason, .. }
            | Self::Exclude { reason, .. }
            | Self::RequireDigits { reason, .. } => *reason,
            Self::ExcludeEmptyRecords { .. } => SkipReason::NoLabel,
        }
    }
}

/// Selects one taxonomic rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RankFilter {
    /// The selected rank.
    pub rank: Rank,
    /// The column that states the rank of each row.
    pub column: usize,
    /// How that column states it.
    pub encoding: RankEncoding,
}

/// How an input is read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InputSchema {
    /// What the rows mean.
    pub format: Format,
    /// The roles of the columns.
    pub shape: Shape,
    /// The column that groups rows into samples.
    pub sample_column: Option<usize>,
    /// What the types are called in messages.
    pub entity_kind: EntityKind,
    /// The program that wrote the input or the kind of file, if it is known.
    pub origin: Option<String>,
    /// The name of the sheet that is read, if the input has sheets.
    pub sheet: Option<String>,
    /// How lines are split. `None` for running text and for typed sources.
    pub dialect: Option<Dialect>,
    /// Each column's name, in the input's own encoding. A column without a name has an empty one.
    pub header: Vec<Vec<u8>>,
    /// The number of header rows, which end where the body starts.
    pub header_row_count: usize,
    /// The lines that are known to hold the column names. Other header rows get a warning, like titles.
    pub header_lines: Vec<u64>,
    /// The first line of the body. Other lines above it are titles.
    pub body_start: u64,
    /// Whether the format defines the lines above the header and the comments, so that they need no warning.
    pub has_preamble: bool,
    /// The format's rules for skipping rows, and the user's conditions.
    pub filters: Vec<RowFilter>,
    /// The taxonomic rank that is read.
    pub rank: Option<RankFilter>,
    /// What counts as one token of running text.
    pub tokenizer: TokenizerOptions,
    /// Whether rows that look like totals, summaries or bookkeeping are skipped.
    pub skips_totals: bool,
    /// Whether sentences below the table are skipped as a footer.
    pub skips_footers: bool,
    /// Whether it is an error if all rows have one label, which suggests that detection chose the wrong column.
    pub requires_two_labels: bool,
    /// The stated number of sampling units.
    pub units: Option<u64>,
    /// The stated total of a censored spectrum.
    pub individuals: Option<u64>,
    /// Whether a spectrum without a tail row may have been truncated.
    pub may_be_truncated: bool,
    /// The total that a Picard histogram must have, according to its metrics rows.
    pub expected_pairs: Option<u64>,
    /// Sequenced read pairs that the spectrum excludes.
    pub optical_duplicates: u64,
}

impl InputSchema {
    pub(crate) fn new(format: Format, shape: Shape) -> Self {
        Self {
            format,
            shape,
            sample_column: None,
            entity_kind: if format == Format::Text { EntityKind::Words } else { EntityKind::default() },
            origin: None,
            sheet: None,
            dialect: None,
            header: vec![],
            header_row_count: 0,
            header_lines: vec![],
            body_start: 1,
            has_preamble: false,
            filters: vec![],
            rank: None,
            tokenizer: TokenizerOptions::default(),
            skips_totals: false,
            skips_footers: false,
            requires_two_labels: false,
            units: None,
            individuals: None,
            may_be_truncated: false,
            expected_pairs: None,
            optical_duplicates: 0,
        }
    }

    /// Returns the start of a column's name for display, or an empty string if it has none.
    pub fn get_column_name(&self, column: usize) -> String {
        self.header.get(column).map(|name| to_excerpt(name)).unwrap_or_default()
    }

    /// Returns `column 2 (count)`, or `column 2` for a column without a name.
    pub fn describe_column(&self, column: usize) -> String {
        match self.get_column_name(column).as_str() {
            "" => format!("column {}", column + 1),
            name => format!("column {} ({name})", column + 1),
        }
    }

    /// Whether the input has columns that the user can see and select.
    pub fn has_columns(&self) -> bool {
        !self.header.is_empty() && self.dialect.is_none_or(Dialect::has_columns)
    }

    /// Returns the orientation of a matrix, or `None` for any other shape.
    pub fn get_orientation(&self) -> Option<Orientation> {
        if let Shape::Matrix(matrix) = &self.shape { Some(matrix.orientation) } else { None }
    }

    /// Returns the columns of the labels, of a matrix's row names, of a spectrum's x, or of the text.
    pub fn get_label_columns(&self) -> &[usize] {
        match &self.shape {
            Shape::Text { column } => column.as_slice(),
            Shape::Records(records) => &records.labels,
            Shape::Matrix(matrix) => &matrix.row_names,
            Shape::Counts { .. } => &[],
            Shape::Spectrum { frequency, .. } => std::slice::from_ref(frequency),
        }
    }

    /// Returns the column of sampling units and the column of individuals, which only records can have.
    pub fn get_record_keys(&self) -> (Option<usize>, Option<usize>) {
        match &self.shape {
            Shape::Records(records) => (records.unit, records.individual),
            _ => (None, None),
        }
    }

    /// Returns the columns of counts, in ascending order.
    pub fn get_count_columns(&self) -> &[usize] {
        match &self.shape {
            Shape::Text { .. } => &[],
            Shape::Records(records) => records.count.as_slice(),
            Shape::Matrix(matrix) => &matrix.counts,
            Shape::Counts { count } | Shape::Spectrum { count, .. } => std::slice::from_ref(count),
        }
    }

    /// Whether this input's types can be matched by label with those of another.
    pub fn has_labels(&self) -> bool {
        match &self.shape {
            Shape::Text { .. } | Shape::Records(_) => true,
            Shape::Matrix(matrix) if matrix.orientation == Orientation::Rows => !matrix.row_names.is_empty(),
            Shape::Matrix(_) => !self.header.iter().all(Vec::is_empty),
            Shape::Counts { .. } | Shape::Spectrum { .. } => false,
        }
    }

    /// Whether the counts are numbers of sampling units.
    pub fn is_incidence(&self) -> bool {
        matches!(self.format, Format::Incidence | Format::IncidenceCounts) || self.units.is_some()
    }

    /// Whether the axis of a matrix that has no types holds sampling units, and not samples.
    pub fn has_unit_axis(&self) -> bool {
        self.format == Format::Incidence || self.sample_column.is_some()
    }

    pub(crate) fn has_one_sample(&self) -> bool {
        self.sample_column.is_none() && (self.format == Format::Incidence || self.get_orientation().is_none())
    }
}

impl Shape {
    /// Whether both shapes read the same columns in the same way.
    pub(crate) fn has_same_roles(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Matrix(a), Self::Matrix(b)) => {
                (a.orientation, &a.row_names, &a.counts) == (b.orientation, &b.row_names, &b.counts)
            }
            _ => self == other,
        }
    }
}
