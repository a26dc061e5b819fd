//! The outcome of a reading: its totals, an error with its fixes, or a question.

use leptos::prelude::*;
use unseen_engine::OptionChange;
use unseen_engine::input::Alternative;
use unseen_render::messages;

use super::options::change_options;
use crate::client::Client;
use crate::components::focus::move_focus;
use crate::state::State;
use crate::url_state::UrlStateRef;

/// Renders a button that applies `change`. The button then disappears, so it moves the focus to the outcome.
fn render_button(change: OptionChange, content: AnyView) -> AnyView {
    let (state, url_state): (State, UrlStateRef) = (expect_context(), expect_context());
    let apply = move |_| {
        change_options(url_state, &|options| change.apply_to(options));
        move_focus(match state.is_reviewing.get_untracked() {
            true => ".review .outcome",
            false if state.load_summary.read_untracked().error.is_some() => ".results",
            false => ".answer",
        });
    };
    view! { <button on:click=apply>{content}</button> }.into_any()
}

pub fn render_change_button(change: OptionChange) -> AnyView {
    let label = match &change {
        OptionChange::Reading(_) => "Read it that way".to_owned(),
        OptionChange::Format(format) => format!("Read as {}", messages::get_format_name(*format)),
        OptionChange::MissingCount(count) => format!("Take missing counts as {count}"),
        OptionChange::KeepTotals => "Count it: it is no total".to_owned(),
        OptionChange::KeepMarkup => "Count them too".to_owned(),
    };
    render_button(change, label.into_any())
}

#[component]
pub fn Totals() -> impl IntoView {
    let state: State = expect_context();
    let render_totals = move || {
        let totals = messages::list_totals(&*state.get_sample()?);
        Some(
            totals
                .into_iter()
                .map(|(value, name)| view! { <li><b>{value}</b> " " {name}</li> })
                .collect_view(),
        )
    };
    view! { <ul class="totals" class:stale=state.is_slow>{render_totals}</ul> }.into_any()
}

/// Renders the error, unless it is a question.
pub fn render_error(state: State) -> Option<AnyView> {
    let error = state.load_summary.read().error.clone().filter(|error| error.alternatives.is_empty())?;
    let client: Client = expect_context();
    let retry_button = state
        .is_stopped
        .get()
        .then(|| view! { <button on:click=move |_| client.retry_work()>"Try again"</button> }.into_any());
    let buttons: Vec<_> = error.fixes.into_iter().map(render_change_button).chain(retry_button).collect();
    let has_fixes = !buttons.is_empty();
    Some(
        view! {
            <p class="notice error" class:action=has_fixes data-testid="data-error"><span>{error.message}</span> {buttons}</p>
        }
        .into_any(),
    )
}

/// Renders the readings of ambiguous data, each as a button.
pub fn render_question(state: State) -> Option<AnyView> {
    let summary = state.load_summary.read();
    let error = summary.error.as_ref().filter(|error| !error.alternatives.is_empty())?;
    let render_choice = |alternative: &Alternative| {
        let content = view! {
            <strong>{messages::describe_totals(alternative)}</strong>
            " "
            <span>{messages::describe_alternative(alternative)}</span>
        };
        render_button(OptionChange::Reading(alternative.arguments.clone()), content.into_any())
    };
    Some(
        view! {
            // The choices belong to the old data or options while new ones are being read.
            <fieldset class="reading-question" data-testid="reading-question" disabled=state.is_reading>
                <legend><span role="alert">{error.message.clone()}</span></legend>
                {error.alternatives.iter().map(render_choice).collect_view()}
            </fieldset>
        }
        .into_any(),
    )
}
