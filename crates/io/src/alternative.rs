//! The other readings that an ambiguous input allows.

use serde::{Deserialize, Serialize};

use crate::{Argument, InputSchema};

/// One of several plausible readings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Alternative {
    /// How the input would be read.
    pub schema: InputSchema,
    /// The options to add in order to select this reading.
    pub arguments: Vec<Argument>,
    /// What the reading would give.
    pub totals: Totals,
}

/// The pooled totals of a reading.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Totals {
    /// The number of individuals.
    pub individuals: u64,
    /// The number of distinct types.
    pub types: u64,
    /// The number of types that were seen once.
    pub singletons: u64,
    /// The number of samples.
    pub sample_count: usize,
    /// Whether these are the totals of only the start of a long input.
    pub is_partial: bool,
}
