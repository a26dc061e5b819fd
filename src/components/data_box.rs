//! The data box: the text area, the file button and the examples.

use leptos::html::Textarea;
use leptos::prelude::*;
use web_sys::{HtmlTextAreaElement, InputEvent};

use super::examples::ExampleMenu;
use super::fields::{
    FileButton, convert_long_text, get_pasted_text, intercept_long_paste, replaces_all_text,
};
use crate::data::{Data, Source};
use crate::state::State;
use crate::url_state::UrlStateRef;

const PROMPT: &str = "Paste any of these, or drop files:\n\n• running text\n• labels with their counts\n• records, or species by sites\n• a list of counts\n• a frequency table";

#[component]
pub fn DataBox() -> impl IntoView {
    let url_state: UrlStateRef = expect_context();
    view! {
        <div class="heading">
            <h2><label for="data">"Your data"</label></h2>
            <button class="quiet" on:click=move |_| url_state.replace_data(Data::empty())>"Clear"</button>
            <FileButton id="file-input" multiple=true on_open=move |files| url_state.open_files(files) />
        </div>
        <TextArea />
        <ExampleMenu />
    }
}

#[component]
fn TextArea() -> impl IntoView {
    let (state, url_state): (State, UrlStateRef) = (expect_context(), expect_context());
    let describe_files = move || match &state.data.read().list_file_names()[..] {
        [] => None,
        [name] => Some(name.clone()),
        [first, others @ ..] => Some(format!("{first} and {} more", others.len())),
    };
    let preview = Memo::new(move |_| {
        let is_open = !state.is_reading.get() || state.read_progress.read().is_some();
        (describe_files().is_some() && is_open).then(|| state.load_summary.read().preview.clone())
    });
    // A long file shows only as a placeholder, so that no edit can cut it down to its first lines.
    let get_text = move || {
        state.data.read().to_text().or_else(|| Some(preview.get().filter(|preview| preview.is_whole)?.text))
    };
    let get_placeholder = move || {
        preview.get().filter(|preview| !preview.is_whole).map_or(PROMPT.to_owned(), |preview| preview.text)
    };
    let render_caption = move || {
        let status = match preview.read().as_ref() {
            _ if !state.data.read().is_parsed() => {
                " · only its counts outlive a reload; open it again for its labels"
            }
            None => " · reading…",
            Some(preview) if preview.is_whole || preview.text.is_empty() => "",
            Some(_) => " · preview; typing replaces it",
        };
        describe_files().map(|name| view! { <p class="file"><span>{name}</span> {status}</p> })
    };

    let area = NodeRef::<Textarea>::new();
    Effect::new(move || {
        if let Some(area) = area.get() {
            set_text(&area, &get_text().unwrap_or_default());
        }
    });

    let replaces_all = StoredValue::new(false);
    let on_before_input = move |event: InputEvent| {
        replaces_all.set_value(replaces_all_text(&event));
        // Nobody means to add their data to an example, a link or a file that they have not edited.
        let is_edited = matches!(state.data.read_untracked().source, Source::Typed(_));
        if let Some(pasted) = get_pasted_text(&event).filter(|_| !is_edited) {
            event.prevent_default();
            url_state
                .replace_data(convert_long_text(&pasted).map_or(Source::Typed(pasted), Source::Files).into());
        } else if let Some(files) = intercept_long_paste(&event) {
            url_state.replace_data(Source::Files(files).into());
        }
    };
    let on_input = move |event| {
        let text = event_target_value(&event);
        // Corrections to the reading belong to the old data. One insertion can fire an event for each
        // of its lines, so the flag is cleared on first use.
        if std::mem::take(&mut *replaces_all.write_value()) {
            url_state.replace_data(Source::Typed(text).into());
        } else {
            url_state.edit_data(&|data| data.with_text(text.clone()));
        }
    };

    view! {
        {render_caption}
        <textarea
            id="data"
            data-testid="data-input"
            spellcheck="false"
            autocapitalize="off"
            autocomplete="off"
            wrap="off"
            aria-describedby="data-error"
            placeholder=get_placeholder
            node_ref=area
            on:beforeinput=on_before_input
            on:input=on_input
        />
    }
}

/// Sets the content of `area` to text that was not typed there.
fn set_text(area: &HtmlTextAreaElement, text: &str) {
    // The text area reads back every line end as LF.
    if area.value() == text.replace("\r\n", "\n") {
        return;
    }
    area.set_value(text);
    // Undo would replay edits of the old text on the new. Reinserting the element clears its undo history.
    let had_focus = document().active_element().as_ref() == Some(area.as_ref());
    if let Some(parent) = area.parent_node() {
        let _ = parent.insert_before(area, area.next_sibling().as_ref());
    }
    if had_focus {
        let _ = area.focus();
    }
}
