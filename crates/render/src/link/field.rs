//! Formats the `name=value` fields of a URL fragment.

use std::fmt::Display;

/// Returns `&name=value`, or an empty string if `value` is `None`.
pub(super) fn format_field(name: &str, value: Option<impl Display>) -> String {
    value.map_or_else(String::new, |value| format!("&{name}={value}"))
}

/// Returns `value`, or `None` if it equals its type's default.
pub(super) fn omit_default<T: Default + PartialEq>(value: T) -> Option<T> {
    Some(value).filter(|value| *value != T::default())
}
