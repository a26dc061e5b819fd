//! Parsing and validation of counts over intervals.

use serde::{Deserialize, Serialize};

use crate::Spectrum;
use crate::notation::{GROUPING_SPACES, has_leading_zero, is_grouped_integer};

const MAX_INTERVALS: usize = 10_000;
const LENGTH_RANGE: std::ops::RangeInclusive<f64> = 1e-15..=1e15;

/// The reason why lists of counts and lengths are invalid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IntervalsError {
    /// There are no intervals, or too many.
    #[error("Give at least one count, and at most {MAX_INTERVALS}.")]
    IntervalCount,
    /// This count is not a non-negative integer, or makes the total too large.
    #[error("“{0}” is not a count. Counts are whole numbers from 0, with a total below 2^53.")]
    InvalidCount(String),
    /// This length is not a number, or is out of range.
    #[error("“{0}” is not a length. Lengths are numbers from 10^−15 to 10^15, with a point for decimals.")]
    InvalidLength(String),
    /// There are several lengths, but not as many as there are counts.
    #[error(
        "There are {counts} counts but {lengths} lengths. Give a length for each count, or one for all, with \
         a point for decimals."
    )]
    Mismatch { counts: usize, lengths: usize },
    /// The commas or spaces in this token could separate either thousands or list items.
    #[error(
        "“{0}” could be one number or several. Leave the separators out of a number, or put a comma and a space between two."
    )]
    AmbiguousCommas(String),
}

/// A validated, non-empty list with a pair (count, length) for each interval.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<(u64, f64)>", into = "Vec<(u64, f64)>")]
pub struct Intervals(pub(super) Vec<(u64, f64)>);

impl TryFrom<Vec<(u64, f64)>> for Intervals {
    type Error = IntervalsError;

    fn try_from(intervals: Vec<(u64, f64)>) -> Result<Self, IntervalsError> {
        let mut total_count = 0_u64;
        for &(count, length) in &intervals {
            total_count = total_count.saturating_add(count);
            if total_count > Spectrum::MAX_INDIVIDUALS {
                return Err(IntervalsError::InvalidCount(count.to_string()));
            }
            if !LENGTH_RANGE.contains(&length) {
                return Err(IntervalsError::InvalidLength(format!("{length:?}")));
            }
        }
        if (1..=MAX_INTERVALS).contains(&intervals.len()) {
            Ok(Self(intervals))
        } else {
            Err(IntervalsError::IntervalCount)
        }
    }
}

impl From<Intervals> for Vec<(u64, f64)> {
    fn from(intervals: Intervals) -> Self {
        intervals.0
    }
}

/// Returns whether `token` is likely to be one number. That is so for `120,000`, and for the form of `1,200.5` with
/// at most `max_leading_digits` before the first comma.
fn has_thousands_separators(token: &str, max_leading_digits: usize) -> bool {
    let integer = token.trim_end_matches(',').split('.').next().unwrap_or_default();
    let has_short_head = integer.find(',').is_some_and(|index| index <= max_leading_digits);
    is_grouped_integer(integer) && (has_short_head || integer.split(',').any(has_leading_zero))
}

/// Returns the first number in `text` whose digits are grouped by no-break or thin spaces.
fn find_space_grouped_number(text: &str) -> Option<&str> {
    let mut runs = text.split(|symbol: char| !symbol.is_ascii_digit() && !GROUPING_SPACES.contains(&symbol));
    runs.find(|run| is_grouped_integer(run.trim()))
}

/// Parses `text` as a list separated by whitespace, commas, semicolons or brackets. An item that does not parse
/// is passed to `build_error`.
fn parse_list<T: std::str::FromStr>(
    text: &str,
    build_error: fn(String) -> IntervalsError,
) -> Result<Vec<T>, IntervalsError> {
    let iter_tokens = || {
        text.split(|character: char| character.is_whitespace() || ";[]()".contains(character))
            .filter(|token| !token.is_empty())
    };
    // If it is the only token, `120,135,150` is far more likely a list than one number.
    let max_leading_digits = if iter_tokens().nth(1).is_some() { 3 } else { 2 };
    let grouped_number = iter_tokens().find(|token| has_thousands_separators(token, max_leading_digits));
    if let Some(token) = grouped_number.or_else(|| find_space_grouped_number(text)) {
        return Err(IntervalsError::AmbiguousCommas(token.chars().take(40).collect()));
    }
    let items = iter_tokens().flat_map(|token| token.split(',')).filter(|item| !item.is_empty());
    let parse_item = |item: &str| item.parse().map_err(|_| build_error(item.chars().take(40).collect()));
    items.take(MAX_INTERVALS + 1).map(parse_item).collect()
}

impl Intervals {
    /// Parses the lists `counts` and `lengths`. A single length applies to all counts, and the default is 1.
    ///
    /// # Errors
    ///
    /// Returns an [`IntervalsError`] if an item is invalid or ambiguous, if `counts` is empty or too long, or if
    /// `lengths` has several items but not one for each count.
    pub fn parse(counts: &str, lengths: &str) -> Result<Self, IntervalsError> {
        let counts: Vec<u64> = parse_list(counts, IntervalsError::InvalidCount)?;
        let lengths = match parse_list(lengths, IntervalsError::InvalidLength)?[..] {
            [] => vec![1.0; counts.len()],
            [length] => vec![length; counts.len()],
            ref lengths if lengths.len() == counts.len() => lengths.to_vec(),
            ref lengths => {
                return Err(IntervalsError::Mismatch { counts: counts.len(), lengths: lengths.len() });
            }
        };
        counts.into_iter().zip(lengths).collect::<Vec<_>>().try_into()
    }

    /// Returns the pairs (count, length).
    pub fn as_slice(&self) -> &[(u64, f64)] {
        &self.0
    }
}
