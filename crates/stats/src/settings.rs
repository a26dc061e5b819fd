//! User settings, and the numeric types that validate them on construction.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::choice;
use crate::notation::{parse_integer, parse_number};

/// An error that reports a setting that cannot be parsed or is out of range.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingError {
    #[error("t must be a number from 0 to 10^12, such as 0.5 or 2×, or inf.")]
    Effort,
    #[error("The further amount must be at most 10^12 times the size of the sample.")]
    Amount,
    #[error("K must be a whole number from 1 to {}.", TermCount::MAX)]
    TermCount,
    #[error("γ must be a number from 0 to 10^9.")]
    Gamma,
    #[error("μ must be a number from 10^−9 to 10^24.")]
    Mu,
    #[error("The size must be a whole number from 1 to 9 × 10^15, such as 2,500 or 2e6.")]
    Size,
    #[error("The seed must be a whole number from 0 to 4,294,967,295.")]
    Seed,
    #[error("Give a number above 0 and up to 10^18, such as 2500, 2e6, 10k, 95% or 1/1000.")]
    PositiveNumber,
    #[error(
        "A comma in a number must separate thousands, as in 1,200. Write decimals with a point, as in 1.5."
    )]
    MisplacedComma,
    #[error(
        "The commas could separate thousands or list items. Write one number without commas, as in 5000000 or 5M, \
         or put a space after each comma of a list."
    )]
    AmbiguousList,
    #[error("Give one value, without commas.")]
    SeveralValues,
    #[error("The times seen must be a whole number from 1 to {}.", MinFrequency::MAX)]
    MinFrequency,
    #[error("A coverage is at most 1. For a percentage, write 95% or 0.95.")]
    Coverage,
    #[error("A size is at least 1.")]
    SizeBelowOne,
    /// The id `given` is not among the comma-separated ids in `known`.
    #[error("“{given}” is not one of: {known}.")]
    Choice { given: String, known: String },
}

/// The options of an [`Analysis`](crate::Analysis). A field that is `None` takes its default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// K for every method. By default each method has its own.
    pub terms: Option<TermCount>,
    /// γ for the LP. The default is max(2, γ_min + 1).
    pub gamma: Option<Gamma>,
    /// μ for the QP. By default it is chosen by cross-validation.
    pub mu: Option<Mu>,
    /// The requested sampling model. The default is sequential if the sample has an order, and otherwise i.i.d.
    pub sampling_model: Option<SamplingModel>,
    pub seed: Seed,
}

choice! {
    /// The assumption about how further data is sampled.
    SamplingModel {
        /// The sequence continues, with the burstiness and drift observed so far. This requires the sample's order.
        Sequential = "goes-on",
        /// Further data consists of independent draws from the population that the sample was drawn from.
        Iid = "same-mix",
    }
}

/// Defines a numeric newtype whose values satisfy the predicate `$is_valid`, and which `$parse` reads from text.
macro_rules! checked_number {
    ($(#[$doc:meta])* $name:ident($inner:ty), $is_valid:expr, $parse:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize)]
        pub struct $name($inner);

        impl $name {
            /// Validates `value`.
            ///
            /// # Errors
            ///
            /// Returns the [`SettingError`] variant of this type's name if `value` is out of range.
            pub fn new(value: $inner) -> Result<Self, SettingError> {
                // Adding zero turns −0 into 0.
                if $is_valid(value) { Ok(Self(value + <$inner>::default())) } else { Err(SettingError::$name) }
            }

            /// Returns the wrapped value.
            pub const fn get(self) -> $inner {
                self.0
            }
        }

        /// Accepts thousands separators, powers of ten, `k`, `M`, `B`, `T`, percentages and fractions.
        impl FromStr for $name {
            type Err = SettingError;

            fn from_str(text: &str) -> Result<Self, SettingError> {
                let value = $parse(text.trim()).and_then(|value| value.try_into().ok());
                Self::new(value.ok_or_else(|| diagnose_syntax(text.trim(), SettingError::$name))?)
            }
        }

        /// Formats the value so that `from_str` parses it back exactly.
        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(formatter)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Self::new(<$inner>::deserialize(deserializer)?).map_err(serde::de::Error::custom)
            }
        }
    };
}

checked_number! {
    /// The further effort t, as a multiple of the effort so far: 1 doubles the sample. It may be infinite.
    Effort(f64), |t| (0.0..=1e12).contains(&t) || t == f64::INFINITY, parse_multiple
}

checked_number! {
    /// The number K of spectrum rows that a method uses.
    TermCount(usize), |terms| (1..=TermCount::MAX).contains(&terms), parse_integer
}

checked_number! {
    /// The LP's tolerance γ: the maximum distance of an expected row from the observed one, in standard deviations.
    Gamma(f64), |gamma| (0.0..=1e9).contains(&gamma), parse_number
}

checked_number! {
    /// The QP's penalty weight μ, in new types per unit of misfit.
    Mu(f64), |mu| (1e-9..=1e24).contains(&mu), parse_number
}

checked_number! {
    /// The number of individuals in a new sample.
    Size(u64), |size| (1..=crate::Spectrum::MAX_INDIVIDUALS).contains(&size), parse_integer
}

checked_number! {
    /// The seed of the random number generator for every random draw.
    #[derive(Default)]
    Seed(u32), |_| true, parse_integer
}

checked_number! {
    /// A positive size, target or price.
    PositiveNumber(f64), |value| (1e-18..=1e18).contains(&value), parse_number
}

checked_number! {
    /// The minimum frequency r at which a type is counted.
    MinFrequency(usize), |frequency| (1..=MinFrequency::MAX).contains(&frequency), parse_integer
}

fn parse_multiple(text: &str) -> Option<f64> {
    parse_number(text.trim_suffix(['×', 'x', 'X']))
}

/// Returns the error for a `text` that does not parse: `default`, unless only its commas are at fault.
fn diagnose_syntax(text: &str, default: SettingError) -> SettingError {
    let is_comma_at_fault =
        parse_multiple(text).is_none() && parse_multiple(&text.replace(',', "")).is_some();
    if is_comma_at_fault { SettingError::MisplacedComma } else { default }
}

impl MinFrequency {
    /// The frequency at which every observed type is counted.
    pub const ONE: Self = Self(1);
    /// The maximum value of r.
    pub const MAX: usize = 100;
}

impl Seed {
    /// Returns the seed plus 1, wrapping around at `u32::MAX`.
    pub fn wrapping_increment(self) -> Self {
        Self(self.0.wrapping_add(1))
    }
}

impl Effort {
    /// The effort t = 1, which doubles the sample.
    pub const ONE: Self = Self(1.0);
    /// The effort t = ∞, at which every unseen type is discovered.
    pub const INFINITE: Self = Self(f64::INFINITY);

    /// Returns whether t = ∞.
    pub fn is_infinite(self) -> bool {
        self == Self::INFINITE
    }
}

impl TermCount {
    /// The maximum value of K.
    pub const MAX: usize = 50;
}
