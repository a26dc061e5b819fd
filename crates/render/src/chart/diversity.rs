//! Rarefaction and extrapolation curves of the Hill numbers and the coverage of one sample.

use unseen_engine::diversity::{Diversity, HillNumbers, Standardization};
use unseen_engine::{IntervalEstimate, Sample};

use super::axis::{Axis, Scale};
use super::canvas::render_svg;
use super::clip::Position;
use super::key;
use super::layout::{DEFAULT_HEIGHT, SINGLE_PANEL, compute_positions};
use super::output::Chart;
use super::panel::Panel;
use super::style::{BACKGROUND_CURVE, FORECAST, LineStyle};
use crate::{messages, table};

/// Returns the size of `point`, or its coverage in percent.
fn get_x_value(point: &HillNumbers, standardization: Standardization) -> f64 {
    if standardization == Standardization::Size { point.size } else { 100.0 * point.coverage.value }
}

/// Returns the values that the x axis includes regardless of the data.
pub(super) fn get_required_x_values(standardization: Standardization) -> [f64; 2] {
    [0.0, if standardization == Standardization::Size { 0.0 } else { 100.0 }]
}

pub(super) fn format_standardization_title(standardization: Standardization, sample: &Sample) -> String {
    match standardization {
        Standardization::Size => {
            format!("Size, in {}", messages::get_size_unit_name(sample))
        }
        Standardization::Coverage => "Coverage, %".to_owned(),
    }
}

pub(super) fn format_order_title(order: usize, sample: &Sample) -> String {
    let type_plural = messages::get_terminology(sample.entity_kind).type_names[1];
    if order == 0 {
        format!("Different {type_plural}, q0")
    } else {
        format!("Effective number of {type_plural}, q{order}")
    }
}

/// A rarefaction and extrapolation curve with its confidence band.
pub(super) struct DiversityCurve {
    /// The x value and the estimate of each point.
    pub points: Vec<(f64, IntervalEstimate)>,
    /// The number of leading points whose size does not exceed the observed size.
    rarefied_count: usize,
    /// Whether the last of those points is the observed sample.
    has_observed_point: bool,
}

impl DiversityCurve {
    /// Creates the curve of `get_estimate` over `points`, which must be in ascending order of size.
    pub fn new(
        points: &[HillNumbers],
        observed_size: f64,
        standardization: Standardization,
        get_estimate: impl Fn(&HillNumbers) -> Option<IntervalEstimate>,
    ) -> Self {
        Self {
            points: points
                .iter()
                .filter_map(|point| Some((get_x_value(point, standardization), get_estimate(point)?)))
                .collect(),
            rarefied_count: points.partition_point(|point| point.size <= observed_size),
            has_observed_point: points.iter().any(|point| point.size == observed_size),
        }
    }

    fn build_line(&self, panel: &Panel, get_y: fn(IntervalEstimate) -> f64) -> Vec<Position> {
        self.points.iter().map(|&(x, estimate)| panel.to_position(x, get_y(estimate))).collect()
    }

    /// Fills the region between the lower and upper confidence limits.
    pub fn draw_band(&self, panel: &Panel, style: LineStyle) {
        let lower = self.build_line(panel, |estimate| estimate.low);
        let upper = self.build_line(panel, |estimate| estimate.high);
        panel.fill_between(&lower, &upper, style);
    }

    /// Draws the rarefied part solid and the extrapolated part dashed, and returns the last position. A curve
    /// that is wider than [`BACKGROUND_CURVE`] gets a marker at the observed sample.
    pub fn draw_line(&self, panel: &Panel, style: LineStyle) -> Option<Position> {
        let line = self.build_line(panel, |estimate| estimate.value);
        let rarefied_count = self.rarefied_count.min(line.len());
        let (rarefied, extrapolated) = (&line[..rarefied_count], &line[rarefied_count.saturating_sub(1)..]);
        panel.draw_line(rarefied, LineStyle { dashes: None, ..style });
        panel.draw_line(extrapolated, LineStyle { dashes: Some((5.0, 4.0)), ..style });
        if let Some(&observed) = rarefied.last()
            && self.has_observed_point
            && style.width > BACKGROUND_CURVE.width
        {
            panel.draw_marker(observed, 1.5 + style.width, style, true);
        }
        line.last().copied()
    }
}

/// Draws the Hill number of `order` (0, 1 or 2) against the size or the coverage, whichever the confidence
/// intervals of `diversity` hold fixed.
pub fn draw_hill_numbers(diversity: &Diversity, order: usize, sample: &Sample, width: f64) -> Chart {
    let caption = match order {
        0 => {
            "Solid by rarefaction, up to your sample at the dot. Dashed by extrapolation. The band is the 95% interval."
        }
        1 => "The exponential of Shannon’s entropy: so many equally common kinds would be as diverse.",
        _ => "The inverse of Simpson’s concentration, which the commonest kinds decide.",
    };
    let titles =
        [format_order_title(order, sample), format_standardization_title(diversity.standardization, sample)];
    let chart =
        draw_single_curve(diversity, diversity.standardization, |point| point.orders[order], titles, width);
    Chart {
        table: table::tabulate_diversity_curve(diversity, &[order]),
        caption: caption.to_owned(),
        ..chart
    }
}

/// Draws the coverage against the sample size.
pub fn draw_coverage(diversity: &Diversity, sample: &Sample, width: f64) -> Chart {
    let titles = [Standardization::Coverage, Standardization::Size]
        .map(|standardization| format_standardization_title(standardization, sample));
    let chart = draw_single_curve(
        diversity,
        Standardization::Size,
        |point| Some(point.coverage.map(|fraction| 100.0 * fraction)),
        titles,
        width,
    );
    let caption = "What coverage lacks of 100% is the chance that the next one is new.".to_owned();
    Chart { table: table::tabulate_diversity_curve(diversity, &[]), caption, ..chart }
}

/// Returns a chart without a table or a caption.
fn draw_single_curve(
    diversity: &Diversity,
    standardization: Standardization,
    get_estimate: impl Fn(&HillNumbers) -> Option<IntervalEstimate>,
    [y_title, x_title]: [String; 2],
    width: f64,
) -> Chart {
    let x_values: Vec<f64> =
        diversity.points.iter().flatten().map(|point| get_x_value(point, standardization)).collect();
    let curve = DiversityCurve::new(
        &diversity.list_defined_points(),
        diversity.observed.size,
        standardization,
        get_estimate,
    );
    let required_x_values = get_required_x_values(standardization);
    let x_axis = Axis::from_values(Scale::Linear, x_values.iter().copied().chain(required_x_values), 0.0);
    let y_values = curve.points.iter().map(|(_, estimate)| estimate.high).chain([0.0]);
    let y_axis = Axis::from_values(Scale::Linear, y_values, 0.02);
    let svg = render_svg(width, DEFAULT_HEIGHT, |canvas| {
        let panel = Panel::new(canvas, &y_title, SINGLE_PANEL, x_axis, y_axis);
        panel.draw_auto_x_axis(&x_title, (width / 70.0) as usize);
        curve.draw_band(&panel, FORECAST);
        curve.draw_line(&panel, LineStyle { width: 2.5, ..FORECAST });
    });
    Chart {
        svg,
        key: key::DIVERSITY_KEY,
        row_positions: compute_positions(x_axis, x_values, width),
        ..Chart::default()
    }
}
