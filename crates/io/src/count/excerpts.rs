//! A bounded part of a sequence, kept so that passages of it can be compared with the rest.

/// Longer than most passages that are compared.
const SEGMENT_LENGTH: usize = 1 << 15;
const MAX_SEGMENTS: usize = 64;

/// All of a short sequence, and evenly spaced segments of a long one.
#[derive(Default)]
pub struct Excerpts {
    pub ids: Vec<u32>,
    /// One segment in 2^`halving_count` is kept.
    halving_count: u32,
}

impl Excerpts {
    /// Adds `ids`, which start at `offset` and lie within one segment.
    pub fn add_ids(&mut self, offset: u64, ids: &[u32]) {
        if (offset / SEGMENT_LENGTH as u64).trailing_zeros() >= self.halving_count {
            if self.ids.len() == SEGMENT_LENGTH * MAX_SEGMENTS {
                self.drop_every_second_segment();
            }
            self.ids.extend_from_slice(ids);
        }
    }

    #[cold]
    fn drop_every_second_segment(&mut self) {
        for index in 1..MAX_SEGMENTS / 2 {
            self.ids.copy_within(
                2 * index * SEGMENT_LENGTH..(2 * index + 1) * SEGMENT_LENGTH,
                index * SEGMENT_LENGTH,
            );
        }
        self.ids.truncate(SEGMENT_LENGTH * MAX_SEGMENTS / 2);
        self.halving_count += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_sequence_keeps_evenly_spaced_whole_segments() {
        let mut excerpts = Excerpts::default();
        (0..150 * SEGMENT_LENGTH as u32).for_each(|offset| excerpts.add_ids(offset.into(), &[offset]));
        let expected = (0..150 * SEGMENT_LENGTH).filter(|offset| (offset / SEGMENT_LENGTH).is_multiple_of(4));
        assert!(excerpts.ids.iter().map(|&id| id as usize).eq(expected));
    }
}
