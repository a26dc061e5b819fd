//! The expected richness at evenly spaced sizes.

use unseen_stats::diversity::{Estimator, Level, Standardization};
use unseen_stats::{Analysis, IntervalEstimate, PositiveNumber};

use crate::error::Error;

const MAX_ROWS: f64 = 100_000.0;

/// Rounds `step` to a nearby number of the form 1, 2 or 5 times a power of ten.
pub fn round_step(step: f64) -> f64 {
    let unit = 10_f64.powf(step.log10().floor());
    let candidates = [1.0, 2.0, 5.0].map(|multiple| multiple * unit);
    candidates.into_iter().find(|&candidate| candidate >= 0.75 * step).unwrap_or(10.0 * unit)
}

/// Evaluates [`Query::Extrapolation`](crate::Query::Extrapolation).
pub(crate) fn extrapolate_richness(
    analysis: &Analysis,
    estimator: Estimator,
    step: Option<PositiveNumber>,
    max_size: Option<PositiveNumber>,
) -> Result<Vec<(f64, IntervalEstimate)>, Error> {
    let sample_size = analysis.sample().total_size() as f64;
    let max_size = max_size.map_or(100.0 * sample_size, PositiveNumber::get);
    let choose_step = || round_step((sample_size.min(max_size) / 10.0).max(max_size / 10_000.0)).max(1.0);
    let step = step.map_or_else(choose_step, PositiveNumber::get);
    let row_count = (max_size / step).floor();
    (1.0..=MAX_ROWS).contains(&row_count).ok_or(Error::InvalidStep)?;
    let compute_row = |row_number: u32| {
        let size = f64::from(row_number) * step;
        let level = PositiveNumber::new(size).and_then(|size| Level::new(Standardization::Size, size));
        let hill_numbers = analysis.compute_hill_numbers(estimator, level.or(Err(Error::InvalidStep))?);
        Ok((size, hill_numbers.map_err(Error::UndefinedExtrapolation)?.orders[0].unwrap_or_default()))
    };
    (1..=row_count as u32).map(compute_row).collect()
}
