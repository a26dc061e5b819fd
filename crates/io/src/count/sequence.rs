//! Counts labels in batches, and tracks their order for as long as they arrive one at a time.

use unseen_stats::{Order, Spectrum, SpectrumError};

use super::excerpts::Excerpts;
use super::label_counter::{Batch, LabelCounter};
use super::tracker::OccurrenceTracker;
use crate::InputErrorKind;

pub struct SequenceCounter {
    /// Lacks the labels in `batch` until [`Self::flush`] is called.
    pub labels: LabelCounter,
    batch: Batch,
    /// `None` once a count has been added without an order.
    tracker: Option<OccurrenceTracker>,
}

impl SequenceCounter {
    /// Only a sample that may be the reference of a comparison needs excerpts.
    pub fn new(keeps_excerpts: bool) -> Self {
        let mut tracker = OccurrenceTracker::default();
        tracker.excerpts = keeps_excerpts.then(Excerpts::default);
        Self { labels: LabelCounter::default(), batch: Batch::default(), tracker: Some(tracker) }
    }

    /// Adds the next individual, whose label is the first `length` bytes of `text`.
    #[inline(always)]
    pub fn add_observation(&mut self, text: &[u8], length: usize) -> Result<(), InputErrorKind> {
        if self.batch.push(text, length, 1) { self.flush() } else { Ok(()) }
    }

    #[inline(always)]
    pub fn add_count(&mut self, label: &[u8], count: u64) -> Result<(), InputErrorKind> {
        self.discard_order();
        if self.batch.push(label, label.len(), count) { self.flush() } else { Ok(()) }
    }

    #[inline(always)]
    pub fn add_count_by_id(&mut self, type_id: u32, count: u64) {
        self.discard_order();
        let entry = &mut self.labels.get_entries_mut()[type_id as usize];
        entry.count = entry.count.saturating_add(count);
    }

    #[inline(always)]
    fn discard_order(&mut self) {
        if self.tracker.is_some() {
            self.tracker = None;
        }
    }

    /// Counts the batch. While the order is tracked, only the last batch may be flushed before it is full.
    #[inline(never)]
    pub fn flush(&mut self) -> Result<(), InputErrorKind> {
        match &mut self.tracker {
            _ if self.batch.is_empty() => Ok(()),
            Some(tracker) => tracker.add_batch(&mut self.batch, &mut self.labels),
            None => self.labels.add_batch(&mut self.batch, |_, _| {}),
        }
    }

    /// Returns the order of the flushed labels, whose spectrum is `spectrum`, and their excerpts.
    pub fn take_order(&mut self, spectrum: &Spectrum) -> Result<(Order, Vec<u32>), SpectrumError> {
        let Some(mut tracker) = self.tracker.take().filter(|_| spectrum.units().is_none()) else {
            return Ok(Default::default());
        };
        Ok((tracker.summarize_order(spectrum, &self.labels)?, tracker.excerpts.unwrap_or_default().ids))
    }
}
