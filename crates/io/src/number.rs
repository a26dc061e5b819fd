//! Parsers for counts and for the markers that stand in for them.

use unseen_stats::Spectrum;

/// Why a cell is not a valid count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CountError {
    /// The cell is empty or not numeric.
    #[error("is not a number, where a count should be.")]
    NotANumber,
    /// The number is below zero.
    #[error("is negative, and a count cannot be.")]
    Negative,
    /// The number is not an integer.
    #[error("is not a whole number. Proportions and relative abundances will not do: give the raw counts.")]
    Fraction,
    /// A separator could be a decimal mark or a thousands separator.
    #[error("could be a decimal or have a thousands separator. Write counts as plain whole numbers.")]
    Ambiguous,
    /// The number exceeds [`Spectrum::MAX_INDIVIDUALS`].
    #[error("is too large: the limit is 2^53, about 9 × 10^15.")]
    TooLarge,
}

const GROUP_SEPARATORS: [char; 8] = [',', '.', '\'', '’', '_', ' ', '\u{a0}', '\u{202f}'];

/// Reads `12345`, `12,345`, `12 345`, `12345.0`, `12345,0` or `1.2345e+04`.
#[inline]
pub fn parse_count(cell: &[u8]) -> Result<u64, CountError> {
    const MAX_PLAIN_DIGITS: usize = 15;
    let (mut value, mut rest) = (0, cell);
    while let [digit @ b'0'..=b'9', tail @ ..] = rest
        && cell.len() <= MAX_PLAIN_DIGITS
    {
        (value, rest) = (value * 10 + u64::from(digit - b'0'), tail);
    }
    match (cell, rest) {
        // Programs that store counts as floats append `.0`.
        (_, b"" | b".0") if rest.len() < cell.len() => Ok(value),
        ([first, ..], _) if first.is_ascii_alphabetic() => Err(CountError::NotANumber),
        _ => parse_formatted_count(cell),
    }
}

fn parse_formatted_count(cell: &[u8]) -> Result<u64, CountError> {
    let text = str::from_utf8(cell).map_err(|_| CountError::NotANumber)?;
    let text = text.trim().trim_matches('"');
    // A Markdown table has its total in bold.
    let text = text.strip_circumfix("**", "**").unwrap_or(text);
    let unsigned = text.trim_prefix(['-', '−', '+']);
    let digits = unsigned.trim_suffix('%').trim_end();
    // Detection tries every line and cell as a number, and this test spares most of them the allocations below.
    let has_foreign_byte =
        digits.bytes().any(|byte| byte.is_ascii() && !byte.is_ascii_digit() && !b",.'_ eE+-".contains(&byte));
    if has_foreign_byte || !digits.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
        return Err(CountError::NotANumber);
    }
    let value: f64 =
        strip_group_separators(digits)?.replace(',', ".").parse().map_err(|_| CountError::NotANumber)?;
    match convert_to_count(if text.starts_with(['-', '−']) { -value } else { value }) {
        Ok(_) if text.ends_with('%') => Err(CountError::Fraction),
        result => result,
    }
}

/// Checks that `value` is a whole number from 0 to the limit.
#[inline]
pub fn convert_to_count(value: f64) -> Result<u64, CountError> {
    match value {
        _ if value < 0.0 => Err(CountError::Negative),
        _ if value > Spectrum::MAX_INDIVIDUALS as f64 => Err(CountError::TooLarge),
        _ if value as u64 as f64 != value => Err(CountError::Fraction),
        _ => Ok(value as u64),
    }
}

/// Returns the number of sampling units, if it precedes the alternating x and n_x of a spectrum in `numbers`.
/// It makes the length odd, and is at least the last x.
pub fn find_leading_unit_count(numbers: &[u64]) -> Option<u64> {
    let &[unit_count, .., last_frequency, _] = numbers else { return None };
    (numbers.len() % 2 == 1 && unit_count >= last_frequency && unit_count > 1).then_some(unit_count)
}

/// Drops thousands separators, where the digits come in threes.
fn strip_group_separators(digits: &str) -> Result<String, CountError> {
    let Some(separator) = digits.chars().find(|character| GROUP_SEPARATORS.contains(character)) else {
        return Ok(digits.to_owned());
    };
    let end = digits.find(|character: char| !character.is_ascii_digit() && character != separator);
    let (whole, decimals) = digits.split_at(end.unwrap_or(digits.len()));
    let groups: Vec<&str> = whole.split(separator).collect();
    let is_grouped = (1..=3).contains(&groups[0].len())
        && !whole.starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3)
        && (decimals.is_empty() || decimals.starts_with(['.', ',']));
    match is_grouped {
        true if separator == '.' && groups.len() == 2 && decimals.is_empty() => Err(CountError::Ambiguous),
        true => Ok(groups.concat() + decimals),
        false => Ok(digits.to_owned()),
    }
}

/// Whether the cell is a number of any kind, fit to be a count or not.
pub fn is_number(cell: &[u8]) -> bool {
    parse_count(cell) != Err(CountError::NotANumber)
}

pub fn is_year(count: u64) -> bool {
    (1900..2100).contains(&count)
}

fn is_one_of(cell: &[u8], markers: &[&str]) -> bool {
    markers.iter().any(|marker| cell.eq_ignore_ascii_case(marker.as_bytes()))
}

/// Whether `cell` is a marker for a missing value, which a matrix uses for zero.
pub fn is_missing_marker(cell: &[u8]) -> bool {
    cell.len() <= 4 && is_one_of(cell, &["", "-", ".", "–", "—", "na", "n/a", "nan", "<na>", "null", "\\n"])
}

pub fn parse_boolean(cell: &[u8]) -> Option<bool> {
    is_one_of(cell, &["true", "yes"]).then_some(true).or(is_one_of(cell, &["false", "no"]).then_some(false))
}

/// Parses a boolean, a tick, or a Braun-Blanquet class that is not a number.
pub fn parse_presence(cell: &[u8]) -> Option<bool> {
    let is_present = is_one_of(cell, &["x", "+", "✓", "*", "present", "r", "2a", "2b", "2m"]);
    is_present.then_some(true).or_else(|| parse_boolean(cell))
}

/// Whether `cell` is more likely a mistyped or qualified count than a name: `5x`, `>100`, `l2` or `O`.
pub fn is_malformed_count(cell: &[u8]) -> bool {
    let is_digit_like = |byte: &u8| byte.is_ascii_digit() || b"lIOo".contains(byte);
    let starts_like_number = cell.first().is_some_and(|first| b"0123456789<>~?".contains(first));
    (1..=6).contains(&cell.len()) && (starts_like_number || cell.iter().all(is_digit_like))
}

/// Returns the digits of a spectrum's row name, such as `f1` or `n_1`, and any other cell unchanged.
pub fn strip_frequency_symbol(cell: &[u8]) -> &[u8] {
    let bare = [&b"f_"[..], b"f", b"n_"].into_iter().find_map(|symbol| cell.strip_prefix(symbol));
    bare.filter(|digits| !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)).unwrap_or(cell)
}

/// Removes the currency sign from `$2` or `2 €`.
pub fn strip_currency(cell: &[u8]) -> &[u8] {
    let mut signs = ["$", "€", "£", "¥"].into_iter().map(str::as_bytes);
    signs.find_map(|sign| cell.strip_prefix(sign).or(cell.strip_suffix(sign))).unwrap_or(cell)
}

/// Returns the last known x of a spectrum's tail row: `>100`, `>=101`, `≥101` or `101+`.
pub fn parse_tail(cell: &[u8]) -> Option<u64> {
    let cell = cell.strip_circumfix(b"\"", b"\"").unwrap_or(cell);
    let from = cell.strip_prefix(b">=").or(cell.strip_prefix("≥".as_bytes())).or(cell.strip_suffix(b"+"));
    match from {
        Some(first) => parse_count(first).ok()?.checked_sub(1),
        None => parse_count(cell.strip_prefix(b">")?).ok(),
    }
}

/// Whether `word` is the first word of a tail such as `> 100`.
pub fn is_tail_sign(word: &[u8]) -> bool {
    [">", ">=", "≥"].iter().any(|sign| sign.as_bytes() == word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_notations_of_a_count_agree() {
        for cell in [
            "12345",
            "12,345",
            "12 345",
            "12'345",
            "12345.0",
            "12345,00",
            "12,345.00",
            "12.345,0",
            "1.2345e+04",
        ] {
            assert_eq!(parse_count(cell.as_bytes()), Ok(12345), "{cell}");
        }
        assert_eq!(parse_count(b"1.234.567"), Ok(1_234_567));
    }

    #[test]
    fn invalid_counts_have_specific_errors() {
        use CountError::*;
        let cases = [
            ("-3", Negative),
            ("0.5", Fraction),
            ("0,500", Fraction),
            ("12%", Fraction),
            ("1.234", Ambiguous),
            ("1e999", TooLarge),
            ("9007199254740993", TooLarge),
            ("nan", NotANumber),
            ("inf", NotANumber),
            ("2024-01-02", NotANumber),
            ("1 30", NotANumber),
            ("", NotANumber),
        ];
        for (cell, error) in cases {
            assert_eq!(parse_count(cell.as_bytes()), Err(error), "{cell}");
        }
    }

    #[test]
    fn all_notations_of_a_tail_agree() {
        for cell in [">100", "> 100", ">=101", "≥101", "101+"] {
            assert_eq!(parse_tail(cell.as_bytes()), Some(100), "{cell}");
        }
        assert_eq!(parse_tail(b"100"), None);
    }
}
