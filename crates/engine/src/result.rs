//! What a [`Query`](crate::Query) returns. These are plain values: nothing here can fit a model.

use serde::{Deserialize, Serialize};
use unseen_io::{Format, ParseWarning};
use unseen_stats::bound::{FeasibilityDiagnostics, GridSensitivity};
use unseen_stats::compare::Comparison;
use unseen_stats::diversity::{AccumulationCurve, Diversity, HillNumbers};
use unseen_stats::plan::Plan;
use unseen_stats::rate::{Rate, TypeRate};
use unseen_stats::{
    Check, IntervalEstimate, JointFrequencyTable, Method, Models, Point, QpRegularizationPath, Report,
    Series, Settings, UndefinedReason,
};

use crate::diversity_comparison::DiversityComparison;
use crate::query::{EffortUnits, MatchedSample};

/// The result of [`Session::run`](crate::Session::run).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct QueryResult {
    pub settings: Settings,
    /// The methods that ran, with the default resolved.
    pub methods: Vec<Method>,
    /// One entry for each usable sample. It is empty only for [`Query::Rate`](crate::Query::Rate).
    pub per_sample: Vec<SampleResult>,
    /// Present for [`Query::Diversity`](crate::Query::Diversity) on several samples.
    pub across_samples: Option<MultiSampleResult>,
    /// Present for [`Query::Rate`](crate::Query::Rate).
    pub rate: Option<Rate>,
}

/// The result for one sample.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SampleResult {
    pub name: String,
    /// The format in which the sample was read.
    pub format: Format,
    pub warnings: Vec<ParseWarning>,
    /// The sample, its diagnostics and the methods' estimates.
    pub report: Report,
    /// What the query computes beyond the estimates, if anything.
    pub analysis: Option<AnalysisResult>,
}

/// Several samples compared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MultiSampleResult {
    /// One comparison for each level. There is at least one.
    pub comparisons: Vec<DiversityComparison>,
    /// The index of the baseline's entry, if the query names one.
    pub baseline: Option<usize>,
}

/// The part of a [`SampleResult`] that depends on the kind of [`Query`](crate::Query), after which it is named.
///
/// Feasibility diagnostics and grid sensitivity are `None` if the LP solver fails.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum AnalysisResult {
    /// The forecast at the first effort.
    Headline(Point),
    /// `point` and `series` are at the first effort.
    Charts {
        curves: Report,
        point: Point,
        series: Series,
        accumulation: AccumulationCurve,
    },
    Accumulation(AccumulationCurve),
    Series(Series),
    Plan(Result<Plan, UndefinedReason>, EffortUnits),
    Diversity(Result<Box<Diversity>, UndefinedReason>),
    /// Empty if the curve is undefined.
    DiversityCurve(Vec<HillNumbers>),
    /// Each size with its expected richness.
    Extrapolation(Vec<(f64, IntervalEstimate)>),
    Backtest(Check),
    Models(Models),
    Bounds {
        feasibility: Option<FeasibilityDiagnostics>,
        regularization_path: QpRegularizationPath,
        grid_sensitivity: Option<GridSensitivity>,
    },
    Feasibility(Option<FeasibilityDiagnostics>),
    RegularizationPath(QpRegularizationPath),
    GridSensitivity(Option<GridSensitivity>),
    Repeats(JointFrequencyTable),
    Lookup {
        label: String,
        rate: TypeRate,
    },
    Comparison {
        comparison: Comparison,
        new_sample: Box<MatchedSample>,
    },
}
