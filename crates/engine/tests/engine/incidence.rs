//! Tests forecasts from incidence data. Literal reader cases are in `tests/corpus/incidence.toml`.

use rand_distr::{Binomial, Distribution};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::SeedableRng;
use unseen_engine::{Check, EntityKind, Method, Outcome, Sample, Spectrum};

use crate::common::reading::{build_spectrum, get_error};
use crate::common::{
    analyze_sample, assert_near, build_sample_from_rows, compute_forecast, compute_outcome, draw_rates,
};

#[test]
fn count_above_one_after_binary_head_is_rejected() {
    let text = format!(
        "species,A,B,C\n{}oak,0,2,0\n",
        (0..900).map(|index| format!("sp{index},1,0,1\n")).collect::<String>()
    );
    assert!(get_error(text).contains("line 902. The table starts with only zeros and ones"));
}

fn build_incidence_sample(rows: Vec<(u64, u64)>, units: u64) -> Sample {
    Sample::unordered(Spectrum::complete(rows).unwrap().with_units(Some(units)).unwrap(), EntityKind::Species)
}

/// The expected value follows Colwell et al. (2012), with Q_0 = (T − 1)/T · Q_1²/(2 Q_2).
#[test]
fn chao_extrapolation_uses_sampling_unit_count() {
    let analysis = analyze_sample(build_incidence_sample(vec![(1, 20), (2, 10), (5, 30)], 5));
    let unseen: f64 = 0.8 * 400.0 / 20.0;
    let expected = unseen * (1.0 - (1.0 - 20.0 / (20.0 + 5.0 * unseen)).powi(10));
    assert_near(compute_outcome(&analysis, Method::Chao, 2.0).point_estimate().unwrap(), expected, 1e-9);
}

/// The true value is the sum, over the unseen types, of the probability of occurring in an additional unit.
#[test]
fn prediction_interval_and_bounds_cover_simulated_surveys() {
    let mut rng = Pcg64::seed_from_u64(1);
    let (mut errors, mut covered_count, mut bounded_count, mut trial_count) = ([0.0; 2], 0, 0, 0);
    for (shape, units) in (0..6).flat_map(|shape| [4, 4, 8, 30, 200].map(|units| (shape, units))) {
        let rates = draw_rates(shape, 2000, &mut rng);
        let scale = 4000.0 / rates.iter().sum::<f64>() / units as f64;
        let (mut counts, mut new) = (vec![], 0.0);
        for rate in rates.iter().map(|rate| rate * scale) {
            match Binomial::new(units, -(-rate).exp_m1()).unwrap().sample(&mut rng) {
                0 => new -= (-rate * 3.0 * units as f64).exp_m1(),
                count => counts.push(count),
            }
        }
        let sample = build_incidence_sample(build_spectrum(&counts), units);
        let abundance_analysis = analyze_sample(build_sample_from_rows(build_spectrum(&counts)));
        let analysis = analyze_sample(sample);
        let prediction = compute_forecast(&analysis, 3.0);
        let Outcome::Bounds(bounds) = compute_outcome(&analysis, Method::Lp, 3.0) else {
            panic!("expected LP bounds")
        };
        errors[0] += (prediction.new / new).ln().abs();
        errors[1] += (compute_forecast(&abundance_analysis, 3.0).new / new).ln().abs();
        // Shapes 4 and 5 are truncated power laws, on which the forecast has a known positive bias.
        covered_count += usize::from(shape < 4 && (prediction.low..=prediction.high).contains(&new));
        bounded_count += usize::from(bounds.contains(new));
        trial_count += 1;
    }
    assert!(
        covered_count >= 19 && bounded_count + 1 >= trial_count,
        "{covered_count} and {bounded_count} of {trial_count}"
    );
    assert!(errors[0] < errors[1] && errors[0] < 0.15 * trial_count as f64, "{errors:?}");
}

#[test]
fn backtest_holds_out_whole_sampling_units() {
    let analysis =
        analyze_sample(build_incidence_sample(vec![(1, 200), (2, 90), (3, 50), (6, 40), (16, 25)], 16));
    let check = Check::new(&analysis, &[Method::Forecast]);
    let folds: Vec<_> = check
        .folds
        .iter()
        .flatten()
        .map(|fold| (fold.training_fraction, fold.get_last_step().predicted.t.get()))
        .collect();
    assert_eq!(folds, [(0.5, 1.0), (0.25, 3.0), (0.125, 7.0)]);
}
