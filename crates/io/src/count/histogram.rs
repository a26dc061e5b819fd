//! Builds a spectrum from counts.

use hashbrown::HashMap;

/// Counts below this index an array, since nearly all types are rare.
const DENSE_LENGTH: usize = 256;

/// n_x for each x.
pub struct Histogram {
    dense: [u64; DENSE_LENGTH],
    sparse: HashMap<u64, u64>,
}

impl Default for Histogram {
    fn default() -> Self {
        Self { dense: [0; DENSE_LENGTH], sparse: HashMap::new() }
    }
}

impl Histogram {
    pub fn add_count(&mut self, count: u64) {
        if count < DENSE_LENGTH as u64 {
            self.dense[count as usize] += 1;
        } else {
            *self.sparse.entry(count).or_default() += 1;
        }
    }

    pub fn into_rows(self) -> impl Iterator<Item = (u64, u64)> {
        (0..).zip(self.dense).chain(self.sparse)
    }
}
