//! The Review: a dialog with the table at full width, and the options that decide how it is read.

mod conditions;
mod grid;

use leptos::prelude::*;

use super::dialog::render_dialog;
use super::notes::render_warnings;
use super::reading::control::render_menus;
use super::reading::outcome::{self, Totals};
use super::reading::{ResetButton, menus};
use crate::state::State;
use conditions::Conditions;
use grid::Grid;

#[component]
pub fn Review() -> impl IntoView {
    let state: State = expect_context();
    // Back can restore an example or a link, which has no table.
    Effect::new(move || {
        if !state.data.read().is_parsed() {
            state.is_reviewing.maybe_update(std::mem::take);
        }
    });
    let render_parts = move || [view! { <ResetButton /> }.into_any(), render_content(state)];
    render_dialog(
        "review",
        "Review how your data is read".to_owned(),
        state.is_reviewing,
        Box::new(render_parts),
    )
}

fn render_content(state: State) -> AnyView {
    view! {
        <div class="review-options">
            {render_menus(&[
                menus::build_sheet_menu,
                menus::build_format_menu,
                menus::build_delimiter_menu,
                menus::build_header_rows_menu,
                menus::build_orientation_menu,
                menus::build_rank_menu,
                menus::build_list_separator_menu,
                menus::build_missing_count_menu,
                menus::build_totals_menu,
                menus::build_markup_menu,
                menus::build_encoding_menu,
                menus::build_sample_menu,
            ])}
        </div>
        <Conditions />
        <div class="outcome" class:stale=state.is_reading data-testid="review-outcome" tabindex="-1" aria-live="polite">
            <Totals />
            {move || outcome::render_error(state)}
            {move || outcome::render_question(state)}
        </div>
        <Grid />
        {move || render_warnings(state, None, "footnote")}
    }
    .into_any()
}
