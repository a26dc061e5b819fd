//! A table cell: formatted text for display, and unrounded values for CSV.

use std::fmt;

use serde::{Deserialize, Serialize};
use unseen_engine::{Effort, IntervalEstimate};

use crate::number::{self, format_number};

/// The meaning of a number in a cell. Each component of a column becomes a CSV column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Component {
    Value,
    Low,
    High,
    StandardDeviation,
    Residual,
    /// A prediction over the actual value, minus 1.
    RelativeError,
    /// 1 if the interval excludes the actual value, and otherwise 0.
    Missed,
    /// 1 if the value is the best of its column, and otherwise 0.
    Best,
    /// The number of individuals or sampling units that an effort adds.
    Amount,
}

/// The text of a table cell, with the unrounded numbers that it shows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub text: String,
    /// The numbers in `text`. The list is empty for a non-numeric cell.
    pub(super) components: Vec<(Component, f64)>,
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(formatter)
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self { text, components: vec![] }
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<f64> for Cell {
    fn from(value: f64) -> Self {
        Self::from_number(value, format_number)
    }
}

impl From<u64> for Cell {
    fn from(count: u64) -> Self {
        Self::from_number(count as f64, |_| number::format_count(count))
    }
}

impl From<usize> for Cell {
    fn from(count: usize) -> Self {
        (count as u64).into()
    }
}

impl From<Effort> for Cell {
    fn from(t: Effort) -> Self {
        Self::from_number(t.get(), |_| number::format_effort(t))
    }
}

impl Cell {
    pub(crate) fn from_number(value: f64, format_value: impl FnOnce(f64) -> String) -> Self {
        Self { text: format_value(value), components: vec![(Component::Value, value)] }
    }

    /// Creates a cell for the interval from `low` to `high`. Its text omits `high` if that is infinite.
    pub(crate) fn from_interval(low: f64, high: f64, format_value: fn(f64) -> String) -> Self {
        let text = number::format_range(low, high, format_value);
        Self { text, components: vec![(Component::Low, low), (Component::High, high)] }
    }

    pub(crate) fn from_estimate(
        estimate: IntervalEstimate,
        format_estimate: fn(IntervalEstimate) -> String,
    ) -> Self {
        let components = vec![
            (Component::Value, estimate.value),
            (Component::Low, estimate.low),
            (Component::High, estimate.high),
        ];
        Self { text: format_estimate(estimate), components }
    }

    pub(super) fn with_component(mut self, component: Component, value: f64) -> Self {
        self.components.push((component, value));
        self
    }

    pub(super) fn get_component(&self, component: Component) -> Option<f64> {
        self.components.iter().find(|&&(key, _)| key == component).map(|&(_, value)| value)
    }

    pub(super) fn is_numeric(&self) -> bool {
        !self.components.is_empty()
    }
}
