//! Describes the fitted models and the populations that attain the LP's bounds.

use unseen_engine::{ModelFit, Models, Parameters, compute_anscombe_residual};

use super::grammar::inflect_noun;
use super::methods::get_method_name;
use super::outcome::describe_undefined_reason;
use crate::number::{self, format_significant};

/// Below this |α|, Fisher's model is indistinguishable from the log-series.
const MAX_LOG_SERIES_ALPHA: f64 = 0.05;

/// From this α, Fisher's model gives all types effectively the same rate.
const MIN_HOMOGENEOUS_ALPHA: f64 = 1000.0;

/// A larger absolute residual is reported as a lack of fit. Among 40 rows, sampling noise exceeds it in about
/// one sample in 400.
const MAX_RESIDUAL: f64 = 4.0;

/// The footnote that explains standardized residuals.
pub const RESIDUALS_FOOTNOTE: &str =
    "A residual is the miss in standard deviations. If a model is right, 19 in 20 lie within ±2.";

/// Describes the parameters of a fitted model.
pub fn describe_model_parameters(parameters: Parameters) -> String {
    match parameters {
        Parameters::NegativeBinomial { alpha, q, terms } => {
            let limit_clause = match alpha {
                _ if alpha.abs() < MAX_LOG_SERIES_ALPHA => ", which is close to his log-series",
                MIN_HOMOGENEOUS_ALPHA.. => ", which is one rate for all",
                _ => "",
            };
            let [alpha, q] = [alpha, q].map(|value| number::format_digits(value, 4));
            format!("Fisher’s model, on {terms} rows, has shape α = {alpha} and decay q = {q}{limit_clause}.")
        }
        Parameters::Discrete { atoms, min_rate, terms } => format!(
            "The discrete model, on {terms} {}, has {atoms} {}. It allows none below λ = {}.",
            inflect_noun(["row", "rows"], terms == 1),
            inflect_noun(["rate", "rates"], atoms == 1),
            format_significant(min_rate)
        ),
    }
}

/// Describes the parameters of both models, and any lack of fit.
pub fn describe_models(models: &Models) -> String {
    let negative_binomial = match models.negative_binomial {
        Ok(fit) => describe_model_parameters(fit.to_parameters()),
        Err(reason) => describe_undefined_reason(reason),
    };
    let describe_misfit = |fit: &ModelFit| {
        let rows = (1..).zip(models.observed.iter().zip(&fit.expected));
        let (x, max_residual) = rows
            .map(|(x, (&n, &mean))| (x, compute_anscombe_residual(n, mean).abs()))
            .max_by(|a, b| a.1.total_cmp(&b.1))?;
        let (name, residual_text) = (get_method_name(fit.method), number::format_number(max_residual));
        (max_residual > MAX_RESIDUAL).then(|| {
            format!(" {name} does not fit: it misses row {x} by {residual_text} standard deviations.")
        })
    };
    let misfits: String = models.fits.iter().filter_map(describe_misfit).collect();
    let assessment = if misfits.is_empty() { " Each fits every row to within its noise." } else { &misfits };
    format!("{negative_binomial} {}{assessment}", describe_model_parameters(models.discrete.to_parameters()))
}

/// Describes the populations that attain the LP's lower and upper bounds.
pub fn describe_extremal_populations(models: &Models) -> String {
    let description = match (&models.lower_extremal_measure, &models.upper_extremal_measure) {
        (None, _) => {
            "The LP has no solution with these settings, so no population attains its bounds.".to_owned()
        }
        (_, None) => {
            "The floor’s population has as few rare types as your counts allow. At ∞ there is no ceiling."
                .to_owned()
        }
        (_, Some(upper_measure)) if upper_measure.zero_rate_singletons >= 0.5 => format!(
            "The floor’s population has as few rare types as your counts allow. The ceiling’s gets {} \
             singletons from endlessly many types with a rate near 0.",
            number::format_number(upper_measure.zero_rate_singletons)
        ),
        _ => "The floor’s population has as few rare types as your counts allow, and the ceiling’s as many."
            .to_owned(),
    };
    let caveat = models
        .lower_extremal_measure
        .as_ref()
        .map(|_| " The LP ignores rows past K, so its common types can be absurdly many.");
    description + caveat.unwrap_or_default()
}
