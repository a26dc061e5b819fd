//! The root component, and the column of results.

use leptos::prelude::*;
use unseen_render::link::View;
use web_sys::{DragEvent, Element};

use super::answer::Answer;
use super::copy_link::CopyLink;
use super::data_box::DataBox;
use super::export::ExportMenu;
use super::navigation::{Navigation, Tabs, scroll_to_shared_content};
use super::reading::ReadAs;
use super::reading::outcome::render_question;
use super::review::Review;
use super::sample_names::SampleNamesButton;
use super::settings::SettingsPanel;
use super::status::{OfflineStatus, WorkProgress, render_download_status};
use super::views::{OpenView, set_new_sample_file};
use crate::client::Client;
use crate::data::list_files;
use crate::state::{DownloadStatus, Signals, State};
use crate::url_state::UrlState;

#[component]
pub fn App() -> impl IntoView {
    let state = Signals::new();
    let url_state = UrlState::attach(state);
    provide_context(state);
    provide_context(url_state);
    provide_context(Client::start(state));
    scroll_to_shared_content(state, url_state);

    let is_dropping = RwSignal::new(false);
    let on_drag_over = move |event: DragEvent| {
        if event.data_transfer().is_some_and(|transfer| transfer.types().includes(&"Files".into(), 0)) {
            event.prevent_default();
            is_dropping.set(true);
        }
    };
    let on_drop = move |event: DragEvent| {
        is_dropping.set(false);
        let files = list_files(event.data_transfer().and_then(|transfer| transfer.files()));
        if files.is_empty() {
            return;
        }
        event.prevent_default();
        if event_target::<Element>(&event).closest(".new-sample").is_ok_and(|ancestor| ancestor.is_some()) {
            set_new_sample_file(state, url_state, files);
        } else {
            url_state.open_files(files);
        }
    };

    view! {
        <div class="page" class:dropping=is_dropping on:dragover=on_drag_over on:dragleave=move |_| is_dropping.set(false) on:drop=on_drop>
            <header>
                <h1>"Unseen " <span>"What would more data show?"</span></h1>
                <Navigation />
                <div class="actions"><SampleNamesButton /> <CopyLink label="Copy link" id="copy-link" /> <ExportMenu /></div>
            </header>
            {move || url_state.notice.get().map(|notice| view! { <p class="notice banner" role="alert">{notice}</p> })}
            <main>
                <section class="card data" aria-label="Your data">
                    <DataBox />
                    <ReadAs />
                </section>
                <Results />
                <WorkProgress />
            </main>
            <Review />
            <footer>
                "Everything is computed in your browser, and your data never leaves it. "
                "Methods from Good & Toulmin (1956) and Efron & Thisted (1976). "
                <OfflineStatus />
            </footer>
        </div>
    }
}

#[component]
fn Results() -> impl IntoView {
    let state: State = expect_context();
    let is_ambiguous = Memo::new(move |_| !state.load_summary.read().get_alternatives().is_empty());
    let has_answer = Memo::new(move |_| state.get_point().is_some());
    let is_stale = Memo::new(move |_| has_answer.get() && state.is_slow.get());
    let get_prompt = move || match () {
        _ if state.data.read().is_empty() => "Paste your counts, drop a file, or pick an example.",
        _ if state.is_reading.get() => "Reading…",
        _ => "There is no answer for this data. The reason is under “Your data”.",
    };
    let render_placeholder = move || match () {
        _ if state.download_status.get() != DownloadStatus::Complete => render_download_status(state),
        // The Review shows the question while it is open.
        _ if is_ambiguous.get() => {
            (move || (!state.is_reviewing.get()).then(|| render_question(state))).into_any()
        }
        _ => view! { <p class="waiting">{get_prompt}</p> }.into_any(),
    };
    let view_id = Memo::new(move |_| state.get_view().map_or("forecast", View::id));

    view! {
        <section class="results" class:stale=is_stale aria-label="Results" tabindex="-1" data-view=view_id data-working=state.is_working>
            <Show when=move || has_answer.get() fallback=render_placeholder>
                <Answer />
                <Tabs />
                <OpenView />
                <SettingsPanel />
            </Show>
        </section>
    }
}
