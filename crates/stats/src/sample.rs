//! A sample: its spectrum, its order, and the kind of entity that it counts.

use serde::{Deserialize, Serialize};

use crate::choice;
use crate::{Effort, Order, PositiveNumber, SettingError, Spectrum};

/// All the data that an analysis depends on. It contains no type labels.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sample {
    pub spectrum: Spectrum,
    pub order: Order,
    pub entity_kind: EntityKind,
    /// The number of sequenced individuals excluded from `spectrum` because they are optical duplicates, which are not
    /// independent draws from the library.
    pub optical_duplicates: u64,
}

impl Sample {
    /// Creates a sample with an unknown order and no optical duplicates.
    pub fn unordered(spectrum: Spectrum, entity_kind: EntityKind) -> Self {
        Self { spectrum, order: Order::Unknown, entity_kind, optical_duplicates: 0 }
    }

    /// Returns the number of individuals, including optical duplicates.
    pub fn total_individuals(&self) -> u64 {
        self.spectrum.individuals().saturating_add(self.optical_duplicates)
    }

    /// Returns the size that the effort t multiplies: the number of sampling units, or else [`Self::total_individuals`].
    ///
    /// Every size and effort in the public API is on this scale, which assumes a constant rate of optical duplicates.
    pub fn total_size(&self) -> u64 {
        self.spectrum.units().unwrap_or_else(|| self.total_individuals())
    }

    /// Returns the effort t that adds `more` individuals or sampling units.
    ///
    /// # Errors
    ///
    /// Returns [`SettingError::Amount`] if `more` is above 10¹² times [`Self::total_size`].
    pub fn compute_effort(&self, more: PositiveNumber) -> Result<Effort, SettingError> {
        Effort::new(more.get() / self.total_size() as f64).or(Err(SettingError::Amount))
    }

    /// Returns the number of individuals or sampling units that the effort `t` adds. This inverts
    /// [`Self::compute_effort`] exactly for an integer below 10¹⁵.
    pub fn compute_more(&self, t: Effort) -> f64 {
        let more = t.get() * self.total_size() as f64;
        if (more - more.round()).abs() <= 2.0 * f64::EPSILON * more { more.round() } else { more }
    }

    /// Converts `size` from the scale of [`Self::total_size`] to that of [`Spectrum::size`].
    pub(crate) fn exclude_optical_duplicates(&self, size: f64) -> f64 {
        rescale_size(size, self.total_size(), self.spectrum.size())
    }

    /// Converts `size` from the scale of [`Spectrum::size`] to that of [`Self::total_size`].
    pub(crate) fn include_optical_duplicates(&self, size: f64) -> f64 {
        rescale_size(size, self.spectrum.size(), self.total_size())
    }
}

/// Computes `size` × `to` / `from`, without rounding error if `from` equals `to` or `size`.
fn rescale_size(size: f64, from: u64, to: u64) -> f64 {
    if from == to { size } else { size / from as f64 * to as f64 }
}

choice! {
    /// The kind of entity that a sample counts. It affects only the wording of results, and whether they have Heaps' exponent.
    EntityKind {
        Types = "kinds",
        Words = "words",
        Species = "species",
        Reads = "reads",
        ReadPairs = "read-pairs",
        Objects = "objects",
    }
}
