//! Derives from the state the queries that the page displays. An export runs the same queries.

use std::sync::LazyLock;

use leptos::prelude::*;
use unseen_engine::compare::NewSample;
use unseen_engine::diversity::{Estimator, Level, Standardization};
use unseen_engine::plan::Target;
use unseen_engine::{
    CHART_METHODS, DiversityOptions, Effort, EffortUnits, EstimateDetail, Grouping, Method, MinFrequency,
    Query, SettingError,
};
use unseen_js::protocol::{Export, ExportFormat, NewSampleInput, PageQuery};
use unseen_render::chart;
use unseen_render::link::{LessonStep, View, ViewOptions};

use crate::results::Slot;
use crate::state::State;
use crate::view_inputs::NewSampleSource;

static CURVE_EFFORTS: LazyLock<Vec<Effort>> = LazyLock::new(chart::list_curve_efforts);

/// Lists the query of each slot that is displayed.
pub fn list_queries(state: State) -> Vec<(Slot, PageQuery)> {
    let mut queries = vec![
        (Slot::Report, build_estimate_query(&CURVE_EFFORTS, &[Method::Forecast]).into()),
        (Slot::Answer, build_answer_query(state).into()),
    ];
    queries.extend(list_view_queries(state));
    queries
}

/// Builds the query of the answer, with the other methods that the open view shows at the same t.
fn build_answer_query(state: State) -> Query {
    let t = state.t.get();
    match state.get_view() {
        None | Some(View::Lesson) => Query::Series { t },
        Some(View::Methods | View::Bounds) => build_estimate_query(&[t], &[Method::Forecast, Method::Lp]),
        Some(_) => build_estimate_query(&[t], &[Method::Forecast]),
    }
}

fn list_view_queries(state: State) -> Vec<(Slot, PageQuery)> {
    let t = state.t.get();
    let pooled = |slot, query: Query| (slot, PageQuery::from(query));
    let curves = || pooled(Slot::Curves, build_estimate_query(&CURVE_EFFORTS, &CHART_METHODS));
    let each_sample = || build_each_sample_query(state).map(|query| (Slot::Samples, query));
    let models = || pooled(Slot::Models, Query::Models { t });
    let feasibility = || pooled(Slot::Feasibility, Query::Feasibility);
    let regularization_path = || pooled(Slot::RegularizationPath, Query::RegularizationPath { t });
    match state.get_view() {
        None => [pooled(Slot::Accumulation, Query::Accumulation), curves()]
            .into_iter()
            .chain(state.is_unpooled().then(each_sample).flatten())
            .collect(),
        Some(View::Methods) => vec![pooled(Slot::Methods, build_estimate_query(&[t], &Method::ALL))],
        Some(View::Check) => vec![pooled(Slot::Backtest, Query::Backtest { methods: Method::ALL.into() })],
        Some(View::Plan) => Vec::from_iter(build_plan_query(state).map(|query| pooled(Slot::Plan, query))),
        Some(View::Samples) => Vec::from_iter(each_sample()),
        Some(View::Diversity) => list_diversity_queries(state),
        Some(View::Model) => vec![models()],
        Some(View::Bounds) => vec![feasibility(), regularization_path()],
        Some(View::Repeats) => list_repeats_queries(state),
        Some(View::Compare) => vec![(Slot::Comparison, build_comparison_query(state))],
        Some(View::Lesson) => match state.step.get() {
            LessonStep::Counts | LessonStep::Series | LessonStep::Euler => vec![],
            LessonStep::Spectrum => vec![models()],
            LessonStep::Lp => vec![models(), curves()],
            LessonStep::Cone => vec![feasibility()],
            LessonStep::Qp => vec![regularization_path()],
            LessonStep::Grid => vec![pooled(Slot::GridSensitivity, Query::GridSensitivity { t })],
        },
    }
}

fn build_estimate_query(efforts: &[Effort], methods: &[Method]) -> Query {
    Query::Estimate { efforts: efforts.to_vec(), methods: methods.to_vec(), detail: EstimateDetail::None }
}

/// Returns `None` if there is only one sample.
fn build_each_sample_query(state: State) -> Option<PageQuery> {
    let query = build_estimate_query(&[state.t.get()], &[Method::Forecast]);
    state.has_several_samples().then_some(PageQuery::Run(query, Grouping::PerSample))
}

/// Returns `None` if the target is invalid, or a field holds text that was refused.
fn build_plan_query(state: State) -> Option<Query> {
    let view_options = state.view_options.get();
    let units = EffortUnits {
        name: state.view_inputs.unit_name.get(),
        unit_cost: view_options.unit_cost,
        spent_count: view_options.spent_count,
    };
    Some(Query::Plan { target: get_target(state).ok().filter(|_| !state.has_refused_input())?, units })
}

fn list_diversity_queries(state: State) -> Vec<(Slot, PageQuery)> {
    let (estimator, standardization) = (state.view_options.read().estimator, get_standardization(state));
    let build_query = |level: Option<Level>, is_comparison_only| {
        Query::Diversity(DiversityOptions {
            estimator,
            standardization: Some(standardization),
            levels: Vec::from_iter(level),
            baseline: None,
            is_comparison_only,
        })
    };
    let mut queries = vec![(Slot::Diversity, build_query(None, false).into())];
    let Ok(level) = get_level(state) else { return queries };
    if level.is_some() {
        queries.push((Slot::DiversityAtLevel, build_query(level, false).into()));
    }
    if state.has_several_samples() {
        let per_sample = |slot, query| (slot, PageQuery::Run(query, Grouping::PerSample));
        queries.extend([
            per_sample(Slot::DiversityComparison, build_query(level, true)),
            per_sample(Slot::DiversityCurves, Query::DiversityCurve { estimator, standardization }),
        ]);
    }
    queries
}

fn list_repeats_queries(state: State) -> Vec<(Slot, PageQuery)> {
    let t = state.t.get();
    let mut queries = vec![(Slot::Repeats, Query::Repeats { t }.into())];
    let label = state.view_inputs.lookup_label.get();
    if !label.trim().is_empty() {
        queries.push((Slot::Lookup, Query::Lookup { label, t }.into()));
    }
    if let Some(Ok(intervals)) = state.view_inputs.parse_intervals() {
        queries.push((Slot::Rate, Query::Rate(intervals).into()));
    }
    queries
}

fn build_comparison_query(state: State) -> PageQuery {
    let data = state.data.read();
    let input = match &*state.view_inputs.new_sample.read() {
        NewSampleSource::AtEffort => return Query::CompareAtEffort { t: state.t.get() }.into(),
        NewSampleSource::Counts(NewSample { individuals, overlap }) => {
            // A link's overlap is with its main sample only.
            let is_main = data.get_counts().is_none_or(|counts| {
                counts.get_sample(data.options.sample.as_ref()).spectrum == counts.main.spectrum
            });
            let counts =
                NewSample { individuals: *individuals, overlap: overlap.clone().filter(|_| is_main) };
            return Query::Compare(Box::new(counts.into())).into();
        }
        NewSampleSource::Typed(text) => NewSampleInput::Text(text.clone()),
        NewSampleSource::File { id, .. } => {
            NewSampleInput::File { id: *id, encoding: data.options.encoding.clone() }
        }
    };
    PageQuery::CompareInput { input, format: state.view_inputs.new_sample_format.get() }
}

/// Builds the export of the answer and the open view.
pub fn build_export(state: State, format: ExportFormat) -> Export {
    let ViewOptions { estimator, baseline_index, .. } = state.view_options.get();
    let sample_count = state.load_summary.read().samples.count;
    if format == ExportFormat::Extrapolation {
        let estimator =
            if state.get_view() == Some(View::Diversity) { estimator } else { Estimator::default() };
        let answer = Query::Extrapolation { estimator, step: None, max_size: None }.into();
        return Export { format, answer, view: vec![], each_sample: None, sample_count, baseline_index };
    }
    let view_queries = list_view_queries(state).into_iter().filter(|(slot, _)| *slot != Slot::Samples);
    Export {
        format,
        answer: build_answer_query(state).into(),
        view: view_queries.map(|(_, query)| query).collect(),
        each_sample: build_each_sample_query(state),
        sample_count,
        baseline_index,
    }
}

/// Returns the target of the Plan view.
///
/// # Errors
///
/// If the typed value is outside the range of the selected goal.
pub fn get_target(state: State) -> Result<Target, SettingError> {
    let ViewOptions { goal, target, min_frequency, .. } = state.view_options.get();
    Target::new(goal, target, min_frequency.unwrap_or(MinFrequency::ONE))
}

/// Returns the standardization of the Diversity view, with the default resolved.
pub fn get_standardization(state: State) -> Standardization {
    state
        .view_options
        .read()
        .standardization
        .unwrap_or(Standardization::get_default(state.has_several_samples()))
}

/// Returns the level that is typed in the Diversity view, if any.
///
/// # Errors
///
/// If the typed value is outside the range of the standardization.
pub fn get_level(state: State) -> Result<Option<Level>, SettingError> {
    state.view_options.read().level.map(|value| Level::new(get_standardization(state), value)).transpose()
}
