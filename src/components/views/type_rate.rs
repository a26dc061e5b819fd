//! One type's rate: looked up in the data, or from counts over intervals.

use leptos::prelude::*;
use unseen_render::messages;

use crate::components::examples::render_labels_notice;
use crate::results::{Slot, select_analysis};
use crate::state::State;
use crate::url_state::UrlStateRef;

fn render_text_field(
    label: &'static str,
    placeholder: &'static str,
    text: RwSignal<String>,
    on_edit: Callback<()>,
) -> impl IntoView {
    let on_input = move |event| {
        text.set(event_target_value(&event));
        on_edit.run(());
    };
    view! {
        <label>
            <span>{label}</span>
            <input class="entry" type="text" autocomplete="off" autocapitalize="off" spellcheck="false" placeholder=placeholder prop:value=text on:input=on_input />
        </label>
    }
}

fn render_description([answer, explanation]: [String; 2]) -> AnyView {
    view! { <p>{answer}</p> <p class="footnote">{explanation}</p> }.into_any()
}

#[component]
pub fn Lookup() -> impl IntoView {
    let state: State = expect_context();
    let render_result = move || {
        if let Some(error) = state.results.get_error(Slot::Lookup) {
            return Some(view! { <p class="notice">{error}</p> }.into_any());
        }
        let label = select_analysis!(state, Slot::Lookup, Lookup { label, .. } => label)?;
        let rate = select_analysis!(state, Slot::Lookup, Lookup { rate, .. } => rate)?;
        Some(render_description(messages::describe_type_rate(
            &label,
            &rate,
            state.results.select(Slot::Lookup, |result| result.per_sample.first()?.report.points.first())?.t,
            state.get_entity_kind(),
        )))
    };
    view! {
        <section class="card stack" data-testid="lookup">
            <h2>"Look one up in your data"</h2>
            {render_labels_notice(state)}
            <div class="entries">{render_text_field("Word or label", "", state.view_inputs.lookup_label, Callback::new(|()| ()))}</div>
            <div class="stack" role="status">{render_result}</div>
        </section>
    }
}

#[component]
pub fn IntervalRate() -> impl IntoView {
    let (state, url_state): (State, UrlStateRef) = (expect_context(), expect_context());
    let on_edit = Callback::new(move |()| url_state.remove_view_inputs());
    let render_result = move || match state.view_inputs.parse_intervals()? {
        Ok(_) => state
            .results
            .select(Slot::Rate, |result| result.rate.as_ref())
            .map(|rate| render_description(messages::describe_rate(&rate))),
        Err(error) => Some(view! { <p class="notice error">{error.to_string()}</p> }.into_any()),
    };
    view! {
        <section class="card stack" data-testid="rate">
            <h2>"A rate from counts over intervals"</h2>
            <div class="entries">
                {render_text_field("Counts", "such as 3, 0, 5", state.view_inputs.interval_counts, on_edit)}
                {render_text_field("Lengths", "1 each", state.view_inputs.interval_lengths, on_edit)}
            </div>
            <div class="stack" role="status">{render_result}</div>
        </section>
    }
}
