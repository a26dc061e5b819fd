//! Removes HTML and XML markup from running text.

use std::cell::Cell;
use std::io::{self, Read};
use std::rc::Rc;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, State, Tokenizer};

use super::limits::MAX_LINE_BYTES;
use super::markup_reader::MarkupReader;
use super::stream::{ByteStream, stream_chunks};
use super::wrappers;
use crate::Markup;
use crate::keywords::is_listed;

/// Elements whose content is not part of the text. In TEI's `choice`, the editor's reading is kept.
const HIDDEN_IN_HTML: &str = "head script style template svg noscript";
const HIDDEN_IN_XML: &str = "teiheader facsimile standoff fw figdesc rdg del script style";
const HIDDEN_IN_CHOICE: &str = "sic orig abbr";
/// Elements that can start or end inside a word. Any other element separates words.
pub(super) const INLINE_ELEMENTS: &str = "a abbr b bdi bdo big cite code del em font i ins kbd mark q s small span strike strong sub sup tt u var wbr \
    add am c choice corr damage emph ex expan g hi orig reg seg sic supplied unclear";
/// Without a doctype, this many of these closing tags identify an HTML fragment.
const FRAGMENT_TAGS: [&str; 6] = ["</p>", "</div>", "</body>", "</li>", "</td>", "</span>"];

/// Returns `text` without `markup`. Line ends are kept, so that an error names the right line.
pub fn remove_markup<'a>(text: impl Read + 'a, markup: Markup) -> ByteStream<'a> {
    match markup {
        Markup::Html | Markup::Xml => remove_tags(text, markup),
        Markup::Subtitles => remove_tags(wrappers::remove_cues(text), Markup::Html),
        Markup::Gutenberg => wrappers::remove_gutenberg_wrapper(text),
        Markup::WordTags => wrappers::remove_word_tags(text),
    }
}

/// Recognizes HTML, XML or subtitles from the start of a text.
pub fn detect(head: &[u8]) -> Option<Markup> {
    let start = head.trim_ascii_start();
    if !matches!(start, [b'<', b'!' | b'?' | b'A'..=b'Z' | b'a'..=b'z', ..]) {
        return wrappers::has_cues(start).then_some(Markup::Subtitles);
    }
    let start = start[..start.len().min(1 << 14)].to_ascii_lowercase();
    if is_vertical(&start) {
        return None;
    }
    let contains = |tag: &str| memchr::memmem::find(&start, tag.as_bytes()).is_some();
    if contains("<html") || contains("<!doctype html") {
        Some(Markup::Html)
    } else if start.starts_with(b"<?xml") || contains("<tei") || contains(" xmlns=") {
        Some(Markup::Xml)
    } else if FRAGMENT_TAGS.into_iter().any(contains) {
        Some(Markup::Html)
    } else {
        // A list of labels may start with `<unk>`, but has no closing tags. Sentences may end in `</s>`.
        let closing_tags = memchr::memmem::find_iter(&start, b"</").count();
        (closing_tags > 1 && head.trim_ascii_end().ends_with(b">") || closing_tags > 20)
            .then_some(Markup::Xml)
    }
}

/// Whether most lines are a token and its annotations in columns, as in the Corpus Workbench's vertical format.
fn is_vertical(text: &[u8]) -> bool {
    let lines = || text.split(|&byte| byte == b'\n');
    let is_token = |line: &&[u8]| {
        memchr::memchr(b'\t', line)
            .is_some_and(|end| end > 0 && !line[..end].iter().any(|byte| b" <".contains(byte)))
    };
    2 * lines().filter(is_token).count() > lines().count()
}

pub(super) enum Event {
    Text(Vec<u8>),
    Start { name: String, is_empty: bool, joins_word: bool },
    End(String),
}

/// Returns the tags and the texts of a document, in order.
pub(super) fn tokenize(text: ByteStream<'_>) -> impl Iterator<Item = io::Result<Event>> {
    let budget = Rc::new(Cell::new(MAX_LINE_BYTES));
    let reader = MarkupReader::new(text, budget.clone());
    let (mut name, mut is_break_attribute, mut joins_word) = (String::new(), false, false);
    let emitter = CallbackEmitter::new(move |event: CallbackEvent<'_>, _: Span<()>| {
        match event {
            CallbackEvent::OpenStartTag { name: tag } => (name, joins_word) = (get_local_name(tag), false),
            CallbackEvent::AttributeName { name } => is_break_attribute = name == b"break",
            CallbackEvent::AttributeValue { value } => joins_word |= is_break_attribute && value == b"no",
            CallbackEvent::CloseStartTag { self_closing } => {
                return Some(Event::Start { name: name.clone(), is_empty: self_closing, joins_word });
            }
            CallbackEvent::EndTag { name } => return Some(Event::End(get_local_name(name))),
            CallbackEvent::String { value } => return Some(Event::Text(value.to_vec())),
            // An HTML tokenizer reports a CDATA section as a comment.
            CallbackEvent::Comment { value } => {
                return Some(Event::Text(value.strip_prefix(b"[CDATA[").unwrap_or_default().to_vec()));
            }
            _ => {}
        }
        None
    });
    let mut tokenizer = Tokenizer::new_with_emitter(reader, emitter);
    std::iter::from_fn(move || {
        budget.set(MAX_LINE_BYTES);
        let event = tokenizer.next()?;
        if matches!(&event, Ok(Event::Start { name, is_empty: false, .. }) if name == "script" || name == "style")
        {
            tokenizer.set_state(State::RawText);
        }
        Some(event)
    })
}

fn remove_tags<'a>(text: impl Read + 'a, markup: Markup) -> ByteStream<'a> {
    let mut events = tokenize(Box::new(text));
    let mut writer =
        TextWriter { markup, hidden: None, is_in_choice: false, joins_word: false, pending_space: vec![] };
    stream_chunks(move |chunk| {
        Ok(events.next().transpose()?.map(|event| writer.write_event(event, chunk)).is_some())
    })
}

fn get_local_name(tag: &[u8]) -> String {
    String::from_utf8_lossy(tag.rsplit(|&byte| byte == b':').next().unwrap_or(tag)).into()
}

struct TextWriter {
    markup: Markup,
    /// The outermost open element whose content is hidden, and how deeply it is nested in itself.
    hidden: Option<(String, usize)>,
    is_in_choice: bool,
    /// Whether the last element was a TEI line break inside a word, which white space does not end.
    joins_word: bool,
    /// Trailing white space, which such a line break would remove.
    pending_space: Vec<u8>,
}

impl TextWriter {
    fn write_event(&mut self, event: Event, output: &mut Vec<u8>) {
        let hidden_elements = if self.markup == Markup::Html { HIDDEN_IN_HTML } else { HIDDEN_IN_XML };
        match (event, &mut self.hidden) {
            // HTML may omit `</head>`.
            (Event::Start { name, .. }, Some((hidden, _))) if name == "body" && hidden == "head" => {
                self.hidden = None
            }
            (Event::Start { name, is_empty: false, .. }, Some((hidden, depth))) if name == *hidden => {
                *depth += 1
            }
            (Event::End(name), Some((hidden, depth))) if name == *hidden => {
                *depth -= 1;
                self.hidden.take_if(|(_, depth)| *depth == 0);
            }
            (Event::Text(text), Some(_)) => {
                self.pending_space.extend(text.iter().filter(|&&byte| byte == b'\n'))
            }
            (_, Some(_)) => {}
            (Event::Text(text), None) => self.write_text(&text, output),
            (Event::Start { joins_word: true, .. }, None) => self.joins_word = true,
            (Event::Start { name, is_empty, .. }, None) => {
                self.is_in_choice |= name == "choice";
                self.separate_words(&name);
                let is_hidden = is_listed(hidden_elements, &name)
                    || self.is_in_choice && is_listed(HIDDEN_IN_CHOICE, &name);
                self.hidden = (is_hidden && !is_empty).then_some((name, 1));
            }
            (Event::End(name), None) => {
                self.is_in_choice &= name != "choice";
                self.separate_words(&name);
            }
        }
    }

    fn separate_words(&mut self, element: &str) {
        if self.pending_space.is_empty() && !is_listed(INLINE_ELEMENTS, element) {
            self.pending_space.push(b' ');
        }
    }

    fn write_text(&mut self, text: &[u8], output: &mut Vec<u8>) {
        let (words, trailing_space) = text.split_at(text.trim_ascii_end().len());
        if !words.is_empty() {
            if std::mem::take(&mut self.joins_word) {
                output.extend_from_slice(words.trim_ascii_start());
            } else {
                output.append(&mut self.pending_space);
                output.extend_from_slice(words);
            }
            self.pending_space.clear();
        }
        self.pending_space.extend(trailing_space.iter().filter(|&&byte| byte == b'\n'));
        if self.pending_space.is_empty() && !trailing_space.is_empty() {
            self.pending_space.push(b' ');
        }
    }
}
