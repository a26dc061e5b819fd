//! Numbers beyond the range of `f64`, which the raw series reaches within a few hundred terms.

use std::f64::consts::LN_10;

use serde::{Deserialize, Serialize};

/// The number `factor`·e^`exponent`. `exponent` is zero while the value fits an `f64`, so small sums are exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LogScaledFloat {
    factor: f64,
    exponent: f64,
}

impl LogScaledFloat {
    /// Creates the number `factor`·`base`^`power`, for a finite `base` ≥ 0.
    pub(super) fn from_power(factor: f64, base: f64, power: f64) -> Self {
        let exponent = power * base.ln();
        if exponent < 600.0 { (factor * base.powf(power)).into() } else { Self { factor, exponent } }
    }

    pub(super) fn sqrt(self) -> Self {
        Self { factor: self.factor.sqrt(), exponent: self.exponent / 2.0 }
    }

    /// Converts the number to an `f64`, which is infinite on overflow.
    pub fn to_f64(self) -> f64 {
        if self.factor == 0.0 { 0.0 } else { self.rescale_factor(0.0) }
    }

    /// Computes the factor that represents this number with the given `exponent`.
    fn rescale_factor(self, exponent: f64) -> f64 {
        if exponent == self.exponent { self.factor } else { self.factor * (self.exponent - exponent).exp() }
    }

    /// Returns whether the number is less than zero.
    pub fn is_negative(self) -> bool {
        self.factor < 0.0
    }

    /// Returns the base-10 logarithm of the absolute value.
    pub fn log10(self) -> f64 {
        self.factor.abs().log10() + self.exponent / LN_10
    }
}

impl From<f64> for LogScaledFloat {
    fn from(factor: f64) -> Self {
        Self { factor, exponent: 0.0 }
    }
}

impl std::ops::Add for LogScaledFloat {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let exponent = self.exponent.max(other.exponent);
        Self { factor: self.rescale_factor(exponent) + other.rescale_factor(exponent), exponent }
    }
}
