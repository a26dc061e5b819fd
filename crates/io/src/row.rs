//! Typed rows, which every tabular source yields.

use std::borrow::Cow;

use csv::ByteRecord;

use crate::number::{self, CountError};

/// What the syntax of a source says about a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RowKind {
    #[default]
    Data,
    Comment,
    /// A ruler, a code fence, or the frame of a printed table.
    Decoration,
}

/// The value of one cell. Delimited text has no types, so its numbers are `Text`.
#[derive(Clone, Copy, Debug)]
pub enum Cell<'a> {
    Empty,
    Integer(i64),
    Float(f64),
    Text(&'a [u8]),
    List(ListItems<'a>),
}

/// The items of a list cell, as labels.
#[derive(Clone, Copy, Debug)]
pub struct ListItems<'a> {
    fields: &'a ByteRecord,
    start: u32,
    end: u32,
}

impl<'a> ListItems<'a> {
    pub fn iter(self) -> impl Iterator<Item = &'a [u8]> {
        (self.start..self.end).map(move |index| &self.fields[index as usize])
    }
}

impl<'a> Cell<'a> {
    #[inline]
    pub fn is_empty(self) -> bool {
        matches!(self, Self::Empty)
    }

    /// Returns the bytes of a text cell, and nothing for any other.
    #[inline]
    pub fn as_text(self) -> &'a [u8] {
        if let Self::Text(text) = self { text } else { b"" }
    }

    /// Returns the cell as a label. The items of a list are joined by spaces, as in an n-gram.
    #[inline]
    pub fn to_label(self) -> Cow<'a, [u8]> {
        match self {
            Self::Text(text) => text.into(),
            Self::Empty => Cow::Borrowed(b""),
            Self::Integer(value) => value.to_string().into_bytes().into(),
            Self::Float(value) => value.to_string().into_bytes().into(),
            Self::List(items) => items.iter().collect::<Vec<_>>().join(&b' ').into(),
        }
    }

    #[inline(always)]
    pub fn parse_count(self) -> Result<u64, CountError> {
        match self {
            Self::Text(text) => number::parse_count(text),
            Self::Integer(value) => number::convert_to_count(value as f64),
            Self::Float(value) => number::convert_to_count(value),
            Self::Empty | Self::List(_) => Err(CountError::NotANumber),
        }
    }

    /// Whether the cell is a number of any kind, valid as a count or not.
    pub fn is_number(self) -> bool {
        self.parse_count() != Err(CountError::NotANumber)
    }

    /// Whether the cell is empty, or a marker such as `NA`.
    pub fn is_missing(self) -> bool {
        self.is_empty() || matches!(self, Self::Text(text) if number::is_missing_marker(text))
    }
}

/// A typed cell. `Text` and `List` hold indices into [`Row::fields`].
#[derive(Clone, Copy, Debug)]
enum Slot {
    Empty,
    Integer(i64),
    Float(f64),
    Text(u32),
    List(u32, u32),
}

/// One row of a table. Its buffers are reused from row to row.
#[derive(Clone, Debug, Default)]
pub struct Row {
    /// The line in a text, or the row number in another source, from 1.
    pub line: u64,
    pub kind: RowKind,
    /// Whether a quoted cell contains a line break.
    pub is_multiline: bool,
    /// The untrimmed cells of delimited text, or the storage of a typed row's text.
    pub fields: ByteRecord,
    /// Empty for delimited text.
    slots: Vec<Slot>,
}

impl Row {
    /// Empties the row for reuse at `line`.
    #[inline]
    pub fn reset(&mut self, line: u64) {
        (self.line, self.kind, self.is_multiline) = (line, RowKind::Data, false);
        self.fields.clear();
        self.slots.clear();
    }

    /// Returns the cell in `column`, which is `Empty` past the end of the row.
    #[inline(always)]
    pub fn get_cell(&self, column: usize) -> Cell<'_> {
        if self.slots.is_empty() {
            return match self.fields.get(column).map(<[u8]>::trim_ascii) {
                None | Some([]) => Cell::Empty,
                Some(text) => Cell::Text(text),
            };
        }
        match self.slots.get(column) {
            None | Some(Slot::Empty) => Cell::Empty,
            Some(&Slot::Integer(value)) => Cell::Integer(value),
            Some(&Slot::Float(value)) => Cell::Float(value),
            Some(&Slot::Text(index)) => Cell::Text(&self.fields[index as usize]),
            Some(&Slot::List(start, end)) => Cell::List(ListItems { fields: &self.fields, start, end }),
        }
    }

    #[inline(always)]
    pub fn get_text(&self, column: usize) -> &[u8] {
        self.get_cell(column).as_text()
    }

    pub fn iter_cells(&self) -> impl DoubleEndedIterator<Item = Cell<'_>> + ExactSizeIterator + Clone {
        (0..self.count_cells()).map(|column| self.get_cell(column))
    }

    /// Returns the number of cells, trailing empty ones included.
    #[inline]
    pub fn count_cells(&self) -> usize {
        if self.slots.is_empty() { self.fields.len() } else { self.slots.len() }
    }

    /// Returns the number of cells up to the last one that is not empty.
    pub fn measure_width(&self) -> usize {
        self.iter_cells().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    pub fn count_filled(&self) -> usize {
        self.iter_cells().filter(|cell| !cell.is_empty()).count()
    }

    pub fn count_words(&self) -> usize {
        self.iter_cells().map(|cell| split_words(&cell.to_label()).count()).sum()
    }

    /// Stores a typed cell. Cells may be set in any order.
    #[inline(always)]
    pub fn set_cell(&mut self, column: usize, cell: Cell) {
        let slot = match cell {
            Cell::Empty | Cell::Text([]) => Slot::Empty,
            Cell::Integer(value) => Slot::Integer(value),
            Cell::Float(value) => Slot::Float(value),
            Cell::Text(text) => {
                self.fields.push_field(text);
                Slot::Text(self.fields.len() as u32 - 1)
            }
            Cell::List(items) => return self.set_list(column, items.iter()),
        };
        self.set_slot(column, slot);
    }

    pub fn set_list(&mut self, column: usize, items: impl Iterator<Item = impl AsRef<[u8]>>) {
        let start = self.fields.len() as u32;
        self.fields.extend(items);
        let end = self.fields.len() as u32;
        self.set_slot(column, if start == end { Slot::Empty } else { Slot::List(start, end) });
    }

    #[inline]
    fn set_slot(&mut self, column: usize, slot: Slot) {
        if column == self.slots.len() {
            return self.slots.push(slot);
        }
        self.slots.resize(self.slots.len().max(column + 1), Slot::Empty);
        self.slots[column] = slot;
    }
}

/// Splits at ASCII white space.
pub fn split_words(text: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> + Clone {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}
