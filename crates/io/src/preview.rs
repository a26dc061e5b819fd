//! The start of an input for display, with the rows that were skipped.

use serde::{Deserialize, Serialize};
use unseen_stats::sort_by_value;

use crate::excerpt::to_excerpt;
use crate::row::Row;
use crate::syntax::classify_syntax;
use crate::{InputSchema, Rank, RowLedger, Sheets, SkipReason};

/// A text area takes longer to lay out more than this than the answer takes to compute.
const MAX_EDITABLE_BYTES: usize = 16_000;
const MAX_EDITABLE_LINES: usize = 500;
/// The length of the excerpt of an input that is too long to edit.
const EXCERPT_BYTES: usize = 1500;
const MAX_ROWS: usize = 30;
/// Of a wide table, this many columns at each end are shown, and any with a role other than counts.
const COLUMNS_PER_END: usize = 40;

/// What can be shown of an input, even if it cannot be read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Preview {
    /// The start of a text input.
    pub text: String,
    /// Whether `text` is the whole input, decoded without loss, and so safe to edit.
    pub is_whole: bool,
    /// The number of columns, or 0 for an input without columns.
    pub column_count: usize,
    /// The index and the name of each column that is shown.
    pub columns: Vec<(usize, String)>,
    /// The first rows, followed by examples of rows that were skipped further down.
    pub rows: Vec<PreviewRow>,
    /// The tables that can be selected, if the input has several.
    pub sheets: Sheets,
    /// The taxonomic ranks that can be selected.
    pub ranks: Vec<Rank>,
    /// Whether the input has markup or a wrapper that can be kept or removed.
    pub has_markup: bool,
}

/// One row of a [`Preview`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PreviewRow {
    /// The line in a text, or the row number in another source, from 1.
    pub line: u64,
    /// One excerpt for each of [`Preview::columns`].
    pub cells: Vec<String>,
    /// `None` for a row that is counted, or has not been parsed yet.
    pub skip_reason: Option<SkipReason>,
}

impl Preview {
    pub(crate) fn set_text(&mut self, head: &[u8], is_complete: bool) {
        let is_short = is_complete
            && head.len() <= MAX_EDITABLE_BYTES
            && memchr::memchr_iter(b'\n', head).count() <= MAX_EDITABLE_LINES;
        let whole = str::from_utf8(head).ok().filter(|_| is_short);
        self.is_whole = whole.is_some();
        self.text = whole.map_or_else(
            || String::from_utf8_lossy(&head[..head.len().min(EXCERPT_BYTES)]).into(),
            str::to_owned,
        );
    }

    /// Shows `rows` under the header of `schema`.
    pub(crate) fn set_table(&mut self, schema: &InputSchema, rows: &[Row]) {
        self.column_count = schema.header.len();
        let has_role = |column| {
            schema.get_label_columns().contains(&column)
                || schema.get_count_columns() == [column]
                || schema.sample_column == Some(column)
        };
        let is_shown = |&column: &usize| {
            column < COLUMNS_PER_END || column + COLUMNS_PER_END >= schema.header.len() || has_role(column)
        };
        let shown = (0..self.column_count).filter(is_shown);
        self.columns = shown.map(|column| (column, schema.get_column_name(column))).collect();
        let preamble_length = rows.partition_point(|row| row.line < schema.body_start);
        let (preamble, body) = rows.split_at(preamble_length);
        let nearest_preamble = &preamble[preamble_length.saturating_sub(MAX_ROWS / 3)..];
        let get_reason = |row: &Row| classify_syntax(row, schema);
        let rows = nearest_preamble.iter().chain(body.iter().take(MAX_ROWS));
        self.rows = rows.map(|row| self.make_row(row, get_reason(row))).collect();
    }

    /// Marks the rows that the parser skipped, and adds the examples from further down.
    pub(crate) fn mark_skipped_rows(&mut self, ledger: &RowLedger) {
        if self.columns.is_empty() {
            return;
        }
        for (row, reason) in ledger.examples.iter().filter(|(_, reason)| !reason.is_structural()) {
            let marked = self.make_row(row, Some(*reason));
            match self.rows.iter_mut().find(|shown| shown.line == row.line && shown.cells == marked.cells) {
                Some(shown) => *shown = marked,
                None => self.rows.push(marked),
            }
        }
        sort_by_value(&mut self.rows, |row| row.line as f64);
    }

    fn make_row(&self, row: &Row, skip_reason: Option<SkipReason>) -> PreviewRow {
        let cells = self.columns.iter().map(|&(column, _)| to_excerpt(&row.get_cell(column).to_label()));
        PreviewRow { line: row.line, cells: cells.collect(), skip_reason }
    }
}
