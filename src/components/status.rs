//! The status of the page itself: the worker's download and its progress, and the offline copy.

use js_sys::Promise;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::client::Client;
use crate::state::{DownloadStatus, State};

#[wasm_bindgen]
extern "C" {
    /// Defined in `www/download.js`. The promise is fulfilled once the whole release is cached.
    #[wasm_bindgen(js_name = enableOfflineUse)]
    fn enable_offline_use() -> Promise;
}

/// Renders the progress of the worker's download, or its failure with a button to retry it.
pub fn render_download_status(state: State) -> AnyView {
    let client: Client = expect_context();
    if state.download_status.get() == DownloadStatus::Failed {
        return view! {
            <p class="notice error action" role="alert" data-testid="download-error">
                <span>"The calculator could not be downloaded. Check your connection: anything you have entered is kept."</span>
                <button on:click=move |_| client.retry_work()>"Try again"</button>
            </p>
        }
        .into_any();
    }
    // A `<progress>` without a value is indeterminate.
    view! {
        <label class="waiting downloading">
            "Downloading the calculator…"
            <progress data-testid="download-progress" value=move || state.download_progress.get() />
        </label>
    }
    .into_any()
}

/// The progress of slow work, with the button that cancels it.
#[component]
pub fn WorkProgress() -> impl IntoView {
    let (state, client): (State, Client) = (expect_context(), expect_context());
    view! {
        <Show when=move || state.is_slow.get()>
            <div class="card progress" data-testid="progress">
                <label>
                    {move || if state.is_reading.get() { "Reading…" } else { "Computing…" }}
                    <progress value=move || state.read_progress.get() />
                </label>
                <button on:click=move |_| client.cancel_work()>"Cancel"</button>
            </div>
        </Show>
    }
}

/// Says that the page works offline, once that is true.
#[component]
pub fn OfflineStatus() -> impl IntoView {
    let state: State = expect_context();
    let text = RwSignal::new(String::new());
    Effect::new(move || {
        // The service worker copies what the page has downloaded, so an earlier start would fetch files twice.
        if state.download_status.get() == DownloadStatus::Complete {
            spawn_local(async move {
                if JsFuture::from(enable_offline_use()).await.is_ok() {
                    text.set("Saved for offline use.".to_owned());
                }
            });
        }
    });
    view! { <span class="offline-status" data-testid="offline-status">{text}</span> }
}
