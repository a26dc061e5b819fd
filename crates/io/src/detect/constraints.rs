//! The user's options and a format's preset, resolved to the columns of one table.

use unicase::UniCase;

use super::profile::{ColumnProfile, ValueKind};
use super::ranks::RankSelection;
use super::table::TableSample;
use crate::excerpt::to_excerpt;
use crate::preset::{ColumnKeys, Preset};
use crate::{
    Format, InputErrorKind, Options, Orientation, RankEncoding, RankFilter, RowFilter, Separator, SkipReason,
};

/// What every candidate for a table must satisfy. `None` and empty lists constrain nothing.
#[derive(Default)]
pub struct Constraints {
    pub format: Option<Format>,
    pub labels: Vec<usize>,
    pub count: Option<usize>,
    pub last_count: Option<usize>,
    pub sample: Option<usize>,
    pub unit: Option<usize>,
    pub individual: Option<usize>,
    pub ignored: Vec<usize>,
    pub orientation: Option<Orientation>,
    /// The first column of a preset's matrix, from which every numeric column holds counts.
    pub preset_counts_start: Option<usize>,
    pub list_separator: Option<Separator>,
    pub missing_count: Option<u64>,
    pub rank: Option<RankFilter>,
    pub conditions: Vec<RowFilter>,
}

impl Constraints {
    pub fn resolve(table: &TableSample, options: &Options) -> Result<Self, InputErrorKind> {
        let resolve_one = |selector: &Option<String>| {
            selector.as_deref().map(|selector| find_column(table, selector)).transpose()
        };
        let resolve_all = |selectors: &[String]| {
            selectors.iter().map(|selector| find_column(table, selector)).collect::<Result<Vec<_>, _>>()
        };
        let mut constraints = Self {
            format: options.format.or((!options.tokenizer.counts_single_words()).then_some(Format::Text)),
            labels: resolve_all(&options.label_columns)?,
            count: resolve_one(&options.count_column)?,
            last_count: resolve_one(&options.last_count_column)?,
            sample: resolve_one(&options.sample_column)?,
            unit: resolve_one(&options.unit_column)?,
            ignored: resolve_all(&options.ignored_columns)?,
            orientation: options.orientation,
            list_separator: options.list_separator,
            missing_count: options.missing_count,
            conditions: resolve_conditions(table, options)?,
            ..Self::default()
        };
        constraints.ignored.sort_unstable();
        constraints.ignored.dedup();
        constraints.check_roles()?;
        let requested_rank = options.rank.filter(|_| table.only_rank != options.rank);
        let lineage_or_rank_column =
            match table.taxonomy.select(table.iter_body(), table.is_complete, requested_rank)? {
                Some(RankSelection::Filter(filter)) => {
                    constraints.rank = Some(filter);
                    (filter.encoding == RankEncoding::Lineage).then_some(filter.column)
                }
                Some(RankSelection::Column(column)) => Some(column),
                None => None,
            };
        if let Some(column) = lineage_or_rank_column {
            if !constraints.labels.is_empty() && !constraints.labels.contains(&column) {
                return Err(InputErrorKind::UnusableOption {
                    option: "rank",
                    reason: "it selects the labels, and another column was chosen for them",
                });
            }
            let binomial = table.find_binomial_columns().filter(|columns| columns[1] == column);
            constraints.labels = binomial.map_or(vec![column], Vec::from);
        }
        if let Some(preset) = &table.preset {
            constraints.add_defaults(table, preset);
        }
        Ok(constraints)
    }

    fn check_roles(&self) -> Result<(), InputErrorKind> {
        let last_count = self.last_count.filter(|&last| Some(last) != self.count);
        let singles = [self.count, last_count, self.sample, self.unit].into_iter().flatten();
        let mut columns: Vec<usize> =
            singles.chain(self.labels.iter().copied()).chain(self.ignored.iter().copied()).collect();
        columns.sort_unstable();
        match () {
            _ if columns.array_windows().any(|[a, b]| a == b) => Err(InputErrorKind::DuplicateRole),
            _ if self.last_count.is_some() && self.last_count < self.count => {
                Err(InputErrorKind::ReversedColumns)
            }
            _ => Ok(()),
        }
    }

    /// Fills in the preset's roles, as far as they are compatible with the user's.
    fn add_defaults(&mut self, table: &TableSample, preset: &Preset) {
        let find = |constraints: &Self, alternatives: ColumnKeys| {
            let resolve = |alternative: &&str| {
                alternative
                    .split('+')
                    .map(|key| table.find_column(key).filter(|&column| constraints.is_free(column)))
                    .collect::<Option<Vec<_>>>()
            };
            let present: Vec<Vec<usize>> = alternatives.iter().filter_map(resolve).collect();
            let is_filled = |columns: &&Vec<usize>| {
                columns.iter().all(|&column| table.columns[column].kind != ValueKind::Empty)
            };
            present.iter().find(is_filled).or(present.first()).cloned().unwrap_or_default()
        };
        let needs_matrix = self.orientation.is_some() || self.last_count.is_some();
        let is_compatible = match preset.format {
            Some(Format::Matrix) => self.count.is_none() || needs_matrix,
            Some(Format::Counts) => self.labels.is_empty() && self.unit.is_none() && !needs_matrix,
            Some(Format::Labels) => self.count.is_none() && !needs_matrix,
            _ => !needs_matrix,
        };
        let count = find(self, preset.count).first().copied();
        let preset_format = preset.format.filter(|_| is_compatible).map(|format| {
            if format == Format::Table && count.or(self.count).is_none() { Format::Labels } else { format }
        });
        self.format = self.format.or(preset_format);
        let is_matrix_allowed = matches!(self.format, Some(Format::Matrix | Format::Incidence));
        if let Some((orientation, first)) = preset.matrix.filter(|_| is_matrix_allowed) {
            (self.orientation, self.preset_counts_start) =
                (self.orientation.or(Some(orientation)), Some(first));
        }
        if self.labels.is_empty()
            && self.format != Some(Format::Counts)
            && (self.unit.is_none() || self.orientation != Some(Orientation::Columns))
        {
            self.labels = find(self, preset.labels);
            self.list_separator = self.list_separator.or(preset.list_separator.map(Separator::Byte));
        }
        if !matches!(self.format, Some(Format::Labels | Format::Text | Format::Matrix)) && !needs_matrix {
            self.count = self.count.or(count);
        }
        let sample = find(self, preset.sample).first().copied();
        self.sample = self.sample.or(sample.filter(|_| !needs_matrix));
        self.individual = find(self, preset.individual).first().copied().filter(|_| self.count.is_none());
        self.missing_count =
            self.missing_count.or(preset.missing_count.filter(|_| self.count.is_some() && !needs_matrix));
    }

    /// Whether no constraint gives the column a role or rules one out.
    pub fn is_free(&self, column: usize) -> bool {
        let is_rank = self.rank.is_some_and(|filter| {
            filter.column == column && matches!(filter.encoding, RankEncoding::Name | RankEncoding::Depth)
        });
        !([self.count, self.last_count, self.sample, self.unit, self.individual].contains(&Some(column))
            || self.labels.contains(&column)
            || self.ignored.binary_search(&column).is_ok()
            || is_rank)
    }

    pub fn iter_free<'t>(&self, table: &'t TableSample) -> impl Iterator<Item = &'t ColumnProfile> + Clone {
        table.columns.iter().filter(|column| self.is_free(column.index))
    }

    /// Whether a candidate of this format is allowed, if it also has the constrained columns.
    pub fn allows(&self, format: Format) -> bool {
        self.format.is_none_or(|required| required == format)
    }

    /// Whether the constraints call for a matrix.
    pub fn requires_matrix(&self) -> bool {
        self.format == Some(Format::Matrix) || self.orientation.is_some() || self.last_count.is_some()
    }

    /// Whether the constraints call for records with labels.
    pub fn requires_records(&self) -> bool {
        self.list_separator.is_some() || self.missing_count.is_some()
    }
}

/// Resolves a position from 1, or else a name: exactly, or in any letter case.
fn find_column(table: &TableSample, selector: &str) -> Result<usize, InputErrorKind> {
    let (selector, header) = (selector.trim(), &table.base_schema.header);
    let by_position = selector
        .parse::<usize>()
        .ok()
        .and_then(|position| position.checked_sub(1))
        .filter(|&index| index < header.len());
    let find = |is_equal: fn(&str, &str) -> bool| {
        header.iter().position(|name| !name.is_empty() && is_equal(&String::from_utf8_lossy(name), selector))
    };
    by_position
        .or_else(|| find(|a, b| a == b))
        .or_else(|| find(|a, b| UniCase::new(a) == UniCase::new(b)))
        .ok_or_else(|| {
            let known = (0..header.len()).map(|column| {
                Some(table.base_schema.get_column_name(column))
                    .filter(|name| !name.is_empty())
                    .unwrap_or_else(|| (column + 1).to_string())
            });
            InputErrorKind::UnknownName {
                kind: "column",
                name: to_excerpt(selector.as_bytes()),
                known: known.collect(),
            }
        })
}

/// Merges the conditions of one kind on one column into a filter.
fn resolve_conditions(table: &TableSample, options: &Options) -> Result<Vec<RowFilter>, InputErrorKind> {
    let mut groups: Vec<((usize, bool), Vec<String>)> = vec![];
    for condition in &options.conditions {
        let key = (find_column(table, &condition.column)?, condition.is_negated);
        match groups.iter_mut().find(|group| group.0 == key) {
            Some((_, values)) => {
                values.extend((!values.contains(&condition.value)).then(|| condition.value.clone()))
            }
            None => groups.push((key, vec![condition.value.clone()])),
        }
    }
    let reason = SkipReason::Condition;
    let to_filter = |((column, is_negated), values)| {
        if is_negated {
            RowFilter::Exclude { column, values, reason }
        } else {
            RowFilter::Include { column, values, reason }
        }
    };
    Ok(groups.into_iter().map(to_filter).collect())
}
