//! The options of a diversity analysis: the estimator, and the size or coverage at which it is evaluated.

use serde::{Deserialize, Serialize};

use crate::choice;
use crate::{PositiveNumber, SettingError};

choice! {
    /// The method that extrapolates beyond the sample's size.
    Estimator { Forecast = "forecast", Chao = "chao" }
}

choice! {
    /// The quantity that is held fixed when diversity is estimated or compared.
    Standardization { Size = "size", Coverage = "coverage" }
}

impl Standardization {
    /// Returns the default: equal coverage for several samples, and size for one.
    pub fn get_default(has_several_samples: bool) -> Self {
        if has_several_samples { Self::Coverage } else { Self::Size }
    }
}

/// A sample size of at least 1, or a coverage in (0, 1].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Level {
    pub(super) standardization: Standardization,
    pub(super) value: f64,
}

impl Level {
    /// Creates a level at which the quantity `standardization` equals `value`.
    ///
    /// # Errors
    ///
    /// Returns a [`SettingError`] if `value` is a size below 1 or a coverage above 1.
    pub fn new(standardization: Standardization, value: PositiveNumber) -> Result<Self, SettingError> {
        match (standardization, value.get()) {
            (Standardization::Size, ..1.0) => Err(SettingError::SizeBelowOne),
            (Standardization::Coverage, coverage) if coverage > 1.0 => Err(SettingError::Coverage),
            (_, value) => Ok(Self { standardization, value }),
        }
    }

    /// Returns whether the level is a size or a coverage.
    pub fn standardization(self) -> Standardization {
        self.standardization
    }

    /// Returns the size or the coverage.
    pub fn value(self) -> f64 {
        self.value
    }
}
