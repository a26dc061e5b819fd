//! The measure that attains a bound, converted from column weights to rates and numbers of types.

use serde::{Deserialize, Serialize};

use super::columns::Column;
use crate::population::{Atom, merge_close_atoms};

/// Atoms whose rates have a ratio below this value are merged, because the solver does not resolve them.
const MERGE_RATE_RATIO: f64 = 1.02;

/// A measure of rates that attains a bound.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ExtremalMeasure {
    /// The atoms, except those with a rate far above K, which contribute only to row K.
    pub atoms: Vec<Atom>,
    /// The number of singletons contributed by the limit λ → 0 of infinitely many types.
    #[serde(rename = "vanishing")]
    pub zero_rate_singletons: f64,
}

impl ExtremalMeasure {
    /// Converts `weighted_columns` of the Poisson kernel, sorted by rate.
    pub(super) fn new(weighted_columns: &[(Column, f64)]) -> Self {
        let (mut atoms, mut zero_rate_singletons) = (Vec::new(), 0.0);
        for (column, weight) in weighted_columns {
            match column.rate {
                0.0 => zero_rate_singletons += weight * column.compute_cost(1.0),
                rate if rate <= 3.0 * column.entries.len() as f64 + 10.0 => {
                    atoms.push(Atom { rate, types: weight * column.compute_types_per_weight() });
                }
                _ => {}
            }
        }
        Self {
            atoms: merge_close_atoms(atoms, |low, high| high < MERGE_RATE_RATIO * low),
            zero_rate_singletons,
        }
    }
}
