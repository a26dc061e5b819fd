//! A summary of the order in which individuals were observed. It contains no labels.

use serde::{Deserialize, Serialize};

use crate::blocks::checked_sum;
use crate::{Blocks, Spectrum, SpectrumError};

/// What is known about the order of a sample's individuals.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    /// The input has only counts, or is a sequence too short to divide into blocks.
    #[default]
    Unknown,
    /// Equal labels are adjacent, so the input is not in order of observation.
    Sorted,
    /// The input is a sequence in order of observation.
    #[serde(rename = "Kept")]
    Known(Box<SequenceSummary>),
}

/// A prefix of a sequence, summarized as if it were the whole input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PrefixSample {
    pub spectrum: Spectrum,
    pub blocks: Blocks,
}

/// The statistics of a sequence that the sequential forecast and its back-test need.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SequenceSummary {
    blocks: Blocks,
    #[serde(rename = "openings")]
    prefixes: Vec<PrefixSample>,
    #[serde(rename = "arrivals")]
    new_types_per_step: Vec<u64>,
}

impl SequenceSummary {
    /// Creates the summary of the sequence whose counts are `spectrum`.
    ///
    /// `prefixes` are about a half, a quarter and an eighth of the sequence. A short sequence has fewer.
    ///
    /// # Errors
    ///
    /// Returns [`SpectrumError::OrderMismatch`] if `blocks`, `prefixes` or `new_types_per_step` is malformed or
    /// inconsistent with `spectrum`.
    pub fn new(
        spectrum: &Spectrum,
        blocks: Blocks,
        prefixes: Vec<PrefixSample>,
        new_types_per_step: Vec<u64>,
    ) -> Result<Self, SpectrumError> {
        let is_proper_prefix = |prefix: &PrefixSample| {
            prefix.spectrum.individuals() < spectrum.individuals()
                && prefix.spectrum.types() <= spectrum.types()
        };
        blocks.validate_against(spectrum)?;
        let is_consistent = new_types_per_step.len() <= Blocks::MAX_STEPS
            && spectrum.individuals().div_ceil(blocks.step_length) == new_types_per_step.len() as u64
            && checked_sum(&new_types_per_step) == Some(spectrum.types())
            && prefixes.iter().all(is_proper_prefix);
        if !is_consistent {
            return Err(SpectrumError::OrderMismatch);
        }
        prefixes.iter().try_for_each(|prefix| prefix.blocks.validate_against(&prefix.spectrum))?;
        Ok(Self { blocks, prefixes, new_types_per_step })
    }

    /// Creates the summary of a back-test's training prefix, which needs only `blocks` because it is not
    /// back-tested itself.
    pub(crate) fn from_blocks(blocks: Blocks) -> Self {
        Self { blocks, prefixes: vec![], new_types_per_step: vec![] }
    }

    /// Returns the blocks of the whole sequence.
    pub fn blocks(&self) -> &Blocks {
        &self.blocks
    }

    /// Returns the prefixes on which the back-test trains, longest first.
    pub fn prefixes(&self) -> &[PrefixSample] {
        &self.prefixes
    }

    /// Returns the number of types first seen in each step of [`Self::blocks`].
    pub fn new_types_per_step(&self) -> &[u64] {
        &self.new_types_per_step
    }
}
