//! The joint distribution of the frequency of a type in the sample and in further i.i.d. data.

use serde::{Deserialize, Serialize};
use statrs::function::factorial::binomial;

use super::Analysis;
use crate::bound::Kernel;
use crate::interval::Z_95;
use crate::population::{
    Atom, compute_detection_probability, compute_discovery_probability, compute_poisson_pmf,
    integrate_over_atoms,
};
use crate::vector::compute_dot_product;
use crate::{Effort, IntervalEstimate, Sample, Spectrum};

/// The maximum frequency that has its own row and column in a [`JointFrequencyTable`].
const MAX_TABLE_FREQUENCY: usize = 5;
/// The minimum n_(x+1) for the series estimate of ν_x. Such a row has a relative error of 5%, which no model improves.
const MIN_SERIES_ROW_COUNT: u64 = 400;
/// The maximum of (x + 1)·t for the series estimate of ν_x, which approximates the ratio of consecutive terms.
const MAX_TERM_RATIO: f64 = 0.1;
/// The number of terms in the series estimate of ν_x.
const SERIES_TERMS: u64 = 8;

/// The expected numbers of types by their frequency in the sample and in the further effort `t`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JointFrequencyTable {
    pub t: Effort,
    /// The probability that the next individual is of a new type.
    pub discovery_probability: IntervalEstimate,
    /// The cell in row a and column b is the expected number of types that are observed a times in the sample and b times
    /// in the further data. The last column sums all larger b.
    ///
    /// The cell (0, 0) is `None`, because types that are never observed cannot be counted. The table is empty at t = ∞.
    pub table: Vec<Vec<Option<f64>>>,
}

/// Computes the Good–Turing estimate n_1/N, with an interval from Esty's variance.
///
/// The margin is at least 3/N, even without rare types. N includes optical duplicates, which are never new.
fn estimate_discovery_probability(sample: &Sample) -> IntervalEstimate {
    let spectrum = &sample.spectrum;
    let [singletons, doubletons, individuals] =
        [spectrum.get_count(1), spectrum.get_count(2), spectrum.individuals()].map(|n| n as f64);
    let margin = (Z_95
        * (singletons + 2.0 * doubletons - singletons * singletons / individuals).max(0.0).sqrt())
    .max(3.0);
    let singleton_interval = IntervalEstimate {
        value: singletons,
        low: (singletons - margin).max(0.0),
        high: (singletons + margin).min(individuals),
    };
    singleton_interval.map(|count| count / sample.total_individuals() as f64)
}

/// A function of λ, with its value at each atom of a population.
struct TabulatedFunction<'a> {
    evaluate: &'a dyn Fn(f64) -> f64,
    values: Vec<f64>,
}

impl<'a> TabulatedFunction<'a> {
    fn new(population: &[Atom], evaluate: &'a dyn Fn(f64) -> f64) -> Self {
        Self { evaluate, values: population.iter().map(|atom| evaluate(atom.rate)).collect() }
    }
}

impl Analysis {
    /// Computes n_x/η_x for x = 0 … `max_frequency`, with 1 for x = 0.
    ///
    /// These weights scale the forecast's population to the observed rows.
    pub(crate) fn compute_row_weights(&self, max_frequency: usize) -> Vec<f64> {
        let population = self.get_iid_forecast().compute_population();
        let compute_expected =
            |x| integrate_over_atoms(&population, |rate| self.kernel().compute_pmf(x, rate)).max(1e-200);
        let compute_weight = |x| {
            if x == 0 { 1.0 } else { self.sample.spectrum.get_count(x as u64) as f64 / compute_expected(x) }
        };
        (0..=max_frequency).map(compute_weight).collect()
    }

    /// Computes the mean of `function`(λ) over the types of `population` that are observed `x` times.
    fn compute_posterior_mean(&self, population: &[Atom], x: usize, function: &TabulatedFunction) -> f64 {
        let weights: Vec<f64> =
            population.iter().map(|atom| atom.types * self.kernel().compute_pmf(x, atom.rate)).collect();
        match weights.iter().sum() {
            0.0 => (function.evaluate)(x as f64),
            normalizer => compute_dot_product(&weights, &function.values) / normalizer,
        }
    }

    /// Computes the joint frequency table at the effort `t`.
    ///
    /// The forecast's population determines the distribution within each row. Row a sums to n_a, and row 0 to the forecast.
    pub fn compute_joint_frequencies(&self, t: Effort) -> JointFrequencyTable {
        let (spectrum, population) = (&self.sample.spectrum, self.get_iid_forecast().compute_population());
        let further_units =
            spectrum.units().map(|units| (units as f64 * t.get()).round().clamp(1.0, 1e9) as usize);
        let compute_further_pmf =
            |b, rate: f64| further_units.map_or(Kernel::Counts, Kernel::Units).compute_pmf(b, rate * t.get());
        let compute_column_probability = |b: usize, rate: f64| match b {
            0..=MAX_TABLE_FREQUENCY => compute_further_pmf(b, rate),
            // The tail probability is summed directly if it is small, to avoid cancellation.
            _ if rate * t.get() < 1.0 => (b..b + 20).map(|k| compute_further_pmf(k, rate)).sum(),
            _ => (1.0 - (0..b).map(|k| compute_further_pmf(k, rate)).sum::<f64>()).max(0.0),
        };
        let mut table = vec![];
        if !t.is_infinite() {
            table.resize(spectrum.count_known_rows(MAX_TABLE_FREQUENCY) + 1, vec![]);
            let new_types = self.get_iid_forecast().predict_new_types(t.get()).new;
            let normalizer =
                integrate_over_atoms(&population, |rate| compute_discovery_probability(rate, t.get()))
                    .max(f64::MIN_POSITIVE);
            let unseen_types: Vec<f64> =
                population.iter().map(|atom| atom.types * compute_poisson_pmf(0, atom.rate)).collect();
            for b in 0..=MAX_TABLE_FREQUENCY + 1 {
                let compute_probability = |rate| compute_column_probability(b, rate);
                let probability = TabulatedFunction::new(&population, &compute_probability);
                let fraction = compute_dot_product(&unseen_types, &probability.values) / normalizer;
                table[0].push((b > 0).then_some(new_types * fraction));
                for (a, row) in table.iter_mut().enumerate().skip(1) {
                    let fraction = self.compute_posterior_mean(&population, a, &probability);
                    row.push(Some(spectrum.get_count(a as u64) as f64 * fraction));
                }
            }
        }
        JointFrequencyTable { t, discovery_probability: estimate_discovery_probability(&self.sample), table }
    }

    /// Computes ν_x for x = 0 … `max_frequency`: the expected number of types that are observed x times in the sample
    /// and at least once in the finite further effort `t`.
    pub(crate) fn compute_expected_recaptures(&self, t: f64, max_frequency: usize) -> Vec<f64> {
        let (spectrum, population) = (&self.sample.spectrum, self.get_iid_forecast().compute_population());
        let compute_probability = |rate| compute_detection_probability(rate * t);
        let probability = TabulatedFunction::new(&population, &compute_probability);
        let estimate_from_model = |x: usize| match x {
            0 => self.get_iid_forecast().predict_new_types(t).new,
            _ => {
                spectrum.get_count(x as u64) as f64
                    * self.compute_posterior_mean(&population, x, &probability)
            }
        };
        let rows = 0..=spectrum.count_known_rows(max_frequency);
        rows.map(|x| estimate_from_series(spectrum, x as u64, t).unwrap_or_else(|| estimate_from_model(x)))
            .collect()
    }

    /// Computes the posterior mean rate of the types that are observed `x` ≥ 1 times, which is a smoothed Good–Turing x*.
    pub(crate) fn compute_posterior_mean_rate(&self, x: usize) -> f64 {
        let population = self.get_iid_forecast().compute_population();
        self.compute_posterior_mean(&population, x, &TabulatedFunction::new(&population, &|rate| rate))
    }
}

/// Computes Thisted and Efron's unbiased ν_x = Σ (−1)^(k+1) C(x+k, k) t^k n_(x+k), or `None` if it is imprecise.
fn estimate_from_series(spectrum: &Spectrum, x: u64, t: f64) -> Option<f64> {
    let compute_term = |k: u64| -(-t).powi(k as i32) * binomial(x + k, k) * spectrum.get_count(x + k) as f64;
    let is_known = spectrum.tail().is_none_or(|tail| tail.after >= x + SERIES_TERMS);
    let is_precise =
        is_known && (x + 1) as f64 * t <= MAX_TERM_RATIO && spectrum.get_count(x + 1) >= MIN_SERIES_ROW_COUNT;
    // In an infeasible spectrum, later terms can exceed the first.
    is_precise
        .then(|| (1..=SERIES_TERMS).map(compute_term).sum())
        .filter(|&sum: &f64| (0.5..=1.0).contains(&(sum / compute_term(1))))
}
