//! Tests the sequence summary of ordered input, and its use by the forecast and the backtest.

use std::assert_matches;
use std::collections::{HashMap, HashSet};

use proptest::prelude::*;
use rand_distr::{Distribution, Zipf};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::SeedableRng;
use unseen_engine::input::{self, Format, Options};
use unseen_engine::{
    Analysis, Check, DataDiagnostic, Example, FoldSkipReason, Method, Order, Sample, SamplingModel, Seed,
    SequenceSummary, Settings,
};

use crate::common::{
    analyze_sample, assert_near, build_proptest_config, build_sample, build_sample_from_rows,
    compute_forecast, compute_outcome,
};

/// Generates `length` word ids. Every third word is drawn from a topic, which changes every `topic_length`
/// words.
fn generate_words(length: usize, topic_length: usize, seed: u64) -> Vec<u64> {
    let mut rng = Pcg64::seed_from_u64(seed);
    let (general, topical) = (Zipf::new(50_000.0, 1.1).unwrap(), Zipf::new(400.0, 1.1).unwrap());
    let draw_word = |index: usize| match index % 3 {
        0 => 100_000 * (1 + index / topic_length) as u64 + topical.sample(&mut rng) as u64,
        _ => general.sample(&mut rng) as u64,
    };
    (0..length).map(draw_word).collect()
}

fn read_words(words: &[u64], format: Format) -> Sample {
    let text: String = words.iter().map(|word| format!("w{word}\n")).collect();
    input::read(text.as_bytes(), &Options { format: Some(format), ..Options::default() }).unwrap().sample
}

fn get_sequence_summary(sample: &Sample) -> &SequenceSummary {
    let Order::Known(sequence) = &sample.order else {
        panic!("expected `Order::Kept`, got {:?}", sample.order)
    };
    sequence
}

fn count_types(words: &[u64]) -> u64 {
    words.iter().collect::<HashSet<_>>().len() as u64
}

fn analyze_as_iid(sample: Sample) -> Analysis {
    Analysis::new(sample, Settings { sampling_model: Some(SamplingModel::Iid), ..Settings::default() })
}

fn list_diagnostics(sample: Sample) -> Vec<DataDiagnostic> {
    analyze_sample(sample).build_report(&[], &[]).diagnostics
}

#[test]
fn block_counts_match_direct_partition() {
    let words = generate_words(6 * 2048, 700, 1);
    let mut block_counts_by_word = HashMap::new();
    for word in words.chunks(2048).flat_map(|block| block.iter().collect::<HashSet<_>>()) {
        *block_counts_by_word.entry(word).or_insert(0) += 1;
    }
    let expected: Vec<u64> = (1..=6)
        .map(|x| block_counts_by_word.values().filter(|&&blocks| blocks == x).count() as u64)
        .collect();
    for format in [Format::Text, Format::Labels] {
        assert_eq!(get_sequence_summary(&read_words(&words, format)).blocks().counts, expected);
    }
}

#[test]
fn sequential_model_improves_forecast_under_topic_drift() {
    let words = generate_words(220_000, 1000, 2);
    let prefix = read_words(&words[..20_000], Format::Text);
    assert_matches!(list_diagnostics(prefix.clone())[..], [DataDiagnostic::Clustered(_), ..]);
    for t in [1, 10] {
        let truth = (count_types(&words[..20_000 * (1 + t)]) - prefix.spectrum.types()) as f64;
        let (sequential, iid) = (analyze_sample(prefix.clone()), analyze_as_iid(prefix.clone()));
        let (prediction, iid_prediction) =
            (compute_forecast(&sequential, t as f64), compute_forecast(&iid, t as f64));
        assert!(
            (prediction.low..=prediction.high).contains(&truth) && iid_prediction.high < truth,
            "{truth}: {prediction:?}, {iid_prediction:?}"
        );
        let bounds = compute_outcome(&sequential, Method::Lp, t as f64).to_bounds().unwrap();
        assert!(bounds.low < prediction.new && bounds.high.is_infinite());
    }
}

#[test]
fn sampling_models_agree_without_drift() {
    let sample = read_words(&generate_words(60_000, usize::MAX, 3), Format::Text);
    assert_eq!(list_diagnostics(sample.clone()), []);
    let (sequential, iid) = (analyze_sample(sample.clone()), analyze_as_iid(sample));
    assert_near(compute_forecast(&sequential, 1.0).new, compute_forecast(&iid, 1.0).new, 0.02);
    assert_near(compute_forecast(&sequential, 10.0).new, compute_forecast(&iid, 10.0).new, 0.1);
}

#[test]
fn consecutive_duplicates_do_not_change_forecast() {
    let original = generate_words(6000, usize::MAX, 7);
    let duplicated: Vec<u64> = original.iter().flat_map(|&word| [word; 2]).collect();
    let [original, duplicated] =
        [original, duplicated].map(|words| analyze_sample(read_words(&words, Format::Labels)));
    let (expected, actual) = (compute_forecast(&original, 10.0), compute_forecast(&duplicated, 10.0));
    assert_near(actual.new, expected.new, 1e-6);
    assert_near(actual.high, expected.high, 1e-6);
}

#[test]
fn localized_rare_types_give_diagnostic_and_wide_interval() {
    let analyze_rare_positions = |is_rare: fn(u64) -> bool| {
        let words: Vec<u64> =
            (0..3000).map(|index| if is_rare(index) { 100 + index } else { index % 21 }).collect();
        let sample = read_words(&words, Format::Labels);
        let prediction = compute_forecast(&analyze_sample(sample.clone()), 1.0);
        (
            list_diagnostics(sample).contains(&DataDiagnostic::OverdispersedBlocks),
            prediction.high / prediction.low,
        )
    };
    assert_matches!(analyze_rare_positions(|index| index % 10 == 0), (false, ..1.6));
    assert_matches!(analyze_rare_positions(|index| index < 300), (true, 10.0..));
}

/// With two exact rows, the lower bound is Chao's (1987) bound for incidence, (B−1)/B · Q_1²/(2·Q_2).
#[test]
fn block_lower_bound_from_two_exact_rows_equals_chao2() {
    let sample = read_words(&generate_words(9000, 1000, 4), Format::Text);
    let [uniques, duplicates] = [0, 1].map(|row| get_sequence_summary(&sample).blocks().counts[row] as f64);
    let settings = Settings { terms: "2".parse().ok(), gamma: "0".parse().ok(), ..Settings::default() };
    let lower_bound =
        compute_outcome(&Analysis::new(sample, settings), Method::Lp, f64::INFINITY).to_bounds().unwrap().low;
    assert_near(lower_bound, 5.0 / 6.0 * uniques * uniques / (2.0 * duplicates), 1e-5);
}

#[test]
fn sorted_input_is_detected_and_treated_as_unordered() {
    let mut words = generate_words(5000, 1000, 5);
    let counts_only = build_sample_from_rows(read_words(&words, Format::Labels).spectrum.rows().to_vec());
    for run_count in [3, 1] {
        words.chunks_mut(5000_usize.div_ceil(run_count)).for_each(<[u64]>::sort);
        let sorted = read_words(&words, Format::Labels);
        assert!(list_diagnostics(sorted.clone()).contains(&DataDiagnostic::Sorted));
        assert_eq!(
            compute_forecast(&analyze_sample(sorted), 10.0),
            compute_forecast(&analyze_sample(counts_only.clone()), 10.0)
        );
    }
    // A dominant label produces long runs in random order too, so this input must not be classified as
    // sorted.
    let dominated: Vec<u64> = (0..2000).map(|index| if index % 50 == 0 { index } else { 0 }).collect();
    get_sequence_summary(&read_words(&dominated, Format::Labels));
}

#[test]
fn backtest_of_text_equals_forecast_from_prefix() {
    let words = generate_words(30_000, 1000, 6);
    let check = Check::new(&analyze_sample(read_words(&words, Format::Text)), &[Method::Forecast]);
    for (fold, length) in check.folds.iter().zip([16_384, 8192, 4096]) {
        let (fold, prefix) = (fold.as_ref().unwrap(), &words[..length]);
        for step in &fold.steps {
            let step_prefix = &words[..(fold.compute_observed_fraction(step) * 30_000.0).round() as usize];
            assert_eq!(step.actual, (count_types(step_prefix) - count_types(prefix)) as f64);
        }
        let prefix_forecast = compute_forecast(
            &analyze_sample(read_words(prefix, Format::Text)),
            (30_000 - length) as f64 / length as f64,
        );
        assert_eq!(fold.get_last_step().predicted.prediction(), Some(prefix_forecast));
    }
}

/// A random subsample of the fraction p misses Σ n_x (1−p)^x types in expectation.
#[test]
fn random_subsamples_are_seeded_and_miss_expected_type_count() {
    let run_backtest = |seed| {
        let settings = Settings { seed: Seed::new(seed).unwrap(), ..Settings::default() };
        Check::new(&Analysis::new(Example::Shakespeare.sample(), settings), &[])
    };
    assert_eq!(run_backtest(7), run_backtest(7));
    assert_ne!(run_backtest(7), run_backtest(8));
    let (checks, spectrum): (Vec<_>, _) =
        ((0..50).map(run_backtest).collect(), Example::Shakespeare.sample().spectrum);
    for (index, fraction) in [0.5_f64, 0.25, 0.125].into_iter().enumerate() {
        let missed: f64 =
            checks.iter().map(|check| check.folds[index].as_ref().unwrap().get_last_step().actual).sum();
        let expected: f64 =
            spectrum.rows().iter().map(|&(x, n)| n as f64 * (1.0 - fraction).powi(x as i32)).sum();
        assert_near(missed / 50.0, expected, 0.003);
    }
}

#[test]
fn skipped_fold_reports_reason() {
    let compute_folds = |sample| Check::new(&analyze_sample(sample), &Method::ALL).folds;
    assert_eq!(compute_folds(build_sample(&[1])), vec![Err(FoldSkipReason::TooSmall); 3]);
    assert_matches!(
        compute_folds(Example::Butterflies.sample())[..],
        [Ok(_), _, Err(FoldSkipReason::Censored)]
    );
}

proptest! {
    #![proptest_config(build_proptest_config(60))]

    #[test]
    fn arbitrary_sequence_stores_prefix_spectra_and_gives_concave_forecast(
        length in 128..5000_usize, topic_length in 20..3000_usize, seed: u64,
    ) {
        let words = generate_words(length, topic_length, seed);
        let sample = read_words(&words, Format::Labels);
        for prefix in get_sequence_summary(&sample).prefixes() {
            let prefix_words = &words[..prefix.spectrum.individuals() as usize];
            prop_assert_eq!(&prefix.spectrum, &read_words(prefix_words, Format::Labels).spectrum);
        }
        let analysis = analyze_sample(sample);
        let [a, b, c, d] = [1.0, 2.0, 3.0, 1000.0].map(|t| compute_forecast(&analysis, t).new);
        prop_assert!(a >= b - a && b - a >= c - b && c - b >= (d - c) / 997.0 && d >= c);
    }

    #[test]
    fn subsample_and_held_out_types_sum_to_total(
        rows in prop::collection::btree_map(1..2000_u64, prop_oneof![1..9_u64, 1..100_000_000_000_u64], 1..12),
    ) {
        let sample = build_sample_from_rows(rows);
        for fold in Check::new(&analyze_sample(sample.clone()), &[]).folds.iter().flatten() {
            prop_assert_eq!(fold.types + fold.get_last_step().actual as u64, sample.spectrum.types());
            prop_assert!((fold.compute_observed_fraction(fold.get_last_step()) - 1.0).abs() < 1e-9);
        }
    }
}
