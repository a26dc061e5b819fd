//! The counted samples.

use hashbrown::HashMap;
use unseen_stats::{CensoredTail, Order, Sample, Spectrum, SpectrumError};

use super::builder::{DatasetBuilder, InputPart, SampleNames, SampleSelection, SampleState};
use super::histogram::Histogram;
use super::label_counter::LabelCounter;
use super::matrix::CountMatrix;
use super::reading::Reading;
use super::unlabeled::{Truncation, UnlabeledCounts};
use super::vocabulary::Vocabulary;
use crate::excerpt::to_excerpt;
use crate::tokenizer::normalize;
use crate::{Format, InputError, InputErrorKind, InputSchema, ParseWarning, Shape};

/// The result of one pass over the inputs.
#[derive(Debug)]
pub struct Dataset {
    /// The samples of all inputs, whether selected or not.
    pub names: SampleNames,
    /// The selected samples added into one, or why that is not possible.
    pub pooled: Result<Reading, InputError>,
    /// The samples that can be used, if they were kept separate. The first one has a warning on the others.
    pub samples: Result<Vec<Reading>, InputError>,
    /// The counts of the labeled samples, if those were kept separate or are incidence.
    pub counts: CountMatrix,
}

impl DatasetBuilder {
    /// Returns the dataset of all inputs counted so far.
    pub fn finish(mut self) -> Dataset {
        let mut dataset = self.build_dataset();
        let vocabulary = dataset.pooled.as_ref().ok().and_then(|pooled| pooled.vocabulary.as_ref());
        let labels = vocabulary.map_or(&self.pooled.labels, |vocabulary| &vocabulary.labels);
        if self.parts.iter().all(|part| part.schema.format != Format::Text)
            && let Some(variants) = find_label_variants(labels)
        {
            for reading in dataset.pooled.iter_mut().chain(dataset.samples.iter_mut().flatten().take(1)) {
                reading.warnings.push(ParseWarning::LabelVariants(variants.clone()));
            }
        }
        dataset
    }

    /// Moves the counts into a dataset, without comparing its labels.
    pub(crate) fn build_dataset(&mut self) -> Dataset {
        let pooled = self.build_pooled();
        let samples = match (self.separate_error.take(), &pooled) {
            (Some(error), _) => Err(error),
            _ if self.keeps_separate => self.build_separate(),
            (None, Ok(only)) if self.names.count == 1 => Ok(vec![only.clone_without_labels()]),
            _ => Ok(vec![]),
        };
        let (pooled, samples) = match (pooled, samples) {
            // The only sample was counted as the pooled one.
            (Err(error), Ok(samples)) if self.selection == SampleSelection::None && samples.is_empty() => {
                (Err(InputErrorKind::Empty), Err(error))
            }
            results => results,
        };
        Dataset {
            names: std::mem::take(&mut self.names),
            pooled: pooled.map_err(Into::into),
            samples: samples.map_err(Into::into),
            counts: std::mem::take(&mut self.matrix),
        }
    }

    fn build_pooled(&mut self) -> Result<Reading, InputErrorKind> {
        self.pooled.flush()?;
        let parts: Vec<&InputPart> = self.parts.iter().filter(|part| part.is_pooled).collect();
        let name = if let SampleSelection::Named(name) = &self.selection { Some(name.clone()) } else { None };
        let Some(schema) = parts.first().map(|part| part.schema.clone()) else {
            let known = self.names.names.iter().filter(|name| !name.is_empty()).cloned().collect();
            return Err(name.map_or(InputErrorKind::Empty, |name| InputErrorKind::UnknownName {
                kind: "sample",
                name: to_excerpt(name.as_bytes()),
                known,
            }));
        };
        let is_several = name.is_none() && self.names.count > 1;
        let is_unlabeled = matches!(schema.shape, Shape::Counts { .. } | Shape::Spectrum { .. });
        if is_several && is_unlabeled || parts.len() > 1 && !parts.iter().all(|part| part.schema.has_labels())
        {
            return Err(InputErrorKind::PoolWithoutLabels);
        }
        if parts.iter().any(|part| part.schema.is_incidence() != schema.is_incidence()) {
            return Err(InputErrorKind::PoolMixed);
        }
        let spectrum =
            self.build_spectrum(&schema, &self.pooled_state, self.pooled.labels.build_histogram())?;
        let (order, excerpts) = self.pooled.take_order(&spectrum)?;

        let mut warnings = vec![];
        for part in &parts {
            let other_format = (part.schema.format != schema.format)
                .then_some(ParseWarning::OtherFormat(part.schema.format));
            let attribute = |warning| {
                if parts.len() > 1 {
                    ParseWarning::InInput(part.name.clone(), Box::new(warning))
                } else {
                    warning
                }
            };
            warnings.extend(other_format.into_iter().chain(part.warnings.iter().cloned()).map(attribute));
        }
        warnings.extend(is_several.then_some(ParseWarning::Pooled(self.names.count)));
        let tokenizer =
            parts.iter().all(|part| part.schema.format == Format::Text).then_some(schema.tokenizer);
        let sample = make_sample(&schema, spectrum, order)?;
        // The separate sequences are interned before the labels move into the vocabulary.
        self.intern_sequences()?;
        let labels = std::mem::take(&mut self.pooled.labels);
        let vocabulary = schema.has_labels().then_some(Vocabulary { labels, excerpts, tokenizer });
        Ok(Reading { name, sample, schema, warnings, vocabulary })
    }

    /// Adds the counts of each separate sequence to the matrix, once.
    fn intern_sequences(&mut self) -> Result<(), InputErrorKind> {
        for index in 0..self.samples.len() {
            let sample = &mut self.samples[index];
            let Some(mut sequence) = sample.sequence.take_if(|_| sample.column.is_none()) else { continue };
            sequence.flush()?;
            let column = self.find_sample_column(index as u32)?;
            for (label, count) in sequence.labels.iter_counts() {
                self.matrix.add_count(column, self.pooled.labels.intern(label)?, count)?;
            }
            self.samples[index].sequence = Some(sequence);
        }
        Ok(())
    }

    fn build_separate(&mut self) -> Result<Vec<Reading>, InputErrorKind> {
        self.intern_sequences()?;
        self.matrix.compact();
        let mut columns_by_sample = vec![vec![]; self.samples.len()];
        self.matrix
            .get_columns()
            .iter()
            .for_each(|column| columns_by_sample[column.sample as usize].push(column.get_entries()));

        let (mut readings, mut failures, mut totals) = (vec![], vec![], vec![]);
        for ((mut state, columns), name) in
            std::mem::take(&mut self.samples).into_iter().zip(columns_by_sample).zip(&self.names.names)
        {
            let InputPart { schema, warnings, .. } = &self.parts[state.part];
            let histogram = merge_columns(&columns, schema.format == Format::Incidence, &mut totals);
            let sample = self.build_spectrum(schema, &state, histogram).and_then(|spectrum| {
                let order =
                    state.sequence.as_mut().map(|sequence| sequence.take_order(&spectrum)).transpose()?;
                make_sample(schema, spectrum, order.unwrap_or_default().0)
            });
            match sample {
                Ok(sample) => readings.push(Reading {
                    name: Some(name.clone()).filter(|name| !name.is_empty()),
                    sample,
                    schema: schema.clone(),
                    warnings: warnings.clone(),
                    vocabulary: None,
                }),
                Err(error) => failures.push((name.clone(), error)),
            }
        }
        let Some(first) = readings.first_mut() else {
            return Err(failures.into_iter().next().map_or(InputErrorKind::Empty, |failure| failure.1));
        };
        let skipped: Vec<_> = failures.into_iter().map(|(name, error)| (name, error.to_string())).collect();
        first.warnings.extend((!skipped.is_empty()).then_some(ParseWarning::SamplesSkipped(skipped)));
        Ok(readings)
    }

    fn build_spectrum(
        &self,
        schema: &InputSchema,
        state: &SampleState,
        histogram: Histogram,
    ) -> Result<Spectrum, InputErrorKind> {
        // In other formats, the stated number is that of each sample, and has been added to `unit_count`.
        let stated_units = schema.units.filter(|_| schema.format == Format::Incidence);
        if let Some(stated) = stated_units.filter(|&stated| stated < state.unit_count) {
            return Err(InputErrorKind::TooFewUnits { stated, actual: state.unit_count });
        }
        let UnlabeledCounts { rows, truncation } = state.unlabeled.clone().unwrap_or_else(|| {
            UnlabeledCounts { rows: histogram.into_rows().collect(), truncation: Truncation::Complete }
        });
        let tail = match truncation {
            Truncation::Complete => None,
            Truncation::Tail(tail) => Some(tail),
            Truncation::Unknown => {
                let listed = Spectrum::complete(rows.iter().copied())?;
                (self.is_truncated)(&listed)
                    .then_some(CensoredTail { after: listed.max_frequency(), types: None })
            }
        };
        Ok(Spectrum::new(rows, tail, schema.individuals)?
            .with_units(stated_units.or(schema.is_incidence().then_some(state.unit_count)))?)
    }
}

/// Returns two labels that differ only in letter case, spacing or Unicode form, among the first labels.
fn find_label_variants(labels: &LabelCounter) -> Option<[String; 2]> {
    /// Labels that people type are fewer than this.
    const MAX_COMPARED_LABELS: usize = 10_000;
    let mut labels_by_key = HashMap::new();
    labels.iter_counts().take(MAX_COMPARED_LABELS).find_map(|(label, _)| {
        let normalized = normalize(str::from_utf8(label).ok()?, false);
        let key = normalized.split_whitespace().collect::<Vec<_>>().join(" ");
        Some([labels_by_key.insert(key, label)?, label].map(to_excerpt))
    })
}

fn make_sample(schema: &InputSchema, spectrum: Spectrum, order: Order) -> Result<Sample, InputErrorKind> {
    let sample = Sample {
        spectrum,
        order,
        entity_kind: schema.entity_kind,
        optical_duplicates: schema.optical_duplicates,
    };
    if sample.total_individuals() > Spectrum::MAX_INDIVIDUALS {
        Err(SpectrumError::TooLarge.into())
    } else {
        Ok(sample)
    }
}

/// Returns the histogram of the sum of `columns`. `totals` is scratch space by type id, and stays all zeros.
fn merge_columns(columns: &[&[(u32, u64)]], is_presence: bool, totals: &mut Vec<u64>) -> Histogram {
    let entries = || columns.iter().copied().flatten().map(|&(type_id, count)| (type_id as usize, count));
    for (type_id, count) in entries() {
        if type_id >= totals.len() {
            totals.resize(type_id + 1, 0);
        }
        totals[type_id] = totals[type_id].saturating_add(if is_presence { 1 } else { count });
    }
    let mut histogram = Histogram::default();
    entries().for_each(|(type_id, _)| histogram.add_count(std::mem::take(&mut totals[type_id])));
    histogram
}
