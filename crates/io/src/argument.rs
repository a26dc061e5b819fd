//! The options that select one reading of an input, as names with values.

use serde::{Deserialize, Serialize};
use unseen_stats::choice;

choice! {
    /// An option that can select one reading of an input. Its id is the command's flag.
    OptionName {
        /// Sets [`Options::format`](crate::Options::format).
        Format = "format",
        /// Sets [`Options::delimiter`](crate::Options::delimiter).
        Delimiter = "delimiter",
        /// Sets [`Options::header_rows`](crate::Options::header_rows).
        HeaderRows = "header-rows",
        /// Appends to [`Options::label_columns`](crate::Options::label_columns).
        LabelColumn = "label-column",
        /// Sets [`Options::count_column`](crate::Options::count_column).
        CountColumn = "count-column",
        /// Sets [`Options::last_count_column`](crate::Options::last_count_column).
        LastCountColumn = "last-count-column",
        /// Sets [`Options::sample_column`](crate::Options::sample_column).
        SampleColumn = "sample-column",
        /// Sets [`Options::unit_column`](crate::Options::unit_column).
        UnitColumn = "unit-column",
        /// Appends to [`Options::ignored_columns`](crate::Options::ignored_columns).
        IgnoreColumn = "ignore-column",
        /// Sets [`Options::orientation`](crate::Options::orientation).
        Orientation = "orientation",
        /// Sets [`Options::list_separator`](crate::Options::list_separator).
        ListSeparator = "list-separator",
    }
}

/// An option with its value, as the user would type it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Argument {
    /// The option to set.
    pub name: OptionName,
    /// The text that is parsed as the option's value.
    pub value: String,
}

impl Argument {
    /// Creates an argument that sets the option `name` to `value`.
    pub fn new(name: OptionName, value: impl ToString) -> Self {
        Self { name, value: value.to_string() }
    }
}
