//! The table type and its operations on columns and rows.

use serde::{Deserialize, Serialize};

use super::cell::Cell;

/// Rows of cells under named columns.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// The header of each column.
    pub columns: Vec<String>,
    /// The rows, each with one cell per column.
    pub rows: Vec<Vec<Cell>>,
}

impl Table {
    pub(crate) fn new(
        columns: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = Cell>>,
    ) -> Self {
        Self {
            columns: columns.into_iter().map(Into::into).collect(),
            rows: rows.into_iter().map(|row| row.into_iter().collect()).collect(),
        }
    }

    /// Returns the table without the columns whose header is in `headers`.
    pub fn drop_columns(mut self, headers: &[&str]) -> Self {
        while let Some(index) = self.columns.iter().position(|header| headers.contains(&header.as_str())) {
            self.columns.remove(index);
            for row in &mut self.rows {
                row.remove(index);
            }
        }
        self
    }

    /// Concatenates the rows of `tables`, with each table's key in a first column named `key_header`.
    /// Columns are matched by header, and the cells of a column that a table lacks are empty.
    pub fn concat_rows<'a>(key_header: &str, tables: impl IntoIterator<Item = (Cell, &'a Self)>) -> Self {
        let mut combined = Self { columns: vec![key_header.to_owned()], rows: vec![] };
        for (key, table) in tables {
            let new_headers: Vec<_> =
                table.columns.iter().filter(|header| !combined.columns.contains(header)).cloned().collect();
            combined.columns.extend(new_headers);
            let source_indices: Vec<_> = combined.columns[1..]
                .iter()
                .map(|header| table.columns.iter().position(|source_header| source_header == header))
                .collect();
            for row in &table.rows {
                let cells = source_indices
                    .iter()
                    .map(|index| index.map(|index| row[index].clone()).unwrap_or_default());
                combined.rows.push(std::iter::once(key.clone()).chain(cells).collect());
            }
        }
        for row in &mut combined.rows {
            row.resize(combined.columns.len(), Cell::default());
        }
        combined
    }
}
