//! Tests that no random spectrum causes a panic, a NaN or an inverted interval. `examples/spectra.rs` runs
//! more seeds.

mod generator;
mod invariants;

use invariants::Case;

#[test]
fn random_spectra_satisfy_result_invariants() {
    for seed in 0..30 {
        assert_eq!(Case::new(seed).find_violations(), [""; 0], "seed {seed}");
    }
}
