//! Counts samples without labels: lists of counts, and spectra.

use std::collections::BTreeMap;

use unseen_stats::{CensoredTail, Spectrum, SpectrumError};

use super::samples::SampleRouter;
use super::table::{RowSink, locate_error};
use crate::count::{Histogram, Target, Truncation, UnlabeledCounts};
use crate::excerpt::to_excerpt;
use crate::row::Row;
use crate::{
    DatasetBuilder, InputError, InputErrorKind, InputSchema, ParseWarning, SkipReason, keywords, number,
};

/// By default, Jellyfish adds all higher counts to this row.
const JELLYFISH_OVERFLOW: u64 = 10_001;
/// Picard halves its counts of reads to get pairs, so mates that are missing can make them differ slightly
/// from the histogram. The tolerance is one part in this many.
const PAIR_TOLERANCE: u64 = 200;

/// Reads one count from each row.
pub struct CountSink<'a> {
    router: SampleRouter<'a>,
    samples: Vec<(Target, Histogram)>,
}

impl<'a> CountSink<'a> {
    pub fn new(schema: &'a InputSchema, builder: &'a mut DatasetBuilder) -> Self {
        Self { router: SampleRouter::new(schema, builder), samples: vec![] }
    }
}

impl RowSink for CountSink<'_> {
    fn add_row(&mut self, row: &Row, counts: &[u64]) -> Result<Option<SkipReason>, InputError> {
        let (index, target) = self.router.find_row_sample(row)?;
        if index == self.samples.len() {
            self.samples.push((target, Histogram::default()));
        }
        if self.router.has_incidence_counts()
            && !self
                .router
                .check_incidence((index, target), counts[0])
                .map_err(|kind| kind.at_line(row.line))?
        {
            return Ok(Some(SkipReason::Header));
        }
        self.samples[index].1.add_count(counts[0]);
        Ok(None)
    }

    fn finish(&mut self, _: &mut Vec<ParseWarning>) -> Result<(), InputError> {
        for (target, histogram) in self.samples.drain(..) {
            let rows = histogram.into_rows().filter(|&(_, type_count)| type_count > 0).collect();
            self.router
                .builder
                .set_unlabeled(target, UnlabeledCounts { rows, truncation: Truncation::Complete });
        }
        Ok(())
    }
}

/// Reads x and n_x from each row. A row such as `>100 846` is a censored tail.
pub struct SpectrumSink<'a> {
    schema: &'a InputSchema,
    frequency_column: usize,
    router: SampleRouter<'a>,
    samples: Vec<(Target, SpectrumRows)>,
}

#[derive(Default)]
struct SpectrumRows {
    rows: BTreeMap<u64, u64>,
    /// The tail row, with its line.
    tail: Option<(CensoredTail, u64)>,
}

impl<'a> SpectrumSink<'a> {
    pub fn new(schema: &'a InputSchema, frequency_column: usize, builder: &'a mut DatasetBuilder) -> Self {
        Self { schema, frequency_column, router: SampleRouter::new(schema, builder), samples: vec![] }
    }

    fn add_frequency(
        &mut self,
        row: &Row,
        sample: (usize, Target),
        type_count: u64,
    ) -> Result<Option<SkipReason>, InputErrorKind> {
        let (cell, spectrum) = (row.get_cell(self.frequency_column), &mut self.samples[sample.0].1);
        if let Some(after) = number::parse_tail(cell.as_text()) {
            let previous = spectrum.tail.replace((CensoredTail { after, types: Some(type_count) }, row.line));
            return if previous.is_some() { Err(InputErrorKind::SecondTail) } else { Ok(None) };
        }
        let frequency = number::parse_count(number::strip_frequency_symbol(cell.as_text()))
            .or_else(|_| cell.parse_count());
        let frequency = frequency
            .map_err(|error| InputErrorKind::InvalidCount { value: to_excerpt(&cell.to_label()), error })?;
        if spectrum.rows.insert(frequency, type_count).is_some() {
            return Err(SpectrumError::RepeatedRow(frequency).into());
        }
        if self.router.has_incidence_counts() {
            self.router.check_incidence(sample, if type_count > 0 { frequency } else { 0 })?;
        }
        Ok((frequency == 0 && type_count > 0).then_some(SkipReason::ZeroFrequency))
    }
}

impl RowSink for SpectrumSink<'_> {
    fn add_row(&mut self, row: &Row, counts: &[u64]) -> Result<Option<SkipReason>, InputError> {
        if keywords::is_total_label(row.get_text(self.frequency_column)) {
            return Ok(Some(SkipReason::Total));
        }
        let (index, target) = self.router.find_row_sample(row)?;
        if index == self.samples.len() {
            self.samples.push((target, SpectrumRows::default()));
        }
        self.add_frequency(row, (index, target), counts[0])
            .map_err(|kind| locate_error(kind, self.schema, row, self.frequency_column))
    }

    fn finish(&mut self, warnings: &mut Vec<ParseWarning>) -> Result<(), InputError> {
        for (target, mut spectrum) in self.samples.drain(..) {
            let truncation = spectrum.resolve_truncation(self.schema, warnings)?;
            self.router.builder.set_unlabeled(
                target,
                UnlabeledCounts { rows: spectrum.rows.into_iter().collect(), truncation },
            );
        }
        Ok(())
    }
}

impl SpectrumRows {
    fn resolve_truncation(
        &mut self,
        schema: &InputSchema,
        warnings: &mut Vec<ParseWarning>,
    ) -> Result<Truncation, InputError> {
        if let Some((tail, line)) = self.tail {
            return match Spectrum::new(self.rows.clone(), Some(tail), None) {
                Err(error @ (SpectrumError::RowInTail { .. } | SpectrumError::NoKnownRows)) => {
                    Err(InputErrorKind::from(error).at_line(line))
                }
                _ => Ok(Truncation::Tail(tail)),
            };
        }
        // The builder reports an empty or oversized spectrum.
        let Ok(listed) = Spectrum::complete(self.rows.clone()) else { return Ok(Truncation::Complete) };
        let actual = listed.individuals();
        if let Some(expected) = schema
            .expected_pairs
            .filter(|&expected| expected.abs_diff(actual) > 1 + expected / PAIR_TOLERANCE)
        {
            return Err(InputErrorKind::IncompleteHistogram { expected, actual }.into());
        }
        let may_be_truncated = schema.may_be_truncated && schema.units.is_none();
        if let Some((frequency, type_count)) = find_overflow_bin(&listed).filter(|_| may_be_truncated) {
            warnings.push(ParseWarning::OverflowRow(frequency));
            self.rows.split_off(&frequency);
            return Ok(Truncation::Tail(CensoredTail { after: frequency - 1, types: Some(type_count) }));
        }
        let last_listed = self.rows.last_key_value().map_or(0, |(&frequency, _)| frequency);
        Ok(match schema.individuals {
            Some(individuals) if individuals > actual => {
                Truncation::Tail(CensoredTail { after: last_listed, types: None })
            }
            // A table that ends by listing a zero was not truncated.
            None if may_be_truncated && listed.get_count(last_listed) > 0 => Truncation::Unknown,
            _ => Truncation::Complete,
        })
    }
}

/// Returns the last row if it holds all higher counts too: it has far more types than the rows before it.
fn find_overflow_bin(spectrum: &Spectrum) -> Option<(u64, u64)> {
    let (&(frequency, type_count), earlier) = spectrum.rows().split_last()?;
    let recent_maximum = earlier.iter().rev().take(3).map(|row| row.1).max()?;
    (earlier.len() >= 9 && (frequency == JELLYFISH_OVERFLOW || type_count >= 10 + 4 * recent_maximum))
        .then_some((frequency, type_count))
}
