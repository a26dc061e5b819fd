//! The LP bounds on finite grids of rates.

use unseen_engine::EntityKind;
use unseen_engine::bound::GridSensitivity;

use super::axis::{Axis, Scale};
use super::canvas::render_svg;
use super::clip::Position;
use super::key;
use super::layout::{DEFAULT_HEIGHT, SINGLE_PANEL, compute_positions};
use super::output::Chart;
use super::panel::Panel;
use super::style::{ACTUAL, RAW};
use crate::{messages, table};

/// Draws the LP bounds against the number of rates in the grid, with the exact bounds as a band.
pub fn draw_grid_sensitivity(sensitivity: &GridSensitivity, entity_kind: EntityKind, width: f64) -> Chart {
    let GridSensitivity { exact, grids } = sensitivity;
    let iter_grid_sizes = || grids.iter().map(|grid| grid.rate_count as f64);
    let x_axis = Axis::from_values(Scale::Log, iter_grid_sizes(), 0.04);
    let y_values = grids.iter().filter_map(|grid| grid.bounds).flatten().chain([exact.low, exact.high]);
    let y_axis = Axis::from_values(Scale::Linear, y_values, 0.12);
    let svg = render_svg(width, DEFAULT_HEIGHT, |canvas| {
        let title = format!("New {}", messages::get_terminology(entity_kind).type_names[1]);
        let panel = Panel::new(canvas, &title, SINGLE_PANEL, x_axis, y_axis);
        panel.draw_x_axis("Rates in the grid", iter_grid_sizes().map(|size| (size, size.to_string())));
        panel.draw_labeled_bounds(*exact);
        for bound_index in [0, 1] {
            let line: Vec<Position> = grids
                .iter()
                .filter_map(|grid| Some(panel.to_position(grid.rate_count as f64, grid.bounds?[bound_index])))
                .collect();
            panel.draw_line(&line, ACTUAL);
            for position in line {
                panel.draw_marker(position, 3.0, ACTUAL, true);
            }
        }
        for grid in grids.iter().filter(|grid| grid.bounds.is_none()) {
            panel.draw_centered_label("×", (panel.to_position(grid.rate_count as f64, 0.0).0, 0.5), 0.0, RAW);
        }
    });
    let mut caption =
        format!("The grey band allows every rate. {}", messages::describe_grid_sensitivity(sensitivity));
    if grids.iter().any(|grid| grid.bounds.is_none()) {
        caption.push_str(" A cross marks a grid too rough to fit your rows.");
    }
    let row_positions = compute_positions(x_axis, iter_grid_sizes(), width);
    Chart {
        svg,
        key: key::GRID_KEY,
        table: table::tabulate_grid_sensitivity(sensitivity),
        row_positions,
        caption,
    }
}
