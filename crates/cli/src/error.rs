//! Why the command fails.

use std::io;
use std::path::PathBuf;

use unseen_engine::SettingError;
use unseen_engine::rate::IntervalsError;
use unseen_render::error::describe_error_with_options;
use unseen_render::messages::format_flag;

#[derive(Debug, thiserror::Error)]
pub enum CliError {
    /// `paths` lists the inputs, and then any new sample.
    #[error("{}", describe_error_with_options(.error, .paths, format_flag))]
    Engine { error: unseen_engine::Error, paths: Vec<String> },
    #[error("{}: The input could not be read: {error}.", .path.display())]
    Open { path: PathBuf, error: io::Error },
    #[error(transparent)]
    Intervals(#[from] IntervalsError),
    #[error(transparent)]
    Setting(#[from] SettingError),
    #[error("There is no {0} to write for this. Leave the option out to see what there is.")]
    NoArtifact(&'static str),
    #[error("{} is from an earlier export, so nothing was written. Pass --overwrite to replace that export, or choose another directory.", .0.display())]
    PreviousExport(PathBuf),
    #[error("{} exists, and was edited or is not listed as part of an earlier export, so nothing was written. Move or delete it and any other outdated unseen-… files, or choose another directory.", .0.display())]
    ForeignFile(PathBuf),
    #[error("The output could not be written: {0}.")]
    Output(#[from] io::Error),
}
