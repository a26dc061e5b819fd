//! Writes an export into a directory, without replacing other files or mixing with an earlier export.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use unseen_render::checksum::compute_crc32;

use crate::error::CliError;

/// Has a line for each exported file, with its checksum and its name. Only a file that matches one is ever deleted.
const MANIFEST_NAME: &str = ".unseen-manifest";

fn format_checksum(content: &[u8]) -> String {
    format!("{:08x}", compute_crc32(content))
}

/// Writes `files`, pairs of a name and a content, into `output_directory`. Returns their paths, one to a line.
///
/// # Errors
///
/// Before any change, if the directory has a file of an earlier export and `overwrite` is false, or if a file that
/// is not an unmodified part of that export would be replaced or deleted.
pub fn write_export(
    files: &[(String, String)],
    output_directory: &Path,
    overwrite: bool,
) -> Result<String, CliError> {
    fs::create_dir_all(output_directory)?;
    let manifest_path = output_directory.join(MANIFEST_NAME);
    if manifest_path.is_symlink() {
        return Err(CliError::ForeignFile(manifest_path));
    }
    let previous_paths = list_previous_files(files, output_directory)?;
    if let Some(path) = previous_paths.first().filter(|_| !overwrite) {
        return Err(CliError::PreviousExport(path.clone()));
    }
    previous_paths.iter().try_for_each(fs::remove_file)?;

    // The manifest is written first, so that it covers the files of an interrupted export.
    let lines =
        files.iter().map(|(name, content)| format!("{} {name}\n", format_checksum(content.as_bytes())));
    fs::write(manifest_path, lines.collect::<String>())?;
    let write_file = |(name, content): &(String, String)| {
        let path = output_directory.join(name);
        File::create_new(&path)?.write_all(content.as_bytes())?;
        Ok(format!("{}\n", path.display()))
    };
    files.iter().map(write_file).collect()
}

/// Lists the files of the earlier export that are still in `output_directory`.
///
/// # Errors
///
/// If one of them was modified, or another file has the name of one of `files`.
fn list_previous_files(
    files: &[(String, String)],
    output_directory: &Path,
) -> Result<Vec<PathBuf>, CliError> {
    let manifest = match fs::read_to_string(output_directory.join(MANIFEST_NAME)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
        manifest => manifest?,
    };
    let entries = manifest.lines().filter_map(|line| line.split_once(' '));
    let checksums: HashMap<&str, &str> = entries.map(|(checksum, name)| (name, checksum)).collect();
    // Paths come from the directory's listing, so a name in the manifest cannot refer to a file outside it.
    let mut paths = vec![];
    for entry in fs::read_dir(output_directory)? {
        let entry = entry?;
        let Some(&checksum) = entry.file_name().to_str().and_then(|name| checksums.get(name)) else {
            continue;
        };
        if !entry.file_type()?.is_file() || format_checksum(&fs::read(entry.path())?) != checksum {
            return Err(CliError::ForeignFile(entry.path()));
        }
        paths.push(entry.path());
    }
    paths.sort();
    let mut new_paths = files.iter().map(|(name, _)| output_directory.join(name));
    match new_paths.find(|path| path.symlink_metadata().is_ok() && paths.binary_search(path).is_err()) {
        Some(path) => Err(CliError::ForeignFile(path)),
        None => Ok(paths),
    }
}
