//! What a front end can ask of a [`Session`](crate::Session).

use serde::{Deserialize, Serialize};
use unseen_io::{InputSchema, Options, ParseWarning};
use unseen_stats::compare::NewSample;
use unseen_stats::diversity::{Estimator, Level, Standardization};
use unseen_stats::plan::Target;
use unseen_stats::rate::Intervals;
use unseen_stats::{Effort, IntervalEstimate, Method, PositiveNumber, Sample, SettingError, Size};

/// The methods that the charts of the forecast and of the series draw.
pub const CHART_METHODS: [Method; 4] = [Method::Forecast, Method::Lp, Method::Euler, Method::GoodToulmin];

/// An analysis with its parameters. An empty list or `None` selects the default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Query {
    /// Each sample's spectrum and diagnostics, without any fit.
    Summary,
    /// The new types by each of `methods` (default: all) at each of `efforts` (default: 1, 10, 100 and ∞).
    Estimate { efforts: Vec<Effort>, methods: Vec<Method>, detail: EstimateDetail },
    /// The observed total of types against the sample size, without any fit.
    Accumulation,
    /// `query` at each sample's own efforts that add `amounts` individuals or sampling units. They replace the
    /// efforts of `query`, and the first replaces a single `t`.
    AtAmounts { query: Box<Query>, amounts: Vec<PositiveNumber> },
    /// The partial sums of the series at `t`, and the estimates of [`CHART_METHODS`].
    Series { t: Effort },
    /// The effort that `target` needs.
    Plan { target: Target, units: EffortUnits },
    /// Coverage, Hill numbers and richness. Several samples are also compared.
    Diversity(DiversityOptions),
    /// The Hill numbers at the default sizes, without the rest of [`Self::Diversity`].
    DiversityCurve { estimator: Estimator, standardization: Standardization },
    /// The expected richness of a single sample at multiples of `step` (default: about a tenth of its size), up
    /// to `max_size` (default: 100 times its size).
    Extrapolation { estimator: Estimator, step: Option<PositiveNumber>, max_size: Option<PositiveNumber> },
    /// The errors of `methods` (default: all) in predicting the whole sample from parts of it.
    Backtest { methods: Vec<Method> },
    /// The fitted models, and the populations that attain the LP bounds at `t`.
    Models { t: Effort },
    /// [`Self::Feasibility`], [`Self::RegularizationPath`] and [`Self::GridSensitivity`] together.
    Bounds { t: Effort },
    /// The rows that make the LP infeasible, and the minimum γ.
    Feasibility,
    /// The QP interval at `t` for each μ.
    RegularizationPath { t: Effort },
    /// The LP bounds at `t` on coarse grids of rates.
    GridSensitivity { t: Effort },
    /// The types by their frequency so far and in the next `t`.
    Repeats { t: Effort },
    /// The rate of the type `label` in the sample, which must be [`Grouping::Pooled`] to have labels.
    Lookup { label: String, t: Effort },
    /// The rate of one type from its counts over intervals. It uses no sample.
    Rate(Intervals),
    /// The tests of a new sample against the pooled one.
    Compare(Box<MatchedSample>),
    /// The expected values for a new sample that is `t` times as large as the pooled one.
    CompareAtEffort { t: Effort },
}

impl Query {
    /// Wraps the query in [`Self::AtAmounts`], unless `amounts` is empty.
    pub fn with_amounts(self, amounts: Vec<PositiveNumber>) -> Self {
        if amounts.is_empty() { self } else { Self::AtAmounts { query: Box::new(self), amounts } }
    }

    /// Returns the query with the efforts that add `amounts` to `sample`, or unchanged if `amounts` is empty.
    pub(crate) fn resolve_amounts(
        &self,
        amounts: &[PositiveNumber],
        sample: &Sample,
    ) -> Result<Self, SettingError> {
        let mut query = self.clone();
        match (&mut query, amounts.first()) {
            (Self::Estimate { efforts, .. }, Some(_)) => {
                *efforts =
                    amounts.iter().map(|&more| sample.compute_effort(more)).collect::<Result<_, _>>()?;
            }
            (
                Self::Series { t }
                | Self::Models { t }
                | Self::Bounds { t }
                | Self::RegularizationPath { t }
                | Self::GridSensitivity { t }
                | Self::Repeats { t }
                | Self::Lookup { t, .. }
                | Self::CompareAtEffort { t },
                Some(&more),
            ) => *t = sample.compute_effort(more)?,
            _ => {}
        }
        Ok(query)
    }
}

/// What [`Query::Estimate`] computes beside the estimates.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum EstimateDetail {
    #[default]
    None,
    /// For one sample, adds the forecast at the first effort. For several, the defaults are reduced to what fits
    /// in one table: the forecast at t = 1 and 10.
    Headline,
    /// Adds the accumulation curve, the series at the first effort, and [`CHART_METHODS`] at each of `curve_efforts`.
    Charts { curve_efforts: Vec<Effort> },
}

/// The parameters of [`Query::Diversity`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DiversityOptions {
    pub estimator: Estimator,
    /// What is held equal if `levels` is empty. The default is the size for one sample, and the coverage for several.
    pub standardization: Option<Standardization>,
    pub levels: Vec<Level>,
    /// The name of the sample that is subtracted from each of the others.
    pub baseline: Option<String>,
    /// Whether to skip each sample's own curves and estimators, if several samples are compared.
    pub is_comparison_only: bool,
}

/// Lists a level for each of `sizes`, and then for each of `coverages`.
///
/// # Errors
///
/// If a size is below 1, or a coverage is above 1.
pub fn list_levels(
    sizes: &[PositiveNumber],
    coverages: &[PositiveNumber],
) -> Result<Vec<Level>, SettingError> {
    let sizes = sizes.iter().map(|&size| Level::new(Standardization::Size, size));
    sizes.chain(coverages.iter().map(|&coverage| Level::new(Standardization::Coverage, coverage))).collect()
}

/// The units in which a plan counts effort.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct EffortUnits {
    /// The plural name of the units. If it is empty, they are named after the data.
    pub name: String,
    /// The price of one unit.
    pub unit_cost: Option<PositiveNumber>,
    /// The number of units that the sample took. The default is one for each individual or sampling unit.
    pub spent_count: Option<PositiveNumber>,
}

impl EffortUnits {
    /// Returns the price of `unit_count` units, or `None` if no price is set.
    pub fn compute_cost(&self, unit_count: IntervalEstimate) -> Option<IntervalEstimate> {
        // An `f64` holds 15 decimal digits. Dropping the rest makes 3 × 0.1 equal to 0.3.
        let remove_binary_error = |cost: f64| format!("{cost:.14e}").parse().unwrap_or(cost);
        self.unit_cost.map(|unit_cost| unit_count.map(|count| remove_binary_error(count * unit_cost.get())))
    }

    /// Returns the number of units that `sample` took.
    pub fn count_spent(&self, sample: &Sample) -> f64 {
        self.spent_count.map_or(sample.total_size() as f64, PositiveNumber::get)
    }
}

/// The new sample of a comparison, with its labels matched against the reference.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchedSample {
    pub counts: NewSample,
    /// The most frequent labels that the reference lacks, with their counts.
    pub top_new_labels: Vec<(String, u64)>,
    /// How the sample was read, or `None` if it was given as counts or as a size.
    pub schema: Option<InputSchema>,
    pub warnings: Vec<ParseWarning>,
}

impl From<NewSample> for MatchedSample {
    fn from(counts: NewSample) -> Self {
        Self { counts, top_new_labels: vec![], schema: None, warnings: vec![] }
    }
}

impl From<Size> for MatchedSample {
    fn from(individuals: Size) -> Self {
        NewSample { individuals, overlap: None }.into()
    }
}

/// Which samples a query applies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Grouping {
    /// The sample that [`Options::sample`] names, or else all samples added into one.
    Pooled,
    /// Each sample separately.
    PerSample,
}

impl Grouping {
    /// Returns the default for a query that needs no labels: samples stay separate, unless `options` selects one.
    pub fn choose(options: &Options, is_pool_requested: bool) -> Self {
        if is_pool_requested || options.sample.is_some() { Self::Pooled } else { Self::PerSample }
    }
}
