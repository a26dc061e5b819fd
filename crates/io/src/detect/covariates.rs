//! Separates a matrix's columns of counts from the covariates, identifiers and totals beside them.

use super::constraints::Constraints;
use super::name_style::{MAX_COMPARED_COLUMNS, find_common_style};
use super::names::{NameStyle, classify_style};
use super::profile::{ColumnProfile, ValueKind};
use super::score::{Score, weigh};
use super::summary::count_matching;
use super::table::TableSample;
use super::weights::covariate as weight;
use crate::keywords::{self, Keyword};
use crate::row::Row;

/// A column with at least this many plain columns of counts on each side is surrounded by them.
const SURROUNDING_COLUMNS: usize = 6;

/// A column that could hold counts, with the evidence that it is a covariate.
pub struct ScoredColumn<'t> {
    pub column: &'t ColumnProfile,
    pub score: Score,
}

impl ScoredColumn<'_> {
    pub fn holds_counts(&self) -> bool {
        self.score <= 0
    }
}

/// Scores every free column that is not text, in order.
pub fn score_columns<'t>(table: &'t TableSample, constraints: &Constraints) -> Vec<ScoredColumn<'t>> {
    let could_count = |column: &&ColumnProfile| match column.kind {
        ValueKind::Text => false,
        ValueKind::Empty => !column.name.is_empty() || !table.has_header(),
        _ => true,
    };
    let is_endpoint =
        |column: &ColumnProfile| [constraints.count, constraints.last_count].contains(&Some(column.index));
    let columns: Vec<&ColumnProfile> = table
        .columns
        .iter()
        .filter(|column| constraints.is_free(column.index) && could_count(column) || is_endpoint(column))
        .collect();
    let are_summaries_rare = 2 * count_matching(&columns, |column| column.has_summary_name) < columns.len();
    let is_covariate_name = |column: &ColumnProfile| {
        column.has_keyword(|keyword| !keyword.is_count() && keyword != Keyword::Organism)
            || column.has_price_name
            || column.has_summary_name && are_summaries_rare
    };
    let is_plain = |column: &ColumnProfile| !is_covariate_name(column) && !table.is_row_number(column);
    let plain = || columns.iter().copied().filter(|column| is_plain(column));
    let common_style = find_common_style(plain());
    let count_kind = |kind| count_matching(plain(), |column| column.kind == kind);
    let has_counts = plain().any(|column| column.kind == ValueKind::Integer && column.get_maximum() > 1);
    let are_fractions_rare = has_counts && count_kind(ValueKind::Fraction) <= count_kind(ValueKind::Integer);
    let plain_count = plain().count();

    let has_recurring_name = |column: &ColumnProfile| {
        !column.name.is_empty()
            && columns
                .iter()
                .take(MAX_COMPARED_COLUMNS)
                .any(|other| other.index != column.index && other.name == column.name)
    };

    // `All` can also be the code of a species.
    let is_at_edge = |column: &ColumnProfile| {
        [columns.first(), columns.last()].into_iter().flatten().any(|edge| edge.index == column.index)
    };

    let mut plain_before = 0;
    let score_alone = |&column: &&'t ColumnProfile| {
        let is_surrounded =
            plain_before >= 2 * SURROUNDING_COLUMNS && plain_count - plain_before > SURROUNDING_COLUMNS;
        plain_before += usize::from(is_plain(column));
        let score = weight::BASELINE
            + weigh(&[
                (table.is_row_number(column), weight::ROW_NUMBERS),
                (
                    (keywords::is_total_label(&column.name)
                        || keywords::is_margin_label(&column.name) && is_at_edge(column)
                        || keywords::is_subtotal_label(&column.name))
                        && !(is_surrounded && column.name == b"total"),
                    weight::TOTAL,
                ),
                (is_covariate_name(column), weight::KEYWORD),
                (column.has_physical_unit, weight::PHYSICAL_UNIT),
                (column.is_years(), weight::YEARS),
                (column.kind == ValueKind::Fraction && are_fractions_rare, weight::FRACTIONS_AMONG_COUNTS),
                (column.has_negative && 2 * column.counts.len() < column.filled_count, weight::NEGATIVE),
                (column.is_boolean && has_counts, weight::BOOLEAN_AMONG_COUNTS),
                (
                    common_style.is_some_and(|style| style == classify_style(&column.name))
                        && !is_covariate_name(column),
                    weight::NAMED_LIKE_THE_OTHERS,
                ),
                (
                    common_style == Some(NameStyle::Numbered)
                        && classify_style(&column.name) != NameStyle::Numbered
                        && has_recurring_name(column),
                    weight::NAME_RECURS_AMONG_SAMPLES,
                ),
                (is_surrounded, weight::SURROUNDED_BY_COUNTS),
            ]);
        ScoredColumn { column, score }
    };
    let mut scored: Vec<ScoredColumn> = columns.iter().map(score_alone).collect();
    score_outside_longest_run(&mut scored, common_style);
    score_edges(table, &mut scored, common_style);
    scored
}

/// Counts are mostly adjacent, so a column that text or a covariate cuts off from the rest is suspect.
fn score_outside_longest_run(scored: &mut [ScoredColumn], common_style: Option<NameStyle>) {
    let are_adjacent = |a: &ScoredColumn, b: &ScoredColumn| {
        [a, b].iter().all(|scored| scored.holds_counts() || scored.column.has_summary_name)
            && a.column.index + 1 == b.column.index
    };
    let measure = |run: &[ScoredColumn]| {
        count_matching(run, |scored| scored.holds_counts() && scored.column.kind != ValueKind::Empty)
    };
    let longest = scored.chunk_by(are_adjacent).map(measure).max().unwrap_or(0);
    for run in scored.chunk_by_mut(are_adjacent).filter(|run| measure(run) < longest) {
        run.iter_mut().for_each(|scored| {
            scored.score += weight::OUTSIDE_LONGEST_RUN + score_style(scored.column, common_style)
        });
    }
}

/// Compares the columns at each end of the counts with the rest, moving inward until one fits in.
fn score_edges(table: &TableSample, scored: &mut [ScoredColumn], common_style: Option<NameStyle>) {
    const MAX_EDGE_COLUMNS: usize = 20;
    for is_left in [false, true] {
        let mut remaining: Vec<usize> =
            (0..scored.len()).filter(|&index| scored[index].holds_counts()).collect();
        if is_left {
            remaining.reverse();
        }
        for _ in 0..MAX_EDGE_COLUMNS {
            let Some(edge) = remaining.pop().filter(|_| remaining.len() > 1) else { break };
            let others: Vec<&ColumnProfile> = remaining.iter().map(|&index| scored[index].column).collect();
            let evidence = score_edge(table, scored[edge].column, &others, common_style);
            scored[edge].score += evidence;
            if evidence == 0 {
                break;
            }
        }
    }
}

/// Scores a name that departs from the common style. Samples are named more freely than taxa are.
fn score_style(column: &ColumnProfile, common_style: Option<NameStyle>) -> Score {
    match common_style
        .filter(|&style| style != classify_style(&column.name) && column.kind != ValueKind::Empty)
    {
        Some(NameStyle::Numbered) => weight::NAMED_UNLIKE_SAMPLES,
        Some(_) => weight::NAMED_UNLIKE_TAXA,
        None => 0,
    }
}

fn score_edge(
    table: &TableSample,
    column: &ColumnProfile,
    others: &[&ColumnProfile],
    common_style: Option<NameStyle>,
) -> Score {
    let get_count = |row: &Row, column: &ColumnProfile| u128::from(column.get_count(row));
    let is_sum = table.count_rows() > 3
        && column.get_maximum() > 1
        && table
            .iter_body()
            .all(|row| get_count(row, column) == others.iter().map(|other| get_count(row, other)).sum());
    let is_unlike = score_style(column, common_style) > 0;
    let is_never_zero = |column: &ColumnProfile| column.count_nonzero() == column.row_count;
    let is_sparse = table.count_rows() > 3
        && 10 * count_matching(others, |other| !is_never_zero(other)) >= 7 * others.len();
    let stands_out = is_sparse && is_never_zero(column);
    let is_coded = column.distinct_count <= 2
        && column.filled_count == column.row_count
        && table.count_rows() > 3
        && 4 * column.count_nonzero() >= column.row_count
        && others.iter().any(|other| other.get_maximum() > 1)
        && column.get_maximum() <= 2;
    let is_far_larger = !column.name.is_empty()
        && table.count_rows() > 1
        && common_style.is_none_or(|_| is_unlike)
        && others.iter().all(|other| 2 * other.get_maximum() < column.get_minimum());
    let has_taxa = common_style != Some(NameStyle::Numbered);
    score_style(column, common_style)
        + weigh(&[
            (is_sum, weight::TOTAL),
            (stands_out && common_style.is_none_or(|_| is_unlike), weight::NEVER_ZERO_IN_SPARSE_TABLE),
            (stands_out && is_unlike, weight::NEVER_ZERO_AND_NAMED_UNLIKE),
            (is_coded && is_unlike && has_taxa, weight::CODED_AND_NAMED_UNLIKE),
            (is_far_larger, weight::FAR_LARGER_THAN_THE_OTHERS),
        ])
}
