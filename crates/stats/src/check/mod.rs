//! The back-test: each method is fitted to a part of the data and predicts the new types in the remainder.

mod skip_reason;

use rand_pcg::Pcg64;
use rand_pcg::rand_core::SeedableRng;
use serde::{Deserialize, Serialize};

pub use skip_reason::FoldSkipReason;

use crate::thin::{Subsample, compute_hypergeometric_pmf, draw_subsample};
use crate::{
    Analysis, Effort, Method, Order, Outcome, Point, PrefixSample, Sample, SamplingModel, SequenceSummary,
    Spectrum,
};

const TRAINING_FRACTIONS: [f64; 3] = [0.5, 0.25, 0.125];
/// Mean count from which a type is thinned without a random draw. No method reads such a row individually.
const COMMON_THRESHOLD: f64 = 100.0;
/// Maximum number of steps in a fold whose training sample is random.
const MAX_STEP_COUNT: u64 = 16;

/// The result of a back-test.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Check {
    /// The training samples are prefixes under the sequential model, and random subsamples otherwise.
    pub sampling_model: SamplingModel,
    /// The folds that train on about a half, a quarter and an eighth of the data.
    pub folds: Vec<Result<Fold, FoldSkipReason>>,
}

/// A training sample, and the predictions from it up to the size of the full sample.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fold {
    /// The fraction of the individuals, or of the sampling units, that is in the training sample.
    pub training_fraction: f64,
    /// The number of individuals in the training sample.
    pub individuals: u64,
    /// The number of types in the training sample.
    pub types: u64,
    /// The predictions in increasing t, ending at the full sample. Only the last has the QP, which is slow.
    pub steps: Vec<Step>,
}

/// The predicted and actual numbers of new types at one effort.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub predicted: Point,
    /// The number of new types in the held-out data up to this effort. After a random training sample, it is
    /// the mean over all orders of the held-out data.
    pub actual: f64,
}

impl Step {
    /// Returns whether the interval of `method` excludes the actual value, after rounding to whole types. Returns
    /// `None` if the method has no interval.
    pub fn is_missed_by(&self, method: Method) -> Option<bool> {
        let (low, high) = match self.predicted.get_outcome(method)? {
            Outcome::Prediction(prediction) => (prediction.low, prediction.high),
            Outcome::Bounds(bounds) => (bounds.low, bounds.high),
            Outcome::Interval(interval) => (interval.low, interval.high),
            _ => return None,
        };
        Some(!(low.round()..=high.round()).contains(&self.actual.round()))
    }

    /// Lists the methods whose intervals exclude the actual value.
    pub fn list_missed_methods(&self) -> Vec<Method> {
        Method::ALL.into_iter().filter(|&method| self.is_missed_by(method) == Some(true)).collect()
    }
}

impl Fold {
    /// Returns the fraction of the full sample that has been observed at `step`.
    pub fn compute_observed_fraction(&self, step: &Step) -> f64 {
        self.training_fraction * (1.0 + step.predicted.t.get())
    }

    /// Returns the step that reaches the full sample.
    pub fn get_last_step(&self) -> &Step {
        &self.steps[self.steps.len() - 1]
    }
}

impl Check {
    /// Back-tests `methods` on the sample of `analysis`.
    ///
    /// ```
    /// use unseen_stats::{Analysis, Check, Example, Method, Settings};
    ///
    /// let analysis = Analysis::new(Example::Shakespeare.sample(), Settings::default());
    /// let check = Check::new(&analysis, &[Method::Forecast]);
    ///
    /// let from_half = check.folds[0].as_ref().or(Err("skipped"))?.get_last_step();
    /// let predicted = from_half.predicted.prediction().ok_or("no forecast")?;
    /// assert!((predicted.new / from_half.actual - 1.0).abs() < 0.1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(analysis: &Analysis, methods: &[Method]) -> Self {
        let backtest = Backtest { analysis, methods };
        let mut rng = Pcg64::seed_from_u64(analysis.settings().seed.get().into());
        let run_fold = |(index, fraction)| match analysis.get_sequence() {
            Some(sequence) => backtest
                .run_prefix_fold(sequence, sequence.prefixes().get(index).ok_or(FoldSkipReason::TooSmall)?),
            None => backtest.run_random_fold(fraction, &mut rng),
        };
        let folds = TRAINING_FRACTIONS.into_iter().enumerate().map(run_fold).collect();
        Self { sampling_model: analysis.resolve_sampling_model(), folds }
    }

    /// Yields the last step of each fold that was not skipped.
    pub fn iter_last_steps(&self) -> impl Iterator<Item = &Step> {
        self.folds.iter().flatten().map(Fold::get_last_step)
    }

    /// Returns the mean of |estimate − actual| / max(actual, 1) over the last steps, or `None` unless `method` has a
    /// point estimate in each.
    pub fn compute_mean_error(&self, method: Method) -> Option<f64> {
        let compute_error = |step: &Step| {
            let estimate = step.predicted.get_outcome(method)?.point_estimate()?;
            Some((estimate - step.actual).abs() / step.actual.max(1.0))
        };
        let error_sum = self.iter_last_steps().map(compute_error).sum::<Option<f64>>()?;
        Some(error_sum / self.iter_last_steps().count() as f64).filter(|error| error.is_finite())
    }

    /// Returns the method with the least mean error, and that error. Returns `None` if fewer than two methods have one.
    pub fn find_best_method(&self) -> Option<(Method, f64)> {
        let errors =
            Method::ALL.into_iter().filter_map(|method| Some((method, self.compute_mean_error(method)?)));
        errors.clone().nth(1)?;
        errors.min_by(|a, b| a.1.total_cmp(&b.1))
    }
}

struct Backtest<'a> {
    analysis: &'a Analysis,
    methods: &'a [Method],
}

impl Backtest<'_> {
    fn get_full_spectrum(&self) -> &Spectrum {
        &self.analysis.sample().spectrum
    }

    fn run_prefix_fold(
        &self,
        sequence: &SequenceSummary,
        prefix: &PrefixSample,
    ) -> Result<Fold, FoldSkipReason> {
        let (step_length, training) = (sequence.blocks().step_length, &prefix.spectrum);
        let mut types = 0;
        let accumulation_curve = (1..).zip(sequence.new_types_per_step()).map(|(step_count, new_types)| {
            types += new_types;
            (step_length.saturating_mul(step_count).min(self.get_full_spectrum().individuals()), types)
        });
        let held_out_curve = accumulation_curve
            .filter(|&(individuals, _)| individuals > training.individuals())
            .map(|(individuals, types)| {
                ((individuals - training.individuals()) as f64, types.saturating_sub(training.types()) as f64)
            });
        let order = Order::Known(SequenceSummary::from_blocks(prefix.blocks.clone()).into());
        self.run_fold(training.clone(), order, held_out_curve)
    }

    fn run_random_fold(&self, fraction: f64, rng: &mut Pcg64) -> Result<Fold, FoldSkipReason> {
        let Subsample { spectrum: training, unseen_rows } =
            draw_subsample(self.get_full_spectrum(), fraction, COMMON_THRESHOLD, rng)?;
        let held_out_size = self.get_full_spectrum().size() - training.size();
        let is_incidence = training.units().is_some();
        let step_count = if is_incidence { held_out_size.min(MAX_STEP_COUNT) } else { MAX_STEP_COUNT };
        let held_out_curve = (1..=step_count).filter(|_| held_out_size > 0).map(|step| {
            let units = held_out_size * step / step_count;
            let observed_fraction = match is_incidence {
                true => units as f64 / held_out_size as f64,
                false => step as f64 / step_count as f64,
            };
            let unseen_probability = |x: u64| match is_incidence {
                true => compute_hypergeometric_pmf(0, x.min(held_out_size), units, held_out_size),
                false => (1.0 - observed_fraction).powi(x as i32),
            };
            let new_types = unseen_rows.iter().map(|&(x, n)| n as f64 * (1.0 - unseen_probability(x)));
            (observed_fraction * held_out_size as f64, new_types.fold(0.0, |sum, types| sum + types))
        });
        self.run_fold(training, Order::Unknown, held_out_curve)
    }

    /// Fits the training sample that `spectrum` and `order` describe, and predicts each point of
    /// `held_out_curve`: a number of further individuals or sampling units, and the new types among them.
    fn run_fold(
        &self,
        spectrum: Spectrum,
        order: Order,
        held_out_curve: impl Iterator<Item = (f64, f64)>,
    ) -> Result<Fold, FoldSkipReason> {
        let (size, individuals, types) = (spectrum.size(), spectrum.individuals(), spectrum.types());
        let training = Analysis::new(
            Sample {
                spectrum,
                order,
                entity_kind: self.analysis.sample().entity_kind,
                optical_duplicates: 0,
            },
            self.analysis.settings(),
        );
        let fast_methods: Vec<_> =
            self.methods.iter().copied().filter(|&method| method != Method::Qp).collect();
        let predict_step = |(further_size, actual): (f64, f64)| {
            let t = Effort::new(further_size / size as f64).ok()?;
            Some(Step { predicted: training.at(t, &fast_methods), actual })
        };
        let mut steps =
            held_out_curve.map(predict_step).collect::<Option<Vec<_>>>().ok_or(FoldSkipReason::TooSmall)?;
        let last_point = &mut steps.last_mut().ok_or(FoldSkipReason::TooSmall)?.predicted;
        *last_point = training.at(last_point.t, self.methods);
        let training_fraction = size as f64 / self.get_full_spectrum().size() as f64;
        Ok(Fold { training_fraction, individuals, types, steps })
    }
}
