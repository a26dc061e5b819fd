//! Every method at the slider's t, with a line on when to trust it.

use leptos::prelude::*;
use unseen_engine::{Method, Outcome, Point};
use unseen_render::artifact::Artifact;
use unseen_render::chart::{self, IntervalBar};
use unseen_render::{messages, number, table};

use crate::components::chart_frame::format_css_percent;
use crate::components::export::render_csv_button;
use crate::results::Slot;
use crate::state::State;

#[component]
pub fn MethodsView() -> impl IntoView {
    let state: State = expect_context();
    move || {
        let point = &*state
            .results
            .select(Slot::Methods, |result| result.per_sample.first()?.report.points.first())?;
        let rows = point
            .outcomes
            .iter()
            .zip(chart::compute_interval_bars(point))
            .map(|(&outcome, span)| render_row(point, outcome, span));
        let title = format!(
            "New {} at {}, by each method",
            messages::get_terminology(state.get_entity_kind()).type_names[1],
            number::format_effort(point.t)
        );
        Some(view! {
            <section class="card methods" data-testid="methods">
                <h2>{title}</h2>
                <ul>{rows.collect_view()}</ul>
                <p class="footnote">{messages::describe_method_notation(point.sampling_model)}</p>
                {render_csv_button(Artifact::new("methods", "Each method").at_effort(), table::tabulate_estimates([point], &Method::ALL))}
            </section>
        })
    }
}

fn render_row(
    point: &Point,
    (method, outcome): (Method, Outcome),
    span: Option<IntervalBar>,
) -> impl IntoView + use<> {
    let bar = span.map(|IntervalBar { low, high, estimate: mark }| {
        view! {
            <span class="bar" style:left=format_css_percent(low) style:right=format_css_percent(1.0 - high) />
            {mark.map(|mark| view! { <span class="mark" style:left=format_css_percent(mark) /> })}
        }
    });
    view! {
        <li class=method.id()>
            <h3>{messages::get_method_name(method)}</h3>
            <p class="figure">{table::build_outcome_cell(point, method).text}</p>
            <div class="scale" aria-hidden="true">{bar}</div>
            <p class="trust">{messages::describe_method_reliability(method, point.sampling_model)} " " {messages::describe_missing_value(outcome)}</p>
        </li>
    }
}
