//! Tests the fitted models and the joint frequency table on simulated populations.

use proptest::prelude::*;
use rand_distr::{Distribution, Gamma};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::SeedableRng;
use unseen_engine::population::{Atom, compute_discovery_probability, compute_poisson_pmf};
use unseen_engine::{Effort, Example, Method, Models, Outcome, Sample, UndefinedReason};

use crate::common::{
    analyze_sample, assert_near, build_proptest_config, build_sample, build_sample_from_rows,
    compute_outcome, draw_poisson, draw_rates, simulate_sample,
};

fn build_effort(t: f64) -> Effort {
    Effort::new(t).unwrap()
}

fn fit_models(rates: &[f64], rng: &mut Pcg64) -> Models {
    analyze_sample(simulate_sample(rates, rates.iter().sum(), 1.0, rng).0).fit_models(Effort::ONE)
}

fn estimate_new_types(sample: Sample, method: Method, t: f64) -> f64 {
    compute_outcome(&analyze_sample(sample), method, t).point_estimate().unwrap()
}

#[test]
fn negative_binomial_fit_recovers_gamma_population() {
    let mut rng = Pcg64::seed_from_u64(1);
    for (shape, scale) in [(0.3, 8.0), (1.0, 2.0), (4.0, 0.5)] {
        let rates: Vec<f64> = Gamma::new(shape, scale).unwrap().sample_iter(&mut rng).take(200_000).collect();
        let fit = fit_models(&rates, &mut rng).negative_binomial.unwrap();
        assert_near(fit.alpha, shape, 0.04);
        assert_near(fit.q, scale / (1.0 + scale), 0.01);
        assert_near(
            fit.predict_new_types(5.0),
            rates.iter().map(|&rate| compute_discovery_probability(rate, 5.0)).sum(),
            0.03,
        );
        // The density is that of the gamma distribution, scaled so that it integrates to the number of types.
        let types: f64 =
            (-4000..100).map(|step| fit.compute_density((f64::from(step) / 10.0).exp()) / 10.0).sum();
        assert_near(types, 200_000.0, 0.05);
    }
}

#[test]
fn negative_binomial_fit_has_log_series_as_limit() {
    let log_series =
        build_sample_from_rows((1..=40).map(|x| (x, (1e12 * 0.9_f64.powi(x as i32) / x as f64) as u64)));
    let expected = 1e12 * (1.0 + 0.9 * 10.0_f64).ln();
    assert_near(estimate_new_types(log_series, Method::NegativeBinomial, 10.0), expected, 1e-6);
}

/// The expected values are from SciPy's Nelder–Mead on the same likelihood.
#[test]
fn negative_binomial_fit_to_shakespeare_has_no_asymptote() {
    let analysis = analyze_sample(Example::Shakespeare.sample());
    let fit = analysis.fit_models(build_effort(10.0)).negative_binomial.unwrap();
    assert_near(fit.alpha, -0.3973, 1e-4);
    assert_near(fit.q, 0.9912, 1e-4);
    assert_near(fit.predict_new_types(10.0), 57_841.0, 1e-4);
    assert_eq!(
        compute_outcome(&analysis, Method::NegativeBinomial, f64::INFINITY),
        Outcome::Undefined(UndefinedReason::InfiniteRichness)
    );
    let filtered = analyze_sample(build_sample(&[0, 5, 3]));
    assert_eq!(
        compute_outcome(&filtered, Method::NegativeBinomial, 1.0),
        Outcome::Undefined(UndefinedReason::NeedsSingletons)
    );
}

#[test]
fn discrete_model_recovers_two_atoms() {
    let mut rng = Pcg64::seed_from_u64(1);
    for truth in [[(0.5, 300_000), (6.0, 50_000)], [(2.0, 100_000), (15.0, 100_000)]] {
        let rates: Vec<f64> = truth.iter().flat_map(|&(rate, types)| vec![rate; types]).collect();
        let fit = fit_models(&rates, &mut rng).discrete;
        for (rate, types) in truth {
            // Sampling noise can split an atom in two, so nearby atoms are summed.
            let iter_nearby_atoms = || fit.atoms.iter().filter(|atom| (atom.rate / rate).ln().abs() < 0.7);
            let fitted_types: f64 = iter_nearby_atoms().map(|atom| atom.types).sum();
            assert_near(fitted_types, types as f64, 0.05);
            assert_near(
                iter_nearby_atoms().map(|atom| atom.rate * atom.types).sum::<f64>() / fitted_types / rate,
                1.0,
                0.05,
            );
        }
        assert_near(
            fit.predict_new_types(3.0),
            rates.iter().map(|&rate| compute_discovery_probability(rate, 3.0)).sum(),
            0.05,
        );
    }
}

#[test]
fn joint_frequency_table_matches_simulation() {
    let mut rng = Pcg64::seed_from_u64(1);
    for (shape, t) in [(1, 0.5), (2, 1.0), (3, 2.0), (4, 1.0)] {
        let rates = draw_rates(shape, 50_000, &mut rng);
        let scale = 100_000.0 / rates.iter().sum::<f64>();
        let (mut table, mut rows) = ([[0.0; 7]; 6], std::collections::BTreeMap::new());
        for rate in rates {
            let [a, b] = [1.0, t].map(|relative_size| draw_poisson(rate * scale * relative_size, &mut rng));
            *rows.entry(a).or_insert(0) += 1;
            table.get_mut(a as usize).into_iter().for_each(|row| row[b.min(6) as usize] += 1.0);
        }
        // The tolerance adds the estimation error, which grows with t, to the simulation's noise.
        let relative_tolerance = 0.05 * t;
        let estimates =
            analyze_sample(build_sample_from_rows(rows)).compute_joint_frequencies(build_effort(t)).table;
        assert_eq!(estimates[0][0], None);
        for (estimate, simulated) in estimates.concat().into_iter().zip(table.concat()).skip(1) {
            let estimate = estimate.unwrap();
            assert!(
                (estimate - simulated).abs() < 5.0 * estimate.sqrt() + 3.0 + relative_tolerance * estimate,
                "shape {shape}: expected {simulated}, got {estimate}"
            );
        }
    }
}

#[test]
fn discovery_probability_interval_covers_missing_mass() {
    let mut rng = Pcg64::seed_from_u64(1);
    let is_covered = |&index: &usize| {
        let rates = draw_rates(index % 6, 1000, &mut rng);
        let total: f64 = rates.iter().sum();
        let counts: Vec<u64> =
            rates.iter().map(|rate| draw_poisson(1500.0 * rate / total, &mut rng)).collect();
        let missing_mass: f64 =
            rates.iter().zip(&counts).filter(|(_, count)| **count == 0).map(|(rate, _)| rate / total).sum();
        let rows = (1..2000).map(|x| (x, counts.iter().filter(|&&count| count == x).count() as u64));
        let probability = analyze_sample(build_sample_from_rows(rows))
            .compute_joint_frequencies(Effort::INFINITE)
            .discovery_probability;
        (probability.low..=probability.high).contains(&missing_mass)
    };
    assert!((182..=198).contains(&(0..200).filter(is_covered).count()));
}

fn sum_over_atoms(atoms: &[Atom], term: impl Fn(f64) -> f64) -> f64 {
    atoms.iter().map(|atom| atom.types * term(atom.rate)).sum()
}

proptest! {
    #![proptest_config(build_proptest_config(60))]

    /// At the maximum likelihood estimate, adding mass at any allowed rate decreases the likelihood.
    #[test]
    fn discrete_model_satisfies_optimality_condition(seed in 0..1000_u64, shape in 0..6_usize) {
        let mut rng = Pcg64::seed_from_u64(seed);
        let analysis =
            analyze_sample(simulate_sample(&draw_rates(shape, 2000, &mut rng), 3000.0, 1.0, &mut rng).0);
        let (fit, spectrum) = (analysis.fit_models(Effort::ONE).discrete, &analysis.sample().spectrum);
        for rate in (0..40).map(|step| fit.min_rate * 1.3_f64.powi(step)).filter(|&rate| rate < 8.0) {
            let gradient_term = |x: usize| {
                spectrum.get_count(x as u64) as f64 * compute_poisson_pmf(x, rate)
                    / sum_over_atoms(&fit.atoms, |atom_rate| compute_poisson_pmf(x, atom_rate))
            };
            prop_assert!(
                (1..=40).map(gradient_term).sum::<f64>() < 1.02 * (1.0 - compute_poisson_pmf(0, rate)),
                "{rate}: {fit:?}"
            );
        }
    }

    #[test]
    fn extremal_measures_attain_bounds_and_satisfy_constraints(
        counts in prop::collection::vec(0..500_u64, 10),
        t in 0.2..50.0,
    ) {
        let analysis = analyze_sample(build_sample_from_rows((1..).zip(counts.iter().map(|n| n + 1))));
        let (models, bounds) =
            (analysis.fit_models(build_effort(t)), compute_outcome(&analysis, Method::Lp, t).to_bounds().unwrap());
        for (extremal, bound) in [(models.lower_extremal_measure.unwrap(), bounds.low), (models.upper_extremal_measure.unwrap(), bounds.high)]
        {
            assert_near(
                sum_over_atoms(&extremal.atoms, |rate| compute_discovery_probability(rate, t))
                    + t * extremal.zero_rate_singletons,
                bound,
                2e-3,
            );
            let singletons = sum_over_atoms(&extremal.atoms, |rate| compute_poisson_pmf(1, rate)) + extremal.zero_rate_singletons;
            prop_assert!(
                (singletons - models.observed[0]).abs() < 1.01 * bounds.gamma * models.observed[0].sqrt()
            );
        }
    }
}
