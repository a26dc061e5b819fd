//! Writes shapes and text as SVG.
//!
//! The page parses and lays out a chart at each step of the slider, and that time follows the number of elements.
//! Dashes are therefore an attribute, and consecutive shapes of one style share a path.

use std::cell::RefCell;
use std::fmt::{Arguments, Write};

use super::layout::SVG_UNITS_PER_PIXEL;
use super::style::{Color, LineStyle};

const FONT_SIZE: f64 = 12.0;
const BAND_OPACITY: f64 = 0.14;

/// A distance from the left and one from the top of the canvas, in pixels.
pub type Pixel = (f64, f64);

/// The drawing area of a whole chart. Its text lies above all of its shapes.
pub struct Canvas {
    /// The width, in pixels.
    pub width: f64,
    height: f64,
    /// The attributes and the data of each path.
    paths: RefCell<Vec<(String, String)>>,
    texts: RefCell<String>,
}

fn to_units(pixels: f64) -> i32 {
    (pixels * SVG_UNITS_PER_PIXEL).round() as i32
}

fn append_text(buffer: &mut String, text: Arguments) {
    buffer.write_fmt(text).expect("writing to a String cannot fail");
}

fn format_stroke(style: LineStyle) -> String {
    let dashes = style
        .dashes
        .map(|(dash, gap)| format!(r#" stroke-dasharray="{} {}""#, to_units(dash), to_units(gap)));
    format!(
        r#"fill="none" stroke="{}" stroke-width="{}"{}"#,
        style.color,
        to_units(style.width),
        dashes.unwrap_or_default()
    )
}

/// Calls `draw` on a canvas of `width` × `height` pixels and returns the SVG.
pub fn render_svg(width: f64, height: f64, draw: impl FnOnce(&Canvas)) -> String {
    let canvas = Canvas { width, height, paths: RefCell::default(), texts: RefCell::default() };
    draw(&canvas);
    canvas.into_svg()
}

impl Canvas {
    fn into_svg(self) -> String {
        let mut svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {}">"#,
            to_units(self.width),
            to_units(self.height)
        );
        for (attributes, data) in self.paths.into_inner() {
            append_text(&mut svg, format_args!("<path {attributes} d=\"{data}\"/>"));
        }
        let (font_size, texts) = (to_units(FONT_SIZE), self.texts.into_inner());
        append_text(
            &mut svg,
            format_args!(r#"<g font-family="sans-serif" font-size="{font_size}">{texts}</g></svg>"#),
        );
        svg
    }

    /// Converts `pixel` to SVG units, clamped to the canvas.
    fn to_point(&self, (x, y): Pixel) -> [i32; 2] {
        [x.clamp(0.0, self.width), y.clamp(0.0, self.height)].map(to_units)
    }

    fn format_polyline(&self, points: &[Pixel]) -> String {
        let mut data = String::with_capacity(10 * points.len());
        for &point in points {
            let (command, [x, y]) = (if data.is_empty() { "M" } else { " " }, self.to_point(point));
            append_text(&mut data, format_args!("{command}{x},{y}"));
        }
        data
    }

    fn add_opaque_path(&self, attributes: String, data: String) {
        let mut paths = self.paths.borrow_mut();
        match paths.last_mut() {
            Some((last_attributes, last_data)) if *last_attributes == attributes => *last_data += &data,
            _ => paths.push((attributes, data)),
        }
    }

    pub fn draw_polyline(&self, points: &[Pixel], style: LineStyle) {
        self.add_opaque_path(format_stroke(style), self.format_polyline(points));
    }

    /// Fills the polygon `vertices` with a translucent `color`.
    pub fn fill_polygon(&self, vertices: &[Pixel], color: Color) {
        let attributes = format!(r#"fill="{color}" fill-opacity="{BAND_OPACITY}""#);
        self.paths.borrow_mut().push((attributes, self.format_polyline(vertices)));
    }

    /// Draws a disc or a ring of `radius` pixels.
    pub fn draw_circle(&self, center: Pixel, radius: f64, style: LineStyle, is_filled: bool) {
        let attributes = match is_filled {
            true => format!(r#"fill="{}""#, style.color),
            false => format_stroke(LineStyle { dashes: None, ..style }),
        };
        let ([x, y], r) = (self.to_point(center), to_units(radius));
        let arc = format!("a{r},{r} 0 0 0 ");
        self.add_opaque_path(attributes, format!("M{},{y}{arc}{},0{arc}{},0z", x - r, 2 * r, -2 * r));
    }

    /// Draws `text` centered vertically on `position`. `anchor` is the value of the attribute `text-anchor`.
    pub fn draw_text(&self, text: &str, position: Pixel, anchor: &str, color: Color) {
        let texts = &mut *self.texts.borrow_mut();
        let [x, y] = self.to_point(position);
        append_text(
            texts,
            format_args!(r#"<text x="{x}" y="{y}" dy="0.5ex" text-anchor="{anchor}" fill="{color}">"#),
        );
        for character in text.chars() {
            match character {
                '&' => *texts += "&amp;",
                '<' => *texts += "&lt;",
                '>' => *texts += "&gt;",
                // XML forbids these characters, even escaped.
                '\u{fffe}' | '\u{ffff}' => texts.push(' '),
                _ => texts.push(if character.is_control() { ' ' } else { character }),
            }
        }
        *texts += "</text>\n";
    }
}
