//! The predictions of each method from one backtest fold, against the held-out data.

use unseen_engine::{EntityKind, Fold, Method, Step};

use super::axis::{Axis, Scale};
use super::canvas::render_svg;
use super::clip::{Position, is_within_height};
use super::key;
use super::layout::{DEFAULT_HEIGHT, SINGLE_PANEL, compute_positions};
use super::output::Chart;
use super::panel::Panel;
use super::style::{ACTUAL, BOUNDS, CHAO, EULER_CURVE, FORECAST, RAW, SMOOTHED};
use crate::number::{format_count, format_number, format_percent};
use crate::{messages, table};

/// The methods in the chart. More lines would be indistinguishable.
const PLOTTED_METHODS: [Method; 6] =
    [Method::Forecast, Method::Lp, Method::Euler, Method::GoodToulmin, Method::Smoothed, Method::Chao];
/// The upper limit of the y axis, as a multiple of the larger of the actual value and the forecast.
const Y_LIMIT_FACTOR: f64 = 1.35;

/// Draws the predicted and actual new types against the fraction of the data. `fold` must hold the
/// predictions of every method.
pub fn draw_backtest_fold(fold: &Fold, entity_kind: EntityKind, width: f64) -> Chart {
    let (last_step, terminology) = (fold.get_last_step(), messages::get_terminology(entity_kind));
    let forecast = last_step.predicted.prediction().map_or(0.0, |prediction| prediction.new);
    let max_y = Y_LIMIT_FACTOR * forecast.max(last_step.actual).max(3.0);
    let x_axis = Axis::from_values(Scale::Linear, [fold.training_fraction, 1.0], 0.0);
    let y_axis = Axis::from_values(Scale::Linear, [0.0, max_y], 0.0);
    let svg = render_svg(width, DEFAULT_HEIGHT, |canvas| {
        let panel =
            Panel::new(canvas, &format!("New {}", terminology.type_names[1]), SINGLE_PANEL, x_axis, y_axis);
        let ticks = [fold.training_fraction, fold.training_fraction.midpoint(1.0), 1.0]
            .map(|fraction| (fraction, format_percent(fraction)));
        panel.draw_x_axis("Share of your data", ticks);
        draw_predictions(&panel, fold);
        if last_step.is_missed_by(Method::Forecast) == Some(true) {
            let actual = panel.to_position(1.0, last_step.actual);
            panel.draw_marker(actual, 5.0, ACTUAL, false);
            let y_offset = if last_step.actual > forecast { -12.0 } else { 18.0 };
            panel.draw_label("Range missed", actual, (-8.0, y_offset), ACTUAL);
        }
    });
    let (individuals, types) = (format_count(fold.individuals), format_count(fold.types));
    Chart {
        svg,
        key: key::BACKTEST_KEY,
        row_positions: compute_positions(
            x_axis,
            fold.steps.iter().map(|step| fold.compute_observed_fraction(step)),
            width,
        ),
        table: table::tabulate_fold_steps(fold, &PLOTTED_METHODS),
        caption: format!(
            "This part has {individuals} {}, {types} of them different. The rest brought {} more.{}",
            terminology.individual_names[1],
            format_number(last_step.actual),
            messages::describe_missed_intervals(last_step).map(|text| format!(" {text}")).unwrap_or_default()
        ),
    }
}

fn draw_predictions(panel: &Panel, fold: &Fold) {
    let build_line = |get_y: &dyn Fn(&Step) -> Option<f64>| -> Vec<Position> {
        let positions = fold
            .steps
            .iter()
            .map_while(|step| Some(panel.to_position(fold.compute_observed_fraction(step), get_y(step)?)));
        std::iter::once(panel.to_position(fold.training_fraction, 0.0)).chain(positions).collect()
    };
    let build_estimate_line =
        |method| build_line(&|step| step.predicted.get_outcome(method)?.point_estimate());
    let lower = build_line(&|step| Some(step.predicted.prediction()?.low));
    let upper = build_line(&|step| Some(step.predicted.prediction()?.high));
    panel.fill_between(&lower, &upper, FORECAST);

    // The raw series ends at its first point outside the panel, because later segments are near-vertical.
    let mut raw = build_estimate_line(Method::GoodToulmin);
    let exit_index = raw.iter().position(|position| !is_within_height(position));
    raw.truncate(exit_index.map_or(raw.len(), |index| index + 1));
    let lines = [
        ("At least", build_line(&|step| Some(step.predicted.range(Method::Lp)?.low)), BOUNDS),
        (
            "At most",
            build_line(&|step| Some(step.predicted.range(Method::Lp)?.high).filter(|high| high.is_finite())),
            BOUNDS,
        ),
        ("Raw", raw, RAW),
        ("Chao1", build_estimate_line(Method::Chao), CHAO),
        ("Smoothed", build_estimate_line(Method::Smoothed), SMOOTHED),
        ("Euler", build_estimate_line(Method::Euler), EULER_CURVE),
        ("Forecast", build_estimate_line(Method::Forecast), FORECAST),
        ("Followed", build_line(&|step| Some(step.actual)), ACTUAL),
    ];
    let mut labels = Vec::new();
    for (name, line, style) in &lines {
        panel.draw_line(line, *style);
        match line.last() {
            Some(end) if is_within_height(end) && line.len() > fold.steps.len() => {
                labels.push((*name, end.1, *style));
            }
            _ => panel.draw_exit_label(name, line, *style),
        }
    }
    panel.draw_margin_labels(labels);
}
