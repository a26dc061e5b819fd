//! The headline answer, the controls of its question, and the notes that qualify it.

use leptos::prelude::*;
use unseen_engine::{Gamma, Method, Outcome, SamplingModel, Spectrum};
use unseen_render::link::View;
use unseen_render::{messages, number};

use super::effort::EffortControl;
use super::focus::move_focus;
use super::navigation::show_view;
use super::notes::{render_note, render_warnings};
use super::sampling_model::SamplingModelSwitch;
use super::text::render_footnote;
use crate::state::State;
use crate::url_state::UrlStateRef;

/// Whether the answer already accounts for `message`. Such a note goes below the charts, and not beside the answer.
fn is_routine(message: &messages::Message, state: State) -> bool {
    state.get_report().is_some_and(|report| match message.code {
        "censored-tail" => report.sample.spectrum.is_type_count_exact(),
        "incidence" => true,
        "clustered" => report.sampling_model == SamplingModel::Sequential,
        _ => false,
    })
}

fn render_notes(state: State, routine: bool, class: &'static str) -> Vec<AnyView> {
    let report = state.get_report();
    let messages = report.iter().flat_map(|report| messages::list_warnings_and_diagnostics(&[], report));
    let render = |message: messages::Message| {
        render_note(
            class,
            message.text,
            (message.code == "conflicting-rows").then(|| render_conflict_button().into_any()),
        )
    };
    let mut notes = render_warnings(state, Some(routine), class);
    if let Some((_, reason)) = state.load_summary.read().unpooled.clone().filter(|_| !routine) {
        notes.push(render_note(class, reason, None));
    }
    notes.extend(messages.filter(|message| is_routine(message, state) == routine).map(render));
    notes
}

/// Renders the button that opens the Bounds view, which shows the conflict.
fn render_conflict_button() -> impl IntoView {
    let (state, url_state): (State, UrlStateRef) = (expect_context(), expect_context());
    view! { <button on:click=move |_| show_view(state, url_state, Some(View::Bounds))>"Show why"</button> }
}

/// Says which sample the answer is for, if there are several.
pub fn describe_displayed_sample(state: State) -> Option<String> {
    let sample_count = number::format_count(state.load_summary.read().samples.count as u64);
    state.has_several_samples().then(|| match state.get_displayed_name() {
        Some(name) => format!("“{name}”, one of {sample_count} samples"),
        None => format!("All {sample_count} samples, pooled"),
    })
}

#[component]
pub fn Answer() -> impl IntoView {
    let state: State = expect_context();
    let answer = Memo::new(move |_| {
        Some(messages::describe_forecast(&*state.get_point()?, state.get_sample()?.entity_kind))
    });
    let get_part = move |select: fn(messages::Headline) -> String| move || answer.get().map(select);
    let get_total =
        move |select: fn(&Spectrum) -> u64| move || state.get_sample().map(|sample| select(&sample.spectrum));
    let bounds = Memo::new(move |_| state.get_point()?.get_outcome(Method::Lp));
    let lp_error = Memo::new(move |_| bounds.get().and_then(messages::describe_missing_value));

    Effect::new(move || {
        // The benchmark times these marks.
        if let Some(performance) = state.get_point().and(window().performance()) {
            let _ = performance.mark("unseen:answer");
        }
    });

    view! {
        {move || describe_displayed_sample(state).map(|text| view! { <p class="displayed" data-testid="displayed-sample">{text}</p> })}
        <p
            class="answer"
            data-testid="answer"
            role="status"
            tabindex="-1"
            data-individuals=get_total(Spectrum::individuals)
            data-types=get_total(Spectrum::types)
        >
            <span class="lead">{get_part(|answer| answer.prefix)}</span>
            <strong>{get_part(|answer| answer.value)}</strong>
            // The space stays outside, so that the line can break there and nowhere after.
            {get_part(|answer| answer.suffix.chars().take_while(|&first| first == ' ').collect())}
            <span class="rest">{get_part(|answer| answer.suffix.trim_start().to_owned())}</span>
        </p>
        <p class="basis">{move || answer.get().map(|answer| answer.explanation).filter(|basis| Some(basis) != lp_error.read().as_ref())}</p>
        <EffortControl />
        <SamplingModelSwitch />
        {render_footnote(move || messages::describe_duplication_rate(&*state.get_sample()?, &*state.get_point()?))}
        {move || lp_error.get().map(|text| view! {
            <p class="notice action" data-testid="lp-trouble"><span>{text}</span> {bounds.get_untracked().and_then(render_gamma_button)} {render_conflict_button()}</p>
        })}
        {move || render_notes(state, false, "notice")}
    }
}

/// Renders the button that sets the smallest feasible γ, if `outcome` is infeasible.
fn render_gamma_button(outcome: Outcome) -> Option<impl IntoView> {
    let Outcome::Infeasible { min_gamma, .. } = outcome else { return None };
    let (state, url_state): (State, UrlStateRef) = (expect_context(), expect_context());
    let gamma = Gamma::new(number::round_up_gamma(min_gamma)).ok()?;
    let apply = move |_| {
        state.settings.write().gamma = Some(gamma);
        url_state.push_settings();
        move_focus(".answer");
    };
    Some(view! { <button on:click=apply>{format!("Use γ = {gamma}")}</button> })
}

#[component]
pub fn RoutineNotes() -> impl IntoView {
    let state: State = expect_context();
    move || render_notes(state, true, "footnote")
}
