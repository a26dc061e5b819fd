//! The loaded data, on which every front end runs its queries.

use std::slice;
use std::sync::Arc;

use unseen_io::{Dataset, Format, Input, InputError, InputErrorKind, Options, ParseWarning, Reading, Source};
use unseen_stats::{Sample, Settings};

use crate::error::Error;
use crate::evaluate::evaluate_query;
use crate::input::read_opened;
use crate::naming::Naming;
use crate::query::{Grouping, MatchedSample, Query};
use crate::result::QueryResult;
use crate::sample_slot::SampleSlot;

const POOLED_NAME: &str = "pooled";

/// A sample's name, with its counts or `None` if it has no usable ones.
pub type NamedSample = (String, Option<Sample>);

/// A dataset with its labels and its cached fits. A [`Loader`](crate::Loader) reads one from inputs.
///
/// The default session has no data, which suffices for [`Query::Rate`].
#[derive(Debug)]
pub struct Session {
    pooled: Result<SampleSlot, Error>,
    separate: Result<Vec<SampleSlot>, Error>,
    /// The names of the separate samples that have no usable counts.
    skipped_names: Vec<String>,
    /// The options with which the data was read.
    options: Options,
    naming: Naming,
}

impl Default for Session {
    fn default() -> Self {
        let error = Error::Input { input_index: None, source: Arc::new(InputErrorKind::Empty.into()) };
        Self {
            pooled: Err(error.clone()),
            separate: Err(error),
            skipped_names: vec![],
            options: Options::default(),
            naming: Naming::default(),
        }
    }
}

impl Session {
    /// Creates a session from counts without labels, such as an example or the data in a link.
    pub fn from_samples(pooled: Sample, separate: Vec<NamedSample>) -> Self {
        let (mut slots, mut skipped_names) = (vec![], vec![]);
        for (name, sample) in separate {
            match sample {
                Some(sample) => slots.push(SampleSlot::from_sample(name, sample)),
                None => skipped_names.push(name),
            }
        }
        let name = if slots.is_empty() { "data" } else { POOLED_NAME };
        let pooled = Ok(SampleSlot::from_sample(name.to_owned(), pooled));
        Self { pooled, separate: Ok(slots), skipped_names, ..Self::default() }
    }

    /// `only_input_name` is `None` if the dataset was read from several inputs.
    pub(crate) fn from_dataset(dataset: Dataset, only_input_name: Option<&str>, options: Options) -> Self {
        let convert_error = |error: InputError| Error::Input {
            input_index: only_input_name.map(|_| 0),
            source: Arc::new(error),
        };
        let set_default_name = |reading: &mut Reading| {
            reading.name.get_or_insert_with(|| only_input_name.unwrap_or(POOLED_NAME).to_owned());
        };
        let Dataset { mut pooled, mut samples, .. } = dataset;
        pooled
            .iter_mut()
            .chain(samples.iter_mut().flat_map(|readings| readings.first_mut()))
            .for_each(set_default_name);
        let skipped =
            samples.iter().flatten().flat_map(|reading| &reading.warnings).flat_map(
                |warning| match warning {
                    ParseWarning::SamplesSkipped(skipped) => &skipped[..],
                    _ => &[],
                },
            );
        Self {
            skipped_names: skipped.map(|(name, _)| name.clone()).collect(),
            pooled: pooled.map(SampleSlot::from_reading).map_err(convert_error),
            separate: samples
                .map(|readings| readings.into_iter().map(SampleSlot::from_reading).collect())
                .map_err(convert_error),
            options,
            naming: Naming::default(),
        }
    }

    /// Runs `query` on the samples that `grouping` selects. The result does not depend on earlier queries.
    ///
    /// # Errors
    ///
    /// If the samples could not be read with this `grouping`, or a parameter of `query` does not fit them. A method
    /// that has no estimate is not an error: its [`Outcome`](crate::Outcome) gives the reason.
    pub fn run(&self, query: &Query, settings: Settings, grouping: Grouping) -> Result<QueryResult, Error> {
        if let Query::Rate(intervals) = query {
            return Ok(QueryResult {
                settings,
                rate: Some(intervals.estimate_rate()),
                ..QueryResult::default()
            });
        }
        let skipped_names = if grouping == Grouping::PerSample { &self.skipped_names[..] } else { &[] };
        let skipped_names: Vec<_> =
            skipped_names.iter().map(|name| self.naming.get_sample_name(name).to_owned()).collect();
        evaluate_query(query, settings, self.get_slots(grouping)?, &skipped_names)
    }

    /// Replaces the earlier [`Naming`] in all later results.
    pub fn set_naming(&mut self, naming: Naming) {
        if naming != self.naming {
            let slots = self.pooled.iter_mut().chain(self.separate.iter_mut().flatten());
            slots.for_each(|slot| slot.apply_naming(&naming));
            self.naming = naming;
        }
    }

    /// Makes [`Grouping::Pooled`] select the separate sample `name`, or by default the first, without its labels.
    /// Returns its name, or `None` if there is no such sample with usable counts.
    pub fn select_sample(&mut self, name: Option<&str>) -> Option<String> {
        let slot = self.separate.iter().flatten().find(|slot| name.is_none_or(|name| name == slot.name))?;
        self.pooled = Ok(slot.clone_counts());
        Some(slot.name.clone())
    }

    /// Reads the new sample for [`Query::Compare`], and matches its labels against those of the pooled sample.
    ///
    /// Unless `format` is given, `source` is assumed to resemble the data. `encoding` is that of `source`.
    ///
    /// # Errors
    ///
    /// If there is no pooled sample, or `source` cannot be read.
    pub fn read_new_sample(
        &self,
        source: Source,
        format: Option<Format>,
        encoding: Option<String>,
    ) -> Result<MatchedSample, Error> {
        let reference = self.get_slots(Grouping::Pooled)?[0].get_reading();
        let options =
            Options { format, encoding, keep_markup: self.options.keep_markup, ..Options::default() };
        let input = Input::from_source_like(source, reference.map(|reading| &*reading.schema), options);
        let reading = read_opened(input, None).map_err(|error| Error::NewSample(Arc::new(error)))?;
        let (counts, top_new_labels) = reading.match_against(reference);
        let schema = Some(Arc::unwrap_or_clone(reading.schema));
        Ok(MatchedSample { counts, top_new_labels, schema, warnings: reading.warnings })
    }

    /// Lists how each sample was read, in the order of [`QueryResult::per_sample`]. Given counts have no reading.
    ///
    /// # Errors
    ///
    /// If the samples could not be read with this `grouping`.
    pub fn list_readings(&self, grouping: Grouping) -> Result<Vec<&Reading>, Error> {
        Ok(self.get_slots(grouping)?.iter().filter_map(SampleSlot::get_reading).collect())
    }

    /// Lists the separate samples, with those that have no usable counts last.
    pub fn list_samples(&self) -> Vec<NamedSample> {
        let usable =
            self.separate.iter().flatten().map(|slot| (slot.name.clone(), Some(slot.get_sample().clone())));
        usable.chain(self.skipped_names.iter().map(|name| (name.clone(), None))).collect()
    }

    /// Keeps only the first `max_count` separate samples.
    pub fn truncate_samples(&mut self, max_count: usize) {
        if let Ok(slots) = &mut self.separate {
            slots.truncate(max_count);
            self.skipped_names.truncate(max_count - slots.len());
        }
    }

    fn get_slots(&self, grouping: Grouping) -> Result<&[SampleSlot], Error> {
        match grouping {
            Grouping::Pooled => self.pooled.as_ref().map(slice::from_ref),
            Grouping::PerSample => self.separate.as_deref(),
        }
        .map_err(Error::clone)
    }
}
