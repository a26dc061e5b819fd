//! Decodes another encoding to UTF-8.
//!
//! With no byte-order mark and no encoding the bytes pass unchanged, so labels in any encoding stay distinct.

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::peek::PeekableSource;
use super::stream::ByteStream;
use crate::excerpt::to_excerpt;
use crate::{InputError, InputErrorKind};

pub fn decode<'a>(bytes: PeekableSource<'a>, name: Option<&str>) -> Result<ByteStream<'a>, InputError> {
    let encoding = name.map(find_encoding).transpose()?.filter(|&encoding| encoding != encoding_rs::UTF_8);
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(encoding).bom_override(true).utf8_passthru(encoding.is_none()).strip_bom(true);
    Ok(Box::new(builder.build(bytes)))
}

/// Returns the encoding that has the WHATWG label `name`.
pub fn find_encoding(name: &str) -> Result<&'static Encoding, InputErrorKind> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or_else(|| InputErrorKind::UnknownEncoding(to_excerpt(name.as_bytes())))
}
