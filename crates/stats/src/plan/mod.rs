//! The effort that is needed to reach a target, computed by inverting the forecast.

mod goal_curve;
mod search;
mod target;

pub use search::Plan;
pub use target::{Goal, Target};
