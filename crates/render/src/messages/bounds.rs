//! Describes the LP's feasibility and grid sensitivity, and the QP's regularization.

use unseen_engine::bound::{FeasibilityDiagnostics, GridSensitivity};
use unseen_engine::{Method, Outcome, QpRegularizationPath};

use super::grammar::format_list;
use super::outcome::{describe_missing_value, format_outcome};
use crate::number::{self, format_decimals, format_percent, format_significant, round_up_gamma};

/// States whether the LP is feasible at its K and γ, and whether any population fits the observed rows exactly.
pub fn describe_feasibility(diagnostics: &FeasibilityDiagnostics) -> String {
    let (term_count, gamma) = (diagnostics.observed.len(), format_decimals(diagnostics.gamma, 4));
    let rows = if term_count == 1 { "first row".to_owned() } else { format!("first {term_count} rows") };
    let status = if diagnostics.feasible { "feasible" } else { "infeasible" };
    let exact_fit = match diagnostics.min_gamma {
        0.0 if diagnostics.exact_terms >= term_count => format!("Some population gives your {rows} exactly."),
        0.0 => format!("No population gives your {rows} exactly, but some come as close as you like."),
        _ if diagnostics.gamma == 0.0 => format!("No population gives your {rows} exactly."),
        _ => format!(
            "An exact fit of your {rows} (γ = 0) is infeasible{}.",
            if diagnostics.feasible { "" } else { " too" }
        ),
    };
    let widening_note = (diagnostics.gamma_in_use > diagnostics.gamma).then(|| {
        format!(" The bounds use γ = {}, which is feasible.", format_decimals(diagnostics.gamma_in_use, 2))
    });
    format!(
        "The LP is {status} at K = {term_count} and γ = {gamma}. {exact_fit}{}",
        widening_note.unwrap_or_default()
    )
}

/// Names the conflicting rows and the smallest feasible γ, and states whether sampling noise explains the
/// conflict.
pub fn describe_row_conflict(diagnostics: &FeasibilityDiagnostics) -> String {
    let block_note = diagnostics
        .blocks
        .map(|block_count| format!("Row x counts what occurs in x of {block_count} parts of the data. "));
    let conflict = format!(
        "The rows x = {} conflict, and the smallest γ that works is {}.",
        format_list(&diagnostics.conflicting_rows),
        round_up_gamma(diagnostics.min_gamma)
    );
    let assessment = match diagnostics.min_gamma {
        0.0 if diagnostics.exact_terms >= diagnostics.observed.len() => {
            "So the LP is feasible at any γ. With more rows, noise soon ends that.".to_owned()
        }
        0.0 => "Your counts are only a limit of possible spectra, in which some rates go to 0 or to ∞. The LP allows such limits, so it is feasible even at γ = 0.".to_owned(),
        ..=2.0 => format!("{conflict} A miss of that size is ordinary noise."),
        _ => format!(
            "{conflict} That is more than noise usually gives: look for filtering, duplicated records or a slip in the table."
        ),
    };
    let order_note = match diagnostics.feasible_in_order {
        Some(true) => " This is the LP for the same mix. The one that uses the order is feasible.",
        _ => "",
    };
    block_note.unwrap_or_default() + &assessment + order_note
}

/// States the moment inequality for three adjacent rows, and whether the observed counts satisfy it.
pub fn describe_cone_slice(diagnostics: &FeasibilityDiagnostics) -> String {
    let Some(slice) = diagnostics.slice else {
        return "The cone is drawn for three adjacent rows, and these settings leave none with anything in them."
            .to_owned();
    };
    let x = slice.x;
    let inequality = format!(
        "Every population has {}² ≤ {}·{}·{}.",
        format_eta(x),
        format_decimals(slice.ratio, 3),
        format_eta(x - 1),
        format_eta(x + 1)
    );
    let assessment = match slice.min_gamma {
        min_gamma @ 1e-6.. => format!(
            "Your counts break that, and each would have to move by {} standard deviations to meet it.",
            round_up_gamma(min_gamma)
        ),
        _ if diagnostics.min_gamma > 0.0 => {
            "Your counts obey that, so their conflict shows only in more rows at once.".to_owned()
        }
        _ => "Your counts obey that.".to_owned(),
    };
    format!("{inequality} {assessment}")
}

/// Formats the symbol for the expected count of row `x`, as in `η₃`.
pub fn format_eta(x: usize) -> String {
    format!("η{}", number::format_subscript(x))
}

/// States the QP's interval beside the LP's bounds, or why the QP has no interval.
pub fn describe_qp_interval(regularization_path: &QpRegularizationPath) -> String {
    let point = &regularization_path.point;
    match point.get_outcome(Method::Qp) {
        Some(Outcome::Interval(interval)) => format!(
            "At {}, for more of the same mix, the QP gives {}, with μ = {}. The LP{}: {}.",
            number::format_effort(point.t),
            format_outcome(point, Method::Qp),
            format_significant(interval.mu),
            point
                .range(Method::Lp)
                .map_or_else(String::new, |bounds| format!(", at γ = {}", format_decimals(bounds.gamma, 2))),
            format_outcome(point, Method::Lp)
        ),
        outcome => outcome.and_then(describe_missing_value).unwrap_or_default(),
    }
}

/// Explains how the multiplier m in the QP's μ = m·t·√n₁ was selected.
pub fn describe_qp_tuning(regularization_path: &QpRegularizationPath) -> String {
    let default_multiplier = format_significant(regularization_path.default_multiplier);
    let procedure = match &regularization_path.tuning {
        None => format!(
            "The sample is too small, or cut off too early, to cross-validate, so the default is the usual m = {default_multiplier}."
        ),
        Some(tuning) => {
            let best_multiplier = tuning.find_best_trial().multiplier;
            let rescaling_note = (best_multiplier != regularization_path.default_multiplier).then(|| {
                format!(
                    " The whole sample differs from those parts, and at this t it gets \
                     m = {default_multiplier}."
                )
            });
            format!(
                "A random {} of the data predicted the rest, {} times. A range scores its width, plus 40 \
                 times any miss. The best m is {best_multiplier}.{}",
                format_percent(1.0 / (1.0 + tuning.t)),
                tuning.split_count,
                rescaling_note.unwrap_or_default()
            )
        }
    };
    let override_note = regularization_path
        .requested_multiplier
        .map(|multiplier| format!(" The μ that you set is m = {}.", format_significant(multiplier)));
    format!("μ = m·t·√n₁. {procedure}{}", override_note.unwrap_or_default())
}

/// States the smallest grid size from which the bounds are within 2% of the exact bounds.
pub fn describe_grid_sensitivity(sensitivity: &GridSensitivity) -> String {
    const RELATIVE_TOLERANCE: f64 = 0.02;
    let exact_bounds = [sensitivity.exact.low, sensitivity.exact.high];
    let is_within_tolerance = |(bound, exact_bound): (f64, f64)| {
        bound == exact_bound || (bound - exact_bound).abs() <= RELATIVE_TOLERANCE * exact_bound.max(1.0)
    };
    let converged_grids = sensitivity.grids.iter().rev().take_while(|grid| {
        grid.bounds.is_some_and(|bounds| bounds.into_iter().zip(exact_bounds).all(is_within_tolerance))
    });
    let gamma = format_decimals(sensitivity.exact.gamma, 2);
    match converged_grids.last() {
        Some(grid) => format!(
            "From {} rates on, the bounds at γ = {gamma} are within {} of those with every rate allowed.",
            grid.rate_count,
            format_percent(RELATIVE_TOLERANCE)
        ),
        None => format!(
            "At γ = {gamma} your rows leave so little room that even the finest grid here narrows the bounds."
        ),
    }
}
