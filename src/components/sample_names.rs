//! The dialog that renames the samples, on screen and in links and exports.

use leptos::prelude::*;
use web_sys::HtmlInputElement;

use super::copy_link::CopyLink;
use super::dialog::render_dialog;
use super::text::render_alert;
use crate::state::State;
use crate::url_state::UrlStateRef;

#[component]
pub fn SampleNamesButton() -> impl IntoView {
    let state: State = expect_context();
    let is_open = RwSignal::new(false);
    let render_parts = move || {
        let error = RwSignal::new(None);
        let names =
            state.collect_counts().into_iter().flat_map(|counts| counts.separate).map(|(name, _)| name);
        let content = view! {
            <p class="footnote">"A link holds these names, and so do exports. Change any that you would not share."</p>
            {render_alert(move || error.get())}
            <div class="entries">{names.map(|name| render_field(name, error)).collect_view()}</div>
        };
        [view! { <CopyLink label="Copy link" id="copy-named-link" /> }.into_any(), content.into_any()]
    };
    view! {
        <button aria-haspopup="dialog" hidden=move || !state.has_several_samples() disabled=move || state.get_sample().is_none() || state.is_reading.get() on:click=move |_| is_open.set(true)>
            "Names"
        </button>
        {render_dialog("sample-names", "Names of the samples".to_owned(), is_open, Box::new(render_parts))}
    }
}

fn render_field(input_name: String, error: RwSignal<Option<String>>) -> AnyView {
    let (state, url_state): (State, UrlStateRef) = (expect_context(), expect_context());
    let get_name =
        move |input_name: &str| state.data.read_untracked().naming.get_sample_name(input_name).to_owned();
    let (label, initial_name) = (input_name.clone(), get_name(&input_name));
    let on_change = move |event| {
        let field: HtmlInputElement = event_target(&event);
        let text = field.value();
        let new_name = Some(text.trim()).filter(|name| !name.is_empty()).unwrap_or(&input_name);
        let has_new_name = |other: &String| *other != input_name && get_name(other) == new_name;
        let is_taken = state.load_summary.read_untracked().samples.names.iter().any(has_new_name);
        error.set(is_taken.then(|| format!("Another sample is called “{new_name}”.")));
        if !is_taken {
            url_state.edit_data(&|data| {
                let mut data = data.clone();
                data.naming.sample_names.retain(|(old_name, _)| *old_name != input_name);
                data.naming.sample_names.push((input_name.clone(), new_name.to_owned()));
                data
            });
        }
        field.set_value(&get_name(&input_name));
    };
    view! { <label><span>{label}</span> <input class="entry" type="text" autocomplete="off" value=initial_name on:change=on_change /></label> }
        .into_any()
}
