//! The dimensions that the charts have in common. Lengths are in pixels.

use super::axis::Axis;

/// Integers are the fastest to write and to parse, so the canvas is scaled by this factor to keep curves smooth.
pub const SVG_UNITS_PER_PIXEL: f64 = 8.0;
/// The vertical distance between lines of text.
pub const LINE_HEIGHT: f64 = 14.0;
/// The height of a chart that does not set its own.
pub const DEFAULT_HEIGHT: f64 = 380.0;
/// The top and the bottom of the only panel in a chart of [`DEFAULT_HEIGHT`].
pub const SINGLE_PANEL: (f64, f64) = (26.0, DEFAULT_HEIGHT - 42.0);
/// The top of a panel that reserves a line for callouts below its title.
pub const TOP_WITH_CALLOUTS: f64 = 26.0 + LINE_HEIGHT;

/// The horizontal margins of a panel: `left` holds the tick labels, and `right` the curve labels.
#[derive(Clone, Copy)]
pub struct Margins {
    pub left: f64,
    pub right: f64,
}

impl Margins {
    /// The margins of a panel that does not set its own.
    pub const DEFAULT: Self = Self { left: 50.0, right: 66.0 };

    /// Converts a fraction of the panel's width to a fraction of the canvas's `width`.
    pub fn to_canvas_fraction(self, panel_fraction: f64, width: f64) -> f64 {
        (self.left + panel_fraction * (width - self.left - self.right)) / width
    }
}

/// Returns the position of each of `values` on `x_axis` as a fraction of the canvas's `width`, for a panel
/// with the default margins.
pub fn compute_positions(x_axis: Axis, values: impl IntoIterator<Item = f64>, width: f64) -> Vec<f64> {
    values
        .into_iter()
        .map(|value| Margins::DEFAULT.to_canvas_fraction(x_axis.normalize_value(value.into()), width))
        .collect()
}

/// Returns the result of [`compute_positions`] for integer `values`.
pub fn compute_integer_positions(x_axis: Axis, values: impl Iterator<Item = usize>, width: f64) -> Vec<f64> {
    compute_positions(x_axis, values.map(|value| value as f64), width)
}
