//! The QP interval as a function of μ, and the cross-validation that selects μ.

use unseen_engine::qp::{QpInterval, TuningTrial};
use unseen_engine::{EntityKind, Method, Outcome, QpRegularizationPath};

use super::axis::{Axis, Scale};
use super::canvas::render_svg;
use super::clip::Position;
use super::key;
use super::layout::{DEFAULT_HEIGHT, SINGLE_PANEL, TOP_WITH_CALLOUTS, compute_positions};
use super::output::Chart;
use super::panel::Panel;
use super::style::{BOUNDS, QP};
use crate::{messages, table};

/// Draws the cross-validation score and the interval width against the multiplier m of μ. The chart has only
/// a caption if the sample could not be split.
pub fn draw_cross_validation(regularization_path: &QpRegularizationPath, width: f64) -> Chart {
    let caption = messages::describe_qp_tuning(regularization_path);
    let Some(tuning) = &regularization_path.tuning else { return Chart::from_caption(caption) };
    let iter_multipliers = || tuning.trials.iter().map(|trial| trial.multiplier);
    let x_axis = Axis::from_values(Scale::Log, iter_multipliers(), 0.03);
    let y_axis = Axis::with_auto_scale(tuning.trials.iter().flat_map(|trial| [trial.width, trial.score]));
    let svg = render_svg(width, DEFAULT_HEIGHT, |canvas| {
        let title = y_axis.format_title("Score; lower is better");
        let panel = Panel::new(canvas, &title, (TOP_WITH_CALLOUTS, SINGLE_PANEL.1), x_axis, y_axis);
        let format_multiplier = |m: f64| if m < 1.0 { format!("1/{}", 1.0 / m) } else { m.to_string() };
        panel.draw_x_axis(
            "m, from a loose fit to a tight one",
            iter_multipliers().step_by(2).map(|m| (m, format_multiplier(m))),
        );
        let build_line = |get_y: fn(&TuningTrial) -> f64| -> Vec<Position> {
            tuning.trials.iter().map(|trial| panel.to_position(trial.multiplier, get_y(trial))).collect()
        };
        let (widths, scores) = (build_line(|trial| trial.width), build_line(|trial| trial.score));
        panel.draw_labeled_lines(&[("Width", &widths, BOUNDS), ("Score", &scores, QP)]);
        let optimum = panel.to_position(tuning.find_best_trial().multiplier, tuning.find_best_trial().score);
        panel.draw_marker(optimum, 5.0, QP, true);
        panel.draw_callout("Best", optimum, QP);
    });
    let row_positions = compute_positions(x_axis, iter_multipliers(), width);
    Chart {
        svg,
        key: key::CROSS_VALIDATION_KEY,
        table: table::tabulate_cross_validation(tuning),
        row_positions,
        caption,
    }
}

/// Draws the QP interval against μ, with the LP bounds and the selected μ. The chart has only a caption if
/// the path is empty or the QP has no interval.
pub fn draw_regularization_path(
    regularization_path: &QpRegularizationPath,
    entity_kind: EntityKind,
    width: f64,
) -> Chart {
    let (path, bounds) = (&regularization_path.path, regularization_path.point.range(Method::Lp));
    let Some(Outcome::Interval(selected)) =
        regularization_path.point.get_outcome(Method::Qp).filter(|_| !path.is_empty())
    else {
        return Chart::from_caption(messages::describe_qp_interval(regularization_path));
    };
    let iter_intervals = || path.iter().chain([&selected]);
    let x_axis = Axis::from_values(Scale::Log, iter_intervals().map(|interval| interval.mu), 0.03);
    let y_values = iter_intervals()
        .flat_map(|interval| [interval.low, interval.high])
        .chain(bounds.iter().flat_map(|bounds| [bounds.low, bounds.high]));
    let y_axis = Axis::from_values(Scale::Linear, y_values, 0.06);
    let svg = render_svg(width, DEFAULT_HEIGHT, |canvas| {
        let title = format!("New {}", messages::get_terminology(entity_kind).type_names[1]);
        let panel = Panel::new(canvas, &title, (TOP_WITH_CALLOUTS, SINGLE_PANEL.1), x_axis, y_axis);
        panel.draw_auto_x_axis("μ, the price of missing the rows", 4);
        if let Some(bounds) = bounds {
            let [low_y, high_y] = panel.draw_horizontal_band(bounds.low, bounds.high);
            panel.draw_margin_labels(vec![("LP floor", low_y, BOUNDS), ("LP ceiling", high_y, BOUNDS)]);
        }
        let build_line = |get_y: fn(&QpInterval) -> f64| -> Vec<Position> {
            path.iter().map(|interval| panel.to_position(interval.mu, get_y(interval))).collect()
        };
        let (lower, upper) = (build_line(|interval| interval.low), build_line(|interval| interval.high));
        panel.fill_between(&lower, &upper, QP);
        panel.draw_line(&lower, QP);
        panel.draw_line(&upper, QP);
        panel.draw_callout("In use", panel.to_position(selected.mu, selected.low), QP);
        for endpoint in [selected.low, selected.high] {
            panel.draw_marker(panel.to_position(selected.mu, endpoint), 5.0, QP, true);
        }
    });
    Chart {
        svg,
        key: key::REGULARIZATION_KEY,
        table: table::tabulate_regularization_path(path),
        row_positions: compute_positions(x_axis, path.iter().map(|interval| interval.mu), width),
        caption: format!(
            "The dearer a miss, the narrower the range. {}",
            messages::describe_qp_interval(regularization_path)
        ),
    }
}
