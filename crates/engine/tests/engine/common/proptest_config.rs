//! The configuration of the property tests.

use proptest::test_runner::{Config, RngSeed};

/// Returns a configuration that runs `cases` cases from a fixed seed.
pub fn build_proptest_config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), ..Config::default() }
}
