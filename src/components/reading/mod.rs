//! How the data was read, with the controls to correct that.

pub mod columns;
pub mod control;
pub mod menus;
pub mod options;
pub mod outcome;

use leptos::prelude::*;
use unseen_engine::input::Format;
use unseen_engine::{EntityKind, Size};

use super::fields::render_labelled;
use super::number_field::NumberField;
use super::preview::FirstRows;
use super::select::render_select;
use crate::state::State;
use crate::url_state::UrlStateRef;
use control::render_menus;
use options::change_options;
use outcome::Totals;

#[component]
pub fn ResetButton() -> impl IntoView {
    let url_state: UrlStateRef = expect_context();
    let reset = move |_| url_state.edit_data(&|data| data.source.clone().into());
    view! { <button class="quiet" title="Undo every choice, and detect the format again" on:click=reset>"Reset"</button> }
}

#[component]
pub fn ReadAs() -> impl IntoView {
    let (state, url_state): (State, UrlStateRef) = (expect_context(), expect_context());
    let is_empty = Memo::new(move |_| state.data.read().is_empty());
    let is_unparsed = Memo::new(move |_| !state.data.read().is_parsed());
    // The Review shows the error while it is open.
    let render_error =
        move || (!is_empty.get() && !state.is_reviewing.get()).then(|| outcome::render_error(state));
    let get_entity_kind = move || {
        let detected = state.load_summary.read().schema.as_ref().map(|schema| schema.entity_kind);
        state.data.read().get_entity_kind().or(detected)
    };
    let set_entity_kind = move |entity_kind| {
        url_state.edit_data(&|data| {
            let mut data = data.clone();
            data.naming.entity_kind = Some(entity_kind);
            data
        })
    };

    view! {
        <div id="data-error" role="alert">{render_error}</div>
        <div class="reading" hidden=is_empty>
            <FirstRows />
            {render_menus(&[
                |context| menus::build_encoding_menu(context).filter(|_| context.summary.needs_encoding),
                menus::build_sheet_menu,
                menus::build_format_menu,
            ])}
            <div class="reading-actions" hidden=is_unparsed>
                <button aria-haspopup="dialog" on:click=move |_| state.is_reviewing.set(true)>"Review"</button>
                <ResetButton />
            </div>
            {render_menus(&[
                menus::build_orientation_menu,
                columns::build_label_menu,
                columns::build_count_menu,
                menus::build_rank_menu,
                menus::build_sample_menu,
            ])}
            {render_select("Counting", EntityKind::ALL.map(|entity_kind| (entity_kind, entity_kind.id().replace('-', " "))), get_entity_kind, set_entity_kind)}
            <details class="more" hidden=is_unparsed>
                <summary>"More on reading it"</summary>
                <div class="reading">
                    {render_menus(&[
                        columns::build_row_names_menu,
                        columns::build_first_count_menu,
                        columns::build_last_count_menu,
                        columns::build_sample_column_menu,
                        columns::build_unit_column_menu,
                        menus::build_token_menu,
                        menus::build_ngram_menu,
                        menus::build_case_menu,
                    ])}
                    <UnitsField />
                    {render_menus(&[|context| menus::build_encoding_menu(context).filter(|_| !context.summary.needs_encoding)])}
                </div>
            </details>
            <Totals />
        </div>
    }
}

#[component]
fn UnitsField() -> impl IntoView {
    let (state, url_state): (State, UrlStateRef) = (expect_context(), expect_context());
    let get_units = move || Size::new(state.data.read().options.units?).ok();
    let set_units = move |units: Option<Size>| {
        change_options(url_state, &|options| options.units = units.map(Size::get));
    };
    let is_shown = Memo::new(move |_| {
        let format = state.load_summary.read().schema.as_ref().map(|schema| schema.format);
        get_units().is_some() || !matches!(format, None | Some(Format::Text | Format::IncidenceCounts))
    });
    let label = "Units in all";
    let render = move || {
        render_labelled(
            label,
            NumberField::new("units", label, "for incidence".into()).render(get_units, set_units),
        )
    };
    move || is_shown.get().then(render)
}
