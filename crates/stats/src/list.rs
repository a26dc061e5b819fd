//! Comma-separated lists of settings, in which a comma cannot separate thousands.

use std::str::FromStr;

use crate::notation::{has_leading_zero, is_grouped_integer};
use crate::{PositiveNumber, SettingError};

/// The values of a list such as `1,10,100`. Parsing rejects `1,000`, whose second item would have a leading zero.
#[derive(Clone, Debug, PartialEq)]
pub struct CommaList<T>(pub Vec<T>);

impl<T: FromStr<Err = SettingError>> FromStr for CommaList<T> {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        if text.split(',').skip(1).any(has_leading_zero) {
            return Err(SettingError::AmbiguousList);
        }
        text.split(',').map(str::parse).collect::<Result<_, _>>().map(Self)
    }
}

impl<T> IntoIterator for CommaList<T> {
    type Item = T;
    type IntoIter = std::vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

/// A list of numbers of individuals or sampling units. Beyond what [`CommaList`] rejects, parsing rejects a text
/// that is also one grouped number, if it starts with a single digit (`1,200`) or does not ascend (`884,647`).
#[derive(Clone, Debug, PartialEq)]
pub struct AmountList(pub Vec<PositiveNumber>);

impl FromStr for AmountList {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        let CommaList::<PositiveNumber>(amounts) = text.parse()?;
        let is_plausible_list = amounts[0].get() >= 10.0 && amounts.is_sorted();
        if !is_plausible_list && is_grouped_integer(text) {
            return Err(SettingError::AmbiguousList);
        }
        Ok(Self(amounts))
    }
}

/// The one value of an option that is a list elsewhere. Parsing rejects any comma, so `10,100` is never 10100.
#[derive(Clone, Debug, PartialEq)]
pub struct SingleValue<T>(pub T);

impl<T: FromStr<Err = SettingError>> FromStr for SingleValue<T> {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        if text.contains(',') { Err(SettingError::SeveralValues) } else { text.parse().map(Self) }
    }
}
