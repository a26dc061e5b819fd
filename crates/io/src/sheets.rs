//! Selects one table of an input that has several.

use serde::{Deserialize, Serialize};

use crate::InputErrorKind;
use crate::excerpt::to_excerpt;

/// The tables of an input that has several, and the index of the one that is read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sheets {
    /// The name of each table.
    pub names: Vec<String>,
    /// The index in `names` of the table that is read.
    pub selected: usize,
}

impl Sheets {
    /// Selects a sheet by name or by position from 1. Without a `selector`, selects `default_index`.
    pub(crate) fn select(
        names: Vec<String>,
        selector: Option<&str>,
        default_index: usize,
    ) -> Result<Self, InputErrorKind> {
        let Some(selector) = selector else { return Ok(Self { names, selected: default_index }) };
        let find = |is_equal: fn(&str, &str) -> bool| names.iter().position(|name| is_equal(name, selector));
        let by_position =
            || selector.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < names.len());
        match find(|a, b| a == b).or(find(str::eq_ignore_ascii_case)).or_else(by_position) {
            Some(selected) => Ok(Self { names, selected }),
            None => Err(InputErrorKind::UnknownName {
                kind: "sheet",
                name: to_excerpt(selector.as_bytes()),
                known: names,
            }),
        }
    }
}
