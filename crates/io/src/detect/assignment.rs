//! One way to assign roles to the columns of a table.

use super::score::Score;
use crate::{Format, Shape};

/// The roles of a table's columns, with their score relative to the table's other readings.
#[derive(Clone, PartialEq)]
pub struct Assignment {
    pub format: Format,
    pub shape: Shape,
    pub score: Score,
}
