//! The table of a sampling plan.

use unseen_engine::plan::Plan;
use unseen_engine::{EffortUnits, IntervalEstimate, Sample};

use super::cell::Cell;
use super::frame::Table;
use crate::messages::{compute_required_units, get_goal_name};
use crate::number::{
    format_digits, format_estimate, format_number, format_price, format_range, format_significant,
};

/// Formats each number of `estimate` with `format_value`, whatever the width of its interval.
fn format_unrounded(estimate: IntervalEstimate, format_value: fn(f64) -> String) -> String {
    let range = format_range(estimate.low, estimate.high, format_value);
    match estimate.value {
        _ if estimate.low.is_infinite() => format_estimate(estimate),
        f64::INFINITY => range,
        value => format!("{} ({range})", format_value(value)),
    }
}

/// Tabulates the target of `plan` and the required effort in one row, with the cost if `units` defines one.
pub fn tabulate_plan(plan: &Plan, sample: &Sample, units: &EffortUnits) -> Table {
    let additional_size = compute_required_units(plan, sample, units);
    let cost = units.compute_cost(additional_size);
    let goal_cells = [
        get_goal_name(plan.goal, sample.entity_kind).into(),
        Cell::from_number(plan.target, |target| format_digits(target, 6)),
        plan.min_frequency.into(),
        Cell::from_number(plan.current_value, format_significant),
    ];
    let effort_cells = [
        Cell::from_estimate(plan.effort, format_estimate),
        Cell::from_estimate(additional_size, |estimate| format_unrounded(estimate, format_number)),
    ]
    .into_iter()
    .chain(cost.map(|cost| Cell::from_estimate(cost, |estimate| format_unrounded(estimate, format_price))));
    let headers =
        ["Goal", "Target", "Times seen", "Now", "t", "More needed"].into_iter().chain(cost.map(|_| "Cost"));
    Table::new(headers, [goal_cells.into_iter().chain(effort_cells)])
}
