//! Loads the page's data into a session, and summarizes how it was read.

use std::cell::Cell;

use crate::protocol::{DatasetSource, LoadError, LoadSummary, MAX_SEPARATE_SAMPLES};
use unseen_engine::input::{Input, InputErrorKind, Options, SampleNames};
use unseen_engine::{Error, Grouping, InputSummary, Loader, NamedSample, Sample, Session, Suggestion};
use unseen_render::error::describe_error;
use web_sys::Blob;

use super::blob::open_blob;

/// A smaller dataset is read before a progress bar could be seen.
const MIN_PROGRESS_BYTES: f64 = 16e6;
/// The name of a single input in exports, which hold no file name.
const SINGLE_INPUT_NAME: &str = "data";

/// Receives the fraction that has been read, and a summary whenever a file's schema has been detected.
type ProgressCallback<'a> = &'a dyn Fn(f64, Option<Box<LoadSummary>>);

/// Loads `source`, whose contents are `files`. If a file cannot be read, the session is empty.
pub fn load_dataset(
    source: DatasetSource,
    files: Vec<Blob>,
    on_progress: ProgressCallback,
) -> (Session, LoadSummary) {
    let (mut session, mut summary) = match source {
        DatasetSource::Samples { main, separate, selected } => load_samples(*main, separate, selected),
        DatasetSource::Files { names, options } => load_files(&names, files, *options, on_progress),
    };
    session.truncate_samples(MAX_SEPARATE_SAMPLES);
    if summary.samples.count > 1 {
        summary.separate = session.list_samples();
    }
    (session, summary)
}

fn load_samples(
    main: Sample,
    separate: Vec<NamedSample>,
    selected: Option<String>,
) -> (Session, LoadSummary) {
    let names = separate.iter().map(|(name, _)| name.clone()).collect();
    let samples = SampleNames { count: separate.len(), names };
    let mut session = Session::from_samples(main, separate);
    let unusable = selected.filter(|name| session.select_sample(Some(name)).is_none());
    let error = unusable
        .map(|name| LoadError {
            message: format!("“{name}” has no usable counts."), ..LoadError::default()
        });
    (session, LoadSummary { samples, error, ..LoadSummary::default() })
}

fn load_files(
    names: &[String],
    files: Vec<Blob>,
    options: Options,
    on_progress: ProgressCallback,
) -> (Session, LoadSummary) {
    let is_encoding_set = options.encoding.is_some();
    let mut loader = Loader::new(options, files.len(), Grouping::Pooled).with_separate_samples();
    let read_result = add_files(&mut loader, names, files, on_progress);
    let InputSummary { schema, preview } = loader.get_summary().clone();
    let samples = loader.get_sample_names().clone();
    let mut summary = LoadSummary { schema, preview, samples, ..LoadSummary::default() };
    if let Err(error) = read_result {
        let is_encoding = |suggestion: &Suggestion| matches!(suggestion, Suggestion::Encoding(_));
        summary.needs_encoding = !is_encoding_set && error.list_suggestions().iter().any(is_encoding);
        summary.error = Some(convert_error(&error, names));
        return (Session::default(), summary);
    }

    let mut session = loader.finish();
    if let Some(error) = session.list_readings(Grouping::Pooled).err() {
        let is_pooling_error = error.get_input_error().is_some_and(|error| {
            matches!(*error.kind, InputErrorKind::PoolWithoutLabels | InputErrorKind::PoolMixed)
        });
        match is_pooling_error.then(|| session.select_sample(None)).flatten() {
            Some(name) => summary.unpooled = Some((name, describe_error(&error))),
            None => summary.error = Some(convert_error(&error, names)),
        }
    }
    if let Ok([displayed, ..]) = session.list_readings(Grouping::Pooled).as_deref() {
        (summary.schema, summary.warnings) = (Some((*displayed.schema).clone()), displayed.warnings.clone());
    }
    (session, summary)
}

fn add_files(
    loader: &mut Loader,
    names: &[String],
    files: Vec<Blob>,
    on_progress: ProgressCallback,
) -> Result<(), Error> {
    let total_bytes: f64 = files.iter().map(Blob::size).sum();
    let (reports_progress, is_single_input) = (total_bytes > MIN_PROGRESS_BYTES, files.len() == 1);
    let read_bytes = Cell::new(0.0);
    let on_read = |byte_count: usize| {
        read_bytes.set(read_bytes.get() + byte_count as f64);
        if reports_progress {
            on_progress(read_bytes.get() / total_bytes, None);
        }
    };
    for (name, blob) in names.iter().zip(files) {
        let earlier_samples = reports_progress.then(|| loader.get_sample_names().clone());
        let on_detected = |input: &Input| {
            let Some((samples, schema)) = earlier_samples.zip(input.get_schema()) else { return };
            let (schema, mut preview) = (Some((**schema).clone()), input.get_preview().clone());
            preview.is_whole &= is_single_input;
            let summary = LoadSummary { schema, preview, samples, ..LoadSummary::default() };
            on_progress(read_bytes.get() / total_bytes, Some(Box::new(summary)));
        };
        let name = if is_single_input { SINGLE_INPUT_NAME } else { name };
        loader.add_input_with(name, open_blob(blob, &on_read), on_detected)?;
    }
    Ok(())
}

/// Converts `error` for display. If one of several files is at fault, its name prefixes the message.
fn convert_error(error: &Error, file_names: &[String]) -> LoadError {
    let message = match error {
        Error::Input { input_index: Some(index), .. } if file_names.len() > 1 => {
            format!("{}: {}", file_names[*index], describe_error(error))
        }
        _ => describe_error(error),
    };
    if let Some(InputErrorKind::Ambiguous(alternatives)) = error.get_input_error().map(|error| &*error.kind) {
        return LoadError { message, alternatives: alternatives.clone(), ..LoadError::default() };
    }
    let fixes = error.list_suggestions().into_iter().filter_map(|suggestion| match suggestion {
        Suggestion::Change(change) => Some(change),
        _ => None,
    });
    LoadError { message, fixes: fixes.collect(), ..LoadError::default() }
}
