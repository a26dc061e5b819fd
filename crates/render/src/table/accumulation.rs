//! The table of an accumulation curve and its continuation.

use unseen_engine::{AccumulationCurve, IntervalEstimate, Sample};

use super::cell::Cell;
use super::frame::Table;
use crate::messages::get_accumulation_titles;
use crate::number::{format_estimate, format_number};

/// Tabulates the total types at each size of `curve` and of `forecast`, and then any `lower_bound` at t = ∞.
pub(crate) fn tabulate_accumulation(
    curve: &AccumulationCurve,
    forecast: &[(f64, IntervalEstimate)],
    lower_bound: Option<f64>,
    sample: &Sample,
) -> Table {
    let mut rows: Vec<Vec<Cell>> = vec![];
    for (row_number, &(size, total)) in (1..).zip(&curve.points) {
        let source =
            if curve.is_rarefied && row_number < curve.points.len() { "rarefied" } else { "observed" };
        rows.push(vec![size.into(), total.into(), source.into()]);
    }
    for &(size, total) in forecast {
        rows.push(vec![size.into(), Cell::from_estimate(total, format_estimate), "forecast".into()]);
    }
    if let Some(bound) = lower_bound {
        let size = Cell::from_number(f64::INFINITY, |_| "∞".to_owned());
        rows.push(vec![size, Cell::from_interval(bound, f64::INFINITY, format_number), "LP bound".into()]);
    }
    let [size_title, total_title] = get_accumulation_titles(sample);
    Table { columns: vec![size_title, total_title, "Source".to_owned()], rows }
}
