//! Skips rows by the rules of their format, by their taxonomic rank, and by the user's conditions.

use crate::excerpt::to_excerpt;
use crate::row::Row;
use crate::{
    InputError, InputErrorKind, InputSchema, ParseWarning, RankEncoding, RowFilter, RowLedger, SkipReason,
    keywords,
};

/// An error lists this many values of a column.
const MAX_LISTED_VALUES: usize = 20;

/// Returns why the row's format or rank excludes it.
#[inline]
pub fn filter_row(row: &Row, schema: &InputSchema, ledger: &RowLedger) -> Option<SkipReason> {
    let is_bookkeeping = |label: &[u8]| {
        // Without the prefix that HTSeq has used since 0.6, this counter could be a word.
        keywords::is_bookkeeping_label(label)
            || label == b"ambiguous" && ledger.has_skipped(SkipReason::Bookkeeping)
    };
    if schema.skips_totals && schema.header.len() > 1 && is_bookkeeping(row.get_text(0)) {
        return Some(SkipReason::Bookkeeping);
    }
    if schema.filters.is_empty() && schema.rank.is_none() {
        return None;
    }
    let format_filters = schema.filters.iter().filter(|filter| !is_condition(filter));
    let has_other_rank = || {
        schema.rank.is_some_and(|filter| {
            filter.encoding != RankEncoding::Lineage
                && filter.encoding.parse_rank(row.get_cell(filter.column)) != Some(filter.rank)
        })
    };
    format_filters
        .filter_map(|filter| apply_filter(filter, row))
        .next()
        .or_else(|| has_other_rank().then_some(SkipReason::OtherRank))
}

fn is_condition(filter: &RowFilter) -> bool {
    matches!(
        filter,
        RowFilter::Include { reason: SkipReason::Condition, .. }
            | RowFilter::Exclude { reason: SkipReason::Condition, .. }
    )
}

fn apply_filter(filter: &RowFilter, row: &Row) -> Option<SkipReason> {
    let has_value = |column: usize, values: &[String]| {
        let cell = row.get_cell(column).to_label();
        values.iter().any(|value| *value.as_bytes() == *cell)
    };
    match filter {
        RowFilter::Include { column, values, reason } => (!has_value(*column, values)).then_some(*reason),
        RowFilter::Exclude { column, values, reason } => has_value(*column, values).then_some(*reason),
        RowFilter::RequireDigits { column, reason } => {
            (!row.get_cell(*column).to_label().iter().all(u8::is_ascii_digit)).then_some(*reason)
        }
        RowFilter::ExcludeEmptyRecords { column } => {
            keywords::is_empty_record_label(row.get_text(*column)).then(|| filter.get_reason())
        }
    }
}

/// One of the user's conditions, with what the rows so far have shown.
struct TrackedCondition<'a> {
    column: usize,
    values: &'a [String],
    is_negated: bool,
    /// Whether some row had each of `values`.
    is_matched: Vec<bool>,
    other_values: Vec<String>,
}

/// Evaluates the user's conditions, and reports values that no row has.
pub struct ConditionTracker<'a> {
    schema: &'a InputSchema,
    conditions: Vec<TrackedCondition<'a>>,
}

impl<'a> ConditionTracker<'a> {
    pub fn new(schema: &'a InputSchema) -> Self {
        let track = |filter: &'a RowFilter| match filter {
            RowFilter::Include { column, values, .. } | RowFilter::Exclude { column, values, .. }
                if is_condition(filter) =>
            {
                Some(TrackedCondition {
                    column: *column,
                    values,
                    is_negated: matches!(filter, RowFilter::Exclude { .. }),
                    is_matched: vec![false; values.len()],
                    other_values: vec![],
                })
            }
            _ => None,
        };
        Self { schema, conditions: schema.filters.iter().filter_map(track).collect() }
    }

    #[inline(always)]
    pub fn is_satisfied(&mut self, row: &Row) -> bool {
        self.conditions.is_empty() || self.evaluate_conditions(row)
    }

    fn evaluate_conditions(&mut self, row: &Row) -> bool {
        let mut is_satisfied = true;
        for condition in &mut self.conditions {
            let cell = row.get_cell(condition.column).to_label();
            let index = condition.values.iter().position(|value| *value.as_bytes() == *cell);
            match (index, &mut condition.other_values) {
                (Some(index), _) => condition.is_matched[index] = true,
                (None, others)
                    if others.len() < MAX_LISTED_VALUES
                        && !others.iter().any(|other| *other.as_bytes() == *cell) =>
                {
                    others.push(String::from_utf8_lossy(&cell).into())
                }
                _ => {}
            }
            is_satisfied &= index.is_some() != condition.is_negated;
        }
        is_satisfied
    }

    /// Warns of each value that no row has, or fails if that left no rows to count.
    pub fn finish(&mut self, ledger: &RowLedger, warnings: &mut Vec<ParseWarning>) -> Result<(), InputError> {
        for condition in &mut self.conditions {
            for (value, _) in
                condition.values.iter().zip(&condition.is_matched).filter(|(_, is_matched)| !**is_matched)
            {
                if ledger.counted_rows == 0 && !condition.is_negated {
                    let known = std::mem::take(&mut condition.other_values);
                    return Err(InputErrorKind::UnknownName {
                        kind: "row with the value",
                        name: to_excerpt(value.as_bytes()),
                        known,
                    }
                    .into());
                }
                warnings.push(ParseWarning::UnmatchedCondition {
                    column: self.schema.describe_column(condition.column),
                    value: to_excerpt(value.as_bytes()),
                });
            }
        }
        let has_skipped = |reasons: &[SkipReason]| {
            ledger.counted_rows == 0 && reasons.iter().any(|&reason| ledger.has_skipped(reason))
        };
        match () {
            _ if has_skipped(&[SkipReason::Condition]) => Err(InputErrorKind::UnusableOption {
                option: "conditions",
                reason: "no row satisfies all of them",
            }
            .into()),
            _ if has_skipped(&[SkipReason::OtherRank, SkipReason::Unassigned]) => {
                Err(InputErrorKind::UnusableOption {
                    option: "rank",
                    reason: "no row has it, so choose another",
                }
                .into())
            }
            _ => Ok(()),
        }
    }
}
