//! Tests each method against published values, independent implementations and simulated populations.

use proptest::prelude::*;
use statrs::distribution::{Binomial, Discrete, DiscreteCDF, Poisson};
use unseen_engine::{
    Analysis, CensoredTail, DataDiagnostic, Effort, EntityKind, Estimate, Example, Gamma, LpBounds, Method,
    Outcome, Sample, Settings, Spectrum, TermCount, UndefinedReason,
};

use crate::common::{
    assert_near, build_proptest_config, build_sample, build_sample_from_rows, compute_outcome,
};

const INF: f64 = f64::INFINITY;

fn build_analysis(sample: Sample, terms: Option<usize>, gamma: Option<f64>) -> Analysis {
    let settings = Settings {
        terms: terms.map(|k| TermCount::new(k).unwrap()),
        gamma: gamma.map(|g| Gamma::new(g).unwrap()),
        ..Settings::default()
    };
    Analysis::new(sample, settings)
}

fn compute_estimate(analysis: &Analysis, method: Method, t: f64) -> Estimate {
    analysis.at(Effort::new(t).unwrap(), &[method]).estimate(method).unwrap()
}

fn compute_lp_bounds(analysis: &Analysis, t: f64) -> LpBounds {
    analysis.at(Effort::new(t).unwrap(), &[Method::Lp]).range(Method::Lp).unwrap()
}

#[test]
fn examples_match_published_totals() {
    let shakespeare = Example::Shakespeare.sample().spectrum;
    assert_eq!(
        (shakespeare.individuals(), shakespeare.types(), shakespeare.get_count(1)),
        (884_647, 31_534, 14_376)
    );
    assert_eq!(Example::Butterflies.sample().spectrum.types(), 620);
}

/// The expected values are direct sums in NumPy, with SciPy's binomial tail.
#[test]
fn series_estimators_match_direct_sums() {
    use {Example::*, Method::*};
    for (example, method, t, new, sd) in [
        (Shakespeare, GoodToulmin, 0.5, 6320.38, 62.5159),
        (Shakespeare, GoodToulmin, 1.0, 11_486.0, 175.18),
        (Shakespeare, Euler, 1.0, 11_441.3, 146.724),
        (Shakespeare, Euler, 10.0, 43_765.1, 3989.7),
        (Shakespeare, Euler, 100.0, 58_836.8, 7711.64),
        (Shakespeare, Smoothed, 1.0, 11_486.0, 175.18),
        (Shakespeare, Smoothed, 3.0, 25776.94, 1573.647),
        (Shakespeare, Smoothed, 10.0, 35476.80, 24720.697),
        (Butterflies, GoodToulmin, 1.0, 75.0, 22.383),
        (Butterflies, Euler, 1.0, 77.7344, 15.7265),
        (Butterflies, Euler, 10.0, 738.023, 567.515),
    ] {
        let actual = compute_estimate(&build_analysis(example.sample(), None, None), method, t);
        assert_near(actual.new, new, 1e-5);
        assert_near(actual.sd, sd, 1e-5);
    }
}

/// The expected values are from iNEXT's `estimateD`.
#[test]
fn chao1_extrapolation_matches_inext_with_and_without_doubletons() {
    for (rows, expected_at_1, expected_at_10) in [
        (&[(1, 30), (2, 9), (3, 5), (20, 1), (50, 1)][..], 22.476_147_5, 49.504_899_2),
        (&[(1, 7), (5, 1), (9, 1)], 5.865_523_81, 19.378_376_79),
    ] {
        let analysis = build_analysis(build_sample_from_rows(rows.to_vec()), None, None);
        assert_near(compute_estimate(&analysis, Method::Chao, 1.0).new, expected_at_1, 1e-8);
        assert_near(compute_estimate(&analysis, Method::Chao, 10.0).new, expected_at_10, 1e-8);
    }
    // By the delta method the variance of f = n_1²/(2n_2) is n_2·(r³ + r⁴/4), with r = n_1/n_2.
    let unlimited =
        compute_estimate(&build_analysis(build_sample(&[300_000, 100_000]), None, None), Method::Chao, INF);
    assert_near(unlimited.sd, (1e5 * (27.0 + 81.0 / 4.0_f64)).sqrt(), 1e-4);
}

/// The expected values are from SciPy's HiGHS on a grid of 1,500 rates.
#[test]
fn lp_bounds_match_highs() {
    use Example::*;
    for (example, terms, gamma, t, low, high) in [
        (Shakespeare, 10, 1.0, 1.0, 11_200.7, 11_726.6),
        (Shakespeare, 10, 1.0, INF, 36_249.3, INF),
        (Shakespeare, 10, 2.0, 10.0, 30_467.4, 94_310.9),
        (Shakespeare, 10, 2.0, 100.0, 30_889.8, 908_922.0),
        (Shakespeare, 6, 0.0, 1.0, 11_449.3, 11_473.7),
        (Shakespeare, 6, 0.0, 10.0, 43_644.5, 76_108.7),
        (Butterflies, 10, 1.0, 10.0, 71.0889, 633.111),
        (Butterflies, 10, 2.0, 1.0, 43.6783, 111.826),
        (Butterflies, 10, 2.0, INF, 51.741, INF),
    ] {
        let actual = compute_lp_bounds(&build_analysis(example.sample(), Some(terms), Some(gamma)), t);
        assert_near(actual.low, low, 1e-4);
        assert_near(actual.high, high, 1e-4);
    }
}

#[test]
fn infeasible_outcome_reports_minimum_feasible_gamma() {
    use Example::*;
    for (example, gamma, expected_min_gamma) in
        [(Shakespeare, 0.0, 0.372_672), (Butterflies, 0.0, 0.637_447), (Gap, 2.0, 8.964_83)]
    {
        let Outcome::Infeasible { min_gamma, .. } =
            compute_outcome(&build_analysis(example.sample(), None, Some(gamma)), Method::Lp, 1.0)
        else {
            panic!("{example:?} should be infeasible");
        };
        assert_near(min_gamma, expected_min_gamma, 1e-4);
        let boundary_bounds =
            compute_lp_bounds(&build_analysis(example.sample(), None, Some(min_gamma)), 10.0);
        assert!(boundary_bounds.low <= boundary_bounds.high);
    }
}

#[test]
fn default_gamma_increases_and_reports_conflicting_rows() {
    let gap = build_analysis(Example::Gap.sample(), None, None);
    assert_near(compute_lp_bounds(&gap, 1.0).gamma, 9.964_83, 1e-4);
    let notes = gap.build_report(&[], &[]).diagnostics;
    assert!(
        matches!(&notes[..], [DataDiagnostic::ConflictingRows { rows, .. }] if rows.starts_with(&[2, 3, 4])),
        "{notes:?}"
    );
}

/// By Cauchy–Schwarz, two exact rows imply at least n_1²/(2n_2) unseen types, which is Chao's (1984) bound.
#[test]
fn lower_bound_from_two_exact_rows_equals_chao1() {
    let two_rows = build_analysis(build_sample(&[300, 40]), Some(2), Some(0.0));
    assert_near(compute_lp_bounds(&two_rows, INF).low, 300.0 * 300.0 / 80.0, 1e-5);
    assert_near(compute_lp_bounds(&two_rows, 7.0).high, 7.0 * 300.0, 1e-5);
}

#[test]
fn divergent_series_keeps_sign_beyond_f64_range() {
    let analysis = build_analysis(Example::Shakespeare.sample(), None, None);
    let Outcome::Diverges(sum) = compute_outcome(&analysis, Method::GoodToulmin, 1e6) else {
        panic!("expected `Outcome::Diverges`")
    };
    // The last term, −5·t^100, dominates the sum.
    assert!(sum.is_negative());
    assert_near(sum.log10(), 600.0 + 5_f64.log10(), 1e-8);
    assert_eq!(
        compute_outcome(&analysis, Method::GoodToulmin, INF),
        Outcome::Undefined(UndefinedReason::NeedsFiniteEffort)
    );
}

#[test]
fn methods_use_no_rows_beyond_censored_tail() {
    let build_censored_sample = |types| {
        let spectrum =
            Spectrum::new([(1, 90), (2, 40), (3, 25), (4, 18)], Some(CensoredTail { after: 4, types }), None);
        Sample::unordered(spectrum.unwrap(), EntityKind::Types)
    };
    let four_rows = build_analysis(build_sample(&[90, 40, 25, 18]), Some(4), None);
    for censored in [
        build_analysis(build_censored_sample(None), None, None),
        build_analysis(build_censored_sample(Some(70)), Some(9), None),
    ] {
        for method in [Method::Euler, Method::Lp] {
            assert_eq!(compute_outcome(&censored, method, 3.0), compute_outcome(&four_rows, method, 3.0));
        }
        assert_eq!(censored.compute_series(Effort::ONE).raw.len(), 4);
    }
}

/// Generates feasible and infeasible counts n_1, n_2, …, of up to 10¹² types each.
fn generate_counts() -> impl Strategy<Value = Vec<u64>> {
    (0.0..12.0_f64, prop::collection::vec(prop_oneof![Just(0.0), 0.0..1.0_f64, 0.0..1.0_f64], 1..14))
        .prop_map(|(log_size, fractions)| {
            fractions
                .iter()
                .map(|fraction| (10_f64.powf(log_size) * fraction.powi(3)) as u64)
                .collect::<Vec<_>>()
        })
        .prop_filter("no types", |counts| counts.iter().any(|&count| count > 0))
}

proptest! {
    #![proptest_config(build_proptest_config(150))]

    /// Rounding changes a row by at most half a standard deviation, so at γ = ½ the true population is in the
    /// feasible set of the LP.
    #[test]
    fn lp_bounds_contain_true_value(
        atoms in prop::collection::vec((-3.0..1.2_f64, 4.0..9.0_f64), 1..5),
        log_t in -1.0..4.0_f64,
    ) {
        let atoms: Vec<(f64, f64)> =
            atoms.iter().map(|(rate, types)| (10_f64.powf(*rate), 10_f64.powf(*types))).collect();
        let sum_over_types =
            |term: &dyn Fn(f64) -> f64| atoms.iter().map(|&(rate, types)| types * term(rate)).sum::<f64>();
        let counts: Vec<u64> = (1..=10)
            .map(|x| sum_over_types(&|rate| Poisson::new(rate).unwrap().pmf(x)).round() as u64)
            .collect();
        let analysis = build_analysis(build_sample(&counts), Some(10), Some(0.5));
        for t in [10_f64.powf(log_t), INF] {
            let truth = sum_over_types(&|rate| (-rate).exp() * -(-rate * t).exp_m1());
            let bounds = compute_lp_bounds(&analysis, t);
            prop_assert!(
                bounds.low <= truth * (1.0 + 1e-6) && truth <= bounds.high * (1.0 + 1e-6),
                "{truth} and {bounds:?}"
            );
        }
    }

    #[test]
    fn lp_bounds_are_ordered_increase_with_t_and_widen_with_gamma(
        counts in generate_counts(),
        terms in 1..16_usize,
    ) {
        let default_gamma = build_analysis(build_sample(&counts), Some(terms), None);
        let doubled_gamma = build_analysis(
            build_sample(&counts),
            Some(terms),
            Some(compute_lp_bounds(&default_gamma, 1.0).gamma * 2.0),
        );
        let is_approx_le = |a: f64, b: f64| a <= b * (1.0 + 1e-5) + 1e-5;
        let mut previous = compute_lp_bounds(&default_gamma, 0.0);
        prop_assert_eq!((previous.low, previous.high), (0.0, 0.0));
        for t in [0.01, 1.0, 30.0, 1e4, 1e12, INF] {
            let (current, wide) =
                (compute_lp_bounds(&default_gamma, t), compute_lp_bounds(&doubled_gamma, t));
            prop_assert!(current.low.is_finite() && current.high.is_finite() == t.is_finite());
            prop_assert!(is_approx_le(current.low, current.high), "{current:?}");
            prop_assert!(
                is_approx_le(previous.low, current.low) && is_approx_le(previous.high, current.high),
                "{previous:?} then {current:?}"
            );
            prop_assert!(
                is_approx_le(wide.low, current.low) && is_approx_le(current.high, wide.high),
                "{current:?} in {wide:?}"
            );
            previous = current;
        }
    }

    #[test]
    fn lp_bounds_do_not_depend_on_earlier_queries(counts in generate_counts()) {
        let (cold, warm) = (
            build_analysis(build_sample(&counts), None, None),
            build_analysis(build_sample(&counts), None, None),
        );
        let _ = [INF, 0.1, 500.0].map(|t| compute_lp_bounds(&warm, t));
        prop_assert_eq!(compute_lp_bounds(&cold, 3.0), compute_lp_bounds(&warm, 3.0));
    }

    #[test]
    fn partial_sums_match_their_definitions(counts in generate_counts(), t in 0.01..30.0_f64) {
        let analysis = build_analysis(build_sample(&counts), Some(counts.len()), None);
        let series = analysis.compute_series(Effort::new(t).unwrap());
        let damping = Binomial::new(1.0 / (1.0 + t), counts.len() as u64).unwrap();
        let (mut raw, mut euler, mut magnitude) = (0.0, 0.0, 1.0);
        for (x, &n) in (1..).zip(&counts) {
            let term = -(-t).powi(x) * n as f64;
            raw += term;
            euler += term * damping.sf(x as u64 - 1);
            magnitude += term.abs();
            prop_assert!((series.raw[x as usize - 1].to_f64() - raw).abs() <= 1e-12 * magnitude);
        }
        let actual = compute_estimate(&analysis, Method::Euler, t);
        prop_assert!(
            (actual.new - euler).abs() <= 1e-9 * (euler.abs() + actual.sd * actual.sd + 1.0).min(magnitude)
        );
        prop_assert_eq!(series.euler[counts.len() - 1], actual.new);
    }
}

#[test]
fn summarize_data_omits_only_the_conflicting_rows_note() {
    let analysis = Analysis::new(Example::Gap.sample(), Settings::default());
    let mut expected = analysis.build_report(&[], &[]);
    assert!(matches!(expected.diagnostics.pop(), Some(DataDiagnostic::ConflictingRows { .. })));
    assert_eq!(analysis.summarize_data(), expected);
}
