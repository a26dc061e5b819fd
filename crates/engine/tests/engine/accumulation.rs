//! Tests the accumulation curve, Heaps' exponent, and efforts that are given as amounts.

use std::collections::HashSet;

use proptest::prelude::*;
use unseen_engine::input::{self, Format, Options};
use unseen_engine::{
    AccumulationCurve, AnalysisResult, CensoredTail, EntityKind, Example, Grouping, PositiveNumber, Query,
    Sample, SamplingModel, Session, Settings, Spectrum,
};

use crate::common::{
    assert_near, build_proptest_config, build_sample, build_sample_from_rows, build_spider_sample,
};

fn compute_curve(sample: Sample, sampling_model: Option<SamplingModel>) -> AccumulationCurve {
    let settings = Settings { sampling_model, ..Settings::default() };
    let result = Session::from_samples(sample, vec![]).run(&Query::Accumulation, settings, Grouping::Pooled);
    match result.unwrap().per_sample.remove(0).analysis {
        Some(AnalysisResult::Accumulation(curve)) => curve,
        other => panic!("expected an accumulation curve, got {other:?}"),
    }
}

fn find_total(curve: &AccumulationCurve, size: f64) -> f64 {
    curve.points.iter().find(|point| point.0 == size).unwrap().1
}

/// The expected value is from iNEXT 3.0.2.
#[test]
fn incidence_rarefaction_matches_inext() {
    let mut survey = build_sample(&[9, 5, 3, 2, 0, 2, 1, 0, 1, 0, 0, 2]);
    survey.spectrum = survey.spectrum.with_units(Some(12)).unwrap();
    let curve = compute_curve(survey, None);
    assert_near(find_total(&curve, 5.0), 17.523_989_90, 1e-8);
    assert_eq!((curve.points.len(), curve.points[11], curve.heaps_exponent), (12, (12.0, 25.0), None));
}

/// The expected values are from Python: `set`, `math.comb` and `statistics.linear_regression`.
#[test]
fn ordered_text_follows_reading_order_unless_iid_is_requested() {
    let labels: Vec<usize> = (0..3000).map(|index| (index * index * 7 + index) % (index / 3 + 5)).collect();
    let text: String = labels.iter().map(|label| format!("w{label}\n")).collect();
    let options =
        Options { format: Some(Format::Labels), entity_kind: Some(EntityKind::Words), ..Options::default() };
    let sample = input::read(text.as_bytes(), &options).unwrap().sample;

    let ordered = compute_curve(sample.clone(), None);
    assert_eq!((ordered.is_rarefied, ordered.points.len()), (false, 47));
    for &(size, total) in &ordered.points {
        assert_eq!(labels[..size as usize].iter().collect::<HashSet<_>>().len() as f64, total);
    }
    assert_near(ordered.heaps_exponent.unwrap(), 1.0224107814, 1e-9);

    let rarefied = compute_curve(sample, Some(SamplingModel::Iid));
    assert!(rarefied.is_rarefied);
    assert_near(find_total(&rarefied, 1500.0), 617.92490875, 1e-9);
    assert_near(rarefied.heaps_exponent.unwrap(), 0.6163717673, 1e-9);
}

#[test]
fn optical_duplicates_scale_only_sizes() {
    let plain = compute_curve(build_spider_sample(), None);
    let duplicated = compute_curve(Sample { optical_duplicates: 84, ..build_spider_sample() }, None);
    for (plain, duplicated) in plain.points.iter().zip(&duplicated.points) {
        assert_near(duplicated.0, 1.5 * plain.0, 1e-12);
        assert_eq!(duplicated.1, plain.1);
    }
}

#[test]
fn censored_examples_end_at_their_totals() {
    let shakespeare = compute_curve(Example::Shakespeare.sample(), None);
    assert_eq!(shakespeare.points.last(), Some(&(884_647.0, 31_534.0)));
    assert!(shakespeare.heaps_exponent.is_some());
    assert_eq!(compute_curve(Example::Butterflies.sample(), None).points.last().unwrap().1, 620.0);
}

proptest! {
    #![proptest_config(build_proptest_config(100))]

    /// The reference is Hurlbert's formula, with C(n − x, m)/C(n, m) as a product over m and not over x.
    #[test]
    fn rarefaction_matches_hurlbert(rows in prop::collection::btree_map(1..200_u64, 1..8_u64, 1..8)) {
        let sample = build_sample_from_rows(rows.clone());
        let n = sample.total_size() as f64;
        for (m, total) in compute_curve(sample, None).points {
            let compute_absence = |x: f64| (0..m as u32).map(|i| (1.0 - x / (n - f64::from(i))).max(0.0)).product::<f64>();
            let expected = rows.iter().map(|(&x, &types)| types as f64 * (1.0 - compute_absence(x as f64))).sum();
            assert_near(total, expected, 1e-10);
        }
    }

    #[test]
    fn censoring_changes_totals_by_at_most_one_percent(
        rows in prop::collection::btree_map(1..300_u64, 1..50_u64, 2..30),
        after in 1..100_u64,
    ) {
        let sample = build_sample_from_rows(rows.clone());
        let tail = CensoredTail { after, types: Some(sample.spectrum.count_types_in(after + 1..300)) };
        let known_rows = rows.into_iter().filter(|row| row.0 <= after);
        let censored = Spectrum::new(known_rows, Some(tail), Some(sample.total_size())).unwrap();
        let complete = compute_curve(sample, None);
        for (size, total) in compute_curve(Sample::unordered(censored, EntityKind::Types), None).points {
            assert_near(find_total(&complete, size), total, 0.01);
        }
    }

    #[test]
    fn amount_round_trips_through_effort(size in 1000..1_000_000_000_u64, log_more in 0.0..14.9_f64) {
        let (sample, more) = (build_sample(&[size]), 10_f64.powf(log_more).round());
        let t = sample.compute_effort(PositiveNumber::new(more).unwrap()).unwrap();
        prop_assert_eq!(sample.compute_more(t), more);
    }
}
