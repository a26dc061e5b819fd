//! A rendered chart.

use super::key::KeyEntry;
use crate::table::Table;

/// An SVG chart with its caption and a table of its data.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chart {
    /// The `<svg>` element, or an empty string if there is nothing to draw.
    pub svg: String,
    /// The meaning of the lines, bands and markers, for a standalone document.
    pub key: &'static [KeyEntry],
    /// The plotted values.
    pub table: Table,
    /// The horizontal position of each row of `table`, as a fraction of the chart's width. The list ends
    /// before the first row that has no position.
    pub row_positions: Vec<f64>,
    /// The explanation of the chart, or the reason why there is nothing to draw.
    pub caption: String,
}

impl Chart {
    /// The width of an exported chart, in pixels. At this width, a chart is widened to fit whole sample names.
    pub const FILE_WIDTH: f64 = 640.0;

    /// Creates an empty chart whose `caption` explains why there is nothing to draw.
    pub(super) fn from_caption(caption: String) -> Self {
        Self { caption, ..Self::default() }
    }
}
