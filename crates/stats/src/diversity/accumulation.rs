//! The observed number of types as a function of the sample size, and Heaps' exponent.

use serde::{Deserialize, Serialize};

use super::rows::WeightedRows;
use crate::{EntityKind, Sample, SequenceSummary, Spectrum};

/// The number of evenly spaced sizes at which a spectrum is rarefied.
const RAREFIED_SIZE_COUNT: u64 = 64;
/// A size is omitted if a censored tail leaves a larger relative error in its number of types.
const MAX_TAIL_ERROR: f64 = 0.01;
/// A probability of absence below this value does not change a sum of `f64` values.
const NEGLIGIBLE_PROBABILITY: f64 = 1e-17;
/// The minimum number of points from which Heaps' exponent is estimated.
const MIN_HEAPS_POINT_COUNT: usize = 32;

/// The observed part of a type accumulation curve.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct AccumulationCurve {
    /// Pairs of a size and its total number of types, at up to 64 evenly spaced sizes. The last is the whole sample.
    pub points: Vec<(f64, f64)>,
    /// Whether the totals are means over random subsamples. If not, they are counted in reading order.
    pub is_rarefied: bool,
    /// The least-squares slope of ln(types) against ln(size) over `points`. Only a sample of words has one.
    pub heaps_exponent: Option<f64>,
}

impl AccumulationCurve {
    /// Computes the curve of `sample` in the order of `sequence`, or by rarefaction if that is `None`.
    pub(crate) fn new(sample: &Sample, sequence: Option<&SequenceSummary>) -> Self {
        let spectrum = &sample.spectrum;
        let mut points = match sequence {
            Some(sequence) => accumulate_steps(sequence, spectrum.size()),
            None => rarefy_spectrum(spectrum),
        };
        for (size, _) in &mut points {
            *size = sample.include_optical_duplicates(*size);
        }
        let has_exponent = is_text(sample) && points.len() >= MIN_HEAPS_POINT_COUNT;
        let heaps_exponent = has_exponent.then(|| fit_log_log_slope(&points));
        Self { points, is_rarefied: sequence.is_none(), heaps_exponent }
    }
}

/// Returns whether `sample` counts words, with a known number of different ones.
pub(crate) fn is_text(Sample { spectrum, entity_kind, .. }: &Sample) -> bool {
    *entity_kind == EntityKind::Words && spectrum.units().is_none() && spectrum.is_type_count_exact()
}

fn accumulate_steps(sequence: &SequenceSummary, sample_size: u64) -> Vec<(f64, f64)> {
    let (mut size, mut type_count) = (0_u64, 0);
    let add_step = |new_type_count: &u64| {
        size = size.saturating_add(sequence.blocks().step_length).min(sample_size);
        type_count += new_type_count;
        (size as f64, type_count as f64)
    };
    sequence.new_types_per_step().iter().map(add_step).collect()
}

/// Computes the expected number of types among m of the n individuals or units, drawn without replacement.
fn rarefy_spectrum(spectrum: &Spectrum) -> Vec<(f64, f64)> {
    let (rows, n, type_count) = (WeightedRows::new(spectrum), spectrum.size(), spectrum.types() as f64);
    let size_count = RAREFIED_SIZE_COUNT.min(n);
    let compute_point = |size_number: u64| {
        let (m, n) = ((size_number * n).div_ceil(size_count) as f64, n as f64);
        // A type seen x times is absent with probability C(n − x, m)/C(n, m) = Π_(i<x) (n − m − i)/(n − i). One
        // running product serves all rows, and it is negligible after at most 40·n/m factors.
        let (mut factor_count, mut probability, mut absent_types) = (0.0, 1.0, 0.0);
        for &(x, types) in &rows.entries {
            while factor_count < x && probability > NEGLIGIBLE_PROBABILITY {
                probability *= (n - m - factor_count) / (n - factor_count);
                factor_count += 1.0;
            }
            if factor_count < x {
                break;
            }
            absent_types += types * probability;
        }
        let max_error = spectrum
            .tail()
            .map_or(0.0, |tail| tail.types.unwrap_or(0) as f64 * (1.0 - m / n).powf(tail.after as f64 + 1.0));
        let present_types = type_count - absent_types;
        (max_error <= MAX_TAIL_ERROR * present_types).then_some((m, present_types))
    };
    (1..=size_count).filter_map(compute_point).collect()
}

fn fit_log_log_slope(points: &[(f64, f64)]) -> f64 {
    let mean_log_size = points.iter().map(|point| point.0.ln()).sum::<f64>() / points.len() as f64;
    let (mut covariance, mut variance) = (0.0, 0.0);
    for &(size, types) in points {
        let deviation = size.ln() - mean_log_size;
        covariance += deviation * (types / points[0].1).ln();
        variance += deviation * deviation;
    }
    covariance / variance
}
