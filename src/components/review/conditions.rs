//! The conditions that a row must satisfy, and the form that adds one.

use leptos::prelude::*;
use unseen_engine::input::Condition;
use web_sys::SubmitEvent;

use crate::components::fields::render_labelled;
use crate::components::focus::move_focus;
use crate::components::reading::columns::describe_column;
use crate::components::reading::options::change_options;
use crate::components::select::render_select;
use crate::state::State;
use crate::url_state::UrlStateRef;

#[component]
pub fn Conditions() -> impl IntoView {
    let (state, url_state): (State, UrlStateRef) = (expect_context(), expect_context());
    let columns = Memo::new(move |_| state.load_summary.read().preview.columns.clone());
    let (column, is_negated, value) = (RwSignal::new(0), RwSignal::new(false), RwSignal::new(String::new()));
    let get_column =
        move || if column.get() < state.load_summary.read().preview.column_count { column.get() } else { 0 };

    let on_submit = move |event: SubmitEvent| {
        event.prevent_default();
        // A name may be missing, repeated or abbreviated, so the position selects the column.
        let condition = Condition {
            column: (get_column() + 1).to_string(),
            value: value.read().trim().to_owned(),
            is_negated: is_negated.get(),
        };
        change_options(url_state, &|options| {
            options.conditions.retain(|other| *other != condition);
            options.conditions.push(condition.clone());
        });
        value.set(String::new());
    };
    let render_column_menu = move || {
        let choices = columns.get().into_iter().map(|(index, name)| (index, describe_column(index, &name)));
        render_select(
            "Count only rows where",
            choices,
            move || Some(get_column()),
            move |index| column.set(index),
        )
    };
    let render_condition = move |condition: Condition| {
        let columns = columns.read();
        let name = columns
            .iter()
            .find(|(index, name)| (index + 1).to_string() == condition.column && !name.is_empty());
        let name = name.map_or_else(|| format!("column {}", condition.column), |(_, name)| name.clone());
        let text = format!("{name} {} “{}”", if condition.is_negated { "≠" } else { "=" }, condition.value);
        let on_remove = move |_| {
            change_options(url_state, &|options| options.conditions.retain(|other| *other != condition));
            move_focus(".conditions form:not([hidden]) select, .review .outcome");
        };
        let label = format!("Remove the condition {text}");
        view! { <button class="chip" aria-label=label on:click=on_remove>{text + " ×"}</button> }
    };

    let operators = [(false, "=".to_owned()), (true, "≠".to_owned())];
    let value_field = view! {
        <input class="entry" type="text" autocomplete="off" autocapitalize="off" prop:value=value on:input=move |event| value.set(event_target_value(&event)) />
    };
    view! {
        <div class="conditions" data-testid="conditions">
            <form class="review-options" hidden=move || columns.read().is_empty() on:submit=on_submit>
                {render_column_menu}
                {render_select("Operator", operators, move || Some(is_negated.get()), move |selected| is_negated.set(selected))}
                {render_labelled("Value", value_field.into_any())}
                <button>"Add condition"</button>
            </form>
            {move || state.data.get().options.conditions.iter().cloned().map(render_condition).collect_view()}
        </div>
    }
}
