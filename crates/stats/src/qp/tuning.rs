//! Cross-validation of the multiplier m in μ = m·t·√n_1.
//!
//! Each split thins the sample to a random fraction 1/(1+t), and predicts the new types in the remainder.

use std::cell::OnceCell;

use rand_pcg::Pcg64;
use rand_pcg::rand_core::SeedableRng;
use serde::{Deserialize, Serialize};

use super::QuadraticProgram;
use crate::thin::{Subsample, draw_subsample};
use crate::{Seed, Spectrum};

/// The efforts at which m is cross-validated. Any other t uses the m of the nearest one, so that a change of t
/// seldom requires a new cross-validation.
const TUNING_EFFORTS: [f64; 6] = [0.3, 1.0, 3.0, 10.0, 30.0, 100.0];
/// The candidate values of m.
pub const MU_MULTIPLIERS: [f64; 9] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0];
/// The value of m at t = 1 for a sample that cannot be split.
const DEFAULT_MULTIPLIER: f64 = 0.5;
/// The number of random splits. The best m is about the largest whose interval covers every split, so fewer splits
/// reduce the coverage.
const SPLIT_COUNT: usize = 10;
/// The interval score's penalty for each type by which a 95% interval misses, which is 2/0.05.
const MISS_PENALTY: f64 = 40.0;
/// The minimum expected size of a subsample. A smaller one is not informative about the full sample.
const MIN_SUBSAMPLE_INDIVIDUALS: f64 = 20.0;

/// The minimum loss of log-likelihood for moving Δ(t) by t·n_1, which is its whole range. It is an upper limit on m.
const MIN_LOG_LIKELIHOOD_LOSS: f64 = 8.0;
/// An interval is degenerate if it is narrower than this fraction of the cross-validated width. Both widths are
/// divided by t·n_1.
const MIN_WIDTH_RATIO: f64 = 0.25;

/// The result of cross-validating every candidate m.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Tuning {
    /// The effort at which the candidates were evaluated.
    pub t: f64,
    /// The number of random splits.
    #[serde(rename = "splits")]
    pub split_count: usize,
    /// The mean n_1 of the subsamples.
    pub singletons: f64,
    /// The result for each candidate, in ascending order of m.
    pub trials: Vec<TuningTrial>,
}

/// The result for one candidate m, averaged over the splits.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TuningTrial {
    /// The multiplier m.
    #[serde(rename = "multiple")]
    pub multiplier: f64,
    /// The mean width of the interval, in types.
    pub width: f64,
    /// The mean interval score, in types: the width plus the penalty for misses.
    pub score: f64,
}

impl Tuning {
    /// Cross-validates m at the effort `t`.
    ///
    /// Returns `None` if `spectrum` is too small, or censored too early, for subsamples of the fraction 1/(1+t).
    fn new(spectrum: &Spectrum, terms: usize, t: f64, seed: Seed) -> Option<Self> {
        let fraction = 1.0 / (1.0 + t);
        if fraction * (spectrum.individuals() as f64) < MIN_SUBSAMPLE_INDIVIDUALS {
            return None;
        }
        let mut rng = Pcg64::seed_from_u64(seed.get().into());
        // This frequency is about five standard deviations above row K.
        let abundant_threshold = ((terms as f64).sqrt() + 3.0).powi(2);
        let mut trials = MU_MULTIPLIERS.map(|multiplier| TuningTrial { multiplier, width: 0.0, score: 0.0 });
        let mut singletons = 0.0;
        for _ in 0..SPLIT_COUNT {
            let Subsample { spectrum: kept, unseen_rows: missed } =
                draw_subsample(spectrum, fraction, abundant_threshold, &mut rng).ok()?;
            // With fewer rows the interval would be wider, and its best μ too high for the full sample.
            if kept.count_known_rows(terms) < terms {
                return None;
            }
            let program = QuadraticProgram::new(&kept.collect_first_counts(terms), kept.kernel());
            let actual = missed.iter().map(|row| row.1).sum::<u64>() as f64;
            singletons += kept.get_count(1) as f64 / SPLIT_COUNT as f64;
            for trial in &mut trials {
                let [low, high] =
                    program.solve_coarse_endpoints(t, trial.multiplier * compute_mu_scale(&kept, t));
                let miss_distance = (low - actual).max(actual - high).max(0.0);
                trial.width += (high - low) / SPLIT_COUNT as f64;
                trial.score += (high - low + MISS_PENALTY * miss_distance) / SPLIT_COUNT as f64;
            }
        }
        Some(Self { t, split_count: SPLIT_COUNT, singletons, trials: trials.to_vec() })
    }

    /// Returns the first trial with the minimum score.
    ///
    /// # Panics
    ///
    /// Panics if `trials` is empty, which cross-validation never produces.
    pub fn find_best_trial(&self) -> TuningTrial {
        self.trials
            .iter()
            .copied()
            .reduce(|best, next| if next.score < best.score { next } else { best })
            .expect("cross-validation produces one trial for each multiplier")
    }
}

/// Computes t·√n_1, the value of μ for m = 1.
pub fn compute_mu_scale(spectrum: &Spectrum, t: f64) -> f64 {
    t * (spectrum.get_count(1).max(1) as f64).sqrt()
}

/// A cache of one sample's cross-validations, each of which runs on first use.
#[derive(Clone, Debug, Default)]
pub struct Tuner {
    tunings: [OnceCell<Option<Tuning>>; TUNING_EFFORTS.len()],
    multipliers: [OnceCell<f64>; TUNING_EFFORTS.len()],
}

impl Tuner {
    /// Returns m for the effort `t`, and the cross-validation that it is derived from.
    ///
    /// That cross-validation is at the nearest tuning effort, or else at the largest smaller one for which `spectrum`
    /// can be split. `program` must be the QP of `spectrum`.
    pub fn choose_multiplier(
        &self,
        spectrum: &Spectrum,
        program: &QuadraticProgram,
        t: f64,
        seed: Seed,
    ) -> (f64, Option<&Tuning>) {
        let nearest_index = TUNING_EFFORTS.array_windows().filter(|[low, high]| t * t > low * high).count();
        let get_tuning = |index: usize| {
            self.tunings[index]
                .get_or_init(|| Tuning::new(spectrum, program.term_count(), TUNING_EFFORTS[index], seed))
        };
        let tuning = (0..=nearest_index).rev().find_map(|index| get_tuning(index).as_ref());
        (
            *self.multipliers[nearest_index]
                .get_or_init(|| adjust_multiplier(tuning, spectrum, program, TUNING_EFFORTS[nearest_index])),
            tuning,
        )
    }
}

/// Adjusts the best m of the subsamples to the full `spectrum` and to the effort `t`.
fn adjust_multiplier(
    tuning: Option<&Tuning>,
    spectrum: &Spectrum,
    program: &QuadraticProgram,
    t: f64,
) -> f64 {
    let singletons = spectrum.get_count(1).max(1) as f64;
    // The best m grows about as √t.
    let (best_multiplier, tuned_effort) =
        tuning.map_or((DEFAULT_MULTIPLIER, 1.0), |tuning| (tuning.find_best_trial().multiplier, tuning.t));
    let mut multiplier = (best_multiplier * (t / tuned_effort).sqrt())
        .min((singletons.sqrt() / MIN_LOG_LIKELIHOOD_LOSS).max(DEFAULT_MULTIPLIER));

    // For an infeasible spectrum, a large μ leaves a single population and an interval of zero width. The subsamples
    // did not test that case.
    let validated_width =
        tuning.map_or(0.0, |tuning| tuning.find_best_trial().width / (tuning.t * tuning.singletons.max(1.0)));
    let is_degenerate = |multiplier: f64| {
        let [low, high] = program.solve_coarse_endpoints(t, multiplier * compute_mu_scale(spectrum, t));
        (high - low) / (t * singletons) < MIN_WIDTH_RATIO * validated_width
    };
    while multiplier >= 2.0 * MU_MULTIPLIERS[0] && is_degenerate(multiplier) {
        multiplier /= 2.0;
    }
    multiplier
}
