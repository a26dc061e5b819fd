//! The distribution of a type's frequency given its rate.

// The solvers amplify rounding errors, and libm's functions round identically on every platform.
use libm::expm1;
use statrs::function::factorial::ln_binomial;

use crate::population::{compute_detection_probability, compute_poisson_pmf};

/// The distribution of the frequency x of a type, given its rate λ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kernel {
    /// x is the number of the type's individuals, which is Poisson.
    Counts,
    /// x is the number of blocks in which the type occurs, out of the given number of equal blocks. It is binomial.
    Blocks(usize),
    /// x is the number of sampling units in which the type occurs. It is binomial as for blocks, but units do not drift.
    Units(usize),
}

impl Kernel {
    /// Returns the number of binomial trials, which are blocks or sampling units, or `None` for the Poisson kernel.
    pub fn trial_count(self) -> Option<usize> {
        match self {
            Self::Counts => None,
            Self::Blocks(trials) | Self::Units(trials) => Some(trials),
        }
    }

    /// Computes the expected frequency of a type with λ = `rate`.
    pub fn compute_mean(self, rate: f64) -> f64 {
        self.trial_count()
            .map_or(rate, |trials| trials as f64 * compute_detection_probability(rate / trials as f64))
    }

    /// Computes the probability that a type with λ = `rate` has the frequency `x`.
    pub fn compute_pmf(self, x: usize, rate: f64) -> f64 {
        match self.trial_count() {
            Some(trials) if x > trials => 0.0,
            Some(trials) if x > 0 => {
                let rate_per_trial = rate / trials as f64;
                let log_presence = ln_binomial(trials as u64, x as u64)
                    + x as f64 * compute_detection_probability(rate_per_trial).ln();
                (log_presence - rate_per_trial * (trials - x) as f64).exp()
            }
            _ => compute_poisson_pmf(x, rate),
        }
    }

    /// Yields s_x·q_x(λ) for x = 1, 2, …, as defined in [`super::columns`].
    ///
    /// The values stay below 1e140 for every valid K, so no logarithms are needed.
    pub(super) fn iter_column_terms(self, rate: f64) -> impl Iterator<Item = f64> {
        // The Poisson kernel is the limit of infinitely many blocks.
        let (first_term, block_length) = match self.trial_count() {
            Some(blocks) if rate > 0.0 => {
                let length = 1.0 / blocks as f64;
                (expm1(rate * length) / (rate * length), length)
            }
            _ => (1.0, 0.0),
        };
        (1..).scan(first_term, move |term, x: u32| {
            let ratio = first_term * rate * (1.0 - f64::from(x) * block_length) / f64::from(x + 1);
            Some(std::mem::replace(term, *term * ratio))
        })
    }
}
