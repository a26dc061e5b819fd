//! Ties the histogram of Picard's MarkDuplicates to its metrics rows.
//!
//! A set of n pairs, of which o are optical duplicates, is counted in `all_sets` at n and in `non_optical_sets`
//! at n − o. So the first adds up to READ_PAIRS_EXAMINED, and the second to that less the optical duplicates.

use super::picard_metrics::DuplicationMetrics;
use super::table::TableSample;
use crate::{InputError, InputSchema};

/// Keeps the metrics with a histogram of duplicate sets. EstimateLibraryComplexity's does not add up to them.
pub fn attach_metrics(
    table: TableSample,
    metrics: Option<DuplicationMetrics>,
) -> Result<TableSample, InputError> {
    match metrics.filter(|_| table.find_column("allsets").is_some()) {
        Some(metrics) if metrics.read_pairs == 0 => Err(metrics.explain_missing_histogram().into()),
        picard_metrics => Ok(TableSample { picard_metrics, ..table }),
    }
}

/// Sets the total that the schema's column of counts must have.
pub fn apply_metrics(metrics: DuplicationMetrics, table: &TableSample, schema: &mut InputSchema) {
    let is_read = |key| table.find_column(key).as_slice() == schema.get_count_columns();
    let (is_non_optical, is_all) = (is_read("nonopticalsets"), is_read("allsets"));
    schema.optical_duplicates = if is_non_optical { metrics.optical_duplicates } else { 0 };
    let has_conditions = !schema.filters.is_empty();
    schema.expected_pairs = ((is_non_optical || is_all) && !has_conditions)
        .then(|| metrics.read_pairs.saturating_sub(schema.optical_duplicates));
}
