//! Line filters for running text: subtitle cues, Project Gutenberg's header and licence, and word tags.

use std::io::{BufRead, Read};

use super::stream::{ByteStream, stream_chunks};
use super::text::normalize_line_ends;
use crate::Markup;
use crate::row::split_words;

/// Calls `filter` on each line with its line feed, and then on an empty line at the end of the input.
fn filter_lines<'a>(
    text: impl Read + 'a,
    mut filter: impl FnMut(&[u8], &mut Vec<u8>) + 'a,
) -> ByteStream<'a> {
    let (mut lines, mut line) = (normalize_line_ends(text), vec![]);
    stream_chunks(move |chunk| {
        line.clear();
        lines.read_until(b'\n', &mut line)?;
        filter(&line, chunk);
        Ok(!line.is_empty())
    })
}

/// Whether `line` is like `*** START OF THE PROJECT GUTENBERG EBOOK …`, with `boundary` for `START`.
fn is_gutenberg_marker(line: &[u8], boundary: &str) -> bool {
    let Some(rest) = line.trim_ascii_start().strip_prefix(b"***") else { return false };
    let rest = rest.trim_ascii_start().to_ascii_uppercase();
    rest.strip_prefix(boundary.as_bytes())
        .is_some_and(|rest| rest.starts_with(b" OF ") && memchr::memmem::find(rest, b"GUTENBERG").is_some())
}

/// The oldest texts have no markers, and end their header with the licence's last line.
fn is_small_print_end(line: &[u8]) -> bool {
    line.starts_with(b"*END*THE SMALL PRINT") || line.starts_with(b"*END THE SMALL PRINT")
}

fn is_gutenberg_start(line: &[u8]) -> bool {
    is_gutenberg_marker(line, "START") || is_small_print_end(line)
}

/// Whether `line` is like `End of the Project Gutenberg Etext of …`, which closes a text without markers.
fn is_closing_line(line: &[u8]) -> bool {
    line.starts_with(b"End of ") && memchr::memmem::find(line, b"Project Gutenberg").is_some()
}

pub fn detect_gutenberg(head: &[u8]) -> Option<Markup> {
    let mut candidates = memchr::memchr_iter(b'*', head)
        .filter(|&offset| offset == 0 || head[offset - 1].is_ascii_whitespace());
    candidates
        .any(|offset| is_gutenberg_start(&head[offset..head.len().min(offset + 80)]))
        .then_some(Markup::Gutenberg)
}

/// Keeps the lines between each pair of start and end markers.
pub fn remove_gutenberg_wrapper<'a>(text: impl Read + 'a) -> ByteStream<'a> {
    let (mut is_in_book, mut has_markers) = (false, false);
    filter_lines(text, move |line, output| {
        let is_start = is_gutenberg_start(line);
        has_markers |= is_start && !is_small_print_end(line);
        is_in_book &= !(is_gutenberg_marker(line, "END") || !has_markers && is_closing_line(line));
        output.extend_from_slice(if is_in_book && !is_start { line } else { b"\n" });
        is_in_book |= is_start;
    })
}

/// Whether `line` is like `00:00:02,100 --> 00:00:04,350`, perhaps followed by cue settings.
fn is_cue_timing(line: &[u8]) -> bool {
    let is_time = |time: &[u8]| {
        time.contains(&b':') && time.iter().all(|byte| byte.is_ascii_digit() || b":.,".contains(byte))
    };
    memchr::memmem::find(line, b"-->").is_some_and(|arrow| is_time(line[..arrow].trim_ascii()))
}

pub fn has_cues(head: &[u8]) -> bool {
    let mut lines = head.split(|byte| matches!(byte, b'\n' | b'\r')).filter(|line| !line.is_empty());
    head.starts_with(b"WEBVTT")
        || head.starts_with(b"[Script Info]")
        || lines.by_ref().take(3).any(is_cue_timing)
}

/// Keeps the text of the cues. A line directly above a timing line is the cue's identifier.
pub fn remove_cues<'a>(text: impl Read + 'a) -> ByteStream<'a> {
    // The first line of a block, which is an identifier if a timing line follows it.
    let mut held: Vec<u8> = vec![];
    let (mut starts_block, mut is_hidden_block, mut is_substation) = (true, false, false);
    filter_lines(text, move |line, output| {
        let trimmed = line.trim_ascii();
        is_substation |= trimmed == b"[Script Info]";
        if is_substation {
            // The text is the tenth field of an event.
            let cue_text = trimmed
                .strip_prefix(b"Dialogue:")
                .and_then(|event| event.splitn(10, |&byte| byte == b',').nth(9));
            write_without_overrides(cue_text.unwrap_or_default(), output);
            return output.push(b'\n');
        }
        let is_timing = is_cue_timing(trimmed);
        write_without_overrides(if is_timing && !held.is_empty() { b"\n" } else { &held }, output);
        held.clear();
        if starts_block || is_timing {
            is_hidden_block = [&b"WEBVTT"[..], b"NOTE ", b"NOTE\n", b"STYLE\n", b"REGION\n"]
                .iter()
                .any(|keyword| line.starts_with(keyword));
        }
        if is_timing || is_hidden_block || trimmed.is_empty() {
            output.push(b'\n');
        } else if starts_block || trimmed.iter().all(u8::is_ascii_digit) {
            held.extend_from_slice(line);
        } else {
            write_without_overrides(line, output);
        }
        starts_block = trimmed.is_empty();
    })
}

/// Drops style overrides such as `{\an8}`, WebVTT's timestamps such as `<00:01.500>`, and `\N` line breaks.
fn write_without_overrides(mut text: &[u8], output: &mut Vec<u8>) {
    loop {
        let skip_past = |end: u8| memchr::memchr(end, text).map_or(text.len(), |offset| offset + 1);
        let length = match text {
            [] => return,
            [b'{', b'\\', ..] => skip_past(b'}'),
            [b'<', b'0'..=b'9', b'0'..=b'9', b':', ..] => skip_past(b'>'),
            [b'\\', b'N' | b'n' | b'h', ..] => {
                output.push(b' ');
                2
            }
            [byte, ..] => {
                output.push(*byte);
                1
            }
        };
        text = &text[length..];
    }
}

/// Returns the word of a token such as `owl/NN` or `owl_NN1`, or `None` if it has no tag.
fn strip_word_tag(token: &[u8]) -> Option<&[u8]> {
    const MAX_TAG_BYTES: usize = 12;
    let end = memchr::memrchr2(b'/', b'_', token)?;
    (end > 0 && (2..=MAX_TAG_BYTES + 1).contains(&(token.len() - end))).then_some(&token[..end])
}

/// Tagged text has a tag on nearly every token, and unlike paths or identifiers also on its punctuation.
pub fn detect_word_tags(head: &[u8]) -> Option<Markup> {
    const SAMPLE_TOKENS: usize = 200;
    let tokens = || split_words(head).take(SAMPLE_TOKENS);
    let words = || tokens().filter_map(strip_word_tag);
    let has_punctuation =
        tokens().any(|token| matches!(token, b"./." | b"._.")) || words().any(|word| word == b",");
    (has_punctuation && 10 * words().count() >= 9 * tokens().count()).then_some(Markup::WordTags)
}

pub fn remove_word_tags<'a>(text: impl Read + 'a) -> ByteStream<'a> {
    filter_lines(text, |line, output| {
        for token in split_words(line) {
            output.extend_from_slice(strip_word_tag(token).unwrap_or(token));
            output.push(b' ');
        }
        output.push(b'\n');
    })
}
