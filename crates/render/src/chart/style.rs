//! Colors and line styles. The stylesheet selects these colors by value to replace them in dark mode.

use unseen_engine::Method;

/// A color in the form `#RRGGBB`.
pub type Color = &'static str;

/// The color of grid lines.
pub const GRID_COLOR: Color = "#E5E2DA";
/// The color of titles, ticks and tick labels.
pub const AXIS_COLOR: Color = "#5F636B";

/// The appearance of a line. Methods differ in width or dash pattern as well as in color.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LineStyle {
    pub color: Color,
    /// The stroke width, in pixels.
    pub width: f64,
    /// The lengths of a dash and a gap in pixels, or `None` for a solid line.
    pub dashes: Option<(f64, f64)>,
}

impl LineStyle {
    /// Returns this style with the stroke width of stems and marker outlines.
    pub fn with_thin_stroke(self) -> Self {
        Self { width: 1.25, ..self }
    }
}

/// The forecast.
pub const FORECAST: LineStyle = LineStyle { color: "#0072B2", width: 3.0, dashes: None };
/// The raw Good–Toulmin series. Charts without that series use this style for highlights.
pub const RAW: LineStyle = LineStyle { color: "#B84A00", width: 1.25, dashes: None };
/// The partial sums of Euler's transform.
pub const EULER: LineStyle = LineStyle { color: "#007A5A", width: 2.5, dashes: None };
/// The partial sums of Euler's transform after the K terms that the estimate uses.
pub const EULER_UNUSED: LineStyle = LineStyle { width: 1.0, ..EULER };
/// Euler's estimate in a chart that also shows the forecast.
pub const EULER_CURVE: LineStyle = LineStyle { width: 1.75, dashes: Some((11.0, 3.0)), ..EULER };
/// The LP bounds and other reference lines.
pub const BOUNDS: LineStyle = LineStyle { color: "#6B7280", width: 1.25, dashes: Some((5.0, 4.0)) };
/// The smoothed Good–Toulmin estimate.
pub const SMOOTHED: LineStyle = LineStyle { color: "#9A3F8F", width: 1.5, dashes: Some((2.0, 2.0)) };
/// The Chao1 extrapolation.
pub const CHAO: LineStyle = LineStyle { color: "#856A00", width: 1.75, dashes: Some((2.0, 5.0)) };
/// Observed values.
pub const ACTUAL: LineStyle = LineStyle { color: "#1C1E22", width: 1.75, dashes: None };
/// The QP interval.
pub const QP: LineStyle = LineStyle { color: "#5B4BC4", width: 2.25, dashes: None };
/// Fisher's negative binomial model.
pub const FISHER: LineStyle = LineStyle { color: "#B3265E", width: 1.75, dashes: Some((7.0, 3.0)) };
/// The discrete mixture model.
pub const DISCRETE: LineStyle = LineStyle { color: "#4A7512", width: 1.75, dashes: Some((2.0, 2.0)) };
/// The boundary of a region that is filled with the forecast's color.
pub const BOUNDARY: LineStyle = LineStyle { width: 1.75, ..FORECAST };
/// A solid gray line for values without emphasis.
pub const NEUTRAL: LineStyle = LineStyle { dashes: None, ..BOUNDS };
/// Frames and annotations.
pub const OUTLINE: LineStyle = LineStyle { color: AXIS_COLOR, width: 1.0, dashes: None };
/// The curve of a sample that is not highlighted.
pub const BACKGROUND_CURVE: LineStyle = LineStyle { color: "#B4B7BD", width: 0.75, dashes: None };
/// A leader line from a value to its label.
pub const LEADER_LINE: LineStyle = LineStyle { color: GRID_COLOR, width: 1.0, dashes: None };
/// The categorical palette for highlighted samples.
pub const SAMPLE_PALETTE: [LineStyle; 8] = {
    const fn to_solid(style: LineStyle) -> LineStyle {
        LineStyle { color: style.color, width: 2.0, dashes: None }
    }
    [
        to_solid(FORECAST),
        to_solid(RAW),
        to_solid(EULER),
        to_solid(SMOOTHED),
        to_solid(CHAO),
        to_solid(QP),
        to_solid(FISHER),
        to_solid(DISCRETE),
    ]
};

/// Returns the style of the model that `method` fits.
pub fn get_model_style(method: Method) -> LineStyle {
    match method {
        Method::NegativeBinomial => FISHER,
        Method::Discrete => DISCRETE,
        _ => LineStyle { width: 2.25, ..FORECAST },
    }
}
