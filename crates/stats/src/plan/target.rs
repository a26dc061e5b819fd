//! The target of a plan: a quantity, and the value that it should reach.

use serde::{Deserialize, Serialize};

use crate::choice;
use crate::{MinFrequency, PositiveNumber, SettingError};

choice! {
    /// The quantity to which a target applies. The yield is in types per further individual or sampling unit.
    Goal { New = "new", Total = "total", Coverage = "coverage", Yield = "yield" }
}

/// A validated target for [`Analysis::plan`](crate::Analysis::plan).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Target {
    pub(super) goal: Goal,
    pub(super) value: Option<PositiveNumber>,
    pub(super) min_frequency: MinFrequency,
}

impl Target {
    /// Creates the target that `goal` reaches `value`, counting only types seen at least `min_frequency` times.
    ///
    /// If `value` is `None`, the plan uses a round number near the forecast at t = 1.
    ///
    /// # Errors
    ///
    /// Returns [`SettingError::Coverage`] if `goal` is the coverage and `value` is above 1.
    pub fn new(
        goal: Goal,
        value: Option<PositiveNumber>,
        min_frequency: MinFrequency,
    ) -> Result<Self, SettingError> {
        let is_valid = goal != Goal::Coverage || value.is_none_or(|coverage| coverage.get() <= 1.0);
        is_valid.ok_or(SettingError::Coverage)?;
        Ok(Self { goal, value, min_frequency })
    }
}
