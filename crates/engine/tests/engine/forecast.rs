//! Tests the forecast's accuracy on simulated populations, and its invariants on arbitrary spectra.

use proptest::prelude::*;
use rand_pcg::Pcg64;
use rand_pcg::rand_core::SeedableRng;
use statrs::distribution::Discrete;
use unseen_engine::{
    Analysis, CensoredTail, DataDiagnostic, EntityKind, Example, Method, Outcome, Sample, Settings, Spectrum,
};

use crate::common::{
    analyze_sample, assert_near, build_proptest_config, build_sample, build_sample_from_rows,
    compute_forecast, compute_outcome, draw_rates, simulate_sample,
};

/// The error is |ln(predicted / true)| of the total number of types, as in `docs/accuracy.md`. At t = 100 the
/// finite Zipf populations are exhausted, which the sample does not indicate, so the prediction interval
/// misses the true value.
#[test]
fn forecast_has_lower_error_than_closed_form_estimators_and_adequate_coverage() {
    let mut rng = Pcg64::seed_from_u64(1);
    for (t, max_error, min_error_ratio, min_coverage) in
        [(1.0, 0.02, 1.0, 0.9), (10.0, 0.10, 1.5, 0.9), (100.0, 0.35, 1.2, 0.75)]
    {
        let (mut errors, mut covered_count, trial_count) = ([0.0; 4], 0, 180);
        for index in 0..trial_count {
            let types = [1000, 5000, 25_000][index / 6 % 3];
            let rates = draw_rates(index % 6, types, &mut rng);
            let (sample, truth) = simulate_sample(&rates, 0.5 * types as f64, t, &mut rng);
            let (observed_types, analysis) = (sample.spectrum.types() as f64, analyze_sample(sample));
            let prediction = compute_forecast(&analysis, t);
            covered_count += usize::from((prediction.low..=prediction.high).contains(&truth));
            let estimate_with = |method| match compute_outcome(&analysis, method, t) {
                Outcome::Estimate(estimate) => estimate.new.max(0.0),
                other => panic!("{other:?}"),
            };
            let predicted = [
                prediction.new,
                estimate_with(Method::Euler),
                estimate_with(Method::Smoothed),
                estimate_with(Method::Chao),
            ];
            for (error, new) in errors.iter_mut().zip(predicted) {
                *error += ((observed_types + new) / (observed_types + truth)).ln().abs() / trial_count as f64;
            }
        }
        let coverage = covered_count as f64 / trial_count as f64;
        println!("t = {t}: errors {errors:.3?}, coverage {coverage:.3}");
        assert!(
            errors[0] < max_error && errors[1..].iter().all(|&other| other > min_error_ratio * errors[0])
        );
        assert!((min_coverage..0.995).contains(&coverage));
    }
}

#[test]
fn forecast_approximates_exact_curve_for_single_rate() {
    for rate in [0.05_f64, 0.5, 2.0] {
        let pmf = |x| statrs::distribution::Poisson::new(rate).unwrap().pmf(x);
        let analysis =
            analyze_sample(build_sample_from_rows((1..20).map(|x| (x, (1e7 * pmf(x)).round() as u64))));
        for t in [0.2, 1.0, 10.0, 1000.0] {
            assert_near(compute_forecast(&analysis, t).new, 1e7 * pmf(0) * -(-rate * t).exp_m1(), 0.05);
        }
    }
}

/// At t = 1 the Good–Toulmin series is unbiased. In a sample of millions, its standard error is far below the
/// approximation error of any smooth rate distribution.
#[test]
fn forecast_is_accurate_for_very_large_sample_of_discrete_mixture() {
    let atoms = [(0.02, 9e8), (0.3, 6e7), (1.1, 2e7), (4.0, 6e6), (9.0, 3e6)];
    let expected_count = |x| {
        atoms
            .iter()
            .map(|&(rate, types)| types * statrs::distribution::Poisson::new(rate).unwrap().pmf(x))
            .sum::<f64>()
    };
    let analysis =
        analyze_sample(build_sample_from_rows((1..40).map(|x| (x, expected_count(x).round() as u64))));
    let truth: f64 = atoms.iter().map(|&(rate, types)| types * (-rate).exp() * -(-rate).exp_m1()).sum();
    let (actual, bounds) = (
        compute_forecast(&analysis, 1.0).new,
        compute_outcome(&analysis, Method::Lp, 1.0).to_bounds().unwrap(),
    );
    assert_near(actual, truth, 1e-3);
    assert!(bounds.contains(actual), "{actual} is outside {bounds:?}");
}

#[test]
fn censored_tail_approximates_omitted_rows() {
    let original = Example::Shakespeare.sample().spectrum;
    let forecast_censored = |after: u64, has_type_count: bool| {
        let rows = original.rows()[..after as usize].to_vec();
        let types = has_type_count.then(|| original.types() - rows.iter().map(|row| row.1).sum::<u64>());
        let spectrum = Spectrum::new(rows, Some(CensoredTail { after, types }), None).unwrap();
        compute_forecast(&analyze_sample(Sample::unordered(spectrum, EntityKind::Words)), 10.0)
    };
    let baseline = forecast_censored(100, true);
    for prediction in [
        forecast_censored(20, true),
        forecast_censored(20, false),
        forecast_censored(6, true),
        forecast_censored(6, false),
    ] {
        assert_near(prediction.new, baseline.new, 0.05);
    }
    let compute_interval_ratio =
        |after| forecast_censored(after, false).high / forecast_censored(after, false).low;
    assert!(
        compute_interval_ratio(1) > compute_interval_ratio(2)
            && compute_interval_ratio(2) > compute_interval_ratio(20)
    );
}

#[test]
fn unlimited_effort_gives_lower_bound_despite_infeasible_gamma() {
    let settings = Settings { gamma: Some("0".parse().unwrap()), ..Settings::default() };
    let analysis = Analysis::new(Example::Shakespeare.sample(), settings);
    let bounds = compute_outcome(&analysis, Method::Forecast, f64::INFINITY).to_bounds().unwrap();
    assert_eq!((bounds.low.round(), bounds.high), (30_890.0, f64::INFINITY));
}

#[test]
fn diagnostics_flag_only_anomalous_spectra() {
    let list_diagnostics = |sample| analyze_sample(sample).build_report(&[], &[]).diagnostics;
    assert_eq!(list_diagnostics(build_sample(&[5, 2, 1])), [DataDiagnostic::SmallSample]);
    assert_eq!(
        list_diagnostics(build_sample_from_rows([(1, 5), (2, 2), (3, 1), (1 << 41, 3)])),
        [DataDiagnostic::FewTypes]
    );
    assert_eq!(list_diagnostics(build_sample(&[7000, 30])), [DataDiagnostic::FewRepeats]);
    for filtered in [&[0, 300, 170, 120, 90][..], &[12, 300, 170, 120, 90], &[0, 0, 0, 0, 90, 70, 55]] {
        assert!(
            list_diagnostics(build_sample(filtered)).contains(&DataDiagnostic::FewSingletons),
            "{filtered:?}"
        );
    }
    let left_truncated = build_sample_from_rows((10..200).map(|x| (x, 45 / x)).chain([(900, 1)]));
    assert!(list_diagnostics(left_truncated).contains(&DataDiagnostic::FewSingletons));
    assert!(!list_diagnostics(build_sample_from_rows([(100, 100)])).contains(&DataDiagnostic::FewSingletons));
    // A deep sample of an even population has only common types, and must not be reported as filtered.
    let mut rng = Pcg64::seed_from_u64(2);
    let false_positives = (0..300).filter(|index| {
        let rates = draw_rates(index % 6, 500, &mut rng);
        let depth = [1e3, 4e3, 2e4][index / 6 % 3];
        list_diagnostics(simulate_sample(&rates, depth, 1.0, &mut rng).0)
            .contains(&DataDiagnostic::FewSingletons)
    });
    assert!(false_positives.count() <= 3);
}

/// Generates feasible and infeasible spectra of 1 to 10¹⁵ individuals, with and without a censored tail.
fn generate_sample() -> impl Strategy<Value = Sample> {
    let x = prop_oneof![6 => 1..12_u64, 1 => 1..3000_u64];
    let rows = (0.0..12.0_f64, prop::collection::btree_map(x, 0.0..1.0_f64, 1..14));
    (rows, prop::option::of((0..3_u64, prop::option::of(1..900_u64)))).prop_filter_map(
        "too large",
        |((log_size, rows), tail)| {
            let tail = tail
                .zip(rows.keys().last())
                .map(|((gap, types), last)| CensoredTail { after: last + gap, types });
            let rows = rows
                .into_iter()
                .map(|(x, fraction)| (x, (10_f64.powf(log_size) * fraction.powi(3)).ceil() as u64));
            Some(Sample::unordered(Spectrum::new(rows, tail, None).ok()?, EntityKind::Types))
        },
    )
}

proptest! {
    #![proptest_config(build_proptest_config(400))]

    #[test]
    fn forecast_is_finite_nondecreasing_and_concave(sample in generate_sample()) {
        let analysis = analyze_sample(sample.clone());
        let (mut previous_t, mut previous_new, mut previous_slope) =
            (0.0, 0.0, sample.spectrum.individuals() as f64);
        for t in [1e-300, 1e-6, 0.1, 0.9, 1.0, 1.1, 3.0, 10.0, 100.0, 1e4, 1e12] {
            let prediction = compute_forecast(&analysis, t);
            prop_assert!(
                0.0 <= prediction.low
                    && prediction.low <= prediction.new
                    && prediction.new <= prediction.high
                    && prediction.high.is_finite(),
                "{prediction:?} at {t}"
            );
            let (slope, tolerance) = (
                (prediction.new - previous_new) / (t - previous_t),
                1e-9 * prediction.new / (t - previous_t),
            );
            prop_assert!(
                -tolerance <= slope && slope <= previous_slope + tolerance,
                "{slope} after {previous_slope} at {t}"
            );
            (previous_t, previous_new, previous_slope) = (t, prediction.new, slope + tolerance);
        }
        prop_assert_eq!(compute_forecast(&analyze_sample(sample), 10.0), compute_forecast(&analysis, 10.0));
    }
}
