//! Tables of each method's estimate of the number of new types.

use std::iter::once;

use unseen_engine::{IntervalEstimate, Method, Outcome, Point, Series};

use super::cell::{Cell, Component};
use super::frame::Table;
use crate::messages::{NO_VALUE_LABEL, format_outcome, get_method_name};
use crate::number::{format_effort, format_number};

/// Returns `leading_headers` followed by the names of `methods`.
pub(super) fn build_method_headers(leading_headers: &[&'static str], methods: &[Method]) -> Vec<String> {
    leading_headers
        .iter()
        .copied()
        .chain(methods.iter().copied().map(get_method_name))
        .map(str::to_owned)
        .collect()
}

/// Returns the cell for the effort of `point`, with its amount if it was requested as one.
fn build_effort_cell(point: &Point) -> Cell {
    let Some(more) = point.more else { return point.t.into() };
    let text = format!("{} ({})", format_number(more), format_effort(point.t));
    Cell { text, ..point.t.into() }.with_component(Component::Amount, more)
}

/// Tabulates the new types, with a row for each of `points` and a column for each of `methods`.
pub fn tabulate_estimates<'a>(points: impl IntoIterator<Item = &'a Point>, methods: &[Method]) -> Table {
    let build_row = |point: &Point| {
        let cells = methods.iter().map(|&method| build_outcome_cell(point, method));
        once(build_effort_cell(point)).chain(cells).collect()
    };
    Table {
        columns: build_method_headers(&["More data"], methods),
        rows: points.into_iter().map(build_row).collect(),
    }
}

/// Tabulates the raw and Euler partial sums of `series`, with a row for each number of terms.
pub fn tabulate_partial_sums(series: &Series) -> Table {
    let build_row = |(index, &euler_sum): (usize, &f64)| {
        let raw_sum = series.raw.get(index).map_or_else(
            || NO_VALUE_LABEL.into(),
            |&sum| Cell::from_number(sum.to_f64(), |_| format_number(sum)),
        );
        vec![(index + 1).into(), raw_sum, euler_sum.into()]
    };
    Table {
        columns: build_method_headers(&["Terms"], &[Method::GoodToulmin, Method::Euler]),
        rows: series.euler.iter().enumerate().map(build_row).collect(),
    }
}

/// Returns the cell for the outcome of `method` at `point`: an estimate, an interval or a short status.
pub fn build_outcome_cell(point: &Point, method: Method) -> Cell {
    let components = match point.get_outcome(method) {
        Some(Outcome::Prediction(prediction)) => {
            let IntervalEstimate { value, low, high } = prediction.into();
            vec![(Component::Value, value), (Component::Low, low), (Component::High, high)]
        }
        Some(Outcome::Estimate(estimate)) => {
            vec![(Component::Value, estimate.new), (Component::StandardDeviation, estimate.sd)]
        }
        Some(Outcome::Bounds(bounds)) => vec![(Component::Low, bounds.low), (Component::High, bounds.high)],
        Some(Outcome::Interval(interval)) => {
            vec![(Component::Low, interval.low), (Component::High, interval.high)]
        }
        Some(Outcome::Fitted { new, .. }) => vec![(Component::Value, new)],
        Some(Outcome::Infeasible { .. } | Outcome::Diverges(_) | Outcome::Undefined(_)) | None => vec![],
    };
    Cell { text: format_outcome(point, method), components }
}
