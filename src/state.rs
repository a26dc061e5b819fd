//! The user's inputs, the worker's results, and the worker's status.

use std::rc::Rc;

use leptos::prelude::*;
use unseen_engine::{DiversityComparison, Effort, EntityKind, Point, Report, Sample, Series, Settings};
use unseen_js::protocol::LoadSummary;
use unseen_render::link::{LessonStep, View, ViewOptions};

use crate::data::{Counts, Data};
use crate::results::{ResultRef, ResultStore, Slot, select_analysis};
use crate::view_inputs::ViewInputs;

/// Hundreds of closures capture the state, and capturing one reference keeps their code small.
pub type State = &'static Signals;

/// The download of the worker's WebAssembly module.
#[derive(Clone, Copy, PartialEq)]
pub enum DownloadStatus {
    InProgress,
    Failed,
    Complete,
}

pub struct Signals {
    pub data: RwSignal<Rc<Data>, LocalStorage>,
    pub settings: RwSignal<Settings>,
    pub t: RwSignal<Effort>,
    pub view: RwSignal<Option<View>>,
    pub step: RwSignal<LessonStep>,
    pub view_options: RwSignal<ViewOptions>,
    pub view_inputs: ViewInputs,
    /// Whether the Review dialog is open.
    pub is_reviewing: RwSignal<bool>,
    /// The ids of the number fields whose text was refused.
    pub refused_field_ids: RwSignal<Vec<String>>,

    pub load_summary: RwSignal<LoadSummary>,
    /// Keeps each result until the next replaces it. An error, a cancellation or a long reading clears them all.
    pub results: ResultStore,

    pub download_status: RwSignal<DownloadStatus>,
    /// The fraction of the worker's module that has been received, or `None` if that is unknown.
    pub download_progress: RwSignal<Option<f64>>,
    /// Whether any result is outstanding. Tests and benchmarks wait on this.
    pub is_working: RwSignal<bool>,
    /// Whether the worker has yet to load the current data.
    pub is_reading: RwSignal<bool>,
    /// The fraction of a large file that has been read.
    pub read_progress: RwSignal<Option<f64>>,
    /// Whether any displayed result belongs to earlier data or settings.
    pub is_outdated: RwSignal<bool>,
    /// Whether the worker has taken long enough to show its progress.
    pub is_slow: RwSignal<bool>,
    /// Whether the work was cancelled or has crashed, and can be retried.
    pub is_stopped: RwSignal<bool>,
    /// Whether the comparison with the current new sample is outstanding.
    pub is_comparing: RwSignal<bool>,
}

impl Signals {
    pub fn new() -> State {
        Box::leak(Box::new(Self {
            data: RwSignal::new_local(Rc::new(Data::empty())),
            settings: RwSignal::default(),
            t: RwSignal::new(Effort::ONE),
            view: RwSignal::default(),
            step: RwSignal::default(),
            view_options: RwSignal::default(),
            view_inputs: ViewInputs::new(),
            is_reviewing: RwSignal::default(),
            refused_field_ids: RwSignal::default(),
            load_summary: RwSignal::default(),
            results: ResultStore::default(),
            download_status: RwSignal::new(DownloadStatus::InProgress),
            download_progress: RwSignal::default(),
            is_working: RwSignal::new(true),
            is_reading: RwSignal::new(true),
            read_progress: RwSignal::default(),
            is_outdated: RwSignal::default(),
            is_slow: RwSignal::default(),
            is_stopped: RwSignal::default(),
            is_comparing: RwSignal::default(),
        }))
    }

    /// Returns the displayed report, with the forecast over t. It does not change with the slider.
    pub fn get_report(&self) -> Option<ResultRef<Report>> {
        self.results.select(Slot::Report, |result| Some(&result.per_sample.first()?.report))
    }

    /// Returns the sample of the displayed report.
    pub fn get_sample(&self) -> Option<ResultRef<Sample>> {
        self.results.select(Slot::Report, |result| Some(&result.per_sample.first()?.report.sample))
    }

    /// Returns what the displayed sample counts.
    pub fn get_entity_kind(&self) -> EntityKind {
        self.get_sample().map_or_else(EntityKind::default, |sample| sample.entity_kind)
    }

    /// Returns the displayed estimates at the slider's t.
    pub fn get_point(&self) -> Option<ResultRef<Point>> {
        self.results.select(Slot::Answer, |result| result.per_sample.first()?.report.points.first())
    }

    /// Returns the displayed series at the slider's t.
    pub fn get_series(&self) -> Option<ResultRef<Series>> {
        select_analysis!(self, Slot::Answer, Series(series) => series)
    }

    /// Returns the displayed comparison of several samples' diversity.
    pub fn get_diversity_comparison(&self) -> Option<ResultRef<DiversityComparison>> {
        self.results
            .select(Slot::DiversityComparison, |result| result.across_samples.as_ref()?.comparisons.first())
    }

    pub fn has_several_samples(&self) -> bool {
        self.load_summary.read().samples.count > 1
    }

    /// Returns the open view, or `None` for the forecast.
    pub fn get_view(&self) -> Option<View> {
        self.resolve_view(self.view.get())
    }

    /// Returns the view that stands for `view`. With one sample, Diversity is all that Samples has.
    pub fn resolve_view(&self, view: Option<View>) -> Option<View> {
        if view == Some(View::Samples) && !self.has_several_samples() { Some(View::Diversity) } else { view }
    }

    /// Whether a sample is displayed because the samples cannot be pooled.
    pub fn is_unpooled(&self) -> bool {
        self.load_summary.read().unpooled.is_some()
    }

    /// Returns the input name of the displayed sample, or `None` if it is the only one or the pool.
    pub fn get_selected_name(&self) -> Option<String> {
        let selected = self.data.read().get_selected_name().cloned();
        selected.or_else(|| Some(self.load_summary.read().unpooled.as_ref()?.0.clone()))
    }

    /// Returns the displayed name of the sample that [`Self::get_selected_name`] returns.
    pub fn get_displayed_name(&self) -> Option<String> {
        Some(self.data.read().naming.get_sample_name(&self.get_selected_name()?).to_owned())
    }

    /// Returns the counts of the data under their input names, or `None` until it has been read.
    pub fn collect_counts(&self) -> Option<Counts> {
        if let Some(counts) = self.data.read().get_counts() {
            return Some(counts.clone());
        }
        let main = self.get_sample().filter(|_| !self.is_reading.get())?.clone();
        let mut separate = self.load_summary.read().separate.clone();
        // The selected sample may lie beyond those that the page keeps separate.
        let is_missing =
            |name: &String| !separate.is_empty() && separate.iter().all(|(other, _)| other != name);
        if let Some(name) = self.get_selected_name().filter(is_missing) {
            separate.push((name, Some(main.clone())));
        }
        Some(Counts::new(main, separate))
    }

    pub fn has_refused_input(&self) -> bool {
        !self.refused_field_ids.read().is_empty()
    }

    /// Whether the page displays results that belong to all of its inputs, but for a step of the slider.
    pub fn can_export(&self) -> bool {
        self.get_sample().is_some()
            && !self.is_outdated.get()
            && !self.is_slow.get()
            && !self.has_refused_input()
    }
}
