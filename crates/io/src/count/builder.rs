//! Routes counts to the pooled sample and to the count matrix, in one pass over any number of inputs.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::label_counter::{LabelCounter, MAX_TYPES};
use super::matrix::CountMatrix;
use super::sequence::SequenceCounter;
use super::unlabeled::{TruncationTest, UnlabeledCounts};
use crate::{Format, InputErrorKind, InputSchema, ParseWarning};

/// Each separate sample needs a forecast of its own.
const MAX_SEPARATE_SAMPLES: usize = 10_000;
/// The labels of all separate sequences are checked against the limit after this many observations.
const SIZE_CHECK_INTERVAL: u32 = 1 << 20;

/// Which samples are added into [`Dataset::pooled`](super::Dataset::pooled).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SampleSelection {
    /// Every sample is pooled.
    All,
    /// Only the sample with this name is read.
    Named(String),
    /// Nothing is pooled, and the samples are only kept separate.
    None,
}

impl SampleSelection {
    /// Selects the sample `name`, or without a name all samples.
    pub fn from_name(name: Option<&str>) -> Self {
        name.map_or(Self::All, |name| Self::Named(name.to_owned()))
    }
}

/// The samples that the inputs hold.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SampleNames {
    /// The number of samples, including those past the end of `names`.
    pub count: usize,
    /// The names of as many samples as can be kept separate.
    pub names: Vec<String>,
}

/// An input, or one sheet of it.
pub(super) struct InputPart {
    pub name: String,
    pub schema: Arc<InputSchema>,
    pub warnings: Vec<ParseWarning>,
    /// Whether all samples within it are added into one.
    is_one_sample: bool,
    pub is_pooled: bool,
}

/// What a sample has beside its columns in the matrix.
#[derive(Default)]
pub(super) struct SampleState {
    pub part: usize,
    /// The number of sampling units, for incidence.
    pub unit_count: u64,
    /// Present for labels in order.
    pub sequence: Option<Box<SequenceCounter>>,
    pub unlabeled: Option<UnlabeledCounts>,
    /// The column for counts that belong to no sampling unit.
    pub column: Option<u32>,
}

/// Where counts go: a sample, or one of its sampling units.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    sample: u32,
    is_pooled: bool,
    /// The column of a sampling unit, if the matrix holds it.
    unit_column: Option<u32>,
}

/// Builds a [`Dataset`](super::Dataset) from the inputs that are counted into it.
pub struct DatasetBuilder {
    pub(super) selection: SampleSelection,
    pub(super) keeps_separate: bool,
    /// Why the samples are no longer kept separate.
    pub(super) separate_error: Option<InputErrorKind>,
    pub(super) is_truncated: TruncationTest,
    input_count: usize,
    pub(super) parts: Vec<InputPart>,
    pub(super) names: SampleNames,
    /// The separate samples, indexed like `names`.
    pub(super) samples: Vec<SampleState>,
    /// Also the dictionary of type ids for the matrix.
    pub(super) pooled: SequenceCounter,
    pub(super) pooled_state: SampleState,
    pub(super) matrix: CountMatrix,
    /// The sample names within the current part, and the target of each.
    local_names: LabelCounter,
    local_targets: Vec<Target>,
    /// Whether the current part has presences, which are pooled once their duplicates are merged.
    is_presence: bool,
    /// The matrix columns of the current part that are to be pooled as presences.
    presence_columns: Vec<u32>,
    observations_since_check: u32,
}

impl DatasetBuilder {
    /// Creates a builder for `input_count` inputs. With [`SampleSelection::None`] the samples are kept separate.
    pub fn new(selection: SampleSelection, input_count: usize, is_truncated: TruncationTest) -> Self {
        Self {
            keeps_separate: selection == SampleSelection::None,
            pooled: SequenceCounter::new(selection != SampleSelection::None),
            selection,
            separate_error: None,
            is_truncated,
            input_count,
            parts: vec![],
            names: SampleNames::default(),
            samples: vec![],
            pooled_state: SampleState::default(),
            matrix: CountMatrix::default(),
            local_names: LabelCounter::default(),
            local_targets: vec![],
            is_presence: false,
            presence_columns: vec![],
            observations_since_check: 0,
        }
    }

    /// Keeps the samples separate as well as pooled, as far as the limits allow.
    pub fn with_separate_samples(self) -> Self {
        Self { keeps_separate: true, ..self }
    }

    /// Returns the samples found so far.
    pub fn get_sample_names(&self) -> &SampleNames {
        &self.names
    }

    /// Starts the input `name`, or its sheet `sheet` if each sheet is one sample.
    pub(crate) fn begin_part(&mut self, name: &str, sheet: Option<&str>, schema: Arc<InputSchema>) {
        let prefix = Some(name).filter(|name| self.input_count > 1 && !name.is_empty());
        let name =
            prefix.into_iter().chain(sheet).collect::<Vec<_>>().join(": ").replace(char::is_control, " ");
        // The only sample is the pooled one, and need not be counted twice.
        if self.input_count == 1 && sheet.is_none() && schema.has_one_sample() {
            self.keeps_separate = false;
        }
        self.is_presence = schema.format == Format::Incidence;
        self.parts.push(InputPart {
            name,
            schema,
            warnings: vec![],
            is_one_sample: sheet.is_some(),
            is_pooled: false,
        });
        (self.local_names, self.local_targets) = Default::default();
    }

    pub(crate) fn end_part(&mut self, warnings: Vec<ParseWarning>) {
        self.parts.last_mut().expect("a part was begun").warnings = warnings;
        if !self.presence_columns.is_empty() {
            self.matrix.compact();
        }
        for column in std::mem::take(&mut self.presence_columns) {
            let entries = self.matrix.get_columns()[column as usize].get_entries();
            entries.iter().for_each(|&(type_id, _)| self.pooled.add_count_by_id(type_id, 1));
        }
    }

    /// Returns the sample `name` of the current part, and its index there. A part's only sample has an empty name.
    #[inline]
    pub(crate) fn find_sample(&mut self, name: &[u8]) -> Result<(usize, Target), InputErrorKind> {
        let index = self.local_names.intern(name)? as usize;
        if index == self.local_targets.len() {
            let target = self.add_sample(name)?;
            self.local_targets.push(target);
        }
        Ok((index, self.local_targets[index]))
    }

    /// Returns a new sample of the current part. A name that is taken gets a suffix, such as ` (2)`.
    pub(crate) fn add_distinct_sample(&mut self, name: &[u8]) -> Result<(usize, Target), InputErrorKind> {
        let mut unique_name = name.to_vec();
        loop {
            let sample_count = self.local_targets.len();
            let (index, target) = self.find_sample(&unique_name)?;
            if index == sample_count {
                return Ok((index, target));
            }
            let duplicate_count = &mut self.local_names.get_entries_mut()[index].count;
            *duplicate_count += 1;
            unique_name.extend(format!(" ({})", *duplicate_count + 1).bytes());
        }
    }

    fn add_sample(&mut self, local_name: &[u8]) -> Result<Target, InputErrorKind> {
        let part_index = self.parts.len() - 1;
        let part = &mut self.parts[part_index];
        if let Some(&target) = self.local_targets.first().filter(|_| part.is_one_sample) {
            return Ok(target);
        }
        let local_name = String::from_utf8_lossy(if part.is_one_sample { b"" } else { local_name })
            .replace(char::is_control, " ");
        let name = [part.name.as_str(), &local_name]
            .into_iter()
            .filter(|name| !name.is_empty())
            .collect::<Vec<_>>()
            .join(": ");
        let is_pooled = match &self.selection {
            SampleSelection::All => true,
            SampleSelection::Named(selected) => *selected == name,
            SampleSelection::None => !self.keeps_separate,
        };
        part.is_pooled |= is_pooled;
        let target = Target { sample: self.names.count as u32, is_pooled, unit_column: None };
        self.names.count += 1;
        if self.names.names.len() < MAX_SEPARATE_SAMPLES {
            self.names.names.push(name);
            self.samples.extend(
                self.keeps_separate.then(|| SampleState { part: part_index, ..SampleState::default() }),
            );
        } else if self.keeps_separate {
            self.abandon_separate(InputErrorKind::TooManySamples(MAX_SEPARATE_SAMPLES))?;
        }
        Ok(target)
    }

    /// Goes on with the pooled sample alone, or returns `error` if that is not possible.
    #[cold]
    fn abandon_separate(&mut self, error: InputErrorKind) -> Result<(), InputErrorKind> {
        let needs_matrix = self.is_presence && !matches!(error, InputErrorKind::TooManySamples(_));
        if self.selection == SampleSelection::None || needs_matrix {
            return Err(error);
        }
        (self.keeps_separate, self.separate_error, self.samples) = (false, Some(error), vec![]);
        if !self.is_presence {
            self.matrix = CountMatrix::default();
        }
        Ok(())
    }

    /// Returns a new sampling unit of `sample`.
    pub(crate) fn add_unit(&mut self, sample: Target) -> Result<Target, InputErrorKind> {
        let mut unit_column = None;
        if self.keeps_separate || self.is_presence && sample.is_pooled {
            match self.matrix.add_column(sample.sample, true) {
                Ok(column) => unit_column = Some(column),
                Err(error) => self.abandon_separate(error)?,
            }
        }
        if self.is_presence {
            self.add_unit_count(sample, 1);
            self.presence_columns.extend(unit_column.filter(|_| sample.is_pooled));
        }
        Ok(Target { unit_column, ..sample })
    }

    /// Adds to the number of sampling units of `sample`.
    pub(crate) fn add_unit_count(&mut self, sample: Target, unit_count: u64) {
        for state in self.iter_states(sample) {
            state.unit_count = state.unit_count.saturating_add(unit_count);
        }
    }

    /// Sets the counts of a sample that has no labels.
    pub(crate) fn set_unlabeled(&mut self, sample: Target, counts: UnlabeledCounts) {
        self.iter_states(sample).for_each(|state| state.unlabeled = Some(counts.clone()));
    }

    fn iter_states(&mut self, sample: Target) -> impl Iterator<Item = &mut SampleState> {
        sample
            .is_pooled
            .then_some(&mut self.pooled_state)
            .into_iter()
            .chain(self.samples.get_mut(sample.sample as usize))
    }

    /// Returns the type id of `label`.
    #[inline]
    pub(crate) fn intern(&mut self, label: &[u8]) -> Result<u32, InputErrorKind> {
        self.pooled.labels.intern(label)
    }

    /// Adds `count` individuals of the type `label`, which is above zero.
    #[inline(always)]
    pub(crate) fn add_count(
        &mut self,
        label: &[u8],
        target: Target,
        count: u64,
    ) -> Result<(), InputErrorKind> {
        if self.keeps_separate || self.is_presence && target.is_pooled {
            let type_id = self.intern(label)?;
            self.add_count_by_id(type_id, target, count)
        } else if target.is_pooled {
            self.pooled.add_count(label, count)
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    pub(crate) fn add_count_by_id(
        &mut self,
        type_id: u32,
        target: Target,
        count: u64,
    ) -> Result<(), InputErrorKind> {
        if target.is_pooled && !self.is_presence {
            self.pooled.add_count_by_id(type_id, count);
        }
        let added = match target.unit_column {
            Some(column) if self.keeps_separate || self.is_presence => {
                self.matrix.add_count(column, type_id, count)
            }
            None if self.keeps_separate => self
                .find_sample_column(target.sample)
                .and_then(|column| self.matrix.add_count(column, type_id, count)),
            _ => Ok(()),
        };
        added.or_else(|error| self.abandon_separate(error))
    }

    #[inline(always)]
    pub(super) fn find_sample_column(&mut self, sample: u32) -> Result<u32, InputErrorKind> {
        match &mut self.samples[sample as usize].column {
            Some(column) => Ok(*column),
            empty => Ok(*empty.insert(self.matrix.add_column(sample, false)?)),
        }
    }

    /// Adds the next individual of a sequence. Its label is the first `length` bytes of `text`.
    #[inline(always)]
    pub(crate) fn add_observation(
        &mut self,
        text: &[u8],
        length: usize,
        sample: Target,
    ) -> Result<(), InputErrorKind> {
        if sample.is_pooled {
            self.pooled.add_observation(text, length)?;
        }
        if self.keeps_separate { self.add_separate_observation(text, length, sample) } else { Ok(()) }
    }

    fn add_separate_observation(
        &mut self,
        text: &[u8],
        length: usize,
        sample: Target,
    ) -> Result<(), InputErrorKind> {
        let sequence = &mut self.samples[sample.sample as usize].sequence;
        sequence
            .get_or_insert_with(|| Box::new(SequenceCounter::new(false)))
            .add_observation(text, length)?;
        self.observations_since_check = (self.observations_since_check + 1) % SIZE_CHECK_INTERVAL;
        let count_labels = || {
            self.samples
                .iter()
                .flat_map(|sample| &sample.sequence)
                .map(|sequence| sequence.labels.get_entries().len())
                .sum::<usize>()
        };
        if self.observations_since_check == 0 && count_labels() > MAX_TYPES {
            self.abandon_separate(InputErrorKind::TooManyTypes(MAX_TYPES))?;
        }
        Ok(())
    }
}
