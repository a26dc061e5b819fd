//! The tables and the charts that a result exports. The main one of each comes first.

use std::slice;

use unseen_engine::{
    AnalysisResult, DiversityComparison, Method, MultiSampleResult, QueryResult, SampleResult,
};

use crate::artifact::{self, Artifact};
use crate::chart::{self, Chart};
use crate::file_name::abbreviate_sample_name;
use crate::samples::{MAX_PAIRED_SAMPLES, NamedCurve, SampleSelection};
use crate::table::{self, Table};
use crate::{messages, preseq};

const WIDTH: f64 = Chart::FILE_WIDTH;
const ALL_ORDERS: [usize; 3] = [0, 1, 2];

/// A table, a figure or both, under the stem of their file names.
pub struct ExportArtifact {
    pub name: String,
    /// The table, which has no rows if there is only a figure.
    pub table: Table,
    /// The standalone SVG document.
    pub svg: Option<String>,
}

/// Which artifacts are rendered.
#[derive(Clone, Copy)]
pub struct ArtifactKinds {
    pub tables: bool,
    pub charts: bool,
}

impl ExportArtifact {
    fn from_table(name: impl Into<String>, table: Table) -> Self {
        Self { name: name.into(), table, svg: None }
    }

    fn from_svg(name: String, svg: Option<String>) -> Self {
        Self { name, table: Table::default(), svg }
    }

    fn from_chart(artifact: Artifact, chart: Chart, sample: &SampleResult) -> Self {
        let Artifact { name, title, depends_on_effort, .. } = artifact;
        let t = sample.report.points.first().map(|point| point.t).filter(|_| depends_on_effort);
        let pooling_clause = match SampleSelection::from_warnings(slice::from_ref(sample), false) {
            SampleSelection::Pooled(sample_count) => format!(", pooled from {sample_count} samples"),
            _ => String::new(),
        };
        let totals = messages::format_sample_totals(&sample.report.sample);
        let svg = chart.to_svg_document(title, &format!("{}{pooling_clause}: {totals}", sample.name), t);
        Self { name: name.to_owned(), table: chart.table, svg }
    }
}

/// Formats the result of `Query::Extrapolation` as preseq's `lc_extrap` does. Returns `None` for any other result.
pub fn format_extrapolation(result: &QueryResult) -> Option<String> {
    match &result.per_sample.first()?.analysis {
        Some(AnalysisResult::Extrapolation(rows)) => Some(preseq::format_lc_extrap(rows)),
        _ => None,
    }
}

/// Renders the artifacts of `result`. Several samples share each table, and their drawings are numbered in order.
pub fn list_artifacts(result: &QueryResult, kinds: ArtifactKinds) -> Vec<ExportArtifact> {
    let list_sample_artifacts = |sample: &SampleResult| {
        let mut artifacts = if kinds.tables { list_tables(sample, &result.methods) } else { vec![] };
        // Samples that are compared share their charts.
        if kinds.charts && result.across_samples.is_none() {
            let charts = list_charts(sample).into_iter();
            artifacts
                .extend(charts.map(|(artifact, chart)| ExportArtifact::from_chart(artifact, chart, sample)));
        }
        artifacts
    };
    let mut artifacts = match (&result.per_sample[..], &result.across_samples) {
        ([sample], None) => return list_sample_artifacts(sample),
        (_, None) => vec![],
        (samples, Some(across_samples)) => list_comparison_artifacts(samples, across_samples, kinds),
    };
    let artifacts_by_sample: Vec<_> = result
        .per_sample
        .iter()
        .map(|sample| (sample.name.as_str(), list_sample_artifacts(sample)))
        .collect();
    for (sample_number, (sample_name, sample_artifacts)) in (1..).zip(&artifacts_by_sample) {
        for ExportArtifact { name, svg, .. } in sample_artifacts {
            if !artifacts.iter().any(|artifact| artifact.name == *name) {
                artifacts.push(ExportArtifact::from_table(name, stack_tables(&artifacts_by_sample, name)));
            }
            if svg.is_some() {
                // The number keeps the stems distinct where the abbreviations are equal.
                let stem = format!("{name}-{sample_number}-{}", abbreviate_sample_name(sample_name));
                artifacts.push(ExportArtifact::from_svg(stem, svg.clone()));
            }
        }
    }
    artifacts
}

/// Joins the tables called `name` of all samples into one.
fn stack_tables(artifacts_by_sample: &[(&str, Vec<ExportArtifact>)], name: &str) -> Table {
    let tables = artifacts_by_sample.iter().flat_map(|&(sample_name, ref artifacts)| {
        let matching = artifacts.iter().filter(|artifact| artifact.name == name);
        matching.map(move |artifact| (sample_name.into(), &artifact.table))
    });
    Table::concat_rows("Sample", tables)
}

fn list_tables(
    SampleResult { report, analysis, .. }: &SampleResult,
    methods: &[Method],
) -> Vec<ExportArtifact> {
    let sample = &report.sample;
    let tables = match analysis {
        None if report.points.is_empty() => {
            let totals =
                table::tabulate_totals_by_sample(&[table::SampleRow { name: "", sample, points: &[] }]);
            vec![("totals", totals.drop_columns(&["Sample"]))]
        }
        None | Some(AnalysisResult::Charts { .. } | AnalysisResult::Bounds { .. }) => {
            vec![("estimates", table::tabulate_estimates(&report.points, methods))]
        }
        Some(AnalysisResult::Backtest(backtest)) => {
            vec![("check", table::tabulate_backtest(backtest, methods))]
        }
        Some(AnalysisResult::Models(models)) => {
            vec![("fits", table::tabulate_fitted_spectrum(models)), ("atoms", table::tabulate_atoms(models))]
        }
        Some(AnalysisResult::Repeats(frequencies)) => {
            vec![("repeats", table::tabulate_joint_frequencies(frequencies))]
        }
        Some(AnalysisResult::Comparison { comparison, .. }) => {
            let tests = table::tabulate_hypothesis_tests(
                comparison,
                messages::get_terminology(sample.entity_kind).type_names[1],
            );
            vec![("tests", tests), ("by-rarity", table::tabulate_frequency_bins(comparison))]
        }
        Some(AnalysisResult::Diversity(Ok(diversity))) => vec![
            ("diversity", table::tabulate_diversity_curve(diversity, &ALL_ORDERS)),
            ("overview", table::tabulate_diversity_overview(diversity, None)),
            ("richness", table::tabulate_richness(diversity)),
        ],
        Some(AnalysisResult::Plan(Ok(plan), units)) => {
            vec![("plan", table::tabulate_plan(plan, sample, units))]
        }
        Some(_) => vec![],
    };
    let nonempty = tables.into_iter().filter(|(_, table)| !table.rows.is_empty());
    nonempty.map(|(name, table)| ExportArtifact::from_table(name, table)).collect()
}

fn list_charts(SampleResult { report, analysis, .. }: &SampleResult) -> Vec<(Artifact, Chart)> {
    let (sample, entity_kind) = (&report.sample, report.sample.entity_kind);
    let mut charts = vec![];
    let mut add_chart = |artifact, chart| charts.push((artifact, chart));
    match analysis {
        Some(AnalysisResult::Charts { curves, point, series, accumulation }) => {
            add_chart(artifact::FORECAST, chart::draw_forecast(curves, WIDTH));
            add_chart(artifact::SERIES, chart::draw_series(series, point, WIDTH));
            add_chart(artifact::ACCUMULATION, chart::draw_accumulation(accumulation, curves, point, WIDTH));
        }
        Some(AnalysisResult::Backtest(backtest)) => {
            for (artifact, fold) in artifact::FOLDS.into_iter().zip(&backtest.folds) {
                if let Ok(fold) = fold {
                    add_chart(artifact, chart::draw_backtest_fold(fold, entity_kind, WIDTH));
                }
            }
        }
        Some(AnalysisResult::Models(models)) => {
            add_chart(artifact::SPECTRUM, chart::draw_fitted_spectrum(models, entity_kind, WIDTH));
            add_chart(artifact::RATES, chart::draw_rate_distributions(models, WIDTH));
        }
        Some(AnalysisResult::Bounds { feasibility, regularization_path, grid_sensitivity }) => {
            if let Some(feasibility) = feasibility {
                add_chart(artifact::CONE, chart::draw_cone(feasibility, WIDTH));
                add_chart(artifact::RESIDUALS, chart::draw_feasibility_residuals(feasibility, WIDTH));
                add_chart(artifact::MIN_GAMMAS, chart::draw_min_gammas(feasibility, WIDTH));
            }
            add_chart(
                artifact::REGULARIZATION_PATH,
                chart::draw_regularization_path(regularization_path, entity_kind, WIDTH),
            );
            add_chart(artifact::CROSS_VALIDATION, chart::draw_cross_validation(regularization_path, WIDTH));
            if let Some(grid_sensitivity) = grid_sensitivity {
                add_chart(
                    artifact::GRIDS,
                    chart::draw_grid_sensitivity(grid_sensitivity, entity_kind, WIDTH),
                );
            }
        }
        Some(AnalysisResult::Comparison { comparison, .. }) => {
            add_chart(artifact::COMPARISON, chart::draw_comparison(comparison, entity_kind, WIDTH));
        }
        Some(AnalysisResult::Diversity(Ok(diversity))) => {
            for order in diversity.iter_known_orders() {
                add_chart(
                    artifact::HILL_NUMBERS[order],
                    chart::draw_hill_numbers(diversity, order, sample, WIDTH),
                );
            }
            add_chart(artifact::COVERAGE, chart::draw_coverage(diversity, sample, WIDTH));
        }
        Some(AnalysisResult::Plan(Ok(plan), units)) => {
            add_chart(artifact::PLAN, chart::draw_plan(plan, sample, units, WIDTH))
        }
        _ => {}
    }
    charts
}

/// The tables cover all levels, and the charts show the first.
fn list_comparison_artifacts(
    samples: &[SampleResult],
    MultiSampleResult { comparisons, baseline }: &MultiSampleResult,
    kinds: ArtifactKinds,
) -> Vec<ExportArtifact> {
    let get_baseline = |comparison: &DiversityComparison| baseline.or_else(|| comparison.resolve_baseline(0));
    let stack_levels = |name: &str, tabulate: &dyn Fn(&DiversityComparison) -> Table| {
        let tables: Vec<Table> = comparisons.iter().map(tabulate).collect();
        let levels = comparisons.iter().map(|comparison| comparison.level.value().into());
        ExportArtifact::from_table(name, Table::concat_rows("Level", levels.zip(&tables)))
    };
    let mut artifacts = vec![
        stack_levels("samples", &|comparison| {
            table::tabulate_standardized_diversity(comparison, &ALL_ORDERS, get_baseline(comparison))
        }),
        stack_levels("differences", &|comparison| {
            table::tabulate_pairwise_differences(
                comparison,
                &comparison.list_pairs(*baseline, MAX_PAIRED_SAMPLES),
            )
        }),
    ];
    if kinds.charts {
        let (comparison, curves) =
            (&comparisons[0], samples.iter().map(NamedCurve::from).collect::<Vec<_>>());
        let sample = &samples[comparison.resolve_baseline(0).unwrap_or(0)].report.sample;
        let subject = messages::describe_compared_samples(comparison, get_baseline(comparison));
        for order in ALL_ORDERS {
            let selection = (order, get_baseline(comparison));
            let charts = [
                (
                    artifact::SAMPLE_CURVES,
                    chart::draw_sample_curves(&curves, comparison, selection, sample, WIDTH),
                ),
                (
                    artifact::STANDARDIZED_SAMPLES,
                    chart::draw_standardized_diversity(comparison, selection, sample, WIDTH),
                ),
            ];
            let title = format!("{}, by sample", messages::HILL_NUMBER_NAMES[order]);
            artifacts.extend(charts.map(|(Artifact { name, .. }, chart)| {
                ExportArtifact::from_svg(
                    format!("{name}-q{order}"),
                    chart.to_svg_document(&title, &subject, None),
                )
            }));
        }
    }
    artifacts
}
