//! Tests the feasibility diagnostics, and the sensitivity of the LP bounds to the grid.

use proptest::prelude::*;
use unseen_engine::bound::{Feasibility, Kernel};
use unseen_engine::{Analysis, Effort, Example, Gamma, Method, Settings, TermCount, input};

use crate::common::{analyze_sample, assert_near, build_proptest_config, build_sample, compute_outcome};

#[test]
fn gap_example_reports_three_conflicting_rows() {
    let cone = analyze_sample(Example::Gap.sample()).diagnose_feasibility().unwrap();
    assert_eq!((cone.feasible, &cone.conflicting_rows[..]), (false, &[2, 3, 4][..]));
    // The minimum γ solves (100 − 10γ)² = 4γ²/3.
    let gamma = 100.0 / (10.0 + (4.0_f64 / 3.0).sqrt());
    let slice = cone.slice.unwrap();
    assert_eq!(slice.x, 3);
    assert_near(slice.min_gamma, gamma, 1e-9);
    for (nearest, expected) in cone.nearest.into_iter().zip([100.0, gamma, 100.0 - 10.0 * gamma, gamma]) {
        assert_near(nearest, expected, 1e-4);
    }
    for entry in cone.by_terms {
        assert_near(entry.min_gamma, if entry.terms < 4 { 0.0 } else { gamma }, 1e-4);
    }
}

#[test]
fn shakespeare_is_feasible_up_to_six_terms_and_insensitive_to_grid() {
    let analysis = analyze_sample(Example::Shakespeare.sample());
    assert!(
        analysis
            .diagnose_feasibility()
            .unwrap()
            .by_terms
            .iter()
            .all(|entry| (entry.min_gamma == 0.0) == (entry.terms <= 6))
    );
    let sensitivity = analysis.compute_grid_sensitivity(Effort::new(10.0).unwrap()).unwrap();
    for grid in sensitivity.grids.iter().filter(|grid| grid.rate_count > 30) {
        assert_near(grid.bounds.unwrap()[0], sensitivity.exact.low, 0.03);
    }
}

/// With m_k = (k + 1)!·n_(k+1), the expected values follow from the Hankel determinants of m.
#[test]
fn exact_fit_excludes_limits_of_spectra() {
    for (counts, expected) in [
        // n_2 = 0 requires λ → 0.
        (&[100, 0, 100][..], 1),
        // n_1 = 0 requires λ → ∞.
        (&[0, 0, 5], 0),
        // λ = 1 gives four rows, and then n_5 = 1.
        (&[120, 60, 20, 5, 1], 5),
        (&[120, 60, 20, 5, 2], 4),
        // Further singletons require λ → 0 once four rows fix the other rate.
        (&[130, 60, 20, 5, 1], 3),
        // λ = 1 and λ = 2 give m_k = 720·(1 + 2^k).
        (&[1440, 1080, 600, 270, 102, 33], 6),
        (&[1440, 1080, 600, 270, 102, 34], 5),
    ] {
        let cone = analyze_sample(build_sample(counts)).diagnose_feasibility().unwrap();
        assert_eq!(cone.exact_terms, expected, "{counts:?}");
        assert!(cone.by_terms[counts.len() - 1].min_gamma < 1e-3, "{counts:?}");
    }
    assert_eq!(analyze_sample(Example::Shakespeare.sample()).diagnose_feasibility().unwrap().exact_terms, 6);
}

/// The lesson quotes this inequality, which is ∫ e^(−λ)·λ³·(λ − 2)²·(λ − 6)² dΓ / 48 ≥ 0.
#[test]
fn shakespeare_violates_five_row_inequality() {
    let cone = analyze_sample(Example::Shakespeare.sample()).diagnose_feasibility().unwrap();
    let compute_sum = |rows: &[f64]| -> f64 {
        rows[2..].iter().zip([18.0, -96.0, 220.0, -240.0, 105.0]).map(|(n, weight)| n * weight).sum()
    };
    assert_eq!(compute_sum(&cone.observed), -3622.0);
    assert!(compute_sum(&cone.nearest) > 0.0);
}

#[test]
fn diagnostics_use_block_counts_for_ordered_input() {
    // Each label occurs in only two of the six blocks.
    let records: String =
        (0..1536).map(|index| format!("site{}-{}\n", index / 512, index * 7 % 100)).collect();
    let sample = input::read(records.as_bytes(), &input::Options::default()).unwrap().sample;
    let cone = analyze_sample(sample).diagnose_feasibility().unwrap();
    let slice = cone.slice.unwrap();
    assert_eq!((cone.blocks, slice.x), (Some(6), 2));
    // The expected ratio is C(6,2)² / (C(6,1)·C(6,3)).
    assert_near(slice.ratio, 225.0 / 120.0, 1e-12);
    assert_near(slice.min_gamma, cone.min_gamma, 1e-3);
}

proptest! {
    #![proptest_config(build_proptest_config(60))]

    #[test]
    fn diagnostics_are_consistent_for_arbitrary_counts(counts in prop::collection::vec(1..300_u64, 3..12)) {
        let cone = analyze_sample(build_sample(&counts)).diagnose_feasibility().unwrap();
        let residuals = cone
            .observed
            .iter()
            .zip(&cone.nearest)
            .map(|(n, nearest)| (n - nearest).abs() / n.max(1.0).sqrt());
        assert_near(residuals.fold(0.0, f64::max), cone.min_gamma, 1e-4);
        prop_assert!(Feasibility::new(&cone.nearest, Kernel::Counts).unwrap().min_gamma() < 1e-3);
        prop_assert!(cone.slice.unwrap().min_gamma <= cone.min_gamma + 1e-4);
        for entry in cone.by_terms.iter().filter(|entry| entry.terms <= cone.exact_terms) {
            prop_assert!(entry.min_gamma < 1e-3, "{entry:?}");
        }
        prop_assert!(cone.by_terms.is_sorted_by(|a, b| a.min_gamma <= b.min_gamma + 1e-4));
        for entry in cone.by_terms.iter().step_by(4) {
            let (terms, gamma) = (TermCount::new(entry.terms).ok(), Gamma::new(entry.min_gamma).ok());
            let analysis =
                Analysis::new(build_sample(&counts), Settings { terms, gamma, ..Settings::default() });
            prop_assert!(compute_outcome(&analysis, Method::Lp, 2.0).to_bounds().is_some());
        }
    }

    #[test]
    fn coarse_grid_never_widens_bounds(counts in prop::collection::vec(1..300_u64, 1..12), t in 0.2..50.0) {
        let sensitivity = analyze_sample(build_sample(&counts)).compute_grid_sensitivity(Effort::new(t).unwrap()).unwrap();
        for [low, high] in sensitivity.grids.iter().filter_map(|grid| grid.bounds) {
            prop_assert!(
                [sensitivity.exact.low - 1e-2, low, high + 1e-3, sensitivity.exact.high + 1e-2].is_sorted()
            );
        }
    }
}
