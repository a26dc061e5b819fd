//! Detects sorted input from its runs of one label.

use unseen_stats::Spectrum;

/// A concatenation of up to this many sorted lists counts as sorted. With more, each block holds a whole list.
const MAX_SORTED_LISTS: f64 = 6.0;

#[derive(Default)]
pub struct Runs {
    last: Option<u32>,
    length: u64,
    /// The number of labels that equal the previous one.
    repeats: u64,
    /// Pairs of individuals that share a run.
    pairs: u128,
}

impl Runs {
    pub fn add_id(&mut self, id: u32) {
        if self.last.replace(id) == Some(id) {
            self.repeats += 1;
            self.pairs += u128::from(self.length);
            self.length += 1;
        } else {
            self.length = 1;
        }
    }

    /// Whether the number of adjacent repeats is closer to its maximum than to its expectation under a
    /// shuffle, and the runs are long. Flocks make many short runs.
    pub fn are_sorted(&self, whole: &Spectrum) -> bool {
        let pairs: f64 = whole.rows().iter().map(|&(x, n)| x as f64 * (x - 1) as f64 / 2.0 * n as f64).sum();
        let individuals = whole.individuals() as f64;
        let (expected, maximum) = (2.0 * pairs / individuals, individuals - whole.types() as f64);
        self.repeats as f64 > expected.midpoint(maximum) && MAX_SORTED_LISTS * self.pairs as f64 >= pairs
    }
}
