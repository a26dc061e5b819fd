//! The effort that a target needs.

use serde::Serialize;
use unseen_engine::plan::{Goal, Plan};
use unseen_engine::{EffortUnits, IntervalEstimate, Sample, SamplingModel};

use crate::messages;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
enum Verdict {
    Met,
    Reachable,
    Uncertain,
    OutOfReach,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct PlanCurvePoint {
    t: f64,
    #[serde(flatten)]
    estimate: IntervalEstimate,
}

/// The effort that a target needs, as a multiple `t` of the effort so far and as `more` units.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Plan"))]
pub struct PlanEntry {
    goal: Goal,
    target: f64,
    at_least: usize,
    question: SamplingModel,
    now: f64,
    verdict: Verdict,
    text: String,
    t: IntervalEstimate,
    more: IntervalEstimate,
    cost: Option<IntervalEstimate>,
    shown_to_exist: Option<f64>,
    curve: Vec<PlanCurvePoint>,
}

impl PlanEntry {
    pub fn new(plan: &Plan, units: &EffortUnits, sample: &Sample) -> Self {
        let unit_count = messages::compute_required_units(plan, sample, units);
        Self {
            goal: plan.goal,
            target: plan.target,
            at_least: plan.min_frequency,
            question: plan.sampling_model,
            now: plan.current_value,
            verdict: match (plan.effort.value, plan.effort.high) {
                (0.0, _) => Verdict::Met,
                (f64::INFINITY, _) => Verdict::OutOfReach,
                (_, f64::INFINITY) => Verdict::Uncertain,
                _ => Verdict::Reachable,
            },
            text: messages::describe_plan(plan, sample, units).to_string(),
            t: plan.effort,
            more: unit_count,
            cost: units.compute_cost(unit_count),
            shown_to_exist: plan.unseen_lower_bound,
            curve: plan.curve.iter().map(|&(t, estimate)| PlanCurvePoint { t, estimate }).collect(),
        }
    }
}
