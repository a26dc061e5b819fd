//! Tests the rate estimate of a single type, and label lookup.

use std::assert_matches;

use proptest::prelude::*;
use unseen_engine::population::compute_poisson_pmf;
use unseen_engine::rate::{Intervals, IntervalsError, Rate};
use unseen_engine::{Example, input};

use crate::common::{analyze_sample, assert_near, build_proptest_config};

fn estimate_rate(counts: &str, lengths: &str) -> Rate {
    Intervals::parse(counts, lengths).unwrap().estimate_rate()
}

/// The expected values are from SciPy's `gamma.ppf`.
#[test]
fn confidence_interval_matches_exact_poisson_interval() {
    for (count, low, high) in [
        ("0", 0.0, 3.688_879_454),
        ("1", 0.025_317_808, 5.571_643_391),
        ("10", 4.795_388_696, 18.390_356_042),
        ("99999", 99_380.155_8, 100_620.741_6),
        ("100001", 99_382.149_6, 100_622.747_8),
    ] {
        assert_near(estimate_rate(count, "").low, low, 1e-8);
        assert_near(estimate_rate(count, "").high, high, 1e-8);
    }
}

#[test]
fn intervals_of_unequal_length_are_pooled() {
    let pooled = estimate_rate("1, 9", "0.1, 9.9");
    assert_eq!((pooled.rate, pooled.high), (1.0, estimate_rate("10", "").high / 10.0));
    assert_eq!(estimate_rate("[4; 6]\n", "2.5").rate, 2.0);
    // The homogeneity test has χ² = 7.2 on two degrees of freedom.
    assert_near(estimate_rate("4 10 16", "").homogeneity_p_value.unwrap(), (-3.6_f64).exp(), 1e-9);
}

#[test]
fn invalid_lists_return_specific_errors() {
    let get_parse_error = |counts, lengths| Intervals::parse(counts, lengths).unwrap_err();
    assert_eq!(get_parse_error("3 -1", ""), IntervalsError::InvalidCount("-1".to_owned()));
    assert_eq!(get_parse_error("3 1.5", ""), IntervalsError::InvalidCount("1.5".to_owned()));
    assert_eq!(get_parse_error("3 1", "1,5 2,5"), IntervalsError::Mismatch { counts: 2, lengths: 4 });
    assert_eq!(get_parse_error(",", ""), IntervalsError::IntervalCount);
    assert_eq!(get_parse_error("1,200 1,350", ""), IntervalsError::AmbiguousCommas("1,200".to_owned()));
    assert_eq!([estimate_rate("120,135,150", "").count, estimate_rate("1, 200", "").count], [405, 201]);
    for length in ["0", "-1", "nan", "inf", "2h"] {
        assert_matches!(get_parse_error("3", length), IntervalsError::InvalidLength(_));
    }
}

#[test]
fn label_lookup_ignores_case_unless_labels_differ_only_by_case() {
    let look_up_count = |data: &str, label| {
        input::read(data.as_bytes(), &input::Options::default()).unwrap().count_label(label).unwrap()
    };
    assert_eq!(look_up_count("Café, he said; the cafe\u{301} isn’t open, and it isn't near.", " CAFÉ, "), 2);
    assert_eq!(look_up_count("Café, he said; the café isn’t open, and it isn't near.", "isn’t"), 2);
    let table = "name,count\nOak,5\noak,2\nAsh,3\n";
    assert_eq!(["Oak", "oak", "OAK", "ash", "elm"].map(|label| look_up_count(table, label)), [5, 2, 7, 3, 0]);
}

#[test]
fn singleton_rate_matches_good_turing_estimate() {
    assert_near(
        analyze_sample(Example::Shakespeare.sample()).estimate_type_rate(1).posterior_mean.unwrap(),
        2.0 * 4343.0 / 14_376.0,
        0.01,
    );
}

proptest! {
    #![proptest_config(build_proptest_config(40))]

    #[test]
    fn confidence_interval_has_at_least_95_percent_coverage(mean in 0.01..40.0) {
        let is_covered = |&count: &usize| {
            (estimate_rate(&count.to_string(), "").low..=estimate_rate(&count.to_string(), "").high)
                .contains(&mean)
        };
        prop_assert!((0..100).filter(is_covered).map(|count| compute_poisson_pmf(count, mean)).sum::<f64>() >= 0.95);
    }
}
