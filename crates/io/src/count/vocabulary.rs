//! A sample's labels and their counts. They stay where the input was read: no report or link holds them.

use std::fmt;

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};
use unseen_stats::compare::MatchedType;

use super::label_counter::LabelCounter;
use crate::TokenizerOptions;
use crate::tokenizer::normalize;

/// Why a label cannot be looked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum LookupError {
    /// The sample has no vocabulary.
    #[error("This data has no labels to look up. Give the text, the records or the labelled table itself.")]
    NoLabels,
    /// The sample is running text, and the label is not exactly one token.
    #[error(
        "Running text is counted word by word, so look up one word, or one character or n-gram if those were counted."
    )]
    NotOneWord,
}

/// The labels of a sample, with their counts.
pub struct Vocabulary {
    pub(super) labels: LabelCounter,
    /// Passages of the input, as type ids. Empty for a table.
    pub(super) excerpts: Vec<u32>,
    /// How running text was tokenized. Other labels are stored as they were written.
    pub(super) tokenizer: Option<TokenizerOptions>,
}

impl fmt::Debug for Vocabulary {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} labels", self.labels.get_entries().len())
    }
}

/// Folds the case, and replaces any spacing or underscore by one space. Bytes that are not UTF-8 are unchanged.
fn normalize_label(label: &[u8]) -> Vec<u8> {
    let Ok(text) = str::from_utf8(label) else { return label.to_vec() };
    normalize(&text.replace('_', " ").split_whitespace().collect::<Vec<_>>().join(" "), false).into_bytes()
}

impl Vocabulary {
    pub(super) fn is_case_folded(&self) -> bool {
        self.tokenizer.is_some_and(|tokenizer| !tokenizer.keep_case)
    }

    /// Matches `labels` exactly if `tries_exact`, and the rest in any letter case and spacing.
    pub(super) fn match_labels<'a>(
        &self,
        labels: impl Iterator<Item = (&'a [u8], u64)>,
        tries_exact: bool,
    ) -> Vec<MatchedType<'a>> {
        let (mut matches, mut inexact) = (Vec::new(), HashMap::new());
        let keeps_case = self.tokenizer.is_some_and(|tokenizer| tokenizer.keep_case);
        for (label, new_count) in labels {
            let reference_count = self.labels.get_count(label);
            if tries_exact && (reference_count > 0 || keeps_case) {
                matches.push(MatchedType { label, reference_count, new_count });
            } else {
                let matched = inexact.entry(normalize_label(label)).or_insert(MatchedType {
                    label,
                    reference_count: 0,
                    new_count: 0,
                });
                // The smallest spelling represents all of them, so that their order does not matter.
                (matched.label, matched.new_count) =
                    (matched.label.min(label), matched.new_count + new_count);
            }
        }
        if self.is_case_folded() {
            inexact
                .iter_mut()
                .for_each(|(label, matched)| matched.reference_count = self.labels.get_count(label));
        } else if !inexact.is_empty() {
            for (label, count) in self.labels.iter_counts() {
                inexact
                    .get_mut(&normalize_label(label))
                    .into_iter()
                    .for_each(|matched| matched.reference_count += count);
            }
        }
        matches.extend(inexact.into_values());
        matches
    }
}
