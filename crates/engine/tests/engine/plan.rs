//! Tests that plans invert the forecast, and their intervals on simulated populations.

use std::collections::BTreeMap;

use proptest::prelude::*;
use rand_distr::{Distribution, Exp};
use rand_pcg::Pcg64;
use unseen_engine::diversity::{Estimator, Standardization};
use unseen_engine::plan::{Goal, Plan, Target};
use unseen_engine::{
    Analysis, CensoredTail, Effort, EntityKind, Example, IntervalEstimate, MinFrequency, PositiveNumber,
    Sample, Spectrum, UndefinedReason,
};

use crate::common::calibration::build_level;
use crate::common::{
    analyze_sample, assert_near, build_proptest_config, build_sample, build_sample_from_rows,
    compute_forecast, draw_poisson, draw_rates,
};

fn try_compute_plan(
    analysis: &Analysis,
    goal: Goal,
    amount: Option<f64>,
    r: usize,
) -> Result<Plan, UndefinedReason> {
    analysis.plan(
        Target::new(
            goal,
            amount.map(|value| PositiveNumber::new(value).unwrap()),
            MinFrequency::new(r).unwrap(),
        )
        .unwrap(),
    )
}

fn compute_plan(analysis: &Analysis, goal: Goal, amount: f64, r: usize) -> Plan {
    try_compute_plan(analysis, goal, Some(amount), r).unwrap()
}

fn estimate_at_least(analysis: &Analysis, r: usize, t: f64) -> IntervalEstimate {
    analysis.predict_types_with_min_frequency(MinFrequency::new(r).unwrap(), Effort::new(t).unwrap()).unwrap()
}

#[test]
fn forecast_at_planned_effort_equals_target() {
    let analysis = analyze_sample(Example::Shakespeare.sample());
    let IntervalEstimate { value, low, high } = compute_plan(&analysis, Goal::New, 20_000.0, 1).effort;
    assert_near(compute_forecast(&analysis, value).new, 20_000.0, 1e-9);
    assert_near(compute_forecast(&analysis, low).high, 20_000.0, 1e-9);
    assert_near(compute_forecast(&analysis, high).low, 20_000.0, 1e-9);
    assert_near(compute_plan(&analysis, Goal::Total, 51_534.0, 1).effort.value, value, 1e-9);
    assert_near(
        estimate_at_least(&analysis, 5, compute_plan(&analysis, Goal::Total, 15_000.0, 5).effort.value).value,
        15_000.0,
        1e-9,
    );

    let size = 884_647.0 * (1.0 + compute_plan(&analysis, Goal::Coverage, 0.995, 1).effort.value);
    assert_near(
        analysis
            .compute_hill_numbers(Estimator::Forecast, build_level(Standardization::Size, size))
            .unwrap()
            .coverage
            .value,
        0.995,
        1e-9,
    );

    for r in [1, 3] {
        let t = compute_plan(&analysis, Goal::Yield, 1e-3, r).effort.value;
        let gained =
            estimate_at_least(&analysis, r, t + 1e-3).value - estimate_at_least(&analysis, r, t - 1e-3).value;
        assert_near(gained / (2e-3 * 884_647.0) / 1e-3, 1.0, if r == 1 { 1e-6 } else { 0.01 });
    }
}

#[test]
fn met_target_needs_zero_effort_and_unreachable_target_infinite_effort() {
    let analysis = analyze_sample(Example::Butterflies.sample());
    assert_eq!(compute_plan(&analysis, Goal::Total, 600.0, 1).effort, IntervalEstimate::default());
    let reachable = compute_plan(&analysis, Goal::New, 20.0, 1);
    assert!(reachable.effort.high.is_finite() && reachable.unseen_lower_bound.is_none());
    let unreachable = compute_plan(&analysis, Goal::New, 100_000.0, 1);
    assert!(
        unreachable.effort.low.is_infinite()
            && unreachable.unseen_lower_bound.is_some_and(|types| types < 200.0)
    );
    assert!(
        compute_plan(&analyze_sample(build_sample(&[5, 30, 60, 60, 30])), Goal::Coverage, 1.0, 1)
            .effort
            .value
            .is_infinite()
    );
    assert_eq!(try_compute_plan(&analysis, Goal::New, None, 30), Err(UndefinedReason::NeedsRows(29)));
}

#[test]
fn effort_lower_limit_for_one_new_type_is_waiting_time_quantile() {
    // The discovery probability is 1/200, so the first new type occurs within 5 individuals with probability
    // 1/40.
    let analysis =
        analyze_sample(build_sample_from_rows([(1, 500), (2, 250), (3, 150), (4, 100), (5, 80), (491, 200)]));
    let min_individuals = compute_plan(&analysis, Goal::New, 1.0, 1).effort.low * 100_450.0;
    assert!((4.0..6.0).contains(&min_individuals), "{min_individuals}");
}

#[test]
fn unknown_tail_leaves_total_and_diversity_undefined() {
    let tail = Some(CensoredTail { after: 4, types: None });
    let spectrum = Spectrum::new((1..).zip([900, 400, 250, 180]), tail, Some(50_000)).unwrap();
    let analysis = analyze_sample(Sample::unordered(spectrum, EntityKind::Words));
    assert_eq!(try_compute_plan(&analysis, Goal::Total, None, 1), Err(UndefinedReason::UnknownTail));
    assert_eq!(
        analysis.compute_diversity_curve(Estimator::Chao, Standardization::Size),
        Err(UndefinedReason::UnknownTail)
    );
    assert!(try_compute_plan(&analysis, Goal::New, None, 1).is_ok());
}

#[test]
fn incidence_frequency_cannot_exceed_unit_count() {
    let survey = build_sample(&[30, 12, 8, 9]);
    let analysis =
        analyze_sample(Sample { spectrum: survey.spectrum.with_units(Some(4)).unwrap(), ..survey });
    assert!(estimate_at_least(&analysis, 9, 1.0).value < 1e-6);
    assert!((1.0..9.0).contains(&estimate_at_least(&analysis, 8, 1.0).value));

    let saturated = Spectrum::complete([(1, 9), (2, 4), (45, 300)]).unwrap().with_units(Some(45)).unwrap();
    assert!(
        estimate_at_least(&analyze_sample(Sample::unordered(saturated, EntityKind::Species)), 100, 1.0).value
            < 1e-6
    );
}

#[test]
fn min_frequency_forecast_is_accurate_and_covers_true_value() {
    let (mut rng, mut covered_count, mut error) = (Pcg64::new(3, 0), 0, 0.0);
    for trial_index in 0..60 {
        let (rates, r, t) = (draw_rates(trial_index % 4, 2000, &mut rng), [2, 5, 10][trial_index % 3], 4.0);
        let scale = 4000.0 / rates.iter().sum::<f64>();
        let (mut rows, mut truth) = (BTreeMap::new(), 0.0);
        for rate in rates {
            let count = draw_poisson(rate * scale, &mut rng);
            *rows.entry(count).or_insert(0) += 1;
            truth += f64::from(count + draw_poisson(rate * scale * t, &mut rng) >= r as u64);
        }
        let estimate = estimate_at_least(&analyze_sample(build_sample_from_rows(rows)), r, t);
        covered_count += usize::from(estimate.contains(truth));
        error += (estimate.value / truth).ln().abs() / 60.0;
    }
    assert!(covered_count >= 53 && error < 0.04, "{covered_count} of 60, with an error of {error}");
}

#[test]
fn effort_interval_covers_simulated_waiting_time() {
    let (mut rng, mut covered_count) = (Pcg64::new(4, 0), 0);
    for trial_index in 0..200 {
        let rates = draw_rates(trial_index % 4, 1500, &mut rng);
        let (scale, mut rows, mut waiting_times) =
            (2000.0 / rates.iter().sum::<f64>(), BTreeMap::new(), vec![]);
        for rate in rates.iter().map(|rate| rate * scale) {
            match draw_poisson(rate, &mut rng) {
                0 => waiting_times.push(Exp::new(rate).unwrap().sample(&mut rng)),
                count => *rows.entry(count).or_insert(0) += 1,
            }
        }
        waiting_times.sort_by(f64::total_cmp);
        covered_count += usize::from(
            compute_plan(&analyze_sample(build_sample_from_rows(rows)), Goal::New, 200.0, 1)
                .effort
                .contains(waiting_times[199]),
        );
    }
    assert!((182..=198).contains(&covered_count), "{covered_count} of 200");
}

proptest! {
    #![proptest_config(build_proptest_config(120))]

    #[test]
    fn plan_intervals_are_ordered(
        counts in prop::collection::vec(prop_oneof![0..3_u64, 0..300_u64, 0..1_000_000_000_u64], 1..7),
        units in prop::option::weighted(0.3, 7..50_u64),
        goal in prop::sample::select(&Goal::ALL[..]),
        r in prop_oneof![Just(1_usize), 2..=MinFrequency::MAX],
    ) {
        prop_assume!(counts.iter().sum::<u64>() > 1);
        let sample = build_sample(&counts);
        let analysis =
            analyze_sample(Sample { spectrum: sample.spectrum.with_units(units).unwrap(), ..sample });
        let plan = try_compute_plan(&analysis, goal, None, r).unwrap();
        prop_assert!(
            plan.target > 0.0 && plan.effort.low >= 0.0 && plan.effort.contains(plan.effort.value),
            "{plan:?}"
        );
        for (_, estimate) in plan.curve {
            prop_assert!(
                estimate.low >= 0.0 && estimate.contains(estimate.value) && estimate.high.is_finite(),
                "{estimate:?}"
            );
        }
    }
}
