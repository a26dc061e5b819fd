//! The probability that the next is new, and the types seen a times so far and b times next.

use leptos::prelude::*;
use unseen_engine::JointFrequencyTable;
use unseen_render::artifact::Artifact;
use unseen_render::table::Cell;
use unseen_render::{messages, table};

use super::type_rate::{IntervalRate, Lookup};
use crate::components::export::render_csv_button;
use crate::components::table::render_table_head;
use crate::components::text::render_footnote;
use crate::results::{Slot, select_analysis};
use crate::state::State;

#[component]
pub fn RepeatsView() -> impl IntoView {
    let state: State = expect_context();
    let get_frequencies = move || select_analysis!(state, Slot::Repeats, Repeats(frequencies) => frequencies);
    let get_nonempty = move || get_frequencies().filter(|frequencies| !frequencies.table.is_empty());
    let get_headline =
        move || Some(messages::describe_discovery_probability(&*get_frequencies()?, &*state.get_sample()?));
    view! {
        <section class="card stack" data-testid="repeats">
            <h2>{get_headline}</h2>
            {render_footnote(move || Some(messages::describe_joint_frequencies(&*get_frequencies()?, state.get_entity_kind())))}
            <div class="scroller" tabindex="0" role="group" aria-label="Times seen so far, by times seen next">
                {move || get_nonempty().as_deref().map(render_heat_map)}
            </div>
            {move || get_nonempty().as_deref().map(|frequencies| render_csv_button(Artifact::new("repeats", "Repeats").at_effort(), table::tabulate_joint_frequencies(frequencies)))}
        </section>
        <div class="charts">
            <Lookup />
            <IntervalRate />
        </div>
    }
}

/// Renders the table with each cell's shade proportional to the square root of its value.
fn render_heat_map(repeats: &JointFrequencyTable) -> impl IntoView + use<> {
    let max_value = repeats.table.iter().flatten().flatten().copied().fold(f64::MIN_POSITIVE, f64::max);
    let text = table::tabulate_joint_frequencies(repeats);
    let render_row = |(mut cells, values): (Vec<Cell>, &Vec<Option<f64>>)| {
        let name = cells.remove(0).text;
        let render_cell = |(cell, value): (Cell, &Option<f64>)| {
            view! { <td style=format!("--heat: {:.3}", (value.unwrap_or(0.0) / max_value).sqrt())>{cell.text}</td> }
        };
        view! { <tr><th scope="row">{name}</th> {cells.into_iter().zip(values).map(render_cell).collect_view()}</tr> }
    };
    view! {
        <table class="heat">
            {render_table_head(&text.columns)}
            <tbody>{text.rows.into_iter().zip(&repeats.table).map(render_row).collect_view()}</tbody>
        </table>
    }
}
