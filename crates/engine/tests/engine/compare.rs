//! Tests the comparison of a new sample with a reference, on published values and on simulated sources.

use std::collections::BTreeMap;

use rand_distr::{Distribution, Uniform, Zipf};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::SeedableRng;
use unseen_engine::compare::{Comparison, ComparisonVerdict, ComparisonWarning, NewSample};
use unseen_engine::input::{self, Format, Input, Options, Reading};
use unseen_engine::{Analysis, Example, SamplingModel, Settings, Size};

use crate::common::{analyze_sample, draw_poisson, draw_rates};

fn read_text(text: &str) -> Reading {
    input::read(text.as_bytes(), &Options::default()).unwrap()
}

fn match_text(reference: &Reading, text: &str) -> NewSample {
    let new = Input::open_like(text.as_bytes(), Some(&reference.schema), Options::default());
    input::read_opened(new, None).unwrap().match_against(Some(reference)).0
}

fn is_significant(comparison: &Comparison) -> bool {
    comparison.verdict == ComparisonVerdict::Different
}

fn analyze_with_model(reference: &Reading, sampling_model: Option<SamplingModel>) -> Analysis {
    Analysis::new(reference.sample.clone(), Settings { sampling_model, ..Settings::default() })
}

/// Returns the verdict on `new`, and asserts that the tests are reported only with a conclusive one.
fn compute_verdict(reference: &str, new: &str, sampling_model: Option<SamplingModel>) -> ComparisonVerdict {
    let reference = read_text(reference);
    let comparison =
        analyze_with_model(&reference, sampling_model).compare_sample(&match_text(&reference, new));
    let is_conclusive =
        matches!(comparison.verdict, ComparisonVerdict::Consistent | ComparisonVerdict::Different);
    assert_eq!([comparison.p.is_some(), !comparison.tests.is_empty()], [is_conclusive; 2]);
    comparison.verdict
}

/// The expected values are from Thisted & Efron (1987).
#[test]
fn expected_counts_for_429_words_match_thisted_and_efron() {
    let poem = NewSample { individuals: Size::new(429).unwrap(), overlap: None };
    let comparison = analyze_sample(Example::Shakespeare.sample()).compare_sample(&poem);
    let first_rows: Vec<String> =
        comparison.expected[..5].iter().map(|types| format!("{types:.2}")).collect();
    assert_eq!(first_rows, ["6.97", "4.21", "3.33", "2.84", "2.53"]);
    assert_eq!((comparison.expected.len(), comparison.p), (100, None));
}

#[test]
fn overlap_groups_types_by_reference_frequency() {
    let count_overlap =
        |reference, new| match_text(&read_text(reference), new).overlap.unwrap().observed[..4].to_vec();
    let text = "The cat saw the dog, and the dog ran off to find a bone.";
    assert_eq!(count_overlap(text, "A dog, a cat\nThe cow"), [1, 2, 1, 1]);
    assert_eq!(count_overlap(text, "word,count\nThe,4\nthe,1\nDog,2\nemu,1\nyak,0\n"), [1, 0, 1, 1]);
    assert_eq!(count_overlap("word,count\nThe,1\nthe,2\nDog,2\n", text), [9, 0, 1, 1]);
    assert_eq!(
        count_overlap("tree,count\nRed oak,3\nAsh,1\n", "tree,count\nred\u{a0}OAK,1\nElm,7\n"),
        [1, 0, 0, 1]
    );
    assert_eq!(match_text(&read_text("5 3 1 1"), text).overlap, None);
}

#[test]
fn new_sample_with_same_header_inherits_reference_schema() {
    let options = Options { count_column: Some("june".to_owned()), ..Options::default() };
    let reference = input::read(&b"tree,may,june\noak,1,2\nash,5,1\n"[..], &options).unwrap();
    assert_eq!(match_text(&reference, "tree,may,june\noak,1,20\nelm,5,10\n").individuals.get(), 30);
    let verse = Input::open_like(
        &b"rose\nrose\n"[..],
        Some(&read_text("It is a rose, he said to me.").schema),
        Options::default(),
    );
    assert_eq!(verse.get_schema().unwrap().format, Format::Text);
}

#[test]
fn unreliable_comparison_reports_caution() {
    let build_table = |name: &str, types: u64, size: u64| -> String {
        (1..=types).map(|rank| format!("{name} sp{rank},{}\n", (size / rank).max(1))).collect()
    };
    let reference = read_text(&build_table("Acer", 200, 300));
    let list_warnings = |new: &str| {
        analyze_sample(reference.sample.clone()).compare_sample(&match_text(&reference, new)).warnings
    };
    assert_eq!(list_warnings(&build_table("Acer", 220, 200).replace(' ', "_")), []);
    assert_eq!(list_warnings(&build_table("A.", 100, 100)), [ComparisonWarning::NoOverlap]);
    assert_eq!(list_warnings(&build_table("Acer", 200, 300)), [ComparisonWarning::Contained]);
    assert_eq!(list_warnings(&build_table("Acer", 220, 1)), [ComparisonWarning::Checklist]);
    assert_eq!(list_warnings(&build_table("Acer", 300, 3000)), [ComparisonWarning::Larger]);
}

#[test]
fn iid_comparison_controls_false_positive_rate_and_detects_change() {
    let mut rng = Pcg64::seed_from_u64(1);
    for t in [0.02, 0.3, 1.0, 10.0] {
        let (mut false_positives, mut true_positives) = ([0; 3], 0);
        for index in 0..100 {
            let mut rates = draw_rates(1 + index % 5, 3000, &mut rng);
            let scale = 8000.0 / rates.iter().sum::<f64>();
            let mut draw_table = |rates: &[f64], relative_size: f64| -> String {
                let rows = rates.iter().enumerate().map(|(type_index, rate)| {
                    format!("w{type_index},{}\n", draw_poisson(rate * scale * relative_size, &mut rng))
                });
                std::iter::once("species,count\n".to_owned()).chain(rows).collect()
            };
            let reference = read_text(&draw_table(&rates, 1.0));
            let analysis = analyze_with_model(&reference, Some(SamplingModel::Iid));
            let null_comparison = analysis.compare_sample(&match_text(&reference, &draw_table(&rates, t)));
            false_positives
                .iter_mut()
                .zip(null_comparison.tests)
                .for_each(|(count, test)| *count += usize::from(test.p < 0.05));
            rates.rotate_left(1000);
            true_positives += usize::from(is_significant(
                &analysis.compare_sample(&match_text(&reference, &draw_table(&rates, t))),
            ));
        }
        assert!(
            false_positives.iter().all(|&count| count <= 10) && true_positives >= 90,
            "{t}: {false_positives:?}, {true_positives}"
        );
    }
}

/// Generates `chapter_count` chapters, each with its own Zipf exponent and one name that is specific to it.
fn generate_chapters(chapter_count: usize, vocabulary_size: f64, rng: &mut Pcg64) -> Vec<String> {
    let generate_chapter = |_| {
        let words = Zipf::new(vocabulary_size, Uniform::new(1.0, 1.2).unwrap().sample(rng)).unwrap();
        let name = Uniform::new(0, 1_000_000).unwrap().sample(rng);
        (0..600)
            .map(
                |index| {
                    if index % 50 == 0 { format!("n{name} ") } else { format!("w{} ", words.sample(rng)) }
                },
            )
            .collect()
    };
    (0..chapter_count).map(generate_chapter).collect()
}

#[test]
fn calibration_controls_false_positive_rate_on_bursty_text() {
    let mut rng = Pcg64::seed_from_u64(1);
    let text = generate_chapters(200, 20_000.0, &mut rng).concat();
    let reference =
        input::read(text.as_bytes(), &Options { format: Some(Format::Text), ..Options::default() }).unwrap();
    let mut count_rejections = |sampling_model, vocabulary_size| {
        let analysis = analyze_with_model(&reference, Some(sampling_model));
        let texts = generate_chapters(60, vocabulary_size, &mut rng);
        texts
            .iter()
            .filter(|text| is_significant(&analysis.compare_sample(&match_text(&reference, text))))
            .count()
    };
    assert!(count_rejections(SamplingModel::Sequential, 20_000.0) <= 6);
    assert!(count_rejections(SamplingModel::Iid, 20_000.0) <= 6);
    assert!(count_rejections(SamplingModel::Sequential, 1e9) >= 54);
}

const TALES: &str = include_str!("../../../render/src/examples/text.txt");
const SAME_AUTHOR: &str = include_str!("../../../render/src/examples/same_author.txt");
const OTHER_AUTHOR: &str = include_str!("../../../render/src/examples/other_author.txt");

#[test]
fn example_passages_get_opposite_verdicts_under_either_sampling_model() {
    for sampling_model in [None, Some(SamplingModel::Iid)] {
        assert_eq!(compute_verdict(TALES, SAME_AUTHOR, sampling_model), ComparisonVerdict::Consistent);
        assert_eq!(compute_verdict(TALES, OTHER_AUTHOR, sampling_model), ComparisonVerdict::Different);
    }
}

#[test]
fn count_table_gives_verdict_only_if_declared_independent() {
    let build_table = |header: &str, text: &str| {
        let mut counts = BTreeMap::new();
        for word in text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()) {
            *counts.entry(word.to_lowercase()).or_insert(0) += 1;
        }
        let rows: String = counts.iter().map(|(word, count)| format!("{word},{count}\n")).collect();
        format!("{header},count\n{rows}")
    };
    for (header, sampling_model, expected) in [
        ("word", None, ComparisonVerdict::Uncalibrated),
        ("word", Some(SamplingModel::Iid), ComparisonVerdict::Uncalibrated),
        ("species", None, ComparisonVerdict::Uncalibrated),
        ("species", Some(SamplingModel::Sequential), ComparisonVerdict::Uncalibrated),
        ("species", Some(SamplingModel::Iid), ComparisonVerdict::Different),
    ] {
        let [reference, new] = [TALES, OTHER_AUTHOR].map(|text| build_table(header, text));
        assert_eq!(
            compute_verdict(&reference, &new, sampling_model),
            expected,
            "{header}, {sampling_model:?}"
        );
    }
}

#[test]
fn short_reference_gives_no_verdict_at_moderate_p_value() {
    let reference = read_text(TALES);
    let analysis = analyze_sample(reference.sample.clone());
    // Each further word of the other author moves the sample away from the reference.
    let comparisons: Vec<Comparison> = (0..=8)
        .map(|step| {
            let words = SAME_AUTHOR
                .split_whitespace()
                .skip(40 * step)
                .chain(OTHER_AUTHOR.split_whitespace().take(40 * step));
            analysis.compare_sample(&match_text(&reference, &words.collect::<Vec<_>>().join(" ")))
        })
        .collect();
    assert!(comparisons.iter().any(|comparison| comparison.verdict == ComparisonVerdict::Borderline));
    assert!(comparisons.iter().filter_map(|comparison| comparison.p).all(|p| !(0.005..0.05).contains(&p)));
}

#[test]
fn short_or_contained_sample_gives_no_verdict() {
    let take_words = |text: &str, count| text.split_whitespace().take(count).collect::<Vec<_>>().join(" ");
    for (reference, new, expected) in [
        (TALES.to_owned(), take_words(OTHER_AUTHOR, 8), ComparisonVerdict::LowPower),
        (TALES.to_owned(), take_words(SAME_AUTHOR, 30), ComparisonVerdict::LowPower),
        (take_words(TALES, 200), SAME_AUTHOR.to_owned(), ComparisonVerdict::LowPower),
        (TALES.to_owned(), take_words(TALES, 400), ComparisonVerdict::Invalid),
    ] {
        assert_eq!(compute_verdict(&reference, &new, None), expected, "{new}");
    }
}
