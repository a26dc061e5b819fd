//! The methods' estimates, alone and in a backtest.

use std::collections::BTreeMap;

use serde::Serialize;
use unseen_engine::{Effort, Fold, FoldSkipReason, Outcome, Parameters, Point};

use crate::messages;

/// Further effort, as a multiple of the effort so far: 1 doubles the sample. JSON has no infinity, so that is `"inf"`.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Effort"))]
#[serde(untagged)]
pub enum EffortEntry {
    Finite(f64),
    Infinite(#[cfg_attr(feature = "typescript", ts(type = "\"inf\""))] &'static str),
}

impl From<Effort> for EffortEntry {
    fn from(t: Effort) -> Self {
        if t.is_infinite() { Self::Infinite("inf") } else { Self::Finite(t.get()) }
    }
}

#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum PointStatus {
    #[default]
    Ok,
    Infeasible,
    Diverges,
    Undefined,
}

/// One method's estimate of the new types at one t.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Point"))]
pub struct PointEntry {
    t: EffortEntry,
    /// The number of further individuals or sampling units, if the effort was given as `more`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    more: Option<f64>,
    status: PointStatus,
    #[serde(flatten)]
    values: PointValues,
}

/// Each method has some of these fields.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
struct PointValues {
    #[serde(skip_serializing_if = "Option::is_none")]
    new: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sd: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    low: Option<f64>,
    /// `null` if there is no upper bound.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional = nullable))]
    high: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    gamma: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    min_gamma: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mu: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    alpha: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    q: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    atoms: Option<usize>,
    #[serde(rename = "least_rate", skip_serializing_if = "Option::is_none")]
    min_rate: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    terms: Option<u64>,
    /// Why `status` is not `"ok"`.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

impl PointEntry {
    pub fn new(t: Effort, outcome: Outcome) -> Self {
        let base = PointValues {
            new: outcome.point_estimate(),
            reason: messages::describe_missing_value(outcome),
            ..PointValues::default()
        };
        let with_terms = |terms: usize, values| PointValues { terms: Some(terms as u64), ..values };
        let with_interval = |low, high, values| PointValues { low: Some(low), high: Some(high), ..values };
        let with_gammas = |gamma, min_gamma, values| PointValues {
            gamma: Some(gamma),
            min_gamma: Some(min_gamma),
            ..values
        };
        let values = match outcome {
            Outcome::Prediction(prediction) => with_interval(prediction.low, prediction.high, base),
            Outcome::Estimate(estimate) => {
                PointValues { sd: Some(estimate.sd), terms: Some(estimate.terms), ..base }
            }
            Outcome::Bounds(bounds) => {
                let values = with_gammas(bounds.gamma, bounds.min_gamma, base);
                with_terms(bounds.terms, with_interval(bounds.low, bounds.high, values))
            }
            Outcome::Interval(interval) => {
                let values = PointValues { mu: Some(interval.mu), ..base };
                with_terms(interval.terms, with_interval(interval.low, interval.high, values))
            }
            Outcome::Fitted { parameters: Parameters::NegativeBinomial { alpha, q, terms }, .. } => {
                with_terms(terms, PointValues { alpha: Some(alpha), q: Some(q), ..base })
            }
            Outcome::Fitted { parameters: Parameters::Discrete { atoms, min_rate, terms }, .. } => {
                with_terms(terms, PointValues { atoms: Some(atoms), min_rate: Some(min_rate), ..base })
            }
            Outcome::Infeasible { gamma, min_gamma, terms } => {
                with_terms(terms, with_gammas(gamma, min_gamma, base))
            }
            Outcome::Diverges(_) | Outcome::Undefined(_) => base,
        };
        let status = match outcome {
            Outcome::Infeasible { .. } => PointStatus::Infeasible,
            Outcome::Diverges(_) => PointStatus::Diverges,
            Outcome::Undefined(_) => PointStatus::Undefined,
            _ => PointStatus::Ok,
        };
        Self { t: t.into(), more: None, status, values }
    }

    pub fn with_more(self, more: Option<f64>) -> Self {
        Self { more, ..self }
    }
}

/// One fold of a backtest: each method's prediction of the whole sample from a fraction of it.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Fold"))]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum FoldEntry {
    Ok {
        #[serde(rename = "share")]
        fraction: f64,
        individuals: u64,
        types: u64,
        t: f64,
        new: f64,
        #[cfg_attr(feature = "typescript", ts(as = "BTreeMap<unseen_engine::Method, PointEntry>"))]
        methods: BTreeMap<&'static str, PointEntry>,
        /// The methods whose intervals exclude `new`.
        missed: Vec<unseen_engine::Method>,
    },
    Skipped {
        reason: &'static str,
    },
}

impl From<&Result<Fold, FoldSkipReason>> for FoldEntry {
    fn from(fold: &Result<Fold, FoldSkipReason>) -> Self {
        match *fold {
            Ok(ref fold @ Fold { training_fraction: fraction, individuals, types, .. }) => {
                let Point { t, ref outcomes, .. } = fold.get_last_step().predicted;
                let methods =
                    outcomes.iter().map(|&(method, outcome)| (method.id(), PointEntry::new(t, outcome)));
                Self::Ok {
                    fraction,
                    individuals,
                    types,
                    t: t.get(),
                    new: fold.get_last_step().actual,
                    methods: methods.collect(),
                    missed: fold.get_last_step().list_missed_methods(),
                }
            }
            Err(skipped) => Self::Skipped { reason: messages::describe_skipped_fold(skipped) },
        }
    }
}
