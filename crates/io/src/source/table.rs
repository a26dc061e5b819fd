//! A table of typed rows, from a workbook or from nested values.

use std::collections::VecDeque;

use crate::InputError;
use crate::preset::Preset;
use crate::row::Row;
use crate::row_reader::RowReader;

/// Detection samples up to this many rows, and fewer once they hold `SAMPLE_CELLS` cells.
const SAMPLE_ROWS: usize = 600;
const SAMPLE_CELLS: usize = 50_000;
const MIN_SAMPLE_ROWS: usize = 9;

/// Typed rows whose head can be inspected before they are read.
pub struct TypedTable<'a> {
    pub preset: Preset,
    /// The column names if the source defines them, which may be none at all. With `None`, any header is
    /// among the rows.
    pub header: Option<Vec<Vec<u8>>>,
    /// Whether a person laid the table out, so that it may have totals and footers.
    pub is_spreadsheet: bool,
    head: VecDeque<Row>,
    sample_length: usize,
    /// `None` once the head holds the last row.
    rest: Option<Box<dyn RowReader + 'a>>,
    unread_fields: Vec<String>,
}

impl<'a> TypedTable<'a> {
    pub fn new(
        preset: Preset,
        header: Option<Vec<Vec<u8>>>,
        rows: impl RowReader + 'a,
    ) -> Result<Self, InputError> {
        let mut table = Self {
            preset,
            header,
            is_spreadsheet: false,
            head: VecDeque::new(),
            sample_length: 0,
            rest: Some(Box::new(rows)),
            unread_fields: vec![],
        };
        table.extend_head(SAMPLE_ROWS, SAMPLE_CELLS)?;
        table.sample_length = table.head.len();
        Ok(table)
    }

    /// Reads up to `row_count` further rows into the head, stopping early after `cell_count` cells.
    pub fn extend_head(&mut self, row_count: usize, mut cell_count: usize) -> Result<(), InputError> {
        for index in 0..row_count {
            let mut row = Row::default();
            if cell_count == 0 && index >= MIN_SAMPLE_ROWS || !self.read_from_rest(&mut row)? {
                break;
            }
            cell_count = cell_count.saturating_sub(row.count_cells());
            self.head.push_back(row);
        }
        Ok(())
    }

    /// Returns the head. Nothing may have been read from the table yet.
    pub fn get_head(&self) -> &[Row] {
        self.head.as_slices().0
    }

    /// Returns the rows that detection samples.
    pub fn get_sample(&self) -> &[Row] {
        &self.get_head()[..self.sample_length]
    }

    /// Whether the head is the whole table.
    pub fn is_complete(&self) -> bool {
        self.rest.is_none()
    }

    #[inline]
    fn read_from_rest(&mut self, row: &mut Row) -> Result<bool, InputError> {
        let Some(rest) = &mut self.rest else { return Ok(false) };
        if !rest.read_row(row)? {
            self.unread_fields = rest.take_unread_fields();
            self.rest = None;
        }
        Ok(self.rest.is_some())
    }
}

impl RowReader for TypedTable<'_> {
    fn read_row(&mut self, row: &mut Row) -> Result<bool, InputError> {
        match self.head.pop_front() {
            Some(next) => *row = next,
            None => return self.read_from_rest(row),
        }
        Ok(true)
    }

    fn take_unread_fields(&mut self) -> Vec<String> {
        std::mem::take(&mut self.unread_fields)
    }
}

/// Converts column names to the form of [`TypedTable::header`].
pub fn to_header(names: &[&str]) -> Vec<Vec<u8>> {
    names.iter().map(|name| name.as_bytes().to_vec()).collect()
}
