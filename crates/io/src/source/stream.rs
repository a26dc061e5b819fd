//! Byte streams, and one that is produced one chunk at a time.

use std::io::{self, Cursor, Read};

pub type ByteStream<'a> = Box<dyn Read + 'a>;

/// Returns a stream of the chunks that `produce` appends to its argument. It returns `false` after the last.
pub fn stream_chunks<'a>(produce: impl FnMut(&mut Vec<u8>) -> io::Result<bool> + 'a) -> ByteStream<'a> {
    Box::new(Chunks { produce: Box::new(produce), chunk: Cursor::default(), has_more: true })
}

type Producer<'a> = Box<dyn FnMut(&mut Vec<u8>) -> io::Result<bool> + 'a>;

struct Chunks<'a> {
    produce: Producer<'a>,
    chunk: Cursor<Vec<u8>>,
    has_more: bool,
}

impl Read for Chunks<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut length = self.chunk.read(buffer)?;
        while length < buffer.len() && self.has_more {
            self.chunk.set_position(0);
            self.chunk.get_mut().clear();
            self.has_more = (self.produce)(self.chunk.get_mut())?;
            length += self.chunk.read(&mut buffer[length..])?;
        }
        Ok(length)
    }
}
