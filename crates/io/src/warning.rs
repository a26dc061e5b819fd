//! What the user should know about how an input was read.

use serde::{Deserialize, Serialize};

use crate::{Alternative, Format, Markup, Sheets, SkippedRows};

/// A choice that the reader made, or something that it left out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ParseWarning {
    /// A less likely reading gives a different spectrum.
    OtherReading(Box<Alternative>),
    /// The labels or words are all different and contain numbers, which may be meant as counts.
    UnreadNumbers,
    /// These rows were not counted.
    SkippedRows(SkippedRows),
    /// Some columns have no role.
    UnusedColumns {
        /// Each column's name, or its description if it has none.
        names: Vec<String>,
        /// Whether any of them could hold counts.
        may_hold_counts: bool,
    },
    /// Some rows have cells past the last column; this is the line of the first.
    ExtraCells(u64),
    /// The last row, on this line, was counted although it equals the sum of the others.
    PossibleTotal(u64),
    /// On this line, the end of the label and the count could be one number with a space in it.
    PossibleSplitNumber(u64),
    /// `row_count` records had no count, and each was counted as `value`.
    MissingCounts {
        /// The number of records without a count.
        row_count: u64,
        /// The count that each was given.
        value: u64,
    },
    /// No row has the value that a condition names.
    UnmatchedCondition {
        /// The column's description, such as `column 1 (site)`.
        column: String,
        /// An excerpt of the value.
        value: String,
    },
    /// This markup was removed from running text.
    MarkupRemoved(Markup),
    /// The first two labels that differ only in letter case, spacing or Unicode form.
    LabelVariants([String; 2]),
    /// The samples that could not be used, each with its name and the error message.
    SamplesSkipped(Vec<(String, String)>),
    /// One of several sheets was read.
    OtherSheets(Sheets),
    /// These sheets hold notes, totals or no rows, and did not become samples.
    SheetsSkipped(Vec<String>),
    /// Picard's histogram is the sum of this many libraries.
    PooledLibraries(usize),
    /// The column of this name could group the rows into samples or sampling units.
    GroupColumn(String),
    /// This many samples were pooled.
    Pooled(usize),
    /// The spectrum's last row, at this x, was read as an overflow bin.
    OverflowRow(u64),
    /// Most of the text is in a script without spaces between words.
    UnspacedScript,
    /// This input's format differs from that of the first one pooled.
    OtherFormat(Format),
    /// A warning on the input of this name, among several.
    InInput(String, Box<ParseWarning>),
}
