//! The definition of a token, which options and schemas hold.

use serde::{Deserialize, Serialize};

/// What counts as one token of running text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TokenizerOptions {
    /// Whether tokens that differ in letter case are distinct.
    pub keep_case: bool,
    /// Count the letters and digits in place of the words.
    pub characters: bool,
    /// The number of consecutive words or characters in a token. Tokens overlap.
    pub ngram: u8,
}

impl Default for TokenizerOptions {
    fn default() -> Self {
        Self { keep_case: false, characters: false, ngram: 1 }
    }
}

impl TokenizerOptions {
    /// The maximum value of `ngram`.
    pub const MAX_NGRAM: u8 = 9;

    /// Whether each token is one word, and not a character or an n-gram.
    pub fn counts_single_words(self) -> bool {
        !self.characters && self.ngram == 1
    }
}
