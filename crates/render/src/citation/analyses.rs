//! The sentences about each analysis other than diversity.

use unseen_engine::bound::{FeasibilityDiagnostics, GridSensitivity};
use unseen_engine::compare::Comparison;
use unseen_engine::plan::Plan;
use unseen_engine::rate::Rate;
use unseen_engine::{AnalysisResult, Check, Method, QpRegularizationPath, Report, SamplingModel};

use super::estimates::{MethodUsage, cite_method, has_value, join_items};
use crate::messages::{describe_plan, describe_plan_cost, describe_target};
use crate::number::{format_count, format_effort_value, format_number, format_percent};

/// Describes `analysis`, and adds the methods that it depends on to `usage`. Returns `None` if it has no result.
/// Values that differ between samples are stated only if `is_only_sample`.
pub fn describe_analysis(
    analysis: &AnalysisResult,
    report: &Report,
    is_only_sample: bool,
    usage: &mut MethodUsage,
) -> Option<String> {
    let sentences = match analysis {
        AnalysisResult::Plan(Ok(plan), units) => {
            usage.insert(Method::Forecast, plan.sampling_model);
            let procedure = format!(
                "The effort needed for {} is where the forecast meets that target. Its range is where the forecast’s 95% limits do, up to {} times the data.",
                describe_target(plan, &report.sample, units),
                format_number(Plan::HORIZON)
            );
            let answer = describe_plan(plan, &report.sample, units);
            vec![
                Some(procedure),
                is_only_sample.then(|| format!("The result: {}{}", answer.value, answer.suffix)),
                describe_plan_cost(plan, &report.sample, units).filter(|_| is_only_sample),
            ]
        }
        AnalysisResult::Accumulation(curve) => vec![
            Some(format!(
                "The observed accumulation curve was {}.",
                if curve.is_rarefied { "rarefied exactly" } else { "counted in reading order" }
            )),
            curve.heaps_exponent.map(|_| "Heaps’ exponent is its least-squares slope on logarithmic axes.".to_owned()),
        ],
        AnalysisResult::Backtest(backtest) => vec![describe_backtest(backtest, is_only_sample, usage)],
        AnalysisResult::Models(models) => {
            let measure = models.lower_extremal_measure.as_ref().or(models.upper_extremal_measure.as_ref());
            vec![measure.map(|_| {
                usage.insert(Method::Lp, SamplingModel::Iid);
                format!("We found the populations that attain the {}.", cite_method(Method::Lp))
            })]
        }
        AnalysisResult::Bounds { feasibility, regularization_path, grid_sensitivity } => vec![
            describe_feasibility(feasibility.as_ref(), usage),
            describe_regularization_path(regularization_path),
            describe_grid_sensitivity(grid_sensitivity.as_ref(), usage),
        ],
        AnalysisResult::Feasibility(feasibility) => vec![describe_feasibility(feasibility.as_ref(), usage)],
        AnalysisResult::RegularizationPath(path) => vec![describe_regularization_path(path)],
        AnalysisResult::GridSensitivity(sensitivity) => vec![describe_grid_sensitivity(sensitivity.as_ref(), usage)],
        AnalysisResult::Repeats(frequencies) => vec![
            Some("The chance that the next is new is the share of singletons (Good & Toulmin 1956).".to_owned()),
            (!frequencies.table.is_empty()).then(|| {
                format!(
                    "The expected repeats at t = {} come from a fitted Poisson mixture (Efron & Thisted 1976).",
                    format_effort_value(frequencies.t)
                )
            }),
        ],
        AnalysisResult::Lookup { label, rate } => vec![
            Some(format!("The rate of “{}” was estimated from its count, with an exact 95% Poisson interval.", label.trim())),
            rate.posterior_mean.map(|_| {
                "The mean rate for that count comes from a fitted Poisson mixture (Efron & Thisted 1976).".to_owned()
            }),
        ],
        AnalysisResult::Comparison { comparison, .. } => vec![Some(describe_comparison(comparison))],
        _ => vec![],
    };
    let sentences: Vec<String> = sentences.into_iter().flatten().collect();
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

/// Describes the estimate of a rate from counts over intervals.
pub fn describe_rate(rate: &Rate) -> String {
    let test_clause =
        rate.homogeneity_p_value.map_or("", |_| ", and its constancy was tested by Pearson’s χ²");
    format!(
        "One rate was estimated from counts over intervals, with an exact 95% Poisson interval{test_clause}."
    )
}

fn describe_backtest(backtest: &Check, is_only_sample: bool, usage: &mut MethodUsage) -> Option<String> {
    let iter_folds = || backtest.folds.iter().flatten();
    let mut names = vec![];
    for method in Method::ALL {
        if iter_folds().any(|fold| has_value(&fold.get_last_step().predicted, method)) {
            usage.insert(method, backtest.sampling_model);
            names.push(cite_method(method).to_owned());
        }
    }
    let fractions: Vec<String> = iter_folds().map(|fold| format_percent(fold.training_fraction)).collect();
    let fractions = join_items(&fractions)?;
    let training_data = match (backtest.sampling_model, is_only_sample) {
        (SamplingModel::Sequential, true) => format!("the first {fractions}"),
        (SamplingModel::Sequential, false) => "opening parts".to_owned(),
        (SamplingModel::Iid, true) => format!("a random {fractions}"),
        (SamplingModel::Iid, false) => "random parts".to_owned(),
    };
    Some(format!("By predicting all the data from {training_data} of it, we tested {}.", join_items(&names)?))
}

fn describe_feasibility(
    feasibility: Option<&FeasibilityDiagnostics>,
    usage: &mut MethodUsage,
) -> Option<String> {
    feasibility?;
    usage.insert(Method::Lp, SamplingModel::Iid);
    Some("We found the smallest γ at which the LP (Efron & Thisted 1976) is feasible.".to_owned())
}

fn describe_regularization_path(path: &QpRegularizationPath) -> Option<String> {
    path.tuning.as_ref().map(|tuning| {
        format!(
            "Values of the QP’s μ were compared by cross-validation on {} random splits.",
            tuning.split_count
        )
    })
}

fn describe_grid_sensitivity(
    sensitivity: Option<&GridSensitivity>,
    usage: &mut MethodUsage,
) -> Option<String> {
    sensitivity?;
    usage.insert(Method::Lp, SamplingModel::Iid);
    Some("The LP was also solved on coarse grids of rates.".to_owned())
}

/// States what was computed for the new sample, whether or not that supports a verdict.
fn describe_comparison(comparison: &Comparison) -> String {
    let procedure = match (comparison.tests.is_empty(), comparison.passage_count) {
        (true, _) => String::new(),
        (false, None) => " Its observed counts were compared with random splits of both samples pooled, without calibration.".to_owned(),
        (false, Some(passage_count)) => format!(
            " Its observed counts were compared with random splits of both samples pooled, calibrated on {passage_count} passages of the data."
        ),
    };
    format!(
        "For a new sample of size {}, we computed the expected counts by frequency in the data (Thisted & Efron 1987).{procedure}",
        format_count(comparison.individuals)
    )
}
