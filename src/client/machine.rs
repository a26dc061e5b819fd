//! The client's state machine. Every change of [`Phase`] is decided in [`Machine::compute_transition`].
//!
//! One request is in flight at a time, and the next is built from the latest inputs, so a fast slider builds no queue.

use std::collections::VecDeque;
use std::mem;
use std::rc::Rc;
use std::time::Duration;

use futures_channel::oneshot;
use leptos::prelude::*;
use leptos::task::spawn_local;
use unseen_js::protocol::{
    Attachments, Export, LoadError, LoadSummary, PageQuery, QueryContext, QueryOutcome, Reply, Request,
};

use super::worker::{Worker, download_module};
use crate::data::Data;
use crate::queries::list_queries;
use crate::results::{ResultKey, Slot};
use crate::state::{DownloadStatus, State};

/// How long new data waits for a worker that is busy with old data, before that worker is replaced.
const WORKER_RESTART_TIMEOUT: Duration = Duration::from_millis(400);
/// How long a request runs before its progress is shown, and the old results are dimmed.
const PROGRESS_DELAY: Duration = Duration::from_millis(400);
const CRASH_MESSAGE: &str = "The calculation stopped unexpectedly, perhaps for lack of memory.";
const CANCEL_MESSAGE: &str = "You cancelled the calculation.";

type ExportSender = oneshot::Sender<Result<String, String>>;

enum Phase {
    /// The worker's module is being downloaded and compiled.
    Downloading,
    /// The download has failed, and the user can retry it.
    DownloadFailed,
    /// The worker has yet to post [`Reply::Ready`].
    Starting(Worker),
    /// The worker holds the dataset with this id, and every result is up to date.
    Idle(Worker, u32),
    /// A request is in flight.
    Busy(Worker, Job),
    /// The user has cancelled, or two workers have crashed on the current inputs. New inputs start another worker.
    Stopped,
}

pub enum Event {
    Downloaded,
    DownloadFailed,
    RetryRequested,
    CancelRequested,
    InputsChanged(Inputs),
    ExportRequested(Export, ExportSender),
    Replied(Reply),
    ProgressDelayElapsed,
    RestartTimeoutElapsed,
    WorkerCrashed,
}

/// What the displayed results depend on.
pub struct Inputs {
    data: Rc<Data>,
    context: QueryContext,
    queries: Vec<(Slot, PageQuery)>,
}

impl Inputs {
    /// Reads the inputs, and subscribes to their signals.
    pub fn from_state(state: State) -> Self {
        let data = state.data.get();
        let context = QueryContext { settings: state.settings.get(), naming: data.naming.clone() };
        Self { data, context, queries: list_queries(state) }
    }
}

/// An export whose text is awaited. Dropping it cancels the call.
struct Call {
    request: Request,
    attachments: Attachments,
    sender: ExportSender,
}

/// The request in flight.
struct Job {
    dataset_id: u32,
    /// The queries that have no reply yet, in order. It is empty for a [`Call`].
    pending: VecDeque<(Slot, ResultKey)>,
    /// Runs from when `dataset_id` becomes outdated.
    restart_timer: Option<Timer>,
    _progress_timer: Option<Timer>,
}

/// A timeout that is cancelled when it is dropped.
struct Timer(TimeoutHandle);

impl Drop for Timer {
    fn drop(&mut self) {
        self.0.clear();
    }
}

/// The reference through which callbacks reach the machine.
#[derive(Clone, Copy)]
pub struct MachineRef(StoredValue<Option<Machine>, LocalStorage>);

impl MachineRef {
    pub fn dispatch(self, event: Event) {
        if let Some(machine) = &mut *self.0.write_value() {
            untrack(|| machine.handle_event(event));
        }
    }
}

pub struct Machine {
    this: MachineRef,
    state: State,
    phase: Phase,
    inputs: Inputs,
    /// The id of `inputs.data`.
    dataset_id: u32,
    /// The calls on the current dataset. One stays queued until its reply, so that a new worker can repeat it.
    calls: VecDeque<Call>,
    /// Whether a worker has crashed or been cancelled on the current inputs.
    has_failed: bool,
    /// The data that `state.load_summary` describes.
    summarized_data: Option<Rc<Data>>,
}

impl Machine {
    /// Creates the machine, which begins by downloading the worker's module.
    pub fn start(state: State) -> MachineRef {
        let this = MachineRef(StoredValue::new_local(None));
        this.0.set_value(Some(Self {
            this,
            state,
            phase: start_download(this, state),
            inputs: untrack(|| Inputs::from_state(state)),
            dataset_id: 0,
            calls: VecDeque::new(),
            has_failed: false,
            summarized_data: None,
        }));
        this
    }

    fn handle_event(&mut self, event: Event) {
        let phase = mem::replace(&mut self.phase, Phase::Downloading);
        self.phase = self.compute_transition(phase, event);
        self.publish_status();
    }

    /// Returns the phase that follows `phase` on `event`. A worker that is not passed on is terminated.
    fn compute_transition(&mut self, phase: Phase, event: Event) -> Phase {
        match (phase, event) {
            (Phase::Downloading, Event::Downloaded) => self.start_worker(),
            (Phase::Downloading, Event::DownloadFailed) => Phase::DownloadFailed,
            (Phase::DownloadFailed, Event::RetryRequested) => start_download(self.this, self.state),
            (Phase::Stopped, Event::RetryRequested) => {
                self.has_failed = false;
                self.start_worker()
            }
            (Phase::Starting(_) | Phase::Busy(..), Event::CancelRequested) => self.stop_work(CANCEL_MESSAGE),

            (phase, Event::InputsChanged(inputs)) => {
                self.set_inputs(inputs);
                match phase {
                    Phase::Idle(worker, dataset_id) => self.send_next_request(worker, Some(dataset_id)),
                    Phase::Busy(worker, job) if job.dataset_id != self.dataset_id => {
                        let restart_timer = job.restart_timer.or_else(|| {
                            self.start_timer(WORKER_RESTART_TIMEOUT, Event::RestartTimeoutElapsed)
                        });
                        Phase::Busy(worker, Job { restart_timer, ..job })
                    }
                    Phase::Stopped if !self.has_failed => self.start_worker(),
                    phase => phase,
                }
            }
            (
                phase @ (Phase::Starting(_) | Phase::Idle(..) | Phase::Busy(..)),
                Event::ExportRequested(export, sender),
            ) => {
                let request = Request::Export(Box::new(export), self.inputs.context.clone());
                self.calls.push_back(Call { request, attachments: self.get_attachments(), sender });
                match phase {
                    Phase::Idle(worker, dataset_id) => self.send_next_request(worker, Some(dataset_id)),
                    phase => phase,
                }
            }

            (Phase::Starting(worker), Event::Replied(_)) => self.send_next_request(worker, None),
            (Phase::Busy(worker, mut job), Event::Replied(reply)) => {
                self.apply_reply(&mut job, reply);
                match job.pending.is_empty() {
                    true => self.send_next_request(worker, Some(job.dataset_id)),
                    false => Phase::Busy(worker, job),
                }
            }

            (phase @ Phase::Busy(..), Event::ProgressDelayElapsed) => {
                set_if_changed(self.state.is_slow, true);
                phase
            }
            (Phase::Busy(..), Event::RestartTimeoutElapsed) => self.start_worker(),
            (_, Event::WorkerCrashed) if !self.has_failed => {
                self.has_failed = true;
                self.start_worker()
            }
            (_, Event::WorkerCrashed) => self.stop_work(CRASH_MESSAGE),
            (phase, _) => phase,
        }
    }

    fn start_worker(&self) -> Phase {
        let this = self.this;
        self.set_reading(true);
        Phase::Starting(Worker::spawn(
            move |message| this.dispatch(Event::Replied(Reply::from_message(message))),
            move || this.dispatch(Event::WorkerCrashed),
        ))
    }

    fn start_timer(&self, delay: Duration, event: Event) -> Option<Timer> {
        let this = self.this;
        set_timeout_with_handle(move || this.dispatch(event), delay).ok().map(Timer)
    }

    /// Returns the attachments of any request but [`Request::Load`].
    fn get_attachments(&self) -> Attachments {
        Attachments { files: vec![], new_sample: self.state.view_inputs.get_new_sample_blob() }
    }

    fn set_inputs(&mut self, inputs: Inputs) {
        let is_new_data = !inputs.data.has_same_reading(&self.inputs.data);
        // While data is being read, the queries also change with its summary, which is no action of the user.
        let has_new_queries = inputs.queries != self.inputs.queries && !self.state.is_reading.get();
        if is_new_data || has_new_queries || inputs.context != self.inputs.context {
            self.has_failed = false;
        }
        if is_new_data {
            self.dataset_id += 1;
            self.calls.clear();
            self.set_reading(true);
        }
        self.inputs = inputs;
        // The result of a closed view would be outdated when the view opens again.
        self.state.results.retain(&|slot| self.is_displayed(slot));
    }

    fn is_displayed(&self, slot: Slot) -> bool {
        self.inputs.queries.iter().any(|(other, _)| *other == slot)
    }

    /// Lists the slots that `is_selected` accepts, each with the key of the result that it should show.
    fn list_keys(&self, is_selected: &dyn Fn(Slot) -> bool) -> Vec<(Slot, ResultKey)> {
        let (dataset_id, context) = (self.dataset_id, &self.inputs.context);
        let selected = self.inputs.queries.iter().filter(|(slot, _)| is_selected(*slot));
        selected
            .map(|(slot, query)| {
                (*slot, ResultKey { dataset_id, context: context.clone(), query: query.clone() })
            })
            .collect()
    }

    /// Like [`Self::list_keys`], but omits the slots that are up to date, or that the data cannot fill.
    fn list_outdated(&self, is_selected: &dyn Fn(Slot) -> bool) -> Vec<(Slot, ResultKey)> {
        let is_readable = self.state.load_summary.read().error.is_none();
        let mut keys = self.list_keys(&|slot| is_readable && is_selected(slot));
        keys.retain(|(slot, key)| !self.state.results.contains(*slot, key));
        keys
    }

    /// Sends the most urgent request, if any, to a worker that holds the dataset `loaded_id`.
    fn send_next_request(&self, worker: Worker, loaded_id: Option<u32>) -> Phase {
        let (dataset_id, context) = (self.dataset_id, self.inputs.context.clone());
        let to_queries = |keys: &[(Slot, ResultKey)]| keys.iter().map(|(_, key)| key.query.clone()).collect();
        let to_job = |pending: Vec<_>| Job {
            dataset_id,
            pending: pending.into(),
            restart_timer: None,
            _progress_timer: self.start_timer(PROGRESS_DELAY, Event::ProgressDelayElapsed),
        };

        if loaded_id != Some(dataset_id) {
            let (keys, (source, files)) =
                (self.list_keys(&Slot::is_urgent), self.inputs.data.to_dataset_source());
            let request = Request::Load { source, queries: to_queries(&keys), context };
            worker.post_request(&request, &Attachments { files, new_sample: None });
            return Phase::Busy(worker, to_job(keys));
        }

        let mut keys = self.list_outdated(&Slot::is_urgent);
        // New settings refit everything. The views then wait for the next request, which newer settings can replace.
        let is_refit = keys.iter().any(|(slot, _)| *slot == Slot::Report);
        let view_keys = self.list_outdated(&|slot| !is_refit && !slot.is_urgent());
        let batches: Vec<_> =
            [&keys[..], &view_keys].into_iter().filter(|keys| !keys.is_empty()).map(to_queries).collect();
        if !batches.is_empty() {
            worker.post_request(&Request::Run { batches, context }, &self.get_attachments());
            keys.extend(view_keys);
            return Phase::Busy(worker, to_job(keys));
        }

        let Some(call) = self.calls.front() else { return Phase::Idle(worker, dataset_id) };
        worker.post_request(&call.request, &call.attachments);
        Phase::Busy(worker, to_job(vec![]))
    }

    /// Removes from `job` the queries that `reply` answers. A reply about old data is otherwise ignored.
    fn apply_reply(&mut self, job: &mut Job, reply: Reply) {
        let is_current = job.dataset_id == self.dataset_id;
        match reply {
            Reply::Results { outcomes, summary } => {
                let keys: Vec<_> = job.pending.drain(..outcomes.len()).collect();
                if is_current {
                    self.store_results(keys, outcomes, summary);
                }
            }
            _ if !is_current => {}
            Reply::Progress { fraction, summary } => {
                summary.into_iter().for_each(|summary| self.set_summary(*summary));
                self.state.read_progress.set(Some(fraction));
                set_if_changed(self.state.is_slow, true);
                self.state.results.clear();
            }
            Reply::Export(text) => {
                if let Some(call) = self.calls.pop_front() {
                    // An error means only that the caller no longer waits.
                    let _ = call.sender.send(text);
                }
            }
            Reply::Ready => {}
        }
    }

    fn store_results(
        &mut self,
        keys: Vec<(Slot, ResultKey)>,
        outcomes: Vec<QueryOutcome>,
        summary: Option<Box<LoadSummary>>,
    ) {
        if let Some(summary) = summary {
            let is_unreadable = summary.error.is_some();
            self.set_summary(*summary);
            // The views' queries depend on the number of samples, and the next request precedes the next effect.
            self.set_inputs(Inputs::from_state(self.state));
            self.set_reading(false);
            if is_unreadable {
                return self.state.results.clear();
            }
        }
        for ((slot, key), outcome) in keys.into_iter().zip(outcomes) {
            if self.is_displayed(slot) {
                self.state.results.insert(slot, key, outcome);
            }
        }
    }

    fn set_summary(&mut self, mut summary: LoadSummary) {
        let previous_data = self.summarized_data.replace(self.inputs.data.clone());
        let is_same_source = previous_data.is_some_and(|previous| previous.source == self.inputs.data.source);
        self.state.load_summary.update(|stored| {
            if is_same_source {
                summary.fall_back_on(mem::take(stored));
            }
            *stored = summary;
        });
    }

    fn set_reading(&self, is_reading: bool) {
        set_if_changed(self.state.is_reading, is_reading);
        set_if_changed(self.state.read_progress, None);
    }

    /// Replaces the results by the error `message`.
    fn stop_work(&mut self, message: &str) -> Phase {
        let error = LoadError { message: message.to_owned(), ..LoadError::default() };
        self.set_summary(LoadSummary { error: Some(error), ..LoadSummary::default() });
        self.set_inputs(Inputs::from_state(self.state));
        self.has_failed = true;
        self.set_reading(false);
        self.calls.clear();
        self.state.results.clear();
        Phase::Stopped
    }

    /// Updates the signals that are derived from the phase.
    fn publish_status(&self) {
        let download_status = match self.phase {
            Phase::Downloading => DownloadStatus::InProgress,
            Phase::DownloadFailed => DownloadStatus::Failed,
            _ => DownloadStatus::Complete,
        };
        let is_working = matches!(self.phase, Phase::Downloading | Phase::Starting(_) | Phase::Busy(..));
        let is_comparing = is_working && !self.list_outdated(&|slot| slot == Slot::Comparison).is_empty();
        set_if_changed(self.state.download_status, download_status);
        set_if_changed(self.state.is_working, is_working);
        set_if_changed(self.state.is_comparing, is_comparing);
        let is_outdated =
            |key: &ResultKey| key.dataset_id != self.dataset_id || key.context != self.inputs.context;
        set_if_changed(self.state.is_outdated, self.state.results.has_key(&is_outdated));
        set_if_changed(self.state.is_slow, is_working && self.state.is_slow.get());
        set_if_changed(self.state.is_stopped, matches!(self.phase, Phase::Stopped));
    }
}

fn start_download(machine: MachineRef, state: State) -> Phase {
    state.download_progress.set(None);
    spawn_local(async move {
        let is_downloaded =
            download_module(move |fraction| state.download_progress.set(Some(fraction))).await;
        machine.dispatch(if is_downloaded { Event::Downloaded } else { Event::DownloadFailed });
    });
    Phase::Downloading
}

/// Sets `signal`, but notifies its subscribers only if `value` differs.
fn set_if_changed<T: Copy + PartialEq + Send + Sync + 'static>(signal: RwSignal<T>, value: T) {
    if signal.get_untracked() != value {
        signal.set(value);
    }
}
