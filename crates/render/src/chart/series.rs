//! The partial sums of the Good–Toulmin series and of its Euler transform at one t.

use unseen_engine::{Effort, LogScaledFloat, Method, Point, SamplingModel, Series};

use super::axis::{Axis, Scale, iter_row_ticks};
use super::canvas::render_svg;
use super::clip::{Position, is_within_height};
use super::key;
use super::layout::{DEFAULT_HEIGHT, compute_integer_positions};
use super::output::Chart;
use super::panel::Panel;
use super::style::{EULER, EULER_UNUSED, RAW};
use crate::table;

/// The maximum magnitude for a linear scale, as a multiple of the first term.
const MAX_LINEAR_AMPLITUDE: f64 = 10.0;

/// Draws the partial sums at `point.t` in two panels: their full range, and a close-up of the LP bounds.
pub fn draw_series(series: &Series, point: &Point, width: f64) -> Chart {
    let term_count = series.euler.len();
    let used_term_count = point.estimate(Method::Euler).map_or(term_count, |euler| euler.terms as usize);
    let x_axis = Axis::from_values(Scale::Linear, [1.0, term_count as f64], 0.015);
    let overview_axis = build_overview_axis(series);
    let title = if overview_axis.scale == Scale::Linear {
        "The whole swing"
    } else {
        "The whole swing (signed log scale)"
    };

    let svg = render_svg(width, DEFAULT_HEIGHT, |canvas| {
        let overview = Panel::new(canvas, title, (26.0, 160.0), x_axis, overview_axis);
        draw_overview(&overview, series, used_term_count);
        let close_up_axis = build_close_up_axis(series, used_term_count);
        let close_up = Panel::new(canvas, "Close-up", (204.0, DEFAULT_HEIGHT - 42.0), x_axis, close_up_axis);
        draw_close_up(&close_up, series, used_term_count);
        close_up.draw_x_axis("Terms summed", iter_row_ticks(term_count));
    });

    let description = match point.t {
        Effort::INFINITE => {
            "With no end to the data the raw series has no value, and only the floor is certain."
        }
        t if t > Effort::ONE => {
            "Past 1× each term weighs more than the last, so the raw sums can swing wildly. Euler’s transform \
             damps them, for a while."
        }
        _ => "Up to 1× the raw sums usually close in from above and below. Euler’s transform settles sooner.",
    };
    Chart {
        svg,
        key: key::SERIES_KEY,
        row_positions: compute_integer_positions(x_axis, 1..=term_count, width),
        table: table::tabulate_partial_sums(series),
        caption: match point.sampling_model {
            SamplingModel::Iid => description.to_owned(),
            SamplingModel::Sequential => {
                format!("{description} The series and its band are for more of the same mix.")
            }
        },
    }
}

fn iter_finite_bounds(series: &Series) -> impl Iterator<Item = f64> {
    series.bounds.into_iter().flat_map(|bounds| [bounds.low, bounds.high]).filter(|bound| bound.is_finite())
}

fn build_overview_axis(series: &Series) -> Axis {
    let euler_and_bounds =
        series.euler.iter().copied().chain(iter_finite_bounds(series)).map(LogScaledFloat::from);
    let values: Vec<LogScaledFloat> = series.raw.iter().copied().chain(euler_and_bounds).collect();
    let first_term = series.raw.first().map_or(series.euler[0], |sum| sum.to_f64());
    let is_linear =
        values.iter().all(|value| value.to_f64().abs() <= MAX_LINEAR_AMPLITUDE * first_term.max(10.0));
    if is_linear {
        Axis::from_values(Scale::Linear, values, 0.06)
    } else {
        Axis::from_values(Scale::SignedLog, values.into_iter().chain([0.0.into()]), 0.06)
    }
}

/// Returns an axis that covers the LP bounds and Euler's estimate. Unless both bounds are finite, it also
/// covers Euler's partial sums up to `used_term_count`.
fn build_close_up_axis(series: &Series, used_term_count: usize) -> Axis {
    let start = if iter_finite_bounds(series).count() == 2 { used_term_count - 1 } else { 0 };
    let values = iter_finite_bounds(series).chain(series.euler[start..used_term_count].iter().copied());
    Axis::from_values(Scale::Linear, values, 0.3)
}

fn draw_raw_sums(panel: &Panel, sums: &[Position]) {
    panel.draw_line(sums, RAW);
    for &position in sums {
        panel.draw_marker(position, 2.0, RAW, true);
    }
}

/// Draws the first `used_term_count` of `sums` with a wide stroke, and the rest with a thin one.
fn draw_euler_sums(panel: &Panel, sums: &[Position], used_term_count: usize) {
    panel.draw_line(&sums[..used_term_count], EULER);
    panel.draw_line(&sums[used_term_count - 1..], EULER_UNUSED);
}

fn draw_overview(panel: &Panel, series: &Series, used_term_count: usize) {
    let (raw, euler) = (panel.to_row_positions(&series.raw), panel.to_row_positions(&series.euler));
    if let Some(bounds) = series.bounds {
        panel.draw_horizontal_band(bounds.low, bounds.high);
    }
    draw_raw_sums(panel, &raw);
    draw_euler_sums(panel, &euler, used_term_count);
    panel.draw_end_labels(&[("Raw", &raw, RAW), ("Euler", &euler, EULER)]);
}

fn draw_close_up(panel: &Panel, series: &Series, used_term_count: usize) {
    let (raw, euler) = (panel.to_row_positions(&series.raw), panel.to_row_positions(&series.euler));
    if let Some(bounds) = series.bounds {
        panel.draw_labeled_bounds(bounds);
    }
    // Sums outside the panel appear only as near-vertical lines. Each line therefore ends where it leaves the
    // panel, and the raw line is omitted if fewer than a third of its points are visible.
    let raw_end = raw.iter().rposition(is_within_height).map_or(0, |index| raw.len().min(index + 2));
    if 3 * raw.iter().filter(|position| is_within_height(position)).count() >= raw_end {
        draw_raw_sums(panel, &raw[..raw_end]);
    }
    let exit_index = (used_term_count..euler.len()).find(|&index| !is_within_height(&euler[index]));
    draw_euler_sums(panel, &euler[..exit_index.map_or(euler.len(), |index| index + 1)], used_term_count);
    let estimate = euler[used_term_count - 1];
    panel.draw_callout(&format!("Euler, K = {used_term_count}"), estimate, EULER);
    panel.draw_marker(estimate, 4.5, EULER, true);
}
