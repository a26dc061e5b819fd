//! The table of an input's first rows.

use std::iter::once;

use unseen_engine::input::{ColumnRole, InputSchema, Preview};

use super::cell::Cell;
use super::frame::Table;
use crate::messages::describe_role;

const MAX_ROW_COUNT: usize = 5;
/// The number of leading columns that are shown regardless of their role.
const LEADING_COLUMN_COUNT: usize = 6;

/// Tabulates the first data rows of `preview`, with each column's role from `schema` in its header.
///
/// The table has the leading columns, the first and last count columns, and all columns with another role.
/// It has no rows if the input has only one column.
pub fn tabulate_preview(schema: &InputSchema, preview: &Preview) -> Table {
    let count_columns = schema.get_count_columns();
    let is_visible = |column: usize| match schema.get_column_role(column) {
        _ if column < LEADING_COLUMN_COUNT => true,
        ColumnRole::Count => [count_columns.first(), count_columns.last()].contains(&Some(&column)),
        role => role != ColumnRole::Ignored,
    };
    let visible_indices: Vec<usize> =
        (0..preview.columns.len()).filter(|&index| is_visible(preview.columns[index].0)).collect();
    let format_header = |&index: &usize| {
        let (column, name) = &preview.columns[index];
        let name = if name.is_empty() { schema.describe_column(*column) } else { name.clone() };
        match schema.get_column_role(*column) {
            ColumnRole::Ignored => name,
            role => format!("{name} → {}", describe_role(Some(schema), role).to_lowercase()),
        }
    };
    let data_rows = preview
        .rows
        .iter()
        .filter(|row| row.skip_reason.is_none() && preview.column_count > 1)
        .take(MAX_ROW_COUNT);
    let rows = data_rows.map(|row| {
        once(row.line.to_string())
            .chain(visible_indices.iter().map(|&index| row.cells[index].clone()))
            .map(Cell::from)
    });
    Table::new(once("Line".to_owned()).chain(visible_indices.iter().map(format_header)), rows)
}
