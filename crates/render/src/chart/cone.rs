//! A cross-section of the convex cone of feasible spectra in three adjacent rows.
//!
//! Membership depends only on the rows' proportions, so each spectrum is a point in a ternary plot.

use unseen_engine::bound::{ConeSlice, FeasibilityDiagnostics};

use super::axis::{Axis, Scale};
use super::canvas::render_svg;
use super::clip::Position;
use super::key;
use super::layout::{DEFAULT_HEIGHT, Margins, SINGLE_PANEL};
use super::output::Chart;
use super::panel::Panel;
use super::style::{ACTUAL, BOUNDARY, FORECAST, OUTLINE, RAW};
use crate::messages::{self, format_eta};
use crate::number::{format_decimals, format_number};
use crate::table::{Cell, Table};

const CURVE_SEGMENT_COUNT: u32 = 120;
/// The vertices of a box that form its closed silhouette from the origin, as the sign of each coordinate's offset.
const BOX_SILHOUETTE: [[f64; 3]; 7] = [
    [1.0, -1.0, -1.0],
    [1.0, 1.0, -1.0],
    [-1.0, 1.0, -1.0],
    [-1.0, 1.0, 1.0],
    [-1.0, -1.0, 1.0],
    [1.0, -1.0, 1.0],
    [1.0, -1.0, -1.0],
];

/// A point (x, y), where x is the last row's proportion minus the first row's, and y is the middle row's.
type TernaryPoint = (f64, f64);

/// Returns `None` if the three counts sum to 0.
fn to_ternary_point([first, middle, last]: [f64; 3]) -> Option<TernaryPoint> {
    let sum = first + middle + last;
    (sum > 0.0).then(|| ((last - first) / sum, middle / sum))
}

struct CrossSection {
    slice: ConeSlice,
    observed: TernaryPoint,
    /// The nearest feasible spectrum.
    nearest: Option<TernaryPoint>,
    /// The silhouette of the spectra within γ standard deviations of the observed one.
    tolerance_box: Vec<TernaryPoint>,
    table: Table,
}

impl CrossSection {
    fn new(diagnostics: &FeasibilityDiagnostics) -> Option<Self> {
        let slice = diagnostics.slice?;
        let [observed, nearest] = [&diagnostics.observed, &diagnostics.nearest]
            .map(|spectrum| std::array::from_fn(|index| spectrum[slice.x - 2 + index]));
        let compute_limit = |index: usize, sign: f64| {
            let count: f64 = observed[index];
            (count + sign * diagnostics.gamma * count.max(1.0).sqrt()).max(0.0)
        };
        let compute_vertex = |signs: [f64; 3]| {
            to_ternary_point(std::array::from_fn(|index| compute_limit(index, signs[index])))
        };
        let build_row = |index: usize| {
            let allowed_range =
                Cell::from_interval(compute_limit(index, -1.0), compute_limit(index, 1.0), format_number);
            [(slice.x - 1 + index).into(), observed[index].into(), allowed_range, nearest[index].into()]
        };
        Some(Self {
            slice,
            observed: to_ternary_point(observed)?,
            nearest: to_ternary_point(nearest),
            tolerance_box: BOX_SILHOUETTE.into_iter().filter_map(compute_vertex).collect(),
            table: Table::new(["Row", "Observed", "Allowed", "Nearest possible"], (0..3).map(build_row)),
        })
    }

    /// Returns the y of the cone's boundary at `x`, where middle² = ratio·first·last.
    fn compute_boundary_y(&self, x: f64) -> f64 {
        let (ratio, complement) = (self.slice.ratio, (1.0 - x * x).max(0.0));
        ratio * complement / (ratio + (ratio * ratio + (4.0 - ratio) * ratio * complement).sqrt())
    }

    /// Draws the feasible region from `min_x` to `max_x`, the tolerance box, and the nearest and observed spectra.
    fn draw_regions(&self, panel: &Panel, min_x: f64, max_x: f64) {
        let to_position = |(x, y): TernaryPoint| panel.to_position(x, y);
        let x_values = (0..=CURVE_SEGMENT_COUNT)
            .map(|step| min_x + (max_x - min_x) * f64::from(step) / f64::from(CURVE_SEGMENT_COUNT));
        let boundary: Vec<Position> =
            x_values.map(|x| to_position((x, self.compute_boundary_y(x)))).collect();
        panel.fill_between(&[to_position((min_x, 0.0)), to_position((max_x, 0.0))], &boundary, BOUNDARY);
        panel.draw_line(&boundary, BOUNDARY);

        let box_outline: Vec<Position> = self.tolerance_box.iter().copied().map(to_position).collect();
        panel.fill_between(&box_outline, &[], RAW);
        panel.draw_line(&box_outline, RAW);
        if let Some(nearest) = self.nearest {
            panel.draw_marker(to_position(nearest), 4.5, FORECAST, false);
        }
        panel.draw_marker(to_position(self.observed), 3.5, RAW, true);
    }

    fn draw_observed_label(&self, panel: &Panel) {
        let anchor = panel.to_position(self.observed.0, self.observed.1);
        panel.draw_label("Your counts", anchor, (if anchor.0 > 0.6 { -12.0 } else { 12.0 }, -10.0), RAW);
    }
}

/// Draws the whole ternary plot. The chart has only a caption if `diagnostics` has no non-empty slice.
pub fn draw_cone(diagnostics: &FeasibilityDiagnostics, width: f64) -> Chart {
    let Some(section) = CrossSection::new(diagnostics) else {
        return Chart::from_caption(messages::describe_cone_slice(diagnostics));
    };
    let middle_row = section.slice.x;
    // There are no tick labels, so a negative padding extends the triangle into the margins.
    let x_axis = Axis::from_values(Scale::Linear, [-1.0, 1.0], -24.0 / width);
    let y_axis = Axis::from_values(Scale::Linear, [0.0, 1.0], 0.0);
    let svg = render_svg(width, DEFAULT_HEIGHT, |canvas| {
        let panel =
            Panel::with_margins(Margins::DEFAULT, canvas, (34.0, DEFAULT_HEIGHT - 30.0), x_axis, y_axis);
        let [left, right] = [-1.0, 1.0].map(|x| panel.to_position(x, 0.0));
        panel.draw_line(&[left, (0.5, 1.0), right, left], OUTLINE);
        section.draw_regions(&panel, -1.0, 1.0);
        panel.draw_centered_label(&format!("All {}", format_eta(middle_row - 1)), left, 15.0, ACTUAL);
        panel.draw_centered_label(&format!("All {}", format_eta(middle_row)), (0.5, 1.0), -24.0, ACTUAL);
        panel.draw_centered_label(&format!("All {}", format_eta(middle_row + 1)), right, 15.0, ACTUAL);
        panel.draw_centered_label("Possible", (0.5, 0.1), 0.0, BOUNDARY);
        panel.draw_centered_label("Impossible", (0.5, 0.58), 0.0, OUTLINE);
        section.draw_observed_label(&panel);
    });
    let caption = format!(
        "A point is a proportion of three rows. Types of one rate lie on the curve, and any mix of rates lies under it. {}",
        messages::describe_cone_slice(diagnostics)
    );
    Chart { svg, key: key::CONE_KEY, table: section.table, row_positions: vec![], caption }
}

/// Draws the tolerance box and the adjacent boundary of the cone. The chart has only a caption if
/// `diagnostics` has no non-empty slice.
pub fn draw_cone_close_up(diagnostics: &FeasibilityDiagnostics, width: f64) -> Chart {
    let Some(section) = CrossSection::new(diagnostics) else {
        return Chart::from_caption(messages::describe_cone_slice(diagnostics));
    };
    let (observed_x, observed_y) = section.observed;
    let boundary_y = section.compute_boundary_y(observed_x);
    // The axes cover a square between the observed point and the boundary, so that a large distance between
    // them does not flatten the box.
    let half_side = ((observed_y - boundary_y).abs() / 2.0).max(1e-6);
    let square_corners = [(observed_x - half_side, observed_y), (observed_x + half_side, boundary_y)];
    let iter_points = || section.tolerance_box.iter().copied().chain(section.nearest).chain(square_corners);
    let x_axis = Axis::from_values(Scale::Linear, iter_points().map(|(x, _)| x), 0.25);
    let y_axis = Axis::from_values(Scale::Linear, iter_points().map(|(_, y)| y), 0.15);
    let middle_row = section.slice.x;
    let svg = render_svg(width, DEFAULT_HEIGHT, |canvas| {
        let panel =
            Panel::new(canvas, &format!("Share of {}", format_eta(middle_row)), SINGLE_PANEL, x_axis, y_axis);
        let x_title =
            format!("Share of {}, less that of {}", format_eta(middle_row + 1), format_eta(middle_row - 1));
        panel.draw_auto_x_axis(&x_title, 3);
        let (min_x, max_x) = x_axis.get_scaled_limits();
        section.draw_regions(&panel, min_x.max(-1.0), max_x.min(1.0));
        section.draw_observed_label(&panel);
        if let Some((x, y)) = section.nearest {
            panel.draw_centered_label("Nearest", panel.to_position(x, y), 15.0, FORECAST);
        }
        let label_y = panel.to_position(0.0, section.compute_boundary_y(max_x)).1;
        panel.draw_margin_labels(vec![("Edge", label_y, BOUNDARY)]);
    });
    let caption = format!(
        "The orange box is all that γ = {} allows. The LP is feasible only if it reaches the blue, here and in every other \
         direction. The ring is the nearest possible spectrum.",
        format_decimals(diagnostics.gamma, 4)
    );
    Chart { svg, key: key::CONE_KEY, table: section.table, row_positions: vec![], caption }
}
