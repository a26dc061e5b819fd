//! Summarizes the order of labels that arrive one at a time.
//!
//! A stream's length is unknown until it ends. So each type has a bit for each of 64 steps, and when
//! those are full, neighbouring steps merge.

use unseen_stats::{Blocks, Order, PrefixSample, SequenceSummary, Spectrum, SpectrumError};

use super::excerpts::Excerpts;
use super::label_counter::{Batch, Entry, LabelCounter};
use super::runs::Runs;
use crate::InputErrorKind;

const BLOCK_COUNT: usize = 6;
/// In a shorter sequence, the blocks are too small to detect burstiness.
const MIN_LENGTH: u64 = 128;

#[derive(Default)]
pub struct OccurrenceTracker {
    length: u64,
    /// A step holds 2^`doubling_count` individuals.
    doubling_count: u32,
    /// The sequence at each doubling.
    openings: Vec<PrefixSample>,
    runs: Runs,
    pub excerpts: Option<Excerpts>,
}

impl OccurrenceTracker {
    /// Only the last batch may be short.
    pub fn add_batch(&mut self, batch: &mut Batch, labels: &mut LabelCounter) -> Result<(), InputErrorKind> {
        if self.length >> self.doubling_count == Blocks::MAX_STEPS as u64 {
            self.double_step_length(labels)?;
        }
        let (mut ids, mut added) = ([0; Batch::SIZE], 0);
        labels.add_batch(batch, |id, entry| {
            entry.steps |= 1 << ((self.length + added as u64) >> self.doubling_count);
            ids[added] = id;
            added += 1;
        })?;
        ids[..added].iter().for_each(|&id| self.runs.add_id(id));
        self.excerpts.iter_mut().for_each(|excerpts| excerpts.add_ids(self.length, &ids[..added]));
        self.length += added as u64;
        Ok(())
    }

    pub fn summarize_order(
        &mut self,
        whole: &Spectrum,
        labels: &LabelCounter,
    ) -> Result<Order, SpectrumError> {
        Ok(if self.length < MIN_LENGTH {
            Order::Unknown
        } else if self.runs.are_sorted(whole) {
            Order::Sorted
        } else {
            let (blocks, arrivals) = (self.build_blocks(labels), self.count_arrivals(labels));
            let max_length = self.length as f64 * std::f64::consts::FRAC_1_SQRT_2;
            self.openings.retain(|opening| opening.spectrum.individuals() as f64 <= max_length);
            let openings = self.openings.drain(..).rev().take(3).collect();
            Order::Known(SequenceSummary::new(whole, blocks, openings, arrivals)?.into())
        })
    }

    #[cold]
    fn double_step_length(&mut self, labels: &mut LabelCounter) -> Result<(), SpectrumError> {
        let spectrum = Spectrum::complete(labels.build_histogram().into_rows())?;
        self.openings.push(PrefixSample { blocks: self.build_blocks(labels), spectrum });
        labels.get_entries_mut().iter_mut().for_each(|entry| entry.steps = merge_pairs(entry.steps));
        self.doubling_count += 1;
        Ok(())
    }

    /// Blocks end at the step nearest to where they should.
    fn build_blocks(&self, labels: &LabelCounter) -> Blocks {
        let step = 1_u64 << self.doubling_count;
        let steps_per_block = self.length as f64 / step as f64 / BLOCK_COUNT as f64;
        let first_step = |block: usize| match block {
            BLOCK_COUNT => self.length.div_ceil(step),
            _ => (block as f64 * steps_per_block).round() as u64,
        };
        let start = |block| (first_step(block) * step).min(self.length);
        let masks: [u64; BLOCK_COUNT] = std::array::from_fn(|block| {
            (first_step(block)..first_step(block + 1)).fold(0, |mask, step| mask | 1 << step)
        });
        let (mut counts, mut own) = (vec![0; BLOCK_COUNT], vec![0; BLOCK_COUNT]);
        let mut by_steps = vec![0; steps_per_block as usize + 2];
        for &Entry { steps, .. } in labels.get_entries().iter().filter(|entry| entry.count > 0) {
            counts[masks.iter().filter(|&mask| steps & mask != 0).count() - 1] += 1;
            if let Some(block) = masks.iter().position(|mask| steps & !mask == 0) {
                own[block] += 1;
            }
            if let Some(types) = by_steps.get_mut(steps.count_ones() as usize - 1) {
                *types += 1;
            }
        }
        let lengths = (0..BLOCK_COUNT).map(|block| start(block + 1) - start(block)).collect();
        Blocks { counts, lengths, exclusive_types: own, step_length: step, step_spectrum: by_steps }
    }

    fn count_arrivals(&self, labels: &LabelCounter) -> Vec<u64> {
        let mut arrivals = vec![0; self.length.div_ceil(1 << self.doubling_count) as usize];
        labels
            .get_entries()
            .iter()
            .filter(|entry| entry.count > 0)
            .for_each(|entry| arrivals[entry.steps.trailing_zeros() as usize] += 1);
        arrivals
    }
}

/// Bit i of the result is set if bit 2i or 2i + 1 is.
fn merge_pairs(mut steps: u64) -> u64 {
    let mut merged = 0;
    while steps != 0 {
        merged |= 1 << (steps.trailing_zeros() / 2);
        steps &= steps - 1;
    }
    merged
}
