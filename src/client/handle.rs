//! The client's interface for the components.

use futures_channel::oneshot;
use leptos::prelude::*;
use unseen_js::protocol::Export;

use super::machine::{Event, Inputs, Machine, MachineRef};
use crate::state::State;

#[derive(Clone, Copy)]
pub struct Client {
    machine: MachineRef,
}

impl Client {
    /// Starts the worker, and from then on runs the queries that `state` displays.
    pub fn start(state: State) -> Self {
        let machine = Machine::start(state);
        Effect::new(move || {
            let inputs = Inputs::from_state(state);
            machine.dispatch(Event::InputsChanged(inputs));
        });
        Self { machine }
    }

    /// Repeats a download that has failed, or work that has been stopped.
    pub fn retry_work(self) {
        self.machine.dispatch(Event::RetryRequested);
    }

    /// Stops the worker, and clears the results.
    pub fn cancel_work(self) {
        self.machine.dispatch(Event::CancelRequested);
    }

    /// Returns the text of `export` or an error message, or `None` if the data changes or the worker stops first.
    pub async fn render_export(self, export: Export) -> Option<Result<String, String>> {
        let (sender, receiver) = oneshot::channel();
        self.machine.dispatch(Event::ExportRequested(export, sender));
        receiver.await.ok()
    }
}
