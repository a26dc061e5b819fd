//! Tables of LP and QP diagnostics.

use unseen_engine::bound::{FeasibilityDiagnostics, GridBounds, GridSensitivity};
use unseen_engine::qp::{QpInterval, Tuning};

use super::cell::Cell;
use super::frame::Table;
use crate::number::{self, format_number, format_signed, format_significant};

/// Yields each row's observed count minus that of the nearest feasible spectrum, in standard deviations.
pub(crate) fn iter_feasibility_residuals(diagnostics: &FeasibilityDiagnostics) -> impl Iterator<Item = f64> {
    diagnostics
        .observed
        .iter()
        .zip(&diagnostics.nearest)
        .map(|(n, nearest)| (n - nearest) / n.max(1.0).sqrt())
}

/// Tabulates the observed and nearest feasible spectra, with their residuals and the conflicting rows.
pub fn tabulate_nearest_spectrum(diagnostics: &FeasibilityDiagnostics) -> Table {
    let build_row = |(x, residual): (usize, f64)| {
        let conflict_text = if diagnostics.conflicting_rows.contains(&x) { "yes" } else { "" };
        [
            x.into(),
            diagnostics.observed[x - 1].into(),
            diagnostics.nearest[x - 1].into(),
            Cell::from_number(residual, format_signed),
            conflict_text.into(),
        ]
    };
    let frequency_header = if diagnostics.blocks.is_some() { "Parts" } else { "Times seen" };
    Table::new(
        [frequency_header, "Observed", "Nearest possible", "Miss, in s.d.", "In conflict"],
        (1..).zip(iter_feasibility_residuals(diagnostics)).map(build_row),
    )
}

/// Tabulates the minimum feasible γ for each number of rows K.
pub fn tabulate_min_gammas(diagnostics: &FeasibilityDiagnostics) -> Table {
    let rows = diagnostics.by_terms.iter().map(|entry| {
        let is_limit = entry.min_gamma == 0.0 && entry.terms > diagnostics.exact_terms;
        let suffix = if is_limit { " (only as a limit)" } else { "" };
        let format_gamma = |gamma| format!("{}{suffix}", number::round_up_gamma(gamma));
        [entry.terms.into(), Cell::from_number(entry.min_gamma, format_gamma)]
    });
    Table::new(["Rows used, K", "Smallest γ"], rows)
}

/// Tabulates the interval width and the cross-validation score for each multiplier m of μ.
pub fn tabulate_cross_validation(tuning: &Tuning) -> Table {
    let rows = tuning.trials.iter().map(|trial| {
        [Cell::from_number(trial.multiplier, |m| m.to_string()), trial.width.into(), trial.score.into()]
    });
    Table::new(["m", "Width", "Score"], rows)
}

/// Tabulates the QP interval at each μ of `path`.
pub fn tabulate_regularization_path(path: &[QpInterval]) -> Table {
    let build_row = |interval: &QpInterval| {
        [
            Cell::from_number(interval.mu, format_significant),
            Cell::from_interval(interval.low, interval.high, format_number),
        ]
    };
    Table::new(["μ", "Range (QP)"], path.iter().map(build_row))
}

/// Tabulates the LP bounds on each grid of rates, followed by the exact bounds.
pub fn tabulate_grid_sensitivity(sensitivity: &GridSensitivity) -> Table {
    let build_row = |grid: &GridBounds| {
        [
            grid.rate_count.into(),
            grid.bounds.map_or_else(
                || "infeasible".into(),
                |[low, high]| Cell::from_interval(low, high, format_number),
            ),
        ]
    };
    let exact_row =
        ["all".into(), Cell::from_interval(sensitivity.exact.low, sensitivity.exact.high, format_number)];
    Table::new(["Rates allowed", "Bounds (LP)"], sensitivity.grids.iter().map(build_row).chain([exact_row]))
}
