//! The logarithmic axis of the effort t, and the values of t at which curves are evaluated.

use unseen_engine::{Effort, sort_by_value};

use super::axis::{Axis, Scale};
use super::layout::Margins;

/// The minimum and maximum t of the forecast chart and the slider.
pub const EFFORT_SPAN: (f64, f64) = (0.1, 1000.0);
/// The mantissas of t in each decade, in tenths. They are about evenly spaced on a logarithmic axis.
pub(super) const DECADE_STEPS: [u32; 10] = [10, 12, 15, 20, 25, 30, 40, 50, 60, 80];
/// Additional values of t, where the raw series turns sharply.
pub(super) const EFFORTS_NEAR_ONE: [f64; 12] =
    [0.9, 0.95, 1.001, 1.003, 1.01, 1.02, 1.035, 1.05, 1.065, 1.08, 1.1, 1.35];

/// Yields values of t across [`EFFORT_SPAN`]. `decade_steps` lists the mantissas of each decade, in tenths.
pub fn iter_round_efforts(decade_steps: &[u32]) -> impl Iterator<Item = f64> {
    let hundredths =
        [1, 10, 100, 1000].into_iter().flat_map(|unit| decade_steps.iter().map(move |step| step * unit));
    hundredths.map(|value| f64::from(value) / 100.0).chain([EFFORT_SPAN.1])
}

/// Returns the values of t that the forecast chart requires, in ascending order.
pub fn list_curve_efforts() -> Vec<Effort> {
    let mut values: Vec<f64> = iter_round_efforts(&DECADE_STEPS).chain(EFFORTS_NEAR_ONE).collect();
    sort_by_value(&mut values, |&value| value);
    values.into_iter().filter_map(|t| Effort::new(t).ok()).collect()
}

pub(super) fn build_effort_axis() -> Axis {
    Axis::from_values(Scale::Log, [EFFORT_SPAN.0, EFFORT_SPAN.1], 0.0)
}

/// Returns the horizontal position of `t` in the forecast chart as a fraction of its `width`, or `None` if
/// `t` is outside [`EFFORT_SPAN`].
pub fn compute_effort_position(t: Effort, width: f64) -> Option<f64> {
    let fraction = build_effort_axis().normalize_value(t.get().into());
    (0.0..=1.0).contains(&fraction).then(|| Margins::DEFAULT.to_canvas_fraction(fraction, width))
}
