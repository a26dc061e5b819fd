//! Resolves the defaults of a query, and evaluates it on each sample.

use unseen_io::LookupError;
use unseen_stats::diversity::Standardization;
use unseen_stats::{Analysis, Check, Effort, Method, Order, Sample, SamplingModel, Settings, Size};

use crate::diversity_comparison::StandardizationLevel;
use crate::error::Error;
use crate::extrapolation::extrapolate_richness;
use crate::query::{CHART_METHODS, DiversityOptions, EstimateDetail, MatchedSample, Query};
use crate::result::{AnalysisResult, MultiSampleResult, QueryResult, SampleResult};
use crate::sample_slot::{SampleSlot, map_analyses};

const DEFAULT_EFFORTS: [f64; 4] = [1.0, 10.0, 100.0, f64::INFINITY];
/// The number of default efforts in a table of several samples.
const TABLE_EFFORT_COUNT: usize = 2;

/// Evaluates `query` on `slots`. `skipped_names` are those of the samples that have no usable counts.
pub fn evaluate_query(
    query: &Query,
    settings: Settings,
    slots: &[SampleSlot],
    skipped_names: &[String],
) -> Result<QueryResult, Error> {
    let (query, amounts) = match query {
        Query::AtAmounts { query, amounts } => (&**query, &amounts[..]),
        _ => (query, &[][..]),
    };
    match query {
        Query::Diversity(options) if slots.len() + skipped_names.len() > 1 => {
            return compare_diversity(options, settings, slots, skipped_names);
        }
        Query::Extrapolation { .. } if slots.len() > 1 => return Err(Error::SeveralSamples(slots.len())),
        _ => {}
    }
    let (_, methods) = resolve_estimates(query, slots.len());
    let evaluate_sample = |slot: &SampleSlot, analysis: &Analysis| {
        let query = &query.resolve_amounts(amounts, analysis.sample())?;
        let (efforts, _) = resolve_estimates(query, slots.len());
        let result = match query {
            Query::Estimate { detail: EstimateDetail::Headline, .. } if slots.len() > 1 => None,
            _ => run_analysis(query, slot, analysis, &efforts, &methods)?,
        };
        // The full report needs the feasibility LP, which takes far longer than these queries.
        let mut report = match query {
            Query::Summary
            | Query::Accumulation
            | Query::DiversityCurve { .. }
            | Query::Extrapolation { .. } => analysis.summarize_data(),
            _ => analysis.build_report(&efforts, &methods),
        };
        for (point, more) in report.points.iter_mut().zip(amounts) {
            point.more = Some(more.get());
        }
        Ok(slot.build_result(report, result))
    };
    let results = map_analyses(slots, |sample| resolve_settings(query, settings, sample), evaluate_sample);
    let per_sample = results.into_iter().collect::<Result<_, Error>>()?;
    Ok(QueryResult { settings, methods, per_sample, ..QueryResult::default() })
}

/// Returns the efforts and the methods of each sample's report.
fn resolve_estimates(query: &Query, sample_count: usize) -> (Vec<Effort>, Vec<Method>) {
    // Each method is listed once, in the order of `Method::ALL`.
    let resolve_methods = |requested: &[Method], default: &[Method]| {
        let selected = if requested.is_empty() { default } else { requested };
        Method::ALL.into_iter().filter(|method| selected.contains(method)).collect()
    };
    match query {
        Query::Estimate { efforts, methods, detail } => {
            let (default_efforts, default_methods) = match detail {
                EstimateDetail::Headline if sample_count > 1 => {
                    (&DEFAULT_EFFORTS[..TABLE_EFFORT_COUNT], &[Method::Forecast][..])
                }
                _ => (&DEFAULT_EFFORTS[..], &Method::ALL[..]),
            };
            let efforts = match efforts[..] {
                [] => default_efforts.iter().copied().flat_map(Effort::new).collect(),
                _ => efforts.clone(),
            };
            (efforts, resolve_methods(methods, default_methods))
        }
        Query::Backtest { methods } => (vec![], resolve_methods(methods, &Method::ALL)),
        Query::Series { t } => (vec![*t], CHART_METHODS.into()),
        Query::Models { t } => (vec![*t], vec![Method::Forecast, Method::NegativeBinomial, Method::Discrete]),
        Query::Bounds { t } => (vec![*t], vec![Method::Lp, Method::Qp]),
        Query::Lookup { t, .. } => (vec![*t], vec![]),
        _ => (vec![], vec![]),
    }
}

/// Overrides the sampling model for the queries that are defined only under i.i.d. sampling.
fn resolve_settings(query: &Query, settings: Settings, sample: &Sample) -> Settings {
    if !matches!(query, Query::Models { .. } | Query::Repeats { .. } | Query::Lookup { .. }) {
        return settings;
    }
    // Without an order the default is i.i.d. sampling, and the default settings are the likeliest to be cached.
    Settings {
        sampling_model: matches!(sample.order, Order::Known(_)).then_some(SamplingModel::Iid),
        ..settings
    }
}

fn run_analysis(
    query: &Query,
    slot: &SampleSlot,
    analysis: &Analysis,
    efforts: &[Effort],
    methods: &[Method],
) -> Result<Option<AnalysisResult>, Error> {
    let compare = |new_sample: Box<MatchedSample>| AnalysisResult::Comparison {
        comparison: analysis.compare_sample(&new_sample.counts),
        new_sample,
    };
    Ok(Some(match *query {
        Query::Summary
        | Query::Rate(_)
        | Query::AtAmounts { .. }
        | Query::Estimate { detail: EstimateDetail::None, .. } => {
            return Ok(None);
        }
        Query::Estimate { detail: EstimateDetail::Headline, .. } => {
            AnalysisResult::Headline(analysis.at(efforts[0], &[Method::Forecast]))
        }
        Query::Estimate { detail: EstimateDetail::Charts { ref curve_efforts }, .. } => {
            AnalysisResult::Charts {
                curves: analysis.build_report(curve_efforts, &CHART_METHODS),
                point: analysis.at(efforts[0], &CHART_METHODS),
                series: analysis.compute_series(efforts[0]),
                accumulation: analysis.compute_accumulation(),
            }
        }
        Query::Accumulation => AnalysisResult::Accumulation(analysis.compute_accumulation()),
        Query::Series { t } => AnalysisResult::Series(analysis.compute_series(t)),
        Query::Plan { target, ref units } => AnalysisResult::Plan(analysis.plan(target), units.clone()),
        Query::Diversity(ref options) => {
            compute_diversity(analysis, options, resolve_standardization(options, false))
        }
        Query::DiversityCurve { estimator, standardization } => AnalysisResult::DiversityCurve(
            analysis.compute_diversity_curve(estimator, standardization).unwrap_or_default(),
        ),
        Query::Extrapolation { estimator, step, max_size } => {
            AnalysisResult::Extrapolation(extrapolate_richness(analysis, estimator, step, max_size)?)
        }
        Query::Backtest { .. } => AnalysisResult::Backtest(Check::new(analysis, methods)),
        Query::Models { t } => AnalysisResult::Models(analysis.fit_models(t)),
        Query::Bounds { t } => AnalysisResult::Bounds {
            feasibility: analysis.diagnose_feasibility(),
            regularization_path: analysis.compute_regularization_path(t),
            grid_sensitivity: analysis.compute_grid_sensitivity(t),
        },
        Query::Feasibility => AnalysisResult::Feasibility(analysis.diagnose_feasibility()),
        Query::RegularizationPath { t } => {
            AnalysisResult::RegularizationPath(analysis.compute_regularization_path(t))
        }
        Query::GridSensitivity { t } => AnalysisResult::GridSensitivity(analysis.compute_grid_sensitivity(t)),
        Query::Repeats { t } => AnalysisResult::Repeats(analysis.compute_joint_frequencies(t)),
        Query::Lookup { ref label, .. } => {
            let count = slot.get_reading().ok_or(LookupError::NoLabels)?.count_label(label)?;
            AnalysisResult::Lookup { label: label.clone(), rate: analysis.estimate_type_rate(count) }
        }
        Query::Compare(ref new_sample) => compare(new_sample.clone()),
        Query::CompareAtEffort { t } => {
            let size = (t.get() * analysis.sample().total_individuals() as f64).round().max(1.0);
            compare(Box::new(Size::new(size as u64).or(Err(Error::NewSampleTooLarge))?.into()))
        }
    }))
}

fn resolve_standardization(options: &DiversityOptions, has_several_samples: bool) -> Standardization {
    let of_first_level = options.levels.first().map(|level| level.standardization());
    of_first_level.or(options.standardization).unwrap_or(Standardization::get_default(has_several_samples))
}

fn compute_diversity(
    analysis: &Analysis,
    options: &DiversityOptions,
    standardization: Standardization,
) -> AnalysisResult {
    AnalysisResult::Diversity(
        analysis.diversity(options.estimator, standardization, &options.levels).map(Box::new),
    )
}

fn compare_diversity(
    options: &DiversityOptions,
    settings: Settings,
    slots: &[SampleSlot],
    skipped_names: &[String],
) -> Result<QueryResult, Error> {
    let standardization = resolve_standardization(options, true);
    let samples: Vec<&Sample> = slots.iter().map(SampleSlot::get_sample).collect();
    let requested_levels = options.levels.iter().copied().map(Some);
    let levels: Vec<StandardizationLevel> = (requested_levels
        .chain(options.levels.is_empty().then_some(None)))
    .map(|level| StandardizationLevel::new(&samples, options.estimator, standardization, level))
    .collect();

    let evaluate_sample = |slot: &SampleSlot, analysis: &Analysis| {
        let diversity =
            (!options.is_comparison_only).then(|| compute_diversity(analysis, options, standardization));
        let entries: Vec<_> =
            levels.iter().map(|level| level.build_entry(&slot.name, Some(analysis))).collect();
        (slot.build_result(analysis.build_report(&[], &[]), diversity), entries)
    };
    let (per_sample, entries_by_sample): (Vec<SampleResult>, Vec<_>) =
        map_analyses(slots, |_| settings, evaluate_sample).into_iter().unzip();
    let build_comparison = |(level_index, level): (usize, &StandardizationLevel)| {
        let usable = entries_by_sample.iter().map(|entries| entries[level_index].clone());
        level.build_comparison(usable.chain(skipped_names.iter().map(|name| level.build_entry(name, None))))
    };
    let comparisons: Vec<_> = levels.iter().enumerate().map(build_comparison).collect();

    let find_baseline = |name: &String| {
        let index =
            comparisons[0].iter_comparable().find(|&index| comparisons[0].entries[index].name == *name);
        index.ok_or_else(|| Error::UnknownBaseline(name.clone()))
    };
    let baseline = options.baseline.as_ref().map(find_baseline).transpose()?;
    let across_samples = Some(MultiSampleResult { comparisons, baseline });
    Ok(QueryResult { settings, per_sample, across_samples, ..QueryResult::default() })
}
