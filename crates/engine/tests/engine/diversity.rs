//! Compares sample coverage and Hill numbers with iNEXT 3.0.2, and tests their confidence intervals by
//! simulation.

use proptest::prelude::*;
use unseen_engine::diversity::{Estimator, HillNumbers, Standardization, choose_common_level};
use unseen_engine::{
    Analysis, CensoredTail, EntityKind, Example, IntervalEstimate, Sample, Seed, Settings, Spectrum,
    UndefinedReason,
};

use crate::common::calibration::{build_level, measure_calibration};
use crate::common::{
    analyze_sample, assert_near, build_proptest_config, build_sample, build_sample_from_rows,
    build_spider_sample, compute_forecast,
};

/// Returns the size, the sample coverage, q0, q1 and q2.
fn extract_values(hill: HillNumbers) -> [f64; 5] {
    let [q0, q1, q2] = hill.orders.map(|estimate| estimate.unwrap().value);
    [hill.size, hill.coverage.value, q0, q1, q2]
}

#[track_caller]
fn assert_matches_inext(
    sample: Sample,
    standardization: Standardization,
    rows: &[[f64; 5]],
    asymptote: Option<[f64; 3]>,
) {
    let levels: Vec<_> = rows
        .iter()
        .map(|row| {
            build_level(standardization, row[usize::from(standardization == Standardization::Coverage)])
        })
        .collect();
    let diversity = analyze_sample(sample).diversity(Estimator::Chao, standardization, &levels).unwrap();
    // iNEXT solves for the size at a given coverage to five significant digits.
    let tolerance = if standardization == Standardization::Size { 1e-7 } else { 5e-5 };
    for (point, row) in diversity.points.iter().zip(rows) {
        extract_values(point.unwrap())
            .into_iter()
            .zip(row)
            .for_each(|(actual, &expected)| assert_near(actual, expected, tolerance));
    }
    for (actual, expected) in diversity.asymptote.into_iter().zip(asymptote.into_iter().flatten()) {
        assert_near(actual.unwrap().value, expected, 1e-7);
    }
}

#[test]
fn abundance_diversity_matches_inext() {
    let by_size = [
        [20.0, 0.7477222337, 9.712257370, 7.634520469, 6.016469377],
        [167.0, 0.9285714286, 25.928571429, 12.051422378, 7.838077649],
        [168.0, 0.9288554388, 26.0, 12.059650499, 7.84],
        [400.0, 0.9717693048, 36.792837295, 13.225153992, 8.030776629],
    ];
    assert_matches_inext(
        build_spider_sample(),
        Standardization::Size,
        &by_size,
        Some([43.892857143, 13.826253448, 8.174825175]),
    );
    let by_coverage = [
        [27.35820363, 0.8, 11.384630350, 8.490599953, 6.476041125],
        [312.53424981, 0.96, 33.832857143, 12.923730022, 7.991367944],
    ];
    assert_matches_inext(build_spider_sample(), Standardization::Coverage, &by_coverage, None);
    let no_doubletons = build_sample_from_rows([(1, 4), (3, 1), (7, 1), (20, 1)]);
    assert_matches_inext(
        no_doubletons,
        Standardization::Size,
        &[[68.0, 0.9415795628, 9.873297333, 3.931953516, 2.560440298]],
        None,
    );
}

#[test]
fn incidence_diversity_matches_inext() {
    let mut survey = build_sample(&[9, 5, 3, 2, 0, 2, 1, 0, 1, 0, 0, 2]);
    survey.spectrum = survey.spectrum.with_units(Some(12)).unwrap();
    let rows = [
        [5.0, 0.7948888233, 17.52398990, 14.36153681, 12.12204007],
        [12.0, 0.9071100917, 25.0, 17.43793746, 13.39792388],
        [30.0, 0.9835666890, 31.11143068, 19.81184311, 14.03083410],
    ];
    assert_matches_inext(survey, Standardization::Size, &rows, Some([32.425, 20.59298311, 14.48707376]));
}

#[test]
fn rarefaction_of_very_large_sample_matches_binomial_thinning() {
    let rows = [(1, 600_000_000_000), (2, 100_000_000_000), (5, 7_000_000_000), (900, 1_000_000)];
    let analysis = analyze_sample(build_sample_from_rows(rows));
    let n = analysis.sample().spectrum.individuals() as f64;
    let rarefied =
        analysis.compute_hill_numbers(Estimator::Chao, build_level(Standardization::Size, n / 4.0)).unwrap();
    let expected_types: f64 =
        rows.iter().map(|&(x, types)| types as f64 * (1.0 - 0.75_f64.powi(x as i32))).sum();
    assert_near(extract_values(rarefied)[2], expected_types, 1e-9);
}

#[test]
fn extrapolated_richness_equals_forecast() {
    for analysis in [build_spider_sample(), Example::Shakespeare.sample()].map(analyze_sample) {
        let spectrum = &analysis.sample().spectrum;
        for t in [0.5, 1.0, 30.0] {
            let hill = analysis.compute_hill_numbers(
                Estimator::Forecast,
                build_level(Standardization::Size, (1.0 + t) * spectrum.size() as f64),
            );
            let expected = spectrum.types() as f64 + compute_forecast(&analysis, t).new;
            assert_near(hill.unwrap().orders[0].unwrap().value, expected, 1e-12);
        }
    }
}

#[test]
fn censored_tail_omits_q1_and_q2_and_q0_interval_contains_uncensored_value() {
    let tail = Some(CensoredTail { after: 9, types: Some(5) });
    let censored =
        Spectrum::new(build_spider_sample().spectrum.rows()[..6].iter().copied(), tail, Some(168)).unwrap();
    let [censored, complete] =
        [Sample::unordered(censored, EntityKind::Species), build_spider_sample()].map(|sample| {
            analyze_sample(sample).compute_diversity_curve(Estimator::Chao, Standardization::Size).unwrap()
        });
    for (censored, complete) in censored.iter().zip(complete).skip(1) {
        assert_eq!(censored.orders[1..], [None, None]);
        assert!(
            censored.orders[0].unwrap().contains(extract_values(complete)[2])
                && censored.coverage.contains(complete.coverage.value)
        );
    }
}

#[test]
fn seed_changes_intervals_but_not_point_estimates() {
    let estimate_with_seed = |seed| {
        let analysis = Analysis::new(
            build_spider_sample(),
            Settings { seed: Seed::new(seed).unwrap(), ..Settings::default() },
        );
        analysis.compute_hill_numbers(Estimator::Forecast, build_level(Standardization::Size, 300.0)).unwrap()
    };
    assert_eq!(estimate_with_seed(1), estimate_with_seed(1));
    assert_ne!(estimate_with_seed(1), estimate_with_seed(2));
    assert_eq!(extract_values(estimate_with_seed(1)), extract_values(estimate_with_seed(2)));
}

#[test]
fn intervals_have_nominal_coverage_and_false_positive_rate() {
    for units in [None, Some(20)] {
        let rates = measure_calibration(Estimator::Forecast, &[1, 2, 3, 5], &[(200, 600)], units, 60);
        let coverage_rates =
            rates.coverage_by_size[..3].iter().flatten().chain(&rates.coverage_at_sample_coverage);
        let mean = coverage_rates.clone().sum::<f64>() / coverage_rates.clone().count() as f64;
        // A rate from 240 trials has a standard deviation of 1.4 percentage points.
        assert!(
            coverage_rates.clone().all(|&rate| rate > 0.88) && (0.925..0.975).contains(&mean),
            "{rates:?}"
        );
        let positive_rates = rates.false_positive_rates.as_flattened();
        assert!(
            (0.02..0.075).contains(&(positive_rates.iter().sum::<f64>() / positive_rates.len() as f64)),
            "{rates:?}"
        );
    }
}

#[test]
fn difference_interval_combines_opposite_margins() {
    let difference = IntervalEstimate { value: 10.0, low: 7.0, high: 15.0 }
        .subtract_independent(IntervalEstimate { value: 6.0, low: -6.0, high: 10.0 });
    assert_eq!(difference, IntervalEstimate { value: 4.0, low: -1.0, high: 17.0 });
    // The Bonferroni level for five intervals is 99%, or 2.5758 standard deviations.
    assert_near(difference.adjust_bonferroni(5).low, 4.0 - 5.0 * 2.5758 / 1.96, 1e-4);
}

#[test]
fn degenerate_sample_is_undefined_and_excluded_from_common_level() {
    let samples = [
        build_sample(&[1]),
        build_sample(&[9]),
        build_sample(&[1, 1]),
        build_sample(&[30, 20, 20, 9, 9]),
        build_sample(&[60, 40, 20]),
    ];
    let analyses: Vec<Analysis> =
        samples.into_iter().chain([build_spider_sample()]).map(analyze_sample).collect();
    let compute_chao_level = |standardization| {
        choose_common_level(analyses.iter().map(Analysis::sample), Estimator::Chao, standardization)
    };
    assert_eq!(compute_chao_level(Standardization::Size).value(), 336.0);
    let standardized: Vec<_> = analyses
        .iter()
        .map(|analysis| {
            analysis.standardize_diversity(
                Estimator::Forecast,
                compute_chao_level(Standardization::Coverage),
                false,
            )
        })
        .collect();
    assert_eq!(standardized[..2], [Err(UndefinedReason::OneIndividual), Err(UndefinedReason::NoRepeats)]);
    // At twice its size, the fifth sample has a coverage deficit of about 0.3·e^(−4/3) = 0.079.
    standardized[3..].iter().for_each(|result| assert_near(result.unwrap().coverage.value, 0.921, 1e-9));
    // With `Estimator::Forecast` too, the maximum extrapolation factor over the samples is about 2.
    let level = choose_common_level(
        analyses.iter().map(Analysis::sample),
        Estimator::Forecast,
        Standardization::Coverage,
    );
    let compute_size_ratio = |analysis: &Analysis| {
        analysis.compute_hill_numbers(Estimator::Forecast, level).unwrap().size
            / analysis.sample().spectrum.size() as f64
    };
    assert!((1.9..=2.0).contains(&analyses[3..].iter().map(compute_size_ratio).fold(0.0, f64::max)));
    assert_eq!(
        analyses[5].standardize_diversity(
            Estimator::Forecast,
            compute_chao_level(Standardization::Size),
            true
        ),
        Err(UndefinedReason::MixedDataTypes)
    );
}

fn generate_sample() -> impl Strategy<Value = Sample> {
    let count = prop_oneof![0..4_u64, 0..60_u64, 0..1_000_000_000_u64];
    let rows = prop::collection::btree_map(prop_oneof![1..5_u64, 1..40_u64, 1..100_000_u64], count, 1..9);
    (rows, prop::option::weighted(0.3, 0..30_u64)).prop_filter_map(
        "the spectrum must be valid and have at least 2 individuals",
        |(rows, extra_units)| {
            let spectrum = Spectrum::complete(rows).ok().filter(|spectrum| spectrum.individuals() > 1)?;
            let units = extra_units.map(|extra| spectrum.max_frequency() + extra);
            Some(Sample::unordered(spectrum.with_units(units).ok()?, EntityKind::Types))
        },
    )
}

proptest! {
    #![proptest_config(build_proptest_config(150))]

    #[test]
    fn curves_are_monotonic_in_size_and_order_and_lie_within_intervals(
        sample in generate_sample(),
        estimator in prop::sample::select(&Estimator::ALL[..]),
        standardization in prop::sample::select(&Standardization::ALL[..]),
    ) {
        let observed_types = sample.spectrum.types() as f64;
        let diversity = analyze_sample(sample).diversity(estimator, standardization, &[]).unwrap();
        let points: Vec<HillNumbers> = diversity.points.iter().map(|point| point.unwrap()).collect();
        for point in &points {
            for estimate in point.orders.into_iter().flatten().chain([point.coverage]) {
                prop_assert!(
                    estimate.low >= 0.0 && estimate.contains(estimate.value) && estimate.high.is_finite(),
                    "{point:?}"
                );
            }
            let [size, _, q0, q1, q2] = extract_values(*point);
            let may_cross = estimator == Estimator::Chao && size > diversity.observed.size;
            prop_assert!(may_cross || (q0 >= q1 * (1.0 - 1e-7) && q1 >= q2 * (1.0 - 1e-7)), "{point:?}");
        }
        for [before, after] in points.array_windows().map(|pair| pair.map(extract_values)) {
            prop_assert!(
                before.iter().zip(after).all(|(a, b)| b >= a * (1.0 - 1e-7) - 1e-9),
                "{before:?} {after:?}"
            );
        }
        for (asymptote, last) in
            diversity.asymptote.into_iter().flatten().zip(&extract_values(points[points.len() - 1])[2..])
        {
            prop_assert!(
                asymptote.contains(asymptote.value) && asymptote.value >= last * (1.0 - 1e-7),
                "{asymptote:?} {last}"
            );
        }
        for richness in diversity.richness.iter().filter_map(|entry| entry.1.ok()) {
            prop_assert!(
                richness.total_types.low >= observed_types && richness.total_types.contains(richness.total_types.value),
                "{richness:?}"
            );
        }
    }
}
