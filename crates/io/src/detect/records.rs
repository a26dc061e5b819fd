//! Scores the readings in which each row is one record: a label with or without a count, a count alone, or text.

use hashbrown::HashMap;
use unseen_stats::sort_by_value;

use super::assignment::Assignment;
use super::constraints::Constraints;
use super::profile::{ColumnProfile, ValueKind};
use super::score::{Score, scale, weigh};
use super::summary::{are_nearly_all, count_distinct, count_matching, find_mode};
use super::table::TableSample;
use super::weights;
use crate::keywords::{self, Keyword};
use crate::parse::split_list;
use crate::row::Cell;
use crate::{Format, RecordShape, Separator, Shape};

/// Only the best columns for each role are combined.
const MAX_CHOICES: usize = 5;
/// A table with this many columns of fractions describes specimens.
const MIN_MEASUREMENT_COLUMNS: usize = 5;

/// Keeps the `MAX_CHOICES` best of `choices`.
fn keep_best<T>(choices: impl Iterator<Item = (T, Score)>) -> Vec<(T, Score)> {
    let mut choices: Vec<_> = choices.collect();
    sort_by_value(&mut choices, |choice| f64::from(-choice.1));
    choices.truncate(MAX_CHOICES);
    choices
}

pub fn list_assignments(table: &TableSample, constraints: &Constraints) -> Vec<Assignment> {
    if constraints.requires_matrix() {
        return vec![];
    }
    let counts = list_count_columns(table, constraints);
    let mut assignments = list_unlabeled_assignments(table, constraints, &counts);
    let format = constraints.format;
    let is_incidence = constraints.unit.is_some() || format == Some(Format::Incidence);
    let allows_count =
        matches!(format, None | Some(Format::Table | Format::Incidence | Format::IncidenceCounts));
    let allows_no_count = matches!(format, None | Some(Format::Labels | Format::Incidence))
        && constraints.count.is_none()
        && constraints.missing_count.is_none();
    let count_choices = counts
        .iter()
        .filter(|_| allows_count)
        .map(|&(column, score)| (Some(column), score))
        .chain(allows_no_count.then_some((None, 0)));
    let units: Vec<(Option<usize>, Score)> = match constraints.unit {
        None if is_incidence => keep_best(
            constraints
                .iter_free(table)
                .filter(|column| column.kind != ValueKind::Empty)
                .map(|column| (Some(column.index), score_unit(column))),
        ),
        unit => vec![(unit, 0)],
    };
    let label_choices = [false, true].map(|has_count| list_label_columns(table, constraints, has_count));
    for (count, count_score) in count_choices {
        for (labels, label_score) in &label_choices[usize::from(count.is_some())] {
            for &(unit, unit_score) in units.iter().filter(|(unit, _)| {
                ![*unit, count].iter().flatten().any(|column| labels.contains(column))
                    && (unit.is_none() || *unit != count)
            }) {
                let is_na_missing = is_na_missing(table, labels);
                let shape = RecordShape {
                    labels: labels.clone(),
                    count,
                    unit,
                    individual: constraints.individual,
                    list_separator: None,
                    missing_count: constraints.missing_count,
                    is_na_missing,
                };
                for (list_separator, list_score) in list_separators(table, constraints, &shape) {
                    let score = count_score + label_score + unit_score + list_score;
                    let shape = Shape::Records(RecordShape { list_separator, ..shape.clone() });
                    let formats = match count {
                        _ if is_incidence => vec![(Format::Incidence, 0)]
                            .into_iter()
                            .filter(|_| format != Some(Format::IncidenceCounts))
                            .collect(),
                        None => vec![(Format::Labels, 0)],
                        Some(count) => list_count_formats(
                            table,
                            constraints,
                            Format::Table,
                            labels.first().copied(),
                            &[count],
                        ),
                    };
                    assignments.extend(formats.into_iter().map(|(format, offset)| Assignment {
                        format,
                        shape: shape.clone(),
                        score: score + offset,
                    }));
                }
            }
        }
    }
    assignments
}

/// Returns the readings as a list of counts, and as a column of running text.
fn list_unlabeled_assignments(
    table: &TableSample,
    constraints: &Constraints,
    counts: &[(usize, Score)],
) -> Vec<Assignment> {
    let mut assignments = vec![];
    if constraints.unit.is_some() || constraints.requires_records() {
        return assignments;
    }
    let is_single = table.columns.len() == 1;
    for &(count, score) in counts.iter().filter(|_| constraints.labels.is_empty()) {
        let score = score + weigh(&[(!is_single, weights::label::NO_LABELS)]);
        let formats = list_count_formats(table, constraints, Format::Counts, None, &[count]);
        assignments.extend(formats.into_iter().map(|(format, offset)| Assignment {
            format,
            shape: Shape::Counts { count },
            score: score + offset,
        }));
    }
    let is_text = |column: &&ColumnProfile| match constraints.labels[..] {
        [] => {
            constraints.is_free(column.index)
                && (column.is_sentences && table.has_header() && !is_single
                    || constraints.format == Some(Format::Text)
                        && table.base_schema.dialect.is_none()
                        && column.kind == ValueKind::Text)
        }
        [label] => label == column.index && constraints.format == Some(Format::Text),
        _ => false,
    };
    for column in table
        .columns
        .iter()
        .filter(is_text)
        .filter(|_| constraints.allows(Format::Text) && constraints.count.is_none())
    {
        let score = weigh(&[
            (column.is_sentences, weights::label::WORDS_OF_SENTENCES),
            (!column.is_sentences, weights::label::NAMED_OTHER_ROLE),
            (column.keyword == Some(Keyword::Attribute), weights::label::NAMED_OTHER_ROLE),
        ]);
        assignments.push(Assignment {
            format: Format::Text,
            shape: Shape::Text { column: Some(column.index) },
            score,
        });
    }
    assignments
}

/// Returns `format` and the reading of the first row as numbers of sampling units, as far as they are allowed.
pub fn list_count_formats(
    table: &TableSample,
    constraints: &Constraints,
    format: Format,
    label: Option<usize>,
    counts: &[usize],
) -> Vec<(Format, Score)> {
    use weights::unit_count as weight;
    let columns = || counts.iter().map(|&column| &table.columns[column]);
    let Some(first_row) = table.iter_body().next() else { return vec![(format, 0)] };
    let first_counts = || columns().filter_map(|column| column.counts.first());
    let is_possible = table.count_rows() > 2
        && columns().all(ColumnProfile::starts_with_maximum)
        && first_counts().all(|&count| count > 1);
    // Longer lists and more units than iNEXT's users have are counts, sorted.
    let is_plausible_list = label.is_none()
        && table.is_complete
        && (8..2000).contains(&table.count_rows())
        && first_counts().all(|&count| count <= 5000);
    let score = weight::BASELINE
        + weigh(&[
            (!is_possible, weight::IMPOSSIBLE),
            (
                label.is_some_and(|label| keywords::is_unit_count_label(first_row.get_text(label))),
                weight::LABELED_AS_UNITS,
            ),
            (counts.len() > 1 && count_distinct(first_counts()) == 1, weight::SAME_IN_EACH_COLUMN),
            (
                counts.len() > 1 && (counts.len() > 2 || table.count_rows() > 8),
                weight::HIGHEST_IN_SEVERAL_COLUMNS,
            ),
            (is_plausible_list, weight::PLAUSIBLE_LIST),
            (
                label.is_some()
                    && table.count_rows() > 4
                    && columns().take(1).all(|column| column.counts.is_sorted_by(|a, b| a >= b)),
                weight::ALL_ROWS_ARE_SORTED,
            ),
        ]);
    [(format, 0), (Format::IncidenceCounts, score)]
        .into_iter()
        .filter(|&(format, _)| constraints.allows(format))
        .collect()
}

fn list_count_columns(table: &TableSample, constraints: &Constraints) -> Vec<(usize, Score)> {
    let could_count = |column: &&ColumnProfile| {
        column.is_numeric() && !(column.has_frequency_syntax && column.index == 0 && table.columns.len() > 1)
            || column.has_keyword(Keyword::is_count) && column.kind != ValueKind::Empty
    };
    match constraints.count {
        Some(column) => vec![(column, 0)],
        None => keep_best(
            constraints
                .iter_free(table)
                .filter(could_count)
                .map(|column| (column.index, score_count(table, column))),
        ),
    }
}

/// Whether the column holds recurring numbers beside sentences or images. A list of phrases would be sorted by its counts.
fn holds_class_ids(table: &TableSample, column: &ColumnProfile) -> bool {
    let is_sorted = column.counts.is_sorted_by(|a, b| a >= b) && column.get_minimum() > 0;
    column.has_many_repeats() && !is_sorted && table.has_examples
}

fn score_count(table: &TableSample, column: &ColumnProfile) -> Score {
    use Keyword::*;
    use weights::count as weight;
    let by_name = match column.keyword {
        Some(Count | SpectrumCount) => weight::NAMED_COUNT,
        Some(PartialCount) => weight::NAME_CONTAINS_COUNT,
        Some(WeakCount) => weight::NAMED_WEAKLY,
        Some(Measurement) if column.kind == ValueKind::Fraction => weight::FRACTIONS_NAMED_MEASUREMENT,
        Some(Measurement) => weight::NAMED_MEASUREMENT,
        Some(Organism | WeakLabel) | None => 0,
        Some(_) => weight::NAMED_OTHER_ROLE,
    };
    let is_unknown = by_name == 0 && table.columns.len() > 1;
    let values = &column.counts;
    let mode = find_mode(values.iter().copied());
    by_name
        + weigh(&[
            (table.columns.len() <= 2 && !table.has_header(), weight::ONLY_OTHER_COLUMN_WITHOUT_HEADER),
            (
                by_name == 0
                    && table
                        .iter_body()
                        .any(|row| matches!(row.get_text(column.index), [b'0', b'0'..=b'9', ..])),
                weight::LEADING_ZEROS,
            ),
            (table.is_row_number(column), weight::ROW_NUMBERS),
            (column.is_years() && table.columns.len() > 1, weight::YEARS),
            (column.has_physical_unit, weight::NAMED_MEASUREMENT),
            (
                is_unknown && table.has_header() && values.len() > 3 && column.get_minimum() > 3,
                weight::NO_SMALL_VALUES,
            ),
            (is_unknown && column.get_maximum() > 1 && mode == Some(1), weight::ONES_ARE_MOST_FREQUENT),
            (
                is_unknown
                    && table.columns.len() > 2
                    && column.get_maximum() == 1
                    && column.get_minimum() == 0,
                weight::BINARY,
            ),
            (column.kind == ValueKind::Fraction, weight::FRACTIONS),
            (column.has_negative && is_unknown && table.columns.len() > 2, weight::NEGATIVE),
            (
                column.kind == ValueKind::Fraction && is_unknown && table.columns.len() > 4,
                weight::FRACTIONS_AMONG_MANY_COLUMNS,
            ),
            (
                is_unknown && table.columns.len() > 2 && column.is_constant() && column.get_maximum() != 1,
                weight::CONSTANT,
            ),
            (is_unknown && column.get_maximum() == 0 && column.kind == ValueKind::Integer, weight::ALL_ZERO),
            (
                column.keyword != Some(Count)
                    && table.columns.len() > 4
                    && values.len() >= 50
                    && column.distinct_count <= 5
                    && mode > Some(1),
                weight::CODED,
            ),
            (
                is_unknown && table.columns.len() > 6 && (mode != Some(1) || !column.has_repeats()),
                weight::UNKNOWN_IN_WIDE_TABLE,
            ),
            (is_unknown && holds_class_ids(table, column), weight::BESIDE_EXAMPLES),
            (
                column.keyword != Some(Count)
                    && (table.fraction_column_count >= MIN_MEASUREMENT_COLUMNS && table.has_repeated_text
                        || table.feature_evidence.is_some()),
                weight::AMONG_MEASUREMENTS,
            ),
            (column.kind == ValueKind::Text, weight::TEXT),
        ])
}

/// Returns the best choices of label columns, with their scores.
pub fn list_label_columns(
    table: &TableSample,
    constraints: &Constraints,
    has_count: bool,
) -> Vec<(Vec<usize>, Score)> {
    use weights::label as weight;
    if !constraints.labels.is_empty() {
        let is_unique = constraints.labels.iter().any(|&column| !table.columns[column].has_repeats())
            && table.count_rows() > 1
            && table.columns.len() > 1;
        return vec![(
            constraints.labels.clone(),
            weigh(&[(is_unique && !has_count, weight::UNIQUE_WITHOUT_COUNT)]),
        )];
    }
    let columns = || {
        constraints
            .iter_free(table)
            .filter(|column| column.kind != ValueKind::Empty || table.columns.len() == 1)
    };
    let binomial = table
        .find_binomial_columns()
        .filter(|columns| columns.iter().all(|&column| constraints.is_free(column)));
    let singles = columns().filter(|column| binomial.is_none_or(|[_, epithet]| column.index != epithet));
    let mut choices: Vec<_> =
        singles.map(|column| (vec![column.index], score_label(table, column, has_count))).collect();
    choices.extend(binomial.map(|columns| {
        (
            columns.to_vec(),
            weight::NAMED_SPECIES
                + weight::GENUS_WITH_EPITHET
                + weigh(&[(has_count, weight::UNIQUE_WITH_COUNT)]),
        )
    }));

    // A row of keys, such as a cell barcode, a UMI and a gene, can be one label.
    let keys: Vec<usize> = columns()
        .filter(|column| !has_count || column.kind == ValueKind::Text)
        .map(|column| column.index)
        .collect();
    let is_key = |&index: &usize| {
        table.columns[index].has_repeats()
            && !table.columns[index].is_dates
            && !table.columns[index].is_sentences
            && (table.columns[index].keyword.is_none() || constraints.format == Some(Format::Labels))
    };
    if (2..=6).contains(&keys.len())
        && keys.iter().all(is_key)
        && keys.iter().any(|&index| table.columns[index].kind == ValueKind::Text)
    {
        let is_unique = has_count
            && count_distinct(
                table
                    .iter_body()
                    .map(|row| keys.iter().map(|&column| row.get_text(column)).collect::<Vec<_>>()),
            ) == table.count_rows();
        let score = weight::ALL_COLUMNS
            + weigh(&[
                (constraints.format == Some(Format::Labels), weight::ALL_COLUMNS_IN_FORMAT_LABELS),
                (is_unique, weight::UNIQUE_WITH_COUNT / 2),
            ]);
        choices.push((keys, score));
    }
    keep_best(choices.into_iter())
}

fn score_label(table: &TableSample, column: &ColumnProfile, has_count: bool) -> Score {
    use Keyword::*;
    use weights::label as weight;
    let by_name = match column.keyword {
        Some(Species) => weight::NAMED_SPECIES,
        Some(Label) => weight::NAMED_LABEL,
        Some(PartialLabel | Organism) => weight::NAME_CONTAINS_LABEL,
        Some(WeakLabel) => weight::NAMED_WEAKLY,
        Some(Identifier) if table.columns.len() == 1 => weight::NAMED_WEAKLY,
        // An identifier that recurs beside sentences may be their class.
        Some(Identifier) if table.has_examples && column.has_many_repeats() => 0,
        Some(Identifier) => weight::NAMED_IDENTIFIER,
        Some(_) => weight::NAMED_OTHER_ROLE,
        None => 0,
    };
    let is_unique =
        !column.has_repeats() && column.filled_count > 1.max(column.row_count / 2) && table.columns.len() > 1;
    by_name
        + scale(weight::EMPTY_CELLS, 1.0 - column.filled_count as f64 / column.row_count.max(1) as f64)
        + weigh(&[
            (column.type_likeness > 0.6 && !column.is_sentences, weight::VALUES_ARE_TAXA),
            (column.is_dates || column.is_years(), weight::VALUES_ARE_DATES),
            (column.is_sentences, weight::VALUES_ARE_SENTENCES),
            (column.is_media_files, weight::VALUES_ARE_MEDIA_FILES),
            (
                column.kind == ValueKind::Integer
                    && !holds_class_ids(table, column)
                    && !(table.feature_evidence.is_some() && keywords::is_class_name(&column.name)),
                if column.has_keyword(|keyword| keyword.is_nominal() && keyword != Group) {
                    weight::VALUES_ARE_INTEGERS / 2
                } else {
                    weight::VALUES_ARE_INTEGERS
                },
            ),
            (column.kind == ValueKind::Fraction, weight::VALUES_ARE_FRACTIONS),
            (column.kind == ValueKind::Mark, weight::VALUES_ARE_BOOLEAN),
            (
                column.is_constant(),
                if table.is_complete { weight::CONSTANT } else { weight::CONSTANT_IN_HEAD },
            ),
            (
                (2..=3).contains(&column.distinct_count) && column.filled_count >= 12,
                weight::FEW_DISTINCT_VALUES,
            ),
            (is_unique && has_count, weight::UNIQUE_WITH_COUNT),
            // A few observations may all be distinct in a small random sample.
            (
                is_unique
                    && !has_count
                    && !keywords::is_plural_label(&column.name)
                    && (column.filled_count > 8
                        || !column.has_keyword(Keyword::is_label)
                        || !table.has_repeated_text),
                weight::UNIQUE_WITHOUT_COUNT,
            ),
            (
                column.index == 0
                    && column.name.is_empty()
                    && has_count
                    && (column.kind == ValueKind::Text || table.columns.len() == 2),
                weight::FIRST_UNNAMED_COLUMN,
            ),
        ])
}

fn score_unit(column: &ColumnProfile) -> Score {
    match column.keyword {
        Some(Keyword::Group) => weights::unit::NAMED_GROUP,
        Some(Keyword::Identifier | Keyword::Time) => weights::unit::NAMED_IDENTIFIER_OR_TIME,
        Some(_) => weights::unit::NAMED_OTHER_ROLE,
        None => 0,
    }
}

/// `NA` is R's missing value, but also a word and a species code.
fn is_na_missing(table: &TableSample, labels: &[usize]) -> bool {
    let &[label] = labels else { return false };
    let column = &table.columns[label];
    let are_codes = table.iter_body().all(|row| row.get_text(label).len() <= 2);
    let is_used_elsewhere = table.columns.iter().any(|other| other.has_na && other.is_numeric());
    !are_codes
        && (is_used_elsewhere
            || column.type_likeness > 0.6
            || keywords::infer_entity_kind(&column.name) == Some(unseen_stats::EntityKind::Species))
}

/// Returns the plausible separators of several labels in one cell, where `None` takes the cell whole.
fn list_separators(
    table: &TableSample,
    constraints: &Constraints,
    shape: &RecordShape,
) -> Vec<(Option<u8>, Score)> {
    use weights::list as weight;
    // Each element of a JSON array of strings is one label, since a list would be a nested array.
    let is_value_array = table.base_schema.dialect.is_none()
        && table.preset.is_some_and(|preset| preset.format == Some(Format::Labels));
    let column = match (constraints.list_separator, &shape.labels[..]) {
        (Some(Separator::Byte(separator)), [_]) => return vec![(Some(separator), 0)],
        (Some(Separator::Byte(_)), _) => return vec![],
        (None, &[column]) if table.columns.len() > 1 || table.has_header() && !is_value_array => {
            &table.columns[column]
        }
        _ => return vec![(None, 0)],
    };
    let cells = || table.iter_body().map(|row| row.get_cell(column.index)).filter(|cell| !cell.is_empty());
    let is_bracketed = are_nearly_all(cells(), |cell| {
        matches!(cell, Cell::List(_) | Cell::Text([b'[', .., b']'] | [b'{', .., b'}']))
    }) && column.filled_count > 0;
    let is_plural = keywords::is_plural_label(&column.name);
    let is_frequent = |separator: &u8| {
        20 * count_matching(cells(), |cell| cell.as_text().contains(separator)) > column.filled_count
    };

    let are_ids = cells().all(|cell| cell.as_text().iter().all(|byte| b"0123456789 ".contains(byte)));
    let may_have_spaces = is_plural || are_ids && column.has_keyword(Keyword::is_label);
    let separator = if is_bracketed {
        Some(b',')
    } else {
        b"|;,".iter().copied().chain(may_have_spaces.then_some(b' ')).find(is_frequent)
    };
    let Some(separator) =
        separator.filter(|_| table.taxonomy.list_ranks(table.iter_body()).is_empty() || is_bracketed)
    else {
        return vec![(None, 0)];
    };

    // In a list of labels, an item occurs both first and later, or both alone and with others.
    let mut contexts: HashMap<&[u8], u8> = HashMap::new();
    for text in cells().map(Cell::as_text) {
        let is_alone = split_list(text, separator).nth(1).is_none();
        for (position, item) in split_list(text, separator).enumerate() {
            *contexts.entry(item).or_default() |= if is_alone { 1 } else { 2 << position.min(1) };
        }
    }
    let recurs =
        10 * count_matching(contexts.values(), |contexts| contexts.count_ones() > 1) > contexts.len();

    let score = weight::BASELINE
        + weigh(&[
            (is_bracketed, weight::BRACKETED),
            (separator == b' ' && !are_ids, weight::SPACES_BETWEEN_WORDS),
            (is_plural && column.distinct_count > 2 * contexts.len(), weight::COMBINATIONS_OUTNUMBER_ITEMS),
            (is_plural, weight::NAMED_IN_PLURAL),
            (recurs, weight::ITEMS_RECUR_IN_OTHER_COMBINATIONS),
            (separator != b',' && (recurs || is_plural), weight::SEPARATOR_IS_NOT_PUNCTUATION),
            (shape.count.is_some() && !is_plural, weight::ROW_HAS_COUNT),
        ]);
    vec![(None, (-score).min(0)), (Some(separator), score.min(0))]
}
