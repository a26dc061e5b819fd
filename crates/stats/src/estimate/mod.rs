//! Closed-form estimators of the number of new types.

pub mod chao;
pub mod euler;
pub mod good_toulmin;
mod log_scaled_float;
mod series;
pub mod smoothed;

pub use log_scaled_float::LogScaledFloat;
pub use series::Estimate;
