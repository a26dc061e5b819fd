//! The frequency spectrum: the number n_x of types that were observed exactly x times.

use serde::{Deserialize, Serialize};

use crate::bound::Kernel;

/// The upper part of a spectrum, whose individual rows are unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct CensoredTail {
    /// The largest x for which n_x is known.
    pub after: u64,
    /// The number of types with a frequency above `after`, or `None` if the table is truncated without stating it.
    pub types: Option<u64>,
}

/// An error that reports counts that do not form a valid spectrum or sample.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SpectrumError {
    #[error("There are no counts above zero.")]
    Empty,
    #[error("The counts are too large: their total is past the limit of 2^53, about 9 × 10^15.")]
    TooLarge,
    #[error("The row x = {0} is given twice.")]
    RepeatedRow(u64),
    #[error("The row x = {x} lies inside the tail, which starts above {after}.")]
    RowInTail { x: u64, after: u64 },
    #[error("The tail must start above x = 1 or later, so that at least one row is known.")]
    NoKnownRows,
    #[error("The total of {stated} individuals is less than the {minimum} that the rows need.")]
    TooFewIndividuals { stated: u64, minimum: u64 },
    #[error("The total of {stated} individuals is more than the {counted} in the data, which has no tail.")]
    TooManyIndividuals { stated: u64, counted: u64 },
    #[error("The summary of the sequence does not match the counts of the spectrum.")]
    OrderMismatch,
    #[error(
        "A count of {count} is more than the {units} sampling units: nothing can occur in more units than there are."
    )]
    CountExceedsUnits { count: u64, units: u64 },
    #[error("Incidence needs from 2 to 10^9 sampling units, and this has {0}.")]
    InvalidUnitCount(u64),
}

/// The frequency counts n_x, with a censored tail if the rows are truncated.
///
/// For incidence data, x is the number of sampling units in which a type occurs, and each occurrence is an individual.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "UncheckedSpectrum")]
pub struct Spectrum {
    rows: Vec<(u64, u64)>,
    tail: Option<CensoredTail>,
    stated_individuals: Option<u64>,
    units: Option<u64>,
    /// The number of individuals that the rows and the tail need. Loops read it, so it is summed once.
    #[serde(skip)]
    min_individuals: u64,
}

/// The fields of a deserialized [`Spectrum`] before validation.
#[derive(Deserialize)]
struct UncheckedSpectrum {
    rows: Vec<(u64, u64)>,
    tail: Option<CensoredTail>,
    stated_individuals: Option<u64>,
    units: Option<u64>,
}

impl TryFrom<UncheckedSpectrum> for Spectrum {
    type Error = SpectrumError;

    fn try_from(unchecked: UncheckedSpectrum) -> Result<Self, SpectrumError> {
        Self::new(unchecked.rows, unchecked.tail, unchecked.stated_individuals)?.with_units(unchecked.units)
    }
}

impl Spectrum {
    /// The maximum number of individuals. Every integer up to it is exact in an `f64`, and thus in JSON and JavaScript.
    pub const MAX_INDIVIDUALS: u64 = (1 << 53) - 1;
    const MAX_UNITS: u64 = 1_000_000_000;

    /// Creates a spectrum from `rows` (x, n_x) in any order. Rows with x = 0 or n_x = 0 are dropped.
    ///
    /// `individuals` is the stated total, which cannot be derived from `rows` if there is a `tail`.
    ///
    /// # Errors
    ///
    /// Returns an error if there are no positive counts, if `rows` repeats an x or has one inside `tail`, if `tail`
    /// leaves no known row, if `individuals` contradicts the counts, or if a total exceeds [`Self::MAX_INDIVIDUALS`].
    pub fn new(
        rows: impl IntoIterator<Item = (u64, u64)>,
        tail: Option<CensoredTail>,
        individuals: Option<u64>,
    ) -> Result<Self, SpectrumError> {
        let mut rows: Vec<_> = rows.into_iter().filter(|&(x, n)| x > 0 && n > 0).collect();
        rows.sort_unstable();
        if let Some([(x, _), _]) = rows.array_windows().find(|[row, next]| row.0 == next.0) {
            return Err(SpectrumError::RepeatedRow(*x));
        }
        match (tail, rows.last()) {
            (Some(CensoredTail { after: 0, .. }), _) => return Err(SpectrumError::NoKnownRows),
            (Some(CensoredTail { after, .. }), Some(&(x, _))) if x > after => {
                return Err(SpectrumError::RowInTail { x, after });
            }
            _ => {}
        }

        let tail = tail.filter(|tail| tail.types != Some(0));
        let tail_row = tail.map(|tail| (tail.after.saturating_add(1), tail.types.unwrap_or(0)));
        let minimum = rows
            .iter()
            .copied()
            .chain(tail_row)
            .fold(0_u64, |sum, (x, n)| sum.saturating_add(x.saturating_mul(n)));
        let stated_individuals = individuals.filter(|_| tail.is_some());
        let max_count = minimum.max(individuals.unwrap_or(0)).max(tail.map_or(0, |tail| tail.after));
        match individuals {
            _ if minimum == 0 => Err(SpectrumError::Empty),
            _ if max_count > Self::MAX_INDIVIDUALS => Err(SpectrumError::TooLarge),
            Some(stated) if stated < minimum => Err(SpectrumError::TooFewIndividuals { stated, minimum }),
            Some(stated) if stated > minimum && tail.is_none() => {
                Err(SpectrumError::TooManyIndividuals { stated, counted: minimum })
            }
            _ => Ok(Self { rows, tail, stated_individuals, units: None, min_individuals: minimum }),
        }
    }

    /// Creates a spectrum without a censored tail from `rows` (x, n_x).
    ///
    /// # Errors
    ///
    /// Returns an error if `rows` has no positive counts, repeats an x, or totals more than [`Self::MAX_INDIVIDUALS`].
    ///
    /// # Examples
    ///
    /// ```
    /// // Three types were seen once, and two were seen four times.
    /// let spectrum = unseen_stats::Spectrum::complete([(1, 3), (4, 2)])?;
    /// assert_eq!((spectrum.types(), spectrum.individuals()), (5, 11));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn complete(rows: impl IntoIterator<Item = (u64, u64)>) -> Result<Self, SpectrumError> {
        Self::new(rows, None, None)
    }

    /// Marks the rows as incidence in `units` sampling units, or as abundance if `units` is `None`.
    ///
    /// # Errors
    ///
    /// Returns an error if a frequency exceeds `units`, or if `units` is not between 2 and 10⁹.
    pub fn with_units(self, units: Option<u64>) -> Result<Self, SpectrumError> {
        let count = self.tail.map_or(self.max_frequency(), |tail| tail.after + 1);
        match units {
            Some(units) if count > units => Err(SpectrumError::CountExceedsUnits { count, units }),
            Some(units) if !(2..=Self::MAX_UNITS).contains(&units) => {
                Err(SpectrumError::InvalidUnitCount(units))
            }
            _ => Ok(Self { units, ..self }),
        }
    }

    /// Returns the number of sampling units, or `None` for abundance data.
    pub fn units(&self) -> Option<u64> {
        self.units
    }

    /// Returns the size that t multiplies: the number of sampling units for incidence, and otherwise of individuals.
    pub fn size(&self) -> u64 {
        self.units.unwrap_or_else(|| self.individuals())
    }

    /// Returns the distribution of a type's frequency given its rate.
    pub fn kernel(&self) -> Kernel {
        self.units.map_or(Kernel::Counts, |units| Kernel::Units(units as usize))
    }

    /// Returns the known rows (x, n_x) with n_x > 0, sorted by x.
    pub fn rows(&self) -> &[(u64, u64)] {
        &self.rows
    }

    /// Returns the censored tail, or `None` if the spectrum is complete.
    pub fn tail(&self) -> Option<CensoredTail> {
        self.tail
    }

    /// Returns n_x, which is zero for a row that is not listed.
    pub fn get_count(&self, x: u64) -> u64 {
        self.rows.binary_search_by_key(&x, |row| row.0).map_or(0, |index| self.rows[index].1)
    }

    /// Returns the sum of n_x over x in `frequencies`.
    pub fn count_types_in(&self, frequencies: std::ops::Range<u64>) -> u64 {
        let [start, end] =
            [frequencies.start, frequencies.end].map(|x| self.rows.partition_point(|row| row.0 < x));
        self.rows[start..end].iter().map(|row| row.1).sum()
    }

    /// Returns the largest x in [`Self::rows`].
    pub fn max_frequency(&self) -> u64 {
        self.rows.last().map_or(0, |row| row.0)
    }

    /// Returns `requested`, limited to the last row before the tail, or else to the number of sampling units.
    pub fn count_known_rows(&self, requested: usize) -> usize {
        let last_known = self.tail.map(|tail| tail.after).or(self.units);
        last_known.map_or(requested, |x| x.min(requested as u64) as usize)
    }

    /// Returns n_1 … n_K for K = `terms`.
    pub fn collect_first_counts(&self, terms: usize) -> Vec<f64> {
        (1..=terms as u64).map(|x| self.get_count(x) as f64).collect()
    }

    /// Returns the number of observed types, including those in the tail if their number is known.
    pub fn types(&self) -> u64 {
        self.rows.iter().map(|row| row.1).sum::<u64>() + self.tail.and_then(|tail| tail.types).unwrap_or(0)
    }

    /// Returns the number of individuals, or a lower bound on it if there is a tail and no stated total.
    pub fn individuals(&self) -> u64 {
        self.stated_individuals.unwrap_or(self.min_individuals)
    }

    /// Returns the stated number of individuals of a spectrum that has a tail.
    pub fn stated_individuals(&self) -> Option<u64> {
        self.stated_individuals
    }

    /// Returns whether [`Self::individuals`] is exact rather than a lower bound.
    pub fn is_individual_count_exact(&self) -> bool {
        self.tail.is_none() || self.stated_individuals.is_some()
    }

    /// Returns whether [`Self::types`] is exact rather than a lower bound.
    pub fn is_type_count_exact(&self) -> bool {
        self.tail.is_none_or(|tail| tail.types.is_some())
    }
}
