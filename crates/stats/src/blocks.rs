//! A sequence divided into blocks of about equal length, and the statistics of drift between them.

use serde::{Deserialize, Serialize};

use crate::{Spectrum, SpectrumError};

/// The occurrence of types in B consecutive blocks of a sequence.
///
/// The sequence is divided into short steps of equal length. Each block but the last is a whole number of steps.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blocks {
    /// The numbers of types that occur in exactly 1, 2, … B blocks.
    pub counts: Vec<u64>,
    /// The number of individuals in each block.
    pub lengths: Vec<u64>,
    /// For each block, the number of types that occur in no other block.
    #[serde(rename = "own")]
    pub exclusive_types: Vec<u64>,
    /// The number of individuals in a step.
    #[serde(rename = "step")]
    pub step_length: u64,
    /// The numbers of types that occur in exactly 1, 2, … steps, up to the maximum number of steps in a block.
    #[serde(rename = "by_steps")]
    pub step_spectrum: Vec<u64>,
}

/// The excess of types that are confined to one block, relative to a random permutation of the steps.
///
/// A local cluster, such as a flock or a repeated record, stays within one step and so is not counted as drift.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Burstiness {
    /// The log ratio of the observed to the expected number of types that occur in exactly one block.
    pub log_excess: f64,
    /// The standard deviation of `log_excess` under random permutation.
    pub null_sd: f64,
}

/// The variation between blocks in their numbers of exclusive types.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BlockOverdispersion {
    /// Pearson's χ², with B − 1 degrees of freedom.
    pub chi_squared: f64,
    /// The squared coefficient of variation in excess of sampling noise.
    pub variance: f64,
}

impl Blocks {
    /// Maximum number of blocks. With more, the LP's columns would overflow.
    const MAX_BLOCKS: usize = 16;
    /// Maximum number of steps. Readers store the steps in which a type occurs as the bits of a `u64`.
    pub const MAX_STEPS: usize = u64::BITS as usize;

    /// Checks that the blocks are well formed and summarize the same data as `spectrum`.
    ///
    /// # Errors
    ///
    /// Returns [`SpectrumError::OrderMismatch`] if they do not, or if `spectrum` is censored or of incidence.
    pub(crate) fn validate_against(&self, spectrum: &Spectrum) -> Result<(), SpectrumError> {
        let block_count = self.counts.len();
        let is_consistent = (2..=Self::MAX_BLOCKS).contains(&block_count)
            && [self.lengths.len(), self.exclusive_types.len()] == [block_count; 2]
            && self.step_spectrum.len() <= Self::MAX_STEPS
            && self.step_length > 0
            && !self.lengths.contains(&0)
            && spectrum.tail().is_none()
            && spectrum.units().is_none()
            && checked_sum(&self.counts) == Some(spectrum.types())
            && checked_sum(&self.lengths) == Some(spectrum.individuals())
            && checked_sum(&self.exclusive_types) == Some(self.counts[0])
            && checked_sum(&self.step_spectrum).is_some_and(|types| types <= spectrum.types());
        if is_consistent { Ok(()) } else { Err(SpectrumError::OrderMismatch) }
    }

    /// Returns the first `term_count` entries of `counts`, or all of them if there are fewer.
    pub(crate) fn get_first_counts(&self, term_count: usize) -> Vec<f64> {
        self.counts.iter().take(term_count).map(|&n| n as f64).collect()
    }

    /// Compares the number of types in exactly one block with its expectation under a permutation of the steps.
    pub(crate) fn compute_burstiness(&self) -> Burstiness {
        let total_steps = self.count_individuals() / self.step_length as f64;
        // This is the probability that `draw_count` steps, drawn without replacement, all lie in one block of
        // `block_length` individuals.
        let compute_confinement_probability = |block_length: u64, draw_count: u32| {
            let block_steps = block_length as f64 / self.step_length as f64;
            let conditional_probability = |drawn: f64| {
                if drawn < block_steps { (block_steps - drawn) / (total_steps - drawn) } else { 0.0 }
            };
            (0..draw_count).map(f64::from).map(conditional_probability).product::<f64>()
        };
        let (mut expected, mut variance) = (0.0, 0.0);
        for (step_count, &types) in (1..).zip(&self.step_spectrum) {
            let probability: f64 =
                self.lengths.iter().map(|&length| compute_confinement_probability(length, step_count)).sum();
            expected += types as f64 * probability;
            variance += types as f64 * probability * (1.0 - probability).max(0.0);
        }
        // A pseudocount of 1 stabilizes the ratio when both counts are near zero.
        let (observed, expected) = (self.counts[0] as f64 + 1.0, expected + 1.0);
        Burstiness { log_excess: (observed / expected).ln(), null_sd: variance.sqrt() / expected }
    }

    /// Compares each block's number of exclusive types with an expectation proportional to its length.
    pub(crate) fn compute_overdispersion(&self) -> BlockOverdispersion {
        let (types, block_count) = (self.counts[0] as f64, self.counts.len() as f64);
        if types == 0.0 {
            return BlockOverdispersion::default();
        }
        let compute_pearson_term = |(&observed, &length): (&u64, &u64)| {
            let expected = types * length as f64 / self.count_individuals();
            (observed as f64 - expected).powi(2) / expected
        };
        let chi_squared: f64 = self.exclusive_types.iter().zip(&self.lengths).map(compute_pearson_term).sum();
        BlockOverdispersion {
            chi_squared,
            variance: (chi_squared / (block_count - 1.0) - 1.0).max(0.0) * block_count / types,
        }
    }

    fn count_individuals(&self) -> f64 {
        self.lengths.iter().sum::<u64>() as f64
    }
}

/// Returns the sum of `counts`, or `None` on overflow.
pub(crate) fn checked_sum(counts: &[u64]) -> Option<u64> {
    counts.iter().try_fold(0_u64, |sum, &n| sum.checked_add(n))
}
