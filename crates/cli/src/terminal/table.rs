//! The plain-text layout of a table.

use std::iter::once;

use unseen_render::table::Table;

const COLUMN_SEPARATOR: &str = "   ";

/// Returns the header and the rows of `table` as newline-terminated lines with right-aligned columns.
///
/// A column's width is the maximum number of `char`s in its cells. Cell text is copied unescaped,
/// so control characters must be removed before `table` is built.
pub fn format_table(table: &Table) -> String {
    let header = table.columns.iter().collect();
    let rows = table.rows.iter().map(|row| row.iter().map(|cell| &cell.text).collect());
    let lines: Vec<Vec<&String>> = once(header).chain(rows).collect();
    let widths: Vec<usize> = (0..table.columns.len())
        .map(|column| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0))
        .collect();
    let format_line = |line: &Vec<&String>| {
        let cells: Vec<String> =
            line.iter().zip(&widths).map(|(cell, width)| format!("{cell:>width$}")).collect();
        format!("{}\n", cells.join(COLUMN_SEPARATOR).trim_end())
    };
    lines.iter().map(format_line).collect()
}
