//! The conversion of a chart to a standalone SVG document, with a title, a key and a physical size.

use unseen_engine::Effort;

use super::axis::{Axis, Scale};
use super::canvas::render_svg;
use super::key::{KeyEntry, Symbol};
use super::layout::{Margins, SVG_UNITS_PER_PIXEL};
use super::output::Chart;
use super::panel::Panel;
use super::style::{ACTUAL, OUTLINE};
use super::text::{estimate_text_width, wrap_text};
use crate::number::format_effort_value;

/// The padding around the content, in pixels.
const PADDING: f64 = 12.0;
/// The vertical distance between lines of text, in pixels.
const LINE_SPACING: f64 = 16.0;
/// The width of a key's symbol, in pixels.
const SYMBOL_WIDTH: f64 = 26.0;
/// The maximum ratio of the width of bold text to that of regular text.
const BOLD_WIDTH_RATIO: f64 = 1.15;
/// A CSS pixel is 1/96 inch, and a point is 1/72 inch.
const POINTS_PER_PIXEL: f64 = 0.75;

/// Returns the width and the height of the `<svg>` element `svg` in pixels, and its children.
fn split_svg(svg: &str) -> Option<(f64, f64, &str)> {
    let (root_tag, content) = svg.split_once('>')?;
    let mut dimensions = root_tag.split_once("viewBox=\"")?.1.split([' ', '"']).skip(2);
    let mut read_dimension = || Some(dimensions.next()?.parse::<f64>().ok()? / SVG_UNITS_PER_PIXEL);
    Some((read_dimension()?, read_dimension()?, content.rsplit_once("</svg>")?.0))
}

/// Renders a block of `line_count` lines. In the panel, x is in pixels, and y is in lines from the top.
fn render_block(width: f64, line_count: usize, draw: &dyn Fn(&Panel)) -> String {
    let height = LINE_SPACING * line_count as f64;
    let x_axis = Axis::from_values(Scale::Linear, [0.0, width], 0.0);
    let y_axis = Axis::from_values(Scale::Linear, [-(line_count as f64), 0.0], 0.0);
    render_svg(width, height, |canvas| {
        draw(&Panel::with_margins(Margins { left: 0.0, right: 0.0 }, canvas, (0.0, height), x_axis, y_axis));
    })
}

fn render_paragraph(text: &str, width: f64, is_title: bool) -> String {
    let lines = wrap_text(text, if is_title { width / BOLD_WIDTH_RATIO } else { width });
    render_block(width, lines.len(), &|panel| {
        for (index, line) in lines.iter().enumerate() {
            let anchor = panel.to_position(0.0, -0.5 - index as f64);
            panel.draw_label(line.trim_end(), anchor, (0.0, 0.0), if is_title { ACTUAL } else { OUTLINE });
        }
    })
}

/// Renders the entries of the key whose color is in `chart`, from left to right in as many lines as they need.
fn render_key(chart: &Chart, width: f64) -> String {
    let (mut entries, mut x, mut line_index) = (vec![], 0.0, 0);
    for entry @ KeyEntry(_, style, meaning) in chart.key {
        if chart.svg.contains(style.color) {
            let entry_width = SYMBOL_WIDTH + estimate_text_width(meaning) + PADDING;
            if x + entry_width > width {
                (x, line_index) = (0.0, line_index + 1);
            }
            entries.push((entry, x, -0.5 - line_index as f64));
            x += entry_width + PADDING / 2.0;
        }
    }
    render_block(width, line_index + 1, &|panel| {
        for &(&KeyEntry(symbol, &style, meaning), x, y) in &entries {
            let build_line =
                |y_offset: f64| [x, x + SYMBOL_WIDTH].map(|x| panel.to_position(x, y + y_offset));
            let center = panel.to_position(x + SYMBOL_WIDTH / 2.0, y);
            match symbol {
                Symbol::Line => panel.draw_line(&build_line(0.0), style),
                Symbol::Band => panel.fill_between(&build_line(-0.35), &build_line(0.35), style),
                Symbol::Dot | Symbol::Ring => panel.draw_marker(center, 3.5, style, symbol == Symbol::Dot),
            }
            panel.draw_label(meaning, build_line(0.0)[1], (6.0, 0.0), ACTUAL);
        }
    })
}

impl Chart {
    /// Returns a standalone SVG document on a white background, or `None` if `svg` is empty.
    ///
    /// Above the chart are `title` and `subject`, which names the sample, and `t` if the chart depends on it. Below
    /// it are the key and the caption. The size is in points, at 96 pixels to the inch.
    pub fn to_svg_document(&self, title: &str, subject: &str, t: Option<Effort>) -> Option<String> {
        let (width, ..) = split_svg(&self.svg)?;
        let effort_clause = t.map(|t| format!(", at t = {}", format_effort_value(t)));
        let blocks = [
            (&render_paragraph(&format!("{title}{}", effort_clause.unwrap_or_default()), width, true), 0.0),
            (&render_paragraph(subject, width, false), PADDING),
            (&self.svg, PADDING / 2.0),
            (&render_key(self, width), PADDING / 2.0),
            (&render_paragraph(&self.caption, width, false), PADDING),
        ];
        let (mut content, mut top) = (String::new(), PADDING);
        for (index, (svg, bottom_margin)) in blocks.into_iter().enumerate() {
            let (_, height, children) = split_svg(svg)?;
            let [x, y] = [PADDING, top].map(|pixels| pixels * SVG_UNITS_PER_PIXEL);
            let weight = if index == 0 { "bold" } else { "normal" };
            content +=
                &format!("<g transform=\"translate({x} {y})\" font-weight=\"{weight}\">{children}</g>\n");
            top += height + bottom_margin;
        }
        let size = [width + 2.0 * PADDING, top].map(f64::ceil);
        let ([width, height], [width_points, height_points]) =
            (size.map(|pixels| pixels * SVG_UNITS_PER_PIXEL), size.map(|pixels| pixels * POINTS_PER_PIXEL));
        Some(format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width_points}pt" height="{height_points}pt" viewBox="0 0 {width} {height}" stroke-linejoin="round">
<rect width="{width}" height="{height}" fill="white"/>
{content}</svg>
"#
        ))
    }
}
