//! The ways in which a line can be split into cells.

use serde::{Deserialize, Serialize};

/// How the lines of a text are split into rows and cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Dialect {
    /// Each line is one cell.
    Lines,
    /// Each line is one cell, even one such as `---` that looks like a ruler.
    VerbatimLines,
    /// Split at a delimiter, as in CSV.
    Delimited {
        /// The ASCII character between cells.
        delimiter: u8,
        /// Whether cells can be quoted. Word lists contain bare quotation marks, which must not open a CSV string.
        is_quoted: bool,
    },
    /// Split around every number: `Parus major 5 7` has three cells.
    AroundNumbers,
    /// Split once, before the last word: `Parus major 5`.
    LastSpace,
    /// Split once, after the first word: `5 Parus major`.
    FirstSpace,
    /// Split at every space outside the label, which has `before` and `after` words around it.
    AroundLabel {
        /// The number of words before the label.
        before: usize,
        /// The number of words after the label.
        after: usize,
    },
    /// Split once, after the leading words that start with `__label__`.
    AfterLabels,
    /// Split at the vertical bars of a table drawn with box characters.
    Boxed,
    /// A line of labels above a line of counts, as R prints them. Each pair is a row.
    Stacked,
    /// Each item of `oak, ash, oak` is a row.
    Items,
    /// Each item of `oak (5), 3x ash, elm: 1` is a row of a label and a count.
    CountedItems,
    /// Each item of `5 3`, `c(5, 3)`, `[5, 3]` or R's `[1] 5 3` is a row.
    List,
    /// A list whose items are x and n_x in turn, perhaps after the number of sampling units.
    ListPairs {
        /// Whether the first item is the number of sampling units.
        starts_with_units: bool,
    },
    /// mothur's label, length and list on each line. Each item is a row of the label, its position and itself.
    MothurVector,
}

impl Dialect {
    /// Whether each line is one row, so that the user sees the same columns as the reader.
    pub fn has_columns(self) -> bool {
        use Dialect::*;
        !matches!(self, Items | List | ListPairs { .. } | MothurVector)
    }

    /// Whether spaces separate the cells, so that no cell can be empty.
    pub fn is_spaced(self) -> bool {
        matches!(self, Self::AroundNumbers | Self::LastSpace | Self::FirstSpace | Self::AroundLabel { .. })
    }
}
