//! Interns labels, and keeps a count for each.

use hashbrown::{DefaultHashBuilder, HashTable};

use unseen_stats::Blocks;

use super::histogram::Histogram;
use super::label::Label;
use crate::InputErrorKind;

/// These two limits keep the counter inside the 4 GB that WebAssembly can address.
pub const MAX_TYPES: usize = 25_000_000;
const MAX_LABEL_BYTES: usize = 1 << 30;

pub struct Entry {
    label: Label,
    pub count: u64,
    /// A bit for each step of the `OccurrenceTracker` in which the label occurs.
    pub steps: u64,
}

/// The hash is stored so that the table grows without visiting the entries.
#[derive(Clone, Copy)]
struct Slot {
    id: u32,
    hash: u32,
}

/// The table takes its buckets from the low bits and its tags from the high ones.
fn widen_hash(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// Labels that are looked up together, so that their cache misses overlap.
#[derive(Default)]
pub struct Batch {
    items: Vec<(Label, u64)>,
    arena: Vec<u8>,
}

impl Batch {
    /// The tracker's steps then merge between two batches, and never inside one.
    pub const SIZE: usize = Blocks::MAX_STEPS;

    /// Adds the first `length` bytes of `text`, and returns whether the batch is now full.
    #[inline(always)]
    pub fn push(&mut self, text: &[u8], length: usize, count: u64) -> bool {
        self.items.push((Label::new(text, length, &mut self.arena), count));
        self.items.len() == Self::SIZE
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }
}

/// A label's id is its index in order of first occurrence, which also keeps frequent labels close in memory.
#[derive(Default)]
pub struct LabelCounter {
    entries: Vec<Entry>,
    slots: HashTable<Slot>,
    arena: Vec<u8>,
    hasher: DefaultHashBuilder,
    /// The arena of a label that is being interned.
    scratch: Vec<u8>,
}

impl LabelCounter {
    /// Counts and empties `batch`, and calls `visit` on each item's id and entry.
    pub fn add_batch(
        &mut self,
        batch: &mut Batch,
        mut visit: impl FnMut(u32, &mut Entry),
    ) -> Result<(), InputErrorKind> {
        let mut lookups = [(0, u32::MAX); Batch::SIZE];
        for ((label, _), (hash, _)) in batch.items.iter().zip(&mut lookups) {
            *hash = label.compute_hash(&batch.arena, &self.hasher);
        }
        // The iterations of these two loops are independent, so they prefetch. The first match is nearly always right.
        for (hash, candidate) in &mut lookups[..batch.items.len()] {
            *candidate = self.slots.find(widen_hash(*hash), |_| true).map_or(u32::MAX, |slot| slot.id);
        }
        let counts = lookups.iter().filter_map(|&(_, candidate)| self.entries.get(candidate as usize));
        std::hint::black_box(counts.fold(0, |fetched, entry| fetched ^ entry.count));

        for ((label, count), (hash, candidate)) in batch.items.iter().zip(lookups) {
            let id = match self.entries.get(candidate as usize) {
                Some(entry) if entry.label.equals(&self.arena, label, &batch.arena) => candidate,
                _ => self.find_or_insert(label, &batch.arena, hash)?,
            };
            let entry = &mut self.entries[id as usize];
            entry.count = entry.count.saturating_add(*count);
            visit(id, entry);
        }
        batch.items.clear();
        batch.arena.clear();
        Ok(())
    }

    /// Returns the id of a label. A new label starts with a count of zero.
    pub fn intern(&mut self, bytes: &[u8]) -> Result<u32, InputErrorKind> {
        let mut scratch = std::mem::take(&mut self.scratch);
        scratch.clear();
        let label = Label::new(bytes, bytes.len(), &mut scratch);
        let id = self.find_or_insert(&label, &scratch, label.compute_hash(&scratch, &self.hasher));
        self.scratch = scratch;
        id
    }

    pub fn get_count(&self, bytes: &[u8]) -> u64 {
        let mut arena = Vec::new();
        let label = Label::new(bytes, bytes.len(), &mut arena);
        let id = self.find(&label, &arena, label.compute_hash(&arena, &self.hasher));
        id.map_or(0, |id| self.entries[id as usize].count)
    }

    fn find(&self, label: &Label, arena: &[u8], hash: u32) -> Option<u32> {
        let is_match = |slot: &Slot| {
            slot.hash == hash && self.entries[slot.id as usize].label.equals(&self.arena, label, arena)
        };
        self.slots.find(widen_hash(hash), is_match).map(|slot| slot.id)
    }

    fn find_or_insert(&mut self, label: &Label, arena: &[u8], hash: u32) -> Result<u32, InputErrorKind> {
        if let Some(id) = self.find(label, arena, hash) {
            return Ok(id);
        }
        let (id, bytes) = (self.entries.len(), label.get_bytes(arena));
        if id == MAX_TYPES {
            return Err(InputErrorKind::TooManyTypes(MAX_TYPES));
        }
        if self.arena.len() + bytes.len() > MAX_LABEL_BYTES {
            return Err(InputErrorKind::LabelsTooLarge(MAX_LABEL_BYTES));
        }
        let label = if label.is_long() { Label::new(bytes, bytes.len(), &mut self.arena) } else { *label };
        self.entries.push(Entry { label, count: 0, steps: 0 });
        self.slots
            .insert_unique(widen_hash(hash), Slot { id: id as u32, hash }, |slot| widen_hash(slot.hash));
        Ok(id as u32)
    }

    /// Iterates over the labels with their counts, in order of id.
    pub fn iter_counts(&self) -> impl Iterator<Item = (&[u8], u64)> {
        self.entries.iter().map(|entry| (entry.label.get_bytes(&self.arena), entry.count))
    }

    pub fn get_entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn get_entries_mut(&mut self) -> &mut [Entry] {
        &mut self.entries
    }

    pub fn build_histogram(&self) -> Histogram {
        let mut histogram = Histogram::default();
        self.entries.iter().for_each(|entry| histogram.add_count(entry.count));
        histogram
    }
}
