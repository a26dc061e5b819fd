//! What the sampled rows show of one column.

use std::borrow::Cow;

use super::summary::{are_nearly_all, count_distinct, count_matching};
use super::{names, prose};
use crate::keywords::{self, Keyword};
use crate::row::{Cell, Row};
use crate::{CountError, number};

/// The predominant kind of a column's values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    Empty,
    Text,
    /// Whole numbers, perhaps with mistyped ones or marks among them.
    Integer,
    Fraction,
    /// Marks of presence, such as `x` or `TRUE`.
    Mark,
}

pub struct ColumnProfile {
    pub index: usize,
    pub name: Vec<u8>,
    pub keyword: Option<Keyword>,
    pub kind: ValueKind,
    pub row_count: usize,
    /// The number of cells that are not missing.
    pub filled_count: usize,
    pub distinct_count: usize,
    /// The cells that are valid counts, in order.
    pub counts: Vec<u64>,
    pub has_negative: bool,
    pub has_na: bool,
    /// Whether the cells are all `true`, `false`, `yes` or `no`.
    pub is_boolean: bool,
    /// Whether the cells are like `f1`, `f2`, or one is like `>100`, as the x of a spectrum can be.
    pub has_frequency_syntax: bool,
    /// Whether a header row gives the column a unit such as `mm`.
    pub has_physical_unit: bool,
    pub is_sentences: bool,
    pub is_dates: bool,
    /// Whether the cells are names of images or recordings, all different.
    pub is_media_files: bool,
    /// Whether the name is like `price` or `cost_usd`.
    pub has_price_name: bool,
    /// See [`keywords::is_summary_name`].
    pub has_summary_name: bool,
    /// See [`names::measure_mean_likeness`]. Zero for numbers.
    pub type_likeness: f64,
}

impl ColumnProfile {
    pub fn new(index: usize, name: Vec<u8>, rows: &[&Row]) -> Self {
        let keyword = keywords::classify_name(&name);
        let cells: Vec<Cell> =
            rows.iter().map(|row| row.get_cell(index)).filter(|cell| !cell.is_missing()).collect();
        let has_symbols = cells.iter().all(|cell| {
            number::strip_frequency_symbol(cell.as_text()) != cell.as_text()
                || number::parse_tail(cell.as_text()).is_some()
        });
        // Counts that a spreadsheet formats as money must give an error, and not pass for text.
        let has_price_name = keywords::is_price_name(&name);
        let (mut counts, mut fraction_count, mut has_negative, mut others) =
            (Vec::with_capacity(cells.len()), 0, false, vec![]);
        for &cell in &cells {
            match if has_symbols {
                number::parse_count(number::strip_frequency_symbol(cell.as_text()))
            } else {
                cell.parse_count()
            } {
                Ok(count) => counts.push(count),
                Err(CountError::NotANumber) => others.push(cell.as_text()),
                Err(error) => {
                    has_negative |= error == CountError::Negative;
                    fraction_count +=
                        usize::from(error != CountError::Negative || cell.to_label().contains(&b'.'));
                }
            }
        }
        // The tail row of a short spectrum must not outvote its numbers.
        let has_only_tail = matches!(others[..], [text] if number::parse_tail(text).is_some());
        let number_count = cells.len() - others.len() + usize::from(has_only_tail);
        let is_money = |text: &[u8]| {
            number::strip_currency(text) != text && number::is_number(number::strip_currency(text))
        };
        let is_mark = |text: &[u8]| number::parse_presence(text).is_some();
        let kind = if cells.is_empty() {
            ValueKind::Empty
        } else if index > 0
            && !others.is_empty()
            && others.iter().all(|text| is_mark(text))
            && counts.iter().all(|&count| count <= 1)
        {
            ValueKind::Mark
        } else if 2 * number_count + usize::from(keyword.is_some_and(Keyword::is_count)) > cells.len()
            && number_count > 0
        {
            if 2 * fraction_count > number_count
                || fraction_count > 0 && counts.iter().all(|&count| count == 0)
            {
                ValueKind::Fraction
            } else {
                ValueKind::Integer
            }
        } else if index > 0
            && (number_count > 0
                && others.iter().all(|text| is_mark(text) || number::is_malformed_count(text))
                || others.iter().all(|text| is_money(text)) && !has_price_name)
        {
            ValueKind::Integer
        } else {
            ValueKind::Text
        };
        let labels: Vec<Cow<[u8]>> = if counts.len() == cells.len() {
            vec![]
        } else {
            cells.iter().map(|cell| cell.to_label()).collect()
        };
        let texts: Vec<&[u8]> = labels.iter().map(|label| &**label).collect();
        let is_text = kind == ValueKind::Text;
        let is_dates = is_text && are_nearly_all(&texts, |text| is_date_or_time(text));
        Self {
            index,
            keyword,
            kind,
            row_count: rows.len(),
            filled_count: cells.len(),
            distinct_count: if texts.is_empty() { count_distinct(&counts) } else { count_distinct(&texts) },
            has_negative,
            has_na: cells.len() < rows.len() && rows.iter().any(|row| row.get_text(index) == b"NA"),
            is_boolean: kind == ValueKind::Mark
                && others.iter().all(|text| number::parse_boolean(text).is_some()),
            has_frequency_syntax: kind == ValueKind::Integer
                && (has_symbols || others.iter().any(|text| number::parse_tail(text).is_some())),
            has_physical_unit: false,
            has_price_name,
            has_summary_name: keywords::is_summary_name(&name),
            is_sentences: is_text
                && !is_dates
                && !matches!(cells[0], Cell::List(_))
                && !texts[0].starts_with(b"[")
                && prose::are_sentences(&texts),
            is_media_files: is_text
                && texts.iter().all(|text| is_media_file(text))
                && count_distinct(&texts) == texts.len(),
            is_dates,
            type_likeness: if is_text { names::measure_mean_likeness(texts.iter().take(50)) } else { 0.0 },
            counts,
            name,
        }
    }

    /// Returns the count that `row` has in this column, or zero if the cell is no count.
    pub fn get_count(&self, row: &Row) -> u64 {
        row.get_cell(self.index).parse_count().unwrap_or(0)
    }

    pub fn has_keyword(&self, test: impl Fn(Keyword) -> bool) -> bool {
        self.keyword.is_some_and(test)
    }

    pub fn is_numeric(&self) -> bool {
        matches!(self.kind, ValueKind::Integer | ValueKind::Fraction)
    }

    pub fn has_repeats(&self) -> bool {
        self.distinct_count < self.filled_count
    }

    /// Whether more than a fifth of the values repeat an earlier one.
    pub fn has_many_repeats(&self) -> bool {
        5 * self.distinct_count < 4 * self.filled_count
    }

    pub fn is_constant(&self) -> bool {
        self.distinct_count == 1 && self.filled_count > 2
    }

    pub fn is_rising(&self) -> bool {
        self.counts.is_sorted_by(|a, b| a < b)
    }

    pub fn is_falling(&self) -> bool {
        self.counts.is_sorted_by(|a, b| a > b)
    }

    /// Whether there are three values or more, and each is one more than the last.
    pub fn is_consecutive(&self) -> bool {
        self.counts.len() > 2
            && self.counts.len() + 1 >= self.filled_count
            && self.counts.is_sorted_by(|a, b| a + 1 == *b)
    }

    pub fn is_years(&self) -> bool {
        self.counts.len() > 2 && self.counts.iter().all(|value| (1700..2100).contains(value))
    }

    pub fn starts_with_maximum(&self) -> bool {
        self.counts.iter().max() == self.counts.first()
    }

    pub fn get_maximum(&self) -> u64 {
        self.counts.iter().copied().max().unwrap_or(0)
    }

    pub fn get_minimum(&self) -> u64 {
        self.counts.iter().copied().min().unwrap_or(0)
    }

    pub fn count_nonzero(&self) -> usize {
        self.filled_count - count_matching(&self.counts, |&count| count == 0)
    }
}

fn is_media_file(text: &[u8]) -> bool {
    let extension = text.rsplit(|&byte| byte == b'.').next().filter(|extension| extension.len() < text.len());
    extension.is_some_and(|extension| {
        keywords::is_listed_in_any_case("jpg jpeg png bmp tif tiff webp wav flac mp3 mp4 avi", extension)
    })
}

/// Whether `text` is like `2024-05-01`, `1/5/24 10:30` or `1 Jan 2024`.
fn is_date_or_time(text: &[u8]) -> bool {
    let numbers = text.split(|byte| !byte.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let letter_count = count_matching(text, u8::is_ascii_alphabetic);
    let has_year =
        numbers.clone().any(|digits| matches!(digits, [b'1', b'8' | b'9', _, _] | [b'2', b'0', _, _]));
    let separator_count = count_matching(text, |byte| b"-/.: ,".contains(byte));
    numbers.count() >= 2
        && (letter_count <= 4 && separator_count >= 2
            || has_year && letter_count <= 9 && separator_count >= 2
            || letter_count == 0 && text.len() <= 5 && text.contains(&b':'))
}
