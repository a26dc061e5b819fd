//! Counts the tokens of running text. Plain ASCII words go straight from the block to the counter.

use std::io::Read;

use wide::u8x16;

use super::repeat::repeat_until_done;
use super::samples::SampleRouter;
use super::table::{RowSink, locate_error};
use crate::row::Row;
use crate::source::MAX_LINE_BYTES;
use crate::tokenizer::{Tokenizer, is_word_boundary};
use crate::{DatasetBuilder, InputError, InputErrorKind, InputSchema, SkipReason, TokenizerOptions};

const BLOCK_BYTES: usize = 1 << 16;
/// The number of bytes that one bit mask covers.
const STRIDE: usize = 64;

pub fn parse_prose(
    source: &mut dyn Read,
    options: TokenizerOptions,
    builder: &mut DatasetBuilder,
) -> Result<(), InputError> {
    let (_, sample) = builder.find_sample(b"")?;
    let (mut tokenizer, mut block, mut edges) = (Tokenizer::new(options), Vec::new(), Vec::new());
    let (mut lines, mut has_words) = (LineCounter::default(), false);
    repeat_until_done(&mut || {
        let carried = block.len();
        let is_last = source.take(BLOCK_BYTES as u64).read_to_end(&mut block)? == 0;
        if !options.keep_case {
            block[carried..].make_ascii_lowercase();
        }
        // A run that may continue is carried over to the next block.
        let end = if is_last { Some(carried) } else { find_last_boundary(&block, carried) };
        let Some(end) = end else {
            if block.len() > MAX_LINE_BYTES {
                return Err(InputErrorKind::TooLong(MAX_LINE_BYTES).at_line(lines.advance(b"")));
            }
            return Ok(false);
        };

        find_edges(&block[..end], &mut edges);
        let mut special_offset = if options.counts_single_words() { find_special_byte(&block, 0) } else { 0 };
        for &[start, end] in edges.as_chunks().0 {
            let (start, end) = (start as usize, end as usize);
            if end <= special_offset {
                has_words = true;
                builder.add_observation(&block[start..], end - start, sample)?;
            } else {
                let mut emit = |token: &[u8]| {
                    has_words = true;
                    builder.add_observation(token, token.len(), sample)
                };
                tokenizer
                    .tokenize_run(&block[start..end], &mut emit)
                    .map_err(|kind| kind.at_line(lines.advance(&block[..start])))?;
                special_offset =
                    if options.counts_single_words() { find_special_byte(&block, end) } else { 0 };
            }
        }
        lines.advance(&block[..end]);
        block.drain(..end);
        Ok(is_last)
    })?;
    if has_words { Ok(()) } else { Err(InputErrorKind::NoWords.into()) }
}

/// Returns the offset just past the last word boundary at or after `from`.
fn find_last_boundary(block: &[u8], from: usize) -> Option<usize> {
    let fresh = &block[from..];
    let ascii = fresh.iter().rposition(|&byte| is_word_boundary(byte));
    let find_full_stop = || memchr::memmem::rfind(fresh, "。".as_bytes()).map(|index| index + "。".len());
    Some(from + ascii.map(|index| index + 1).or_else(find_full_stop)?)
}

/// A bit for each byte that is an apostrophe or not ASCII.
fn mask_special_bytes(bytes: u8x16) -> u32 {
    (bytes | bytes.simd_eq(u8x16::splat(b'\''))).to_bitmask()
}

/// A bit for each byte that can be part of a word.
fn mask_word_bytes(bytes: u8x16) -> u32 {
    let within = |bytes: u8x16, first: u8, last: u8| {
        bytes.max(u8x16::splat(first)).min(u8x16::splat(last)).simd_eq(bytes)
    };
    (within(bytes | u8x16::splat(0x20), b'a', b'z') | within(bytes, b'0', b'9')).to_bitmask()
        | mask_special_bytes(bytes)
}

/// Returns an offset such that no special byte lies between `from` and it.
fn find_special_byte(block: &[u8], from: usize) -> usize {
    let chunks = block[from..].as_chunks::<16>().0;
    let mut bits = chunks.iter().map(|&chunk| mask_special_bytes(u8x16::from_array(chunk))).enumerate();
    from + bits
        .find(|&(_, bits)| bits != 0)
        .map_or(16 * chunks.len(), |(index, bits)| 16 * index + bits.trailing_zeros() as usize)
}

/// Writes the start and the end of each run of word bytes to `edges`.
fn find_edges(text: &[u8], edges: &mut Vec<u32>) {
    edges.clear();
    let (strides, rest) = text.as_chunks::<STRIDE>();
    let mut last = [b' '; STRIDE];
    last[..rest.len()].copy_from_slice(rest);
    let mut before = 0;
    for (offset, stride) in (0..).step_by(STRIDE).zip(strides.iter().chain([&last])) {
        let parts = stride.as_chunks::<16>().0.iter().rev();
        let inside = parts
            .fold(0, |bits: u64, &part| bits << 16 | u64::from(mask_word_bytes(u8x16::from_array(part))));
        let mut changes = inside ^ (inside << 1 | before);
        before = inside >> (STRIDE - 1);
        edges.extend((0..changes.count_ones()).map(|_| {
            let edge = offset + changes.trailing_zeros();
            changes &= changes.wrapping_sub(1);
            edge
        }));
    }
}

/// Counts line ends of any one kind.
#[derive(Default)]
struct LineCounter {
    feeds: usize,
    returns: usize,
}

impl LineCounter {
    /// Skips `text`, and returns the number of the line at its end.
    fn advance(&mut self, text: &[u8]) -> u64 {
        self.feeds = self.feeds.saturating_add(memchr::memchr_iter(b'\n', text).count());
        self.returns = self.returns.saturating_add(memchr::memchr_iter(b'\r', text).count());
        self.feeds.max(self.returns) as u64 + 1
    }
}

/// Counts the tokens in one column of a table.
pub struct TextSink<'a> {
    schema: &'a InputSchema,
    column: usize,
    tokenizer: Tokenizer,
    router: SampleRouter<'a>,
}

impl<'a> TextSink<'a> {
    pub fn new(schema: &'a InputSchema, column: usize, builder: &'a mut DatasetBuilder) -> Self {
        Self {
            schema,
            column,
            tokenizer: Tokenizer::new(schema.tokenizer),
            router: SampleRouter::new(schema, builder),
        }
    }
}

impl RowSink for TextSink<'_> {
    fn add_row(&mut self, row: &Row, _: &[u64]) -> Result<Option<SkipReason>, InputError> {
        let (_, sample) = self.router.find_row_sample(row)?;
        let mut emit = |token: &[u8]| self.router.builder.add_observation(token, token.len(), sample);
        self.tokenizer.reset_window();
        let tokenized = self.tokenizer.tokenize(&row.get_cell(self.column).to_label(), &mut emit);
        tokenized.map(|()| None).map_err(|kind| locate_error(kind, self.schema, row, self.column))
    }
}
