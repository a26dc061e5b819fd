//! One sample of a session, with its cached fits.

use std::sync::{Mutex, PoisonError};

use unseen_io::{Format, Reading};
use unseen_stats::{Analysis, EntityKind, Report, Sample, Settings};

use crate::naming::Naming;
use crate::result::{AnalysisResult, SampleResult};

/// The page alternates between the user's settings and their variant for i.i.d. sampling.
const MAX_CACHED_SETTINGS: usize = 2;
/// An [`Analysis`] holds its LP solutions, so caching thousands of them would take gigabytes.
const MAX_CACHED_SAMPLES: usize = 100;

#[derive(Debug)]
enum Origin {
    Read(Reading),
    Given(Sample),
}

#[derive(Debug)]
pub struct SampleSlot {
    pub name: String,
    origin: Origin,
    /// The name and the entity kind before any [`Naming`].
    input_naming: (String, EntityKind),
    /// The analyses under the latest settings, oldest first.
    analyses: Mutex<Vec<Analysis>>,
}

impl SampleSlot {
    pub fn from_reading(reading: Reading) -> Self {
        let input_naming = (reading.name.clone().unwrap_or_default(), reading.sample.entity_kind);
        Self::new(Origin::Read(reading), input_naming)
    }

    pub fn from_sample(name: String, sample: Sample) -> Self {
        let input_naming = (name, sample.entity_kind);
        Self::new(Origin::Given(sample), input_naming)
    }

    fn new(origin: Origin, input_naming: (String, EntityKind)) -> Self {
        Self { name: input_naming.0.clone(), origin, input_naming, analyses: Mutex::default() }
    }

    /// Copies this slot without its labels and its cached fits.
    pub fn clone_counts(&self) -> Self {
        let origin = match &self.origin {
            Origin::Read(reading) => Origin::Read(reading.clone_without_labels()),
            Origin::Given(sample) => Origin::Given(sample.clone()),
        };
        Self { name: self.name.clone(), ..Self::new(origin, self.input_naming.clone()) }
    }

    pub fn apply_naming(&mut self, naming: &Naming) {
        let (input_name, input_kind) = &self.input_naming;
        self.name = naming.get_sample_name(input_name).to_owned();
        let (Origin::Read(Reading { sample, .. }) | Origin::Given(sample)) = &mut self.origin;
        let entity_kind = naming.entity_kind.unwrap_or(*input_kind);
        // Each analysis holds a copy of the sample.
        if std::mem::replace(&mut sample.entity_kind, entity_kind) != entity_kind {
            self.analyses = Mutex::default();
        }
    }

    pub fn get_sample(&self) -> &Sample {
        match &self.origin {
            Origin::Read(Reading { sample, .. }) | Origin::Given(sample) => sample,
        }
    }

    pub fn get_reading(&self) -> Option<&Reading> {
        if let Origin::Read(reading) = &self.origin { Some(reading) } else { None }
    }

    pub fn build_result(&self, report: Report, analysis: Option<AnalysisResult>) -> SampleResult {
        let reading = self.get_reading();
        SampleResult {
            name: self.name.clone(),
            format: reading.map_or(Format::Spectrum, |reading| reading.schema.format),
            warnings: reading.map(|reading| reading.warnings.clone()).unwrap_or_default(),
            report,
            analysis,
        }
    }

    fn with_cached_analysis<T>(&self, settings: Settings, evaluate: impl FnOnce(&Analysis) -> T) -> T {
        let mut analyses = self.analyses.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(analysis) = analyses.iter().find(|analysis| analysis.settings() == settings) {
            return evaluate(analysis);
        }
        if analyses.len() == MAX_CACHED_SETTINGS {
            analyses.remove(0);
        }
        evaluate(analyses.push_mut(Analysis::new(self.get_sample().clone(), settings)))
    }
}

/// Calls `evaluate` on each slot with its analysis, in parallel where there are threads.
pub fn map_analyses<T: Send>(
    slots: &[SampleSlot],
    get_settings: impl Fn(&Sample) -> Settings + Sync,
    evaluate: impl Fn(&SampleSlot, &Analysis) -> T + Sync,
) -> Vec<T> {
    let evaluate_slot = |slot: &SampleSlot| {
        let settings = get_settings(slot.get_sample());
        if slots.len() <= MAX_CACHED_SAMPLES {
            slot.with_cached_analysis(settings, |analysis| evaluate(slot, analysis))
        } else {
            evaluate(slot, &Analysis::new(slot.get_sample().clone(), settings))
        }
    };
    // A single sample is evaluated in less time than a thread pool takes to start.
    #[cfg(not(target_arch = "wasm32"))]
    if slots.len() > 1 {
        use rayon::prelude::*;
        return slots.par_iter().map(evaluate_slot).collect();
    }
    slots.iter().map(evaluate_slot).collect()
}
