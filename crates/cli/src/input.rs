//! Opens files and standard input, with a progress bar for a large file.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use unseen_engine::input::Source;

use crate::error::CliError;

/// A smaller file is read before a progress bar could be seen.
const MIN_PROGRESS_BYTES: u64 = 50 << 20;

fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn open_source(path: &Path) -> Result<Source<'static>, CliError> {
    open_stream(path).map(Source::Stream).map_err(|error| CliError::Open { path: path.to_owned(), error })
}

/// The progress bar shows only if standard error is a terminal.
fn open_stream(path: &Path) -> io::Result<Box<dyn Read>> {
    if is_standard_input(path) {
        return Ok(Box::new(io::stdin().lock()));
    }
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    if length < MIN_PROGRESS_BYTES {
        return Ok(Box::new(file));
    }
    let style = ProgressStyle::with_template("Reading {wide_bar} {bytes} of {total_bytes}, {eta} left");
    let bar = ProgressBar::new(length).with_style(style.expect("the template is valid"));
    Ok(Box::new(bar.with_finish(ProgressFinish::AndClear).wrap_read(file)))
}

/// Names each input by its file stem, or by its whole path if two stems are equal.
pub fn list_input_names(paths: &[PathBuf]) -> Vec<String> {
    let get_stem = |path: &PathBuf| {
        let stem = path.file_stem().filter(|_| !is_standard_input(path));
        stem.map_or_else(|| "stdin".to_owned(), |stem| stem.to_string_lossy().into_owned())
    };
    let stems: Vec<String> = paths.iter().map(get_stem).collect();
    let are_distinct = stems.iter().collect::<HashSet<_>>().len() == stems.len();
    if are_distinct { stems } else { paths.iter().map(|path| path.display().to_string()).collect() }
}
