//! The type of warnings and diagnostics.

use serde::Serialize;

/// A warning or a diagnostic, with a machine-readable code.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Message {
    /// An identifier that is stable across versions, such as `censored-tail`. `docs/command.md` lists them.
    pub code: &'static str,
    pub text: String,
}
