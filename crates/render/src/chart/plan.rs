//! The progress toward a sampling plan's target.

use unseen_engine::plan::{Goal, Plan};
use unseen_engine::{EffortUnits, IntervalEstimate, Sample};

use super::axis::{Axis, Scale};
use super::canvas::render_svg;
use super::clip::Position;
use super::key;
use super::layout::{DEFAULT_HEIGHT, SINGLE_PANEL, TOP_WITH_CALLOUTS, compute_positions};
use super::output::Chart;
use super::panel::Panel;
use super::style::{BOUNDS, FORECAST, LineStyle, RAW};
use crate::messages;
use crate::number::format_number;
use crate::table::{Cell, Table};

/// Draws the forecast of `plan.goal` against the additional data in `units`, and marks the effort at which it
/// reaches `plan.target`.
pub fn draw_plan(plan: &Plan, sample: &Sample, units: &EffortUnits, width: f64) -> Chart {
    let sample_size = units.count_spent(sample);
    let [yield_unit, _] = messages::get_yield_unit_names(units, sample);
    let [_, unit_plural] = messages::get_unit_names(units, sample);
    let goal_name = messages::get_goal_name(plan.goal, sample.entity_kind)
        + &messages::describe_min_frequency(plan, sample, units);
    let (title, y_factor, scale) = match plan.goal {
        Goal::Coverage => (format!("{goal_name}, %"), 100.0, Scale::Linear),
        Goal::Yield => (format!("{goal_name}, for each {yield_unit}"), 1.0, Scale::Log),
        Goal::New | Goal::Total => (goal_name.clone(), 1.0, Scale::Linear),
    };
    let iter_x_values = || plan.curve.iter().map(|&(t, _)| t * sample_size);
    // An interval can be arbitrarily wide and a yield arbitrarily small, so the axis covers clamped values.
    let clamp_interval = |IntervalEstimate { value, low, high }: IntervalEstimate| {
        [low.max(value / 2.0), high.min(value * 2.0)]
    };
    let y_values = plan
        .curve
        .iter()
        .flat_map(|&(_, estimate)| clamp_interval(estimate))
        .map(|endpoint| endpoint.max(plan.target / 1e3))
        .chain([plan.target]);
    let x_axis = Axis::from_values(Scale::Log, iter_x_values(), 0.0);
    let y_axis = Axis::from_values(scale, y_values.map(|value| value * y_factor), 0.05);
    let svg = render_svg(width, DEFAULT_HEIGHT, |canvas| {
        let extent = (TOP_WITH_CALLOUTS, SINGLE_PANEL.1);
        let panel = Panel::new(canvas, &y_axis.format_title(&title), extent, x_axis, y_axis);
        panel.draw_auto_x_axis(&x_axis.format_title(&format!("More {unit_plural}")), (width / 70.0) as usize);
        let build_line = |get_y: fn(IntervalEstimate) -> f64| -> Vec<Position> {
            plan.curve
                .iter()
                .map(|&(t, estimate)| panel.to_position(t * sample_size, get_y(estimate) * y_factor))
                .collect()
        };
        let target_y = y_axis.normalize_value((plan.target * y_factor).into());
        panel.fill_between(
            &build_line(|estimate| estimate.low),
            &build_line(|estimate| estimate.high),
            FORECAST,
        );
        panel.draw_labeled_lines(&[
            ("Forecast", &build_line(|estimate| estimate.value), FORECAST),
            ("Target", &[(0.0, target_y), (1.0, target_y)], BOUNDS),
        ]);
        let effort_x = plan.effort.map(|t| x_axis.normalize_value((t * sample_size).into()).clamp(0.0, 1.0));
        panel.draw_line(
            &[(effort_x.low, target_y), (effort_x.high, target_y)],
            LineStyle { width: 3.0, ..RAW },
        );
        if plan.effort.value.is_normal() {
            let intersection = (effort_x.value, target_y);
            panel.draw_callout(
                &format_number(messages::compute_required_units(plan, sample, units).value),
                intersection,
                RAW,
            );
            panel.draw_marker(intersection, 4.5, RAW, true);
        }
    });
    let build_row = |&(t, estimate): &(f64, IntervalEstimate)| {
        [(t * sample_size).into(), Cell::from_estimate(estimate, messages::get_goal_formatter(plan.goal))]
    };
    Chart {
        svg,
        key: key::PLAN_KEY,
        table: Table::new([format!("More {unit_plural}"), goal_name], plan.curve.iter().map(build_row)),
        row_positions: compute_positions(x_axis, iter_x_values(), width),
        caption:
            "The band is the forecast’s 95% range. The effort’s range is where the band meets the target."
                .to_owned(),
    }
}
