//! The sampled rows of an input as one table: a dialect, a header and a body.

use std::rc::Rc;

use super::features::{FeatureEvidence, find_feature_evidence};
use super::header::Header;
use super::picard_metrics::DuplicationMetrics;
use super::profile::{ColumnProfile, ValueKind};
use super::ranks::Taxonomy;
use super::score::Score;
use super::summary::are_nearly_all;
use crate::keywords::{self, Keyword};
use crate::preset::Preset;
use crate::row::{Row, RowKind};
use crate::syntax::classify_syntax;
use crate::{Dialect, Format, InputSchema, Rank, RowFilter, Shape};

/// The columns are profiled from about this many cells, and from at least `MIN_PROFILED_ROWS` rows.
const MAX_PROFILED_CELLS: usize = 40_000;
const MIN_PROFILED_ROWS: usize = 8;

pub struct TableSample {
    /// All sampled rows, with comments and titles.
    pub rows: Rc<[Row]>,
    /// The indices in `rows` of the body's rows that were profiled.
    pub body: Vec<usize>,
    pub columns: Vec<ColumnProfile>,
    /// Whether any column holds things that are classified: sentences, images or recordings.
    pub has_examples: bool,
    /// Whether any column of text has a repeated value.
    pub has_repeated_text: bool,
    pub fraction_column_count: usize,
    pub feature_evidence: Option<FeatureEvidence>,
    /// The fields that do not depend on the columns' roles.
    pub base_schema: InputSchema,
    pub preset: Option<Preset>,
    pub taxonomy: Taxonomy,
    /// The rank of all rows, if the format states it.
    pub only_rank: Option<Rank>,
    pub picard_metrics: Option<DuplicationMetrics>,
    /// Whether `rows` is the whole input.
    pub is_complete: bool,
    /// The score of the dialect and the header.
    pub score: Score,
}

impl TableSample {
    pub fn new(
        rows: Rc<[Row]>,
        dialect: Option<Dialect>,
        header: Header,
        is_complete: bool,
        score: Score,
    ) -> Self {
        let width = header.names.len();
        let base_schema = InputSchema {
            dialect,
            header: header.names,
            header_row_count: header.row_count,
            header_lines: header.lines,
            body_start: header.body_start,
            skips_totals: true,
            skips_footers: true,
            ..InputSchema::new(Format::Text, Shape::Text { column: None })
        };
        // Totals and footers would distort the profiles.
        let is_summary = |row: &Row| {
            let label = row.get_text(0);
            let is_total = keywords::is_total_label(label)
                || keywords::is_margin_label(label)
                || keywords::is_bookkeeping_label(label);
            width > 1 && (is_total || row.measure_width() == 1 && row.count_words() > 3)
        };
        let in_body = (0..rows.len()).filter(|&index| {
            rows[index].kind == RowKind::Data && classify_syntax(&rows[index], &base_schema).is_none()
        });
        let mut body: Vec<usize> =
            in_body.take(MIN_PROFILED_ROWS.max(MAX_PROFILED_CELLS / width.max(1))).collect();
        if body.iter().filter(|&&index| !is_summary(&rows[index])).nth(1).is_some() {
            let (first, last) = (body[0], body[body.len() - 1]);
            // In a list of words, `total` is one of them.
            body.retain(|&index| {
                !is_summary(&rows[index]) || width == 2 && first < index && index + 1 < last
            });
        }
        let body_rows: Vec<&Row> = body.iter().map(|&index| &rows[index]).collect();
        let mut columns: Vec<_> = base_schema
            .header
            .iter()
            .enumerate()
            .map(|(index, name)| ColumnProfile::new(index, name.clone(), &body_rows))
            .collect();
        header.physical_unit_columns.into_iter().for_each(|index| columns[index].has_physical_unit = true);
        // Samples may be named A to F, or N and S.
        let is_letter = |column: &ColumnProfile| column.name.len() == 1 && column.kind == ValueKind::Integer;
        if width > 2
            && columns.iter().filter(|column| is_letter(column) && column.name != b"%").nth(1).is_some()
        {
            columns
                .iter_mut()
                .filter(|column| is_letter(column) && column.name != b"%")
                .for_each(|column| column.keyword = None);
        }
        let taxonomy = Taxonomy::find(&columns, &body_rows);
        Self {
            rows,
            body,
            has_examples: columns.iter().any(|column| column.is_sentences || column.is_media_files),
            feature_evidence: find_feature_evidence(&columns),
            fraction_column_count: columns.iter().filter(|column| column.kind == ValueKind::Fraction).count(),
            has_repeated_text: columns
                .iter()
                .any(|column| column.kind == ValueKind::Text && column.has_repeats()),
            columns,
            base_schema,
            preset: None,
            taxonomy,
            only_rank: None,
            picard_metrics: None,
            is_complete,
            score,
        }
    }

    /// Applies the row rules and the metadata of `preset`, and keeps its roles as defaults.
    pub fn with_preset(mut self, preset: Preset) -> Self {
        use crate::preset::RowRule::*;
        let to_strings = |values: &[&str]| values.iter().map(|&value| value.to_owned()).collect();
        for rule in preset.rules {
            let (Exclude(key, ..) | RequireDigits(key, _) | KeepOneOf(key, ..)) = rule;
            let Some(column) = self.find_column(key) else { continue };
            let occurs = |value: &&&str| self.iter_body().any(|row| row.get_text(column) == value.as_bytes());
            let filter = match *rule {
                Exclude(_, values, reason) => {
                    Some(RowFilter::Exclude { column, values: to_strings(values), reason })
                }
                RequireDigits(_, reason) => Some(RowFilter::RequireDigits { column, reason }),
                KeepOneOf(_, values, reason) => values.iter().find(occurs).map(|value| RowFilter::Include {
                    column,
                    values: to_strings(&[value]),
                    reason,
                }),
            };
            self.base_schema.filters.extend(filter);
        }
        if preset.format.is_some() {
            self.taxonomy.nested = preset
                .rank
                .and_then(|(key, encoding)| Some((self.find_column(key)?, encoding)))
                .or(self.taxonomy.nested.filter(|_| preset.labels.len() == 1));
        }
        self.base_schema.origin = Some(preset.origin.to_owned()).filter(|origin| !origin.is_empty());
        Self { preset: Some(preset), ..self }
    }

    pub fn iter_body(&self) -> impl ExactSizeIterator<Item = &Row> + Clone {
        self.body.iter().map(|&index| &self.rows[index])
    }

    pub fn count_rows(&self) -> usize {
        self.body.len()
    }

    /// Whether a preset states the format, so that detection does not choose it.
    pub fn has_preset_format(&self) -> bool {
        self.preset.is_some_and(|preset| preset.format.is_some())
    }

    pub fn has_header(&self) -> bool {
        self.columns.iter().any(|column| !column.name.is_empty())
    }

    /// Returns the first column whose name has this key, or the one at a position such as `#1`.
    pub fn find_column(&self, key: &str) -> Option<usize> {
        const MAX_SEARCHED_COLUMNS: usize = 500;
        if let Some(position) = key.strip_prefix('#') {
            return position
                .parse::<usize>()
                .ok()?
                .checked_sub(1)
                .filter(|&index| index < self.columns.len());
        }
        self.columns
            .iter()
            .take(MAX_SEARCHED_COLUMNS)
            .position(|column| keywords::to_key(&column.name) == key)
    }

    /// Returns a column of genera, and a column of species that holds only epithets.
    pub fn find_binomial_columns(&self) -> Option<[usize; 2]> {
        let find = |key| self.find_column(key).filter(|&column| self.columns[column].kind == ValueKind::Text);
        let (genus, species) = (
            ["genus", "genera", "genre", "gattung"].into_iter().find_map(find)?,
            find("species").or_else(|| find("specificepithet"))?,
        );
        let epithets = self.iter_body().map(|row| row.get_cell(species)).filter(|cell| !cell.is_missing());
        are_nearly_all(epithets, |cell| cell.as_text().first().is_some_and(u8::is_ascii_lowercase))
            .then_some([genus, species])
    }

    /// Whether the column numbers the rows. A few rows could count 1, 2, 3 by coincidence, so they need a second sign.
    pub fn is_row_number(&self, column: &ColumnProfile) -> bool {
        let is_unnamed_index = column.index == 0 && column.name.is_empty() && self.has_header();
        let has_second_sign = || {
            let is_list_marker =
                self.iter_body().take(1).any(|row| row.get_text(column.index).ends_with(b"."));
            let labels_repeat = self.has_repeated_text || self.has_examples;
            let is_named_as_count =
                column.has_keyword(|keyword| matches!(keyword, Keyword::Count | Keyword::PartialCount));
            let is_long = column.counts.len() > 4
                && (column.index == 0
                    || !self.has_header() && self.columns.len() > 2
                    || column.counts.len() > 9
                    || labels_repeat);
            is_long
                || column.keyword == Some(Keyword::Identifier)
                || !is_named_as_count
                    && column.index == 0
                    && (self.columns.len() > 2 || is_list_marker || labels_repeat)
        };
        self.columns.len() > 1
            && column.kind == ValueKind::Integer
            && (is_unnamed_index && !column.has_repeats() && self.columns.len() > 2
                || column.is_consecutive()
                    && (is_unnamed_index
                        || (column.counts[0] <= 1 || column.counts.len() > 5) && has_second_sign()))
    }
}
