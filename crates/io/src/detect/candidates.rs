//! Ranks the readings of an input: each structure with each plausible assignment of roles.

use unseen_stats::EntityKind;
use unseen_stats::sort_by_value;

use super::assignment::Assignment;
use super::constraints::Constraints;
use super::profile::ValueKind;
use super::score::QUESTION_MARGIN;
use super::structure::Structures;
use super::table::TableSample;
use super::{matrix, names, picard, prose, records, refusals, spectrum};
use crate::keywords::{self, Keyword};
use crate::row::{Row, RowKind, split_words};
use crate::source::Content;
use crate::{
    ColumnRole, Dialect, Format, InputErrorKind, InputSchema, Options, Orientation, ParseWarning, Preview,
    RankFilter, RecordShape, RowFilter, Shape, SkipReason, number,
};

/// One reading of the input.
pub struct Candidate<'a> {
    /// `None` for running text.
    table: Option<&'a TableSample>,
    pub assignment: Assignment,
    sample_column: Option<usize>,
    rank: Option<RankFilter>,
    conditions: Vec<RowFilter>,
}

/// Returns the readings that satisfy `options`, best first. There is at least one.
pub fn rank_candidates<'a>(
    structures: &'a Structures,
    options: &Options,
) -> Result<Vec<Candidate<'a>>, InputErrorKind> {
    let is_text = options.format.is_none_or(|format| format == Format::Text);
    if !is_text && !options.tokenizer.counts_single_words() {
        return Err(InputErrorKind::UnusableOption {
            option: "choice of characters or n-grams",
            reason: "it applies only to running text",
        });
    }
    let needs_table = options.selects_columns()
        || options.rank.is_some()
        || options.orientation.is_some()
        || options.list_separator.is_some()
        || options.missing_count.is_some();
    // Naming a column must not change how the input is split.
    let likeliest = structures.tables.iter().find(|table| table.base_schema.has_columns());
    let is_same_split = |table: &TableSample| {
        likeliest.is_some_and(|likeliest| {
            table.base_schema.has_columns()
                && (table.base_schema.dialect == likeliest.base_schema.dialect
                    || likeliest.score - table.score < QUESTION_MARGIN)
        })
    };

    let (mut candidates, mut first_error) = (vec![], None);
    for table in structures.tables.iter().filter(|table| !needs_table || is_same_split(table)) {
        match Constraints::resolve(table, options) {
            Ok(constraints) => candidates.extend(list_table_candidates(table, &constraints, options)),
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    if let Some(score) = structures.prose_score.filter(|_| is_text && !needs_table) {
        let assignment = Assignment { format: Format::Text, shape: Shape::Text { column: None }, score };
        candidates.push(Candidate {
            table: None,
            assignment,
            sample_column: None,
            rank: None,
            conditions: vec![],
        });
    }
    sort_by_value(&mut candidates, |candidate| f64::from(-candidate.assignment.score));
    if options.units.is_some() {
        // Running text has no sampling units, and the option must not turn it into labels.
        let is_prose = candidates.first().is_some_and(|best| best.table.is_none());
        candidates.retain(|candidate| {
            !is_prose && !matches!(candidate.assignment.format, Format::Text | Format::IncidenceCounts)
        });
    }
    if candidates.is_empty() {
        Err(first_error.unwrap_or_else(|| {
            explain_mismatch(options, likeliest.is_some_and(|table| table.columns.len() > 1))
        }))
    } else {
        Ok(candidates)
    }
}

fn explain_mismatch(options: &Options, has_columns: bool) -> InputErrorKind {
    let has_other_options = options.selects_columns()
        || options.orientation.is_some()
        || options.list_separator.is_some()
        || options.missing_count.is_some()
        || options.units.is_some();
    let (option, reason) = match options.format {
        Some(format) => return InputErrorKind::FormatMismatch(format, has_other_options),
        None if options.selects_columns() && !has_columns => {
            ("choice of columns", "this input does not have the columns for it")
        }
        None if options.orientation.is_some() || options.last_count_column.is_some() => (
            "orientation or last column of counts",
            "it applies only to a matrix, and this cannot be read as one with the options given",
        ),
        None if options.missing_count.is_some() => {
            ("missing count", "it applies only to records with a column of counts")
        }
        None if options.list_separator.is_some() => {
            ("list separator", "it applies only to records with one column of labels")
        }
        None if options.units.is_some() => ("number of sampling units", "it does not apply to running text"),
        None if options.rank.is_some() => ("rank", "this input has no taxonomy"),
        None if options.delimiter.is_some() || options.header_rows.is_some() => {
            ("delimiter or number of header rows", "it leaves no rows to read")
        }
        None if options.selects_columns() => {
            ("choice of columns", "it leaves no column for the labels or the counts")
        }
        None => return InputErrorKind::Empty,
    };
    InputErrorKind::UnusableOption { option, reason }
}

fn list_table_candidates<'a>(
    table: &'a TableSample,
    constraints: &Constraints,
    options: &Options,
) -> Vec<Candidate<'a>> {
    let schema = &table.base_schema;
    // The formats `labels` and `counts` take a line or all numbers whole, unless a header shows columns.
    let is_bare = schema.dialect.is_some_and(Dialect::has_columns)
        && table.columns.len() > 1
        && !options.selects_columns()
        && options.delimiter.is_none()
        && table.preset.is_none();
    let takes_whole_lines = match options.format {
        Some(Format::Labels) => {
            !table.has_header()
                || schema.dialect.is_some_and(|dialect| {
                    dialect.is_spaced() && !matches!(dialect, Dialect::AroundLabel { .. })
                })
        }
        Some(Format::Counts) => !table.has_header() && table.columns.iter().all(|column| column.is_numeric()),
        _ => false,
    };
    // A dialect without columns has only the reading that it was made for.
    let contradicts_preset =
        !schema.has_columns() && table.preset.is_some_and(|preset| preset.format != constraints.format);
    if is_bare && takes_whole_lines || contradicts_preset {
        return vec![];
    }
    let mut assignments = records::list_assignments(table, constraints);
    let best_records = assignments.iter().map(|assignment| assignment.score).max().unwrap_or(0);
    assignments.iter_mut().for_each(|assignment| assignment.score -= best_records);
    assignments.extend(spectrum::list_assignments(table, constraints));
    assignments.extend(matrix::list_assignments(table, constraints));
    let offset = table.score - assignments.iter().map(|assignment| assignment.score).max().unwrap_or(0);
    let to_candidate = |assignment: Assignment| Candidate {
        table: Some(table),
        assignment: Assignment { score: assignment.score + offset, ..assignment },
        sample_column: constraints.sample,
        rank: constraints.rank,
        conditions: constraints.conditions.clone(),
    };
    assignments.into_iter().map(to_candidate).collect()
}

impl Candidate<'_> {
    /// Whether both are the same reading, whatever their scores.
    pub fn is_same_reading(&self, other: &Self) -> bool {
        let get_address = |candidate: &Self| {
            candidate.table.map(|table| (table.base_schema.dialect, table.base_schema.body_start))
        };
        get_address(self) == get_address(other)
            && self.assignment.format == other.assignment.format
            && self.assignment.shape.has_same_roles(&other.assignment.shape)
    }

    /// Returns the error for a table whose numbers are not counts, such as a curve or percentages.
    pub fn find_refusal(&self, options: &Options) -> Option<InputErrorKind> {
        refusals::find_refusal(self.table?, &self.build_schema(options))
    }

    pub fn build_schema(&self, options: &Options) -> InputSchema {
        let Assignment { format, shape, .. } = self.assignment.clone();
        let mut schema = match self.table {
            Some(table) => InputSchema { format, shape, ..table.base_schema.clone() },
            None => InputSchema::new(format, shape),
        };
        schema
            .filters
            .retain(|filter| !options.keep_totals || filter.get_reason() != SkipReason::Bookkeeping);
        schema.filters.extend(self.conditions.iter().cloned());
        (schema.sample_column, schema.rank, schema.tokenizer) =
            (self.sample_column, self.rank, options.tokenizer);
        (schema.individuals, schema.units) = (options.individuals, options.units.or(schema.units));
        schema.skips_totals &= !options.keep_totals;
        if let Some(table) = self.table {
            let is_detected = options.label_columns.is_empty() && !table.has_preset_format();
            schema.requires_two_labels = format == Format::Table
                && is_detected
                && self.sample_column.is_none()
                && self.conditions.is_empty();
            schema.may_be_truncated = table.preset.is_none_or(|preset| preset.may_be_truncated);
            schema.entity_kind = infer_entity_kind(table, &schema);
            table.picard_metrics.inspect(|metrics| picard::apply_metrics(*metrics, table, &mut schema));
            schema.filters.extend(build_empty_record_filter(&schema));
        }
        InputSchema { entity_kind: options.entity_kind.unwrap_or(schema.entity_kind), ..schema }
    }

    pub fn show_table(&self, schema: &InputSchema, preview: &mut Preview) {
        match self.table.filter(|_| schema.has_columns()) {
            Some(table) => preview.set_table(schema, &table.rows),
            None => (preview.column_count, preview.columns, preview.rows) = Default::default(),
        }
    }

    pub fn list_warnings(
        &self,
        schema: &InputSchema,
        content: &Content,
        options: &Options,
    ) -> Vec<ParseWarning> {
        let mut warnings = vec![];
        if let Content::Text(text) | Content::Prose(text) = content {
            let is_unspaced = schema.format == Format::Text
                && !schema.tokenizer.characters
                && prose::is_unspaced(text.get_sample());
            warnings.extend(is_unspaced.then_some(ParseWarning::UnspacedScript));
            let is_unsplit = schema.header.len() <= 1
                && matches!(schema.format, Format::Text | Format::Labels)
                && schema.header_row_count == 0
                && options.format.is_none();
            let lines: Vec<&[u8]> = text
                .get_sample()
                .split(|byte| b"\r\n".contains(byte))
                .filter(|line| is_unsplit && !line.trim_ascii().is_empty())
                .collect();
            warnings.extend(
                prose::may_hold_counts(&lines, schema.format == Format::Text)
                    .then_some(ParseWarning::UnreadNumbers),
            );
        }
        let Some(table) = self.table.filter(|_| schema.has_columns()) else { return warnings };
        warnings.extend(find_split_number(table).map(ParseWarning::PossibleSplitNumber));
        warnings.extend(
            table
                .picard_metrics
                .map(|metrics| metrics.library_count)
                .filter(|&count| count > 1)
                .map(ParseWarning::PooledLibraries),
        );

        let is_filter = |column| schema.filters.iter().any(|filter| filter.get_column() == column);
        let is_unused = |index| schema.get_column_role(index) == ColumnRole::Ignored && !is_filter(index);
        let unused: Vec<_> = table
            .columns
            .iter()
            .filter(|column| {
                is_unused(column.index)
                    && (column.kind != ValueKind::Empty || !column.name.is_empty() || !table.is_complete)
            })
            .collect();
        let is_open_question = !table.has_preset_format() && options.count_column.is_none();
        let may_hold_counts = is_open_question
            && unused.iter().any(|column| {
                column.kind == ValueKind::Integer
                    && !table.is_row_number(column)
                    && !column.has_keyword(|keyword| keyword.is_nominal() || keyword == Keyword::Time)
            });
        let get_name = |column: usize| {
            Some(schema.get_column_name(column))
                .filter(|name| !name.is_empty())
                .unwrap_or_else(|| schema.describe_column(column))
        };
        warnings.extend((!unused.is_empty()).then(|| ParseWarning::UnusedColumns {
            names: unused.iter().map(|column| get_name(column.index)).collect(),
            may_hold_counts,
        }));
        let is_ungrouped =
            matches!(schema.format, Format::Labels | Format::Table) && schema.sample_column.is_none();
        let group = unused.iter().find(|column| {
            is_ungrouped
                && column.keyword == Some(Keyword::Group)
                && column.has_repeats()
                && column.distinct_count > 1
        });
        warnings.extend(group.map(|column| ParseWarning::GroupColumn(get_name(column.index))));
        warnings
    }
}

fn infer_entity_kind(table: &TableSample, schema: &InputSchema) -> EntityKind {
    let label = schema.get_label_columns().last().map(|&column| &table.columns[column]);
    let (by_name, type_likeness) = match schema.get_orientation() {
        Some(Orientation::Columns) => (
            None,
            names::measure_mean_likeness(
                schema.get_count_columns().iter().map(|&column| &schema.header[column]),
            ),
        ),
        orientation => (
            label.and_then(|label| keywords::infer_entity_kind(&label.name)),
            label.filter(|_| orientation.is_some()).map_or(0.0, |label| label.type_likeness),
        ),
    };
    let by_format = (schema.format == Format::Text).then_some(EntityKind::Words);
    by_format
        .or(table.preset.and_then(|preset| preset.entity_kind))
        .or((type_likeness > 0.8).then_some(EntityKind::Species))
        .or(by_name)
        .unwrap_or_default()
}

/// Returns the filter for records of species whose label says that nothing was observed. It does not depend on
/// the sampled rows, since the first such record may lie below them.
fn build_empty_record_filter(schema: &InputSchema) -> Option<RowFilter> {
    let Shape::Records(RecordShape { labels, unit: None, .. }) = &schema.shape else { return None };
    let &[column] = &labels[..] else { return None };
    (schema.entity_kind == EntityKind::Species).then_some(RowFilter::ExcludeEmptyRecords { column })
}

/// Returns the first line like `Parus major 12 345`, where few labels end in a number.
fn find_split_number(table: &TableSample) -> Option<u64> {
    let ends_in_number = |row: &&Row| {
        let mut words = split_words(row.get_text(0)).rev();
        words.next().is_some_and(|last| last.len() <= 3 && number::is_number(last))
            && words.next().is_some_and(|word| !word.ends_with(b"."))
    };
    let rows: Vec<&Row> = table
        .iter_body()
        .filter(|row| table.base_schema.dialect == Some(Dialect::LastSpace) && row.kind == RowKind::Data)
        .filter(ends_in_number)
        .collect();
    rows.first()
        .filter(|_| rows.len() < table.count_rows() && rows.iter().all(|row| row.get_text(1).len() == 3))
        .map(|row| row.line)
}
