//! Counts rows that have a label and perhaps a count. Repeated labels add up.

use super::samples::{SampleRouter, build_label};
use super::table::{RowSink, locate_error};
use crate::count::{LabelCounter, Target};
use crate::excerpt::to_excerpt;
use crate::row::{Cell, Row};
use crate::{
    DatasetBuilder, Format, InputError, InputErrorKind, InputSchema, ParseWarning, RecordShape, SkipReason,
};

pub struct RecordSink<'a> {
    counter: RecordCounter<'a>,
    /// Holds a label that is joined from several cells.
    label_buffer: Vec<u8>,
}

struct RecordCounter<'a> {
    schema: &'a InputSchema,
    shape: &'a RecordShape,
    router: SampleRouter<'a>,
    /// Each individual that has been counted, with its sample and its label.
    individuals: LabelCounter,
    /// The first label and the number of rows, until a second label occurs.
    only_label: Option<(Vec<u8>, u64)>,
}

impl<'a> RecordSink<'a> {
    pub fn new(schema: &'a InputSchema, shape: &'a RecordShape, builder: &'a mut DatasetBuilder) -> Self {
        let only_label = (schema.requires_two_labels).then(|| (vec![], 0));
        let router = SampleRouter::new(schema, builder);
        let counter =
            RecordCounter { schema, shape, router, individuals: LabelCounter::default(), only_label };
        Self { counter, label_buffer: vec![] }
    }
}

impl RecordCounter<'_> {
    #[inline(always)]
    fn add_label(
        &mut self,
        row: &Row,
        label: &[u8],
        sample: (usize, Target),
        target: Target,
        count: u64,
    ) -> Result<Option<SkipReason>, InputErrorKind> {
        if self.shape.is_na_missing && label == b"NA" {
            return Ok(Some(SkipReason::NoLabel));
        }
        // An unclosed quotation mark has swallowed the lines below.
        if row.is_multiline && label.contains(&b'\n') && self.shape.count.is_some() {
            return Err(InputErrorKind::OpenQuote);
        }
        if let Some(column) = self.shape.individual {
            let known_count = self.individuals.get_entries().len();
            let key = [&sample.0.to_le_bytes()[..], &row.get_cell(column).to_label(), b"\t", label].concat();
            if (self.individuals.intern(&key)? as usize) < known_count {
                return Ok(Some(SkipReason::SameIndividual));
            }
        }
        match &mut self.only_label {
            None => {}
            Some((first, row_count)) if *row_count == 0 || first == label => {
                (*first, *row_count) = (label.to_vec(), *row_count + 1)
            }
            only_label => *only_label = None,
        }
        if self.router.has_incidence_counts() && !self.router.check_incidence(sample, count)? {
            return Ok(Some(SkipReason::Header));
        }
        match count {
            0 => {}
            _ if self.schema.format == Format::Labels => {
                self.router.builder.add_observation(label, label.len(), target)?
            }
            _ => self.router.builder.add_count(label, target, count)?,
        }
        Ok(None)
    }

    fn add_list(
        &mut self,
        row: &Row,
        separator: u8,
        sample: (usize, Target),
        target: Target,
        count: u64,
    ) -> Result<Option<SkipReason>, InputErrorKind> {
        let (cell, mut reason) = (row.get_cell(self.shape.labels[0]), Some(SkipReason::NoLabel));
        let mut add = |label: &[u8]| {
            self.add_label(row, label, sample, target, count).map(|skipped| reason = reason.and(skipped))
        };
        match cell {
            Cell::List(items) => items.iter().filter(|item| !item.is_empty()).try_for_each(add)?,
            cell => split_list(&cell.to_label(), separator).try_for_each(&mut add)?,
        }
        Ok(reason)
    }
}

impl RowSink for RecordSink<'_> {
    fn add_row(&mut self, row: &Row, counts: &[u64]) -> Result<Option<SkipReason>, InputError> {
        let Self { counter, label_buffer } = self;
        let label = build_label(row, &counter.shape.labels, counter.schema, label_buffer);
        let is_unnamed = |column: Option<usize>| column.is_some_and(|column| row.get_cell(column).is_empty());
        if let Err(reason) = label
            && (counter.shape.unit.is_none()
                || is_unnamed(counter.shape.unit)
                || is_unnamed(counter.schema.sample_column))
        {
            return Ok(Some(reason));
        }
        let sample = counter.router.find_row_sample(row)?;
        // A sampling unit counts even if it holds nothing.
        let target = match counter.shape.unit {
            None => sample.1,
            Some(column) => match &*row.get_cell(column).to_label() {
                [] => Err(InputErrorKind::MissingGroup("sampling unit")),
                name => counter.router.find_unit(sample, name),
            }
            .map_err(|kind| locate_error(kind, counter.schema, row, column))?,
        };
        let count = counts.first().copied().unwrap_or(1);
        let added = match (label, counter.shape.list_separator) {
            (Err(reason), _) => Ok(Some(reason)),
            (Ok(_), Some(separator)) => counter.add_list(row, separator, sample, target, count),
            (Ok(label), None) => counter.add_label(row, label, sample, target, count),
        };
        added.map_err(|kind| kind.at_line(row.line))
    }

    fn finish(&mut self, _: &mut Vec<ParseWarning>) -> Result<(), InputError> {
        match &self.counter.only_label {
            Some((label, 3..)) => Err(InputErrorKind::OneLabel(to_excerpt(label)).into()),
            _ => Ok(()),
        }
    }
}

/// Splits a cell such as `a|b` or `['a', 'b']` into its labels. A quoted label may contain `separator`.
pub fn split_list(cell: &[u8], separator: u8) -> impl Iterator<Item = &[u8]> {
    let brackets =
        [(b"[", b"]"), (b"{", b"}")].into_iter().find_map(|(open, close)| cell.strip_circumfix(open, close));
    let mut rest = brackets.unwrap_or(cell);
    let items = std::iter::from_fn(move || {
        rest = rest.trim_ascii_start();
        let quoted_length = match rest {
            [] => return None,
            [quote @ (b'\'' | b'"'), text @ ..] => memchr::memchr(*quote, text),
            _ => None,
        };
        let search_start = quoted_length.map_or(0, |length| length + 2);
        let end = memchr::memchr(separator, &rest[search_start..])
            .map_or(rest.len(), |offset| search_start + offset);
        let item = quoted_length.map_or(rest[..end].trim_ascii(), |length| &rest[1..=length]);
        rest = rest.get(end + 1..).unwrap_or_default();
        Some(item)
    });
    items.filter(|item| !item.is_empty())
}
