//! The counts of a sample without labels, which may be truncated.

use unseen_stats::{CensoredTail, Spectrum};

/// Returns whether a spectrum stops where that of no population would. That is a statistical test, which
/// the engine supplies.
pub type TruncationTest = fn(&Spectrum) -> bool;

/// Whether a spectrum has rows past its last one.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Truncation {
    Complete,
    Tail(CensoredTail),
    /// The [`TruncationTest`] decides.
    Unknown,
}

/// The rows (x, n_x) of a sample without labels.
#[derive(Clone, Debug)]
pub(crate) struct UnlabeledCounts {
    pub rows: Vec<(u64, u64)>,
    pub truncation: Truncation,
}
