//! Renders a `Table` as HTML.

use leptos::prelude::*;
use unseen_render::artifact::Artifact;
use unseen_render::table::{Cell, Table};

use super::export::render_csv_button;

pub fn render_table_head(columns: &[String]) -> AnyView {
    // A screen reader would announce an empty header.
    let render_cell = |name: &String| match name.is_empty() {
        true => view! { <td /> }.into_any(),
        false => view! { <th scope="col">{name.clone()}</th> }.into_any(),
    };
    view! { <thead><tr>{columns.iter().map(render_cell).collect_view()}</tr></thead> }.into_any()
}

pub fn render_table(table: &Table) -> AnyView {
    let render_row = |row: &Vec<Cell>| view! { <tr>{row.iter().map(|cell| view! { <td>{cell.text.clone()}</td> }).collect_view()}</tr> };
    view! {
        <table>
            {render_table_head(&table.columns)}
            <tbody>{table.rows.iter().map(render_row).collect_view()}</tbody>
        </table>
    }
    .into_any()
}

/// Renders `table` in a scrolling container, with a button that saves it.
pub fn render_exportable_table(artifact: Artifact, table: Table) -> AnyView {
    view! {
        <div class="scroller" tabindex="0" role="group" aria-label=format!("{}, as a table", artifact.title)>{render_table(&table)}</div>
        {render_csv_button(artifact, table)}
    }
    .into_any()
}
