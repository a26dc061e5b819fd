//! The zip archive that holds a workbook.

use std::fmt::Display;
use std::io::{Cursor, Read};

use calamine::Xlsx;
use zip::ZipArchive;

use crate::source::unsupported::{SAVE_AS_CSV, UNPACK};
use crate::{InputError, InputErrorKind};

/// A sheet of a million rows and ten columns takes about half of this.
const MAX_DECOMPRESSED_BYTES: u64 = 1 << 30;
const MERGE_TAG: &[u8] = b"mergeCell ";

pub type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub fn to_damaged_error(error: impl Display) -> InputError {
    InputErrorKind::Damaged {
        container: "workbook",
        detail: error.to_string().trim_end_matches('.').to_owned(),
    }
    .into()
}

/// Checks the type and the true size of the archive, since calamine keeps all shared strings in memory.
/// Returns whether any sheet has merged cells, which take a second pass to read.
pub fn inspect_archive(bytes: &[u8]) -> Result<bool, InputError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(to_damaged_error)?;
    let has = |name| archive.index_for_name(name).is_some();
    let other_format = match () {
        _ if has("xl/workbook.xml") => None,
        _ if has("word/document.xml") => Some(("a Word document", "Save it as plain text.")),
        _ if has("content.xml") || has("xl/workbook.bin") => {
            Some(("an OpenDocument or xlsb file", SAVE_AS_CSV))
        }
        _ => Some(("a zip archive", UNPACK)),
    };
    if let Some((description, advice)) = other_format {
        return Err(InputErrorKind::Unsupported { description, advice }.into());
    }
    let (mut remaining, mut has_merged_cells, mut buffer) = (MAX_DECOMPRESSED_BYTES, false, vec![]);
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(to_damaged_error)?;
        let stated_size = part.size();
        remaining = remaining
            .checked_sub(stated_size)
            .ok_or(InputErrorKind::DecompressedTooLarge(MAX_DECOMPRESSED_BYTES))?;
        let mut part = part.take(stated_size + 1);
        while (&mut part).take(1 << 16).read_to_end(&mut buffer).map_err(to_damaged_error)? > 0 {
            has_merged_cells |= memchr::memmem::find(&buffer, MERGE_TAG).is_some();
            buffer.drain(..buffer.len().saturating_sub(MERGE_TAG.len()));
        }
        if part.limit() == 0 {
            return Err(to_damaged_error("a part is larger than its stated size"));
        }
    }
    Ok(has_merged_cells)
}
