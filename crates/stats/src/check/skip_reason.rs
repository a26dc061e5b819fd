//! The error of drawing a training sample.

use serde::{Deserialize, Serialize};

/// The reason why a fold of the back-test has no training sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FoldSkipReason {
    /// The sample is too small to split at the fold's fraction.
    TooSmall,
    /// The types in a censored tail could change the first rows of the training sample.
    Censored,
}
