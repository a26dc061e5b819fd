//! Scores the readings of two numeric columns as a spectrum, and recognizes curves.

use super::assignment::Assignment;
use super::constraints::Constraints;
use super::name_style::find_common_style;
use super::names;
use super::profile::{ColumnProfile, ValueKind};
use super::score::{Score, weigh};
use super::summary::count_matching;
use super::table::TableSample;
use super::weights::spectrum as weight;
use crate::keywords::{self, Keyword};
use crate::{Format, Shape};

/// x and n_x are among this many first numeric columns.
const MAX_COLUMNS: usize = 5;

pub fn list_assignments(table: &TableSample, constraints: &Constraints) -> Vec<Assignment> {
    if !constraints.allows(Format::Spectrum)
        || constraints.requires_matrix()
        || constraints.requires_records()
        || constraints.unit.is_some()
        || constraints.labels.len() > 1
    {
        return vec![];
    }
    let free = || constraints.iter_free(table).filter(|column| column.kind == ValueKind::Integer);
    let choose = |fixed: Option<usize>| -> Vec<&ColumnProfile> {
        fixed.map_or_else(|| free().take(MAX_COLUMNS).collect(), |column| vec![&table.columns[column]])
    };
    let is_required = constraints.format == Some(Format::Spectrum);
    let has_text_labels = constraints.iter_free(table).any(|column| {
        column.kind == ValueKind::Text && (column.distinct_count > 1 || column.has_keyword(Keyword::is_label))
    });
    let mut assignments = vec![];
    for x in choose(constraints.labels.first().copied()) {
        for n in choose(constraints.count).into_iter().filter(|n| n.index != x.index) {
            let is_plausible = !has_text_labels
                && (table.count_rows() > 1 || table.columns.len() == 2)
                && free().count() < MAX_COLUMNS
                && x.kind == ValueKind::Integer;
            if is_required || is_plausible || n.keyword == Some(Keyword::SpectrumCount) {
                let is_explained = |other: &ColumnProfile| {
                    [x.index, n.index].contains(&other.index)
                        || other.is_constant()
                        || other.index == 0 && table.is_row_number(other) && table.has_header()
                };
                let score = score_pair(table, x, n, constraints.sample.is_some())
                    + weight::PER_UNEXPLAINED_COLUMN
                        * count_matching(free(), |other| !is_explained(other)) as Score;
                assignments.push(Assignment {
                    format: Format::Spectrum,
                    shape: Shape::Spectrum { frequency: x.index, count: n.index },
                    score,
                });
            }
        }
    }
    assignments
}

/// Whether the column is 1, 2, 3, … or 0, 1, 2, ….
fn counts_up(column: &ColumnProfile) -> bool {
    column.is_consecutive() && column.counts[0] <= 1 && !column.has_frequency_syntax
}

fn score_pair(table: &TableSample, x: &ColumnProfile, n: &ColumnProfile, has_samples: bool) -> Score {
    let mut rows: Vec<(u64, u64)> = table
        .iter_body()
        .filter_map(|row| {
            row.get_cell(x.index).parse_count().ok().zip(row.get_cell(n.index).parse_count().ok())
        })
        .collect();
    rows.sort_unstable();
    let seen = || rows.iter().filter(|&&(frequency, _)| frequency > 0);
    let smallest_x = x.counts.iter().copied().filter(|&frequency| frequency > 0).min().unwrap_or(0);
    let is_sorted = x.is_rising() || x.is_falling() || has_samples;
    let jump_count = count_matching(rows.array_windows(), |[a, b]| a.0 > 0 && b.1 > 3 * a.1 + 10);
    let singleton_count = count_matching(&n.counts, |&count| count == 1);
    let is_numbering = counts_up(x);
    let is_dense = seen().nth(1).is_some_and(|second| second.0 == smallest_x + 1)
        && (smallest_x <= 2 || seen().nth(2).is_some_and(|third| third.0 == smallest_x + 2));
    let could_number_types = |ids: &ColumnProfile, counts: &ColumnProfile| {
        counts_up(ids)
            && (1..=2).contains(&counts.get_minimum())
            && !counts.has_keyword(Keyword::is_nominal)
            && !keywords::is_frequency_name(&ids.name)
    };
    weigh(&[
        (n.keyword == Some(Keyword::SpectrumCount), weight::N_IS_NAMED),
        (x.has_frequency_syntax, weight::HAS_TAIL_OR_SYMBOLS),
        (keywords::is_frequency_name(&x.name), weight::X_IS_NAMED),
        (n.name == b"x", weight::N_IS_NAMED_X),
        (n.index < x.index && n.has_keyword(Keyword::is_nominal), weight::N_IS_IDENTIFIER),
        (
            table.columns.len() > 2
                && [x, n].iter().all(|column| column.name.len() > 1)
                && (find_common_style([x, n].into_iter()).is_some()
                    || names::are_sample_names([&x.name, &n.name].into_iter())),
            weight::NAMED_LIKE_MATRIX_COLUMNS,
        ),
        (x.has_keyword(|keyword| keyword.is_nominal() || keyword == Keyword::Time), weight::X_IS_IDENTIFIER),
        (
            x.name.is_empty() && table.has_header() && (is_numbering || table.columns.len() > 2),
            weight::X_IS_UNNAMED_INDEX,
        ),
        (x.index < n.index, weight::X_COMES_FIRST),
        (x.index > n.index, weight::X_COMES_SECOND),
        (x.index > n.index && !is_sorted, weight::X_IS_UNSORTED),
        (x.is_falling() && n.is_rising() && x.get_maximum() > n.get_maximum(), weight::X_EXCEEDS_N),
        (is_sorted, weight::X_IS_SORTED),
        (!is_sorted, weight::X_IS_UNSORTED),
        (x.has_repeats() && !has_samples, weight::X_REPEATS),
        ((1..=2).contains(&smallest_x), weight::X_STARTS_AT_ONE_OR_TWO),
        (smallest_x > 10, weight::X_STARTS_HIGH),
        (seen().next().map(|row| row.1) == seen().map(|row| row.1).max(), weight::N_PEAKS_AT_SMALLEST_X),
        (jump_count > 1 && 7 * jump_count >= rows.len(), weight::N_IS_ERRATIC),
        (
            is_numbering
                && x.index == 0
                && rows.iter().any(|&(frequency, count)| frequency == 0 && count > 0),
            weight::TYPES_WITH_X_ZERO,
        ),
        (
            could_number_types(x, n) || could_number_types(n, x) && n.index < x.index,
            weight::COULD_BE_NUMBERED_TYPES,
        ),
        (x.is_rising(), weight::X_RISES),
        (is_dense, weight::X_STARTS_WITHOUT_GAP),
        (
            !is_dense && seen().next().map(|row| row.1) < seen().next_back().map(|row| row.1),
            weight::N_GROWS_OVER_GAPS,
        ),
        (
            is_numbering
                && x.counts.len() >= 20
                && 4 * singleton_count >= n.counts.len()
                && !n.counts.contains(&0),
            weight::LOOKS_LIKE_RANKED_LIST,
        ),
    ])
}
