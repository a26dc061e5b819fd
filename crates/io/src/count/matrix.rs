//! The sparse matrix of counts by type and by sample or sampling unit.

use super::label_counter::MAX_TYPES;
use crate::InputErrorKind;

/// A shorter column is not worth compacting while it grows.
const MIN_COMPACTION_LENGTH: usize = 64;

/// Counts by type id, with a column for each sampling unit, or for each sample that has none. It holds no labels.
#[derive(Debug, Default)]
pub struct CountMatrix {
    columns: Vec<MatrixColumn>,
    entry_count: usize,
    /// The size at which the limit is next checked, if that is above the limit.
    next_check: usize,
}

/// The counts of one sampling unit, or of one sample.
#[derive(Debug)]
pub struct MatrixColumn {
    /// The index of the sample in `SampleNames`.
    pub sample: u32,
    /// Whether the column is one sampling unit of its sample, and not all of it.
    pub is_unit: bool,
    entries: Vec<(u32, u64)>,
    /// The length of `entries` when it was last sorted and free of duplicates.
    compacted_length: usize,
}

impl MatrixColumn {
    /// Returns each type's id and its count above zero, in order of id.
    pub fn get_entries(&self) -> &[(u32, u64)] {
        &self.entries
    }

    /// Sorts the entries and merges those of one type. Returns the number of entries removed.
    fn compact(&mut self) -> usize {
        let length = self.entries.len();
        if length > self.compacted_length {
            self.entries.sort_by_key(|entry| entry.0);
            self.entries.dedup_by(|next, kept| {
                let is_duplicate = next.0 == kept.0;
                kept.1 = kept.1.saturating_add(if is_duplicate { next.1 } else { 0 });
                is_duplicate
            });
            self.compacted_length = self.entries.len();
        }
        length - self.entries.len()
    }
}

impl CountMatrix {
    /// Returns the columns in the order in which they were added.
    pub fn get_columns(&self) -> &[MatrixColumn] {
        &self.columns
    }

    /// Returns the index of the new column.
    pub(super) fn add_column(&mut self, sample: u32, is_unit: bool) -> Result<u32, InputErrorKind> {
        self.columns.push(MatrixColumn { sample, is_unit, entries: vec![], compacted_length: 0 });
        self.check_size()?;
        Ok(self.columns.len() as u32 - 1)
    }

    #[inline(always)]
    pub(super) fn add_count(&mut self, column: u32, type_id: u32, count: u64) -> Result<(), InputErrorKind> {
        let column = &mut self.columns[column as usize];
        // Duplicates only arise once the ids stop ascending.
        let is_compact = column.compacted_length == column.entries.len()
            && column.entries.last().is_none_or(|last| last.0 < type_id);
        column.entries.push((type_id, count));
        self.entry_count += 1;
        if is_compact {
            column.compacted_length += 1;
        } else if column.entries.len() >= MIN_COMPACTION_LENGTH.max(2 * column.compacted_length) {
            self.entry_count -= column.compact();
        }
        self.check_size()
    }

    pub(super) fn compact(&mut self) {
        self.entry_count -= self.columns.iter_mut().map(MatrixColumn::compact).sum::<usize>();
    }

    /// A column takes the memory of about three entries.
    fn measure_size(&self) -> usize {
        self.entry_count.max(3 * self.columns.len())
    }

    #[inline(always)]
    fn check_size(&mut self) -> Result<(), InputErrorKind> {
        if self.measure_size() > MAX_TYPES.max(self.next_check) {
            self.compact();
            self.next_check = self.measure_size() + MAX_TYPES / 4;
            if self.measure_size() > MAX_TYPES {
                return Err(InputErrorKind::TooManyTypes(MAX_TYPES));
            }
        }
        Ok(())
    }
}
