//! Distinguishes markup that holds data, such as an HTML table or XML records, from markup around a text.

use super::markup::{Event, INLINE_ELEMENTS, tokenize};
use crate::keywords::is_listed;
use crate::row::split_words;
use crate::{Format, InputErrorKind, Markup};

/// XML elements whose content is running text even if it is short: tokens, verse lines and captions.
const TEXT_ELEMENTS: &str = "w word token tok wf t c pc form orth l line p s text head title speaker stage";
/// A field of a record has at most this many words.
const MAX_FIELD_WORDS: usize = 4;
const MIN_FIELDS: usize = 3;

/// Returns the error for a document whose `head` has most of its words in table cells or in fields of records.
pub fn find_refusal(head: &[u8], markup: Markup) -> Option<InputErrorKind> {
    let (is_field, description, advice): (fn(&str) -> bool, _, _) = match markup {
        Markup::Html => (
            |element| matches!(element, "td" | "th"),
            "an HTML table",
            "Copy the table from a browser and paste it, or save it as CSV",
        ),
        Markup::Xml => (
            |element| !is_listed(TEXT_ELEMENTS, element),
            "XML that holds records",
            "Convert it to CSV or JSON",
        ),
        _ => return None,
    };
    // The number of words after each tag that is not inline, with the element that the tag opens.
    let mut blocks: Vec<(String, usize)> = vec![];
    for event in tokenize(Box::new(head)).map_while(Result::ok) {
        match (event, blocks.last_mut()) {
            (Event::Start { name, .. } | Event::End(name), _) if is_listed(INLINE_ELEMENTS, &name) => {}
            (Event::Start { name, .. }, _) => blocks.push((name, 0)),
            (Event::End(_), _) => blocks.push(("p".to_owned(), 0)),
            (Event::Text(text), Some((_, word_count))) => *word_count += split_words(&text).count(),
            (Event::Text(_), None) => {}
        }
    }
    // A header's short fields say nothing about the text that follows it.
    let is_tei = blocks.iter().any(|(element, _)| element == "teiheader");
    blocks.retain(|(element, word_count)| *word_count > 0 && !is_listed("script style", element));
    let (fields, others): (Vec<_>, Vec<_>) =
        blocks.iter().partition(|(element, word_count)| is_field(element) && *word_count <= MAX_FIELD_WORDS);
    let count_words = |blocks: &[&(String, usize)]| blocks.iter().map(|block| block.1).sum::<usize>();
    (!is_tei && fields.len() >= MIN_FIELDS && count_words(&fields) > 2 * count_words(&others))
        .then_some(InputErrorKind::NotCounts { description, advice, format: Format::Text })
}
