//! Simulates the empirical coverage of the diversity intervals, for the table in `docs/diversity.md`.
//!
//! `cargo run --release -p unseen-engine --example intervals [SHAPE…]`

#[path = "../tests/engine/common/calibration.rs"]
mod calibration;
#[path = "../tests/engine/common/community.rs"]
mod community;

use calibration::{SIZE_MULTIPLES, measure_calibration};
use unseen_engine::diversity::Estimator;

/// The simulated designs, as (types, individuals).
const DESIGNS: [(usize, u64); 4] = [(60, 120), (300, 400), (300, 2000), (5000, 4000)];
const TRIAL_COUNT: usize = 100;

fn main() {
    let format_percentages = |fractions: &[f64]| {
        fractions.iter().map(|fraction| format!("{:5.1}", 100.0 * fraction)).collect::<String>()
    };
    let shapes: Vec<usize> = std::env::args()
        .skip(1)
        .map(|argument| argument.parse().expect("SHAPE should be an integer from 0 to 5"))
        .collect();
    let shapes = if shapes.is_empty() { (0..6).collect() } else { shapes };
    for estimator in Estimator::ALL {
        for (name, units) in [("abundance", None), ("incidence in 20 units", Some(20))] {
            let rates = measure_calibration(estimator, &shapes, &DESIGNS, units, TRIAL_COUNT);
            println!("{}, {name}\n  held, for coverage, q0, q1 and q2", estimator.id());
            for (multiple, coverage_rates) in SIZE_MULTIPLES.iter().zip(rates.coverage_by_size) {
                println!("    at {multiple:5}×  {}", format_percentages(&coverage_rates));
            }
            println!("    by coverage     {}", format_percentages(&rates.coverage_at_sample_coverage));
            println!("    in the limit         {}", format_percentages(&rates.asymptote_coverage));
            let [by_size, by_coverage] =
                rates.false_positive_rates.map(|positive_rates| format_percentages(&positive_rates));
            println!("  called different: by size {by_size}, by coverage {by_coverage}");
        }
    }
}
