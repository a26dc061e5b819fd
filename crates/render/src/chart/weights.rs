//! The weight of each spectrum row in the raw series and in its Euler transform.

use unseen_engine::estimate::euler;
use unseen_engine::{Effort, Method, Point};

use super::axis::{Axis, Scale, iter_row_ticks};
use super::canvas::render_svg;
use super::key;
use super::layout::{DEFAULT_HEIGHT, SINGLE_PANEL, compute_integer_positions};
use super::output::Chart;
use super::panel::Panel;
use super::style::{EULER, RAW};
use crate::number::{self, format_significant};
use crate::table::{Cell, Table};

/// Draws the magnitudes of the weights at `point.t` for the rows that Euler's estimate uses. Returns `None`
/// if `point` has no such estimate.
pub fn draw_series_weights(point: &Point, width: f64) -> Option<Chart> {
    let (t, term_count) = (point.t.get(), point.estimate(Method::Euler)?.terms as usize);
    let raw_weights: Vec<f64> = (1..=term_count).map(|x| t.powi(x as i32)).collect();
    let euler_weights: Vec<f64> = euler::compute_weights(term_count, t).collect();
    let y_values =
        raw_weights.iter().chain(&euler_weights).map(|weight| weight.clamp(1e-4, 1e9)).chain([0.1, 10.0]);
    let (x_axis, y_axis) = (Axis::from_row_count(term_count), Axis::from_values(Scale::Log, y_values, 0.05));
    let svg = render_svg(width, DEFAULT_HEIGHT, |canvas| {
        let panel = Panel::new(canvas, "Size of the weight (log scale)", SINGLE_PANEL, x_axis, y_axis);
        panel.draw_x_axis("Row, x", iter_row_ticks(term_count));
        let (raw_line, euler_line) =
            (panel.to_row_positions(&raw_weights), panel.to_row_positions(&euler_weights));
        panel.draw_labeled_lines(&[("Raw", &raw_line, RAW), ("Euler", &euler_line, EULER)]);
        for position in raw_line {
            panel.draw_marker(position, 2.5, RAW, true);
        }
        for position in euler_line {
            panel.draw_marker(position, 3.0, EULER, true);
        }
    });
    let build_row = |index: usize| {
        [
            (index + 1).into(),
            Cell::from_number(raw_weights[index], format_significant),
            Cell::from_number(euler_weights[index], format_significant),
        ]
    };
    let growth_clause = if point.t > Effort::ONE {
        "the raw weights grow without end"
    } else {
        "the raw weights do not grow"
    };
    Some(Chart {
        svg,
        key: key::WEIGHTS_KEY,
        table: Table::new(["Row", "Raw", "Euler"], (0..term_count).map(build_row)),
        row_positions: compute_integer_positions(x_axis, 1..=term_count, width),
        caption: format!(
            "A row’s noise is multiplied by its weight. At {}, {growth_clause}. Euler’s are 0 past row {term_count}.",
            number::format_effort(point.t)
        ),
    })
}
