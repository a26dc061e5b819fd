//! `decode.rs` with JavaScript's decoder, which follows the same standard and saves 170 kB of tables.

use std::io::Read;

use web_sys::{TextDecodeOptions, TextDecoder};

use super::peek::{HEAD_BYTES, PeekableSource};
use super::stream::{ByteStream, stream_chunks};
use crate::excerpt::to_excerpt;
use crate::{InputError, InputErrorKind};

pub fn decode<'a>(mut bytes: PeekableSource<'a>, name: Option<&str>) -> Result<ByteStream<'a>, InputError> {
    let named = find_encoding(name.unwrap_or("utf-8"))?;
    let decoder = match bytes.get_head() {
        [0xff, 0xfe, ..] => find_encoding("utf-16le")?,
        [0xfe, 0xff, ..] => find_encoding("utf-16be")?,
        [0xef, 0xbb, 0xbf, ..] => {
            bytes.read_exact(&mut [0; 3])?;
            return Ok(Box::new(bytes));
        }
        _ if named.encoding() == "utf-8" => return Ok(Box::new(bytes)),
        _ => named,
    };
    let (mut buffer, options) = (vec![0; HEAD_BYTES], TextDecodeOptions::new());
    Ok(stream_chunks(move |chunk| {
        let length = bytes.read(&mut buffer)?;
        options.set_stream(length > 0);
        let text = decoder
            .decode_with_u8_array_and_options(&buffer[..length], &options)
            .or(Err(InputErrorKind::NotText))?;
        *chunk = text.into_bytes();
        Ok(length > 0)
    }))
}

/// Returns a decoder for the encoding that has the WHATWG label `name`.
pub fn find_encoding(name: &str) -> Result<TextDecoder, InputErrorKind> {
    TextDecoder::new_with_label(name).or(Err(InputErrorKind::UnknownEncoding(to_excerpt(name.as_bytes()))))
}
