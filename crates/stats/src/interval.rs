//! Point estimates with 95% intervals.

use std::f64::consts::SQRT_2;

use serde::{Deserialize, Serialize};
use statrs::function::erf::erfc_inv;

/// The 97.5% quantile of the standard normal distribution, which is the half-width of its 95% interval.
pub(crate) const Z_95: f64 = 1.96;

/// A point estimate with a 95% interval. If the data gives only a lower bound, `value` and `high` are infinite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct IntervalEstimate {
    #[cfg_attr(feature = "typescript", ts(type = "number | null"))]
    pub value: f64,
    #[cfg_attr(feature = "typescript", ts(type = "number | null"))]
    pub low: f64,
    #[cfg_attr(feature = "typescript", ts(type = "number | null"))]
    pub high: f64,
}

impl IntervalEstimate {
    /// Creates an estimate of which only the lower bound `low` is known.
    pub(crate) fn from_lower_bound(low: f64) -> Self {
        Self { value: f64::INFINITY, low, high: f64::INFINITY }
    }

    /// Applies a monotonic `function` to the value and to both endpoints.
    pub fn map(self, function: impl Fn(f64) -> f64) -> Self {
        let [value, first, second] = [self.value, self.low, self.high].map(function);
        Self { value, low: first.min(second), high: first.max(second) }
    }

    /// Subtracts the independent estimate `other`. The lower and upper margins are combined separately, by the method
    /// of variance estimates recovery (Zou & Donner 2008).
    pub fn subtract_independent(self, other: Self) -> Self {
        let value = self.value - other.value;
        Self {
            value,
            low: value - (self.value - self.low).hypot(other.high - other.value),
            high: value + (self.high - self.value).hypot(other.value - other.low),
        }
    }

    /// Widens the interval so that `interval_count` intervals have a joint coverage of 95% (Bonferroni correction).
    pub fn adjust_bonferroni(self, interval_count: usize) -> Self {
        let factor = (SQRT_2 * erfc_inv(0.05 / interval_count.max(1) as f64) / Z_95).max(1.0);
        self.map(|endpoint| self.value + factor * (endpoint - self.value))
    }

    /// Widens the interval to include that of `other`, and keeps the value.
    pub(crate) fn widen_to_include(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high), ..self }
    }

    /// Returns whether `value` lies in the closed interval.
    pub fn contains(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }
}

/// Sorts `items` stably in ascending order of `get_value`.
///
/// All callers share one instantiation of the sorting code, which keeps the WebAssembly module small.
pub fn sort_by_value<T>(items: &mut [T], get_value: impl Fn(&T) -> f64) {
    // The bit pattern of a negative number decreases as its value increases, so its magnitude bits are inverted.
    let to_sort_key = |bits: i64| if bits < 0 { bits ^ i64::MAX } else { bits };
    items.sort_by_cached_key(|item| to_sort_key(get_value(item).to_bits().cast_signed()));
}
