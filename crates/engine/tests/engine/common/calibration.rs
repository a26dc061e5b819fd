//! Measures the empirical coverage of the diversity confidence intervals, and the false positive rate of
//! comparisons between samples from one population.

use rand_pcg::Pcg64;
use unseen_engine::diversity::{Estimator, Level, Standardization, choose_common_level};
use unseen_engine::{Analysis, PositiveNumber, Settings};

use super::community::{Community, draw_rates};

/// The evaluated sizes, as multiples of the sample size.
pub const SIZE_MULTIPLES: [f64; 4] = [0.25, 1.0, 2.0, 10.0];

/// Fractions of the trials. An array of three values is indexed by the Hill order q.
#[derive(Debug, Default)]
pub struct CalibrationRates {
    /// For each of [`SIZE_MULTIPLES`], the empirical coverage of the intervals for sample coverage, q0, q1
    /// and q2.
    pub coverage_by_size: [[f64; 4]; SIZE_MULTIPLES.len()],
    /// The empirical coverage at the expected sample coverage of the observed size.
    pub coverage_at_sample_coverage: [f64; 3],
    /// The empirical coverage of the intervals for the asymptotic q1 and q2.
    pub asymptote_coverage: [f64; 2],
    /// The rate of significant differences between samples of sizes n and 3n, at the default size and at the
    /// default sample coverage.
    pub false_positive_rates: [[f64; 3]; 2],
}

/// Returns the standardization level `value`, which is a size or a sample coverage according to `basis`.
pub fn build_level(standardization: Standardization, value: f64) -> Level {
    Level::new(standardization, PositiveNumber::new(value).unwrap()).unwrap()
}

/// Runs `trial_count` trials for each combination of `shapes` and `designs`, whose items are (types,
/// individuals). If `units` is set, the samples are incidence data from that number of sampling units.
pub fn measure_calibration(
    estimator: Estimator,
    shapes: &[usize],
    designs: &[(usize, u64)],
    units: Option<u64>,
    trial_count: usize,
) -> CalibrationRates {
    let (mut rng, mut rates) = (Pcg64::new(6, 0), CalibrationRates::default());
    let trial_weight = 1.0 / (shapes.len() * designs.len() * trial_count) as f64;
    let record_event = |rate: &mut f64, has_occurred: bool| *rate += trial_weight * f64::from(has_occurred);
    for (&shape, &(types, individuals)) in
        shapes.iter().flat_map(|shape| designs.iter().map(move |design| (shape, design)))
    {
        let weights = draw_rates(shape, types, &mut rng);
        let (community, n) = match units {
            Some(units) => (Community::from_incidence_rates(&weights, (individuals / units) as f64), units),
            None => (Community::from_abundance_rates(&weights), individuals),
        };
        let sizes = SIZE_MULTIPLES.map(|multiple| (multiple * n as f64) as u64);
        let truths = sizes.map(|m| (community.compute_coverage(m), community.compute_hill_numbers(m)));
        let true_asymptotes = community.compute_asymptotes();
        for _ in 0..trial_count {
            let [smaller, larger] = [n, 3 * n]
                .map(|size| Analysis::new(community.draw_sample(size, &mut rng), Settings::default()));
            for ((m, (true_coverage, true_hill)), coverage_rates) in
                sizes.iter().zip(truths).zip(&mut rates.coverage_by_size)
            {
                let estimate = smaller
                    .compute_hill_numbers(estimator, build_level(Standardization::Size, *m as f64))
                    .unwrap();
                record_event(
                    &mut coverage_rates[0],
                    estimate.coverage.contains(true_coverage) || true_coverage > 1.0 - 1e-9,
                );
                let is_above_lower = |q: usize| {
                    estimate.orders[q].unwrap().map(|value| value * (1.0 - 1e-9)).low <= true_hill[q]
                };
                (0..3).for_each(|q| {
                    record_event(
                        &mut coverage_rates[q + 1],
                        is_above_lower(q) && true_hill[q] <= estimate.orders[q].unwrap().high * (1.0 + 1e-9),
                    )
                });
            }
            let (true_coverage, true_hill) = truths[1];
            let estimate = smaller
                .compute_hill_numbers(estimator, build_level(Standardization::Coverage, true_coverage));
            let is_covered =
                |q: usize| estimate.is_ok_and(|estimate| estimate.orders[q].unwrap().contains(true_hill[q]));
            (0..3).for_each(|q| record_event(&mut rates.coverage_at_sample_coverage[q], is_covered(q)));

            let asymptotes = smaller
                .diversity(estimator, Standardization::Size, &[build_level(Standardization::Size, 1.0)])
                .unwrap()
                .asymptote;
            (0..2).for_each(|q| {
                record_event(
                    &mut rates.asymptote_coverage[q],
                    asymptotes[q + 1].unwrap().contains(true_asymptotes[q]),
                )
            });

            for (standardization, positive_rates) in
                Standardization::ALL.into_iter().zip(&mut rates.false_positive_rates)
            {
                let shared_level = choose_common_level(
                    [&smaller, &larger].map(Analysis::sample),
                    estimator,
                    standardization,
                );
                let standardize = |analysis: &Analysis| {
                    analysis.standardize_diversity(estimator, shared_level, units.is_some())
                };
                if let (Ok(a), Ok(b)) = (standardize(&smaller), standardize(&larger)) {
                    let is_significant = |q: usize| {
                        !a.orders[q].unwrap().subtract_independent(b.orders[q].unwrap()).contains(0.0)
                    };
                    (0..3).for_each(|q| record_event(&mut positive_rates[q], is_significant(q)));
                }
            }
        }
    }
    rates
}
