//! Thinning: a random subsample, drawn from the spectrum alone.

use std::collections::BTreeMap;

use rand_distr::{Binomial, Distribution};
use rand_pcg::Pcg64;
use statrs::distribution::{self, DiscreteCDF};
use statrs::function::factorial::ln_binomial;

use crate::{CensoredTail, FoldSkipReason, Spectrum};

/// A random subsample, and the types that it lacks.
pub struct Subsample {
    /// The spectrum of the subsample.
    pub spectrum: Spectrum,
    /// Rows (x, n) of the types that are absent from the subsample, where x is their count in the full sample.
    pub unseen_rows: Vec<(u64, u64)>,
}

/// Retains each individual of `spectrum` with probability `fraction`, or about that fraction of its sampling units.
///
/// A type whose mean retained count is at least `common_threshold` is given that mean without a random draw.
/// Pass a threshold above all rows that the caller reads individually.
///
/// # Errors
///
/// Returns [`FoldSkipReason::TooSmall`] if the subsample is too small to be a valid spectrum,
/// and [`FoldSkipReason::Censored`] if a censored tail leaves it fewer than two reliable rows.
pub fn draw_subsample(
    spectrum: &Spectrum,
    fraction: f64,
    common_threshold: f64,
    rng: &mut Pcg64,
) -> Result<Subsample, FoldSkipReason> {
    let units = spectrum.units().map(|total| (total, (fraction * total as f64).round() as u64));
    let fraction = units.map_or(fraction, |(total, retained)| retained as f64 / total as f64);
    let attach_units = |subsample: Spectrum| {
        subsample.with_units(units.map(|(_, retained)| retained)).map_err(|_| FoldSkipReason::TooSmall)
    };
    let (mut rows, mut unseen_rows) = (BTreeMap::new(), Vec::new());
    for &(x, types) in spectrum.rows() {
        let mut add_types = |retained_count: u64, types: u64| match retained_count {
            0 => unseen_rows.push((x, types)),
            _ => *rows.entry(retained_count).or_insert(0) += types,
        };
        match (x as f64 * fraction, units) {
            (mean, _) if mean >= common_threshold => add_types(mean.round() as u64, types),
            (_, Some((total, retained))) => {
                let probabilities = (0..).map(|k| compute_hypergeometric_pmf(k, x, retained, total));
                sample_multinomial(x.min(retained), types, probabilities, rng, add_types);
            }
            (_, None) => sample_multinomial(x, types, iter_binomial_pmf(x, fraction), rng, add_types),
        }
    }

    let Some(tail) = spectrum.tail() else {
        let subsample = Spectrum::complete(rows).map_err(|_| FoldSkipReason::TooSmall)?;
        return Ok(Subsample { spectrum: attach_units(subsample)?, unseen_rows });
    };
    let last_row = find_last_reliable_row(spectrum, tail, fraction, common_threshold, &rows);
    let censored_types: u64 = rows.split_off(&(last_row + 1)).values().sum();
    let tail = CensoredTail { after: last_row, types: tail.types.map(|types| types + censored_types) };
    let individuals = (fraction * spectrum.individuals() as f64).round() as u64;
    let subsample = Spectrum::new(rows, Some(tail), Some(individuals)).ok().filter(|_| last_row >= 2);
    Ok(Subsample { spectrum: attach_units(subsample.ok_or(FoldSkipReason::Censored)?)?, unseen_rows })
}

/// Returns the probability that a type in `x` of `total_units` units is in exactly `k` of `drawn_units` random ones.
pub(crate) fn compute_hypergeometric_pmf(k: u64, x: u64, drawn_units: u64, total_units: u64) -> f64 {
    let compute_log_pmf = |absences| {
        ln_binomial(x, k) + ln_binomial(total_units - x, absences) - ln_binomial(total_units, drawn_units)
    };
    drawn_units.checked_sub(k).map_or(0.0, |absences| compute_log_pmf(absences).exp())
}

/// Yields the probabilities of retaining 0, 1, … `x` of `x` individuals, each with probability `fraction`.
fn iter_binomial_pmf(x: u64, fraction: f64) -> impl Iterator<Item = f64> {
    (0..=x).scan((1.0 - fraction).powi(x as i32), move |probability, k| {
        let ratio = (x - k) as f64 / (k + 1) as f64 * fraction / (1.0 - fraction);
        Some(std::mem::replace(probability, *probability * ratio))
    })
}

/// Distributes `types` over the outcomes 0 to `max_outcome` in one multinomial draw, and calls `add_types` with
/// each outcome and its number of types.
fn sample_multinomial(
    max_outcome: u64,
    mut types: u64,
    probabilities: impl Iterator<Item = f64>,
    rng: &mut Pcg64,
    mut add_types: impl FnMut(u64, u64),
) {
    let mut remaining_probability = 1.0;
    for (outcome, probability) in (0..=max_outcome).zip(probabilities) {
        // An outcome takes all remaining types if it is the last, or if rounding has made
        // `remaining_probability` smaller than `probability`.
        let drawn = match Binomial::new(types, probability / remaining_probability) {
            Ok(binomial) if outcome < max_outcome => binomial.sample(rng),
            _ => types,
        };
        add_types(outcome, drawn);
        types -= drawn;
        if types == 0 {
            return;
        }
        remaining_probability -= probability;
    }
}

/// Returns the last x up to which the types in `tail`, whose counts are unknown, would change each of the
/// subsample's `rows` by less than one standard deviation.
fn find_last_reliable_row(
    spectrum: &Spectrum,
    tail: CensoredTail,
    fraction: f64,
    common_threshold: f64,
    rows: &BTreeMap<u64, u64>,
) -> u64 {
    // If the size of the tail is unknown, Zipf's law gives about x·n_x types above the last row x.
    let estimate_tail_types = || spectrum.rows().last().map_or(0, |&(x, n)| x * n);
    let tail_types = tail.types.unwrap_or_else(estimate_tail_types) as f64;
    let retained = distribution::Binomial::new(fraction, tail.after + 1).expect("`fraction` is in [0, 1]");
    let is_reliable = |x: &u64| tail_types * retained.cdf(*x) < (*rows.get(x).unwrap_or(&1) as f64).sqrt();
    (1..=common_threshold as u64).take_while(is_reliable).last().unwrap_or(0)
}
