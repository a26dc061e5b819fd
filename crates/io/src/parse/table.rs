//! The loop over a table's rows, which accounts for each one in the ledger.

use super::filters::{self, ConditionTracker};
use super::repeat::repeat_until_done;
use super::totals::{Decision, HeldRow, TotalRowFilter};
use crate::excerpt::to_excerpt;
use crate::row::{Cell, Row};
use crate::row_reader::RowReader;
use crate::syntax::classify_syntax;
use crate::{
    CountError, Dialect, Format, InputError, InputErrorKind, InputSchema, Orientation, ParseWarning,
    RowLedger, Shape, SkipReason, keywords, number,
};

/// Receives the rows of a table's body.
pub trait RowSink {
    /// Counts a row, or returns why it is skipped. `counts` holds the values of the columns of counts.
    fn add_row(&mut self, row: &Row, counts: &[u64]) -> Result<Option<SkipReason>, InputError>;

    fn finish(&mut self, _warnings: &mut Vec<ParseWarning>) -> Result<(), InputError> {
        Ok(())
    }
}

pub fn parse_table(
    rows: &mut dyn RowReader,
    schema: &InputSchema,
    sink: &mut dyn RowSink,
    ledger: &mut RowLedger,
    warnings: &mut Vec<ParseWarning>,
) -> Result<(), InputError> {
    let count_columns = schema.get_count_columns();
    let has_totals = !count_columns.is_empty()
        && matches!(schema.shape, Shape::Records(_) | Shape::Matrix(_) | Shape::Counts { .. })
        && schema.format != Format::IncidenceCounts;
    let mut parser = TableParser {
        schema,
        sink,
        ledger,
        count_columns,
        counts: vec![0; count_columns.len()],
        totals: has_totals.then(|| TotalRowFilter::new(schema)),
        conditions: ConditionTracker::new(schema),
        previous_line: None,
        footer_error: None,
        extra_cells_line: None,
        missing_count_rows: 0,
    };
    let mut row = Row::default();
    repeat_until_done(&mut || Ok(!rows.read_row(&mut row)? || parser.parse_row(&row).map(|()| false)?))?;
    parser.finish(warnings)?;
    let names = rows.take_unread_fields();
    warnings
        .extend((!names.is_empty()).then_some(ParseWarning::UnusedColumns { names, may_hold_counts: true }));
    Ok(())
}

/// Attaches the position of a cell to an error.
#[cold]
pub fn locate_error(kind: InputErrorKind, schema: &InputSchema, row: &Row, column: usize) -> InputError {
    let has_several_columns = schema.has_columns() && schema.header.len() > 1;
    InputError {
        column: has_several_columns.then(|| schema.describe_column(column)),
        ..kind.at_line(row.line)
    }
}

struct TableParser<'a> {
    schema: &'a InputSchema,
    sink: &'a mut dyn RowSink,
    ledger: &'a mut RowLedger,
    count_columns: &'a [usize],
    /// The counts of the current row.
    counts: Vec<u64>,
    totals: Option<TotalRowFilter>,
    conditions: ConditionTracker<'a>,
    previous_line: Option<u64>,
    /// The error that a footer turns out to be, if a row of data follows it.
    footer_error: Option<InputError>,
    extra_cells_line: Option<u64>,
    missing_count_rows: u64,
}

impl TableParser<'_> {
    #[inline(always)]
    fn parse_row(&mut self, row: &Row) -> Result<(), InputError> {
        if let Some(reason) =
            classify_syntax(row, self.schema).or_else(|| filters::filter_row(row, self.schema, self.ledger))
        {
            self.previous_line = self.previous_line.map(|_| row.line);
            self.ledger.record_skipped(row, reason);
            return Ok(());
        }
        let follows_gap =
            self.previous_line.replace(row.line).is_some_and(|previous| row.line > previous + 1);
        let is_footer = (follows_gap || self.footer_error.is_some())
            && self.schema.skips_footers
            && self.is_sentence(row);
        let parsed = self.parse_counts(row);
        let reason = match parsed {
            _ if is_footer => {
                // Without counts, a sentence in the body is only skipped.
                let error = parsed.err().or_else(|| {
                    (!self.count_columns.is_empty())
                        .then(|| make_count_error(self.schema, row, self.count_columns[0]))
                });
                self.footer_error = self.footer_error.take().or(error);
                SkipReason::Footer
            }
            Ok(()) => {
                if let Some(error) = self.footer_error.take() {
                    return Err(error);
                }
                self.check_width(row)?;
                return self.filter_totals(row);
            }
            Err(_) if self.lacks_label(row) && !self.has_numbers(row) => SkipReason::NoLabel,
            Err(_) if self.describes_samples(row) => SkipReason::Summary,
            Err(_) if !self.conditions.is_satisfied(row) => SkipReason::Condition,
            Err(error) => return Err(error),
        };
        self.ledger.record_skipped(row, reason);
        Ok(())
    }

    #[inline(always)]
    fn parse_counts(&mut self, row: &Row) -> Result<(), InputError> {
        for (count, &column) in self.counts.iter_mut().zip(self.count_columns) {
            let cell = row.get_cell(column);
            *count = match cell {
                Cell::Text([digit @ b'0'..=b'9']) => u64::from(digit - b'0'),
                _ => match cell.parse_count() {
                    Ok(count) => count,
                    Err(error) => match interpret_non_count(cell, error, self.schema) {
                        Some(count) => {
                            self.missing_count_rows += 1;
                            count
                        }
                        None => return Err(make_count_error(self.schema, row, column)),
                    },
                },
            };
        }
        Ok(())
    }

    fn lacks_label(&self, row: &Row) -> bool {
        let labels = self.schema.get_label_columns();
        let is_blank = |&column: &usize| {
            row.get_cell(column).is_missing() && row.get_text(column) != b"null"
                || keywords::is_blank_label(row.get_text(column))
        };
        !labels.is_empty() && labels.iter().all(is_blank)
    }

    /// Whether the row is one like `Date` or `Observer`, above the types of a matrix.
    fn describes_samples(&self, row: &Row) -> bool {
        self.ledger.counted_rows == 0
            && self.schema.get_orientation() == Some(Orientation::Rows)
            && self
                .schema
                .get_label_columns()
                .iter()
                .any(|&column| keywords::is_covariate_label(row.get_text(column)))
    }

    fn has_numbers(&self, row: &Row) -> bool {
        self.count_columns.iter().any(|&column| row.get_cell(column).is_number())
    }

    /// Whether the row is a sentence. A mistyped row would have a label, and something in the column of counts.
    fn is_sentence(&self, row: &Row) -> bool {
        let is_delimited =
            self.schema.dialect.is_none_or(|dialect| matches!(dialect, Dialect::Delimited { .. }));
        let is_single_cell = is_delimited && row.measure_width() == 1 && self.schema.header.len() > 1;
        let is_matrix_row = self.schema.get_orientation().is_some()
            && row.iter_cells().filter(|cell| cell.is_number()).count() > 1;
        match self.count_columns {
            [] => is_single_cell && row.count_words() > 3,
            [first, ..] => {
                !is_matrix_row
                    && !row.get_cell(*first).is_number()
                    && row.count_words() > if is_single_cell { 1 } else { 3 }
                    && (is_single_cell || !is_delimited || row.count_filled() <= 3 && self.counts.len() == 1)
            }
        }
    }

    /// In a table of two columns, neither `the,12,345` nor `the 12 345` may count as 12.
    #[inline]
    fn check_width(&mut self, row: &Row) -> Result<(), InputError> {
        let width = self.schema.header.len();
        if row.count_cells() <= width || row.measure_width() <= width {
            return Ok(());
        }
        let last_used =
            self.count_columns.last().max(self.schema.get_label_columns().iter().max()).copied().unwrap_or(0);
        let separator = match self.schema.dialect {
            Some(Dialect::Delimited { delimiter, .. })
                if row.get_cell(last_used + 1).is_number()
                    || self.count_columns.is_empty() && last_used > 0 =>
            {
                delimiter
            }
            Some(dialect) if dialect.is_spaced() => b' ',
            _ => {
                self.extra_cells_line.get_or_insert(row.line);
                return Ok(());
            }
        };
        let cells = [row.get_text(last_used), row.get_text(last_used + 1)].join(&separator);
        Err(locate_error(InputErrorKind::ExtraCell(to_excerpt(&cells)), self.schema, row, last_used))
    }

    #[inline(always)]
    fn filter_totals(&mut self, row: &Row) -> Result<(), InputError> {
        if let Some(held) = self.totals.as_mut().and_then(TotalRowFilter::release_held_row) {
            self.dispatch_held(held, None)?;
        }
        let Some(totals) = &mut self.totals else { return self.dispatch(row, None) };
        match totals.classify_row(row, &self.counts) {
            Decision::Count => self.dispatch(row, None),
            Decision::Skip(reason) => self.dispatch(row, Some(reason)),
            Decision::Hold => Ok(()),
        }
    }

    /// Passes the current row to the sink, unless it is skipped.
    #[inline(always)]
    fn dispatch(&mut self, row: &Row, reason: Option<SkipReason>) -> Result<(), InputError> {
        let reason = match reason {
            None if !self.conditions.is_satisfied(row) => {
                self.totals.iter_mut().for_each(TotalRowFilter::discard_warning);
                Some(SkipReason::Condition)
            }
            None => self.sink.add_row(row, &self.counts)?,
            reason => reason,
        };
        match reason {
            None => self.ledger.counted_rows += 1,
            Some(reason) => self.ledger.record_skipped(row, reason),
        }
        Ok(())
    }

    #[cold]
    fn dispatch_held(&mut self, held: HeldRow, reason: Option<SkipReason>) -> Result<(), InputError> {
        let current_counts = std::mem::replace(&mut self.counts, held.counts);
        self.dispatch(&held.row, reason)?;
        self.counts = current_counts;
        Ok(())
    }

    fn finish(mut self, warnings: &mut Vec<ParseWarning>) -> Result<(), InputError> {
        if let Some(totals) = self.totals.take() {
            totals
                .finish(warnings)?
                .into_iter()
                .try_for_each(|(held, reason)| self.dispatch_held(held, reason))?;
        }
        self.conditions.finish(self.ledger, warnings)?;
        self.sink.finish(warnings)?;
        warnings.extend(self.extra_cells_line.map(ParseWarning::ExtraCells));
        if let Shape::Records(shape) = &self.schema.shape
            && let Some(value) = shape.missing_count.filter(|_| self.missing_count_rows > 0)
        {
            warnings.push(ParseWarning::MissingCounts { row_count: self.missing_count_rows, value });
        }
        Ok(())
    }
}

/// Returns the count that a cell stands for although it is not one, or `None` if it is an error.
fn interpret_non_count(cell: Cell, error: CountError, schema: &InputSchema) -> Option<u64> {
    let presence = number::parse_presence(cell.as_text());
    let is_incidence = schema.format == Format::Incidence;
    match &schema.shape {
        // Any positive measurement, such as cover, shows a presence.
        _ if is_incidence && matches!(error, CountError::Fraction | CountError::Ambiguous) => Some(2),
        _ if is_incidence && presence.is_some() => presence.map(u64::from),
        // Between spaces, nothing shows which cell is the empty one.
        Shape::Matrix(_) if cell.is_empty() && schema.dialect.is_some_and(Dialect::is_spaced) => None,
        Shape::Matrix(_) => cell.is_missing().then_some(0),
        Shape::Records(shape) if cell.is_missing() || presence == Some(true) => {
            shape.missing_count.or((is_incidence && cell.is_empty()).then_some(1))
        }
        _ => None,
    }
}

#[cold]
fn make_count_error(schema: &InputSchema, row: &Row, column: usize) -> InputError {
    let cell = row.get_cell(column);
    let value = to_excerpt(&cell.to_label());
    let labels = schema.get_label_columns().iter().map(|&column| row.get_cell(column));
    let label =
        labels.chain(row.iter_cells()).find(|cell| !cell.is_empty()).unwrap_or(Cell::Empty).to_label();
    let has_labels = matches!(schema.shape, Shape::Records(_) | Shape::Matrix(_));
    let kind = match cell.parse_count() {
        _ if row.is_multiline && label.contains(&b'\n') => {
            return InputErrorKind::OpenQuote.at_line(row.line);
        }
        _ if cell.is_empty() || cell.is_missing() && matches!(schema.shape, Shape::Records(_)) => {
            InputErrorKind::MissingCount {
                label: to_excerpt(&label),
                value,
                can_be_stated: matches!(schema.shape, Shape::Records(_)),
            }
        }
        _ if has_labels && number::parse_presence(cell.as_text()).is_some() => {
            InputErrorKind::PresenceMark { value, is_matrix: schema.get_orientation().is_some() }
        }
        parsed => {
            InputErrorKind::InvalidCount { value, error: parsed.err().unwrap_or(CountError::NotANumber) }
        }
    };
    locate_error(kind, schema, row, column)
}
