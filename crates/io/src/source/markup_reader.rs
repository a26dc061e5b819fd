//! The buffered input of the HTML tokenizer.

use std::cell::Cell;
use std::io::{self, Read};
use std::rc::Rc;

use super::limits::MAX_LINE_BYTES;
use super::stream::ByteStream;
use crate::InputErrorKind;

const CHUNK_BYTES: u64 = 1 << 14;

/// Replaces html5gum's `IoReader`, which is inlined into every state of the tokenizer and triples its size.
pub struct MarkupReader<'a> {
    text: ByteStream<'a>,
    buffer: Vec<u8>,
    /// The offset of the first unread byte in `buffer`.
    offset: usize,
    /// The number of bytes that may still be read from `text`, so that no single token can exhaust the memory.
    budget: Rc<Cell<usize>>,
}

impl<'a> MarkupReader<'a> {
    pub fn new(text: ByteStream<'a>, budget: Rc<Cell<usize>>) -> Self {
        Self { text, buffer: vec![], offset: 0, budget }
    }

    /// Returns the buffer's unread bytes: at least `min_length` of them, unless `text` ends first.
    fn peek_bytes(&mut self, min_length: usize) -> io::Result<&[u8]> {
        if self.buffer.len() - self.offset < min_length {
            self.refill_buffer()?;
        }
        Ok(&self.buffer[self.offset..])
    }

    #[cold]
    fn refill_buffer(&mut self) -> io::Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.offset));
        let length = self.text.by_ref().take(CHUNK_BYTES).read_to_end(&mut self.buffer)?;
        let budget = self.budget.get().checked_sub(length);
        self.budget.set(budget.ok_or(InputErrorKind::TooLong(MAX_LINE_BYTES))?);
        Ok(())
    }
}

impl html5gum::Reader for MarkupReader<'_> {
    type Error = io::Error;

    #[inline(never)]
    fn read_byte(&mut self) -> io::Result<Option<u8>> {
        let byte = self.peek_bytes(1)?.first().copied();
        self.offset += usize::from(byte.is_some());
        Ok(byte)
    }

    #[inline(never)]
    fn try_read_string(&mut self, expected: &[u8], is_case_sensitive: bool) -> io::Result<bool> {
        let is_match = self.peek_bytes(expected.len())?.get(..expected.len()).is_some_and(|actual| {
            if is_case_sensitive { actual == expected } else { actual.eq_ignore_ascii_case(expected) }
        });
        self.offset += if is_match { expected.len() } else { 0 };
        Ok(is_match)
    }

    /// Returns one byte of `delimiters`, or else the buffered bytes before the next one.
    #[inline(never)]
    fn read_until<'b>(&'b mut self, delimiters: &[u8], _: &'b mut [u8; 4]) -> io::Result<Option<&'b [u8]>> {
        let mut is_delimiter = [false; 256];
        for &delimiter in delimiters {
            is_delimiter[usize::from(delimiter)] = true;
        }
        let unread = self.peek_bytes(1)?;
        let delimiter_index = unread.iter().position(|&byte| is_delimiter[usize::from(byte)]);
        let length = delimiter_index.map_or(unread.len(), |index| index.max(1));
        self.offset += length;
        Ok((length > 0).then(|| &self.buffer[self.offset - length..self.offset]))
    }
}

#[cfg(test)]
mod tests {
    use html5gum::Tokenizer;

    use super::*;

    #[test]
    fn tokens_match_those_of_the_string_reader_at_every_chunk_boundary() {
        let markup =
            "<!DocType html>\r\n<p a='é&amp;' b=c>&CounterClockwiseContourIntegral;&notit;\r<!-- x -->&am";
        for offset in 0..=markup.len() {
            let text = " ".repeat(CHUNK_BYTES as usize - offset) + markup;
            let reader = MarkupReader::new(Box::new(text.as_bytes()), Rc::new(Cell::new(MAX_LINE_BYTES)));
            let actual: Vec<_> = Tokenizer::new(reader).map(Result::unwrap).collect();
            let expected: Vec<_> = Tokenizer::new(&text).map(Result::unwrap).collect();
            assert_eq!(actual, expected, "offset {offset}");
        }
    }
}
