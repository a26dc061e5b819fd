//! Scores the dialects without columns: one value on each line, and lists of several on a line.

use std::rc::Rc;

use unseen_stats::EntityKind;

use super::dialects::{Split, list_data_lines};
use super::header::{Grid, Header};
use super::prose;
use super::score::{Score, scale, weigh};
use super::summary::{are_nearly_all, count_distinct, count_matching};
use super::table::TableSample;
use super::weights::structure as weight;
use crate::preset::Preset;
use crate::row::{Row, RowKind, split_words};
use crate::source::text::{is_ruler, read_all_rows, split_items};
use crate::{Dialect, number};

/// Fewer numbers than this show no pattern.
const MIN_PATTERN_LENGTH: usize = 8;
const MAX_MOTHUR_TITLE_LINES: usize = 3;

/// Returns the sample as one column, with its score. `lines` is the sample in [`Dialect::Lines`].
pub fn split_single_column(sample: &[u8], lines: &Rc<[Row]>, best_split: Option<&Split>) -> Split {
    let texts = list_data_lines(lines);
    let is_padded = |delimiter: &u8| {
        texts.iter().all(|text| {
            text.ends_with(&[*delimiter]) && !text.trim_suffix(&[*delimiter]).contains(delimiter)
                || text.starts_with(b"sep=")
        })
    };
    let is_quoted = || {
        are_nearly_all(&texts, |text| {
            matches!(text, [b'"', .., b'"']) && !text[1..text.len() - 1].contains(&b'"')
        })
    };
    let dialect = match b",;".iter().copied().find(|delimiter| texts.len() > 1 && is_padded(delimiter)) {
        // A spreadsheet pads its one column with delimiters, and R quotes it.
        Some(delimiter) if prose::are_short(&texts, 2) => Dialect::Delimited { delimiter, is_quoted: true },
        None if texts.len() > 1 && is_quoted() => Dialect::Delimited { delimiter: b',', is_quoted: true },
        _ if 4 * count_matching(lines.iter(), |line| is_ruler(line.get_text(0))) > lines.len() + 2 => {
            Dialect::VerbatimLines
        }
        _ => Dialect::Lines,
    };
    let rows: Rc<[Row]> =
        if dialect == Dialect::Lines { lines.clone() } else { read_all_rows(sample, dialect).into() };
    let grid = Grid::new(&rows, Some(dialect));
    let (body_index, _) = grid.find_body();
    let body: Vec<&[u8]> = grid.rows[body_index..].iter().map(|row| row.get_text(0)).collect();
    let number_count = count_matching(&body, |text| number::is_number(text));
    let score = if 2 * number_count > body.len() && number_count > 1 && body_index <= 2 * number_count {
        weight::LINES_ARE_NUMBERS
            + scale(weight::MISFITTING_ROWS / 4, 1.0 - number_count as f64 / body.len() as f64)
    } else if grid.rows.len() > 1 && grid.numeric_columns.is_empty() && prose::are_labels(&body)
        || grid.rows.len() > 1 && body_index == 0 && prose::are_labels(&body)
    {
        let is_delimited = best_split.is_some_and(|split| split.score >= weight::LINES_ARE_LONG_LABELS);
        let is_clear = body_index > 0 || prose::are_short(&body, 2);
        weigh(&[
            (is_clear, weight::LINES_ARE_SHORT_LABELS),
            (!is_clear, weight::LINES_ARE_LONG_LABELS),
            (is_delimited, weight::LINES_HAVE_DELIMITERS),
        ])
    } else {
        weight::LINES_ARE_NOT_LABELS
    };
    drop(grid);
    Split { dialect, rows, score }
}

/// Returns the tables of the dialects that take several rows from a line. `table_has_header` is whether the
/// best table with columns has one, and `column` is the sample as one column.
pub fn list_item_tables(
    sample: &[u8],
    lines: &[&[u8]],
    column: &Split,
    table_has_header: bool,
    is_complete: bool,
) -> Vec<TableSample> {
    let build = |dialect: Dialect, rows: Vec<Row>, body_start, score, preset: Option<Preset>| {
        let names = if preset.is_some() {
            vec![b"x".to_vec(), b"n".to_vec()]
        } else {
            vec![vec![]; if dialect == Dialect::CountedItems { 2 } else { 1 }]
        };
        let table = TableSample::new(
            rows.into(),
            Some(dialect),
            Header::from_names(names, body_start),
            is_complete,
            score,
        );
        if let Some(preset) = preset { table.with_preset(preset) } else { table }
    };
    let mut tables = vec![];
    if let Some(score) = score_items(lines) {
        tables.push(build(Dialect::Items, read_all_rows(sample, Dialect::Items), 1, score, None));
    }
    let may_have_counted_items =
        |line: &&[u8]| line.iter().any(u8::is_ascii_digit) && !split_items(line).any(number::is_number);
    if lines.iter().rev().take(3).all(may_have_counted_items) {
        let rows = read_all_rows(sample, Dialect::CountedItems);
        tables.extend(
            score_counted_items(&rows, lines.len())
                .map(|(body_start, score)| build(Dialect::CountedItems, rows, body_start, score, None)),
        );
    }
    let is_numeric_line =
        |line: &&[u8]| 2 * count_matching(line.iter(), |byte| byte.is_ascii_alphabetic()) < line.len();
    let is_table = table_has_header && !lines.iter().any(|line| starts_with_bracket(line));
    if is_table || !lines.iter().rev().take(3).any(is_numeric_line) {
        return tables;
    }
    let rows = read_all_rows(sample, Dialect::List);
    let Some((body_start, list_score)) = score_list(&rows, lines, table_has_header) else { return tables };
    let items = rows.iter().filter(|row| row.kind == RowKind::Data && row.line >= body_start);
    let numbers: Vec<u64> =
        items.map(|row| row.get_cell(0).parse_count().ok()).collect::<Option<_>>().unwrap_or_default();
    let is_column = lines.iter().all(|line| split_words(line).count() == 1 && !line.contains(&b','))
        && lines.len() > 1
        && !lines[0].starts_with(b"[");

    // x rises from 1 at every other position. A further number in front is that of the sampling units.
    let pairs = &numbers[numbers.len() % 2..];
    let unit_count = number::find_leading_unit_count(&numbers);
    let starts_with_units = unit_count.is_some();
    let alternates = pairs.len() >= MIN_PATTERN_LENGTH
        && pairs[0] == 1
        && pairs.iter().step_by(2).is_sorted_by(|a, b| a < b)
        && !pairs.is_sorted()
        && (starts_with_units || pairs.len() == numbers.len());
    let score = if is_column { column.score } else { list_score }
        + if alternates { weight::LIST_ALTERNATES } else { weight::LIST_DOES_NOT_ALTERNATE };
    if is_column || list_score > weight::LIST_OF_TABLE_CELLS {
        let dialect = Dialect::ListPairs { starts_with_units };
        let mut pair_table = build(
            dialect,
            read_all_rows(sample, dialect),
            body_start,
            score,
            Some(Preset::for_spectrum("", &["x"], &["n"])),
        );
        pair_table.base_schema.units = unit_count;
        tables.push(pair_table);
    }
    tables.extend((!is_column).then(|| build(Dialect::List, rows, body_start, list_score, None)));
    tables
}

/// Scores `Parus major, Pica pica, Parus major, …`: names between commas, where words would be cut apart.
fn score_items(lines: &[&[u8]]) -> Option<Score> {
    let items: Vec<&[u8]> = lines.iter().flat_map(|line| split_items(line)).collect();
    if items.len() < 4 * lines.len() || are_nearly_all(&items, |item| number::is_number(item)) {
        return None;
    }
    let is_name = |item: &&[u8]| {
        split_words(item).count() <= 3 && !prose::ends_clause(item) && !number::is_number(item)
    };
    let are_names = are_nearly_all(&items, is_name)
        && (are_nearly_all(&items, |item| item[0].is_ascii_uppercase())
            || 5 * count_distinct(&items) <= 4 * items.len());
    if are_names {
        Some(weight::ITEMS_ARE_NAMES)
    } else {
        (lines.len() == 1).then_some(weight::ITEMS_ON_ONE_LINE)
    }
}

/// Returns the first line and the score of items such as `oak (5)`, `5x oak`, or `oak 5, ash 3`.
fn score_counted_items(rows: &[Row], line_count: usize) -> Option<(u64, Score)> {
    let rows: Vec<&Row> = rows.iter().filter(|row| row.kind == RowKind::Data).collect();
    let first = rows.iter().position(|row| row.measure_width() == 2).filter(|&first| first <= 2)?;
    let labels: Vec<&[u8]> = rows[first..].iter().map(|row| row.get_text(0)).collect();
    let have_counts = rows[first..]
        .iter()
        .all(|row| row.measure_width() == 2 && !split_words(row.get_text(0)).all(number::is_number));
    let starts_line = first == 0 || rows[first - 1].line < rows[first].line;
    let is_table = have_counts
        && starts_line
        && labels.len() > 1
        && count_distinct(&labels) == labels.len()
        && prose::are_short(&labels, prose::MAX_LABEL_WORDS);
    is_table.then(|| {
        (
            rows[first].line,
            weight::ITEMS_HAVE_COUNTS
                + weigh(&[(labels.len() > line_count, weight::SEVERAL_COUNTED_ITEMS_PER_LINE)]),
        )
    })
}

fn starts_with_bracket(line: &[u8]) -> bool {
    line.starts_with(b"[") || line.starts_with(b"c(")
}

/// Returns the first line and the score of a list of numbers.
fn score_list(items: &[Row], lines: &[&[u8]], table_has_header: bool) -> Option<(u64, Score)> {
    let items: Vec<&Row> = items.iter().filter(|item| item.kind == RowKind::Data).collect();
    let by_line: Vec<&[&Row]> = items.chunk_by(|a, b| a.line == b.line).collect();
    let is_mostly_numbers =
        |line: &&[&Row]| 2 * count_matching(*line, |item| item.get_cell(0).is_number()) > line.len();
    let first = by_line.iter().position(is_mostly_numbers)?;
    let body = &by_line[first..];
    // The numbers in R's `[,1]` and `[1,]` name a matrix's columns and rows.
    if !body.iter().all(is_mostly_numbers)
        || lines.iter().take(3).any(|line| line.starts_with(b"[,1]") || line.starts_with(b"[1,] "))
    {
        return None;
    }
    let start = lines[first.min(lines.len() - 1)];
    let is_bracketed = lines[0] == b"[" || starts_with_bracket(start);
    let runs_on = start.ends_with(b",") && body[0].len() > 2;
    // A list that wraps has lines of several lengths, and no row numbers.
    let is_wrapped = 2 * count_matching(body, |line| line.len() > 2) > body.len()
        && body.iter().any(|line| line.len() != body[0].len())
        && 2 * count_matching(body, |line| line[0].get_cell(0).is_number()) > body.len()
        && !(body[0][0].get_text(0) == b"1" && body[1][0].get_text(0) == b"2");
    let is_unstructured = !table_has_header && (runs_on || is_wrapped || body.len() == 1 && first <= 1);
    let score = if is_bracketed {
        weight::LIST_IS_BRACKETED
    } else if is_unstructured {
        weight::LIST_IS_UNSTRUCTURED
    } else {
        weight::LIST_OF_TABLE_CELLS
    };
    Some((body[0][0].line, score))
}

/// Returns mothur's `sabund` and `rabund` readings, if each line is a label, a length, and that many numbers.
pub fn list_mothur_tables(sample: &[u8], lines: &[Row], is_complete: bool) -> Option<Vec<TableSample>> {
    let lines: Vec<&Row> = lines.iter().filter(|line| line.kind == RowKind::Data).collect();
    fn split(line: &Row) -> impl Iterator<Item = &[u8]> {
        line.get_text(0).split(|byte| b" \t,;".contains(byte)).filter(|word| !word.is_empty())
    }
    let parse_list = |line: &Row| {
        let mut words = split(line);
        let label = words.next()?;
        let is_named = matches!(label, b"unique" | b"ASV");
        if !is_named && !number::is_number(label) {
            return None;
        }
        let numbers: Vec<u64> = words.map(|word| number::parse_count(word).ok()).collect::<Option<_>>()?;
        let is_cut_off = !is_complete && lines.len() == 1 && numbers.len() > 1000;
        let has_length = numbers.len() > 1 && numbers[0] + 1 == numbers.len() as u64 || is_cut_off;
        // Phylotypes are labeled by level, which takes a long list to tell from a coincidence.
        let is_level = label.len() == 1
            && label[0].is_ascii_digit()
            && numbers.len() > MIN_PATTERN_LENGTH
            && line.get_text(0).contains(&b'\t');
        let is_label = is_named || label.starts_with(b"0.") || is_level;
        (is_label && has_length).then_some(numbers)
    };
    let first = lines.iter().take(MAX_MOTHUR_TITLE_LINES + 1).position(|line| parse_list(line).is_some())?;
    // In a list of words, a row that starts with `unique` follows others like it.
    if lines[..first].iter().any(|line| split(line).skip(1).all(number::is_number) && line.count_words() > 2)
    {
        return None;
    }
    let lists: Vec<Vec<u64>> = lines[first..].iter().map(|line| parse_list(line)).collect::<Option<_>>()?;
    // Counts are never zero, and a spectrum without a zero is short.
    let has_no_zero = lists.iter().all(|list| !list.contains(&0));
    let are_counts = has_no_zero && lists[0].len() > MIN_PATTERN_LENGTH;
    let penalty = if has_no_zero && lists[0].len() < 4 * MIN_PATTERN_LENGTH {
        weight::MOTHUR_LESS_LIKELY
    } else {
        weight::MOTHUR_RULED_OUT
    };
    let rows: Rc<[Row]> = read_all_rows(sample, Dialect::MothurVector).into();
    let readings = [
        (Preset::for_counts("mothur", &["n"]), are_counts),
        (Preset::for_spectrum("mothur", &["x"], &["n"]), !are_counts),
    ];
    let build = |(preset, is_likelier): (Preset, bool)| {
        let header = Header::from_names(
            ["label", "x", "n"].map(|name| name.as_bytes().to_vec()).to_vec(),
            lines[first].line,
        );
        let score = weight::SIGNATURE + weigh(&[(!is_likelier, penalty)]);
        TableSample::new(rows.clone(), Some(Dialect::MothurVector), header, is_complete, score)
            .with_preset(Preset { has_sheet_column: true, ..preset.with_entity_kind(EntityKind::Species) })
    };
    Some(readings.map(build).into())
}
