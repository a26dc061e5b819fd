//! The worker's results, each stored under the dataset, the context and the query that produced it.

use std::ops::Deref;
use std::sync::Arc;

use leptos::prelude::*;
use unseen_engine::QueryResult;
use unseen_js::protocol::{PageQuery, QueryContext, QueryOutcome};
use wasm_bindgen::UnwrapThrowExt;

/// A part of the page that shows one result. It keeps that result until the next one arrives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    /// The displayed sample, and its forecast over the charts' range of t.
    Report,
    /// The estimates at the slider's t, with the series if the open view draws it.
    Answer,
    Accumulation,
    /// The forecast, the series and the LP bounds over the charts' range of t.
    Curves,
    /// The table of separate samples.
    Samples,
    Methods,
    Backtest,
    Plan,
    Diversity,
    DiversityAtLevel,
    DiversityCurves,
    DiversityComparison,
    Models,
    Feasibility,
    RegularizationPath,
    GridSensitivity,
    Repeats,
    Lookup,
    Rate,
    Comparison,
}

impl Slot {
    /// Whether the slot is computed with the answer, before the rest of the view.
    pub fn is_urgent(self) -> bool {
        matches!(self, Self::Report | Self::Answer | Self::Accumulation)
    }
}

/// Everything that determines a result.
#[derive(Clone, PartialEq)]
pub struct ResultKey {
    pub dataset_id: u32,
    pub context: QueryContext,
    pub query: PageQuery,
}

struct Entry {
    key: ResultKey,
    outcome: QueryOutcome,
}

type EntrySignal = ArcRwSignal<Option<Arc<Entry>>>;

/// One signal for each slot, so that a result re-renders only the components that read it.
#[derive(Default)]
pub struct ResultStore {
    signals: StoredValue<Vec<(Slot, EntrySignal)>>,
}

/// A reference to a part of a stored result, which is shared and not cloned.
pub struct ResultRef<T> {
    entry: Arc<Entry>,
    select: fn(&QueryResult) -> Option<&T>,
}

impl<T> Deref for ResultRef<T> {
    type Target = T;

    fn deref(&self) -> &T {
        // `ResultStore::select` has checked that the part exists.
        self.entry.outcome.as_ref().ok().and_then(self.select).unwrap_throw()
    }
}

impl ResultStore {
    /// Returns the part of the result in `slot` that `select` picks, and subscribes to that slot.
    pub fn select<T>(&self, slot: Slot, select: fn(&QueryResult) -> Option<&T>) -> Option<ResultRef<T>> {
        let entry = self.get_entry(slot)?;
        select(entry.outcome.as_ref().ok()?)?;
        Some(ResultRef { entry, select })
    }

    /// Returns the whole result in `slot`, and subscribes to that slot.
    pub fn get(&self, slot: Slot) -> Option<ResultRef<QueryResult>> {
        self.select(slot, |result| Some(result))
    }

    /// Returns the error message if the query of `slot` failed, and subscribes to that slot.
    pub fn get_error(&self, slot: Slot) -> Option<String> {
        self.get_entry(slot)?.outcome.as_ref().err().cloned()
    }

    /// Whether `slot` holds the outcome for `key`.
    pub fn contains(&self, slot: Slot, key: &ResultKey) -> bool {
        self.get_signal(slot).read_untracked().as_ref().is_some_and(|entry| entry.key == *key)
    }

    /// Whether any slot holds a result whose key satisfies `predicate`.
    pub fn has_key(&self, predicate: &dyn Fn(&ResultKey) -> bool) -> bool {
        let signals = self.signals.read_value();
        signals
            .iter()
            .any(|(_, signal)| signal.read_untracked().as_ref().is_some_and(|entry| predicate(&entry.key)))
    }

    pub fn clear(&self) {
        self.retain(&|_| false);
    }

    pub fn insert(&self, slot: Slot, key: ResultKey, outcome: QueryOutcome) {
        self.get_signal(slot).set(Some(Arc::new(Entry { key, outcome })));
    }

    /// Empties each slot for which `is_retained` is false.
    pub fn retain(&self, is_retained: &dyn Fn(Slot) -> bool) {
        for (_, signal) in self.signals.read_value().iter().filter(|(slot, _)| !is_retained(*slot)) {
            signal.maybe_update(|entry| entry.take().is_some());
        }
    }

    fn get_entry(&self, slot: Slot) -> Option<Arc<Entry>> {
        self.get_signal(slot).get()
    }

    fn get_signal(&self, slot: Slot) -> EntrySignal {
        let mut signals = self.signals.write_value();
        match signals.iter().find(|(other, _)| *other == slot) {
            Some((_, signal)) => signal.clone(),
            None => signals.push_mut((slot, EntrySignal::default())).1.clone(),
        }
    }
}

/// Selects a part of the first sample's `AnalysisResult` in a slot, as an `Option<ResultRef<_>>`.
///
/// For example: `select_analysis!(state, Slot::Plan, Plan(Ok(plan), _) => plan)`.
macro_rules! select_analysis {
    ($state:expr, $slot:expr, $variant:ident $fields:tt => $part:expr) => {
        $state.results.select($slot, |result| match &result.per_sample.first()?.analysis {
            Some(unseen_engine::AnalysisResult::$variant $fields) => Some($part),
            _ => None,
        })
    };
}
pub(crate) use select_analysis;
