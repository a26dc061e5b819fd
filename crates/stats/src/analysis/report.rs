//! The result types of an analysis. They contain no display text, which is left to the renderer.

use serde::{Deserialize, Serialize};

use crate::choice;
use crate::qp::QpInterval;
use crate::{Burstiness, CensoredTail, Effort, Estimate, LogScaledFloat, Prediction, Sample, SamplingModel};

choice! {
    /// A method that estimates or bounds the number of new types. `docs/methods.md` describes each.
    #[serde(rename_all = "kebab-case")]
    Method {
        Forecast = "forecast",
        Lp = "lp",
        Qp = "qp",
        Euler = "euler",
        GoodToulmin = "good-toulmin",
        Smoothed = "smoothed",
        Chao = "chao",
        NegativeBinomial = "negative-binomial",
        Discrete = "discrete",
    }
}

/// The LP's lower and upper bounds on the expected number of new types.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LpBounds {
    pub low: f64,
    /// The upper bound, which is infinite if there is none.
    pub high: f64,
    /// The tolerance γ at which the bounds were solved.
    pub gamma: f64,
    /// The minimum γ at which the LP is feasible.
    pub min_gamma: f64,
    /// The number K of constrained rows.
    pub terms: usize,
}

impl LpBounds {
    /// Returns whether `new_types` lies within the bounds, inclusive.
    pub fn contains(self, new_types: f64) -> bool {
        (self.low..=self.high).contains(&new_types)
    }
}

/// The result of one method at one effort. An undefined result is an outcome, and not an error.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    /// The forecast, with its prediction interval.
    Prediction(Prediction),
    /// A closed-form estimate, with its standard deviation.
    Estimate(Estimate),
    /// The bounds of the LP.
    Bounds(LpBounds),
    /// The interval of the QP.
    Interval(QpInterval),
    /// The expected number of new types under a fitted model.
    Fitted { new: f64, parameters: Parameters },
    /// No population is within `gamma` standard deviations of the first `terms` rows.
    Infeasible { gamma: f64, min_gamma: f64, terms: usize },
    /// The sum of the series, or its standard deviation, overflows `f64`.
    Diverges(LogScaledFloat),
    /// The method is undefined for this sample or effort.
    Undefined(UndefinedReason),
}

impl Outcome {
    /// Returns the point estimate of the new types, or `None` if the outcome has none.
    pub fn point_estimate(self) -> Option<f64> {
        match self {
            Self::Prediction(Prediction { new, .. })
            | Self::Estimate(Estimate { new, .. })
            | Self::Fitted { new, .. } => Some(new),
            _ => None,
        }
    }

    /// Returns the LP bounds, or `None` for any other outcome.
    pub fn to_bounds(self) -> Option<LpBounds> {
        if let Self::Bounds(bounds) = self { Some(bounds) } else { None }
    }
}

/// A summary of a fitted model. `terms` is the number K of fitted rows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Parameters {
    /// The parameters α and q of a [`NegativeBinomial`](crate::NegativeBinomial) model.
    NegativeBinomial { alpha: f64, q: f64, terms: usize },
    /// The number of atoms of a [`Discrete`](crate::Discrete) model, and the lower bound on their rates.
    Discrete { atoms: usize, min_rate: f64, terms: usize },
}

/// The reason why a result is undefined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum UndefinedReason {
    NeedsFiniteEffort,
    /// The method requires the given number of known rows.
    NeedsRows(usize),
    NeedsSingletons,
    /// The fitted model has infinitely many types.
    InfiniteRichness,
    SolverFailed,
    /// The table is truncated, and the number of types in its tail is unknown.
    UnknownTail,
    NoCounts,
    OneIndividual,
    /// No type was observed twice.
    NoRepeats,
    /// Every rare type was observed exactly once.
    OnlySingletons,
    /// The required effort exceeds the maximum that the forecast supports.
    BeyondHorizon,
    /// The sample has abundance data and the samples that it is compared with have incidence data, or the reverse.
    MixedDataTypes,
}

/// The outcomes of several methods at one effort.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub t: Effort,
    /// The number of further individuals or sampling units, if the effort was requested as one.
    pub more: Option<f64>,
    /// The sampling model of the forecast and the LP. The other methods always assume i.i.d. sampling.
    pub sampling_model: SamplingModel,
    pub outcomes: Vec<(Method, Outcome)>,
}

impl Point {
    /// Returns the outcome of `method`, or `None` if it was not evaluated.
    pub fn get_outcome(&self, method: Method) -> Option<Outcome> {
        self.outcomes.iter().find(|(evaluated, _)| *evaluated == method).map(|&(_, outcome)| outcome)
    }

    /// Returns the prediction of [`Method::Forecast`], or `None` if it was not evaluated or the effort is infinite.
    pub fn prediction(&self) -> Option<Prediction> {
        match self.get_outcome(Method::Forecast)? {
            Outcome::Prediction(prediction) => Some(prediction),
            _ => None,
        }
    }

    /// Returns the closed-form estimate of `method`, or `None` if it was not evaluated or has another outcome.
    pub fn estimate(&self, method: Method) -> Option<Estimate> {
        match self.get_outcome(method)? {
            Outcome::Estimate(estimate) => Some(estimate),
            _ => None,
        }
    }

    /// Returns the LP bounds of `method`, or `None` if it was not evaluated or has another outcome.
    pub fn range(&self, method: Method) -> Option<LpBounds> {
        self.get_outcome(method)?.to_bounds()
    }
}

/// The partial sums of the series at one effort. The entry at index k − 1 is the sum of k terms.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Series {
    /// The partial sums of the Good–Toulmin series. The list is empty at t = ∞, where the terms are infinite.
    pub raw: Vec<LogScaledFloat>,
    /// The partial sums of the Euler transform.
    pub euler: Vec<f64>,
    /// The LP bounds for i.i.d. sampling, which the series assumes.
    pub bounds: Option<LpBounds>,
}

/// A property of the data that affects the interpretation of the results.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum DataDiagnostic {
    /// The spectrum has a censored tail.
    CensoredTail(CensoredTail),
    /// The requested K exceeds the last known row, and was reduced to `used`.
    TermsClipped { requested: usize, used: usize },
    /// No population is within 2 standard deviations of all of `rows`.
    ConflictingRows { rows: Vec<usize>, min_gamma: f64 },
    /// The sample has few individuals or sampling units.
    SmallSample,
    /// The sample is not small, but has few types.
    FewTypes,
    /// Nearly all types are singletons.
    FewRepeats,
    /// The rarest types are far fewer than the following rows imply.
    FewSingletons,
    /// The occurrences of a type are clustered in the sequence.
    Clustered(Burstiness),
    /// The number of types that are unique to a block is overdispersed across the blocks.
    OverdispersedBlocks,
    /// The individuals are sorted, so their order is not used.
    Sorted,
    /// The settings request sequential sampling, but the sample has no order.
    NoOrder,
    /// The counts are incidence frequencies in the given number of sampling units.
    Incidence(u64),
}

/// A sample, its data diagnostics, and the outcomes at each requested effort.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub sample: Sample,
    /// The sampling model in use.
    pub sampling_model: SamplingModel,
    pub diagnostics: Vec<DataDiagnostic>,
    /// The exponent of the sample's [`AccumulationCurve`](crate::diversity::AccumulationCurve).
    pub heaps_exponent: Option<f64>,
    pub points: Vec<Point>,
}
