//! Skips rows that sum other rows. "total" is also a word, so a row's count must confirm its name.

use crate::row::Row;
use crate::{
    InputError, InputErrorKind, InputSchema, Orientation, ParseWarning, SkipReason, keywords, number,
};

/// After this many rows, a last row that equals their sum is their total whatever its name.
const MIN_ROWS_FOR_UNNAMED_TOTAL: u64 = 8;

pub enum Decision {
    Count,
    Skip(SkipReason),
    /// The filter keeps the row, since its fate depends on the rows that follow.
    Hold,
}

pub struct HeldRow {
    pub row: Row,
    pub counts: Vec<u64>,
}

/// What the latest row is if no other follows it.
enum LastRow {
    Skipped(Box<HeldRow>, SkipReason),
    PossibleTotal(u64),
    WrongTotal(InputError),
}

#[derive(Default)]
pub struct TotalRowFilter {
    /// Without this, totals are counted, and only get a warning.
    skips_totals: bool,
    /// Whether rows have labels. Otherwise only a total's own name identifies it.
    has_labels: bool,
    /// This many cells at the start of a row may hold its name.
    name_width: usize,
    /// The column of labels in a matrix with its types in rows.
    type_column: Option<usize>,
    row_count: u64,
    sum: u64,
    maximum: u64,
    /// The sum at the last total or subtotal.
    subtotaled_sum: u64,
    /// The lines of the last two rows.
    previous_lines: [u64; 2],
    /// A row named as a total that comes before all others.
    leading_total: Option<HeldRow>,
    last_row: Option<LastRow>,
}

fn add_counts(counts: &[u64]) -> u64 {
    counts.iter().fold(0, |sum, &count| sum.saturating_add(count))
}

impl TotalRowFilter {
    pub fn new(schema: &InputSchema) -> Self {
        let labels = schema.get_label_columns();
        Self {
            skips_totals: schema.skips_totals,
            has_labels: !labels.is_empty() || schema.get_orientation().is_some(),
            name_width: labels.iter().copied().chain(schema.sample_column).max().map_or(1, |last| last + 1),
            type_column: labels
                .first()
                .copied()
                .filter(|_| schema.get_orientation() == Some(Orientation::Rows)),
            ..Self::default()
        }
    }

    /// Returns the held row, which is counted after all because another row follows it.
    #[inline(always)]
    pub fn release_held_row(&mut self) -> Option<HeldRow> {
        self.last_row.as_ref()?;
        let Some(LastRow::Skipped(held, _)) = self.last_row.take() else { return None };
        self.record_count(add_counts(&held.counts));
        Some(*held)
    }

    #[inline(always)]
    pub fn classify_row(&mut self, row: &Row, counts: &[u64]) -> Decision {
        let count = add_counts(counts);
        let unsubtotaled = self.sum - self.subtotaled_sum;
        let may_be_total = unsubtotaled == 0
            || count == unsubtotaled
            || count >= self.maximum
            || counts.len() > 1
            || number::is_year(count);
        let decision = if may_be_total { self.inspect_row(row, counts, count) } else { Decision::Count };
        self.previous_lines = [self.previous_lines[1], row.line];
        if let Decision::Count = decision {
            self.record_count(count);
        }
        decision
    }

    /// Drops the warning that the latest row may be a total, for a row that is not counted after all.
    pub fn discard_warning(&mut self) {
        self.last_row.take_if(|last| matches!(last, LastRow::PossibleTotal(_)));
    }

    fn record_count(&mut self, count: u64) {
        (self.row_count, self.sum, self.maximum) =
            (self.row_count + 1, self.sum.saturating_add(count), self.maximum.max(count));
    }

    #[inline(never)]
    fn inspect_row(&mut self, row: &Row, counts: &[u64], count: u64) -> Decision {
        let has_name =
            |test: fn(&[u8]) -> bool| (0..self.name_width).any(|column| test(row.get_text(column)));
        let has_type_name =
            |test: fn(&[u8]) -> bool| self.type_column.is_some_and(|column| test(row.get_text(column)));
        let hold = || HeldRow { row: row.clone(), counts: counts.to_vec() };
        let is_sum = self.row_count >= 2 && count == self.sum;
        if !self.skips_totals {
            self.last_row = (is_sum && count > self.maximum && has_name(keywords::is_total_label))
                .then_some(LastRow::PossibleTotal(row.line));
            return Decision::Count;
        }
        let is_subtotal = self.row_count > 0 && count == self.sum - self.subtotaled_sum;
        let is_matrix = counts.len() > 1;
        let follows_total = self.subtotaled_sum > 0 && self.subtotaled_sum == self.sum;
        // As in `Source: Smith et al., 2019` or `Counted in 2019`.
        let is_detached = row.line > self.previous_lines[1] + 1
            && self.previous_lines[1] == self.previous_lines[0] + 1
            || row.get_text(0).windows(2).any(|pair| pair == b": ")
            || row.get_text(0).ends_with(b" in");

        if self.row_count == 0 && self.leading_total.is_none() && has_name(keywords::is_total_label) {
            self.leading_total = Some(hold());
            Decision::Hold
        } else if (is_sum || is_subtotal && self.subtotaled_sum > 0) && has_name(keywords::is_total_label)
            || is_subtotal && has_name(keywords::is_subtotal_label)
        {
            self.subtotaled_sum = self.sum;
            Decision::Skip(SkipReason::Total)
        } else if (is_matrix || follows_total) && has_name(keywords::is_summary_label)
            || (self.row_count == 0 || follows_total) && has_type_name(keywords::is_covariate_label)
            || follows_total && has_type_name(keywords::is_unit_count_label)
        {
            Decision::Skip(SkipReason::Summary)
        } else if !self.has_labels {
            Decision::Count
        } else if is_sum
            && count > 0
            && (self.row_count >= MIN_ROWS_FOR_UNNAMED_TOTAL || has_name(keywords::is_margin_label))
        {
            self.last_row = Some(LastRow::Skipped(Box::new(hold()), SkipReason::Total));
            Decision::Hold
        } else if !is_matrix
            && self.row_count >= 2
            && number::is_year(count)
            && is_detached
            && row.count_words() > 2
        {
            self.last_row = Some(LastRow::Skipped(Box::new(hold()), SkipReason::Footer));
            Decision::Hold
        } else {
            let is_large =
                count > self.maximum && count >= self.sum / 2 && has_name(keywords::is_total_label);
            if self.row_count >= 2
                && (is_large || count >= self.sum / 4 && has_name(keywords::is_grand_total_label))
            {
                self.last_row = Some(LastRow::WrongTotal(
                    InputErrorKind::WrongTotal { stated: count, sum: self.sum }.at_line(row.line),
                ));
            } else if is_sum && self.row_count > 2 && count > self.maximum {
                self.last_row = Some(LastRow::PossibleTotal(row.line));
            }
            Decision::Count
        }
    }

    /// Returns the rows that are still held, each with the reason to skip it, if any.
    pub fn finish(
        self,
        warnings: &mut Vec<ParseWarning>,
    ) -> Result<Vec<(HeldRow, Option<SkipReason>)>, InputError> {
        let mut held_rows = vec![];
        match self.last_row {
            Some(LastRow::WrongTotal(error)) => return Err(error),
            Some(LastRow::Skipped(held, reason)) => held_rows.push((*held, Some(reason))),
            Some(LastRow::PossibleTotal(line)) => warnings.push(ParseWarning::PossibleTotal(line)),
            None => {}
        }
        if let Some(held) = self.leading_total {
            let is_total = self.row_count >= 2 && add_counts(&held.counts) == self.sum;
            held_rows.push((held, is_total.then_some(SkipReason::Total)));
        }
        Ok(held_rows)
    }
}
