//! Converts between bytes and URL-safe text: raw DEFLATE data, then its CRC-32, in base64url.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::{CompressionLevel, compress_to_vec};
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use super::error::LinkError;
use crate::checksum::compute_crc32;

/// The size limit of a payload. It allows about 200,000 rows, and keeps links within browsers' URL length
/// limits.
pub(super) const MAX_UNCOMPRESSED_BYTES: usize = 700_000;

/// Compresses `uncompressed`, appends the checksum and encodes the result in base64url.
pub(super) fn compress_and_encode(uncompressed: &[u8]) -> String {
    let mut bytes = compress_to_vec(uncompressed, CompressionLevel::BestCompression as u8);
    bytes.extend(compute_crc32(&bytes).to_le_bytes());
    URL_SAFE_NO_PAD.encode(bytes)
}

/// Inverts [`compress_and_encode`].
///
/// # Errors
///
/// If `text` is malformed, fails its checksum or decompresses to more than [`MAX_UNCOMPRESSED_BYTES`].
pub(super) fn decode_and_decompress(text: &str) -> Result<Vec<u8>, LinkError> {
    let bytes = URL_SAFE_NO_PAD.decode(text).map_err(|_| LinkError::Corrupt)?;
    let (compressed, _) = bytes
        .split_last_chunk()
        .filter(|&(compressed, checksum)| compute_crc32(compressed).to_le_bytes() == *checksum)
        .ok_or(LinkError::Corrupt)?;
    decompress_to_vec_with_limit(compressed, MAX_UNCOMPRESSED_BYTES).map_err(|_| LinkError::Corrupt)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_size_limit_is_inclusive() {
        let round_trip = |length| decode_and_decompress(&compress_and_encode(&vec![7; length])).ok();
        assert_eq!(round_trip(MAX_UNCOMPRESSED_BYTES), Some(vec![7; MAX_UNCOMPRESSED_BYTES]));
        assert_eq!(round_trip(MAX_UNCOMPRESSED_BYTES + 1), None);
    }
}
