//! Formats numbers for display, with digit grouping and a precision that matches their uncertainty.

use unseen_engine::{Effort, IntervalEstimate, LogScaledFloat};

/// The smallest magnitude that [`format_number`] writes in scientific notation.
const MIN_SCIENTIFIC_MAGNITUDE: f64 = 1e16;

/// Formats `value` with thousands separators, as in `884,647`.
pub fn format_count(value: u64) -> String {
    let digits = value.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// Formats `value` to the nearest integer, to one decimal below 10, and in scientific notation from 10¹⁶.
pub fn format_number(value: impl Into<LogScaledFloat>) -> String {
    let value = value.into();
    let magnitude = value.to_f64().abs();
    let digits = if magnitude >= MIN_SCIENTIFIC_MAGNITUDE {
        // The offset makes a mantissa that rounds to 10, such as 9.97, carry into the exponent.
        let exponent = (value.log10() - 0.995_f64.log10()).floor();
        format!("{:.1} × {}", 10_f64.powf(value.log10() - exponent), format_power_of_ten(exponent))
    } else if magnitude < 9.95 {
        format_decimals(magnitude, 1)
    } else {
        format_count(magnitude.round() as u64)
    };
    if value.is_negative() && digits != "0" { format!("−{digits}") } else { digits }
}

/// Formats `value` to at most `precision` decimals, without trailing zeros.
pub fn format_decimals(value: f64, precision: usize) -> String {
    let text = format!("{value:.precision$}");
    if precision == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').to_owned() }
}

/// Formats a non-negative `price` without rounding, as in `3,800`, `25.50` or `0.000003`.
pub fn format_price(price: f64) -> String {
    if price >= MIN_SCIENTIFIC_MAGNITUDE {
        return format_number(price);
    }
    let fraction = price.to_string().split_once('.').map(|(_, digits)| format!(".{digits:0<2}"));
    format_count(price as u64) + &fraction.unwrap_or_default()
}

/// Formats `fraction` as a rounded percentage, as in `37%`.
pub fn format_percent(fraction: f64) -> String {
    format!("{}%", format_number(100.0 * fraction))
}

/// Formats a user-specified `fraction` as a percentage with up to ten decimals, as in `99.95%`.
pub fn format_exact_percent(fraction: f64) -> String {
    format!("{}%", format_decimals(100.0 * fraction, 10))
}

/// Formats the range from `low` to `high` with `format_bound`, as in `3 to 8`, or as in `at least 3` if
/// `high` is infinite.
pub(crate) fn format_range(low: f64, high: f64, format_bound: fn(f64) -> String) -> String {
    match high {
        f64::INFINITY => format!("at least {}", format_bound(low)),
        _ => format!("{} to {}", format_bound(low), format_bound(high)),
    }
}

/// Formats `estimate` with enough decimals to resolve its interval, as in `12.1 (9.8 to 14.8)`.
pub fn format_estimate(estimate: IntervalEstimate) -> String {
    format_estimate_with_unit(estimate, "")
}

/// Formats the estimate of a fraction as percentages, as in `92.9% (89.1% to 95.4%)`.
pub fn format_percent_estimate(estimate: IntervalEstimate) -> String {
    format_estimate_with_unit(estimate.map(|fraction| 100.0 * fraction), "%")
}

fn format_estimate_with_unit(IntervalEstimate { value, low, high }: IntervalEstimate, unit: &str) -> String {
    let width = if high.is_finite() { high - low } else { low.abs() };
    // The precision also depends on `value` and `low`, so that a wide interval does not round them to 0.
    let magnitudes = [width, if low < 0.0 { 0.0 } else { value }, low]
        .into_iter()
        .filter(|&magnitude| magnitude > 1e-9 * width.max(value.abs().min(1.0)));
    let precision = (1.0 - magnitudes.fold(f64::INFINITY, f64::min).log10().floor())
        .clamp(f64::from(value.abs() < 100.0), 6.0) as usize;
    let format_value = |number: f64| match number.abs() {
        0.0 => format!("0{unit}"),
        1000.0.. => format!("{}{unit}", format_number(number)),
        ..1e-5 if width < 1e-4 => format!("{}{unit}", format_digits(number, 2)),
        _ => format!("{number:.precision$}{unit}").replace('-', "−"),
    };
    match (value, high) {
        _ if low.is_infinite() => "out of reach".to_owned(),
        (f64::INFINITY, _) => format!("at least {}", format_value(low)),
        (_, f64::INFINITY) => format!("{} ({} or more)", format_value(value), format_value(low)),
        _ if format_value(low) == format_value(high) => format!("{}{unit}", format_digits(value, 6)),
        _ => format!("{} ({} to {})", format_value(value), format_value(low), format_value(high)),
    }
}

/// Formats `value` to three significant digits, or to the nearest integer if that is more precise.
pub fn format_significant(value: f64) -> String {
    format_digits(value, 3)
}

/// Formats an expected count like [`format_significant`], except that a `value` below 0.001 becomes `0`.
pub fn format_expected_count(value: f64) -> String {
    format_significant(if value < 1e-3 { 0.0 } else { value })
}

/// Formats `value` to `digit_count` significant digits, in scientific notation below 10⁻⁵. A magnitude of
/// 1000 or more is formatted by [`format_number`].
pub fn format_digits(value: f64, digit_count: usize) -> String {
    let (magnitude, sign) = (value.abs(), if value < 0.0 { "−" } else { "" });
    let exponent = magnitude.log10().floor();
    match magnitude {
        0.0 => "0".to_owned(),
        f64::INFINITY => "∞".to_owned(),
        ..1e-5 => format!(
            "{sign}{} × {}",
            format_decimals(magnitude / 10_f64.powf(exponent), digit_count - 1),
            format_power_of_ten(exponent)
        ),
        ..1000.0 => {
            format!("{sign}{}", format_decimals(magnitude, (digit_count as f64 - 1.0 - exponent) as usize))
        }
        _ => format_number(value),
    }
}

/// Formats `value` with its sign and up to two decimals, as in `+0.37`. A magnitude of 100 or more is
/// formatted by [`format_number`].
pub fn format_signed(value: f64) -> String {
    match format_decimals(value.abs(), 2) {
        digits if digits == "0" => digits,
        digits if value.abs() < 100.0 => format!("{}{digits}", if value < 0.0 { "−" } else { "+" }),
        _ => format_number(value),
    }
}

/// Formats the p-value `p` to two significant digits, or as `< 0.001`.
pub fn format_p_value(p: f64) -> String {
    if p < 0.001 { "<\u{a0}0.001".to_owned() } else { format_digits(p, 2) }
}

/// Formats the p-value `p` with a relational operator, as in `= 0.03` or `< 0.001`.
pub(crate) fn format_p_relation(p: f64) -> String {
    let text = format_p_value(p);
    if text.starts_with('<') { text } else { format!("= {text}") }
}

/// Formats 10 to the power of an integer-valued `exponent`, as in `10⁴⁸`.
pub fn format_power_of_ten(exponent: f64) -> String {
    let sign = if exponent < 0.0 { "⁻" } else { "" };
    format!("10{sign}{}", transliterate_digits(exponent.abs() as u64, "⁰¹²³⁴⁵⁶⁷⁸⁹"))
}

/// Formats `value` in subscript digits, as in `₁₂`.
pub fn format_subscript(value: usize) -> String {
    transliterate_digits(value as u64, "₀₁₂₃₄₅₆₇₈₉")
}

/// Writes `value` in decimal, with the ten characters of `alphabet` as the digits 0 to 9.
fn transliterate_digits(value: u64, alphabet: &str) -> String {
    value.to_string().bytes().filter_map(|digit| alphabet.chars().nth(usize::from(digit - b'0'))).collect()
}

/// Formats the effort `t` as a multiple of the sample, as in `10×`, or as `∞`.
pub fn format_effort(t: Effort) -> String {
    format_multiple(t.get())
}

/// Formats `t` like [`format_effort`] but without the sign ×, as in `t = 2.5`.
pub fn format_effort_value(t: Effort) -> String {
    format_effort(t).trim_suffix('×').to_owned()
}

/// Formats `factor` as in `1.035×`. One that has more than five decimals is rounded to three significant digits.
pub(crate) fn format_multiple(factor: f64) -> String {
    let scaled = factor * 1e5;
    match factor {
        f64::INFINITY => "∞".to_owned(),
        1000.0.. => format!("{}×", format_number(factor)),
        _ if (scaled - scaled.round()).abs() <= 1e-14 * scaled => format!("{}×", format_decimals(factor, 5)),
        ..1e-5 => format!("{factor:.2e}×"),
        _ => format!("{}×", format_significant(factor)),
    }
}

/// Rounds `min_gamma`, the smallest feasible γ, up to two decimals, so that the displayed value is feasible
/// too.
pub fn round_up_gamma(min_gamma: f64) -> f64 {
    (min_gamma * 100.0).ceil() / 100.0
}

/// Returns the power of ten, at least 1, to which `value` is rounded. It is small enough to resolve an
/// interval of `interval_width` and to keep two significant digits.
pub fn compute_rounding_step(value: f64, interval_width: f64) -> f64 {
    let max_step = (interval_width / 3.0).min(value.abs() / 10.0);
    10_f64.powi(max_step.max(1.0).log10().floor() as i32)
}

/// Rounds `lower_bound` down to two significant digits or an integer, so that it remains a lower bound.
pub(crate) fn round_down(lower_bound: f64) -> f64 {
    let step = compute_rounding_step(lower_bound, f64::INFINITY);
    (lower_bound / step).floor() * step
}

/// Rounds `value` to the nearest multiple of the step that [`compute_rounding_step`] returns.
pub fn round_to_uncertainty(value: f64, interval_width: f64) -> f64 {
    let step = compute_rounding_step(value, interval_width);
    (value / step).round() * step
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_and_rounded() {
        assert_eq!(format_count(884_647), "884,647");
        assert_eq!(format_count(100), "100");
        assert_eq!(format_number(-1234.6), "−1,235");
        assert_eq!(format_number(2.04), "2");
        assert_eq!(format_number(-0.01), "0");
        assert_eq!(format_number(-3.14e48), "−3.1 × 10⁴⁸");
        assert_eq!(format_number(9.97e20), "1.0 × 10²¹");
        assert_eq!(
            [6.9714, 0.004_567, 1234.5, -3.2e-7].map(format_significant),
            ["6.97", "0.00457", "1,235", "−3.2 × 10⁻⁷"]
        );
    }
}
