//! Splits running text into tokens. A word is a run of letters and digits, with any apostrophes inside.

use std::collections::VecDeque;

use hashbrown::HashMap;
use unicase::UniCase;
use unicode_segmentation::UnicodeSegmentation;

use crate::{InputErrorKind, TokenizerOptions};

/// Unicode segmentation is slow, so its results are cached.
const MAX_CACHE_ENTRIES: usize = 100_000;
const MAX_CACHED_RUN_BYTES: usize = 48;

/// Returns the token in `text`, or `None` unless there is exactly one.
pub fn extract_single_token(text: &str, options: TokenizerOptions) -> Option<Vec<u8>> {
    let (mut tokenizer, mut tokens) = (Tokenizer::new(options), vec![]);
    let mut collect = |item: &[u8]| {
        tokens.push(item.to_vec());
        Ok(())
    };
    tokenizer.tokenize(text.as_bytes(), &mut collect).ok()?;
    tokens.pop().filter(|_| tokens.is_empty())
}

/// Returns the canonical spelling under which a word is counted.
pub fn normalize(text: &str, keep_case: bool) -> String {
    if text.is_ascii() {
        return if keep_case { text.to_owned() } else { text.to_ascii_lowercase() };
    }
    let plain = compose_nfc(text).replace('\u{ad}', "").replace('’', "'");
    if keep_case { plain } else { compose_nfc(&UniCase::new(plain).to_folded_case()) }
}

/// Whether no word can contain `byte`.
pub fn is_word_boundary(byte: u8) -> bool {
    byte.is_ascii() && !byte.is_ascii_alphanumeric() && byte != b'\''
}

/// Converts to Unicode form NFC. In WebAssembly, JavaScript supplies the tables.
fn compose_nfc(text: &str) -> String {
    cfg_select! {
        target_arch = "wasm32" => js_sys::JsString::from(text).normalize("NFC").into(),
        _ => unicode_normalization::UnicodeNormalization::nfc(text).collect(),
    }
}

/// Tokenizes runs of bytes that contain no ASCII spaces or punctuation.
pub struct Tokenizer {
    options: TokenizerOptions,
    /// A run's words or characters, each followed by a space.
    cache: HashMap<Box<[u8]>, Box<[u8]>>,
    letters: SimpleLetterTable,
    window: NgramWindow,
}

impl Tokenizer {
    pub fn new(options: TokenizerOptions) -> Self {
        Self {
            options,
            cache: HashMap::new(),
            letters: SimpleLetterTable::default(),
            window: NgramWindow::default(),
        }
    }

    /// Starts a new document, so that no n-gram spans the boundary.
    pub fn reset_window(&mut self) {
        self.window = NgramWindow::default();
    }

    /// Calls `emit` on each token of `text`.
    pub fn tokenize(
        &mut self,
        text: &[u8],
        emit: &mut impl FnMut(&[u8]) -> Result<(), InputErrorKind>,
    ) -> Result<(), InputErrorKind> {
        text.split(|&byte| is_word_boundary(byte))
            .filter(|run| !run.is_empty())
            .try_for_each(|run| self.tokenize_run(run, emit))
    }

    pub fn tokenize_run(
        &mut self,
        run: &[u8],
        emit: &mut impl FnMut(&[u8]) -> Result<(), InputErrorKind>,
    ) -> Result<(), InputErrorKind> {
        let Self { options, cache, letters, window } = self;
        let run_text = str::from_utf8(run).map_err(|_| InputErrorKind::NotUtf8)?;
        if !options.characters
            && let Some(word) = letters.fold_word(run_text, options.keep_case)
        {
            return window.push(word.as_bytes(), *options).map_or(Ok(()), emit);
        }
        let mut emit_all = |tokens: &[u8]| {
            let mut tokens = tokens.split(|&byte| byte == b' ').filter(|token| !token.is_empty());
            tokens.try_for_each(|token| window.push(token, *options).map_or(Ok(()), &mut *emit))
        };
        if let Some(tokens) = cache.get(run) {
            return emit_all(tokens);
        }
        let text = normalize(run_text, options.keep_case);
        let tokens: Vec<&str> = if options.characters {
            text.graphemes(true).filter(|grapheme| grapheme.starts_with(char::is_alphanumeric)).collect()
        } else {
            text.unicode_words().collect()
        };
        let tokens = tokens.join(" ").into_bytes();
        emit_all(&tokens)?;
        if cache.len() < MAX_CACHE_ENTRIES && run.len() <= MAX_CACHED_RUN_BYTES {
            cache.insert(run.into(), tokens.into());
        }
        Ok(())
    }
}

/// A lazily filled table of the letters whose segmentation and case folding do not depend on context.
#[derive(Default)]
struct SimpleLetterTable {
    /// Indexed by code point: `None` until looked up, then the folded letter if it is simple.
    folded: Vec<Option<Option<char>>>,
    word: String,
}

impl SimpleLetterTable {
    /// Returns the folded word, or `None` unless every letter of `run` is simple.
    #[inline]
    fn fold_word(&mut self, run: &str, keep_case: bool) -> Option<&str> {
        self.folded.resize(1 << 16, None);
        self.word.clear();
        for letter in run.chars() {
            let entry = self.folded.get_mut(letter as usize)?;
            self.word.push((*entry.get_or_insert_with(|| Self::fold_simple_letter(letter, keep_case)))?);
        }
        Some(self.word.as_str()).filter(|word| !word.is_empty())
    }

    #[cold]
    fn fold_simple_letter(letter: char, keep_case: bool) -> Option<char> {
        let is_simple = |letter: char| {
            let is_word = |text: String| text.unicode_words().eq([text.as_str()]);
            // No word starts with a mark, and only marks and Hangul's jamo join the letter before them.
            let is_jamo = ('\u{1100}'..='\u{11ff}').contains(&letter);
            !is_jamo && letter.is_alphanumeric() && is_word(format!("{letter}a{letter}{letter}"))
        };
        let folded = normalize(&letter.to_string(), keep_case).parse().ok()?;
        (is_simple(letter) && is_simple(folded)).then_some(folded)
    }
}

/// The last n words or characters.
#[derive(Default)]
struct NgramWindow {
    text: Vec<u8>,
    lengths: VecDeque<usize>,
}

impl NgramWindow {
    /// Returns the n-gram that ends in `token`, once the window is full.
    #[inline]
    fn push<'a>(&'a mut self, token: &'a [u8], options: TokenizerOptions) -> Option<&'a [u8]> {
        let size = usize::from(options.ngram);
        if size == 1 {
            return Some(token);
        }
        if self.lengths.len() == size {
            self.text.drain(..self.lengths.pop_front()?);
        }
        let separator: &[u8] = if options.characters { b"" } else { b" " };
        self.text.extend_from_slice(token);
        self.text.extend_from_slice(separator);
        self.lengths.push_back(token.len() + separator.len());
        (self.lengths.len() == size).then(|| self.text.trim_ascii_end())
    }
}

#[cfg(test)]
mod tests {
    use unicode_normalization::char::canonical_combining_class;
    use unicode_normalization::{IsNormalized, is_nfc_quick};

    use super::*;

    #[test]
    fn fast_path_agrees_with_unicode_segmentation_for_every_letter() {
        let mut letters = SimpleLetterTable::default();
        let mut checked_count = 0;
        for letter in '\0'..='\u{ffff}' {
            for run in [format!("{letter}"), format!("É{letter}7"), format!("{letter}ש{letter}")] {
                if let Some(word) = letters.fold_word(&run, false) {
                    assert_eq!(
                        normalize(&run, false).unicode_words().collect::<Vec<_>>(),
                        [word],
                        "{letter:?}"
                    );
                    assert_eq!(is_nfc_quick(word.chars()), IsNormalized::Yes, "{letter:?}");
                    assert_eq!(canonical_combining_class(letter), 0, "{letter:?}");
                    checked_count += 1;
                }
            }
        }
        assert!(checked_count > 30_000);
    }
}
