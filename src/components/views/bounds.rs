//! Why the LP is feasible or not, and how the QP's μ was chosen.

use leptos::prelude::*;
use unseen_engine::bound::{FeasibilityDiagnostics, MinGamma};
use unseen_engine::{Gamma, Outcome, TermCount, UndefinedReason};
use unseen_render::artifact::{self, Artifact};
use unseen_render::chart::{self, Chart};
use unseen_render::{messages, number};

use crate::components::chart::render_chart;
use crate::results::{ResultRef, Slot, select_analysis};
use crate::state::State;
use crate::url_state::UrlStateRef;

fn get_feasibility(state: State) -> Option<ResultRef<FeasibilityDiagnostics>> {
    select_analysis!(state, Slot::Feasibility, Feasibility(Some(feasibility)) => feasibility)
}

/// Says whether the LP is feasible and why, and offers the settings at which it is.
pub fn render_feasibility(state: State) -> AnyView {
    let get_headline = move || match get_feasibility(state) {
        Some(feasibility) => Some(messages::describe_feasibility(&feasibility)),
        None => state
            .results
            .get(Slot::Feasibility)
            .and(messages::describe_missing_value(Outcome::Undefined(UndefinedReason::SolverFailed))),
    };
    view! {
        <section class="card stack" data-testid="feasibility">
            <h2 aria-live="polite">{get_headline}</h2>
            <p>{move || get_feasibility(state).as_deref().map(messages::describe_row_conflict)}</p>
            <FeasibleSettings />
        </section>
    }
    .into_any()
}

#[component]
pub fn BoundsView() -> impl IntoView {
    let state: State = expect_context();
    view! {
        {render_feasibility(state)}
        <div class="charts">
            {render_cone_charts(state)}
            {render_feasibility_chart(state, artifact::RESIDUALS, chart::draw_feasibility_residuals)}
            {render_feasibility_chart(state, artifact::MIN_GAMMAS, chart::draw_min_gammas)}
            {render_qp_charts(state)}
        </div>
    }
}

fn render_feasibility_chart(
    state: State,
    artifact: Artifact,
    draw: fn(&FeasibilityDiagnostics, f64) -> Chart,
) -> AnyView {
    render_chart(artifact, move |width| Some(draw(&*get_feasibility(state)?, width)))
}

pub fn render_cone_charts(state: State) -> Vec<AnyView> {
    vec![
        render_feasibility_chart(state, artifact::CONE, chart::draw_cone),
        render_feasibility_chart(state, artifact::CONE_CLOSE_UP, chart::draw_cone_close_up),
    ]
}

pub fn render_qp_charts(state: State) -> Vec<AnyView> {
    let get_path =
        move || select_analysis!(state, Slot::RegularizationPath, RegularizationPath(path) => path);
    vec![
        render_chart(artifact::REGULARIZATION_PATH, move |width| {
            Some(chart::draw_regularization_path(&*get_path()?, state.get_entity_kind(), width))
        }),
        render_chart(artifact::CROSS_VALIDATION, move |width| {
            Some(chart::draw_cross_validation(&*get_path()?, width))
        }),
    ]
}

/// A button for each K, which sets it together with its smallest feasible γ.
#[component]
fn FeasibleSettings() -> impl IntoView {
    let (state, url_state): (State, UrlStateRef) = (expect_context(), expect_context());
    let render_button = move |label: String, terms: Option<TermCount>, gamma: Option<Gamma>| {
        let is_set =
            move || state.settings.with(|settings| (settings.terms, settings.gamma) == (terms, gamma));
        let on_click = move |_| {
            state.settings.update(|settings| (settings.terms, settings.gamma) = (terms, gamma));
            url_state.push_settings();
        };
        view! { <button class="chip" aria-pressed=move || is_set().to_string() on:click=on_click>{label}</button> }
    };
    let min_gammas = Memo::new(move |_| {
        get_feasibility(state).map(|feasibility| feasibility.by_terms.clone()).unwrap_or_default()
    });
    let render_min_gamma = move |MinGamma { terms, min_gamma }| {
        let gamma = number::round_up_gamma(min_gamma);
        render_button(format!("K = {terms}, γ = {gamma}"), TermCount::new(terms).ok(), Gamma::new(gamma).ok())
    };
    view! {
        <div class="examples" role="group" aria-labelledby="remedies">
            <span id="remedies">"Use the smallest γ that works"</span>
            {move || min_gammas.get().into_iter().map(render_min_gamma).collect_view()}
            {render_button("Defaults".to_owned(), None, None)}
        </div>
    }
}
