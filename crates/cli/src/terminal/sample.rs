//! The text report of one sample.

use unseen_engine::bound::{FeasibilityDiagnostics, GridSensitivity};
use unseen_engine::diversity::Diversity;
use unseen_engine::input::InputSchema;
use unseen_engine::{
    AnalysisResult, Check, EntityKind, Method, Point, QpRegularizationPath, Report, SampleResult,
};
use unseen_render::{messages, table};

use super::body::Body;

/// More columns would exceed the line width.
const METHODS_PER_TABLE: usize = 3;

pub fn format_sample(sample: &SampleResult, schema: &InputSchema, methods: &[Method]) -> String {
    let mut body = Body::default();
    if let Some(analysis) = &sample.analysis {
        add_analysis(&mut body, analysis, &sample.report, methods);
    }
    if sample.report.points.iter().any(|point| point.more.is_some())
        && sample.report.sample.spectrum.units().is_none()
    {
        body.footnotes.extend(messages::describe_unknown_size(&sample.report.sample));
    }
    let totals = format!("Data: {}.", messages::format_sample_totals(&sample.report.sample));
    body.into_text([messages::describe_schema(schema), totals], &messages::list_notes(sample))
}

fn describe_missing_estimate(point: &Point, method: Method) -> Option<String> {
    messages::describe_missing_value(point.get_outcome(method)?)
}

fn add_analysis(body: &mut Body, analysis: &AnalysisResult, report: &Report, methods: &[Method]) {
    let entity_kind = report.sample.entity_kind;
    match analysis {
        AnalysisResult::Headline(point) => add_estimates(body, point, report, methods),
        AnalysisResult::Backtest(backtest) => add_backtest(body, backtest, entity_kind, methods),
        AnalysisResult::Models(models) => {
            body.add_paragraph([messages::describe_models(models)]);
            body.add_table(table::tabulate_estimates(&report.points, methods));
            body.add_paragraph([format!(
                "Each model’s mean for each row, with the residual in brackets. {}",
                messages::RESIDUALS_FOOTNOTE
            )]);
            body.add_table(table::tabulate_fitted_spectrum(models));
            body.add_paragraph([messages::describe_extremal_populations(models)]);
            body.add_table(table::tabulate_atoms(models));
        }
        AnalysisResult::Bounds { feasibility, regularization_path, grid_sensitivity } => {
            add_bounds(body, feasibility.as_ref(), regularization_path, grid_sensitivity.as_ref());
            body.add_outcome_footnotes(&report.points, |point, method| {
                describe_missing_estimate(point, method).filter(|_| method == Method::Lp)
            });
        }
        AnalysisResult::Repeats(frequencies) => {
            body.add_paragraph([
                messages::describe_discovery_probability(frequencies, &report.sample),
                messages::describe_joint_frequencies(frequencies, entity_kind),
            ]);
            body.add_table(table::tabulate_joint_frequencies(frequencies));
        }
        AnalysisResult::Diversity(Err(reason)) | AnalysisResult::Plan(Err(reason), _) => {
            body.add_paragraph([messages::describe_undefined_reason(*reason)]);
        }
        AnalysisResult::Diversity(Ok(diversity)) => add_diversity(body, diversity, report),
        AnalysisResult::Plan(Ok(plan), units) => {
            let answer = messages::describe_plan(plan, &report.sample, units);
            body.add_paragraph([answer.to_string(), answer.explanation]);
        }
        AnalysisResult::Lookup { label, rate } => {
            body.add_paragraph(messages::describe_type_rate(label, rate, report.points[0].t, entity_kind));
        }
        AnalysisResult::Comparison { comparison, new_sample } => {
            let warnings = comparison
                .warnings
                .iter()
                .map(|&warning| messages::describe_comparison_warning(warning).to_owned());
            body.add_paragraph(
                [messages::describe_comparison_result(comparison, entity_kind)].into_iter().chain(warnings),
            );
            body.add_table(table::tabulate_hypothesis_tests(
                comparison,
                messages::get_terminology(entity_kind).type_names[1],
            ));
            body.add_paragraph(messages::describe_new_labels(&new_sample.top_new_labels, comparison));
            body.add_table(table::tabulate_frequency_bins(comparison));
            body.footnotes.push(messages::describe_comparison_procedure(comparison, entity_kind));
        }
        // No subcommand requests the other results as text.
        _ => {}
    }
}

fn add_estimates(body: &mut Body, headline: &Point, report: &Report, methods: &[Method]) {
    let answer = messages::describe_forecast(headline, report.sample.entity_kind);
    let duplicates = messages::describe_duplication_rate(&report.sample, headline);
    body.add_paragraph([answer.to_string(), answer.explanation].into_iter().chain(duplicates));
    for table_methods in methods.chunks(METHODS_PER_TABLE) {
        body.add_table(table::tabulate_estimates(&report.points, table_methods));
    }
    body.footnotes.extend(report.heaps_exponent.map(messages::describe_heaps_exponent));
    body.footnotes.push(messages::describe_method_notation(report.sampling_model));
    body.add_outcome_footnotes(&report.points, |point, method| {
        describe_missing_estimate(point, method).or_else(|| messages::describe_method_settings(point, method))
    });
}

fn add_diversity(body: &mut Body, diversity: &Diversity, report: &Report) {
    let orders: Vec<usize> = diversity.iter_known_orders().collect();
    body.add_paragraph([messages::describe_coverage(diversity, &report.sample)]);
    body.add_table(table::tabulate_diversity_overview(diversity, None));
    body.add_table(table::tabulate_diversity_curve(diversity, &orders).drop_columns(&["By"]));
    body.add_paragraph(messages::list_diversity_footnotes(diversity, &report.sample, report.sampling_model));
    body.add_table(table::tabulate_richness(diversity));
    body.add_paragraph(messages::list_richness_footnotes(diversity));
}

fn add_backtest(body: &mut Body, backtest: &Check, entity_kind: EntityKind, methods: &[Method]) {
    body.add_paragraph(
        messages::describe_backtest_result(backtest)
            .into_iter()
            .chain([messages::describe_backtest_procedure(backtest, entity_kind)]),
    );
    if backtest.folds.iter().any(Result::is_ok) {
        body.add_table(table::tabulate_backtest(backtest, methods));
    }
    body.footnotes.extend(backtest.folds.iter().enumerate().filter_map(|(index, fold)| {
        let reason = messages::describe_skipped_fold(*fold.as_ref().err()?);
        Some(format!("{}: {reason}", messages::get_fold_name(backtest, index)))
    }));
    let predictions = backtest.folds.iter().flatten().map(|fold| &fold.get_last_step().predicted);
    body.add_outcome_footnotes(predictions, describe_missing_estimate);
}

fn add_bounds(
    body: &mut Body,
    feasibility: Option<&FeasibilityDiagnostics>,
    regularization_path: &QpRegularizationPath,
    grid_sensitivity: Option<&GridSensitivity>,
) {
    if let Some(feasibility) = feasibility {
        body.add_paragraph([
            messages::describe_feasibility(feasibility),
            messages::describe_row_conflict(feasibility),
            messages::describe_cone_slice(feasibility),
        ]);
        body.add_table(table::tabulate_nearest_spectrum(feasibility));
        body.add_table(table::tabulate_min_gammas(feasibility));
    }
    body.add_paragraph([
        messages::describe_qp_interval(regularization_path),
        messages::describe_qp_tuning(regularization_path),
    ]);
    if let Some(tuning) = &regularization_path.tuning {
        body.add_table(table::tabulate_cross_validation(tuning));
    }
    if let Some(grid_sensitivity) = grid_sensitivity {
        body.add_paragraph([messages::describe_grid_sensitivity(grid_sensitivity)]);
        body.add_table(table::tabulate_grid_sensitivity(grid_sensitivity));
    }
}
