//! gzip, with a limit on the decompressed size.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Take};

use flate2::bufread::GzDecoder;

use super::peek::PeekableSource;
use super::stream::ByteStream;
use crate::{InputError, InputErrorKind};

/// Any file may decompress to this size, and a larger one to `MAX_RATIO` times its own size.
const BASE_LIMIT: u64 = 256 << 20;
const MAX_RATIO: u64 = 500;
/// A file that exceeds `BASE_LIMIT` at `MAX_RATIO` does so within this many compressed bytes.
const PROBE_BYTES: usize = (BASE_LIMIT / MAX_RATIO) as usize;

/// Returns the decompressed stream of all members.
pub fn inflate(mut compressed: PeekableSource) -> Result<ByteStream, InputError> {
    // Decompressing is far cheaper than parsing, so a dry run finds a file past the limit in a moment.
    compressed.extend_head(PROBE_BYTES)?;
    let mut probe = Inflater::new(Box::new(compressed.get_head()));
    let is_on_course = |probe: &Inflater| {
        probe.output_length < (1 << 20) || probe.output_length > MAX_RATIO / 8 * probe.count_input()
    };
    while is_on_course(&probe) {
        match io::copy(&mut (&mut probe).take(1 << 20), &mut io::sink()).map_err(InputError::from) {
            Err(error) if matches!(*error.kind, InputErrorKind::DecompressedTooLarge(_)) => {
                return Err(error);
            }
            Err(_) | Ok(0) => break,
            Ok(_) => {}
        }
    }
    drop(probe);
    Ok(Box::new(Inflater::new(Box::new(compressed))))
}

struct Inflater<'a> {
    /// `Take` counts the compressed bytes. `None` after the last member.
    decoder: Option<GzDecoder<Take<BufReader<ByteStream<'a>>>>>,
    output_length: u64,
}

impl<'a> Inflater<'a> {
    fn new(compressed: ByteStream<'a>) -> Self {
        Self {
            decoder: Some(GzDecoder::new(BufReader::with_capacity(1 << 15, compressed).take(u64::MAX))),
            output_length: 0,
        }
    }

    fn count_input(&self) -> u64 {
        self.decoder.as_ref().map_or(0, |decoder| u64::MAX - decoder.get_ref().limit())
    }

    fn read_members(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(decoder) = &mut self.decoder {
            let length = decoder.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            // As in GNU gzip, zeros may pad a member.
            let input = decoder.get_mut();
            while let padding @ 1.. = input.fill_buf()?.iter().take_while(|&&byte| byte == 0).count() {
                input.consume(padding);
            }
            let has_member = !input.fill_buf()?.is_empty();
            self.decoder = self
                .decoder
                .take()
                .filter(|_| has_member)
                .map(|finished| GzDecoder::new(finished.into_inner()));
        }
        Ok(0)
    }
}

impl Read for Inflater<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.read_members(buffer).map_err(|error| match error.kind() {
            ErrorKind::InvalidInput | ErrorKind::InvalidData | ErrorKind::UnexpectedEof => {
                InputErrorKind::Damaged { container: "gzip file", detail: error.to_string() }.into()
            }
            _ => error,
        })?;
        self.output_length += length as u64;
        let limit = BASE_LIMIT.max(MAX_RATIO * self.count_input());
        if length > 0 && self.output_length > limit {
            Err(InputErrorKind::DecompressedTooLarge(limit).into())
        } else {
            Ok(length)
        }
    }
}
