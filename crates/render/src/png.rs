//! The physical resolution of a PNG file.

use crate::checksum::compute_crc32;

/// The length of the signature and the `IHDR` chunk, with which every PNG file starts.
const HEADER_LENGTH: usize = 33;
/// The total length of a chunk's length, type and checksum fields.
const CHUNK_OVERHEAD: usize = 12;
/// The `pHYs` unit specifier for the metre.
const UNIT_METRE: u8 = 1;

/// The number of PNG pixels for each pixel of a chart, in each direction.
pub const SCALE: u32 = 4;
/// The resolution at [`SCALE`] that gives a PNG file the physical size of its SVG document: 384 dots per inch.
pub const PIXELS_PER_METRE: u32 = SCALE * 96 * 10_000 / 254;

/// Returns the PNG file `bytes` with a `pHYs` chunk of `pixels_per_metre`, which replaces any existing one.
/// Returns `None` if `bytes` is not a sequence of PNG chunks.
pub fn set_resolution(bytes: &[u8], pixels_per_metre: u32) -> Option<Vec<u8>> {
    let (header, mut remaining) = bytes.split_at_checked(HEADER_LENGTH)?;
    header.starts_with(b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR").then_some(())?;
    let density = pixels_per_metre.to_be_bytes();
    let body = [&b"pHYs"[..], &density, &density, &[UNIT_METRE]].concat();
    let data_length = (body.len() as u32 - 4).to_be_bytes();
    let mut output = [header, &data_length, &body, &compute_crc32(&body).to_be_bytes()].concat();
    while !remaining.is_empty() {
        let length = (u32::from_be_bytes(*remaining.first_chunk()?) as usize).checked_add(CHUNK_OVERHEAD)?;
        let chunk = remaining.split_off(..length)?;
        if &chunk[4..8] != b"pHYs" {
            output.extend_from_slice(chunk);
        }
    }
    Some(output)
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEADER: &[u8] =
        b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR\0\0\0\x01\0\0\0\x01\x08\x06\0\0\0\x1f\x15\xc4\x89";
    const END: &[u8] = b"\0\0\0\0IEND\xae\x42\x60\x82";
    /// The chunk for 72 dots per inch. Its checksum is from Python's `zlib.crc32`.
    const CHUNK_72_DPI: &[u8] = b"\0\0\0\x09pHYs\0\0\x0b\x13\0\0\x0b\x13\x01\0\x9a\x9c\x18";

    #[test]
    fn resolution_is_inserted_after_header_or_replaced() {
        let expected = Some([HEADER, CHUNK_72_DPI, END].concat());
        assert_eq!(set_resolution(&[HEADER, END].concat(), 2835), expected);
        let high_resolution = set_resolution(&[HEADER, END].concat(), PIXELS_PER_METRE).unwrap();
        assert_eq!(set_resolution(&high_resolution, 2835), expected);
    }

    #[test]
    fn truncated_or_foreign_file_is_rejected() {
        assert_eq!(set_resolution(&[HEADER, &END[..11]].concat(), 2835), None);
        assert_eq!(set_resolution(&[0; 45], 2835), None);
    }
}
