//! A byte stream whose head can be inspected before it is read.

use std::io::{self, Chain, Cursor, Read};

use super::limits::{MAX_COLUMNS, MAX_LINE_BYTES};
use super::stream::ByteStream;
use crate::{InputError, InputErrorKind};

/// The initial length of the head.
pub const HEAD_BYTES: usize = 1 << 17;
/// Detection samples enough lines to outvote titles and a few typos.
const MAX_SAMPLE_LINES: usize = 600;
/// The head of a wide table is extended to this many lines.
const MIN_SAMPLE_LINES: usize = 8;

pub struct PeekableSource<'a> {
    stream: Chain<Cursor<Vec<u8>>, ByteStream<'a>>,
    is_complete: bool,
    /// The length of the prefix of the head that detection samples.
    sample_length: usize,
}

impl<'a> PeekableSource<'a> {
    pub fn new(stream: ByteStream<'a>) -> Result<Self, InputError> {
        let mut source =
            Self { stream: Cursor::new(vec![]).chain(stream), is_complete: false, sample_length: 0 };
        source.extend_head(HEAD_BYTES)?;
        source.sample_length = source.measure_sample();
        Ok(source)
    }

    pub fn get_head(&self) -> &[u8] {
        self.stream.get_ref().0.get_ref()
    }

    /// Whether the head is the whole input.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Returns the whole lines that detection samples, or the start of the only line.
    pub fn get_sample(&self) -> &[u8] {
        &self.get_head()[..self.sample_length]
    }

    /// Whether the sample is the whole input.
    pub fn is_sample_complete(&self) -> bool {
        self.is_complete && self.sample_length == self.get_head().len()
    }

    /// Returns the head without a last line that may be cut short.
    pub fn get_whole_lines(&self) -> &[u8] {
        let head = self.get_head();
        let end = memchr::memrchr2(b'\n', b'\r', head).filter(|_| !self.is_complete);
        &head[..end.unwrap_or(head.len())]
    }

    /// Reads up to `byte_count` further bytes into the head. The sample does not change.
    pub fn extend_head(&mut self, byte_count: usize) -> Result<(), InputError> {
        if !self.is_complete {
            let (head, rest) = self.stream.get_mut();
            self.is_complete = rest.take(byte_count as u64).read_to_end(head.get_mut())? < byte_count;
        }
        Ok(())
    }

    /// Extends the head and the sample until they hold a few rows of a wide table.
    pub fn extend_to_rows(mut self) -> Result<Self, InputError> {
        let count = |text: &[u8], bytes: &[u8]| {
            bytes.iter().map(|&byte| memchr::memchr_iter(byte, text).count()).sum::<usize>()
        };
        // Prose has more spaces than delimiters.
        let is_table = 3 * count(self.get_head(), b"\t,;\"") > count(self.get_head(), b" ");
        while is_table
            && !self.is_complete
            && self.get_head().len() <= MAX_LINE_BYTES
            && self.split_lines().nth(MIN_SAMPLE_LINES).is_none()
        {
            self.extend_head(self.get_head().len())?;
        }
        self.sample_length = self.measure_sample();
        if self.sample_length > MAX_COLUMNS
            && self.split_lines().any(|line| count(line, b"\t,;") > MAX_COLUMNS)
        {
            return Err(InputErrorKind::TooManyColumns(MAX_COLUMNS).into());
        }
        Ok(self)
    }

    fn split_lines(&self) -> impl Iterator<Item = &[u8]> {
        self.get_head().split(|byte| matches!(byte, b'\r' | b'\n')).filter(|line| !line.is_empty())
    }

    fn measure_sample(&self) -> usize {
        let head = self.get_head();
        if self.split_lines().nth(1).is_none() {
            return head.len().min(HEAD_BYTES);
        }
        let line_end = if head.contains(&b'\n') { b'\n' } else { b'\r' };
        memchr::memchr_iter(line_end, head).nth(MAX_SAMPLE_LINES).unwrap_or(self.get_whole_lines().len())
    }
}

impl Read for PeekableSource<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.read(buffer)
    }
}
