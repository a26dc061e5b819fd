//! The parts that the input fields share.

use js_sys::JsString;
use leptos::prelude::*;
use web_sys::{HtmlInputElement, HtmlTextAreaElement, InputEvent};

use crate::data::{NamedBlob, list_files};

/// A text area freezes the page for seconds on much more than this.
const MAX_EDITABLE_BYTES: usize = 500_000;
/// The name of a paste that is treated as a file.
const PASTE_NAME: &str = "Pasted text";

#[component]
pub fn FileButton(
    id: &'static str,
    #[prop(optional)] multiple: bool,
    on_open: impl Fn(Vec<NamedBlob>) + 'static,
) -> impl IntoView {
    let on_change = move |event| {
        let input: HtmlInputElement = event_target(&event);
        Some(list_files(input.files())).filter(|files| !files.is_empty()).into_iter().for_each(&on_open);
        // Without this reset, choosing the same file again after a fix would fire no event.
        input.set_value("");
    };
    view! { <label class="button">"Open a file" <input type="file" data-testid=id multiple=multiple on:change=on_change /></label> }
}

/// Returns a text field's text before and after its selection, ahead of an edit.
fn get_unselected_text(event: &InputEvent) -> [JsString; 2] {
    // An `<input>` has the same properties.
    let area: HtmlTextAreaElement = event_target(event);
    let [start, end] =
        [area.selection_start(), area.selection_end()].map(|offset| offset.ok().flatten().unwrap_or(0));
    let text = JsString::from(area.value());
    [text.substring(0, start), text.substring(end, text.length())]
}

/// Whether the edit that `event` announces keeps none of the field's text.
pub fn replaces_all_text(event: &InputEvent) -> bool {
    get_unselected_text(event).iter().all(|text| text.length() == 0)
}

/// Returns the text that `event` pastes or drops. A phone's keyboard reports its clipboard as typing.
pub fn get_pasted_text(event: &InputEvent) -> Option<String> {
    event.data().filter(|text| match event.input_type().as_str() {
        "insertFromPaste" | "insertFromDrop" => true,
        "insertText" => text.trim().contains(char::is_whitespace),
        _ => false,
    })
}

/// Returns `text` as a file if it is too long to edit.
pub fn convert_long_text(text: &str) -> Option<Vec<NamedBlob>> {
    (text.len() > MAX_EDITABLE_BYTES).then(|| vec![NamedBlob::from_text(PASTE_NAME, text)])
}

/// Cancels a paste that is too long to edit, and returns the text that it would have produced as a file.
pub fn intercept_long_paste(event: &InputEvent) -> Option<Vec<NamedBlob>> {
    let pasted = event.data().filter(|pasted| pasted.len() > MAX_EDITABLE_BYTES)?;
    event.prevent_default();
    let [before, after] = get_unselected_text(event);
    convert_long_text(&format!("{before}{pasted}{after}"))
}

pub fn render_labelled(label: &'static str, field: AnyView) -> AnyView {
    view! { <label><span>{label}</span> {field}</label> }.into_any()
}
