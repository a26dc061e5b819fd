//! Tables of totals and estimates with a row for each sample.

use std::iter::once;

use unseen_engine::{Method, Point, Sample};

use super::cell::Cell;
use super::estimates::build_outcome_cell;
use super::frame::Table;
use crate::messages::{OPTICAL_DUPLICATE_NAMES, list_total_names};
use crate::number;

/// The data of one sample's row.
pub struct SampleRow<'a> {
    pub name: &'a str,
    pub sample: &'a Sample,
    /// The sample's estimates. All rows of a table must have the same values of t, or the same amounts.
    pub points: &'a [Point],
}

/// Tabulates each sample's numbers of individuals, types and singletons. Sampling units and optical
/// duplicates have a column if any of `rows` has them.
pub fn tabulate_totals_by_sample(rows: &[SampleRow]) -> Table {
    let has_units = rows.iter().any(|row| row.sample.spectrum.units().is_some());
    let has_optical_duplicates = rows.iter().any(|row| row.sample.optical_duplicates > 0);
    let build_cells = |row: &SampleRow| {
        let spectrum = &row.sample.spectrum;
        let units = has_units.then(|| spectrum.units().map(Cell::from).unwrap_or_default());
        let totals = [spectrum.individuals(), spectrum.types(), spectrum.get_count(1)].map(Cell::from);
        let optical_duplicates = has_optical_duplicates.then(|| row.sample.optical_duplicates.into());
        once(row.name.into()).chain(units).chain(totals).chain(optical_duplicates)
    };
    let total_headers = rows
        .first()
        .map(|row| list_total_names(row.sample.entity_kind, has_units, [false; 2]))
        .unwrap_or_default();
    let optical_header = has_optical_duplicates.then(|| OPTICAL_DUPLICATE_NAMES[1].to_owned());
    Table::new(
        once("Sample".to_owned()).chain(total_headers).chain(optical_header),
        rows.iter().map(build_cells),
    )
}

/// Tabulates each sample's new types according to `method`, with a column for each t.
pub fn tabulate_estimates_by_sample(rows: &[SampleRow], method: Method) -> Table {
    let effort_headers = rows.iter().take(1).flat_map(|row| row.points).map(|point| match point.more {
        Some(more) => format!("New in {} more", number::format_number(more)),
        None => format!("New in {}", number::format_effort(point.t)),
    });
    let build_cells = |row: &SampleRow| {
        once(row.name.into())
            .chain(row.points.iter().map(|point| build_outcome_cell(point, method)))
            .collect::<Vec<_>>()
    };
    Table::new(once("Sample".to_owned()).chain(effort_headers), rows.iter().map(build_cells))
}

/// Tabulates each sample's totals, followed by its forecast at each t.
pub fn tabulate_sample_summaries(rows: &[SampleRow]) -> Table {
    let (mut table, forecasts) =
        (tabulate_totals_by_sample(rows), tabulate_estimates_by_sample(rows, Method::Forecast));
    table.columns.extend(forecasts.columns.into_iter().skip(1));
    for (row, forecast_row) in table.rows.iter_mut().zip(forecasts.rows) {
        row.extend(forecast_row.into_iter().skip(1));
    }
    table
}
