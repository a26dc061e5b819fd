//! The Hill numbers of several samples: their curves, and their estimates at a common size or coverage.

use unseen_engine::diversity::Standardization;
use unseen_engine::{DiversityComparison, Sample, sort_by_value};

use super::axis::{Axis, Scale};
use super::canvas::render_svg;
use super::diversity::{
    DiversityCurve, format_order_title, format_standardization_title, get_required_x_values,
};
use super::key;
use super::layout::{DEFAULT_HEIGHT, Margins, SINGLE_PANEL, TOP_WITH_CALLOUTS};
use super::output::Chart;
use super::panel::Panel;
use super::style::{ACTUAL, BACKGROUND_CURVE, BOUNDS, FORECAST, LEADER_LINE, OUTLINE, SAMPLE_PALETTE};
use super::text::estimate_text_width;
use crate::number::{format_exact_percent, format_number};
use crate::samples::NamedCurve;
use crate::{messages, table};

/// The minimum height of a sample's row, in pixels.
const MIN_ROW_HEIGHT: f64 = 16.0;
/// The estimated width of a character, in pixels.
const CHARACTER_WIDTH: f64 = 6.8;

/// Returns the labels for `names` in a chart of `width` pixels, the width of the margin that holds them, and the
/// width of the canvas.
///
/// At [`Chart::FILE_WIDTH`] the names are whole, and the canvas grows to hold them. Otherwise the middle of a long
/// name is removed, because names often differ only at the end.
fn fit_names<'a>(names: impl Iterator<Item = &'a str>, width: f64) -> (Vec<String>, f64, f64) {
    let max_label_width = 0.26 * width;
    if width == Chart::FILE_WIDTH {
        let labels: Vec<String> = names.map(str::to_owned).collect();
        let label_width = labels.iter().map(|label| estimate_text_width(label)).fold(0.0, f64::max);
        return (labels, 16.0 + label_width, width + (label_width - max_label_width).max(0.0).ceil());
    }
    let max_length = (max_label_width / CHARACTER_WIDTH) as usize;
    let truncate_name = |name: &str| {
        let characters: Vec<char> = name.chars().collect();
        if characters.len() <= max_length {
            return name.to_owned();
        }
        let prefix = &characters[..max_length / 2];
        let suffix = &characters[characters.len() - (max_length - 1) / 2..];
        prefix.iter().chain(&['…']).chain(suffix).collect()
    };
    let labels: Vec<String> = names.map(truncate_name).collect();
    let label_length = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0);
    (labels, 16.0 + CHARACTER_WIDTH * label_length as f64, width)
}

/// Draws each sample's curve of the Hill number of `order`. `sample` supplies the units of the axis titles.
///
/// If there are more samples than colors, only the sample at index `baseline` and the samples with the
/// minimum and maximum estimates are colored and labeled.
pub fn draw_sample_curves(
    named_curves: &[NamedCurve],
    comparison: &DiversityComparison,
    (order, baseline): (usize, Option<usize>),
    sample: &Sample,
    width: f64,
) -> Chart {
    let standardization = comparison.level.standardization();
    let is_by_size = standardization == Standardization::Size;
    let curves: Vec<DiversityCurve> = named_curves
        .iter()
        .map(|curve| {
            DiversityCurve::new(&curve.points, curve.size, standardization, |point| point.orders[order])
        })
        .collect();
    let exceeds_palette = comparison.entries.len() > SAMPLE_PALETTE.len();
    let mut highlighted: Vec<usize> =
        (0..curves.len()).filter(|&index| !curves[index].points.is_empty()).collect();
    if exceeds_palette {
        let mut ranking: Vec<_> = comparison
            .iter_comparable()
            .filter_map(|index| Some((comparison.get_estimate(index, order)?.value, index)))
            .collect();
        sort_by_value(&mut ranking, |&(value, _)| value);
        let extreme_indices = [ranking.first(), ranking.last()].map(|entry| Some(entry?.1));
        highlighted.retain(|&index| baseline == Some(index) || extreme_indices.contains(&Some(index)));
    }
    let (names, label_margin, canvas_width) =
        fit_names(highlighted.iter().map(|&index| named_curves[index].name.as_str()), width);

    let level = comparison.level.value() * if is_by_size { 1.0 } else { 100.0 };
    let points = curves.iter().flat_map(|curve| &curve.points);
    let last_x_values = curves.iter().filter_map(|curve| Some(curve.points.last()?.0));
    let scale = if is_by_size { Axis::with_auto_scale(last_x_values).scale } else { Scale::Linear };
    let x_values =
        points.clone().map(|&(x, _)| x).chain(get_required_x_values(standardization)).chain([level]);
    let x_axis = Axis::from_values(scale, x_values, 0.0);
    let y_axis =
        Axis::from_values(Scale::Linear, points.map(|(_, estimate)| estimate.high).chain([0.0]), 0.02);
    let svg = render_svg(canvas_width, DEFAULT_HEIGHT, |canvas| {
        let margins = Margins { right: label_margin, ..Margins::DEFAULT };
        let panel = Panel::with_margins(margins, canvas, (TOP_WITH_CALLOUTS, SINGLE_PANEL.1), x_axis, y_axis)
            .with_title_and_grid(&format_order_title(order, sample));
        let x_title = x_axis.format_title(&format_standardization_title(standardization, sample));
        panel.draw_auto_x_axis(&x_title, (width / 85.0) as usize);
        let level_label =
            if is_by_size { format_number(level) } else { format_exact_percent(comparison.level.value()) };
        panel.draw_callout(&level_label, (x_axis.normalize_value(level.into()), 0.0), OUTLINE);
        for index in (0..curves.len()).filter(|index| !highlighted.contains(index)) {
            curves[index].draw_line(&panel, BACKGROUND_CURVE);
        }
        let styled_curves = highlighted.iter().enumerate().map(|(highlight_index, &index)| {
            (&curves[index], SAMPLE_PALETTE[if exceeds_palette { highlight_index } else { index }])
        });
        for (curve, style) in styled_curves.clone() {
            curve.draw_band(&panel, style);
        }
        let labels = styled_curves.zip(&names).filter_map(|((curve, style), name)| {
            let end = curve.draw_line(&panel, style)?;
            panel.draw_line(&[end, (1.0, end.1)], LEADER_LINE);
            Some((name.as_str(), end.1, style))
        });
        panel.draw_margin_labels(labels.collect());
    });
    let label_note =
        if exceeds_palette { " The baseline, the highest and the lowest are named." } else { "" };
    Chart {
        svg,
        key: key::DIVERSITY_KEY,
        table: table::tabulate_sample_curves(named_curves, &[order]),
        row_positions: vec![],
        caption: format!(
            "Each curve is solid up to its sample, and dashed past it. They are compared at the upright line.{label_note}"
        ),
    }
}

/// Draws a forest plot of each sample's standardized Hill number of `order`, in descending order.
///
/// A marker is filled if the confidence interval of its difference from the sample at index `baseline`
/// excludes 0. `sample` supplies the units. The chart has only a caption if no sample has an estimate.
pub fn draw_standardized_diversity(
    comparison: &DiversityComparison,
    (order, baseline): (usize, Option<usize>),
    sample: &Sample,
    width: f64,
) -> Chart {
    let mut rows: Vec<_> = comparison
        .iter_comparable()
        .filter_map(|index| Some((index, comparison.get_estimate(index, order)?)))
        .collect();
    if rows.is_empty() {
        return Chart::from_caption(messages::describe_most_diverse_sample(
            comparison,
            order,
            sample.entity_kind,
        ));
    }
    sort_by_value(&mut rows, |(_, estimate)| -estimate.value);
    let (names, label_margin, canvas_width) =
        fit_names(rows.iter().map(|&(index, _)| comparison.entries[index].name.as_str()), width);
    let height = DEFAULT_HEIGHT
        .max(DEFAULT_HEIGHT - SINGLE_PANEL.1 + SINGLE_PANEL.0 + MIN_ROW_HEIGHT * rows.len() as f64);
    let x_values = rows.iter().flat_map(|(_, estimate)| [estimate.low, estimate.high]);
    let x_axis = Axis::from_values(Scale::Linear, x_values, 0.04);
    let y_axis = Axis::from_values(Scale::Linear, [0.0, rows.len() as f64], 0.0);
    let level = messages::describe_level(comparison.level, sample.entity_kind, comparison.is_incidence);
    let svg = render_svg(canvas_width, height, |canvas| {
        let extent = (SINGLE_PANEL.0, height - (DEFAULT_HEIGHT - SINGLE_PANEL.1));
        let margins = Margins { left: label_margin, right: 16.0 };
        let panel = Panel::with_margins(margins, canvas, extent, x_axis, y_axis);
        panel.draw_centered_label(&format!("At {level}"), (0.5, 1.0), -14.0, OUTLINE);
        panel.draw_auto_x_axis(&format_order_title(order, sample), (width / 85.0) as usize);
        if let Some(estimate) = baseline.and_then(|baseline| comparison.get_estimate(baseline, order)) {
            panel.draw_line(&[0.0, 1.0].map(|y| (x_axis.normalize_value(estimate.value.into()), y)), BOUNDS);
        }
        for (index_from_bottom, (&(index, estimate), name)) in rows.iter().zip(&names).rev().enumerate() {
            let to_position = |value: f64| panel.to_position(value, index_from_bottom as f64 + 0.5);
            let (_, row_y) = to_position(0.0);
            let style = if comparison.entries.len() <= SAMPLE_PALETTE.len() {
                SAMPLE_PALETTE[index]
            } else if baseline == Some(index) {
                ACTUAL
            } else {
                FORECAST.with_thin_stroke()
            };
            let difference =
                baseline.and_then(|baseline| comparison.compute_difference(index, baseline, order));
            let is_significant = difference.is_some_and(|interval| !interval.contains(0.0));
            panel.draw_line(&[(0.0, row_y), (1.0, row_y)], LEADER_LINE);
            panel.draw_line(&[to_position(estimate.low), to_position(estimate.high)], style);
            panel.draw_marker(to_position(estimate.value), 3.5, style, is_significant);
            panel.draw_label(name, (0.0, row_y), (-7.0, 0.0), style);
        }
    });
    Chart {
        svg,
        key: key::STANDARDIZED_KEY,
        table: table::tabulate_standardized_diversity(comparison, &[order], baseline),
        row_positions: vec![],
        caption: format!(
            "At {level}, with 95% intervals. A filled dot differs clearly from the baseline, at the dashed line."
        ),
    }
}
