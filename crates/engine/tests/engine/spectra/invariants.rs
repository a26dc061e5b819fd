//! Runs the analyses on one random spectrum, and lists the invariants that their results violate.

use std::fmt::Debug;

use unseen_engine::diversity::{Estimator, HillNumbers, Level, Standardization};
use unseen_engine::plan::{Goal, Target};
use unseen_engine::{
    Analysis, Check, Effort, EntityKind, IntervalEstimate, Method, MinFrequency, Outcome, Point,
    PositiveNumber, Sample, UndefinedReason,
};

use super::generator::Generator;

/// The solvers' relative convergence tolerance. Equal lower and upper bounds may be inverted by this
/// fraction.
const TOLERANCE: f64 = 1e-6;
/// One case in `EXTENDED_CHECK_PERIOD` also checks the views, a plan, diversity and the backtest.
const EXTENDED_CHECK_PERIOD: usize = 5;

/// A random spectrum with random settings and efforts.
pub struct Case {
    pub analysis: Analysis,
    efforts: [Effort; 5],
    generator: Generator,
    violations: Vec<String>,
}

impl Case {
    /// Generates the case for `seed`.
    pub fn new(seed: u64) -> Self {
        let mut generator = Generator::new(seed);
        let analysis = Analysis::new(
            Sample::unordered(generator.draw_spectrum(), EntityKind::Types),
            generator.draw_settings(),
        );
        let small_effort =
            if generator.draw_one_in(8) { 0.0 } else { generator.draw_log_uniform(1e-12, 1.0) };
        let efforts = [
            small_effort,
            1.0,
            generator.draw_log_uniform(1.0, 1e3),
            generator.draw_log_uniform(1e3, 1e12),
            f64::INFINITY,
        ];
        Self { analysis, efforts: efforts.map(|t| Effort::new(t).unwrap()), generator, violations: vec![] }
    }

    /// Runs the analyses, and returns one message for each violated invariant.
    pub fn find_violations(mut self) -> Vec<String> {
        let report = self.analysis.build_report(&self.efforts, &Method::ALL);
        self.check_no_nan("notes", &report.diagnostics);
        report.points.iter().for_each(|point| self.check_point(point));
        if self.generator.draw_one_in(EXTENDED_CHECK_PERIOD) {
            let t = self.efforts[self.generator.draw_index(self.efforts.len())];
            self.check_views(t);
            self.check_plan();
            self.check_diversity();
            let check = Check::new(&self.analysis, &Method::ALL);
            self.check_no_nan("check", &check);
            let steps = check.folds.iter().flatten().flat_map(|fold| &fold.steps);
            steps.for_each(|step| self.check_point(&step.predicted));
        }
        self.violations
    }

    fn check_condition(&mut self, condition: bool, label: &str, value: &impl Debug) {
        if !condition {
            self.violations.push(format!("{label}: {:.400}", format!("{value:?}")));
        }
    }

    /// Records a violation if the `Debug` output of `value`, which includes every field, contains NaN.
    fn check_no_nan(&mut self, label: &str, value: &impl Debug) {
        let text = format!("{value:?}");
        if let Some(offset) = text.find("NaN") {
            self.violations.push(format!("NaN in {label}: {:.200}", &text[offset.saturating_sub(150)..]));
        }
    }

    fn check_interval(&mut self, label: &str, estimate: IntervalEstimate) {
        self.check_condition(
            is_nondecreasing(&[0.0, estimate.low, estimate.value, estimate.high]),
            label,
            &estimate,
        );
    }

    fn check_point(&mut self, point: &Point) {
        for &(method, outcome) in &point.outcomes {
            let is_valid = match outcome {
                Outcome::Prediction(prediction) => {
                    is_nondecreasing(&[0.0, prediction.low, prediction.new, prediction.high, f64::MAX])
                }
                Outcome::Estimate(estimate) => estimate.new.is_finite() && estimate.sd >= 0.0,
                Outcome::Bounds(bounds) => {
                    is_nondecreasing(&[0.0, bounds.low, bounds.high])
                        && is_nondecreasing(&[0.0, bounds.min_gamma, bounds.gamma + TOLERANCE])
                        && bounds.low.is_finite()
                        && (bounds.high.is_finite() || point.t.is_infinite())
                }
                Outcome::Interval(interval) => {
                    is_nondecreasing(&[0.0, interval.low, interval.high, f64::MAX])
                }
                Outcome::Fitted { new, .. } => is_nondecreasing(&[0.0, new, f64::MAX]),
                Outcome::Infeasible { gamma, min_gamma, .. } => gamma < min_gamma,
                Outcome::Diverges(sum) => sum.log10().is_finite(),
                Outcome::Undefined(reason) => reason != UndefinedReason::SolverFailed,
            };
            self.check_condition(is_valid, method.id(), &(point.t, outcome));
            self.check_no_nan(method.id(), &outcome);
        }
    }

    fn check_views(&mut self, t: Effort) {
        self.check_no_nan("series", &self.analysis.compute_series(t));
        self.check_no_nan("models", &self.analysis.fit_models(t));
        self.check_no_nan("roughness", &self.analysis.compute_grid_sensitivity(t));

        let cone = self.analysis.diagnose_feasibility();
        self.check_condition(cone.is_some(), "cone", &cone);
        self.check_no_nan("cone", &cone);

        let regularization_path = self.analysis.compute_regularization_path(t);
        self.check_no_nan("regularization path", &regularization_path);
        regularization_path.path.iter().for_each(|interval| {
            self.check_condition(
                is_nondecreasing(&[0.0, interval.low, interval.high, f64::MAX]),
                "path",
                interval,
            )
        });

        let repeats = self.analysis.compute_joint_frequencies(t);
        self.check_interval("next is new", repeats.discovery_probability);
        let is_valid =
            repeats.table.iter().flatten().flatten().all(|&cell| is_nondecreasing(&[0.0, cell, f64::MAX]));
        self.check_condition(is_valid, "repeats", &repeats);
    }

    fn check_plan(&mut self) {
        let goal = Goal::ALL[self.generator.draw_index(Goal::ALL.len())];
        let max_amount = if matches!(goal, Goal::Coverage | Goal::Yield) { 1.0 } else { 1e12 };
        let amount = self.generator.draw_one_in(2).then(|| {
            PositiveNumber::new(self.generator.draw_log_uniform(1e-12 * max_amount, max_amount)).unwrap()
        });
        let min_frequency = if self.generator.draw_one_in(2) {
            1
        } else {
            self.generator.draw_integer(MinFrequency::MAX as u64) as usize
        };
        let target = Target::new(goal, amount, MinFrequency::new(min_frequency).unwrap()).unwrap();
        if let Ok(plan) = self.analysis.plan(target) {
            self.check_no_nan("plan", &plan);
            self.check_interval("plan's effort", plan.effort);
            plan.curve.iter().for_each(|&(_, estimate)| self.check_interval("plan's curve", estimate));
        }
    }

    fn check_diversity(&mut self) {
        let (estimator, standardization) = (
            Estimator::ALL[self.generator.draw_index(2)],
            Standardization::ALL[self.generator.draw_index(2)],
        );
        let amount = match standardization {
            Standardization::Size => self.generator.draw_log_uniform(1.0, 1e15),
            Standardization::Coverage => 1.0 - self.generator.draw_log_uniform(1e-9, 0.99),
        };
        let level = Level::new(standardization, PositiveNumber::new(amount).unwrap()).unwrap();
        let Ok(diversity) = self.analysis.diversity(estimator, standardization, &[]) else { return };
        self.check_no_nan("diversity", &diversity);
        let extra_points = [Ok(diversity.observed), self.analysis.compute_hill_numbers(estimator, level)];
        diversity
            .points
            .iter()
            .chain(&extra_points)
            .flatten()
            .for_each(|&hill| self.check_hill_numbers(hill));
        diversity
            .asymptote
            .into_iter()
            .flatten()
            .for_each(|estimate| self.check_interval("asymptote", estimate));
        let richness_estimates = diversity.richness.iter().filter_map(|(_, richness)| richness.ok());
        richness_estimates.for_each(|richness| self.check_interval("richness", richness.total_types));
    }

    fn check_hill_numbers(&mut self, hill: HillNumbers) {
        let IntervalEstimate { value, low, high } = hill.coverage;
        self.check_condition(is_nondecreasing(&[0.0, low, value, high, 1.0]), "coverage", &hill);
        hill.orders.into_iter().flatten().for_each(|estimate| self.check_interval("Hill number", estimate));
    }
}

/// Returns whether `values` is nondecreasing within [`TOLERANCE`]. Returns `false` if any value is NaN.
fn is_nondecreasing(values: &[f64]) -> bool {
    values.array_windows().all(|&[low, high]| low <= high + TOLERANCE * high.abs())
}
