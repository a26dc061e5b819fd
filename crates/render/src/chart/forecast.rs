//! New types against the effort t: the forecast, the LP bounds, Euler's estimate and the raw series.

use unseen_engine::{Effort, Method, Outcome, Point, Report, SamplingModel};

use super::axis::{Axis, Scale};
use super::canvas::render_svg;
use super::clip::{Position, is_within_height};
use super::effort::{DECADE_STEPS, EFFORTS_NEAR_ONE, build_effort_axis, compute_effort_position};
use super::key;
use super::layout::{DEFAULT_HEIGHT, SINGLE_PANEL};
use super::output::Chart;
use super::panel::Panel;
use super::style::{BOUNDS, EULER_CURVE, FORECAST, RAW};
use crate::{messages, number, table};

/// Draws new types against t on logarithmic axes. `report` must hold
/// [`CHART_METHODS`](unseen_engine::CHART_METHODS) at [`list_curve_efforts`](super::list_curve_efforts).
pub fn draw_forecast(report: &Report, width: f64) -> Chart {
    let points = &report.points;
    let round_points: Vec<&Point> =
        points.iter().filter(|point| !EFFORTS_NEAR_ONE.contains(&point.t.get())).collect();
    let title =
        format!("New {} (log scale)", messages::get_terminology(report.sample.entity_kind).type_names[1]);
    let svg = render_svg(width, DEFAULT_HEIGHT, |canvas| {
        let panel =
            Panel::new(canvas, &title, SINGLE_PANEL, build_effort_axis(), build_new_types_axis(points));
        let ticks = round_points
            .iter()
            .step_by(DECADE_STEPS.len())
            .map(|point| (point.t.get(), number::format_effort(point.t)));
        panel.draw_x_axis("More data, as a multiple of what you have", ticks);
        draw_raw_series(&panel, points);
        draw_estimates(&panel, &round_points);
    });

    let bounds_note = match report.sampling_model {
        _ if points.iter().all(|point| point.range(Method::Lp).is_none()) => {
            "The LP has no solution with these settings."
        }
        SamplingModel::Iid => "Every population that fits your counts lies in the grey band.",
        SamplingModel::Sequential => "The LP gives only a floor. Euler and the raw series ignore the order.",
    };
    let mut caption = format!("The blue band is the forecast’s 95% range. {bounds_note}");
    if round_points.iter().copied().any(messages::is_euler_outside_lp_bounds) {
        caption.push_str(" Rings mark where Euler’s estimate is out of bounds.");
    }
    Chart {
        svg,
        key: key::FORECAST_KEY,
        row_positions: round_points
            .iter()
            .filter_map(|point| compute_effort_position(point.t, width))
            .collect(),
        table: table::tabulate_estimates(round_points, &unseen_engine::CHART_METHODS),
        caption,
    }
}

/// Returns a logarithmic axis of at least one decade that covers everything except the raw series.
fn build_new_types_axis(points: &[Point]) -> Axis {
    let bounds = points
        .iter()
        .filter_map(|point| point.range(Method::Lp))
        .flat_map(|bounds| [bounds.low, bounds.high]);
    let euler = points.iter().filter_map(|point| Some(point.estimate(Method::Euler)?.new));
    let forecast =
        points.iter().filter_map(Point::prediction).flat_map(|prediction| [prediction.new, prediction.high]);
    // Values below 0.1 types are negligible and do not extend the axis.
    let values: Vec<f64> =
        bounds.chain(euler).chain(forecast).filter(|value| (0.1..f64::INFINITY).contains(value)).collect();
    let min_upper_limit = values.iter().copied().reduce(f64::min).map(|min| 10.0 * min);
    Axis::from_values(Scale::Log, values.into_iter().chain(min_upper_limit), 0.05)
}

fn draw_estimates(panel: &Panel, points: &[&Point]) {
    let build_line = |get_y: fn(&Point) -> Option<f64>| -> Vec<Position> {
        points.iter().filter_map(|point| Some(panel.to_position(point.t.get(), get_y(point)?))).collect()
    };
    let lower_bound = build_line(|point| Some(point.range(Method::Lp)?.low));
    let upper_bound = build_line(|point| Some(point.range(Method::Lp)?.high).filter(|high| high.is_finite()));
    let euler = build_line(|point| Some(point.estimate(Method::Euler)?.new));
    let forecast = build_line(|point| Some(point.prediction()?.new));
    if upper_bound.is_empty() {
        panel.draw_line(&lower_bound, BOUNDS);
    } else {
        panel.draw_band(&lower_bound, &upper_bound);
    }
    panel.fill_between(
        &build_line(|point| Some(point.prediction()?.low)),
        &build_line(|point| Some(point.prediction()?.high)),
        FORECAST,
    );
    panel.draw_line(&euler, EULER_CURVE);
    panel.draw_line(&forecast, FORECAST);
    for (point, &position) in points.iter().zip(&euler) {
        if messages::is_euler_outside_lp_bounds(point) {
            panel.draw_marker(position, 3.5, EULER_CURVE, false);
        }
    }
    panel.draw_end_labels(&[
        ("At least", &lower_bound, BOUNDS),
        ("Euler", &euler, EULER_CURVE),
        ("Forecast", &forecast, FORECAST),
        ("At most", &upper_bound, BOUNDS),
    ]);
}

/// Draws the raw series up to its first point outside the panel with t > 1, after which its amplitude only grows.
fn draw_raw_series(panel: &Panel, points: &[Point]) {
    let mut line = Vec::new();
    for point in points {
        let sum = match point.get_outcome(Method::GoodToulmin) {
            Some(Outcome::Estimate(estimate)) => estimate.new.into(),
            Some(Outcome::Diverges(sum)) => sum,
            _ => continue,
        };
        let position = panel.to_position(point.t.get(), sum);
        line.push(position);
        if point.t > Effort::ONE && !is_within_height(&position) {
            break;
        }
    }
    panel.draw_line(&line, RAW);
    panel.draw_exit_label("Raw series", &line, RAW);
}
