//! Total types against the sample size: the observed curve, continued by the forecast.

use unseen_engine::{AccumulationCurve, IntervalEstimate, Method, Point, Report};

use super::axis::{Axis, Scale};
use super::canvas::render_svg;
use super::clip::Position;
use super::key;
use super::layout::{DEFAULT_HEIGHT, LINE_HEIGHT, Margins, SINGLE_PANEL};
use super::output::Chart;
use super::panel::Panel;
use super::style::{ACTUAL, BOUNDS, FORECAST, LineStyle};
use crate::number::{self, format_number};
use crate::{messages, table};

/// Above this t, linear axes would leave less than a sixth of the width to the observed curve.
const MAX_LINEAR_EFFORT: f64 = 5.0;
/// The mean width of a digit or a comma in a label, in pixels.
const DIGIT_WIDTH: f64 = 6.5;
/// The minimum distance between ticks of the x axis, in pixels.
const TICK_SPACING: f64 = 60.0;
/// A straight line across sizes that have no values.
const CONNECTOR: LineStyle = LineStyle { width: 1.0, dashes: Some((3.0, 4.0)), ..ACTUAL };

/// Draws `curve`, and the forecast from its end up to `point.t`. `curves` must hold [`Method::Forecast`] at
/// [`list_curve_efforts`](super::list_curve_efforts), and `point` should hold it too.
///
/// At t = ∞ the forecast ends at the last of `curves`, and a horizontal line marks the LP's lower bound.
pub fn draw_accumulation(curve: &AccumulationCurve, curves: &Report, point: &Point, width: f64) -> Chart {
    let sample = &curves.sample;
    let (sample_size, type_count) = (sample.total_size() as f64, sample.spectrum.types() as f64);
    let forecast_points = curves.points.iter().filter(|earlier| earlier.t < point.t).chain([point]);
    let forecast: Vec<(f64, IntervalEstimate)> = forecast_points
        .filter(|point| point.t.get() > 0.0)
        .filter_map(|point| {
            let total = IntervalEstimate::from(point.prediction()?).map(|new| type_count + new);
            Some((sample_size + sample.compute_more(point.t), total))
        })
        .collect();
    let lower_bound = point.range(Method::Forecast).map(|bounds| type_count + bounds.low);

    let (max_size, max_total) =
        forecast.last().map_or((sample_size, type_count), |&(size, total)| (size, total.high));
    let max_total = max_total.max(lower_bound.unwrap_or(0.0));
    let is_linear = point.t.get() <= MAX_LINEAR_EFFORT;
    let (first_size, first_total) = curve.points.first().copied().unwrap_or((sample_size, type_count));
    let (x_axis, y_axis) = if is_linear {
        let build_axis = |max| Axis::from_values(Scale::Linear, [0.0, max], 0.0);
        (build_axis(max_size), build_axis(1.08 * max_total))
    } else {
        // A range of at least one decade has several ticks.
        let min_total = first_total.min(max_total / 10.0);
        (
            Axis::from_values(Scale::Log, [first_size, max_size], 0.0),
            Axis::from_values(Scale::Log, [min_total, max_total], 0.06),
        )
    };

    let end_label = match (lower_bound, forecast.last()) {
        (Some(bound), _) => Some(("At least", bound, number::round_down(bound).max(type_count), BOUNDS)),
        (None, Some(&(_, total))) => {
            let rounded = number::round_to_uncertainty(total.value, total.high - total.low);
            Some(("Forecast", total.value, rounded.max(type_count), FORECAST))
        }
        (None, None) => None,
    };
    let end_text = end_label.map(|(_, _, rounded, _)| format_number(rounded)).unwrap_or_default();
    let right = Margins::DEFAULT.right.max(7.0 + DIGIT_WIDTH * end_text.chars().count() as f64);
    let margins = Margins { right, ..Margins::DEFAULT };
    let [size_title, total_title] = messages::get_accumulation_titles(sample);

    let svg = render_svg(width, DEFAULT_HEIGHT, |canvas| {
        let panel = Panel::with_margins(margins, canvas, SINGLE_PANEL, x_axis, y_axis)
            .with_title_and_grid(&y_axis.format_title(&total_title));
        let tick_count = ((width - margins.left - margins.right) / TICK_SPACING) as usize;
        panel.draw_auto_x_axis(&x_axis.format_title(&size_title), tick_count.clamp(3, 8));
        let present = panel.to_position(sample_size, type_count);
        let forecast_end = draw_continuation(&panel, present, &forecast);
        draw_observed_curve(&panel, curve, is_linear);

        if let Some((name, total, _, style)) = end_label {
            let end = panel.to_position(max_size, total);
            if lower_bound.is_some() {
                panel.draw_line(&[(present.0, end.1), end], style);
            } else {
                panel.draw_marker(end, 4.5, style, true);
            }
            // The two lines of the label are a pixel apart before `draw_margin_labels` separates them.
            let pixel = 1.0 / (SINGLE_PANEL.1 - SINGLE_PANEL.0);
            let mut labels = vec![(name, end.1 + pixel, style), (&end_text, end.1, style)];
            if lower_bound.is_some() {
                let is_between = (end.1..=end.1 + pixel).contains(&forecast_end.1);
                labels.push((
                    "Forecast",
                    if is_between { end.1 + 2.0 * pixel } else { forecast_end.1 },
                    FORECAST,
                ));
            }
            panel.draw_margin_labels(labels);
        }
        panel.draw_marker(present, 4.0, ACTUAL, true);
        // A rising curve leaves room above its left and below its right.
        let offset = if present.0 > 0.55 { (-6.0, -LINE_HEIGHT) } else { (6.0, LINE_HEIGHT) };
        panel.draw_label(&format!("{} so far", format_number(type_count)), present, offset, ACTUAL);
    });

    let sizes = curve.points.iter().map(|point| point.0).chain(forecast.iter().map(|point| point.0));
    Chart {
        svg,
        key: key::ACCUMULATION_KEY,
        row_positions: sizes
            .map(|size| margins.to_canvas_fraction(x_axis.normalize_value(size.into()), width))
            .collect(),
        table: table::tabulate_accumulation(curve, &forecast, lower_bound, sample),
        caption: messages::describe_accumulation(curve, sample, point),
    }
}

/// Draws the forecast and its interval from `start`, and returns the position of its end.
fn draw_continuation(panel: &Panel, start: Position, forecast: &[(f64, IntervalEstimate)]) -> Position {
    let build_line = |get_total: fn(&IntervalEstimate) -> f64| -> Vec<Position> {
        let positions = forecast.iter().map(|(size, total)| panel.to_position(*size, get_total(total)));
        std::iter::once(start).chain(positions).collect()
    };
    let line = build_line(|total| total.value);
    panel.fill_between(&build_line(|total| total.low), &build_line(|total| total.high), FORECAST);
    panel.draw_line(&line, FORECAST);
    line[forecast.len()]
}

fn draw_observed_curve(panel: &Panel, curve: &AccumulationCurve, starts_at_origin: bool) {
    let mut line: Vec<Position> =
        curve.points.iter().map(|&(size, total)| panel.to_position(size, total)).collect();
    if starts_at_origin {
        // The sizes are evenly spaced, unless a censored tail hides the first ones.
        match line[..] {
            [first, second, ..] if first.0 > 2.5 * (second.0 - first.0) => {
                panel.draw_line(&[(0.0, 0.0), first], CONNECTOR);
            }
            _ => line.insert(0, (0.0, 0.0)),
        }
    }
    panel.draw_line(&line, ACTUAL);
}
