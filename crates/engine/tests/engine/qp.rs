//! Tests the QP against Clarabel, and its cross-validation on simulated populations.

use proptest::prelude::*;
use rand_pcg::Pcg64;
use rand_pcg::rand_core::SeedableRng;
use unseen_engine::bound::Kernel;
use unseen_engine::qp::{QpInterval, QuadraticProgram};
use unseen_engine::{Analysis, Effort, Example, Method, Mu, Outcome, Settings, UndefinedReason};

use crate::common::{
    analyze_sample, assert_near, build_proptest_config, build_sample, build_sample_from_rows, clarabel,
    compute_outcome, draw_rates, simulate_sample,
};

fn compute_qp_interval(analysis: &Analysis, t: f64) -> QpInterval {
    let Outcome::Interval(interval) = compute_outcome(analysis, Method::Qp, t) else {
        panic!("expected `Outcome::Interval`")
    };
    interval
}

#[test]
fn single_row_upper_bound_matches_closed_form() {
    // At the upper bound all singletons have rates near 0. Maximizing t·η − μ(η − n)²/(2n) gives η = n(1 +
    // t/μ).
    let interval = QuadraticProgram::new(&[400.0], Kernel::Counts).solve_interval(3.0, 60.0);
    assert_near(interval.high, 3.0 * 400.0 * (1.0 + 3.0 / 60.0), 1e-9);
    assert_near(interval.low, 0.0, 1e-9);
}

#[test]
fn explicit_mu_is_used_and_unlimited_effort_is_undefined() {
    let settings = Settings { mu: Mu::new(1000.0).ok(), ..Settings::default() };
    let analysis = Analysis::new(Example::Shakespeare.sample(), settings);
    let counts = analysis.sample().spectrum.collect_first_counts(10);
    assert_near(
        compute_qp_interval(&analysis, 10.0).low,
        clarabel::solve_qp(&counts, 1.0, 10.0, 1000.0, 1500),
        1e-3,
    );
    assert_eq!(
        compute_outcome(&analysis, Method::Qp, f64::INFINITY),
        Outcome::Undefined(UndefinedReason::NeedsFiniteEffort)
    );
}

#[test]
fn tuned_mu_minimizes_score_and_does_not_depend_on_earlier_queries() {
    let analysis = analyze_sample(Example::Shakespeare.sample());
    let regularization_path = analysis.compute_regularization_path(Effort::ONE);
    let trials = regularization_path.tuning.unwrap().trials;
    let best = trials.iter().min_by(|a, b| a.score.total_cmp(&b.score)).unwrap();
    assert_near(compute_qp_interval(&analysis, 1.0).mu, best.multiplier * 14_376_f64.sqrt(), 1e-12);
    assert!(trials.is_sorted_by(|a, b| a.width >= b.width) && best != &trials[0] && best != &trials[8]);
    assert_eq!(
        compute_qp_interval(&analysis, 7.0),
        compute_qp_interval(&analyze_sample(Example::Shakespeare.sample()), 7.0)
    );
    assert_eq!(analyze_sample(build_sample(&[3, 1])).compute_regularization_path(Effort::ONE).tuning, None);
}

#[test]
fn cross_validated_interval_covers_and_is_narrower_than_lp_bounds() {
    let mut rng = Pcg64::seed_from_u64(2);
    let (mut covered_count, mut width_ratios) = (0, Vec::new());
    for index in 0..120 {
        let (t, rates) = ([1.0, 9.0][index / 6 % 2], draw_rates(index % 6, 4000, &mut rng));
        let (sample, truth) = simulate_sample(&rates, 3000.0, t, &mut rng);
        let analysis = analyze_sample(sample);
        let (qp, lp) = (
            compute_qp_interval(&analysis, t),
            compute_outcome(&analysis, Method::Lp, t).to_bounds().unwrap(),
        );
        covered_count += usize::from((qp.low..=qp.high).contains(&truth));
        width_ratios.push((qp.high - qp.low) / (lp.high - lp.low));
    }
    width_ratios.sort_by(f64::total_cmp);
    assert!(
        covered_count >= 102 && width_ratios[60] < 0.75,
        "{covered_count} of 120 covered, median width ratio {}",
        width_ratios[60]
    );
}

#[test]
fn interval_has_positive_width_for_infeasible_spectrum() {
    // The spectrum is a power law with too few singletons to be feasible.
    let rows = (1..=400_u64).map(|x| (x, if x == 1 { 330 } else { 1000 / x }));
    let analysis = analyze_sample(build_sample_from_rows(rows));
    assert!(analysis.diagnose_feasibility().unwrap().min_gamma > 1.0);
    for t in [10.0, 100.0] {
        let qp = compute_qp_interval(&analysis, t);
        assert!(qp.high > 1.3 * qp.low, "{qp:?}");
    }
}

proptest! {
    #![proptest_config(build_proptest_config(40))]

    #[test]
    fn both_bounds_match_clarabel(
        noise in prop::collection::vec(0.7..1.3, 2..12),
        (log_size, decay) in (1.0..4.5, 0.5..2.0),
        (t, multiple) in (0.2..30.0, 0.2..8.0),
    ) {
        let compute_count =
            |(x, noise): (u32, &f64)| (10_f64.powf(log_size) * noise / f64::from(x).powf(decay)).round();
        let counts: Vec<f64> = (1..).zip(&noise).map(compute_count).collect();
        let mu = multiple * t * counts[0].sqrt();
        for sign in [1.0, -1.0] {
            assert_near(
                QuadraticProgram::new(&counts, Kernel::Counts).solve_endpoint(sign, t, mu),
                clarabel::solve_qp(&counts, sign, t, mu, 1500),
                3e-3,
            );
        }
    }
}
