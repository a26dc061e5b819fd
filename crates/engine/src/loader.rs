//! Reads any number of inputs into a [`Session`], in one pass.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use unseen_io::{DatasetBuilder, Input, InputSchema, Options, Preview, SampleNames, SampleSelection, Source};

use crate::error::Error;
use crate::input::create_builder;
use crate::query::Grouping;
use crate::session::Session;

/// How one input was read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct InputSummary {
    /// `None` if detection failed.
    pub schema: Option<InputSchema>,
    pub preview: Preview,
}

/// Builds a [`Session`] from inputs that are added one at a time, so that only one is open at once.
pub struct Loader {
    builder: DatasetBuilder,
    options: Options,
    input_count: usize,
    input_names: Vec<String>,
    summary: InputSummary,
    /// Whether `summary` is that of an input that holds the selected sample.
    has_selected_input: bool,
}

impl Loader {
    /// Creates a loader for `input_count` inputs, whose session runs queries with `grouping`.
    pub fn new(options: Options, input_count: usize, grouping: Grouping) -> Self {
        let selection = match grouping {
            Grouping::Pooled => SampleSelection::from_name(options.sample.as_deref()),
            Grouping::PerSample => SampleSelection::None,
        };
        Self {
            builder: create_builder(selection, input_count),
            options,
            input_count,
            input_names: vec![],
            summary: InputSummary::default(),
            has_selected_input: false,
        }
    }

    /// Makes a [`Grouping::Pooled`] session support [`Grouping::PerSample`] too, as far as the limits allow.
    pub fn with_separate_samples(self) -> Self {
        Self { builder: self.builder.with_separate_samples(), ..self }
    }

    /// Reads `source` to its end. `name` names its only sample, or among several inputs prefixes its samples' names.
    ///
    /// # Errors
    ///
    /// If the input is damaged, invalid or ambiguous, exceeds a limit, or does not fit the options.
    pub fn add_input(&mut self, name: &str, source: Source) -> Result<(), Error> {
        self.add_input_with(name, source, |_| {})
    }

    /// Like [`Self::add_input`], but calls `on_detected` between detection and counting, which may take long.
    ///
    /// # Errors
    ///
    /// As [`Self::add_input`].
    pub fn add_input_with(
        &mut self,
        name: &str,
        source: Source,
        on_detected: impl FnOnce(&Input),
    ) -> Result<(), Error> {
        let input_index = Some(self.input_names.len());
        self.input_names.push(name.to_owned());
        let mut input = Input::from_source(source, &self.options);
        on_detected(&input);
        let schema = input.get_schema().cloned();
        let result = input.count_into(&mut self.builder, name);
        if result.is_err() || !self.has_selected_input {
            let mut preview = input.get_preview().clone();
            preview.is_whole &= self.input_count == 1;
            self.summary = InputSummary { schema: schema.map(Arc::unwrap_or_clone), preview };
            let sample_names = &self.get_sample_names().names;
            self.has_selected_input =
                self.options.sample.as_ref().is_none_or(|name| sample_names.contains(name));
        }
        result.map_err(|error| Error::Input { input_index, source: Arc::new(error) })
    }

    /// Returns the summary of the input that failed, or else of the first one that holds the selected sample.
    pub fn get_summary(&self) -> &InputSummary {
        &self.summary
    }

    /// Returns the samples found so far.
    pub fn get_sample_names(&self) -> &SampleNames {
        self.builder.get_sample_names()
    }

    /// Returns the session. If its samples cannot be pooled or kept separate, its queries return that error.
    pub fn finish(self) -> Session {
        let only_input_name = self.input_names.first().filter(|_| self.input_count == 1);
        Session::from_dataset(self.builder.finish(), only_input_name.map(String::as_str), self.options)
    }
}
