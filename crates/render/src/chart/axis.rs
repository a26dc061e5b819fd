//! Axis scales, limits and ticks.

use unseen_engine::LogScaledFloat;

use crate::number::{format_decimals, format_power_of_ten};

/// The maximum magnitude of a normalized coordinate. It is finite, but large enough that a line to a clamped
/// point leaves the panel vertically.
const MAX_NORMALIZED_VALUE: f64 = 1e6;
/// The maximum ratio of the largest value to the smallest for a linear scale, which hides small values.
const MAX_LINEAR_RATIO: f64 = 40.0;

/// The transformation from data values to distances along an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    Linear,
    Log,
    /// sign(y)·log₁₀(1 + |y|), which shows an oscillation through zero of any amplitude.
    SignedLog,
}

impl Scale {
    fn transform_value(self, value: LogScaledFloat) -> f64 {
        match self {
            Self::Linear => value.to_f64(),
            Self::Log if value.is_negative() => f64::NEG_INFINITY,
            Self::Log => value.log10(),
            Self::SignedLog => {
                let magnitude =
                    if value.log10() > 15.0 { value.log10() } else { (1.0 + value.to_f64().abs()).log10() };
                if value.is_negative() { -magnitude } else { magnitude }
            }
        }
    }
}

/// A scale with its limits.
#[derive(Clone, Copy, Debug)]
pub struct Axis {
    pub scale: Scale,
    scaled_min: f64,
    scaled_max: f64,
}

impl Axis {
    /// Creates an axis that covers those `values` that are finite under `scale`, extended at each end by
    /// `padding_fraction` of their range.
    pub fn from_values(
        scale: Scale,
        values: impl IntoIterator<Item = impl Into<LogScaledFloat>>,
        padding_fraction: f64,
    ) -> Self {
        let scaled_values = values
            .into_iter()
            .map(|value| scale.transform_value(value.into()))
            .filter(|value| value.is_finite());
        let (min, max) = scaled_values
            .map(|value| (value, value))
            .reduce(|left, right| (left.0.min(right.0), left.1.max(right.1)))
            .unwrap_or_default();
        let padding = if max - min > 1e-9 * max.abs().max(1.0) {
            padding_fraction * (max - min)
        } else {
            (0.01 * max.abs()).max(1.0)
        };
        Self { scale, scaled_min: min - padding, scaled_max: max + padding }
    }

    /// Creates an axis for non-negative `values`. It is logarithmic if the ratio of their maximum to their
    /// minimum exceeds [`MAX_LINEAR_RATIO`], where a minimum below 1 counts as 1.
    pub fn with_auto_scale(values: impl Iterator<Item = f64> + Clone) -> Self {
        let (min, max) =
            values.clone().fold((f64::INFINITY, 1.0), |(min, max), value| (value.min(min), value.max(max)));
        if max > MAX_LINEAR_RATIO * min.max(1.0) {
            Self::from_values(Scale::Log, [min.max(0.5), max], 0.06)
        } else {
            Self::from_values(Scale::Linear, values.chain([0.0, max]), 0.04)
        }
    }

    /// Creates a linear axis for the rows 1 … `row_count` of a spectrum.
    pub fn from_row_count(row_count: usize) -> Self {
        Self::from_values(Scale::Linear, [0.5, row_count as f64 + 0.5], 0.0)
    }

    /// Returns `title`, with a suffix if the scale is logarithmic.
    pub fn format_title(self, title: &str) -> String {
        if self.scale == Scale::Log { format!("{title} (log scale)") } else { title.to_owned() }
    }

    /// Returns the lower and upper limits after the scale's transformation.
    pub fn get_scaled_limits(self) -> (f64, f64) {
        (self.scaled_min, self.scaled_max)
    }

    /// Returns the position of `value`, which is 0 at the lower limit and 1 at the upper limit.
    pub fn normalize_value(self, value: LogScaledFloat) -> f64 {
        self.normalize_scaled_value(self.scale.transform_value(value))
    }

    fn normalize_scaled_value(self, scaled: f64) -> f64 {
        ((scaled - self.scaled_min) / (self.scaled_max - self.scaled_min))
            .clamp(-MAX_NORMALIZED_VALUE, MAX_NORMALIZED_VALUE)
    }

    /// Returns the normalized position and the label of about `target_count` ticks at round values.
    pub fn compute_ticks(self, target_count: usize) -> Vec<(f64, String)> {
        if self.scale == Scale::Log && 3.0 * (self.scaled_max - self.scaled_min) <= target_count as f64 {
            return self.compute_subdecade_ticks();
        }
        let raw_step = (self.scaled_max - self.scaled_min) / target_count as f64;
        let step =
            unseen_engine::round_step(if self.scale == Scale::Linear { raw_step } else { raw_step.max(1.0) });
        let build_tick = |multiple: i64| {
            let scaled = multiple as f64 * step;
            let label = match self.scale {
                Scale::Linear => format_tick_label(scaled, step),
                Scale::SignedLog if multiple == 0 => "0".to_owned(),
                Scale::SignedLog => {
                    format!("{}{}", if multiple < 0 { "−" } else { "" }, format_power_of_ten(scaled.abs()))
                }
                Scale::Log if scaled < -3.5 => format_power_of_ten(scaled),
                Scale::Log => format_tick_label(10_f64.powf(scaled), 10_f64.powf(scaled)),
            };
            (self.normalize_scaled_value(scaled), label)
        };
        ((self.scaled_min / step).ceil() as i64..=(self.scaled_max / step).floor() as i64)
            .map(build_tick)
            .collect()
    }

    /// Returns ticks at 1, 2 and 5 times each power of ten.
    fn compute_subdecade_ticks(self) -> Vec<(f64, String)> {
        let units =
            (self.scaled_min.floor() as i32..=self.scaled_max as i32).map(|exponent| 10_f64.powi(exponent));
        let values = units.flat_map(|unit| [1.0, 2.0, 5.0].map(|multiple| (multiple * unit, unit)));
        let format_label = |value: f64, unit: f64| {
            if unit < 5e-4 { format!("{value:.0e}") } else { format_tick_label(value, unit) }
        };
        let ticks =
            values.map(|(value, unit)| (self.normalize_value(value.into()), format_label(value, unit)));
        ticks.filter(|(position, _)| (0.0..=1.0).contains(position)).collect()
    }
}

/// Yields the value and the label of each tick for the rows 1 … `row_count`.
pub fn iter_row_ticks(row_count: usize) -> impl Iterator<Item = (f64, String)> {
    (1..=row_count)
        .filter(move |&row| row == 1 || row_count <= 10 || row % (5 * row_count.div_ceil(30)) == 0)
        .map(|row| (row as f64, row.to_string()))
}

/// Formats `value` like `11.5k`, with enough decimals to distinguish ticks that differ by `step`.
fn format_tick_label(value: f64, step: f64) -> String {
    let magnitude = value.abs();
    let units = [(1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")];
    let (unit, suffix) = units.into_iter().find(|&(unit, _)| magnitude >= unit).unwrap_or((1.0, ""));
    let decimal_count = (-(step / unit).log10()).ceil().max(0.0) as usize;
    let sign = if value < 0.0 { "−" } else { "" };
    let exponent = magnitude.log10().floor() as i32;
    if magnitude >= 1e15 {
        format!("{sign}{}e{exponent}", format_decimals(magnitude / 10_f64.powi(exponent), 4))
    } else {
        format!("{sign}{}{suffix}", format_decimals(magnitude / unit, decimal_count))
    }
}
