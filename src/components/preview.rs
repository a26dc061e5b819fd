//! A file's first rows as they were parsed.

use leptos::prelude::*;
use unseen_render::table;

use super::table::render_table;
use crate::state::State;

#[component]
pub fn FirstRows() -> impl IntoView {
    let state: State = expect_context();
    // Two columns in the text area need no second showing.
    let rows = Memo::new(move |_| {
        let summary = state.load_summary.read();
        let is_needed = summary.preview.column_count > 2 || !summary.preview.is_whole;
        let schema = summary.get_current_schema().filter(|_| is_needed)?;
        Some(table::tabulate_preview(schema, &summary.preview)).filter(|table| !table.rows.is_empty())
    });
    move || {
        rows.get().map(|rows| view! {
            <div class="scroller first-rows" tabindex="0" role="group" aria-label="The first rows, as read" data-testid="first-rows">
                {render_table(&rows)}
            </div>
        })
    }
}
