//! Drawing primitives for a pair of axes.

use unseen_engine::{LogScaledFloat, LpBounds, sort_by_value};

use super::axis::Axis;
use super::canvas::{Canvas, Pixel};
use super::clip::{Position, clip_to_height, is_within_height};
use super::layout::{LINE_HEIGHT, Margins, TOP_WITH_CALLOUTS};
use super::style::{AXIS_COLOR, BOUNDS, Color, GRID_COLOR, LineStyle};

const GRID_LINE: LineStyle = LineStyle { color: GRID_COLOR, width: 1.0, dashes: None };
const TICK: LineStyle = LineStyle { color: AXIS_COLOR, ..GRID_LINE };

/// A rectangular region of a canvas with an x axis and a y axis.
pub struct Panel<'c> {
    canvas: &'c Canvas,
    margins: Margins,
    /// The distance of the top edge from the top of the canvas, in pixels.
    top: f64,
    /// The distance of the bottom edge from the top of the canvas, in pixels.
    bottom: f64,
    x_axis: Axis,
    y_axis: Axis,
}

impl<'c> Panel<'c> {
    /// Creates a panel with the default margins and draws its `title`, grid and y ticks. `extent` holds the
    /// distances of its top and bottom from the top of `canvas`, in pixels.
    pub fn new(canvas: &'c Canvas, title: &str, extent: (f64, f64), x_axis: Axis, y_axis: Axis) -> Self {
        Self::with_margins(Margins::DEFAULT, canvas, extent, x_axis, y_axis).with_title_and_grid(title)
    }

    /// Creates a panel without drawing a title, grid or ticks.
    pub fn with_margins(
        margins: Margins,
        canvas: &'c Canvas,
        (top, bottom): (f64, f64),
        x_axis: Axis,
        y_axis: Axis,
    ) -> Self {
        Self { canvas, margins, top, bottom, x_axis, y_axis }
    }

    /// Draws `title`, the grid and the y tick labels, and returns the panel.
    pub fn with_title_and_grid(self, title: &str) -> Self {
        self.draw_text(
            title,
            (0.0, 1.0),
            (-self.margins.left, if self.top == TOP_WITH_CALLOUTS { -16.0 - LINE_HEIGHT } else { -16.0 }),
            "start",
            AXIS_COLOR,
        );
        for (y, label) in self.y_axis.compute_ticks(((self.bottom - self.top) / 33.0).min(7.0) as usize) {
            let endpoints = [(0.0, y), (1.0, y)].map(|position| self.to_pixel(position, (0.0, 0.0)));
            self.canvas.draw_polyline(&endpoints, GRID_LINE);
            self.draw_text(&label, (0.0, y), (-7.0, 0.0), "end", AXIS_COLOR);
        }
        self
    }

    /// Draws the x axis with `title` and `ticks`, each of which is a data value and its label.
    pub fn draw_x_axis(&self, title: &str, ticks: impl IntoIterator<Item = (f64, String)>) {
        let ticks = ticks.into_iter().map(|(x, label)| (self.x_axis.normalize_value(x.into()), label));
        self.draw_normalized_x_axis(title, ticks);
    }

    /// Draws the x axis with `title` and about `tick_count` ticks at round values.
    pub fn draw_auto_x_axis(&self, title: &str, tick_count: usize) {
        self.draw_normalized_x_axis(title, self.x_axis.compute_ticks(tick_count));
    }

    fn draw_normalized_x_axis(&self, title: &str, ticks: impl IntoIterator<Item = (f64, String)>) {
        for (x, label) in ticks {
            let position = (x, 0.0);
            let endpoints = [0.0, 4.0].map(|y_offset| self.to_pixel(position, (0.0, y_offset)));
            self.canvas.draw_polyline(&endpoints, TICK);
            self.draw_text(&label, position, (0.0, 14.0), "middle", AXIS_COLOR);
        }
        self.draw_text(title, (0.5, 0.0), (0.0, 32.0), "middle", AXIS_COLOR);
    }

    /// Converts the data values `x` and `y` to a position in the panel.
    pub fn to_position(&self, x: f64, y: impl Into<LogScaledFloat>) -> Position {
        (self.x_axis.normalize_value(x.into()), self.y_axis.normalize_value(y.into()))
    }

    /// Returns the positions of `values` at x = 1, 2, ….
    pub fn to_row_positions<T: Into<LogScaledFloat> + Copy>(&self, values: &[T]) -> Vec<Position> {
        (1..).zip(values).map(|(row, &value)| self.to_position(f64::from(row), value)).collect()
    }

    /// Draws the polyline `line`, clipped to the panel's height.
    pub fn draw_line(&self, line: &[Position], style: LineStyle) {
        for part in clip_to_height(line) {
            let points: Vec<_> =
                part.into_iter().map(|position| self.to_pixel(position, (0.0, 0.0))).collect();
            self.canvas.draw_polyline(&points, style);
        }
    }

    /// Fills the region between the polylines `lower` and `upper` with the translucent color of `style`.
    pub fn fill_between(&self, lower: &[Position], upper: &[Position], style: LineStyle) {
        let to_vertex = |&(x, y): &Position| self.to_pixel((x, y.clamp(0.0, 1.0)), (0.0, 0.0));
        let vertices: Vec<_> = lower.iter().chain(upper.iter().rev()).map(to_vertex).collect();
        self.canvas.fill_polygon(&vertices, style.color);
    }

    /// Draws `lower` and `upper` in the style of the LP bounds and fills the region between them.
    pub fn draw_band(&self, lower: &[Position], upper: &[Position]) {
        self.fill_between(lower, upper, BOUNDS);
        self.draw_line(lower, BOUNDS);
        self.draw_line(upper, BOUNDS);
    }

    /// Draws a full-width band between the data values `low` and `high`, and returns their y positions.
    pub fn draw_horizontal_band(&self, low: f64, high: f64) -> [f64; 2] {
        let [low_y, high_y] = [low, high].map(|value| self.y_axis.normalize_value(value.into()));
        self.draw_band(&[(0.0, low_y), (1.0, low_y)], &[(0.0, high_y), (1.0, high_y)]);
        [low_y, high_y]
    }

    /// Draws `bounds` as a full-width band and labels its finite limits in the right margin.
    pub fn draw_labeled_bounds(&self, bounds: LpBounds) {
        let [low_y, high_y] = self.draw_horizontal_band(bounds.low, bounds.high);
        let upper_label = bounds.high.is_finite().then_some(("At most", high_y, BOUNDS));
        self.draw_margin_labels([("At least", low_y, BOUNDS)].into_iter().chain(upper_label).collect());
    }

    /// Draws `lines` and labels them in the right margin.
    pub fn draw_labeled_lines(&self, lines: &[(&str, &[Position], LineStyle)]) {
        for &(_, line, style) in lines {
            self.draw_line(line, style);
        }
        self.draw_end_labels(lines);
    }

    /// Labels each non-empty one of `lines` in the right margin, at the height of its last point.
    pub fn draw_end_labels(&self, lines: &[(&str, &[Position], LineStyle)]) {
        self.draw_margin_labels(
            lines.iter().filter_map(|&(name, line, style)| Some((name, line.last()?.1, style))).collect(),
        );
    }

    /// Draws a vertical line from the y position `base_y` to a marker at `tip`.
    pub fn draw_stem(&self, base_y: f64, tip: Position, style: LineStyle, is_filled: bool) {
        self.draw_line(&[(tip.0, base_y), tip], LineStyle { dashes: None, ..style.with_thin_stroke() });
        self.draw_marker(tip, 3.75, style, is_filled);
    }

    /// Draws a circle of `radius` pixels, unless `center` is above or below the panel.
    pub fn draw_marker(&self, center: Position, radius: f64, style: LineStyle, is_filled: bool) {
        if is_within_height(&center) {
            self.canvas.draw_circle(
                self.to_pixel(center, (0.0, 0.0)),
                radius,
                style.with_thin_stroke(),
                is_filled,
            );
        }
    }

    /// Draws `text` above the panel, with a vertical leader line down to `anchor`.
    pub fn draw_callout(&self, text: &str, anchor: Position, style: LineStyle) {
        self.draw_line(&[anchor, (anchor.0, 1.0)], LineStyle { width: 0.75, dashes: BOUNDS.dashes, ..style });
        // A callout without a reserved line must stay to the right of the title.
        let min_x = if self.top == TOP_WITH_CALLOUTS { 0.0 } else { 0.3 };
        self.draw_text(text, (anchor.0.clamp(min_x, 0.9), 1.0), (0.0, -8.0), "middle", style.color);
    }

    /// Draws `text` at `offset` pixels right of and below `anchor`, which is clamped to the panel's height.
    /// The text is right-aligned if the horizontal offset is negative.
    pub fn draw_label(&self, text: &str, anchor: Position, offset: (f64, f64), style: LineStyle) {
        let alignment = if offset.0 < 0.0 { "end" } else { "start" };
        self.draw_text(text, (anchor.0, anchor.1.clamp(0.0, 1.0)), offset, alignment, style.color);
    }

    /// Draws `text` centered `y_offset` pixels below `anchor`.
    pub fn draw_centered_label(&self, text: &str, anchor: Position, y_offset: f64, style: LineStyle) {
        self.draw_text(text, anchor, (0.0, y_offset), "middle", style.color);
    }

    /// Draws `text` at the last visible point of `line`.
    pub fn draw_exit_label(&self, text: &str, line: &[Position], style: LineStyle) {
        if let Some(&exit) = clip_to_height(line).last().and_then(|part| part.last()) {
            let offset = (if exit.0 > 0.6 { -8.0 } else { 8.0 }, if exit.1 > 0.5 { 8.0 } else { -9.0 });
            self.draw_label(text, exit, offset, style);
        }
    }

    /// Draws `labels` in the right margin, each as near to its y position as is possible without overlap.
    pub fn draw_margin_labels(&self, mut labels: Vec<(&str, f64, LineStyle)>) {
        let spacing = LINE_HEIGHT / (self.bottom - self.top);
        sort_by_value(&mut labels, |label| label.1);
        // After `spacing` is subtracted for each lower label, the positions only have to be non-decreasing.
        // The midpoint of the prefix maximum and the suffix minimum is non-decreasing, and keeps a cluster
        // of labels centered on its lines.
        let targets: Vec<f64> = (0..)
            .zip(&labels)
            .map(|(index, label)| label.1.clamp(0.0, 1.0) - spacing * f64::from(index))
            .collect();
        let max_target = 1.0 - spacing * (labels.len() as f64 - 1.0);
        for (index, (text, _, style)) in labels.into_iter().enumerate() {
            let prefix_max = targets[..=index].iter().copied().fold(f64::NEG_INFINITY, f64::max);
            let suffix_min = targets[index..].iter().copied().fold(f64::INFINITY, f64::min);
            let y =
                prefix_max.midpoint(suffix_min).min(max_target).max(spacing / 2.0) + spacing * index as f64;
            self.draw_label(text, (1.0, y), (7.0, 0.0), style);
        }
    }

    /// Converts a position, shifted right by `x_offset` and down by `y_offset` pixels, to the canvas's coordinates.
    fn to_pixel(&self, (x, y): Position, (x_offset, y_offset): (f64, f64)) -> Pixel {
        let width = self.canvas.width;
        (
            self.margins.to_canvas_fraction(x, width) * width + x_offset,
            self.bottom - y * (self.bottom - self.top) + y_offset,
        )
    }

    fn draw_text(&self, text: &str, anchor: Position, offset: (f64, f64), alignment: &str, color: Color) {
        self.canvas.draw_text(text, self.to_pixel(anchor, offset), alignment, color);
    }
}
