//! What each subcommand adds to a sample's entry. The serialized names of the engine's fields are public here.

use serde::Serialize;
use unseen_engine::bound::{ExtremalMeasure, FeasibilityDiagnostics, GridBounds};
use unseen_engine::compare::Comparison;
use unseen_engine::population::Atom;
use unseen_engine::qp::{QpInterval, Tuning};
use unseen_engine::rate::Rate;
use unseen_engine::{AccumulationCurve, AnalysisResult, IntervalEstimate, ModelFit, Sample};

use super::diversity::{DiversityEntry, HillEntry};
use super::estimate::{EffortEntry, FoldEntry};
use super::plan::PlanEntry;
use super::status::Status;

/// The field that a function adds to each sample.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Analysis"))]
#[serde(rename_all = "lowercase")]
pub enum AnalysisEntry<'a> {
    Accumulation(&'a AccumulationCurve),
    Model {
        t: EffortEntry,
        observed: &'a [f64],
        fits: &'a [ModelFit],
        atoms: &'a [Atom],
        /// The population that attains the lower LP bound.
        #[serde(rename = "floor")]
        lower_bound: Option<&'a ExtremalMeasure>,
        /// The population that attains the upper LP bound.
        #[serde(rename = "ceiling")]
        upper_bound: Option<&'a ExtremalMeasure>,
    },
    Bounds {
        t: EffortEntry,
        cone: Option<&'a FeasibilityDiagnostics>,
        tuning: Option<&'a Tuning>,
        by_mu: &'a [QpInterval],
        grids: &'a [GridBounds],
    },
    Repeats {
        t: EffortEntry,
        /// The number of individuals or sampling units that `t` adds, or `null` at infinity.
        more: Option<f64>,
        next_is_new: IntervalEstimate,
        /// The types seen a times so far and b times next are at `[a][b]`.
        table: &'a [Vec<Option<f64>>],
    },
    Rate {
        label: &'a str,
        #[serde(flatten)]
        rate: Rate,
        typical: Option<f64>,
    },
    Comparison {
        #[serde(flatten)]
        comparison: &'a Comparison,
        /// The most frequent labels that the reference lacks, with their counts.
        commonest_new: &'a [(String, u64)],
    },
    /// The Hill numbers at the default sizes. Only the page's report has this field.
    #[serde(rename = "diversity_curve")]
    DiversityCurve(Vec<HillEntry>),
    Diversity(Box<Status<DiversityEntry>>),
    Plan(Status<PlanEntry>),
    #[serde(untagged)]
    Check {
        check: Vec<FoldEntry>,
        /// The method with the least mean error, or `null` if fewer than two have one.
        best_method: Option<unseen_engine::Method>,
    },
}

impl<'a> AnalysisEntry<'a> {
    /// Returns `None` for a result that only the text or the charts show.
    pub fn new(analysis: &'a AnalysisResult, sample: &Sample) -> Option<Self> {
        Some(match analysis {
            AnalysisResult::Backtest(backtest) => Self::Check {
                check: backtest.folds.iter().map(FoldEntry::from).collect(),
                best_method: backtest.find_best_method().map(|(method, _)| method),
            },
            AnalysisResult::Accumulation(curve) => Self::Accumulation(curve),
            AnalysisResult::Models(models) => Self::Model {
                t: models.t.into(),
                observed: &models.observed,
                fits: &models.fits,
                atoms: &models.discrete.atoms,
                lower_bound: models.lower_extremal_measure.as_ref(),
                upper_bound: models.upper_extremal_measure.as_ref(),
            },
            AnalysisResult::Bounds { feasibility, regularization_path, grid_sensitivity } => Self::Bounds {
                t: regularization_path.point.t.into(),
                cone: feasibility.as_ref(),
                tuning: regularization_path.tuning.as_ref(),
                by_mu: &regularization_path.path,
                grids: grid_sensitivity.as_ref().map_or(&[], |sensitivity| &sensitivity.grids),
            },
            AnalysisResult::Repeats(frequencies) => Self::Repeats {
                t: frequencies.t.into(),
                more: Some(sample.compute_more(frequencies.t)),
                next_is_new: frequencies.discovery_probability,
                table: &frequencies.table,
            },
            AnalysisResult::Lookup { label, rate } => {
                Self::Rate { label, rate: rate.empirical, typical: rate.posterior_mean }
            }
            AnalysisResult::Comparison { comparison, new_sample } => {
                Self::Comparison { comparison, commonest_new: &new_sample.top_new_labels }
            }
            AnalysisResult::Diversity(diversity) => {
                Self::Diversity(Box::new(Status::new(diversity, |diversity| DiversityEntry::new(diversity))))
            }
            AnalysisResult::Plan(plan, units) => {
                Self::Plan(Status::new(plan, |plan| PlanEntry::new(plan, units, sample)))
            }
            _ => return None,
        })
    }
}
