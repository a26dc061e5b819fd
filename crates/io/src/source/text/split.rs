//! Splits a line into cells, as its dialect defines.

use csv::ByteRecord;

use super::printout;
use crate::row::split_words;
use crate::{Dialect, number};

/// What marks a label in fastText's training files.
pub const LABEL_PREFIX: &[u8] = b"__label__";

impl Dialect {
    /// Returns the number of cells in a row, if a line holds several rows.
    pub(super) fn get_row_width(self) -> Option<usize> {
        match self {
            Self::Items | Self::List | Self::ListPairs { .. } => Some(1),
            Self::Stacked | Self::CountedItems => Some(2),
            Self::MothurVector => Some(3),
            _ => None,
        }
    }

    /// Appends the cells of a trimmed line to `cells`.
    #[inline]
    pub(super) fn split_line(self, line: &[u8], cells: &mut ByteRecord) {
        let mut split_once = |offset: Option<usize>| match offset {
            Some(offset) => cells.extend([&line[..offset], &line[offset..]]),
            None => cells.push_field(line),
        };
        match self {
            Self::Lines | Self::VerbatimLines | Self::Delimited { .. } => split_once(None),
            Self::LastSpace => split_once(line.iter().rposition(u8::is_ascii_whitespace)),
            Self::FirstSpace => split_once(line.iter().position(u8::is_ascii_whitespace)),
            Self::AfterLabels => {
                let starts_text =
                    |&offset: &usize| !line[offset..].trim_ascii_start().starts_with(LABEL_PREFIX);
                split_once(memchr::memchr_iter(b' ', line).find(starts_text))
            }
            Self::AroundNumbers => split_around_numbers(line, cells),
            Self::AroundLabel { before, after } => split_around_label(line, before, after, cells),
            Self::Boxed => cells.extend(printout::split_boxed_cells(&String::from_utf8_lossy(line))),
            Self::Stacked => cells.extend([line, b""]),
            Self::Items => cells.extend(split_items(line)),
            Self::CountedItems => cells
                .extend(split_items(line).flat_map(|item| split_counted_item(item).unwrap_or([item, b""]))),
            Self::List | Self::ListPairs { .. } => cells.extend(split_list(line)),
            Self::MothurVector => {
                let mut items = split_list(line);
                let label = items.next().unwrap_or_default();
                (1_u64..).zip(items.skip(1)).for_each(|(position, item)| {
                    cells.extend([label, position.to_string().as_bytes(), item])
                });
            }
        }
    }
}

pub fn split_items(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|byte| b",;".contains(byte)).map(<[u8]>::trim_ascii).filter(|item| !item.is_empty())
}

fn split_around_numbers(line: &[u8], cells: &mut ByteRecord) {
    let is_value = |word: &[u8]| number::is_number(word) || word == b"NA" || word == b"NaN";
    // A header has no numbers, and one word for each column.
    if !split_words(line).any(number::is_number) {
        return cells.extend(split_words(line));
    }
    let (mut label, word_count) = (Vec::new(), split_words(line).take(3).count());
    for (index, word) in split_words(line).enumerate() {
        // data.table numbers its rows `1:`, `2:`.
        let word = word
            .strip_suffix(b":")
            .filter(|row| index == 0 && word_count > 2 && number::is_number(row))
            .unwrap_or(word);
        if !is_value(word) || number::is_tail_sign(&label) {
            label.extend(label.first().map(|_| b' '));
            label.extend_from_slice(word);
        } else {
            cells.extend(Some(&label).filter(|label| !label.is_empty()));
            cells.push_field(word);
            label.clear();
        }
    }
    cells.extend(Some(&label).filter(|label| !label.is_empty()));
}

fn split_around_label(line: &[u8], before: usize, after: usize, cells: &mut ByteRecord) {
    let words: Vec<&[u8]> = split_words(line).collect();
    if words.len() <= before + after {
        return cells.extend(words);
    }
    let end = words.len() - after;
    cells.extend(&words[..before]);
    cells.push_field(&words[before..end].join(&b' '));
    cells.extend(&words[end..]);
}

fn split_list(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_r_index = |word: &&[u8]| {
        word.len() < line.len()
            && word.strip_circumfix(b"[", b"]").is_some_and(|digits| digits.iter().all(u8::is_ascii_digit))
    };
    let index_length = split_words(line).next().filter(is_r_index).map_or(0, <[u8]>::len);
    let items = line[index_length..].trim_prefix(b"c(");
    items.split(|byte| byte.is_ascii_whitespace() || b",;[]()".contains(byte)).filter(|item| !item.is_empty())
}

/// Splits `oak 5`, `oak: 5`, `oak=5`, `oak (5)`, `oak x5`, `5 oak` or `5x oak` into the label and the count.
fn split_counted_item(item: &[u8]) -> Option<[&[u8]; 2]> {
    const TIMES_SIGNS: [&[u8]; 2] = [b"x", "×".as_bytes()];
    let is_digits = |count: &[u8]| !count.is_empty() && count.iter().all(u8::is_ascii_digit);
    let split_count_last = || {
        let bare = item.trim_suffix(b")");
        let (label, count) = bare.split_at(bare.iter().rposition(|byte| b" \t:=(".contains(byte))? + 1);
        let count = TIMES_SIGNS.iter().find_map(|sign| count.strip_prefix(*sign)).unwrap_or(count);
        let end = label.iter().rposition(|byte| !b" \t:=(".contains(byte))?;
        is_digits(count).then_some([&label[..=end], count])
    };
    let split_count_first = || {
        let (count, label) = item.split_at(item.iter().position(u8::is_ascii_whitespace)?);
        let count = TIMES_SIGNS.iter().find_map(|sign| count.strip_suffix(*sign)).unwrap_or(count);
        is_digits(count).then_some([label, count])
    };
    split_count_last().or_else(split_count_first)
}
