//! Finds where a table's titles and header end, and what its columns are named.

use super::score::{QUESTION_MARGIN, Score, weigh};
use super::summary::{are_nearly_all, count_distinct, count_matching, find_mode};
use super::weights::header as weight;
use crate::keywords::{self, Keyword};
use crate::row::{Cell, Row, RowKind, split_words};
use crate::{Dialect, number};

/// In a table without numbers, the header is among this many first rows.
const MAX_TITLE_ROWS: usize = 6;
/// The values in a wide table are judged by this many columns.
const MAX_INSPECTED_COLUMNS: usize = 400;

/// One hypothesis on the rows above a table's body.
pub struct Header {
    /// One name for each column, which may be empty.
    pub names: Vec<Vec<u8>>,
    pub row_count: usize,
    pub lines: Vec<u64>,
    pub body_start: u64,
    pub physical_unit_columns: Vec<usize>,
}

impl Header {
    /// Returns a header that the format defines, and that takes no row.
    pub fn from_names(names: Vec<Vec<u8>>, body_start: u64) -> Self {
        Self { names, row_count: 0, lines: vec![], body_start, physical_unit_columns: vec![] }
    }
}

/// The rows of a sample that are neither comments nor decoration, with the columns that hold numbers.
pub struct Grid<'a> {
    pub rows: Vec<&'a Row>,
    comments: Vec<&'a Row>,
    dialect: Option<Dialect>,
    /// The number of cells in a typical row.
    pub width: usize,
    pub numeric_columns: Vec<usize>,
    /// The index of the first row with a number, or else the number of rows.
    first_numeric_row: usize,
}

/// Replaces each letter by `A` or `a`, and each number by `0`.
fn to_pattern(text: &[u8]) -> Vec<u8> {
    let classify_byte = |&byte: &u8| match byte {
        b'0'..=b'9' => b'0',
        b'A'..=b'Z' => b'A',
        b'a'..=b'z' => b'a',
        _ => byte,
    };
    let mut pattern: Vec<u8> = text.iter().map(classify_byte).collect();
    pattern.dedup_by(|a, b| [*a, *b] == *b"00");
    pattern
}

fn count_singletons(values: &[&[u8]]) -> usize {
    let mut sorted = values.to_vec();
    sorted.sort_unstable();
    count_matching(sorted.chunk_by(|a, b| a == b), |run| run.len() == 1)
}

/// What a row has in the numeric columns.
#[derive(Default)]
struct NumericCells {
    values: usize,
    texts: usize,
    mistyped: usize,
}

fn is_value(cell: Cell, column: usize) -> bool {
    cell.is_number()
        || column > 0 && number::parse_presence(cell.as_text()).is_some()
        || number::is_number(number::strip_currency(cell.as_text()))
}

impl<'a> Grid<'a> {
    pub fn new(all_rows: &'a [Row], dialect: Option<Dialect>) -> Self {
        let (rows, comments): (Vec<&Row>, Vec<&Row>) = all_rows
            .iter()
            .filter(|row| row.kind != RowKind::Decoration)
            .partition(|row| row.kind == RowKind::Data);
        let is_single = rows.iter().all(|row| row.measure_width() <= 1);
        let is_wide = |row: &&&Row| is_single || row.measure_width() > 1;
        let has_value = |row: &&Row| {
            row.iter_cells()
                .enumerate()
                .take(MAX_INSPECTED_COLUMNS)
                .any(|(column, cell)| is_value(cell, column))
        };
        let first_numeric_row =
            rows.iter().position(|row| is_wide(&row) && has_value(row)).unwrap_or(rows.len());
        let wide_rows = || {
            rows[if first_numeric_row < rows.len() { first_numeric_row } else { 0 }..].iter().filter(is_wide)
        };
        let max_width = wide_rows().map(|row| row.measure_width()).max().unwrap_or(1).max(1);
        // Typed rows omit their trailing empty cells.
        let width = find_mode(wide_rows().map(|row| row.count_cells()))
            .filter(|_| dialect.is_some())
            .unwrap_or(max_width)
            .min(max_width);
        let is_numeric = |&column: &usize| {
            let cells =
                wide_rows().take(100).map(|row| row.get_cell(column)).filter(|cell| !cell.is_missing());
            let (values, total) = cells.fold((0, 0), |(values, total), cell| {
                (values + usize::from(is_value(cell, column)), total + 1)
            });
            values > 0 && 2 * values >= total
        };
        let numeric_columns = (0..width.min(MAX_INSPECTED_COLUMNS)).filter(is_numeric).collect();
        Self { rows, comments, dialect, width, numeric_columns, first_numeric_row }
    }

    fn is_spaced(&self) -> bool {
        self.dialect.is_some_and(Dialect::is_spaced)
    }

    /// Whether the row has too few cells to be a header.
    fn is_short(&self, row: &Row) -> bool {
        self.width > 1 && row.measure_width() <= 1
    }

    /// Returns the index of the body's first row, and that of a nearly as likely alternative with its score.
    pub fn find_body(&self) -> (usize, Option<(usize, Score)>) {
        let has_numbers = !self.numeric_columns.is_empty();
        let search_end = if has_numbers {
            self.first_numeric_row + 4
        } else {
            self.rows.iter().position(|row| !self.is_short(row)).unwrap_or(0) + MAX_TITLE_ROWS
        };
        let (mut body, mut alternative, mut header, mut has_data) = (0, None, None::<&Row>, false);
        for (index, &row) in
            self.rows.iter().enumerate().take(search_end.min(self.rows.len().saturating_sub(1)))
        {
            let names_counts =
                header.is_some_and(|header| self.has_count_keyword(header) && !self.is_phrase(header));
            if self.is_short(row) {
                // Under the header of a sparse matrix, a label alone is a row of zeros.
                let is_title = header.is_none()
                    || !names_counts && (self.is_spaced() || self.width == 2)
                    || header.is_some_and(|header| self.is_index_name(row, header));
                if is_title && !has_data {
                    body = index + 1;
                }
            } else if !names_counts && self.is_unmistakable_header(index) {
                (body, alternative, header, has_data) = (index + 1, None, Some(row), false);
            } else if !has_data {
                let score = match header.filter(|header| {
                    names_counts || !self.is_spaced() && 2 * header.measure_width() > self.width
                }) {
                    Some(header) => self.score_further_header(row, header),
                    None => self.score_header(index),
                };
                if score.abs() < QUESTION_MARGIN {
                    alternative = Some((if score > 0 { index } else { index + 1 }, -score.abs()));
                }
                has_data = score <= 0;
                if !has_data {
                    (body, header) = (index + 1, Some(row));
                }
            }
        }
        (body, alternative.filter(|&(other, _)| other.abs_diff(body) == 1))
    }

    /// Whether a row that was split at spaces has too many words for a header.
    fn is_phrase(&self, row: &Row) -> bool {
        self.is_spaced() && row.count_words() > self.width + 2
    }

    fn has_count_keyword(&self, row: &Row) -> bool {
        self.numeric_columns
            .iter()
            .any(|&column| keywords::classify_name(row.get_text(column)).is_some_and(Keyword::is_count))
    }

    /// pandas prints the name of the first column on a line of its own, under the header.
    fn is_index_name(&self, row: &Row, header: &Row) -> bool {
        let is_named = keywords::classify_name(row.get_text(0)).is_some_and(|keyword| keyword.is_nominal());
        self.width > 2
            && row.line == header.line + 1
            && row.count_words() == 1
            && (self.is_spaced() || is_named)
    }

    /// Counts the cells that are keywords and do not recur in their columns.
    fn count_keywords(&self, index: usize, accepts: impl Fn(Keyword) -> bool) -> usize {
        let cells = self.rows[index].iter_cells().enumerate().take(MAX_INSPECTED_COLUMNS);
        count_matching(cells, |(column, cell)| {
            keywords::classify_name(cell.as_text()).is_some_and(&accepts) && !self.recurs(index, column)
        })
    }

    /// Whether a cell occurs again further down its column, other than in a repeated header.
    fn recurs(&self, index: usize, column: usize) -> bool {
        let row = self.rows[index];
        let is_copy = |other: &Row| {
            self.width > 1
                && self
                    .numeric_columns
                    .first()
                    .is_some_and(|&numeric| other.get_text(numeric) == row.get_text(numeric))
        };
        self.rows[index + 1..]
            .iter()
            .any(|other| other.get_text(column) == row.get_text(column) && !is_copy(other))
    }

    /// Whether the row is a header even below what looked like data, such as a title that holds a number.
    fn is_unmistakable_header(&self, index: usize) -> bool {
        let row = self.rows[index];
        if row.iter_cells().any(Cell::is_number) {
            return false;
        }
        match (self.width, self.numeric_columns.is_empty()) {
            (_, false) => {
                self.has_count_keyword(row)
                    && (self.width > 1 || index < self.first_numeric_row)
                    && !self.is_phrase(row)
            }
            (1, true) => {
                self.rows[..index]
                    .iter()
                    .all(|title| title.count_words() > 1 || title.get_text(0).starts_with(b"sep="))
                    && row.count_words() <= 2
                    && self.count_keywords(index, |keyword| {
                        keyword.is_label() && keyword != Keyword::PartialLabel
                    }) > 0
            }
            _ => self.count_keywords(index, |_| true) > 1,
        }
    }

    fn inspect_numeric_cells(&self, row: &Row) -> NumericCells {
        let mut cells = NumericCells::default();
        let offset = usize::from(self.is_one_cell_short(row));
        for (column, cell) in self
            .numeric_columns
            .iter()
            .filter_map(|&column| Some((column, row.get_cell(column.checked_sub(offset)?))))
        {
            match () {
                _ if cell.is_missing() => {}
                _ if cell.is_number()
                    || self.width > 2 && is_value(cell, column) && cell.as_text() != b"x"
                    || number::parse_presence(cell.as_text()).is_some()
                        && self.first_numeric_row < self.rows.len()
                        && self.rows[self.first_numeric_row].line <= row.line
                        && self.width > 2 =>
                {
                    cells.values += 1
                }
                _ if number::is_malformed_count(cell.as_text()) || is_value(cell, 0) => cells.mistyped += 1,
                _ => cells.texts += 1,
            }
        }
        cells
    }

    fn is_one_cell_short(&self, row: &Row) -> bool {
        let below = || self.rows.iter().filter(|other| other.line > row.line);
        self.dialect.is_some()
            && self.width > 2
            && row.count_cells() + 1 == self.width
            && !row.get_cell(0).is_empty()
            && are_nearly_all(below(), |other| other.count_cells() == self.width)
    }

    /// Scores a row as the first row of the header.
    fn score_header(&self, index: usize) -> Score {
        let (row, next) = (self.rows[index], self.rows[index + 1]);
        if self.numeric_columns.is_empty() {
            return self.score_text_header(index);
        }
        let NumericCells { values, texts, mistyped } = self.inspect_numeric_cells(row);
        let numbers: Vec<u64> = row.iter_cells().skip(1).filter_map(|cell| cell.parse_count().ok()).collect();
        let has_keyword =
            self.count_keywords(index, |keyword| keyword != Keyword::Organism || values == 0) > 0;
        let is_matrix = self.width > 2;
        let is_corner_number = row.get_cell(0).is_number();
        // Samples may be named `2008–09` or `1a`, but then no cell is a count.
        let are_names = is_matrix && values == 0 && mistyped > 1;
        weight::BASELINE
            + weigh(&[
                (values == 0 && texts + mistyped > 0, weight::ONLY_TEXT_OVER_NUMBERS),
                (values > 0 && texts > 1 && 4 * texts >= values, weight::SOME_TEXT_OVER_NUMBERS),
                (
                    values == 0 && texts == 0 && mistyped > 0 && !are_names && !has_keyword,
                    weight::LOOKS_LIKE_MISTYPED_COUNT,
                ),
                (has_keyword && (is_matrix || values == 0), weight::KEYWORD),
                (has_keyword && !is_matrix && values > 0, weight::KEYWORD_BESIDE_ONE_NUMBER),
                (
                    is_matrix && row.get_cell(0).is_empty() && !next.get_cell(0).is_empty(),
                    weight::EMPTY_CORNER,
                ),
                (
                    self.is_one_cell_short(row) && (!is_corner_number || !next.get_cell(0).is_number()),
                    weight::ONE_CELL_SHORT,
                ),
                (
                    numbers.len() > 1
                        && numbers.is_sorted_by(|a, b| a < b)
                        && numbers.iter().all(|&year| number::is_year(year)),
                    weight::RISING_YEARS,
                ),
                (
                    numbers.len() > 3
                        && !is_corner_number
                        && (1..).zip(&numbers).all(|(position, &number)| position == number),
                    weight::CONSECUTIVE_NUMBERS,
                ),
                (
                    texts == 0
                        && !row.get_cell(0).is_empty()
                        && (numbers.contains(&0) || 2 * count_distinct(&numbers) <= numbers.len())
                        && !numbers.is_empty(),
                    weight::REPEATED_NUMBERS,
                ),
            ])
            + if self.width == 2 && values == 1 { self.score_title_with_number(index) } else { 0 }
    }

    /// Scores a row of two cells as a title like `Bird survey 2019`, `species,2024` or `Site 12`.
    fn score_title_with_number(&self, index: usize) -> Score {
        let ([row, next, rest @ ..], &[column]) = (&self.rows[index..], &self.numeric_columns[..]) else {
            return 0;
        };
        let is_detached =
            next.line > row.line + 1 && rest.first().is_some_and(|third| third.line == next.line + 1);
        let is_small = |other: &Row| other.get_cell(column).parse_count().is_ok_and(|count| count < 1000);
        let is_plainer = |other: &Row| other.count_words() < row.count_words() && is_small(other);
        let stands_out = is_plainer(next)
            && 4 * count_matching(rest, |other| is_plainer(other)) >= 3 * rest.len()
            || row.count_words() > 2 && is_small(next) && rest.iter().all(|other| is_small(other));
        let has_keyword =
            |text: &[u8], test: fn(Keyword) -> bool| keywords::classify_name(text).is_some_and(test);
        let names_sample = split_words(row.get_text(0)).take(1).any(|word| {
            has_keyword(word, |keyword| {
                matches!(keyword, Keyword::Group | Keyword::Identifier | Keyword::Time)
            })
        });
        let is_year = row.get_cell(column).parse_count().is_ok_and(number::is_year);
        let is_title = is_year
            && (stands_out
                || is_detached
                || names_sample && is_small(next)
                || has_keyword(row.get_text(0), Keyword::is_label) && is_small(next))
            || is_detached && names_sample;
        let is_capitalized = |other: &Row| other.get_text(0).first().is_some_and(u8::is_ascii_uppercase);
        let is_unlike = self.is_spaced()
            && column == 1
            && is_capitalized(row)
            && !self.rows[index + 1..].iter().any(|other| is_capitalized(other));
        weigh(&[
            (is_title, weight::TITLE_ENDS_IN_NUMBER),
            (!is_title && is_unlike && (is_year || names_sample), weight::MAY_BE_TITLE),
        ])
    }

    /// Scores the first row of a table without numbers, by how it differs from the rest of each column.
    fn score_text_header(&self, index: usize) -> Score {
        let row = self.rows[index];
        let score_column = |column| {
            let below: Vec<&[u8]> = self.rows[index + 1..]
                .iter()
                .take(200)
                .map(|other| other.get_text(column))
                .filter(|text| !text.is_empty())
                .collect();
            let pattern = below.first().map(|text| to_pattern(text));
            let breaks_pattern = below.len() > 2
                && pattern != Some(to_pattern(row.get_text(column)))
                && below.iter().all(|text| pattern == Some(to_pattern(text)));
            // The head of a sorted column does not show how frequent its singletons are.
            let is_grouped = below.chunk_by(|a, b| a == b).count() == count_distinct(&below);
            let recurs = self.recurs(index, column) && !row.get_cell(column).is_empty();
            weigh(&[
                (recurs, weight::RECURS_IN_COLUMN),
                (
                    !recurs && below.len() > 3 && 2 * count_distinct(&below) <= below.len(),
                    weight::UNIQUE_IN_REPETITIVE_COLUMN,
                ),
                (
                    !recurs && below.len() > 11 && !is_grouped && count_singletons(&below) <= 1,
                    weight::AMONG_FEW_SINGLETONS,
                ),
                (breaks_pattern, weight::BREAKS_COLUMN_PATTERN * below.len().min(8) as Score),
            ])
        };
        let accepts = |keyword: Keyword| self.width > 1 || keyword.is_label() || keyword == Keyword::Text;
        let is_phrase = row.iter_cells().any(|cell| split_words(cell.as_text()).count() > 3);
        let has_keyword = !is_phrase && self.count_keywords(index, accepts) > 0;
        let has_empty_corner =
            self.width > 1 && row.get_cell(0).is_empty() && !self.rows[index + 1].get_cell(0).is_empty();
        weight::BASELINE
            + (0..self.width.min(20)).map(score_column).sum::<Score>()
            + weigh(&[(has_keyword, weight::KEYWORD), (has_empty_corner, weight::EMPTY_CORNER)])
    }

    /// Scores a row directly under `header` as a further row of the header.
    fn score_further_header(&self, row: &Row, header: &Row) -> Score {
        let NumericCells { values, texts, mistyped } = self.inspect_numeric_cells(row);
        let is_matrix = self.numeric_columns.len() > 1
            && 2 * self.numeric_columns.len() >= self.width.min(MAX_INSPECTED_COLUMNS);
        let upper_names = || self.numeric_columns.iter().map(|&column| header.get_cell(column).to_label());
        let has_spans = !self.is_one_cell_short(header)
            && (upper_names().any(|name| name.is_empty())
                || count_distinct(upper_names()) < self.numeric_columns.len());
        let corner = row.get_cell(0);
        let is_corner_name = corner.is_empty()
            || keywords::classify_name(corner.as_text())
                .is_some_and(|keyword| keyword.is_label() || keyword.is_nominal());
        let is_label_keyword = keywords::classify_name(corner.as_text())
            .is_some_and(|keyword| matches!(keyword, Keyword::Species | Keyword::Label));
        let has_zero = row.iter_cells().any(|cell| cell.parse_count() == Ok(0));
        weight::BASELINE
            + weigh(&[
                (self.is_unit_row(row, header), weight::ROW_OF_UNITS),
                (
                    is_matrix && values == 0 && (texts > 1 || texts + mistyped == self.numeric_columns.len()),
                    weight::ONLY_TEXT_OVER_NUMBERS,
                ),
                (
                    is_matrix
                        && values > 0
                        && !has_zero
                        && (has_spans && is_corner_name || is_label_keyword && header.get_cell(0).is_empty()),
                    weight::SUBDIVIDES_HEADER,
                ),
            ])
    }

    /// Whether the row gives units, such as `m` and `ind.`, and has no label of its own.
    fn is_unit_row(&self, row: &Row, header: &Row) -> bool {
        let corner = row.get_text(0);
        let is_name = |text| keywords::classify_name(text).is_some_and(|keyword| keyword.is_nominal());
        let is_unlabeled = row.get_cell(0).is_missing()
            || corner.starts_with(b"(")
            || keywords::is_listed("unit units", &keywords::to_key(corner))
            || is_name(corner) && (header.get_cell(0).is_empty() || is_name(header.get_text(0)));
        is_unlabeled
            && row.measure_width() > 1
            && row
                .iter_cells()
                .skip(1)
                .all(|cell| cell.is_empty() || keywords::is_unit_of_measure(cell.as_text()))
    }

    /// Returns the index of the first header row, for a body that starts at `body`.
    pub fn find_header_start(&self, body: usize) -> usize {
        self.select_name_rows(body).first().copied().unwrap_or(body)
    }

    /// Returns the indices of the rows above `body` that name the columns.
    fn select_name_rows(&self, body: usize) -> Vec<usize> {
        let could_name = |&index: &usize| {
            let row = self.rows[index];
            let fits_spaces = (self.width.saturating_sub(1).max(2)..=self.width).contains(&row.count_words())
                || self.width == 2 && self.has_count_keyword(row);
            let is_unit_row = index > 0
                && self.is_unit_row(row, self.rows[index - 1])
                && !self.is_short(self.rows[index - 1])
                && self.rows[index - 1].count_filled() > 1;
            let is_title = self.width == 1 && (row.count_words() > 3 || index + 1 < body);
            !self.is_short(row) && !is_unit_row && !is_title && (fits_spaces || !self.is_spaced())
        };
        let candidates: Vec<usize> = (body.saturating_sub(12)..body).filter(could_name).collect();
        let count_names = |index: usize| {
            count_distinct(self.rows[index].iter_cells().filter(|cell| !cell.is_empty()).map(Cell::to_label))
        };
        let has_keyword = |index: usize| {
            self.rows[index].iter_cells().take(MAX_INSPECTED_COLUMNS).any(|cell| {
                keywords::classify_name(cell.as_text())
                    .is_some_and(|keyword| keyword.is_nominal() || keyword.is_count())
            })
        };
        let Some(&primary) = candidates.iter().max_by_key(|&&index| {
            (count_names(index) + usize::from(self.rows[index].get_cell(0).is_empty()), has_keyword(index))
        }) else {
            return vec![];
        };
        let numeric_names = self
            .numeric_columns
            .iter()
            .map(|&column| self.rows[primary].get_cell(column).to_label())
            .filter(|name| !name.is_empty());
        if count_distinct(numeric_names) == self.numeric_columns.len()
            || self.is_one_cell_short(self.rows[primary])
        {
            return vec![primary];
        }
        // The names are repeated or merged, so the adjacent rows complete them.
        candidates.into_iter().filter(|index| index.abs_diff(primary) <= 1).collect()
    }

    /// Returns the header for a body that starts at the row with index `body`. With `forced_start`, all rows
    /// from that index on are header rows.
    pub fn build_header(&self, body: usize, forced_start: Option<usize>) -> Header {
        let body_start = self.rows.get(body).map_or(u64::MAX, |row| row.line);
        let indices =
            forced_start.map_or_else(|| self.select_name_rows(body), |start| (start..body).collect());
        let mut name_rows: Vec<&Row> = indices.iter().map(|&index| self.rows[index]).collect();
        let mut row_count = indices.first().map_or(0, |first| body - first);
        // NumPy and many programs write the header as a comment.
        let comment = self.comments.iter().rfind(|comment| comment.line < body_start).filter(|comment| {
            self.width > 1
                && comment.measure_width() == self.width
                && !comment.iter_cells().any(Cell::is_number)
        });
        if let Some(&comment) = comment.filter(|_| name_rows.is_empty() && forced_start.is_none()) {
            (name_rows, row_count) = (vec![comment], 1);
        }

        let offset = name_rows.iter().filter(|row| self.is_one_cell_short(row)).count().min(1);
        let named_width =
            name_rows.iter().map(|row| row.measure_width() + offset).max().filter(|_| !self.is_spaced());
        let mut names = vec![vec![]; self.width.max(named_width.unwrap_or(0))];
        for (position, row) in name_rows.iter().enumerate() {
            let mut span: Vec<u8> = vec![];
            for (name, column) in names.iter_mut().skip(offset).zip(0..) {
                let cell = row.get_cell(column).to_label();
                // An upper row's name spans the empty cells to its right.
                if !cell.is_empty()
                    || position + 1 == name_rows.len()
                    || column <= self.numeric_columns.first().copied().unwrap_or(0)
                {
                    span = cell
                        .trim_prefix(b"# ")
                        .strip_circumfix(b"\"", b"\"")
                        .unwrap_or(cell.trim_prefix(b"# "))
                        .to_vec();
                }
                if !span.is_empty() && self.numeric_columns.first().is_some_and(|&first| column < first) {
                    name.clear();
                }
                name.extend((!name.is_empty() && !span.is_empty()).then_some(b' '));
                name.extend_from_slice(&span);
            }
        }

        let mut header = Header {
            row_count,
            lines: name_rows.iter().map(|row| row.line).collect(),
            ..Header::from_names(names, body_start)
        };
        for &row in indices.last().map_or(&[][..], |&last| &self.rows[last + 1..body]) {
            if self.is_short(row) {
                header.names[0] = row.get_text(0).to_vec();
                header.lines.push(row.line);
                continue;
            }
            if header.names[0].is_empty()
                && keywords::classify_name(row.get_text(0)).is_some_and(Keyword::is_label)
            {
                header.names[0] = row.get_text(0).to_vec();
            }
            header.physical_unit_columns.extend(
                (1..header.names.len()).filter(|&column| keywords::is_physical_unit(row.get_text(column))),
            );
        }
        // Two unknown words may be a row whose count is mistyped, so they get a warning.
        if header.names.len() <= 2
            && forced_start.is_none()
            && !header
                .names
                .iter()
                .any(|name| keywords::classify_name(name).is_some() || keywords::is_frequency_name(name))
        {
            header.lines.clear();
        }
        header
    }
}
