//! Tables of coverage, Hill numbers and richness, for one sample and for several.
//!
//! Every `orders` parameter lists orders q of Hill numbers, each of which is 0, 1 or 2.

use std::iter::once;

use unseen_engine::diversity::{Diversity, HillNumbers, RichnessEstimate};
use unseen_engine::{ComparisonEntry, DiversityComparison, IntervalEstimate, UndefinedReason};

use super::cell::Cell;
use super::frame::Table;
use crate::messages::{
    self, HILL_NUMBER_NAMES, NO_VALUE_LABEL, describe_undefined_reason, get_richness_estimator_name,
};
use crate::number::{self, format_estimate, format_percent_estimate};
use crate::samples::NamedCurve;

/// The headers of the cells from [`build_level_cells`].
const LEVEL_HEADERS: [&str; 3] = ["Size", "By", "Coverage"];

fn build_estimate_cell(estimate: Option<IntervalEstimate>) -> Cell {
    estimate.map_or_else(|| NO_VALUE_LABEL.into(), |estimate| Cell::from_estimate(estimate, format_estimate))
}

fn build_coverage_cell(point: &HillNumbers) -> Cell {
    Cell::from_estimate(point.coverage, format_percent_estimate)
}

/// Returns the size of `point`, whether it is rarefied or extrapolated from `observed_size`, and its coverage.
fn build_level_cells(point: &HillNumbers, observed_size: f64) -> [Cell; 3] {
    [
        point.size.into(),
        messages::get_derivation_name(point.size, observed_size).into(),
        build_coverage_cell(point),
    ]
}

/// Tabulates the coverage and the Hill numbers of `orders`, with a row for each defined point of `diversity`.
pub fn tabulate_diversity_curve(diversity: &Diversity, orders: &[usize]) -> Table {
    let build_row = |point: &HillNumbers| {
        build_level_cells(point, diversity.observed.size)
            .into_iter()
            .chain(orders.iter().map(|&q| build_estimate_cell(point.orders[q])))
            .collect::<Vec<_>>()
    };
    let headers = LEVEL_HEADERS.into_iter().chain(orders.iter().map(|&q| HILL_NUMBER_NAMES[q]));
    Table::new(headers, diversity.points.iter().flatten().map(build_row))
}

/// Tabulates the size, coverage, Hill numbers and entropy, with a column for the observed sample, for
/// `standardized` if it is given, and for the asymptote.
pub fn tabulate_diversity_overview(diversity: &Diversity, standardized: Option<&HillNumbers>) -> Table {
    let points: Vec<&HillNumbers> = once(&diversity.observed).chain(standardized).collect();
    let build_row = |name: &str, build_cell: &dyn Fn(&HillNumbers) -> Cell, asymptote: Cell| {
        once(name.into())
            .chain(points.iter().map(|point| build_cell(point)))
            .chain([asymptote])
            .collect::<Vec<Cell>>()
    };
    let build_order_row = |name: &str, q: usize, transform: fn(f64) -> f64| {
        let build_cell = |estimates: [Option<IntervalEstimate>; 3]| {
            build_estimate_cell(estimates[q].map(|estimate| estimate.map(transform)))
        };
        build_row(name, &|point| build_cell(point.orders), build_cell(diversity.asymptote))
    };
    let mut rows = vec![
        build_row("Size", &|point| point.size.into(), "".into()),
        build_row("Coverage", &build_coverage_cell, "".into()),
    ];
    rows.extend(
        diversity.iter_known_orders().map(|q| build_order_row(HILL_NUMBER_NAMES[q], q, |value| value)),
    );
    rows.extend(diversity.observed.orders[1].map(|_| build_order_row(messages::ENTROPY_NAME, 1, f64::ln)));
    let headers =
        ["", "This sample"].into_iter().chain(standardized.map(|_| "At the level")).chain(["Population"]);
    Table::new(headers, rows)
}

/// Tabulates the richness estimate and its standard error, with a row for each estimator.
pub fn tabulate_richness(diversity: &Diversity) -> Table {
    let build_cells = |result: Result<RichnessEstimate, UndefinedReason>| match result {
        Ok(richness) => [
            build_estimate_cell(Some(richness.total_types)),
            Cell::from_number(richness.standard_error, number::format_expected_count),
        ],
        Err(_) => [NO_VALUE_LABEL.into(), "".into()],
    };
    let rows = diversity.richness.iter().map(|&(estimator, result)| {
        once(get_richness_estimator_name(estimator).into()).chain(build_cells(result))
    });
    Table::new(["Estimator", "Estimate", "Standard error"], rows)
}

/// Tabulates the observed and estimated richness, with a row for each sample and a column for each estimator.
pub fn tabulate_richness_by_sample(comparison: &DiversityComparison) -> Table {
    let tabulate_entry = |entry: &ComparisonEntry| {
        let headers = entry.richness.iter().map(|&(estimator, _)| get_richness_estimator_name(estimator));
        let cells = entry
            .richness
            .iter()
            .map(|(_, result)| build_estimate_cell(result.ok().map(|richness| richness.total_types)));
        Table::new(once("Seen").chain(headers), [once(entry.types.into()).chain(cells)])
    };
    let tables: Vec<Table> = comparison.entries.iter().map(tabulate_entry).collect();
    Table::concat_rows(
        "Sample",
        comparison.entries.iter().map(|entry| entry.name.as_str().into()).zip(&tables),
    )
}

/// Tabulates the coverage and the Hill numbers of `orders`, with a row for each point of each of `curves`.
pub fn tabulate_sample_curves(curves: &[NamedCurve], orders: &[usize]) -> Table {
    let rows = curves.iter().flat_map(|curve| {
        curve.points.iter().map(|point| {
            let estimates = orders.iter().map(|&q| build_estimate_cell(point.orders[q]));
            once(curve.name.as_str().into())
                .chain(build_level_cells(point, curve.size))
                .chain(estimates)
                .collect::<Vec<Cell>>()
        })
    });
    Table::new(once("Sample").chain(LEVEL_HEADERS).chain(orders.iter().map(|&q| HILL_NUMBER_NAMES[q])), rows)
}

/// Tabulates the Hill numbers of `orders` at the common level, with a row for each sample. If `baseline` is
/// the index of a sample, each order also has a column of differences from that sample.
pub fn tabulate_standardized_diversity(
    comparison: &DiversityComparison,
    orders: &[usize],
    baseline: Option<usize>,
) -> Table {
    let build_order_headers = |&q: &usize| {
        once(HILL_NUMBER_NAMES[q].to_owned()).chain(baseline.map(|_| format!("Difference in q{q}")))
    };
    let result_headers: Vec<String> =
        orders.iter().flat_map(build_order_headers).chain(LEVEL_HEADERS.map(str::to_owned)).collect();
    let has_undefined_entry = comparison.entries.iter().any(|entry| entry.diversity.is_err());
    let build_row = |(index, entry): (usize, &ComparisonEntry)| {
        let build_difference_cell = |baseline, q| {
            if index == baseline {
                "baseline".into()
            } else {
                build_estimate_cell(comparison.compute_difference(index, baseline, q))
            }
        };
        let result_cells = entry.diversity.map_or_else(
            |_| vec![Cell::default(); result_headers.len()],
            |point| {
                let build_order_cells = |&q: &usize| {
                    once(build_estimate_cell(point.orders[q]))
                        .chain(baseline.map(|baseline| build_difference_cell(baseline, q)))
                };
                orders
                    .iter()
                    .flat_map(build_order_cells)
                    .chain(build_level_cells(&point, entry.size as f64))
                    .collect()
            },
        );
        let reason = has_undefined_entry
            .then(|| entry.diversity.err().map(describe_undefined_reason).unwrap_or_default().into());
        let observed_coverage = entry
            .coverage
            .map(|coverage| {
                Cell::from_number(coverage, |fraction| number::format_digits(100.0 * fraction, 4) + "%")
            })
            .unwrap_or_default();
        [entry.name.as_str().into(), entry.types.into(), observed_coverage]
            .into_iter()
            .chain(result_cells)
            .chain(reason)
    };
    let headers = ["Sample", "Seen", "Coverage now"]
        .into_iter()
        .chain(result_headers.iter().map(String::as_str))
        .chain(has_undefined_entry.then_some("Why not"));
    Table::new(headers, comparison.entries.iter().enumerate().map(build_row))
}

/// Tabulates the first sample's Hill numbers minus the second's, for each of `pairs` of sample indices.
pub fn tabulate_pairwise_differences(comparison: &DiversityComparison, pairs: &[(usize, usize)]) -> Table {
    let build_row = |&(first, second): &(usize, usize)| {
        let names = [first, second].map(|index| comparison.entries[index].name.as_str().into());
        names
            .into_iter()
            .chain((0..3).map(move |q| build_estimate_cell(comparison.compute_difference(first, second, q))))
    };
    Table::new(["Sample", "Less"].into_iter().chain(HILL_NUMBER_NAMES), pairs.iter().map(build_row))
}
