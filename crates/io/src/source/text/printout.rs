//! Recognizes what Python, R and databases print around a table.

use crate::number;
use crate::row::split_words;

const BARS: [char; 2] = ['│', '┆'];
/// The row of types under the header, from tibble, data.table, Polars and DuckDB.
const COLUMN_TYPES: &[&str] = &[
    "<chr>", "<fct>", "<int>", "<dbl>", "<lgl>", "<ord>", "<date>", "<char>", "<num>", "<fctr>", "<table>",
    "str", "cat", "i32", "i64", "u32", "u64", "f64", "varchar", "int32", "int64", "int128", "double", "date",
    "---",
];
const TRUNCATION_MARKERS: &[&str] =
    &[" more rows", " more row\n", "only showing top", "getOption(", " shown)", ", Length: "];

pub fn split_boxed_cells(line: &str) -> impl Iterator<Item = &str> {
    line.trim_matches(BARS).split(BARS)
}

/// Whether a trimmed line belongs to the frame of a printed table, and not to its data.
#[inline]
pub fn is_decoration(line: &[u8]) -> bool {
    // This runs on every line, and nearly all of them stop here.
    matches!(line.first(), Some(b'N' | b'd' | b'[' | b'(' | b's' | b'<' | b'L' | 0xe2))
        && str::from_utf8(line).is_ok_and(is_frame)
}

fn is_frame(line: &str) -> bool {
    let is_size = |text: &str| {
        let mut words = text.split_whitespace();
        words.next().is_some_and(|rows| number::is_number(rows.as_bytes()))
            && matches!(words.next(), Some("rows" | "row"))
    };
    let is_type = |cell: &str| COLUMN_TYPES.contains(&cell.trim());
    match line.as_bytes()[0] {
        b'N' => line.starts_with("Name: ") && line.contains("dtype: "),
        b'd' => line.starts_with("dtype: "),
        b's' => line.starts_with("shape: ("),
        b'L' => line.starts_with("Levels: "),
        b'[' | b'(' => line.ends_with([']', ')']) && is_size(line[1..].trim_end_matches([']', ')'])),
        b'<' => line.contains(' ') && line.split_whitespace().all(is_type),
        _ if line.starts_with(BARS) => {
            split_boxed_cells(line).all(is_type)
                || split_boxed_cells(line).count() == 1 && is_size(line.trim_matches(BARS))
        }
        _ => {
            line.chars().count() > 2
                && line.chars().all(|character| ('\u{2500}'..='\u{257f}').contains(&character))
        }
    }
}

/// Returns the line, from 1, that shows that a printout omits some of its rows or columns.
pub fn find_truncation(head: &[u8]) -> Option<u64> {
    let is_truncation = |line: &str| {
        let cells = line.split(|character: char| {
            character.is_whitespace() || character == '|' || BARS.contains(&character)
        });
        let is_dots = |cell: &&str| matches!(*cell, "..." | ".." | "…" | "·" | "⋮");
        let (dots, others): (Vec<_>, Vec<_>) = cells.filter(|cell| !cell.is_empty()).partition(is_dots);
        // A phrase in a table has its count beside it.
        let has_count = others
            .last()
            .is_some_and(|last| last.ends_with(|end: char| end.is_ascii_digit()) && !line.contains("dtype"));
        let has_marker = !has_count
            && !line.contains('\t')
            && TRUNCATION_MARKERS.iter().any(|marker| line.contains(marker));
        has_marker || !dots.is_empty() && others.is_empty()
    };
    (1..)
        .zip(String::from_utf8_lossy(head).split_inclusive('\n'))
        .find(|(_, line)| is_truncation(line))
        .map(|(index, _)| index)
}

/// Returns the line, from 1, at which a matrix too wide for its terminal starts again with further columns.
pub fn find_wrap(head: &[u8]) -> Option<u64> {
    let lines = (1..).zip(head.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end));
    let (numbers, lines): (Vec<u64>, Vec<&[u8]>) = lines.filter(|line| !line.1.is_empty()).unzip();
    let get_name = |index: usize| split_words(lines.get(index)?).next();
    let is_row = |index: usize| split_words(lines[index]).skip(1).last().is_some_and(number::is_number);
    // pandas marks the header. R leaves it blank above the rows' names.
    let get_indent = |index: usize| lines[index].iter().take_while(|&&byte| byte == b' ').count();
    let is_header = |index: usize| {
        get_name(index + 1).is_some_and(|name| get_indent(index) >= get_indent(index + 1) + name.len())
    };
    let is_marked = |index: usize| lines[index].ends_with(b"  \\");
    let first = (0..lines.len().min(4)).find(|&index| is_marked(index) || is_header(index))?;
    let second = (first + 3..lines.len()).find(|&index| get_name(index + 1) == get_name(first + 1))?;
    let has_same_rows = (1..second - first).all(|row| {
        (second + row >= lines.len() || get_name(second + row) == get_name(first + row))
            && (row == 1 || is_row(first + row))
    });
    // Printouts joined end to end repeat their header, which for R's `table` has two lines.
    let is_new = lines[first] != lines[second] || !is_row(first + 1) && lines[first + 1] != lines[second + 1];
    (has_same_rows && is_new && (is_marked(first) || is_header(second))).then(|| numbers[second])
}

/// Returns the labels and counts of two lines, if the second holds a number under each label of the first.
pub fn pair_stacked_lines<'a>(labels: &'a [u8], counts: &'a [u8]) -> Option<Vec<[&'a [u8]; 2]>> {
    if !split_words(counts).all(number::is_number) {
        return None;
    }
    if split_words(labels).count() == split_words(counts).count() {
        return Some(split_words(labels).zip(split_words(counts)).map(<[_; 2]>::from).collect());
    }
    // Labels with spaces in them end where their counts do.
    let mut rest = str::from_utf8(labels).ok()?.trim_end();
    let mut pairs = vec![];
    let mut width = 0;
    for count in counts.trim_ascii_end().split_inclusive(|&byte| byte == b' ') {
        width += count.len();
        if count != b" " {
            let end = rest.char_indices().nth(width).map_or(rest.len(), |(index, _)| index);
            let (label, after) = rest.split_at(end);
            if label.trim().is_empty() || !(after.is_empty() || label.ends_with(' ')) {
                return None;
            }
            pairs.push([label.as_bytes(), count]);
            (rest, width) = (after, 0);
        }
    }
    let is_aligned = str::from_utf8(labels).ok()?.trim_end().chars().count() == counts.trim_ascii_end().len();
    (rest.is_empty() && is_aligned).then_some(pairs)
}
