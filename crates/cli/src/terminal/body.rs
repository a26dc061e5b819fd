//! The paragraphs, tables and footnotes of a text report.

use unseen_engine::{Method, Point};
use unseen_render::messages::Message;
use unseen_render::table::Table;

use super::table::format_table;

const LINE_WIDTH: usize = 88;

#[derive(Default)]
pub struct Body {
    /// Paragraphs and tables.
    blocks: Vec<String>,
    pub footnotes: Vec<String>,
}

impl Body {
    pub fn add_paragraph(&mut self, lines: impl IntoIterator<Item = String>) {
        self.blocks.push(wrap_lines(lines));
    }

    /// Adds `table`, unless it has no rows.
    pub fn add_table(&mut self, table: Table) {
        self.blocks.extend((!table.rows.is_empty()).then(|| format_table(&table)));
    }

    /// Adds each distinct footnote that `describe` returns for an outcome in `points`.
    pub fn add_outcome_footnotes<'a>(
        &mut self,
        points: impl IntoIterator<Item = &'a Point>,
        describe: fn(&Point, Method) -> Option<String>,
    ) {
        for point in points {
            for &(method, _) in &point.outcomes {
                self.footnotes.extend(describe(point, method).filter(|text| !self.footnotes.contains(text)));
            }
        }
    }

    /// Joins `header_lines`, the blocks, the footnotes and `notes`.
    pub fn into_text(self, header_lines: impl IntoIterator<Item = String>, notes: &[Message]) -> String {
        let notes = notes.iter().map(|note| format!("Note: {}", note.text));
        let footer = wrap_lines(self.footnotes.into_iter().chain(notes));
        let blocks = [vec![wrap_lines(header_lines)], self.blocks, vec![footer]].concat();
        blocks
            .iter()
            .map(|block| block.trim_end())
            .filter(|block| !block.is_empty())
            .collect::<Vec<_>>()
            .join("\n\n")
    }
}

pub fn wrap_lines(lines: impl IntoIterator<Item = String>) -> String {
    textwrap::fill(&lines.into_iter().collect::<Vec<_>>().join("\n"), LINE_WIDTH)
}
