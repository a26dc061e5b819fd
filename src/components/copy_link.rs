//! The Copy link button, which is the only way for the user's data to enter the URL.

use leptos::prelude::*;
use leptos::task::spawn_local;
use unseen_js::protocol::MAX_SEPARATE_SAMPLES;
use unseen_render::link::{LinkData, View, ViewData};
use wasm_bindgen_futures::JsFuture;

use crate::data::Counts;
use crate::results::{Slot, select_analysis};
use crate::state::State;
use crate::url_state::UrlStateRef;
use crate::view_inputs::NewSampleSource;

#[component]
pub fn CopyLink(label: &'static str, id: &'static str) -> impl IntoView {
    let (state, url_state): (State, UrlStateRef) = (expect_context(), expect_context());
    let status = RwSignal::new(String::new());
    // The copied link is outdated as soon as any input changes.
    Effect::new(move || {
        state.data.track();
        state.t.track();
        state.settings.track();
        state.view.track();
        state.view_inputs.new_sample.track();
        state.view_inputs.list_text_fields().iter().for_each(Track::track);
        state.step.track();
        state.view_options.track();
        status.set(String::new());
    });
    let on_click = move |_| {
        if let Some(data) = build_link_data(state) {
            spawn_local(async move {
                status.try_set(copy_link(state, url_state, data).await);
            });
        }
    };
    // A link holds no result but the comparison's counts, so it need not wait for the others.
    let is_disabled = move || {
        state.get_sample().is_none()
            || state.is_reading.get()
            || state.is_comparing.get()
            || state.has_refused_input()
    };

    view! {
        <div class="share">
            <button class="primary" data-testid=id disabled=is_disabled on:click=on_click on:blur=move |_| status.set(String::new())>{label}</button>
            <span aria-live="polite">{status}</span>
        </div>
    }
}

/// Collects the samples under their displayed names, and the inputs of the open view.
fn build_link_data(state: State) -> Option<LinkData> {
    let (data, inputs, view) = (state.data.get(), &state.view_inputs, state.view.get());
    let follows_slider = matches!(*inputs.new_sample.read(), NewSampleSource::AtEffort);
    let new_sample =
        select_analysis!(state, Slot::Comparison, Comparison { new_sample, .. } => &new_sample.counts);
    let mut view_data = ViewData {
        new_sample: new_sample.filter(|_| !follows_slider).as_deref().cloned(),
        intervals: inputs.parse_intervals().and_then(Result::ok).filter(|_| view == Some(View::Repeats)),
        samples: vec![],
        unit_name: if view == Some(View::Plan) { inputs.unit_name.get() } else { String::new() },
    };
    // A link to the example itself keeps its labels and its credit.
    if let Some(example) = data.get_unchanged_example().filter(|_| view_data == ViewData::default()) {
        return Some(LinkData::Example(example));
    }
    let Counts { mut main, mut separate, .. } = state.collect_counts()?;
    for (name, _) in &mut separate {
        *name = data.naming.get_sample_name(name).to_owned();
    }
    for sample in separate.iter_mut().flat_map(|(_, sample)| sample).chain([&mut main]) {
        sample.entity_kind = data.naming.entity_kind.unwrap_or(sample.entity_kind);
    }
    view_data.samples = separate;
    Some(LinkData::Sample(main, view_data.into()))
}

/// Writes the link to `data` to the address bar and the clipboard, and describes the outcome.
async fn copy_link(state: State, url_state: UrlStateRef, data: LinkData) -> String {
    let contents = match (&data, state.load_summary.read_untracked().samples.count) {
        (LinkData::Example(_), _) => "It names the example.".to_owned(),
        (_, 0..=1) => "It holds counts only, no labels.".to_owned(),
        (_, ..=MAX_SEPARATE_SAMPLES) => "It holds counts and the samples’ names.".to_owned(),
        _ => format!("It holds the counts and names of the first {MAX_SEPARATE_SAMPLES} samples."),
    };
    let link = match url_state.share_data(data) {
        Ok(link) => link,
        Err(error) => return error.to_string(),
    };
    match write_clipboard(&link.url).await {
        true => format!("Copied. {contents}"),
        false if link.is_in_address_bar => "The link is in the address bar.".to_owned(),
        false => "The browser refused to copy or show the link.".to_owned(),
    }
}

/// Returns false if the page is not served securely, or the user has denied access to the clipboard.
async fn write_clipboard(text: &str) -> bool {
    let clipboard = window().navigator().clipboard();
    !clipboard.is_undefined() && JsFuture::from(clipboard.write_text(text)).await.is_ok()
}
