//! The warnings on how the data was read.

use leptos::prelude::*;
use unseen_engine::OptionChange;
use unseen_engine::input::{ParseWarning, SkipReason};
use unseen_render::messages;

use super::reading::outcome::render_change_button;
use crate::state::State;

/// Whether `warning` reports what is normal for its format, or what the user asked for.
fn is_routine(warning: &ParseWarning) -> bool {
    match warning {
        ParseWarning::InInput(_, inner) => is_routine(inner),
        ParseWarning::UnusedColumns { may_hold_counts, .. } => !may_hold_counts,
        ParseWarning::SkippedRows(skipped) => matches!(
            skipped.reason,
            SkipReason::OtherRank
                | SkipReason::SameIndividual
                | SkipReason::Bookkeeping
                | SkipReason::NotAnObservation
                | SkipReason::Condition
        ),
        ParseWarning::MarkupRemoved(_)
        | ParseWarning::Pooled(_)
        | ParseWarning::PooledLibraries(_)
        | ParseWarning::GroupColumn(_)
        | ParseWarning::OverflowRow(_) => true,
        _ => false,
    }
}

/// Returns the change that stands for the command's flags in `warning`.
fn get_option_change(warning: &ParseWarning) -> Option<OptionChange> {
    match warning {
        ParseWarning::InInput(_, inner) => get_option_change(inner),
        ParseWarning::OtherReading(alternative) => Some(OptionChange::Reading(alternative.arguments.clone())),
        ParseWarning::MarkupRemoved(_) => Some(OptionChange::KeepMarkup),
        _ => None,
    }
}

pub fn render_note(class: &'static str, text: String, button: Option<AnyView>) -> AnyView {
    let has_button = button.is_some();
    view! { <p class=class class:action=has_button data-testid="note"><span>{text}</span> {button}</p> }
        .into_any()
}

/// Renders the routine warnings if `routine` is `Some(true)`, the others if `Some(false)`, or else all.
pub fn render_warnings(state: State, routine: Option<bool>, class: &'static str) -> Vec<AnyView> {
    let summary = state.load_summary.read();
    let selected = summary
        .warnings
        .iter()
        .filter(|warning| routine.is_none_or(|routine| routine == is_routine(warning)));
    let render = |warning| {
        let button = get_option_change(warning).map(render_change_button);
        render_note(class, messages::describe_warning_without_flags(warning).text, button)
    };
    selected.map(render).collect()
}
