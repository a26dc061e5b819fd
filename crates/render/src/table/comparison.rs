//! Tables that compare a new sample with its expectation under a reference sample.

use std::ops::Range;

use unseen_engine::compare::{Comparison, HypothesisTest, RARE_THRESHOLD, Statistic};

use super::cell::Cell;
use super::frame::Table;
use crate::number::{format_expected_count, format_number, format_p_value, format_signed};

/// The edges of the half-open bins of the reference frequency x.
const BIN_EDGES: [usize; 10] = [0, 1, 2, 3, 4, 5, 10, 20, 50, RARE_THRESHOLD];

/// The number of types in the new sample whose frequency in the reference is in one range.
pub(crate) struct FrequencyBin {
    /// The range, such as `3` or `5–9`.
    pub label: String,
    pub expected: f64,
    /// The observed number, or `None` unless both samples have labels.
    pub observed: Option<u64>,
}

/// Returns the bins up to the highest frequency for which `comparison` has an expected value.
pub(crate) fn build_frequency_bins(comparison: &Comparison) -> Vec<FrequencyBin> {
    let row_count = comparison.expected.len();
    let ranges = BIN_EDGES
        .array_windows()
        .map(|&[start, end]| start..end.min(row_count))
        .filter(|range| !range.is_empty());
    let build_bin = |range: Range<usize>| FrequencyBin {
        label: if range.len() == 1 {
            range.start.to_string()
        } else {
            format!("{}–{}", range.start, range.end - 1)
        },
        expected: comparison.expected[range.clone()].iter().sum(),
        observed: comparison
            .observed
            .get(range)
            .map(|counts| counts.iter().fold(0, |sum, &n| n.saturating_add(sum))),
    };
    ranges.map(build_bin).collect()
}

/// Tabulates the expected and observed types of the new sample, binned by their frequency in the reference.
pub fn tabulate_frequency_bins(comparison: &Comparison) -> Table {
    let build_row = |bin: FrequencyBin| {
        [bin.label.into(), Cell::from_number(bin.expected, format_expected_count)]
            .into_iter()
            .chain(bin.observed.map(Cell::from))
    };
    let observed_header = (!comparison.observed.is_empty()).then_some("Observed");
    Table::new(
        ["Times in the reference", "Expected"].into_iter().chain(observed_header),
        build_frequency_bins(comparison).into_iter().map(build_row),
    )
}

/// Tabulates each test's statistic, its expectation and 95% interval under the null hypothesis, and its
/// p-value. `type_plural` is the data's noun for types, such as `words`.
pub fn tabulate_hypothesis_tests(comparison: &Comparison, type_plural: &str) -> Table {
    let build_row = |test: &HypothesisTest| {
        let (name, format_value): (_, fn(f64) -> String) = match test.statistic {
            Statistic::New => (format!("New {type_plural}"), format_number),
            Statistic::Rare => (format!("Rare {type_plural}"), format_number),
            Statistic::Slope => ("Slope".to_owned(), format_signed),
        };
        let [observed, expected] =
            [test.observed, test.expected].map(|value| Cell::from_number(value, format_value));
        [
            name.into(),
            observed,
            expected,
            Cell::from_interval(test.low, test.high, format_value),
            Cell::from_number(test.p, format_p_value),
        ]
    };
    Table::new(["Test", "Observed", "By chance", "Usual range", "p"], comparison.tests.iter().map(build_row))
}
