//! A label in sixteen bytes, so that most are compared without a second trip to memory.

use std::hash::BuildHasher;

const MAX_INLINE_BYTES: usize = 15;
const LONG: u8 = u8::MAX;
/// Masks that keep the first n bytes, indexed by n. WebAssembly has no wide shifts.
const MASKS: [u128; MAX_INLINE_BYTES + 1] = {
    let (mut masks, mut length) = ([0; MAX_INLINE_BYTES + 1], 0);
    while length <= MAX_INLINE_BYTES {
        masks[length] = (1 << (8 * length)) - 1;
        length += 1;
    }
    masks
};

/// A short label itself, with its length last. For a long one, its range in an arena of bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Label([u8; 16]);

impl Label {
    /// The first `length` bytes of `text`. It is fastest if the text goes on after them.
    #[inline(always)]
    pub fn new(text: &[u8], length: usize, arena: &mut Vec<u8>) -> Self {
        let packed = if length > MAX_INLINE_BYTES {
            let start = arena.len();
            arena.extend_from_slice(&text[..length]);
            start as u128 | (length as u128) << 32 | u128::from(LONG) << 120
        } else {
            let bytes = match text.first_chunk() {
                Some(&chunk) => u128::from_le_bytes(chunk) & MASKS[length],
                None => pack_little_endian(&text[..length]),
            };
            bytes | (length as u128) << 120
        };
        Self(packed.to_le_bytes())
    }

    #[inline(always)]
    pub fn is_long(&self) -> bool {
        self.0[MAX_INLINE_BYTES] == LONG
    }

    #[inline(always)]
    pub fn get_bytes<'a>(&'a self, arena: &'a [u8]) -> &'a [u8] {
        if self.is_long() {
            let packed = u128::from_le_bytes(self.0);
            &arena[packed as u32 as usize..][..(packed >> 32) as u32 as usize]
        } else {
            &self.0[..usize::from(self.0[MAX_INLINE_BYTES])]
        }
    }

    #[inline(always)]
    pub fn compute_hash(&self, arena: &[u8], hasher: &impl BuildHasher) -> u32 {
        let hash = if self.is_long() {
            hasher.hash_one(self.get_bytes(arena))
        } else {
            hasher.hash_one(u128::from_le_bytes(self.0))
        };
        hash as u32
    }

    #[inline(always)]
    pub fn equals(&self, arena: &[u8], other: &Self, other_arena: &[u8]) -> bool {
        if other.is_long() { self.equals_long(arena, other.get_bytes(other_arena)) } else { self == other }
    }

    #[inline(never)]
    fn equals_long(&self, arena: &[u8], other: &[u8]) -> bool {
        self.get_bytes(arena) == other
    }
}

/// Packs up to fifteen bytes into an integer. Two overlapping loads are faster than a copy of unknown length.
#[inline(always)]
fn pack_little_endian(bytes: &[u8]) -> u128 {
    let length = bytes.len();
    if let (Some(&first), Some(&last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        let rest = u64::from_le_bytes(last) >> 8 >> (8 * (MAX_INLINE_BYTES - length));
        u128::from(u64::from_le_bytes(first)) | u128::from(rest) << 64
    } else if let (Some(&first), Some(&last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        (u64::from(u32::from_le_bytes(first)) | u64::from(u32::from_le_bytes(last)) << (8 * (length - 4)))
            .into()
    } else {
        bytes.iter().rev().fold(0, |packed: u64, &byte| packed << 8 | u64::from(byte)).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn label_round_trips_at_any_length() {
        let (text, mut arena): (Vec<u8>, _) = ((216..=255).collect(), vec![]);
        for length in 0..=text.len() {
            let [inside, alone] = [&text, &text[..length]].map(|text| Label::new(text, length, &mut arena));
            assert_eq!(inside.get_bytes(&arena), &text[..length]);
            assert!(inside.equals(&arena, &alone, &arena));
        }
    }
}
