//! The checksum of links, of exported files and of their names.

/// Computes the CRC-32 of `bytes`, as gzip and PNG define it.
pub fn compute_crc32(bytes: &[u8]) -> u32 {
    // crc32fast would add 16 kB of lookup tables to the binary.
    crc::Crc::<u32, crc::NoTable>::new(&crc::CRC_32_ISO_HDLC).checksum(bytes)
}
