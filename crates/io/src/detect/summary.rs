//! Summary statistics of the sampled values.

use std::hash::Hash;

use hashbrown::HashSet;

pub fn count_matching<T>(items: impl IntoIterator<Item = T>, test: impl Fn(T) -> bool) -> usize {
    items.into_iter().map(test).filter(|&is_match| is_match).count()
}

pub fn count_distinct<T: Eq + Hash>(items: impl IntoIterator<Item = T>) -> usize {
    items.into_iter().collect::<HashSet<_>>().len()
}

/// Whether at least nine in ten of `items` pass `test`.
pub fn are_nearly_all<T>(items: impl IntoIterator<Item = T>, test: impl Fn(T) -> bool) -> bool {
    let (matching, total) = items
        .into_iter()
        .fold((0, 0), |(matching, total), item| (matching + usize::from(test(item)), total + 1));
    10 * matching >= 9 * total
}

/// Returns the most frequent value, and among equally frequent ones the smallest.
pub fn find_mode<T: Ord + Copy>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut values: Vec<T> = values.into_iter().collect();
    values.sort_unstable();
    values.chunk_by(T::eq).rev().max_by_key(|run| run.len()).map(|run| run[0])
}
