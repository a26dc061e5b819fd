//! One counted sample, and the queries on its labels.

use std::sync::Arc;

use unseen_stats::compare::{NewSample, ReferenceExcerpts};
use unseen_stats::{Sample, Size};

use super::vocabulary::{LookupError, Vocabulary};
use crate::tokenizer::extract_single_token;
use crate::{InputSchema, ParseWarning};

/// One sample, with how it was read.
#[derive(Debug)]
pub struct Reading {
    /// The sample's name, or `None` if it is the only one or several are pooled.
    pub name: Option<String>,
    /// The spectrum and the order, on which every estimate is based.
    pub sample: Sample,
    /// The schema of the first input that contributes to the sample.
    pub schema: Arc<InputSchema>,
    /// The choices that the reader made, and what it left out.
    pub warnings: Vec<ParseWarning>,
    /// `None` for formats without labels, and for separate samples.
    pub vocabulary: Option<Vocabulary>,
}

impl Reading {
    /// Returns a copy that has no vocabulary.
    pub fn clone_without_labels(&self) -> Self {
        Self {
            name: self.name.clone(),
            sample: self.sample.clone(),
            schema: self.schema.clone(),
            warnings: self.warnings.clone(),
            vocabulary: None,
        }
    }

    /// Returns how often `label` was seen.
    ///
    /// # Errors
    ///
    /// If the sample has no labels, or is running text and `label` is not one token.
    pub fn count_label(&self, label: &str) -> Result<u64, LookupError> {
        let vocabulary = self.vocabulary.as_ref().ok_or(LookupError::NoLabels)?;
        Ok(match vocabulary.tokenizer {
            Some(tokenizer) => vocabulary
                .labels
                .get_count(&extract_single_token(label, tokenizer).ok_or(LookupError::NotOneWord)?),
            None => {
                vocabulary.match_labels([(label.trim().as_bytes(), 1)].into_iter(), true)[0].reference_count
            }
        })
    }

    /// Summarizes this sample for a comparison with `reference`, with its most frequent new labels.
    pub fn match_against(&self, reference: Option<&Self>) -> (NewSample, Vec<(String, u64)>) {
        let individuals = Size::new(self.sample.total_individuals()).expect("a sample's total is a size");
        let get_labeled =
            || Some((&reference?.sample, reference?.vocabulary.as_ref()?, self.vocabulary.as_ref()?));
        let Some((sample, vocabulary, new)) = get_labeled() else {
            return (NewSample { individuals, overlap: None }, vec![]);
        };
        let get_count = &|type_id: u32| vocabulary.labels.get_entries()[type_id as usize].count;
        let new_labels = new.labels.iter_counts().filter(|&(_, count)| count > 0);
        let matches =
            vocabulary.match_labels(new_labels, vocabulary.is_case_folded() == new.is_case_folded());
        NewSample::from_matches(
            sample,
            &ReferenceExcerpts { type_ids: &vocabulary.excerpts, get_count },
            matches,
            individuals,
        )
    }
}
