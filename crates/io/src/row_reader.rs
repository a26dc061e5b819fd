//! The interface of every tabular source.

use crate::InputError;
use crate::row::Row;

/// A source of rows.
pub trait RowReader {
    /// Overwrites `row` with the next row that is not blank. Returns `false` at the end of the input.
    fn read_row(&mut self, row: &mut Row) -> Result<bool, InputError>;

    /// Returns the names of fields that first occurred after the columns were fixed.
    fn take_unread_fields(&mut self) -> Vec<String> {
        vec![]
    }
}

impl RowReader for std::slice::Iter<'_, Row> {
    fn read_row(&mut self, row: &mut Row) -> Result<bool, InputError> {
        Ok(self.next().map(|next| row.clone_from(next)).is_some())
    }
}
