//! The notations in which users write numbers and lists of numbers.

/// The spaces that group digits and never separate list items: no-break, figure, thin and narrow no-break.
pub const GROUPING_SPACES: [char; 4] = ['\u{a0}', '\u{2007}', '\u{2009}', '\u{202f}'];
/// Each suffix with the power of ten by which it multiplies a number.
const SUFFIX_EXPONENTS: [(char, i32); 6] = [('%', -2), ('k', 3), ('K', 3), ('M', 6), ('B', 9), ('T', 12)];
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";

/// Parses a number such as `1,200.5`, `2e6`, `3 × 10⁻⁷`, `10k`, `95%` or `∞`, or a fraction of two such numbers.
pub fn parse_number(text: &str) -> Option<f64> {
    let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
    Some(
        parse_decimal(numerator.trim())?
            / parse_decimal(denominator.trim()).filter(|&divisor| divisor > 0.0)?,
    )
}

/// Parses a non-negative integer in any notation of [`parse_number`]. `1.000` is rejected, since its point may be
/// meant to separate thousands.
pub fn parse_integer(text: &str) -> Option<u64> {
    let is_plain_decimal = text.contains('.') && text.bytes().all(|byte| matches!(byte, b'.' | b'0'..=b'9'));
    let value = parse_number(text)?;
    (!is_plain_decimal && value >= 0.0 && value.fract() == 0.0).then_some(value as u64)
}

fn parse_decimal(text: &str) -> Option<f64> {
    if matches!(&*text.to_ascii_lowercase(), "∞" | "inf" | "+inf" | "infinity" | "+infinity") {
        return Some(f64::INFINITY);
    }
    let (mantissa, exponent) = split_exponent(text)?;
    let (integer, decimals) = mantissa.trim_end().split_once('.').unwrap_or((mantissa.trim_end(), ""));
    let digits =
        if is_grouped_integer(integer) { integer.replace(is_separator, "") } else { integer.to_owned() };
    // Scaling in decimal is exact, whereas dividing by 100 would turn 99.9% into 0.9990000000000001.
    format!("{digits}.{decimals}e{exponent}").parse().ok()
}

/// Splits `text` into its mantissa and its power of ten.
fn split_exponent(text: &str) -> Option<(&str, i32)> {
    let (text, suffix_exponent) = (SUFFIX_EXPONENTS.iter())
        .find_map(|&(suffix, exponent)| Some((text.strip_suffix(suffix)?.trim_end(), exponent)))
        .unwrap_or((text, 0));
    let (mantissa, exponent) =
        if let Some(index) = text.find(|symbol| symbol == '^' || SUPERSCRIPTS.contains(symbol)) {
            let factor = text[..index].strip_suffix("10")?.trim_end();
            let mantissa = if factor.is_empty() { "1" } else { factor.strip_suffix(['×', 'x'])? };
            (mantissa, text[index..].trim_prefix('^'))
        } else {
            text.split_once(['e', 'E']).unwrap_or((text, "0"))
        };
    let to_ascii = |symbol| match SUPERSCRIPTS.chars().position(|superscript| superscript == symbol) {
        Some(index) => char::from(b"0123456789-"[index]),
        None if symbol == '−' => '-',
        None => symbol,
    };
    let exponent: i32 = exponent.chars().map(to_ascii).collect::<String>().parse().ok()?;
    Some((mantissa, exponent.checked_add(suffix_exponent)?))
}

fn is_separator(symbol: char) -> bool {
    matches!(symbol, ',' | ' ') || GROUPING_SPACES.contains(&symbol)
}

fn is_digit_group(text: &str) -> bool {
    text.len() == 3 && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Returns whether `text` is an integer with thousands separators, such as `1,200`. `0,500` is not one.
pub fn is_grouped_integer(text: &str) -> bool {
    text.split_once(is_separator).is_some_and(|(head, rest)| {
        let is_head_valid = head.len() <= 3 && head.starts_with(|digit| matches!(digit, '1'..='9'));
        is_head_valid
            && head.bytes().all(|byte| byte.is_ascii_digit())
            && rest.split(is_separator).all(is_digit_group)
    })
}

/// Returns whether `item` starts like `000` or `05`, as the part of a number after a separator can and a list item
/// does not.
pub fn has_leading_zero(item: &str) -> bool {
    matches!(item.as_bytes(), [b'0', b'0'..=b'9', ..])
}
