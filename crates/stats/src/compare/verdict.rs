//! The conclusion of a comparison.

use serde::{Deserialize, Serialize};

/// The conclusion of a comparison, or the reason why it has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum ComparisonVerdict {
    /// The tests had power, and found no difference.
    Consistent,
    /// The overall p-value is below 0.05, or below 0.005 if the calibration is on a short reference.
    Different,
    /// Only the new sample's size is known, or one of the samples has no labels.
    Unlabeled,
    /// A caution, `contained` or `checklist`, invalidates the tests.
    Invalid,
    /// The reference has no order to calibrate the tests on, and the samples are not declared independent draws.
    Uncalibrated,
    /// The tests would not detect even a large difference.
    LowPower,
    /// The overall p-value is from 0.005 to 0.05, and the reference is too short to show how much works differ.
    Borderline,
}
