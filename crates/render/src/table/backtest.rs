//! Tables of backtest predictions and the actual values in the held-out data.

use std::iter::once;

use unseen_engine::{Check, Fold, Method, Outcome, Step};

use super::cell::{Cell, Component};
use super::estimates::{build_method_headers, build_outcome_cell};
use super::frame::Table;
use crate::messages::{get_fold_name, get_method_name};
use crate::number::{self, format_number};

const ACTUAL_HEADER: &str = "What followed";

/// Tabulates the actual new types and the predictions of `methods`, with a row for each step of `fold`.
pub fn tabulate_fold_steps(fold: &Fold, methods: &[Method]) -> Table {
    let build_row = |step: &Step| {
        let predictions = methods
            .iter()
            .map(|&method| mark_miss(build_outcome_cell(&step.predicted, method), step, method));
        [Cell::from_number(fold.compute_observed_fraction(step), number::format_percent), step.actual.into()]
            .into_iter()
            .chain(predictions)
            .collect()
    };
    Table {
        columns: build_method_headers(&["Share of the data", ACTUAL_HEADER], methods),
        rows: fold.steps.iter().map(build_row).collect(),
    }
}

/// Tabulates the final prediction and relative error of each of `methods`, with a column for each fold of
/// `backtest` that was not skipped, and one for the mean error.
pub fn tabulate_backtest(backtest: &Check, methods: &[Method]) -> Table {
    let fold_names = (0..backtest.folds.len())
        .filter(|&index| backtest.folds[index].is_ok())
        .map(|index| get_fold_name(backtest, index));
    let build_row = |name: &str, build_cell: &dyn Fn(&Step) -> Cell, error_cell: Cell| {
        once(name.into()).chain(backtest.iter_last_steps().map(build_cell)).chain([error_cell]).collect()
    };
    let build_effort_cell = |step: &Step| {
        Cell::from_number(step.predicted.t.get(), |t| format!("{}×", number::format_decimals(t, 1)))
    };
    let build_interval_cell = |step: &Step| {
        let interval = step
            .predicted
            .prediction()
            .map(|prediction| Cell::from_interval(prediction.low, prediction.high, format_number));
        mark_miss(interval.unwrap_or_default(), step, Method::Forecast)
    };
    let mut rows = vec![
        build_row("More data", &build_effort_cell, Cell::default()),
        build_row(ACTUAL_HEADER, &|step| step.actual.into(), Cell::default()),
    ];
    for &method in methods {
        let error_cell = build_mean_error_cell(backtest, method);
        rows.push(build_row(
            get_method_name(method),
            &|step| build_prediction_cell(step, method),
            error_cell,
        ));
        if method == Method::Forecast {
            rows.push(build_row("Its 95% range", &build_interval_cell, Cell::default()));
        }
    }
    Table { columns: once(String::new()).chain(fold_names).chain(["Mean error".to_owned()]).collect(), rows }
}

/// Adds `flag` to `cell` as `component`, and appends `suffix` to its text if `flag` is true.
fn add_flag(mut cell: Cell, component: Component, flag: Option<bool>, suffix: &str) -> Cell {
    let Some(is_set) = flag else { return cell };
    cell.text += if is_set { suffix } else { "" };
    cell.with_component(component, is_set.into())
}

/// Records in `cell` whether the interval of `method` excludes the actual value at `step`.
fn mark_miss(cell: Cell, step: &Step, method: Method) -> Cell {
    add_flag(cell, Component::Missed, step.is_missed_by(method), " (missed)")
}

fn build_mean_error_cell(backtest: &Check, method: Method) -> Cell {
    let Some(error) = backtest.compute_mean_error(method) else { return Cell::default() };
    let format_error =
        |error| if error < 9.99 { number::format_percent(error) } else { "over 999%".to_owned() };
    let is_best = backtest.find_best_method().map(|(best_method, _)| best_method == method);
    add_flag(Cell::from_number(error, format_error), Component::Best, is_best, " (best)")
}

/// Returns the prediction of `method` at `step`, with its relative error if that is within ±999%.
fn build_prediction_cell(step: &Step, method: Method) -> Cell {
    let Some(new) = step.predicted.get_outcome(method).and_then(Outcome::point_estimate) else {
        return mark_miss(build_outcome_cell(&step.predicted, method), step, method);
    };
    let relative_error = new / step.actual - 1.0;
    let mut cell = Cell::from_number(new, format_number);
    if (-9.99..9.99).contains(&relative_error) {
        let sign = if relative_error > 0.0 { "+" } else { "" };
        cell.text += &format!(" ({sign}{})", number::format_percent(relative_error));
        cell = cell.with_component(Component::RelativeError, relative_error);
    }
    cell
}
