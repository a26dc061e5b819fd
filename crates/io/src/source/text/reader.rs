//! The row readers of text, for each [`Dialect`].

use std::io::{BufRead, Read};

use csv::ByteRecord;

use super::{normalize_line_ends, printout};
use crate::row::{Row, RowKind};
use crate::row_reader::RowReader;
use crate::{Dialect, InputError, InputErrorKind, number};

/// Returns a reader of the rows of `text`.
pub fn open_rows<'a>(text: &'a mut dyn Read, dialect: Dialect) -> Box<dyn RowReader + 'a> {
    let lines = normalize_line_ends(text);
    if let Dialect::Delimited { delimiter, is_quoted } = dialect {
        let mut builder = csv::ReaderBuilder::new();
        builder
            .has_headers(false)
            .flexible(true)
            .delimiter(delimiter)
            .quoting(is_quoted)
            .buffer_capacity(1 << 16);
        return Box::new(DelimitedReader { reader: builder.from_reader(lines), end_line: 1, start_line: 0 });
    }
    let lines = LineReader { lines, text: vec![], line: 0, dialect };
    let Some(row_width) = dialect.get_row_width() else { return Box::new(lines) };
    let items = ItemReader { lines, row_width, cells: ByteRecord::new(), next_cell: 0, line: 0, held: None };
    match dialect {
        Dialect::ListPairs { starts_with_units } => {
            Box::new(PairReader { items, starts_with_units, second: Row::default() })
        }
        _ => Box::new(items),
    }
}

/// Returns the rows of `text` up to any error, which the parser will report.
pub fn read_all_rows(mut text: &[u8], dialect: Dialect) -> Vec<Row> {
    let (mut reader, mut row) = (open_rows(&mut text, dialect), Row::default());
    std::iter::from_fn(|| reader.read_row(&mut row).unwrap_or(false).then(|| row.clone())).collect()
}

/// Whether `line` is `# like this`. Neither `#hashtag 5` nor `# 5` is a comment.
pub fn is_comment(line: &[u8]) -> bool {
    let rest = &line[line.iter().take_while(|&&byte| byte == b'#').count()..];
    rest.len() < line.len() && rest.starts_with(b" ") && !number::is_number(rest)
}

/// Whether `text` is a horizontal rule, such as `-----` or `|---|--:|`.
pub fn is_ruler(text: &[u8]) -> bool {
    text.len() >= 3 && text.iter().all(|byte| b"-=:+| ".contains(byte))
}

fn is_code_fence(text: &[u8]) -> bool {
    text.starts_with(b"```") && !text.iter().any(u8::is_ascii_digit)
}

struct DelimitedReader<R> {
    reader: csv::Reader<R>,
    /// The line after the last record.
    end_line: u64,
    start_line: u64,
}

impl<R: Read> RowReader for DelimitedReader<R> {
    fn read_row(&mut self, row: &mut Row) -> Result<bool, InputError> {
        loop {
            row.reset(0);
            if !self.reader.read_byte_record(&mut row.fields).map_err(convert_csv_error)? {
                return Ok(false);
            }
            // The record's own position lies before any empty lines, so count back from its end.
            let (end_line, bytes) = (self.reader.position().line(), row.fields.as_slice());
            let is_single_line = end_line == self.end_line + 1 && bytes.last() != Some(&b'\n');
            let line_breaks =
                if is_single_line { 0 } else { memchr::memchr_iter(b'\n', bytes).count() as u64 };
            self.start_line = (end_line - line_breaks - 1).max(self.start_line + 1);
            (self.end_line, row.line, row.is_multiline) = (end_line, self.start_line, line_breaks > 0);

            let first = row.fields[0].trim_ascii();
            if row.fields.len() > 1 && first.first().is_some_and(u8::is_ascii_alphanumeric) {
                return Ok(true);
            }
            // A CSV file of one column writes an empty row as a pair of quotes.
            if matches!(bytes.trim_ascii(), b"" | b"\"\"") {
                continue;
            }
            let is_short_ruler = row.fields.len() > 2 && bytes.iter().all(|byte| b"-=:+ ".contains(byte));
            if is_comment(first) {
                row.kind = RowKind::Comment;
            } else if is_ruler(bytes)
                || is_short_ruler
                || is_code_fence(bytes)
                || row.fields.len() == 1 && printout::is_decoration(first)
            {
                row.kind = RowKind::Decoration;
            }
            return Ok(true);
        }
    }
}

fn convert_csv_error(error: csv::Error) -> InputError {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error.into(),
        kind => InputErrorKind::Damaged { container: "table", detail: format!("{kind:?}") }.into(),
    }
}

/// Reads one row from each line.
struct LineReader<R> {
    lines: R,
    /// The current line, untrimmed.
    text: Vec<u8>,
    line: u64,
    dialect: Dialect,
}

impl<R: BufRead> LineReader<R> {
    /// Moves to the next line that is not blank, and returns its kind.
    #[inline]
    fn advance(&mut self) -> Result<Option<RowKind>, InputError> {
        loop {
            self.text.clear();
            // For a short line in the buffer, this is faster than `read_until`.
            let buffer = self.lines.fill_buf()?;
            if let Some(end) = memchr::memchr(b'\n', buffer) {
                self.text.extend_from_slice(&buffer[..=end]);
                self.lines.consume(end + 1);
            } else if self.lines.read_until(b'\n', &mut self.text)? == 0 {
                return Ok(None);
            }
            self.line += 1;
            return Ok(Some(match self.text.trim_ascii() {
                b"" | b"\"\"" => continue,
                text if is_comment(text) => RowKind::Comment,
                text if printout::is_decoration(text) || is_code_fence(text) => RowKind::Decoration,
                text if is_ruler(text) && self.dialect != Dialect::VerbatimLines => RowKind::Decoration,
                _ => RowKind::Data,
            }));
        }
    }

    #[inline]
    fn write_row(&self, kind: RowKind, row: &mut Row) {
        row.reset(self.line);
        row.kind = kind;
        let dialect = if kind == RowKind::Data { self.dialect } else { Dialect::Lines };
        dialect.split_line(self.text.trim_ascii(), &mut row.fields);
    }
}

impl<R: BufRead> RowReader for LineReader<R> {
    fn read_row(&mut self, row: &mut Row) -> Result<bool, InputError> {
        Ok(self.advance()?.map(|kind| self.write_row(kind, row)).is_some())
    }
}

/// Reads several rows from each line.
struct ItemReader<R> {
    lines: LineReader<R>,
    row_width: usize,
    /// The cells of all rows of `line`.
    cells: ByteRecord,
    next_cell: usize,
    line: u64,
    /// In a stacked table, a line that may hold the labels of the next one.
    held: Option<(u64, Vec<u8>)>,
}

impl<R: BufRead> ItemReader<R> {
    /// Pairs the held line with `counts` if they fit. Otherwise emits it alone, and holds `counts`.
    fn split_stacked(&mut self, counts: Option<Vec<u8>>) {
        let held = self.held.take();
        if let Some(pairs) = held
            .as_ref()
            .zip(counts.as_ref())
            .and_then(|((_, labels), counts)| printout::pair_stacked_lines(labels, counts))
        {
            return self.cells.extend(pairs.into_iter().flatten());
        }
        if let Some((line, text)) = held {
            self.line = line;
            Dialect::Stacked.split_line(text.trim_ascii(), &mut self.cells);
        }
        self.held = counts.map(|text| (self.lines.line, text));
    }
}

impl<R: BufRead> RowReader for ItemReader<R> {
    fn read_row(&mut self, row: &mut Row) -> Result<bool, InputError> {
        while self.next_cell == self.cells.len() {
            let kind = self.lines.advance()?;
            self.cells.clear();
            (self.next_cell, self.line) = (0, self.lines.line);
            match kind {
                None if self.held.is_none() => return Ok(false),
                None => self.split_stacked(None),
                Some(RowKind::Data) if self.lines.dialect == Dialect::Stacked => {
                    self.split_stacked(Some(self.lines.text.clone()))
                }
                Some(RowKind::Data) => {
                    self.lines.dialect.split_line(self.lines.text.trim_ascii(), &mut self.cells)
                }
                Some(kind) => {
                    self.lines.write_row(kind, row);
                    return Ok(true);
                }
            }
        }
        row.reset(self.line);
        (self.next_cell..self.next_cell + self.row_width)
            .for_each(|index| row.fields.push_field(&self.cells[index]));
        self.next_cell += self.row_width;
        Ok(true)
    }
}

/// Joins consecutive numbers of a list into rows of x and n_x.
struct PairReader<R> {
    items: ItemReader<R>,
    starts_with_units: bool,
    second: Row,
}

impl<R: BufRead> RowReader for PairReader<R> {
    fn read_row(&mut self, row: &mut Row) -> Result<bool, InputError> {
        if !self.items.read_row(row)? {
            return Ok(false);
        }
        if row.kind != RowKind::Data || !row.get_cell(0).is_number() {
            return Ok(true);
        }
        // Detection has put the number of sampling units into the schema.
        if std::mem::take(&mut self.starts_with_units) {
            row.kind = RowKind::Decoration;
            return Ok(true);
        }
        while self.items.read_row(&mut self.second)? {
            if self.second.kind == RowKind::Data {
                row.fields.push_field(&self.second.fields[0]);
                return Ok(true);
            }
        }
        Err(InputErrorKind::OddList.at_line(row.line))
    }
}
