//! What the user enters in the views, beside the data. Only Copy link puts it in the URL.

use std::sync::atomic::{AtomicU32, Ordering};

use leptos::prelude::*;
use unseen_engine::compare::NewSample;
use unseen_engine::input::Format;
use unseen_engine::rate::{Intervals, IntervalsError};
use unseen_render::link::ViewData;
use web_sys::Blob;

use crate::data::NamedBlob;

/// Where the new sample of a comparison comes from.
#[derive(Default)]
pub enum NewSampleSource {
    /// Only its size is known: t times that of the data.
    #[default]
    AtEffort,
    /// The counts from a link, or only a size.
    Counts(NewSample),
    Typed(String),
    /// `id` identifies `file` in the key of a result.
    File {
        id: u32,
        file: NamedBlob,
    },
}

impl NewSampleSource {
    pub fn from_file(file: NamedBlob) -> Self {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        Self::File { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), file }
    }

    /// Whether the worker parses this source.
    pub fn is_parsed(&self) -> bool {
        matches!(self, Self::Typed(_) | Self::File { .. })
    }

    /// Whether this source holds the counts from a link.
    pub fn is_linked(&self) -> bool {
        matches!(self, Self::Counts(new_sample) if new_sample.overlap.is_some())
    }
}

pub struct ViewInputs {
    /// The label to look up.
    pub lookup_label: RwSignal<String>,
    /// One type's counts over intervals, as typed.
    pub interval_counts: RwSignal<String>,
    /// The lengths of those intervals, as typed.
    pub interval_lengths: RwSignal<String>,
    pub new_sample: RwSignal<NewSampleSource, LocalStorage>,
    /// Overrides the detected format of `new_sample`.
    pub new_sample_format: RwSignal<Option<Format>>,
    /// The name of a plan's units of effort.
    pub unit_name: RwSignal<String>,
}

impl ViewInputs {
    pub fn new() -> Self {
        Self {
            lookup_label: RwSignal::default(),
            interval_counts: RwSignal::default(),
            interval_lengths: RwSignal::default(),
            new_sample: RwSignal::new_local(NewSampleSource::default()),
            new_sample_format: RwSignal::default(),
            unit_name: RwSignal::default(),
        }
    }

    pub fn list_text_fields(&self) -> [RwSignal<String>; 4] {
        [self.lookup_label, self.interval_counts, self.interval_lengths, self.unit_name]
    }

    /// Parses the counts over intervals. Returns `None` if no counts have been typed.
    pub fn parse_intervals(&self) -> Option<Result<Intervals, IntervalsError>> {
        let counts = self.interval_counts.read();
        (!counts.trim().is_empty()).then(|| Intervals::parse(&counts, &self.interval_lengths.read()))
    }

    /// Returns the contents of the new sample, if it is a file.
    pub fn get_new_sample_blob(&self) -> Option<Blob> {
        match &*self.new_sample.read_untracked() {
            NewSampleSource::File { file, .. } => Some(file.blob.clone()),
            _ => None,
        }
    }

    /// Restores the inputs from a link. If `is_revisit`, the link is a history entry of this tab, and a new sample
    /// that the user gave is kept, since the link holds only its counts.
    pub fn restore_from_link(&self, view_data: &ViewData, is_revisit: bool) {
        let keeps_new_sample = is_revisit && self.new_sample.read_untracked().is_parsed();
        if let Some(new_sample) = view_data.new_sample.as_ref().filter(|_| !keeps_new_sample) {
            self.new_sample.set(NewSampleSource::Counts(new_sample.clone()));
        }
        if !is_revisit || !view_data.unit_name.is_empty() {
            self.unit_name.set(view_data.unit_name.clone());
        }
        if let Some(intervals) = &view_data.intervals {
            let format_list = |format_item: fn(&(u64, f64)) -> String| {
                intervals.as_slice().iter().map(format_item).collect::<Vec<_>>().join(", ")
            };
            self.interval_counts.set(format_list(|(count, _)| count.to_string()));
            self.interval_lengths.set(format_list(|(_, length)| length.to_string()));
        }
    }

    /// Clears a new sample that came from a link, since its counts were matched against that link's data.
    pub fn clear_linked_sample(&self) {
        if self.new_sample.read_untracked().is_linked() {
            self.new_sample.set(NewSampleSource::default());
        }
    }
}
