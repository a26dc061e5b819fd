//! Recognizes tables whose numbers parse as counts, but are something else.

use super::profile::{ColumnProfile, ValueKind};
use super::summary::count_distinct;
use super::table::TableSample;
use crate::row::Row;
use crate::{InputErrorKind, InputSchema, Orientation, Shape, keywords};

/// Fewer counts than this may be consecutive, or fewer samples may each total 100, by coincidence.
const MIN_IDENTIFIERS: usize = 10;
const MIN_PERCENTAGE_SAMPLES: usize = 3;
/// The totals that percentages reach once each is rounded to a whole number.
const PERCENTAGE_TOTALS: std::ops::RangeInclusive<u64> = 97..=103;

/// Tests a table under a schema. Each test is paired with the description and the advice of its error.
type Test = fn(&TableSample, &InputSchema) -> bool;

const REFUSALS: [(Test, &str, &str); 5] = [
    (is_curve, "an accumulation curve or a projection", "Give the counts from which it was computed"),
    (holds_percentages, "a table of percentages", "Give the raw counts"),
    (is_single_record, "a single record", "Give a table with a row for each observation"),
    (holds_identifiers, "a numbered list of labels", "Give each label’s count"),
    (
        holds_capture_histories,
        "a list of capture histories",
        "Give each occasion its own column of 0 and 1, and each animal a row",
    ),
];

/// Returns the error for a table that `schema` would misread.
pub fn find_refusal(table: &TableSample, schema: &InputSchema) -> Option<InputErrorKind> {
    let &(_, description, advice) = REFUSALS.iter().find(|(test, ..)| test(table, schema))?;
    Some(InputErrorKind::NotCounts { description, advice, format: schema.format })
}

fn iter_count_columns<'t>(
    table: &'t TableSample,
    schema: &InputSchema,
) -> impl Iterator<Item = &'t ColumnProfile> {
    schema.get_count_columns().iter().map(|&column| &table.columns[column])
}

/// Whether the table is all numbers, and its second column rises with its first ever more slowly.
fn is_curve(table: &TableSample, _: &InputSchema) -> bool {
    let parse =
        |row: &Row, column| str::from_utf8(&row.get_cell(column).to_label()).ok()?.parse::<f64>().ok();
    let points: Option<Vec<(f64, f64)>> =
        table.iter_body().map(|row| parse(row, 0).zip(parse(row, 1))).collect();
    let Some(points) = points.filter(|points| {
        points.len() > 3 && !table.has_preset_format() && table.columns.iter().all(ColumnProfile::is_numeric)
    }) else {
        return false;
    };
    let rises = points.array_windows().all(|[a, b]| a.0 < b.0 && a.1 <= b.1);
    let measure_slope =
        |from: usize, to: usize| (points[to].1 - points[from].1) / (points[to].0 - points[from].0);
    let (middle, last) = (points.len() / 2, points.len() - 1);
    rises && measure_slope(middle, last) > 0.0 && measure_slope(0, middle) > measure_slope(middle, last)
}

/// Whether the counts are named as percentages, or every sample of a matrix totals about 100.
fn holds_percentages(table: &TableSample, schema: &InputSchema) -> bool {
    let columns = || iter_count_columns(table, schema);

    let totals: Vec<u64> = match schema.get_orientation() {
        None => {
            return columns().any(|column| {
                column.kind == ValueKind::Integer && keywords::is_percentage_name(&column.name)
            });
        }
        Some(_) if schema.is_incidence() || table.has_preset_format() => {
            vec![]
        }
        Some(Orientation::Rows) => {
            columns().map(|column| column.counts.iter().copied().fold(0, u64::saturating_add)).collect()
        }
        Some(Orientation::Columns) => table
            .iter_body()
            .map(|row| columns().map(|column| column.get_count(row)).fold(0, u64::saturating_add))
            .collect(),
    };
    totals.len() >= MIN_PERCENTAGE_SAMPLES && totals.iter().all(|total| PERCENTAGE_TOTALS.contains(total))
}

/// Whether one row gives one observation, as when the data is nested deep inside a JSON object.
fn is_single_record(table: &TableSample, schema: &InputSchema) -> bool {
    let is_one_label = matches!(&schema.shape, Shape::Records(shape) if shape.count.is_none() && shape.list_separator.is_none());
    is_one_label && table.count_rows() == 1 && table.columns.len() > 2 && !table.has_preset_format()
}

/// Whether the counts number the labels in some order, as in a tokenizer's vocabulary.
fn holds_identifiers(table: &TableSample, schema: &InputSchema) -> bool {
    let &[column] = schema.get_count_columns() else { return false };
    let column = &table.columns[column];
    !schema.get_label_columns().is_empty()
        && schema.has_labels()
        && column.counts.len() >= MIN_IDENTIFIERS
        && !column.has_repeats()
        // A short list sorted by count can fall by one in each row.
        && !column.is_falling()
        && column.get_minimum() <= 1
        && column.get_maximum() - column.get_minimum() + 1 == column.counts.len() as u64
}

/// Whether the first column has a role, and holds strings of one length such as `0101`.
fn holds_capture_histories(table: &TableSample, schema: &InputSchema) -> bool {
    let histories = || table.iter_body().map(|row| row.get_text(0));
    let is_used =
        [schema.get_label_columns(), schema.get_count_columns()].iter().any(|columns| columns.contains(&0));
    is_used
        && table.count_rows() > 3
        && count_distinct(histories().map(<[u8]>::len)) == 1
        && histories().all(|history| history.len() > 2 && history.iter().all(|digit| b"01".contains(digit)))
        && histories().any(|history| history[0] == b'0')
}
