//! Scores the readings of a table as a matrix: its columns of counts, its orientation, and its row names.

use unseen_stats::sort_by_value;

use super::assignment::Assignment;
use super::constraints::Constraints;
use super::covariates::{self, ScoredColumn};
use super::features::FeatureEvidence;
use super::name_style::find_common_style;
use super::profile::{ColumnProfile, ValueKind};
use super::score::{QUESTION_MARGIN, Score, WARNING_MARGIN, scale, weigh};
use super::summary::count_matching;
use super::table::TableSample;
use super::weights;
use super::{names, records};
use crate::keywords::{self, Keyword};
use crate::{Format, MatrixShape, Orientation, RankEncoding, Shape};

/// At most this many uncertain columns are tried each way.
const MAX_DOUBTFUL_COLUMNS: usize = 3;
/// In a wider matrix, a column named `count` is one word among others.
const MAX_RECORD_COLUMNS: usize = 20;

pub fn list_assignments(table: &TableSample, constraints: &Constraints) -> Vec<Assignment> {
    let is_allowed = matches!(
        constraints.format,
        None | Some(Format::Matrix | Format::Incidence | Format::IncidenceCounts)
    );
    if !is_allowed
        || constraints.requires_records()
        || constraints.count.is_some() && !constraints.requires_matrix()
        || !table.base_schema.has_columns()
    {
        return vec![];
    }
    let (mut assignments, mut likeliest_shape_score) = (vec![], None);
    for (counts, counts_score) in list_count_columns(table, constraints) {
        let columns: Vec<&ColumnProfile> = counts.iter().map(|&column| &table.columns[column]).collect();
        let is_outside = |labels: &[usize]| labels.iter().all(|label| counts.binary_search(label).is_err());
        let mut type_names = records::list_label_columns(table, constraints, true);
        type_names.retain(|(labels, _)| {
            is_outside(labels)
                && (!constraints.labels.is_empty()
                    || labels.iter().all(|&label| could_name_rows(&table.columns[label])))
        });
        let sample_names = find_sample_names(table, constraints, &counts);
        let likeliest_types = type_names.first().map(|(labels, _)| &table.columns[labels[labels.len() - 1]]);
        let is_clearly_types = |column: &&ColumnProfile| {
            column.has_keyword(|keyword| keyword.is_label() && keyword != Keyword::WeakLabel)
                || column.type_likeness > 0.5
        };
        let name_column = likeliest_types
            .filter(is_clearly_types)
            .or(sample_names.first().map(|&column| &table.columns[column]));
        // A uncertain column must not raise the score by making the matrix wider.
        let own_shape_score = score_shape(table, constraints, &columns, name_column);
        let max_shape_score =
            *likeliest_shape_score.get_or_insert(if counts.len() > 1 { own_shape_score } else { Score::MAX });
        let shape_score = counts_score + own_shape_score.min(max_shape_score);
        let rows_score = score_orientation(table, constraints, &columns, name_column);

        let best_names = type_names.first().map_or(0, |choice| choice.1);
        type_names.extend((type_names.is_empty() && constraints.labels.is_empty()).then_some((vec![], 0)));
        let by_rows = type_names
            .into_iter()
            .take(3)
            .map(|(labels, score)| (Orientation::Rows, labels, score - best_names + rows_score.min(0)));
        // Sampling units that a column names, and lineages that become labels, fix the axis of the types.
        let is_truncated = constraints.rank.is_some_and(|filter| filter.encoding == RankEncoding::Lineage);
        let by_columns = (is_outside(&sample_names)
            && !is_truncated
            && (constraints.unit.is_none() || constraints.labels.is_empty()))
        .then(|| (Orientation::Columns, sample_names.clone(), (-rows_score).min(0)));
        for (orientation, row_names, axis_score) in
            by_rows.filter(|_| constraints.unit.is_none()).chain(by_columns)
        {
            if constraints.orientation.is_some_and(|required| required != orientation) {
                continue;
            }
            for (format, requires_binary, format_score) in
                list_formats(table, constraints, &counts, orientation, row_names.first().copied())
            {
                let shape = MatrixShape {
                    orientation,
                    row_names: row_names.clone(),
                    counts: counts.clone(),
                    names_units: constraints.unit.is_some(),
                    requires_binary,
                };
                assignments.push(Assignment {
                    format,
                    shape: Shape::Matrix(shape),
                    score: shape_score + axis_score + format_score,
                });
            }
        }
    }
    assignments
}

/// Returns the likeliest set of columns of counts, and the sets that differ in uncertain columns.
fn list_count_columns(table: &TableSample, constraints: &Constraints) -> Vec<(Vec<usize>, Score)> {
    let is_endpoint = |column| [constraints.count, constraints.last_count].contains(&Some(column));
    let is_in_range = |column: usize| {
        constraints.count.is_none_or(|first| first <= column)
            && constraints.last_count.is_none_or(|last| column <= last)
    };
    let available = || {
        table.columns.iter().filter(|column| {
            is_endpoint(column.index) || constraints.is_free(column.index) && is_in_range(column.index)
        })
    };
    let mut sets = match (constraints.count.and(constraints.last_count), constraints.preset_counts_start) {
        (Some(_), _) => vec![(available().map(|column| column.index).collect(), 0)],
        // Bracken follows each sample's reads with their fraction.
        (None, Some(start)) => vec![(
            available()
                .filter(|column| {
                    column.index >= start
                        && column.kind != ValueKind::Text
                        && !column.name.ends_with(b"_frac")
                })
                .map(|column| column.index)
                .collect(),
            0,
        )],
        (None, None) => {
            let mut scored = covariates::score_columns(table, constraints);
            scored.retain(|scored| is_in_range(scored.column.index));
            scored
                .iter_mut()
                .filter(|scored| is_endpoint(scored.column.index))
                .for_each(|scored| scored.score = -WARNING_MARGIN);
            list_column_sets(&scored)
        }
    };
    sets.retain(|(counts, _): &(Vec<usize>, Score)| {
        counts.iter().any(|&column| table.columns[column].kind != ValueKind::Empty || !table.is_complete)
    });
    sets
}

fn list_column_sets(scored: &[ScoredColumn]) -> Vec<(Vec<usize>, Score)> {
    // Whether a column without any counts is included changes no spectrum.
    let is_uncertain = |scored: &&ScoredColumn| {
        scored.score.abs() < -weights::covariate::BASELINE && scored.column.count_nonzero() > 0
    };
    let mut uncertain: Vec<&ScoredColumn> = scored.iter().filter(is_uncertain).collect();
    sort_by_value(&mut uncertain, |scored| f64::from(scored.score.abs()));
    let invert = |inverted: &[&ScoredColumn]| {
        let is_inverted =
            |scored: &ScoredColumn| inverted.iter().any(|other| other.column.index == scored.column.index);
        let counts = scored
            .iter()
            .filter(|scored| scored.holds_counts() != is_inverted(scored))
            .map(|scored| scored.column.index);
        (counts.collect(), -inverted.iter().map(|scored| scored.score.abs()).max().unwrap_or(0))
    };
    let close_count = count_matching(&uncertain, |scored| scored.score.abs() < QUESTION_MARGIN);
    let together = (close_count > 1).then(|| invert(&uncertain[..close_count]));
    [invert(&[])]
        .into_iter()
        .chain(together)
        .chain(uncertain.chunks(1).take(MAX_DOUBTFUL_COLUMNS).map(invert))
        .collect()
}

fn could_name_rows(column: &ColumnProfile) -> bool {
    column.kind == ValueKind::Text
        || column.index == 0
        || column.kind != ValueKind::Fraction && column.has_keyword(Keyword::is_nominal)
}

/// Returns the columns that name the rows if those are samples or sampling units.
fn find_sample_names(table: &TableSample, constraints: &Constraints, counts: &[usize]) -> Vec<usize> {
    if !constraints.labels.is_empty() {
        return constraints.labels.clone();
    }
    let columns = constraints.iter_free(table).filter(|column| {
        counts.binary_search(&column.index).is_err() && column.filled_count > 0 && could_name_rows(column)
    });
    let rank = |column: &&ColumnProfile| {
        let is_named = column.has_keyword(|keyword| keyword.is_label() || keyword == Keyword::Group);
        (
            table.is_row_number(column)
                && !is_named
                && table.columns.iter().any(|other| other.kind == ValueKind::Text && !other.has_repeats()),
            column.has_repeats(),
            !is_named,
            column.index,
        )
    };
    constraints.unit.or_else(|| columns.min_by_key(rank).map(|column| column.index)).into_iter().collect()
}

/// Scores the columns as a matrix, against the table's best reading as records.
fn score_shape(
    table: &TableSample,
    constraints: &Constraints,
    columns: &[&ColumnProfile],
    name_column: Option<&ColumnProfile>,
) -> Score {
    use weights::matrix as weight;
    let width = count_matching(columns, |column| column.kind != ValueKind::Empty);
    let style = find_common_style(columns.iter().copied());
    if width < 2 {
        let is_taxon = columns.iter().any(|column| names::measure_likeness(&column.name) > 0.5)
            && name_column.is_some_and(|column| column.keyword == Some(Keyword::Group));
        return if is_taxon { weight::ONE_COLUMN_NAMED_AS_TAXON } else { weight::ONE_COLUMN };
    }
    let is_count_name = |column: &ColumnProfile| {
        column.kind != ValueKind::Text
            && column.has_keyword(Keyword::is_count)
            && !keywords::is_total_label(&column.name)
            && !table.is_row_number(column)
    };
    let are_all_counts = columns.iter().all(|column| column.keyword == Some(Keyword::PartialCount));
    let has_many_taxa = width >= 5 && style == Some(names::NameStyle::Taxon);
    let has_count_name =
        width < MAX_RECORD_COLUMNS && !has_many_taxa && constraints.iter_free(table).any(is_count_name);
    let names_types =
        name_column.is_some_and(|column| column.has_keyword(Keyword::is_label) || column.type_likeness > 0.5);
    let types_repeat = (names_types || !table.has_header())
        && name_column.is_some_and(ColumnProfile::has_many_repeats)
        && style != Some(names::NameStyle::Taxon);
    let has_groups = constraints.sample.is_some()
        || table
            .columns
            .iter()
            .any(|column| column.has_keyword(|keyword| matches!(keyword, Keyword::Group | Keyword::Time)));
    let is_bare_pair = table.columns.len() == 2;
    let bounds_others = |upper: &&ColumnProfile| {
        columns.iter().all(|other| {
            other.counts.len() == upper.counts.len()
                && other.counts.iter().zip(&upper.counts).all(|(a, b)| a <= b)
        })
    };
    let max_score = match table.feature_evidence.filter(|_| constraints.format.is_none()) {
        None => Score::MAX,
        Some(FeatureEvidence::DenseValues) => weight::AT_MOST_FOR_DENSE_FEATURES,
        Some(FeatureEvidence::ClassName) => weight::AT_MOST_BESIDE_CLASSES,
    };
    let score = weigh(&[
        (true, weight::TWO_COLUMNS),
        (
            constraints.format == Some(Format::Incidence) && !has_groups && constraints.unit.is_none(),
            weight::INCIDENCE_WITHOUT_UNIT_COLUMN,
        ),
        (width >= 5, weight::FIVE_COLUMNS),
        (width >= MAX_RECORD_COLUMNS, weight::TWENTY_COLUMNS),
        (
            style.is_some() || names::are_sample_names(columns.iter().map(|column| &column.name)),
            weight::NAMES_SHARE_A_STYLE,
        ),
        (has_count_name && !are_all_counts, weight::ONE_COLUMN_NAMED_AS_COUNT),
        (are_all_counts, weight::ALL_COLUMNS_NAMED_AS_COUNTS),
        (types_repeat, weight::TYPE_LABELS_REPEAT),
        (types_repeat && !has_groups, weight::NO_COLUMN_EXPLAINS_REPEATS),
        (
            names_types
                && style.is_none()
                && table.columns.iter().any(|column| column.kind == ValueKind::Fraction),
            weight::BESIDE_MEASUREMENTS_OF_TYPES,
        ),
        (
            width <= 4
                && style.is_none()
                && !name_column.is_some_and(|column| column.keyword == Some(Keyword::Group))
                && table.count_rows() >= 8
                && columns.iter().any(bounds_others),
            weight::ONE_COLUMN_BOUNDS_THE_OTHERS,
        ),
        (
            style.is_none()
                && count_matching(&table.columns, |column| column.kind == ValueKind::Text) > width + 1,
            weight::MOSTLY_TEXT_COLUMNS,
        ),
        (
            style.is_none()
                && 2 * count_matching(columns.array_windows(), |[a, b]| a.index + 1 < b.index)
                    >= columns.len() - 1,
            weight::SCATTERED_COLUMNS,
        ),
        (
            !table.has_header()
                && table.fraction_column_count > 0
                && count_matching(&table.columns, |column| column.kind == ValueKind::Text) > 1,
            weight::MIXED_COLUMNS_WITHOUT_HEADER,
        ),
        (is_bare_pair, weight::TWO_NUMBERS_WITHOUT_LABELS),
        (is_bare_pair && !table.has_header(), weight::TWO_NUMBERS_WITHOUT_HEADER),
        (
            is_bare_pair && table.has_header() && columns.iter().all(|column| column.has_repeats()),
            weight::BOTH_COLUMNS_REPEAT,
        ),
    ]);
    score.min(max_score)
}

/// Returns the evidence that the types are in the rows.
fn score_orientation(
    table: &TableSample,
    constraints: &Constraints,
    columns: &[&ColumnProfile],
    name_column: Option<&ColumnProfile>,
) -> Score {
    use weights::orientation as weight;
    let row_likeness = name_column.map_or(0.0, |column| {
        names::measure_mean_likeness(table.iter_body().map(|row| row.get_cell(column.index).to_label()))
    });
    let column_likeness = names::measure_mean_likeness(columns.iter().map(|column| &column.name));
    let (row_count, width) = (table.count_rows(), columns.len());
    let has_corner = |test: fn(Keyword) -> bool| name_column.is_some_and(|column| column.has_keyword(test));

    // The totals of types span orders of magnitude, while samples tend to have similar sizes.
    let row_totals =
        table.iter_body().map(|row| columns.iter().map(|column| column.get_count(row) as f64).sum());
    let column_totals = columns.iter().map(|column| column.counts.iter().map(|&count| count as f64).sum());
    let dispersion = (measure_log_deviation(row_totals.collect())
        - measure_log_deviation(column_totals.collect()))
    .clamp(-1.0, 1.0);
    let reliability =
        if table.is_complete || row_count > 100 { ((row_count + width) as f64 / 20.0).min(1.0) } else { 0.3 };
    scale(weight::NAMES, row_likeness - column_likeness)
        + scale(weight::DISPERSION, dispersion * reliability)
        + weigh(&[
            (
                has_corner(|keyword| keyword.is_label() && keyword != Keyword::WeakLabel),
                weight::CORNER_NAMES_TYPES,
            ),
            (
                // Above several header rows, the corner names the last of them.
                has_corner(|keyword| matches!(keyword, Keyword::Group | Keyword::Time | Keyword::Attribute))
                    && table.base_schema.header_row_count < 2,
                weight::CORNER_NAMES_SAMPLES,
            ),
            (
                count_matching(&table.columns, |column| {
                    column.kind == ValueKind::Fraction && keywords::is_coordinate_name(&column.name)
                }) > 1,
                weight::ROWS_HAVE_COORDINATES,
            ),
            (row_count == 1, weight::ONE_ROW),
            (width == 2 && row_count > 2, weight::TWO_COLUMNS),
            (row_count >= width || width <= 3, weight::MORE_ROWS),
            (row_count < width && width > 3 && table.is_complete, -weight::MORE_ROWS),
            (row_count >= 3 * width.max(3), weight::FAR_MORE_ROWS),
            (width >= 3 * row_count.max(3) && table.is_complete, -weight::FAR_MORE_ROWS),
            (constraints.sample.is_some(), weight::GROUPED_ROWS),
        ])
}

/// Returns the standard deviation of ln(1 + total).
fn measure_log_deviation(totals: Vec<f64>) -> f64 {
    let count = totals.len().max(1) as f64;
    let mean = totals.iter().map(|total| total.ln_1p()).sum::<f64>() / count;
    (totals.iter().map(|total| (total.ln_1p() - mean).powi(2)).sum::<f64>() / count).sqrt()
}

/// Returns each allowed format, whether it assumes zeros and ones, and its score.
fn list_formats(
    table: &TableSample,
    constraints: &Constraints,
    counts: &[usize],
    orientation: Orientation,
    row_name: Option<usize>,
) -> Vec<(Format, bool, Score)> {
    if constraints.unit.is_some() || constraints.format == Some(Format::Incidence) {
        return if constraints.format == Some(Format::IncidenceCounts) {
            vec![]
        } else {
            vec![(Format::Incidence, false, 0)]
        };
    }
    let columns = || counts.iter().map(|&column| &table.columns[column]);
    let is_binary = |column: &ColumnProfile| {
        column.get_maximum() <= 1
            && (column.counts.len() == column.filled_count || column.kind == ValueKind::Mark)
    };
    let unit_count = if orientation == Orientation::Rows { counts.len() } else { table.count_rows() };
    let has_marks = columns().any(|column| column.kind == ValueKind::Mark);
    let is_presence =
        constraints.format.is_none() && columns().all(is_binary) && (unit_count > 2 || has_marks);
    let as_counts = weigh(&[(is_presence, weights::matrix::BINARY_AS_COUNTS)]);
    let mut formats = records::list_count_formats(table, constraints, Format::Matrix, row_name, counts);
    formats.retain(|&(format, _)| {
        format == Format::Matrix || orientation == Orientation::Rows || constraints.orientation.is_some()
    });
    formats
        .into_iter()
        .map(|(format, score)| (format, false, score + as_counts))
        .chain(is_presence.then_some((Format::Incidence, true, 0)))
        .collect()
}
