//! Separates the body of a table from its header, titles, comments and decoration.

use crate::row::{Cell, Row, RowKind};
use crate::{InputSchema, SkipReason};

/// Returns why a row is not part of the body, judging by its syntax and position alone.
#[inline(always)]
pub fn classify_syntax(row: &Row, schema: &InputSchema) -> Option<SkipReason> {
    match row.kind {
        RowKind::Data if row.line >= schema.body_start => {
            is_repeated_header(row, schema).then_some(SkipReason::Header)
        }
        _ if schema.header_lines.contains(&row.line) => Some(SkipReason::Header),
        RowKind::Data if row.get_text(0).starts_with(b"sep=") || schema.has_preamble => {
            Some(SkipReason::Preamble)
        }
        RowKind::Data => Some(SkipReason::Title),
        RowKind::Comment if row.line < schema.body_start || schema.has_preamble => Some(SkipReason::Preamble),
        RowKind::Comment => Some(SkipReason::Comment),
        RowKind::Decoration => Some(SkipReason::Decoration),
    }
}

/// Files that were concatenated repeat their header.
#[inline(always)]
fn is_repeated_header(row: &Row, schema: &InputSchema) -> bool {
    let [first_name, _, ..] = &schema.header[..] else { return false };
    // The first cell rules out nearly every row.
    schema.header_row_count > 0
        && !matches!(row.get_cell(0), Cell::Text(text) if text != first_name)
        && equals_header(row, &schema.header)
}

#[cold]
fn equals_header(row: &Row, header: &[Vec<u8>]) -> bool {
    header.iter().enumerate().all(|(column, name)| *row.get_cell(column).to_label() == **name)
}
