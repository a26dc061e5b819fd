//! The feasibility of the LP: the conflicting rows, and the minimum tolerance γ for each number of rows.

use unseen_engine::bound::FeasibilityDiagnostics;

use super::axis::{Axis, Scale, iter_row_ticks};
use super::canvas::render_svg;
use super::clip::Position;
use super::key;
use super::layout::{DEFAULT_HEIGHT, SINGLE_PANEL, compute_integer_positions};
use super::output::Chart;
use super::panel::Panel;
use super::style::{ACTUAL, BOUNDS, NEUTRAL, RAW};
use crate::number::format_decimals;
use crate::table;

/// Returns the γ that the y axis covers. It is clamped so that a large γ does not compress the plotted values.
fn clamp_gamma(diagnostics: &FeasibilityDiagnostics) -> f64 {
    diagnostics.gamma.min(4.0 * diagnostics.min_gamma.max(1.0))
}

fn format_gamma_label(diagnostics: &FeasibilityDiagnostics) -> String {
    format!("γ = {}", format_decimals(diagnostics.gamma, 2))
}

/// Draws each row's standardized residual from the nearest feasible spectrum, with the band ±γ.
pub fn draw_feasibility_residuals(diagnostics: &FeasibilityDiagnostics, width: f64) -> Chart {
    let row_count = diagnostics.observed.len();
    let y_limit = clamp_gamma(diagnostics).max(diagnostics.min_gamma).max(0.1);
    let x_axis = Axis::from_row_count(row_count);
    let y_axis = Axis::from_values(Scale::Linear, [-y_limit, y_limit], 0.1);
    let svg = render_svg(width, DEFAULT_HEIGHT, |canvas| {
        let title = "Observed less nearest, in standard deviations";
        let panel = Panel::new(canvas, title, SINGLE_PANEL, x_axis, y_axis);
        panel.draw_x_axis("Row, x", iter_row_ticks(row_count));
        let [_, gamma_y] = panel.draw_horizontal_band(-diagnostics.gamma, diagnostics.gamma);
        panel.draw_margin_labels(vec![(&format_gamma_label(diagnostics), gamma_y, BOUNDS)]);
        for (row, residual) in (1..).zip(table::iter_feasibility_residuals(diagnostics)) {
            let is_conflicting = diagnostics.conflicting_rows.contains(&row);
            let (base, tip) = (panel.to_position(row as f64, 0.0), panel.to_position(row as f64, residual));
            panel.draw_stem(base.1, tip, if is_conflicting { RAW } else { NEUTRAL }, is_conflicting);
        }
    });
    let caption = match diagnostics.min_gamma {
        0.0 if diagnostics.exact_terms >= row_count => "The nearest possible spectrum is your own.",
        0.0 => "Possible spectra come as close to yours as you like, but none equals it.",
        _ => {
            "The filled orange rows conflict: any population that comes nearer to one of them misses another by more."
        }
    };
    Chart {
        svg,
        key: key::RESIDUALS_KEY,
        table: table::tabulate_nearest_spectrum(diagnostics),
        row_positions: compute_integer_positions(x_axis, 1..=row_count, width),
        caption: caption.to_owned(),
    }
}

/// Draws the minimum feasible γ against the number of rows K.
pub fn draw_min_gammas(diagnostics: &FeasibilityDiagnostics, width: f64) -> Chart {
    let entries = &diagnostics.by_terms;
    let max_term_count = entries.last().map_or(1, |entry| entry.terms);
    let y_values =
        entries.iter().map(|entry| entry.min_gamma).chain([0.0, clamp_gamma(diagnostics).max(0.1)]);
    let x_axis = Axis::from_row_count(max_term_count);
    let y_axis = Axis::from_values(Scale::Linear, y_values, 0.06);
    let svg = render_svg(width, DEFAULT_HEIGHT, |canvas| {
        let panel = Panel::new(canvas, "Smallest γ that works", SINGLE_PANEL, x_axis, y_axis);
        panel.draw_x_axis("Rows used, K", iter_row_ticks(max_term_count));
        let [_, gamma_y] = panel.draw_horizontal_band(0.0, diagnostics.gamma);
        panel.draw_margin_labels(vec![(&format_gamma_label(diagnostics), gamma_y, BOUNDS)]);
        let line: Vec<Position> =
            entries.iter().map(|entry| panel.to_position(entry.terms as f64, entry.min_gamma)).collect();
        panel.draw_line(&line, ACTUAL);
        for (entry, &position) in entries.iter().zip(&line) {
            let radius = if entry.terms == diagnostics.observed.len() { 5.5 } else { 3.0 };
            let style = if entry.min_gamma > diagnostics.gamma { RAW } else { ACTUAL };
            panel.draw_marker(position, radius, style, true);
        }
    });
    Chart {
        svg, key: key::MIN_GAMMAS_KEY,
        table: table::tabulate_min_gammas(diagnostics),
        row_positions: compute_integer_positions(x_axis, entries.iter().map(|entry| entry.terms), width),
        caption: "Each row is one more thing to meet, so the curve never falls. The large dot is the K in use, and the LP is \
                  feasible in the grey."
            .to_owned(),
    }
}
