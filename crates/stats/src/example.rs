//! Built-in example data: two published spectra and one infeasible spectrum.

use crate::choice;
use crate::{CensoredTail, EntityKind, Sample, Spectrum};

/// The counts n_1 … n_100 of Shakespeare's words, from Spevack's concordance (Efron & Thisted 1976).
const SHAKESPEARE: [u64; 100] = [
    14376, 4343, 2292, 1463, 1043, 837, 638, 519, 430, 364, 305, 259, 242, 223, 187, 181, 179, 130, 127, 128,
    104, 105, 99, 112, 93, 74, 83, 76, 72, 63, 73, 47, 56, 59, 53, 45, 34, 49, 45, 52, 49, 41, 30, 35, 37,
    21, 41, 30, 28, 19, 25, 19, 28, 27, 31, 19, 19, 22, 23, 14, 30, 19, 21, 18, 15, 10, 15, 14, 11, 16, 13,
    12, 10, 16, 18, 11, 8, 15, 12, 7, 13, 12, 11, 8, 10, 11, 7, 12, 9, 8, 4, 7, 6, 7, 10, 10, 15, 7, 7, 5,
];

/// The counts n_1 … n_24 of Malayan butterfly species (Fisher, Corbet & Williams 1943).
const BUTTERFLIES: [u64; 24] =
    [118, 74, 44, 24, 29, 22, 20, 19, 20, 15, 12, 14, 6, 12, 6, 9, 9, 6, 10, 10, 11, 5, 3, 3];

choice! {
    /// A built-in sample. Links refer to an example by its id, so its counts must never change.
    Example { Shakespeare = "shakespeare", Butterflies = "butterflies", Gap = "gap" }
}

impl Example {
    /// Builds the example's sample.
    pub fn sample(self) -> Sample {
        let (counts, tail_types, individuals, entity_kind): (&[u64], _, _, _) = match self {
            Self::Shakespeare => (&SHAKESPEARE, 846, Some(884_647), EntityKind::Words),
            Self::Butterflies => (&BUTTERFLIES, 119, None, EntityKind::Species),
            Self::Gap => (&[100, 0, 100], 0, None, EntityKind::Types),
        };
        let tail = CensoredTail { after: counts.len() as u64, types: Some(tail_types) };
        let spectrum = Spectrum::new((1..).zip(counts.iter().copied()), Some(tail), individuals);
        Sample::unordered(spectrum.expect("the counts of every example form a valid spectrum"), entity_kind)
    }
}
