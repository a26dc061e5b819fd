//! Helpers for the test modules. Examples and benchmarks include `calibration`, `clarabel` and `community` by
//! path, so those three import no other helper module.

mod analysis;
mod assertions;
pub mod calibration;
pub mod clarabel;
pub mod community;
mod proptest_config;
pub mod reading;
mod simulation;

pub use analysis::{
    analyze_sample, build_sample, build_sample_from_rows, build_spider_sample, compute_forecast,
    compute_outcome,
};
pub use assertions::assert_near;
pub use community::draw_rates;
pub use proptest_config::build_proptest_config;
pub use simulation::{draw_poisson, simulate_sample};
