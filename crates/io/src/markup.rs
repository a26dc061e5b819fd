//! The kinds of markup that can be removed from running text.

use serde::{Deserialize, Serialize};

/// What surrounds the words of a running text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Markup {
    /// The tags of an HTML document or fragment.
    Html,
    /// The tags of an XML document, such as TEI.
    Xml,
    /// The cue numbers, times and tags of SubRip, WebVTT or SubStation Alpha.
    Subtitles,
    /// The header and the licence of a Project Gutenberg text.
    Gutenberg,
    /// The part-of-speech tag after each word, as in `owl/NN` or `owl_NN1`.
    WordTags,
}
