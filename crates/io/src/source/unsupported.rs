//! Recognizes file formats that cannot be read, so that the error can say how to convert them.
//!
//! No signature may match ordinary text. That rules out the `infer` crate, which takes `MZ` for an executable,
//! `BM` for an image, and `mustard` at offset 256 for a tar archive.

use crate::InputErrorKind;

pub const SAVE_AS_CSV: &str = "Save it as CSV or xlsx.";
pub const UNPACK: &str = "Unpack it first.";
/// The offset and the magic bytes of each unsupported format, with its description and the advice.
const UNSUPPORTED_SIGNATURES: &[(usize, &[u8], &str, &str)] = &[
    (0, b"\xd0\xcf\x11\xe0", "an old or password-protected Office file", SAVE_AS_CSV),
    (0, b"\x89HDF", "an HDF5 file, such as BIOM 2", "Convert it with “biom convert --to-tsv”."),
    (0, b"PAR1\x15", "a Parquet file", "Export it as CSV, or count it with DuckDB and give the spectrum."),
    (0, b"%PDF-", "a PDF file", "Copy the text out of it."),
    (0, b"{\\rtf", "an RTF document", "Save it as plain text."),
    (0, b"X\n\0\0\0", "an R data file", "Export the data with write.csv."),
    (0, b"RDX3\n", "an R data file", "Export the data with write.csv."),
    (0, b"BAM\x01", "a BAM file", PICARD_ADVICE),
    (0, b"@HD\tVN:", "a SAM file", PICARD_ADVICE),
    (0, b"@SQ\tSN:", "a SAM file", PICARD_ADVICE),
    (0, b"%%MatrixMarket", "a Matrix Market file", "Give a table of labels and counts."),
    (0, b"##fileformat=VCF", "a VCF file", "Give each variant’s allele count, or their spectrum."),
    (0, b"\xff\xfe\0\0", "text in UTF-32", "Save it as UTF-8."),
    (0, b"\0\0\xfe\xff", "text in UTF-32", "Save it as UTF-8."),
    (4, b"1AY&SY", "a bzip2 archive", UNPACK),
    (0, b"\xfd7zXZ", "an xz archive", UNPACK),
    (0, b"\x28\xb5\x2f\xfd", "a zstd archive", UNPACK),
    (257, b"ustar\0", "a tar archive", UNPACK),
    (257, b"ustar  \0", "a tar archive", UNPACK),
];
const PICARD_ADVICE: &str = "Give the histogram from Picard’s MarkDuplicates, or one from preseq.";

/// Returns the error for a file whose first bytes, `head`, have the signature of an unsupported format.
pub fn find_unsupported_format(head: &[u8]) -> Option<InputErrorKind> {
    let &(_, _, description, advice) = UNSUPPORTED_SIGNATURES
        .iter()
        .find(|(offset, magic, ..)| head.get(*offset..).is_some_and(|rest| rest.starts_with(magic)))?;
    Some(InputErrorKind::Unsupported { description, advice })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_that_resembles_a_signature_is_supported() {
        let resembles_tar = " ".repeat(256) + "mustard,3\n";
        for text in ["MZ,5\nKE,3\n", "BMW,5\nAudi,3\n", "BZh,5\n", "format,count\n%PDF,3\n", &resembles_tar] {
            assert!(find_unsupported_format(text.as_bytes()).is_none(), "{text}");
        }
    }
}
