//! The Review's table: each column with the menu of its role, and each skipped row with the reason.

use leptos::prelude::*;
use unseen_engine::input::{ColumnRole, Preview, PreviewRow, SkipReason};
use unseen_render::{messages, number};

use crate::components::reading::columns::{build_role_menu, get_role};
use crate::components::reading::control::{MenuContext, render_menu, with_context};
use crate::components::text::render_footnote;
use crate::state::State;

#[component]
pub fn Grid() -> impl IntoView {
    let state: State = expect_context();
    let has_columns = Memo::new(move |_| !state.load_summary.read().preview.columns.is_empty());
    let list_columns = move || {
        state.load_summary.read().preview.columns.iter().map(|&(column, _)| column).collect::<Vec<_>>()
    };
    let render_content = move || {
        match has_columns.get() {
        // The headers are keyed, so that a menu keeps the focus when other columns come or go.
        true => view! {
            <table>
                <thead>
                    <tr>
                        <th scope="col">"Line"</th>
                        <For each=list_columns key=|column| *column children=move |column| render_header(state, column) />
                    </tr>
                </thead>
                <tbody>{move || with_context(state, render_rows)}</tbody>
            </table>
        }
        .into_any(),
        false => view! { <pre>{move || state.load_summary.read().preview.text.clone()}</pre> }.into_any(),
    }
    };
    view! {
        <div class="scroller" tabindex="0" role="group" aria-label="The start of your data">{render_content}</div>
        {render_footnote(move || Some(describe_extent(&state.load_summary.read().preview, state.load_summary.read().is_table_stale)))}
    }
}

/// Says which rows and columns are shown.
fn describe_extent(preview: &Preview, is_stale: bool) -> String {
    let rows = match () {
        _ if preview.columns.is_empty() => {
            "This is the start of your data as you gave it. It has no columns to review."
        }
        _ if is_stale => "The present choices give no table, so this is the last one that was read.",
        _ => "These are the first rows, and examples of any that are left out further down.",
    };
    let [shown, total] =
        [preview.columns.len(), preview.column_count].map(|count| number::format_count(count as u64));
    match shown == total {
        true => rows.to_owned(),
        false => {
            format!("{rows} Only {shown} of the {total} columns are shown: a double line marks the gap.")
        }
    }
}

/// Returns the CSS classes of the cells at `index` in the preview's columns.
fn get_column_class(context: &MenuContext, index: usize) -> String {
    let columns = &context.summary.preview.columns;
    let column = columns[index].0;
    let role_class = match get_role(context, column) {
        Some(ColumnRole::Ignored) => "left-out",
        Some(ColumnRole::Count) => "used counts",
        Some(_) => "used",
        None => "",
    };
    let follows_gap = index > 0 && columns[index - 1].0 + 1 < column;
    [role_class, if follows_gap { " after-gap" } else { "" }].concat()
}

fn render_header(state: State, column: usize) -> AnyView {
    let header = Memo::new(move |_| {
        with_context(state, |context| {
            let columns = &context.summary.preview.columns;
            let index = columns.iter().position(|(other, _)| *other == column)?;
            Some((columns[index].1.clone(), get_column_class(context, index)))
        })
        .unwrap_or_default()
    });
    view! {
        <th scope="col" class=move || header.get().1>
            <p><small>{column + 1}</small> " " {move || header.get().0}</p>
            {render_menu(Box::new(move |context| build_role_menu(context, column)))}
        </th>
    }
    .into_any()
}

fn render_rows(context: &MenuContext) -> Vec<AnyView> {
    let Preview { rows, columns, .. } = &context.summary.preview;
    let classes: Vec<String> = (0..columns.len()).map(|index| get_column_class(context, index)).collect();
    let mut views = vec![];
    for (index, row) in rows.iter().enumerate() {
        if index > 0 && rows[index - 1].line + 1 < row.line {
            let gap =
                view! { <tr class="gap" data-testid="row-gap"><td>"⋮"</td><td colspan=columns.len() /></tr> };
            views.push(gap.into_any());
        }
        views.push(render_row(row, &classes));
    }
    views
}

fn render_row(row: &PreviewRow, classes: &[String]) -> AnyView {
    let is_header = row.skip_reason == Some(SkipReason::Header);
    let reason = row.skip_reason.map(|reason| match is_header {
        true => "Header".to_owned(),
        false => format!("Left out as {}", messages::describe_skip_reason(reason)),
    });
    let render_cell =
        |(text, class): (&String, &String)| view! { <td class=class.clone()>{text.clone()}</td> };
    view! {
        <tr class:skipped=row.skip_reason.is_some() class:header-row=is_header>
            <th scope="row">{row.line} " " <small>{reason}</small></th>
            {row.cells.iter().zip(classes).map(render_cell).collect_view()}
        </tr>
    }
    .into_any()
}
