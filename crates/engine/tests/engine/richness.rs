//! Compares the richness estimators with vegan 2.7.5, iNEXT 3.0.2 and SpadeR.

use rand_pcg::Pcg64;
use unseen_engine::diversity::{RichnessEstimate, RichnessEstimator};
use unseen_engine::{Sample, UndefinedReason};

use crate::common::community::Community;
use crate::common::{assert_near, build_sample, build_sample_from_rows, build_spider_sample};

fn estimate_richness(
    sample: &Sample,
    estimator: RichnessEstimator,
) -> Result<RichnessEstimate, UndefinedReason> {
    RichnessEstimator::estimate_all(&sample.spectrum)
        .into_iter()
        .find(|entry| entry.0 == estimator)
        .unwrap()
        .1
}

/// Asserts that `expected` is a prefix of [estimate, standard error, lower limit, upper limit].
#[track_caller]
fn assert_richness(sample: &Sample, estimator: RichnessEstimator, expected: &[f64]) {
    let RichnessEstimate { total_types: estimate, standard_error } =
        estimate_richness(sample, estimator).unwrap();
    for (actual, &expected) in
        [estimate.value, standard_error, estimate.low, estimate.high].into_iter().zip(expected)
    {
        // The reference packages print three decimals, and use z = 1.959964.
        assert_near(actual, expected, (6e-4 / expected.max(1.0)).max(5e-5));
    }
}

fn convert_to_incidence(units: u64, sample: Sample) -> Sample {
    Sample { spectrum: sample.spectrum.with_units(Some(units)).unwrap(), ..sample }
}

#[test]
fn abundance_estimators_match_vegan_and_inext() {
    let spiders = build_spider_sample();
    assert_richness(&spiders, RichnessEstimator::Chao1, &[43.893, 14.306, 30.511, 96.971]);
    assert_richness(&spiders, RichnessEstimator::Chao1Corrected, &[39.2]);
    assert_richness(&spiders, RichnessEstimator::Ace, &[48.415229]);
    assert_richness(
        &build_sample_from_rows([(1, 4), (3, 1), (7, 1), (20, 1)]),
        RichnessEstimator::Chao1,
        &[12.824, 6.876, 7.933, 43.352],
    );
}

#[test]
fn abundance_estimators_match_spader() {
    // The first ten rows and the totals (93 species, 448 trees) are those of Barro Colorado Island's first
    // plot.
    let plot = build_sample_from_rows((1..).zip([31, 18, 9, 6, 6, 4, 1, 1, 1, 1]).chain([(16, 14), (18, 1)]));
    assert_richness(&plot, RichnessEstimator::Chao1, &[119.635, 12.553, 104.072, 157.075]);
    assert_richness(&plot, RichnessEstimator::IChao1, &[126.197]);
    assert_richness(&plot, RichnessEstimator::Ace, &[122.849, 11.404, 107.478, 154.537]);
    assert_richness(&plot, RichnessEstimator::Jackknife1, &[123.931, 7.861, 111.943, 143.506]);
    assert_richness(&plot, RichnessEstimator::Jackknife2, &[136.913, 13.596, 117.270, 172.455]);
}

#[test]
fn incidence_estimators_match_vegan_and_spader() {
    let survey = convert_to_incidence(12, build_sample(&[9, 5, 3, 2, 0, 2, 1, 0, 1, 0, 0, 2]));
    assert_richness(&survey, RichnessEstimator::Chao2, &[32.425, 6.553902, 26.677, 57.869]);
    assert_richness(&survey, RichnessEstimator::Jackknife1, &[33.25]);
    assert_richness(&survey, RichnessEstimator::Jackknife2, &[36.962121]);

    let seeds =
        convert_to_incidence(120, build_sample_from_rows([(1, 8), (2, 3), (3, 1), (5, 2), (21, 3), (24, 1)]));
    // For `Chao2Corrected` and `IChao2`, SpadeR's standard errors are not those of the delta method.
    assert_richness(&seeds, RichnessEstimator::Chao2Corrected, &[24.942]);
    assert_richness(&seeds, RichnessEstimator::IChao2, &[30.168]);
    assert_richness(&seeds, RichnessEstimator::Ice, &[29.309, 9.072, 20.841, 63.018]);
    assert_richness(
        &convert_to_incidence(40, build_sample(&[6, 0, 0, 0, 1, 0, 1, 1, 1])),
        RichnessEstimator::Ice,
        &[19.069],
    );
}

#[test]
fn estimates_are_at_least_observed_richness() {
    // The unclamped second-order jackknife is 19 for this sample.
    let even = build_sample(&[1, 20, 15]);
    assert_eq!(
        estimate_richness(&even, RichnessEstimator::Jackknife2)
            .map(|richness| [richness.total_types.value, richness.total_types.low]),
        Ok([36.0; 2])
    );
    assert!(
        estimate_richness(&build_sample(&[0, 2, 1]), RichnessEstimator::Chao1).unwrap().total_types.high
            > 3.0
    );
    assert_eq!(
        estimate_richness(&build_sample_from_rows([(1, 5), (30, 2)]), RichnessEstimator::Ace),
        Err(UndefinedReason::OnlySingletons)
    );
}

#[test]
fn intervals_cover_true_richness_of_even_population() {
    let (community, mut rng) = (Community::from_abundance_rates(&[1.0; 300]), Pcg64::new(2, 0));
    let samples: Vec<Sample> = (0..1000).map(|_| community.draw_sample(500, &mut rng)).collect();
    for estimator in [RichnessEstimator::Chao1, RichnessEstimator::Chao1Corrected, RichnessEstimator::Ace] {
        let covered_count = samples
            .iter()
            .filter(|sample| estimate_richness(sample, estimator).unwrap().total_types.contains(300.0))
            .count();
        assert!((925..=975).contains(&covered_count), "{estimator:?}: {covered_count}");
    }
}
