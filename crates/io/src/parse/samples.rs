//! Finds the sample, the sampling unit and the label of a row.

use unseen_stats::SpectrumError;

use super::table::locate_error;
use crate::count::{LabelCounter, Target};
use crate::row::Row;
use crate::taxonomy::truncate_lineage;
use crate::{
    DatasetBuilder, Format, InputError, InputErrorKind, InputSchema, RankEncoding, SkipReason, keywords,
};

pub struct SampleRouter<'a> {
    schema: &'a InputSchema,
    pub builder: &'a mut DatasetBuilder,
    /// The only sample, if rows do not name theirs.
    only_sample: Option<(usize, Target)>,
    /// The names of the sampling units, each prefixed by the index of its sample, and their targets.
    unit_names: LabelCounter,
    unit_targets: Vec<Target>,
    unit_key: Vec<u8>,
    /// For counts of sampling units: each sample's number of units, once it is known.
    unit_counts: Vec<Option<u64>>,
}

impl<'a> SampleRouter<'a> {
    pub fn new(schema: &'a InputSchema, builder: &'a mut DatasetBuilder) -> Self {
        Self {
            schema,
            builder,
            only_sample: None,
            unit_names: LabelCounter::default(),
            unit_targets: vec![],
            unit_key: vec![],
            unit_counts: vec![],
        }
    }

    /// Returns the sample that the row names, or the only one, with its index within the input.
    #[inline]
    pub fn find_row_sample(&mut self, row: &Row) -> Result<(usize, Target), InputError> {
        match self.only_sample {
            Some(sample) => Ok(sample),
            None => self.look_up_row_sample(row),
        }
    }

    fn look_up_row_sample(&mut self, row: &Row) -> Result<(usize, Target), InputError> {
        let Some(column) = self.schema.sample_column else {
            return Ok(*self.only_sample.insert(self.builder.find_sample(b"")?));
        };
        let sample = match &*row.get_cell(column).to_label() {
            [] => Err(InputErrorKind::MissingGroup("sample")),
            name => self.builder.find_sample(name),
        };
        sample.map_err(|kind| locate_error(kind, self.schema, row, column))
    }

    /// Returns the sampling unit `name` of a sample. Units of one name in different samples are different.
    pub fn find_unit(
        &mut self,
        (index, sample): (usize, Target),
        name: &[u8],
    ) -> Result<Target, InputErrorKind> {
        self.unit_key.clear();
        self.unit_key.extend((index as u32).to_le_bytes());
        self.unit_key.extend_from_slice(name);
        let unit = self.unit_names.intern(&self.unit_key)? as usize;
        if unit == self.unit_targets.len() {
            self.unit_targets.push(self.builder.add_unit(sample)?);
        }
        Ok(self.unit_targets[unit])
    }

    /// Whether counts are numbers of sampling units, which [`Self::check_incidence`] must see.
    pub fn has_incidence_counts(&self) -> bool {
        self.schema.is_incidence() && self.schema.format != Format::Incidence
    }

    /// Checks `count` against the sample's number of sampling units. Returns `false` if `count` is that number,
    /// which in the format `incidence-counts` comes first.
    pub fn check_incidence(
        &mut self,
        (index, sample): (usize, Target),
        count: u64,
    ) -> Result<bool, InputErrorKind> {
        self.unit_counts.resize(self.unit_counts.len().max(index + 1), None);
        let is_first = self.unit_counts[index].is_none();
        let states_units = is_first && self.schema.format == Format::IncidenceCounts;
        let units = *self.unit_counts[index].get_or_insert(if states_units {
            count
        } else {
            self.schema.units.unwrap_or(0)
        });
        if is_first {
            self.builder.add_unit_count(sample, units);
        }
        if count > units {
            Err(SpectrumError::CountExceedsUnits { count, units }.into())
        } else {
            Ok(!states_units)
        }
    }
}

/// Returns the label that `columns` make, using `buffer` if they must be joined, or why the row has none.
#[inline(always)]
pub fn build_label<'r>(
    row: &'r Row,
    columns: &[usize],
    schema: &InputSchema,
    buffer: &'r mut Vec<u8>,
) -> Result<&'r [u8], SkipReason> {
    if let Some(filter) = schema.rank.filter(|filter| filter.encoding == RankEncoding::Lineage) {
        return truncate_lineage(row.get_text(filter.column), filter.rank).ok_or(SkipReason::Unassigned);
    }
    let label = match columns {
        &[column] if let text @ [_, ..] = row.get_text(column) => text,
        _ => join_cells(row, columns, buffer),
    };
    if label.is_empty() || keywords::is_blank_label(label) { Err(SkipReason::NoLabel) } else { Ok(label) }
}

/// Joins cells with tabs, so that `a b` + `c` differs from `a` + `b c`. Returns nothing if all are empty.
pub fn join_cells<'b>(row: &Row, columns: &[usize], buffer: &'b mut Vec<u8>) -> &'b [u8] {
    buffer.clear();
    let is_plain = |&column: &usize| matches!(row.get_text(column), text @ [_, ..] if !text.contains(&b' '));
    // Single words, such as a genus and an epithet, make the same label as their joined form in another file.
    let separator = if columns.iter().all(is_plain) { b' ' } else { b'\t' };
    if columns.iter().any(|&column| !row.get_cell(column).is_empty()) {
        for &column in columns {
            buffer.extend_from_slice(&row.get_cell(column).to_label());
            buffer.push(separator);
        }
        buffer.pop();
    }
    buffer
}
