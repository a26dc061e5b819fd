//! The observed frequency spectrum and the spectrum that each fitted model expects.

use unseen_engine::{EntityKind, Models, compute_anscombe_residual};

use super::axis::{Axis, Scale, iter_row_ticks};
use super::canvas::render_svg;
use super::key;
use super::layout::compute_integer_positions;
use super::output::Chart;
use super::panel::Panel;
use super::style::{ACTUAL, get_model_style};
use crate::{messages, table};

const HEIGHT: f64 = 480.0;
/// The residual axis covers ±limit, where the limit is the largest absolute residual clamped to this range.
const RESIDUAL_LIMIT_RANGE: (f64, f64) = (3.0, 12.0);

/// Draws the observed and expected spectra of `models` above a panel of their residuals.
pub fn draw_fitted_spectrum(models: &Models, entity_kind: EntityKind, width: f64) -> Chart {
    let (observed, row_count) = (&models.observed, models.observed.len());
    let x_axis = Axis::from_row_count(row_count);
    let count_axis = Axis::with_auto_scale(observed.iter().copied());
    let residuals_by_fit: Vec<Vec<f64>> = models
        .fits
        .iter()
        .map(|fit| {
            observed.iter().zip(&fit.expected).map(|(&n, &mean)| compute_anscombe_residual(n, mean)).collect()
        })
        .collect();
    let residual_limit = residuals_by_fit
        .iter()
        .flatten()
        .fold(RESIDUAL_LIMIT_RANGE.0, |max, value| value.abs().max(max))
        .min(RESIDUAL_LIMIT_RANGE.1);

    let svg = render_svg(width, HEIGHT, |canvas| {
        let title = count_axis
            .format_title(&format!("Number of {}", messages::get_terminology(entity_kind).type_names[1]));
        let count_panel = Panel::new(canvas, &title, (26.0, 265.0), x_axis, count_axis);
        let lines: Vec<_> =
            models.fits.iter().map(|fit| (fit.method, count_panel.to_row_positions(&fit.expected))).collect();
        let labeled_lines: Vec<_> = lines
            .iter()
            .map(|(method, line)| {
                (messages::get_short_method_name(*method), &line[..], get_model_style(*method))
            })
            .collect();
        count_panel.draw_labeled_lines(&labeled_lines);
        for position in count_panel.to_row_positions(observed) {
            count_panel.draw_marker(position, 2.25, ACTUAL, true);
        }

        let residual_axis = Axis::from_values(Scale::Linear, [-residual_limit, residual_limit], 0.04);
        let residual_panel = Panel::new(canvas, "Residuals", (310.0, HEIGHT - 42.0), x_axis, residual_axis);
        residual_panel.draw_x_axis("Times seen, x", iter_row_ticks(row_count));
        residual_panel.draw_horizontal_band(-2.0, 2.0);
        for (fit, residuals) in models.fits.iter().zip(&residuals_by_fit) {
            let style = get_model_style(fit.method).with_thin_stroke();
            residual_panel.draw_line(&residual_panel.to_row_positions(residuals), style);
        }
    });
    Chart {
        svg,
        key: key::SPECTRUM_KEY,
        table: table::tabulate_fitted_spectrum(models),
        row_positions: compute_integer_positions(x_axis, 1..=row_count, width),
        caption: format!(
            "Dots are your counts, and lines the models’ means. {}",
            messages::RESIDUALS_FOOTNOTE
        ),
    }
}
