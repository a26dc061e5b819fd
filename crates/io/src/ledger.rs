//! Accounts for every row of an input: it is counted, or skipped for a reason.

use serde::{Deserialize, Serialize};

use crate::row::Row;

/// Skipped rows are kept as examples: all among the first rows, and a few for each reason after those.
const LEADING_ROW_COUNT: u64 = 64;
const EXAMPLES_PER_REASON: u64 = 5;

/// Why a row was not counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SkipReason {
    /// A header row, or the number of sampling units that precedes incidence counts.
    Header,
    /// A comment above the body.
    Preamble,
    /// A ruler, or the frame of a printed table.
    Decoration,
    /// A row of another sheet of a mothur file.
    OtherSheet,
    /// A line of text above the header.
    Title,
    /// A comment inside the body.
    Comment,
    /// A total or a subtotal of other rows.
    Total,
    /// A row that describes the samples, such as their richness or effort.
    Summary,
    /// A sentence below the table.
    Footer,
    /// A row whose label is missing, or says that nothing was observed.
    NoLabel,
    /// A spectrum's row for x = 0.
    ZeroFrequency,
    /// A program's count of what it could not assign, such as HTSeq's `__no_feature`.
    Bookkeeping,
    /// A row of a taxonomic rank other than the selected one.
    OtherRank,
    /// A lineage that does not reach the selected rank.
    Unassigned,
    /// A row that fails the user's conditions.
    Condition,
    /// A further row of an individual that was already counted.
    SameIndividual,
    /// A row that its format defines as no observation, such as a recorded absence.
    NotAnObservation,
}

impl SkipReason {
    /// Whether the row belongs to the table's syntax, so that skipping it needs no warning.
    pub fn is_structural(self) -> bool {
        matches!(self, Self::Header | Self::Preamble | Self::Decoration | Self::OtherSheet)
    }
}

/// The rows that were skipped for one reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SkippedRows {
    /// Why the rows were skipped.
    pub reason: SkipReason,
    /// The number of rows.
    pub row_count: u64,
    /// The line or the row number of the first one, from 1.
    pub first_line: u64,
}

/// The fate of an input's rows. The counted and the skipped rows add up to all rows that are not blank.
#[derive(Debug, Default)]
pub struct RowLedger {
    /// The number of rows that were counted.
    pub counted_rows: u64,
    /// One entry for each reason, in order of first occurrence.
    pub skipped: Vec<SkippedRows>,
    pub(crate) examples: Vec<(Row, SkipReason)>,
}

impl RowLedger {
    /// Returns the number of rows accounted for.
    pub fn count_rows(&self) -> u64 {
        self.counted_rows + self.skipped.iter().map(|skipped| skipped.row_count).sum::<u64>()
    }

    pub(crate) fn has_skipped(&self, reason: SkipReason) -> bool {
        self.skipped.iter().any(|skipped| skipped.reason == reason)
    }

    pub(crate) fn record_skipped(&mut self, row: &Row, reason: SkipReason) {
        let is_leading = self.count_rows() < LEADING_ROW_COUNT;
        let index = self.skipped.iter().position(|skipped| skipped.reason == reason).unwrap_or_else(|| {
            self.skipped.push(SkippedRows { reason, row_count: 0, first_line: row.line });
            self.skipped.len() - 1
        });
        self.skipped[index].row_count += 1;
        if is_leading || self.skipped[index].row_count <= EXAMPLES_PER_REASON {
            self.examples.push((row.clone(), reason));
        }
    }
}
