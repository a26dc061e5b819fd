//! What an opened source holds.

use super::peek::PeekableSource;
use super::table::TypedTable;
use crate::ParseWarning;

/// What an input holds.
pub enum Content<'a> {
    /// Text whose structure is not known yet.
    Text(PeekableSource<'a>),
    /// Running text, from which markup was removed.
    Prose(PeekableSource<'a>),
    Table(TypedTable<'a>),
}

/// An opened input.
pub struct OpenedSource<'a> {
    /// One part, or with `--sheet all` one for each sheet, with the sheet's name.
    pub parts: Vec<(Option<String>, Content<'a>)>,
    pub warnings: Vec<ParseWarning>,
}

impl<'a> OpenedSource<'a> {
    pub fn from_content(content: Content<'a>) -> Self {
        Self { parts: vec![(None, content)], warnings: vec![] }
    }
}
