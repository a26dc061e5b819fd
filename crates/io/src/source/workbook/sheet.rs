//! The cells of one worksheet, as typed rows.

use calamine::{DataRef, Dimensions};

use super::archive::{Workbook, to_damaged_error};
use crate::excerpt::to_excerpt;
use crate::row::{Cell, Row, RowKind};
use crate::row_reader::RowReader;
use crate::source::limits::MAX_VALUES;
use crate::source::text::is_comment;
use crate::{InputError, InputErrorKind};

const MAX_ROWS: u32 = 1 << 20;
const MAX_COLUMNS: u32 = 1 << 14;
const MAX_TEXT_BYTES: usize = 256 << 20;

#[derive(Clone, Copy)]
enum Value {
    Number(f64),
    /// A range of [`Sheet::text`].
    Text(u32, u32),
}

/// The cells that are not empty, in row-major order.
pub struct Sheet {
    cells: Vec<((u32, u32), Value)>,
    text: String,
    /// The number of empty columns on the left, which are dropped.
    margin: u32,
    next_cell: usize,
}

impl Sheet {
    /// Reads the sheet `name`, and subtracts its cells from `cell_budget`.
    pub fn read(
        workbook: &mut Workbook,
        name: &str,
        has_merged_cells: bool,
        cell_budget: &mut usize,
    ) -> Result<Self, InputError> {
        let mut sheet = Self { cells: vec![], text: String::new(), margin: 0, next_cell: 0 };
        let mut reader = workbook.worksheet_cells_reader(name).map_err(to_damaged_error)?;
        while let Some(cell) = reader.next_cell_with_formula().map_err(to_damaged_error)? {
            let (row, column) = cell.pos;
            if let (DataRef::Empty, Some(formula)) = (&cell.value, &cell.formula) {
                let error = InputErrorKind::UnsavedFormula(to_excerpt(format!("={formula}").as_bytes()))
                    .at_line(u64::from(row) + 1);
                return Err(InputError {
                    column: Some(format!("column {}", u64::from(column) + 1)),
                    ..error
                });
            }
            if row >= MAX_ROWS
                || column >= MAX_COLUMNS
                || sheet.cells.last().is_some_and(|last| last.0 >= cell.pos)
            {
                return Err(to_damaged_error("a cell is out of order"));
            }
            if let Some(value) = sheet.store_value(&cell.value) {
                *cell_budget = cell_budget.checked_sub(1).ok_or(InputErrorKind::TooManyValues(MAX_VALUES))?;
                sheet.cells.push((cell.pos, value));
            }
            if sheet.text.len() > MAX_TEXT_BYTES {
                return Err(InputErrorKind::DecompressedTooLarge(MAX_TEXT_BYTES as u64).into());
            }
        }
        drop(reader);
        if has_merged_cells {
            let ranges = workbook.merge_cells_by_sheet_name(name).map_err(to_damaged_error)?;
            sheet.fill_merged_cells(&ranges, cell_budget)?;
        }
        sheet.margin = sheet.cells.iter().map(|((_, column), _)| *column).min().unwrap_or(0);
        Ok(sheet)
    }

    /// Returns `None` for an empty value.
    fn store_value(&mut self, value: &DataRef) -> Option<Value> {
        let formatted;
        let text: &str = match value {
            DataRef::Empty => return None,
            DataRef::Int(number) => return Some(Value::Number(*number as f64)),
            // A formula can miss a whole number by a rounding error, which the spreadsheet does not show.
            DataRef::Float(number) if (number - number.round()).abs() < 1e-14 * number.abs() => {
                return Some(Value::Number(number.round()));
            }
            DataRef::Float(number) => return Some(Value::Number(*number)),
            DataRef::SharedString(text) => text,
            DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text,
            DataRef::Bool(true) => "true",
            DataRef::Bool(false) => "false",
            DataRef::DateTime(time) => {
                formatted = match time.to_ymd_hms_milli() {
                    (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
                    (year, month, day, hour, minute, second, _) => {
                        format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}")
                    }
                };
                &formatted
            }
            DataRef::Error(error) => {
                formatted = error.to_string();
                &formatted
            }
        };
        let start = self.text.len() as u32;
        self.text.push_str(text.trim_ascii());
        let end = self.text.len() as u32;
        (end > start).then_some(Value::Text(start, end))
    }

    /// Copies the text of a merged cell to each row that it spans. A number is not copied, since it would be
    /// counted again, unless it is in the first column. Header detection fills the columns that a cell spans.
    fn fill_merged_cells(
        &mut self,
        ranges: &[Dimensions],
        cell_budget: &mut usize,
    ) -> Result<(), InputError> {
        let stored_count = self.cells.len();
        let last_row = self.cells.last().map_or(0, |((row, _), _)| *row);
        let first_column = self.cells.iter().map(|((_, column), _)| *column).min();
        for &Dimensions { start: (top, column), end: (bottom, _) } in ranges {
            let Ok(index) = self.cells[..stored_count].binary_search_by_key(&(top, column), |cell| cell.0)
            else {
                continue;
            };
            let value = self.cells[index].1;
            if matches!(value, Value::Text(..)) || Some(column) == first_column {
                let rows = top + 1..=bottom.min(last_row);
                *cell_budget = cell_budget
                    .checked_sub(rows.clone().count())
                    .ok_or(InputErrorKind::TooManyValues(MAX_VALUES))?;
                self.cells.extend(rows.map(|row| ((row, column), value)));
            }
        }
        self.cells.sort_by_key(|cell| cell.0);
        self.cells.dedup_by_key(|cell| cell.0);
        Ok(())
    }
}

impl RowReader for Sheet {
    fn read_row(&mut self, row: &mut Row) -> Result<bool, InputError> {
        let remaining = &self.cells[self.next_cell..];
        let Some(cells) = remaining.chunk_by(|a, b| a.0.0 == b.0.0).next() else { return Ok(false) };
        row.reset(u64::from(cells[0].0.0) + 1);
        for &((_, column), value) in cells {
            let cell = match value {
                Value::Number(number) => Cell::Float(number),
                Value::Text(start, end) => Cell::Text(&self.text.as_bytes()[start as usize..end as usize]),
            };
            row.set_cell((column - self.margin) as usize, cell);
        }
        if cells.len() == 1 && is_comment(row.get_text(0)) {
            row.kind = RowKind::Comment;
        }
        self.next_cell += cells.len();
        Ok(true)
    }
}
