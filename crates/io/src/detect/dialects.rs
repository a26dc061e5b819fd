//! Lists and scores the dialects that split lines into several columns.

use std::rc::Rc;

use unseen_stats::sort_by_value;

use super::header::Grid;
use super::prose;
use super::score::{QUESTION_MARGIN, Score, scale, weigh};
use super::summary::{are_nearly_all, count_distinct, count_matching, find_mode};
use super::weights::structure as weight;
use crate::keywords::{self, Keyword};
use crate::row::{Cell, Row, RowKind, split_words};
use crate::source::text::{printout, read_all_rows};
use crate::{Dialect, Separator, number};

const COMMON_DELIMITERS: &[u8] = b"\t;,|";
/// These also occur inside labels and sentences, so they only separate a label from a count.
const RARE_DELIMITERS: &[u8] = b":=";
/// Beside a number and a space, more words than this are a numbered sentence.
const MAX_SPACED_LABEL_WORDS: usize = 6;
/// Titles and footers run to about this many words.
const MAX_CAPTION_WORDS: usize = 60;

/// The sample under one dialect.
pub struct Split {
    pub dialect: Dialect,
    pub rows: Rc<[Row]>,
    pub score: Score,
}

/// Returns the best dialect with several columns, and those that score nearly as well, best first. Only
/// `delimiter` constrains them, so that naming a column never changes how the input is split.
pub fn rank_dialects(sample: &[u8], lines: &[&[u8]], delimiter: Option<Separator>) -> Vec<Split> {
    let delimiters = match delimiter {
        None => [COMMON_DELIMITERS, RARE_DELIMITERS].concat(),
        Some(Separator::None) => return vec![],
        Some(Separator::Byte(byte)) => Some(byte).filter(|&byte| byte != b' ').into_iter().collect(),
    };
    let is_frequent = |byte: &u8| {
        delimiter.is_some() || 3 * count_matching(lines, |line| line.contains(byte)) >= lines.len()
    };
    let delimited =
        delimiters.into_iter().filter(is_frequent).map(|delimiter| split_delimited(sample, delimiter));
    let is_boxed = delimiter.is_none_or(|separator| separator == Separator::Byte(b'|'))
        && memchr::memmem::find(sample, "│".as_bytes()).is_some();
    let boxed = is_boxed.then(|| (Dialect::Boxed, read_all_rows(sample, Dialect::Boxed)));
    let mut splits: Vec<Split> =
        delimited.chain(boxed).filter_map(|(dialect, rows)| score_split(dialect, rows, lines)).collect();

    if delimiter.is_none_or(|separator| separator == Separator::Byte(b' ')) {
        let is_delimited = splits.iter().any(|split| {
            split.score >= weight::HAS_CONSISTENT_TEXT_COLUMNS
                && COMMON_DELIMITERS
                    .iter()
                    .any(|&byte| split.dialect.get_separator() == Separator::Byte(byte))
        });
        let spaced = list_spaced_dialects(sample, lines).into_iter().filter_map(|(dialect, bonus)| {
            let split = score_split(dialect, read_all_rows(sample, dialect), lines)?;
            Some(Split {
                score: split.score + bonus + weigh(&[(is_delimited, weight::SPACES_INSIDE_DELIMITED_CELLS)]),
                ..split
            })
        });
        splits.extend(spaced.rev().max_by_key(|split| split.score));
    }
    sort_by_value(&mut splits, |split| f64::from(-split.score));
    let best = splits.first().map_or(0, |split| split.score);
    splits.retain(|split| best - split.score < QUESTION_MARGIN);
    splits
}

/// Splits at `delimiter`, with quoting unless that makes the rows less regular.
pub fn split_delimited(sample: &[u8], delimiter: u8) -> (Dialect, Vec<Row>) {
    let split = |is_quoted| {
        let dialect = Dialect::Delimited { delimiter, is_quoted };
        (dialect, read_all_rows(sample, dialect))
    };
    // Tab-separated word lists often hold bare quotation marks far below the sample.
    if !sample.contains(&b'"') {
        return split(delimiter != b'\t');
    }
    let measure_regularity = |rows: &[Row]| {
        let width = find_mode(rows.iter().map(Row::count_cells));
        count_matching(rows, |row| Some(row.count_cells()) == width) as f64 / rows.len() as f64
    };
    let (quoted, unquoted) = (split(true), split(false));
    let swallows_lines = quoted.1.iter().any(|row| row.is_multiline);
    let has_quoted_cell =
        unquoted.1.iter().flat_map(Row::iter_cells).any(|cell| matches!(cell.as_text(), [b'"', _, ..]));
    let difference = measure_regularity(&quoted.1) - measure_regularity(&unquoted.1);
    // The last sampled row may be cut off inside a quoted cell.
    let tolerance = 1.0 / quoted.1.len().max(20) as f64;
    if swallows_lines && difference <= 0.0
        || difference < -tolerance
        || delimiter == b'\t' && !has_quoted_cell
    {
        unquoted
    } else {
        quoted
    }
}

/// Returns the dialects that split at spaces, each with its bonus. The first of equals wins.
fn list_spaced_dialects(sample: &[u8], lines: &[&[u8]]) -> Vec<(Dialect, Score)> {
    let has_number = |line: &&[u8]| {
        split_words(line)
            .take(1)
            .chain(split_words(line).rev().take(2))
            .any(|word| number::is_number(word.trim_suffix(b":")))
    };
    // R's write.table.
    let is_quoted =
        lines.iter().any(|line| line.starts_with(b"\"") && memchr::memmem::find(line, b"\" ").is_some())
            && are_nearly_all(lines, |line| line.contains(&b'"') || has_number(line));
    let raw_lines: Vec<&[u8]> =
        sample.split(|byte| b"\r\n".contains(byte)).filter(|line| !line.trim_ascii().is_empty()).collect();
    let aligned = [
        is_stacked(&raw_lines).then_some(Dialect::Stacked),
        find_aligned_cut(&raw_lines),
        find_spaced_records(sample, lines),
    ];
    let mut dialects: Vec<_> =
        aligned.into_iter().flatten().map(|dialect| (dialect, weight::ALIGNED_PRINTOUT)).collect();
    dialects.extend(is_quoted.then_some((Dialect::Delimited { delimiter: b' ', is_quoted: true }, 0)));
    if lines.iter().any(has_number) {
        dialects.extend(
            [Dialect::AroundNumbers, Dialect::LastSpace, Dialect::FirstSpace].map(|dialect| (dialect, 0)),
        );
    }
    dialects
}

fn score_split(dialect: Dialect, rows: Vec<Row>, lines: &[&[u8]]) -> Option<Split> {
    let grid = Grid::new(&rows, Some(dialect));
    let (body_index, _) = grid.find_body();
    let (preamble, body) = grid.rows.split_at(body_index);
    let has_numbers = !grid.numeric_columns.is_empty();
    let delimiter = if let Dialect::Delimited { delimiter, .. } = dialect { delimiter } else { 0 };
    let is_rare = RARE_DELIMITERS.contains(&delimiter);
    let needs_numbers = is_rare || dialect.is_spaced() && !matches!(dialect, Dialect::AroundLabel { .. });
    if grid.width < 2
        || needs_numbers && !has_numbers
        || dialect == Dialect::AroundNumbers && !spaces_make_columns(body, grid.width)
    {
        return None;
    }
    let is_label = |row: &Row, column| split_words(row.get_text(column)).count() <= MAX_SPACED_LABEL_WORDS;
    let fits = |row: &&Row| match dialect {
        // The parser reports `the 12 345`.
        Dialect::AroundNumbers => {
            is_label(row, 0)
                && (row.count_cells() == grid.width || row.get_text(grid.width).len() == 3)
                && row.iter_cells().any(Cell::is_number)
        }
        Dialect::LastSpace => row.get_cell(1).is_number() && is_label(row, 0),
        Dialect::FirstSpace => row.get_cell(0).is_number() && row.count_cells() == 2 && is_label(row, 1),
        // Not `1:1 In the beginning` or `00:05 and so`.
        _ if is_rare => {
            row.count_cells() == 2
                && row.get_cell(1).is_number()
                && is_label(row, 0)
                && !row.get_cell(0).is_number()
        }
        _ => {
            row.count_cells() > 1
                && (row.measure_width() <= grid.width && row.count_cells() >= grid.width
                    || grid.numeric_columns.iter().any(|&column| row.get_cell(column).is_number()))
        }
    };
    let (fitting, misfitting): (Vec<&Row>, Vec<&Row>) = body.iter().partition(|row| fits(row));
    if fitting.is_empty() {
        return None;
    }
    let header = grid.build_header(body_index, None);
    let has_header = header.names.iter().any(|name| !name.is_empty());
    let is_keyword = |name: &Vec<u8>| {
        keywords::classify_name(name).is_some_and(|keyword| has_numbers || keyword != Keyword::Measurement)
    };
    let count_words = |rows: &[&Row]| rows.iter().map(|row| row.count_words()).sum::<usize>();
    let stray_words =
        count_words(&misfitting) + count_words(&preamble[..preamble.len().saturating_sub(header.row_count)]);
    let has_sentences = (0..grid.width.min(4)).any(|column| {
        prose::are_sentences(&fitting.iter().map(|row| row.get_text(column)).collect::<Vec<_>>())
    });
    let has_padding =
        are_nearly_all(&fitting, |row| row.fields.iter().skip(1).any(|cell| cell.starts_with(b" ")));
    let is_consistent = fitting.len() > 2
        && are_nearly_all(body, fits)
        && are_nearly_all(&fitting, |row| row.count_filled() > 1);
    let has_keyword = header.names.iter().take(400).any(is_keyword);
    let score = scale(weight::MISFITTING_ROWS, misfitting.len() as f64 / body.len() as f64)
        + weigh(&[
            (has_numbers, weight::HAS_NUMERIC_COLUMN),
            (!has_numbers && (is_consistent || has_keyword), weight::HAS_CONSISTENT_TEXT_COLUMNS),
            (has_keyword, weight::HEADER_HAS_KEYWORD),
            (has_header && !has_keyword && (!has_numbers || grid.width > 2), weight::HEADER_FITS_VALUES),
            (fitting.len() == 1 && !has_header && fitting[0].count_words() != 2, weight::HAS_ONE_ROW),
            (
                stray_words > MAX_CAPTION_WORDS && stray_words > count_words(&fitting),
                weight::MOST_WORDS_OUTSIDE_TABLE,
            ),
            (
                has_sentences
                    && !has_keyword
                    && grid.numeric_columns.len() < 2
                    && is_numbered_or_labeled_prose(&fitting, &grid),
                weight::SENTENCES_WITHOUT_HEADER,
            ),
            (
                !has_numbers && !has_keyword && delimiter != b'|' && has_padding,
                weight::SPACE_FOLLOWS_DELIMITER,
            ),
            (
                !has_header && grid.width == 2 && has_numbers_in_labels(&fitting, dialect),
                weight::NUMBER_IS_PART_OF_LABEL,
            ),
            (
                delimiter != 0
                    && are_nearly_all(&fitting, |row| {
                        row.iter_cells().any(|cell| cell.as_text().contains(&b'\t'))
                    }),
                weight::TABS_INSIDE_CELLS,
            ),
            (delimiter == b',' && commas_group_digits(lines), weight::COMMAS_GROUP_DIGITS),
            (delimiter == b'\t' && (has_numbers && !has_sentences || has_header), weight::DELIMITER_IS_TAB),
            (delimiter == b';' && has_numbers, weight::DELIMITER_IS_SEMICOLON),
            (
                (b",|".contains(&delimiter) || dialect == Dialect::Boxed) && has_numbers,
                weight::DELIMITER_IS_COMMON,
            ),
        ]);
    drop(grid);
    Some(Split { dialect, rows: rows.into(), score })
}

/// Whether a table with sentences has nothing but speakers or verse numbers beside them. Class labels and
/// counts are data.
fn is_numbered_or_labeled_prose(rows: &[&Row], grid: &Grid) -> bool {
    match grid.numeric_columns[..] {
        [column] => {
            column == 0 && rows.iter().filter_map(|row| row.get_cell(0).parse_count().ok()).is_sorted()
        }
        _ => {
            grid.width > 2
                || count_distinct(rows.iter().map(|row| row.get_text(0))) > 1
                    && !rows.iter().all(|row| {
                        row.get_text(0).iter().all(|byte| byte.is_ascii_lowercase() || *byte == b'_')
                    })
        }
    }
}

/// Splitting at every number would cut labels such as `OTU 7` or `route 66` in two. So it needs several
/// columns of numbers, or labels of one word.
fn spaces_make_columns(rows: &[&Row], width: usize) -> bool {
    let mut with_numbers =
        rows.iter().filter(|row| row.count_cells() > 1 && row.iter_cells().any(Cell::is_number));
    if width > 2 {
        rows.len() == 1
            || rows.iter().any(|row| row.get_text(0) != rows[0].get_text(0))
            || rows[0].get_cell(0).is_number()
    } else {
        with_numbers.all(|row| {
            (split_words(row.get_text(0)).count() == 1 || number::parse_tail(row.get_text(0)).is_some())
                && row.get_cell(1).is_number()
        })
    }
}

/// Whether the second column is the end of labels that recur, such as `Carabus sp. 1`, `chr1:982` or
/// `Parus major Linnaeus, 1758`.
fn has_numbers_in_labels(rows: &[&Row], dialect: Dialect) -> bool {
    let [starts, ends] = [0, 1].map(|column| rows.iter().map(|row| row.get_text(column)).collect::<Vec<_>>());
    let (distinct_rows, distinct_starts) =
        (count_distinct(starts.iter().zip(&ends)), count_distinct(&starts));
    let are_varied = count_distinct(&ends) > 2;
    let are_repeats = rows.len() >= 10 && 5 * distinct_rows < 4 * rows.len();
    !are_nearly_all(&starts, |start| number::is_number(start))
        && match dialect {
            Dialect::Delimited { delimiter: b':' | b'=', .. } => {
                are_varied && (are_repeats || rows.len() >= 10 && 5 * distinct_starts < rows.len())
            }
            Dialect::Delimited { .. } => {
                are_repeats
                    && are_varied
                    && are_nearly_all(&ends, |end| end.len() == 4)
                    && distinct_starts == distinct_rows
            }
            _ => {
                are_repeats && are_varied && (distinct_starts == 1 || distinct_starts == distinct_rows)
                    || distinct_rows < rows.len() && are_nearly_all(&starts, |start| start.ends_with(b"sp."))
            }
        }
}

/// Whether nearly every comma stands inside one of several words: `the 12,345`, or R's index `[1,]`.
fn commas_group_digits(lines: &[&[u8]]) -> bool {
    let is_grouped = |word: &[u8]| {
        number::parse_count(word).is_ok() && word.iter().rev().nth(3) == Some(&b',')
            || matches!(word, [b'[', b',', .., b']'] | [b'[', .., b',', b']'])
    };
    are_nearly_all(lines.iter().filter(|line| line.contains(&b',')), |line| {
        split_words(line).count() > 1 && split_words(line).filter(|word| word.contains(&b',')).all(is_grouped)
    })
}

/// Returns the dialect for a table under a header such as `site species count`, with only spaces between columns.
fn find_spaced_records(sample: &[u8], lines: &[&[u8]]) -> Option<Dialect> {
    let (header, body) = lines.split_first().filter(|(_, body)| body.len() > 1)?;
    let names: Vec<Option<Keyword>> = split_words(header).map(keywords::classify_name).collect();
    if header.iter().any(|byte| b"\t,;|\"".contains(byte)) || split_words(header).any(number::is_number) {
        return None;
    }
    let label = names.iter().position(|name| matches!(name, Some(Keyword::Species | Keyword::Label)));
    let is_known =
        label.is_some() && names.contains(&Some(Keyword::Group)) && names.iter().all(Option::is_some);
    // R and pandas number the rows, under no name.
    let is_numbered = body.iter().all(|line| {
        split_words(line).count() > names.len() && split_words(line).take(1).all(number::is_number)
    });
    let index_width =
        usize::from(is_numbered && (sample.starts_with(b" ") || !names[0].is_some_and(Keyword::is_nominal)));
    let is_rectangular = body.iter().all(|line| {
        split_words(line).count() == names.len() + index_width
            && count_matching(split_words(line), number::is_number) > 1 + index_width
    });
    let label = if is_known { label } else { is_rectangular.then_some(0) }?;
    Some(Dialect::AroundLabel { before: label + index_width, after: names.len() - label - 1 })
}

/// Returns the one cut between label and count, if the alignment of the lines shows it.
fn find_aligned_cut(lines: &[&[u8]]) -> Option<Dialect> {
    let has_wide_gap = |text: &[u8]| memchr::memmem::find(text, b"  ").is_some();
    // `uniq -c` ends every count at the same offset, and one space follows.
    let find_count_end = |line: &[u8]| {
        let indent = line.len() - line.trim_ascii_start().len();
        indent + line[indent..].iter().take_while(|byte| byte.is_ascii_digit()).count()
    };
    let count_end = find_count_end(lines.last()?);
    let is_counted = |line: &&[u8]| {
        find_count_end(line) == count_end
            && line.starts_with(b" ")
            && line[count_end..].starts_with(b" ")
            && !has_wide_gap(line.trim_ascii())
    };
    if count_end >= 4
        && are_nearly_all(lines, is_counted)
        && !lines.iter().flat_map(|line| split_words(line)).all(number::is_number)
    {
        return Some(Dialect::FirstSpace);
    }
    // pandas leaves a wide gap before the count, and no other. A name and a footer may come with it.
    let is_padded = |line: &&[u8]| {
        let (label, count) = line
            .trim_ascii()
            .split_at(line.trim_ascii().iter().rposition(u8::is_ascii_whitespace).unwrap_or(0));
        label.ends_with(b" ")
            && !has_wide_gap(label.trim_ascii())
            && number::is_number(count)
            && !split_words(line).take(1).all(number::is_number)
    };
    let padded_count = count_matching(lines, is_padded);
    let has_wider_header =
        !is_padded(&lines[0]) && split_words(lines[0]).count() > 2 && has_wide_gap(lines[0].trim_ascii());
    (padded_count > 2 && padded_count + 2 >= lines.len() && !has_wider_header).then_some(Dialect::LastSpace)
}

/// Whether the text is lines of labels over lines of counts, perhaps under a name.
fn is_stacked(lines: &[&[u8]]) -> bool {
    let (title, pairs) = lines.split_at(lines.len() % 2);
    let stacked: Option<Vec<_>> =
        pairs.chunks(2).map(|pair| printout::pair_stacked_lines(pair[0], pair[1])).collect();
    let Some(stacked) =
        stacked.filter(|stacked| !stacked.is_empty() && !lines.iter().any(|line| line.contains(&b'\t')))
    else {
        return false;
    };
    let labels: Vec<&[u8]> = stacked.iter().flatten().map(|pair| pair[0].trim_ascii()).collect();
    // R aligns its numbers, and sorts a table whose labels are numbers too.
    let values: Vec<u64> = labels.iter().filter_map(|label| number::parse_count(label).ok()).collect();
    let is_aligned =
        pairs.chunks(2).all(|pair| pair[0].trim_ascii_end().len() == pair[1].trim_ascii_end().len());
    let are_labels = if values.len() == labels.len() {
        is_aligned
            && values.is_sorted_by(|a, b| a < b)
            && (pairs[0].starts_with(b" ") || pairs[0].ends_with(b" "))
    } else {
        // Under a matrix's header, all lines are numbers.
        let is_header = labels.iter().all(|label| {
            keywords::classify_name(label).is_some_and(|keyword| keyword.is_count() || keyword.is_nominal())
        });
        let has_word = |pair: &[&[u8]]| !split_words(pair[0]).all(number::is_number);
        !is_header
            && pairs.iter().all(|line| !line.contains(&b',') || is_aligned)
            && pairs.chunks(2).all(|pair| has_word(pair) || pair[0].ends_with(b" ") && is_aligned)
    };
    are_labels
        && (stacked[0].len() > 2 || stacked.len() > 1 && stacked[0].len() > 1 && values.is_empty())
        && title.iter().all(|title| split_words(title).count() <= 4)
}

/// Returns the text of each line that is neither a comment nor decoration.
pub fn list_data_lines(lines: &[Row]) -> Vec<&[u8]> {
    lines.iter().filter(|line| line.kind == RowKind::Data).map(|line| line.get_text(0)).collect()
}
