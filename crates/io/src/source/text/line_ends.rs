//! Normalizes line ends, so that line numbers agree with the user's editor.

use std::io::{self, BufRead, BufReader, Read};

use crate::InputErrorKind;
use crate::source::limits::MAX_LINE_BYTES;

/// Converts CR and CRLF to LF, and appends an LF. A line past the limit is an error.
pub fn normalize_line_ends(source: impl Read) -> impl BufRead {
    let stream = LineEndNormalizer {
        source: source.chain(&b"\n"[..]),
        follows_carriage_return: false,
        line: 1,
        length: 0,
    };
    BufReader::with_capacity(1 << 16, stream)
}

struct LineEndNormalizer<R> {
    source: R,
    follows_carriage_return: bool,
    line: u64,
    /// The length of the current line so far.
    length: usize,
}

impl<R> LineEndNormalizer<R> {
    /// Rewrites `bytes` in place, and returns how many are left.
    fn rewrite_line_ends(&mut self, bytes: &mut [u8]) -> usize {
        if !self.follows_carriage_return && memchr::memchr(b'\r', bytes).is_none() {
            return bytes.len();
        }
        let mut kept_length = 0;
        for index in 0..bytes.len() {
            let byte = bytes[index];
            bytes[kept_length] = if byte == b'\r' { b'\n' } else { byte };
            kept_length += usize::from(!(byte == b'\n' && self.follows_carriage_return));
            self.follows_carriage_return = byte == b'\r';
        }
        kept_length
    }

    fn check_length(&mut self, bytes: &[u8]) -> io::Result<()> {
        let end = memchr::memchr(b'\n', bytes).unwrap_or(bytes.len());
        self.length = self.length.saturating_add(end);
        if self.length > MAX_LINE_BYTES {
            return Err(io::Error::other(InputErrorKind::TooLong(MAX_LINE_BYTES).at_line(self.line)));
        }
        if let Some(last) = memchr::memrchr(b'\n', bytes) {
            self.line += memchr::memchr_iter(b'\n', bytes).count() as u64;
            self.length = bytes.len() - last - 1;
        }
        Ok(())
    }
}

impl<R: Read> Read for LineEndNormalizer<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let read_length = self.source.read(buffer)?;
            let kept_length = self.rewrite_line_ends(&mut buffer[..read_length]);
            // Returning 0 for a lone dropped LF would look like the end.
            if kept_length > 0 || read_length == 0 {
                return self.check_length(&buffer[..kept_length]).map(|()| kept_length);
            }
        }
    }
}
