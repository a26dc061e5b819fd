//! The types of a new sample, binned by their frequency in the reference sample.

use unseen_engine::EntityKind;
use unseen_engine::compare::Comparison;

use super::axis::{Axis, Scale};
use super::canvas::render_svg;
use super::key;
use super::layout::{DEFAULT_HEIGHT, SINGLE_PANEL, compute_integer_positions};
use super::output::Chart;
use super::panel::Panel;
use super::style::{ACTUAL, BOUNDARY};
use crate::{messages, table};

/// Half the width of a bar, as a fraction of the distance between bars.
const BAR_HALF_WIDTH: f64 = 0.33;

/// Draws the expected number of types in each frequency bin as a bar, and the observed number as a marker.
pub fn draw_comparison(comparison: &Comparison, entity_kind: EntityKind, width: f64) -> Chart {
    let bins = table::build_frequency_bins(comparison);
    let y_values = bins.iter().flat_map(|bin| [bin.expected, bin.observed.unwrap_or(0) as f64]);
    let max_y = 1.08 * y_values.fold(1.0, f64::max);
    let x_axis = Axis::from_row_count(bins.len());
    let y_axis = Axis::from_values(Scale::Linear, [0.0, max_y], 0.0);
    let svg = render_svg(width, DEFAULT_HEIGHT, |canvas| {
        let title =
            format!("Different {} in the new sample", messages::get_terminology(entity_kind).type_names[1]);
        let panel = Panel::new(canvas, &title, SINGLE_PANEL, x_axis, y_axis);
        let enumerate_bins = || (1..).map(f64::from).zip(&bins);
        // A narrow chart has space only for the first frequency of each bin.
        let format_tick =
            |label: &str| if width < 520.0 { label.split('–').take(1).collect() } else { label.to_owned() };
        panel.draw_x_axis(
            "Times in the reference",
            enumerate_bins().map(|(x, bin)| (x, format_tick(&bin.label))),
        );
        let mut labels = Vec::new();
        for (x, bin) in enumerate_bins() {
            let [bottom_edge, top_edge] = [0.0, bin.expected].map(|y| {
                [-BAR_HALF_WIDTH, BAR_HALF_WIDTH].map(|x_offset| panel.to_position(x + x_offset, y))
            });
            panel.fill_between(&bottom_edge, &top_edge, BOUNDARY);
            panel.draw_line(&top_edge, BOUNDARY);
            labels = vec![("Expected", top_edge[0].1, BOUNDARY)];
            if let Some(position) = bin.observed.map(|type_count| panel.to_position(x, type_count as f64)) {
                panel.draw_stem(top_edge[0].1, position, ACTUAL, true);
                labels.push(("Observed", position.1, ACTUAL));
            }
        }
        panel.draw_margin_labels(labels);
    });
    Chart {
        svg,
        key: key::COMPARISON_KEY,
        table: table::tabulate_frequency_bins(comparison),
        row_positions: compute_integer_positions(x_axis, 1..=bins.len(), width),
        caption:
            "The bars are what the reference alone leads one to expect. The first is for what it never has."
                .to_owned(),
    }
}
