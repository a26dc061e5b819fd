//! A value, or the reason why it is undefined.

use serde::Serialize;
use unseen_engine::UndefinedReason;

use crate::messages;

/// The fields of `T`, or the reason why there are none.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Outcome"))]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum Status<T> {
    Ok(T),
    Undefined { reason: String },
}

impl<T> Status<T> {
    pub fn new<V>(result: &Result<V, UndefinedReason>, convert: impl FnOnce(&V) -> T) -> Self {
        match result {
            Ok(value) => Self::Ok(convert(value)),
            Err(reason) => Self::Undefined { reason: messages::describe_undefined_reason(*reason) },
        }
    }
}
