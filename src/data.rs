//! The data as the user gave it.

use unseen_engine::input::Options;
use unseen_engine::{EntityKind, NamedSample, Naming, Sample};
use unseen_js::protocol::DatasetSource;
use unseen_render::examples::PageExample;
use unseen_render::link::LinkData;
use unseen_render::messages;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, FileList};

use crate::download::create_blob;

/// A file, or text that is treated as one. Two are equal only if they share the same `Blob` object.
#[derive(Clone, PartialEq)]
pub struct NamedBlob {
    pub name: String,
    pub blob: Blob,
}

impl NamedBlob {
    pub fn from_text(name: &str, text: &str) -> Self {
        Self { name: name.to_owned(), blob: create_blob(&text.into(), "text/plain").unwrap_throw() }
    }
}

/// Lists the files of a file input or of a drop.
pub fn list_files(file_list: Option<FileList>) -> Vec<NamedBlob> {
    let files = file_list.iter().flat_map(|files| (0..files.length()).filter_map(|index| files.get(index)));
    files.map(|file| NamedBlob { name: file.name(), blob: file.into() }).collect()
}

/// Counts without labels: those of a link, or of files whose contents did not outlive a reload.
#[derive(Clone, PartialEq)]
pub struct Counts {
    /// One of `separate`, or else their pool.
    pub main: Sample,
    pub separate: Vec<NamedSample>,
    /// The names of the counted files. It is empty for a link.
    pub file_names: Vec<String>,
    /// The options with which those files were read.
    pub file_options: Options,
}

impl Counts {
    pub fn new(main: Sample, separate: Vec<NamedSample>) -> Self {
        Self { main, separate, file_names: vec![], file_options: Options::default() }
    }

    /// Returns the name of the separate sample that `main` is, or `None` if it is their pool.
    pub fn get_main_name(&self) -> Option<&String> {
        let is_main = |sample: &Sample| sample.spectrum == self.main.spectrum;
        self.separate.iter().find(|(_, sample)| sample.as_ref().is_some_and(is_main)).map(|(name, _)| name)
    }

    /// Returns the separate sample `name`, or else `main`.
    pub fn get_sample(&self, name: Option<&String>) -> &Sample {
        let selected = self.separate.iter().find(|(other, _)| Some(other) == name);
        selected.and_then(|(_, sample)| sample.as_ref()).unwrap_or(&self.main)
    }
}

#[derive(Clone, PartialEq)]
pub enum Source {
    Example(PageExample),
    Counts(Box<Counts>),
    Typed(String),
    /// At least one file, or a paste that is too long for the text area.
    Files(Vec<NamedBlob>),
}

/// A source with the options for reading it.
#[derive(Clone)]
pub struct Data {
    pub source: Source,
    /// Its `entity_kind` is always `None`, since `naming` sets that without a new reading.
    pub options: Options,
    pub naming: Naming,
}

impl From<Source> for Data {
    fn from(source: Source) -> Self {
        Self { source, options: Options::default(), naming: Naming::default() }
    }
}

impl Data {
    pub fn empty() -> Self {
        Source::Typed(String::new()).into()
    }

    /// Opens the data of a link at the sample `sample_index`.
    pub fn from_link(link_data: LinkData, sample_index: Option<usize>) -> Self {
        let counts = match link_data {
            LinkData::Example(example) => return Source::Example(example).into(),
            LinkData::Sample(main, view_data) => Counts::new(main, view_data.samples),
        };
        let sample = sample_index.and_then(|index| Some(counts.separate.get(index)?.0.clone()));
        Self { options: Options { sample, ..Options::default() }, ..Source::Counts(counts.into()).into() }
    }

    /// Opens `files`. If this data holds their counts, they are read and named as before.
    pub fn open_files(&self, files: Vec<NamedBlob>) -> Self {
        let names = || files.iter().map(|file| &file.name);
        match self.get_counts().filter(|counts| names().eq(&counts.file_names)) {
            Some(counts) => Self {
                options: Options { sample: self.options.sample.clone(), ..counts.file_options.clone() },
                naming: self.naming.clone(),
                source: Source::Files(files),
            },
            None => Source::Files(files).into(),
        }
    }

    /// Returns the content of the text area, or `None` for files, which only the worker reads.
    pub fn to_text(&self) -> Option<String> {
        match &self.source {
            Source::Example(example) => Some(example.to_text()),
            Source::Counts(counts) => {
                Some(messages::format_spectrum(counts.get_sample(self.options.sample.as_ref())))
            }
            Source::Typed(text) => Some(text.clone()),
            Source::Files(_) => None,
        }
    }

    /// Returns this data after an edit in the text area, whose content is now `text`.
    pub fn with_text(&self, text: String) -> Self {
        let sample = self.options.sample.clone().filter(|_| self.is_parsed());
        // The text area holds text that has been decoded.
        let options = Options { encoding: None, sample, ..self.options.clone() };
        Self { source: Source::Typed(text), options, naming: self.naming.clone() }
    }

    /// Returns the same data with other `options`. Any option but the sample converts counts to their text.
    pub fn with_options(&self, options: Options) -> Self {
        let is_selection = options == Options { sample: options.sample.clone(), ..Options::default() };
        let data = Self { options, ..self.clone() };
        match self.to_text().filter(|_| !self.is_parsed() && !is_selection) {
            Some(text) => data.with_text(text),
            None => data,
        }
    }

    pub fn is_empty(&self) -> bool {
        matches!(&self.source, Source::Typed(text) if text.is_empty())
    }

    /// Whether the worker parses this data, as opposed to receiving its counts.
    pub fn is_parsed(&self) -> bool {
        !matches!(self.source, Source::Example(PageExample::Spectrum(_)) | Source::Counts(_))
    }

    /// Whether both give the same dataset, whatever their `naming`.
    pub fn has_same_reading(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.source == other.source && self.options == other.options
    }

    pub fn get_counts(&self) -> Option<&Counts> {
        if let Source::Counts(counts) = &self.source { Some(counts) } else { None }
    }

    /// Lists the names of the files that this data comes from.
    pub fn list_file_names(&self) -> Vec<String> {
        match &self.source {
            Source::Files(files) => files.iter().map(|file| file.name.clone()).collect(),
            Source::Counts(counts) => counts.file_names.clone(),
            Source::Example(_) | Source::Typed(_) => vec![],
        }
    }

    /// Returns the input name of the sample that this data selects, if any.
    pub fn get_selected_name(&self) -> Option<&String> {
        self.options.sample.as_ref().or_else(|| self.get_counts()?.get_main_name())
    }

    /// Returns what the data counts, or `None` if that is left to detection.
    pub fn get_entity_kind(&self) -> Option<EntityKind> {
        self.naming.entity_kind.or_else(|| match &self.source {
            Source::Example(PageExample::Spectrum(example)) => Some(example.sample().entity_kind),
            Source::Counts(counts) => Some(counts.get_sample(self.options.sample.as_ref()).entity_kind),
            _ => None,
        })
    }

    /// Returns the example that this data is, unless the user has changed how it is read or named.
    pub fn get_unchanged_example(&self) -> Option<PageExample> {
        let Source::Example(example) = self.source else { return None };
        (self.options == Options::default() && self.naming == Naming::default()).then_some(example)
    }

    /// Returns what the worker needs to load this data: its description, and the contents of its files.
    pub fn to_dataset_source(&self) -> (DatasetSource, Vec<Blob>) {
        let from_samples = |main, separate| {
            let selected = self.get_selected_name().cloned();
            (DatasetSource::Samples { main: Box::new(main), separate, selected }, vec![])
        };
        let from_files = |files: &[NamedBlob]| {
            let (names, blobs) = files.iter().map(|file| (file.name.clone(), file.blob.clone())).unzip();
            let mut options = Box::new(self.options.clone());
            if let Source::Example(example) = self.source {
                options.format = options.format.or(example.get_format());
            }
            (DatasetSource::Files { names, options }, blobs)
        };
        match &self.source {
            Source::Example(PageExample::Spectrum(example)) => from_samples(example.sample(), vec![]),
            Source::Counts(counts) => from_samples(counts.main.clone(), counts.separate.clone()),
            Source::Files(files) => from_files(files),
            _ => from_files(&[NamedBlob::from_text("", &self.to_text().unwrap_or_default())]),
        }
    }
}
