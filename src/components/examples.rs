//! The controls that open a built-in example.

use leptos::prelude::*;
use unseen_render::examples::{LabeledExample, PageExample};

use super::focus::move_focus;
use super::select::render_select;
use super::text::render_action_notice;
use crate::data::Source;
use crate::state::State;
use crate::url_state::UrlStateRef;

#[component]
pub fn ExampleMenu() -> impl IntoView {
    let (state, url_state): (State, UrlStateRef) = (expect_context(), expect_context());
    let choices = PageExample::ALL.map(|example| (example, example.get_name().to_owned()));
    let get_example =
        move || if let Source::Example(example) = state.data.read().source { Some(example) } else { None };
    let open_example = move |example| url_state.replace_data(Source::Example(example).into());
    view! { <div class="example-menu">{render_select("Examples", choices, get_example, open_example)}</div> }
}

/// Renders `text`, which says what a view needs, with a button that opens `example`.
pub fn render_example_notice(text: &'static str, example: LabeledExample) -> AnyView {
    let (url_state, example): (UrlStateRef, _) = (expect_context(), PageExample::Labeled(example));
    let open_example = move |_| {
        url_state.replace_data(Source::Example(example).into());
        move_focus(".results");
    };
    render_action_notice(text, format!("Try “{}”", example.get_name()), Box::new(open_example))
}

/// Offers the example text while the data has no labels.
pub fn render_labels_notice(state: State) -> AnyView {
    let has_labels = Memo::new(move |_| {
        state.load_summary.read().schema.as_ref().is_some_and(|schema| schema.has_labels())
    });
    let text = "This needs the words or labels themselves, and your data holds only counts.";
    (move || {
        let has_linked_sample = state.view_inputs.new_sample.read().is_linked();
        (!has_labels.get() && !has_linked_sample).then(|| render_example_notice(text, LabeledExample::Text))
    })
    .into_any()
}
