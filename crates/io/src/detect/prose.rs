//! Distinguishes sentences from labels.

use super::summary::{are_nearly_all, count_distinct};
use crate::row::split_words;

const CLAUSE_ENDS: [char; 10] = [',', '.', ';', ':', '!', '?', '。', '，', '！', '？'];
/// A label that does not repeat has at most this many words.
pub const MAX_LABEL_WORDS: usize = 4;

/// Whether nearly all `texts` have at most `max_words` words.
pub fn are_short(texts: &[&[u8]], max_words: usize) -> bool {
    // Chinese and Japanese prose has no spaces to count.
    are_nearly_all(texts, |text| {
        split_words(text).nth(max_words).is_none() && (text.is_ascii() || text.len() <= 60)
    })
}

pub fn ends_clause(text: &[u8]) -> bool {
    // `Carex spp.` and `Quercus robur L.` end in abbreviations.
    let find_last_word = || split_words(text).next_back().and_then(|word| word.strip_suffix(b"."));
    let is_abbreviation = |word: &[u8]| {
        matches!(word, b"sp" | b"spp") || word.len() <= 4 && word.first().is_some_and(u8::is_ascii_uppercase)
    };
    String::from_utf8_lossy(&text[text.len().saturating_sub(3)..]).ends_with(CLAUSE_ENDS)
        && !find_last_word().is_some_and(is_abbreviation)
}

/// Labels do not end as clauses do, and are short or mostly repeats. A short song repeats too.
pub fn are_labels(texts: &[&[u8]]) -> bool {
    let are_repeats = || texts.len() >= 20 && 2 * count_distinct(texts) < texts.len();
    are_nearly_all(texts, |text| !ends_clause(text)) && (are_short(texts, MAX_LABEL_WORDS) || are_repeats())
}

/// Whether the cells of a column are running text.
pub fn are_sentences(texts: &[&[u8]]) -> bool {
    let word_count: usize = texts.iter().map(|text| split_words(text).count()).sum();
    !are_labels(texts) && (word_count > 3 * texts.len() || !are_short(texts, usize::MAX - 1))
}

/// Whether the lines may hold counts in a notation that no dialect reads, such as `oak [5]`.
pub fn may_hold_counts(lines: &[&[u8]], splits_items: bool) -> bool {
    let items: Vec<&[u8]> =
        lines.iter().flat_map(|line| line.split(|byte| splits_items && b",;".contains(byte))).collect();
    items.len() > 1
        && are_nearly_all(&items, |item| item.iter().any(u8::is_ascii_digit))
        && count_distinct(&items) == items.len()
        && are_short(&items, MAX_LABEL_WORDS)
}

/// Whether most letters are Chinese, Japanese, Thai, Lao, Burmese or Khmer.
pub fn is_unspaced(head: &[u8]) -> bool {
    let text = String::from_utf8_lossy(&head[..head.len().min(4096)]);
    let is_unspaced = |letter: &char| matches!(letter, '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' | '\u{3040}'..='\u{9fff}');
    let letters = text.chars().filter(|letter| letter.is_alphabetic());
    2 * letters.clone().filter(is_unspaced).count() > letters.count()
}
