//! The fitted populations: their spectra beside the data, and their rates.

use leptos::prelude::*;
use unseen_engine::Models;
use unseen_render::artifact;
use unseen_render::{chart, messages};

use crate::components::chart::render_chart;
use crate::results::{ResultRef, Slot, select_analysis};
use crate::state::State;

pub fn get_models(state: State) -> Option<ResultRef<Models>> {
    select_analysis!(state, Slot::Models, Models(models) => models)
}

#[component]
pub fn ModelView() -> impl IntoView {
    let state: State = expect_context();
    view! {
        <section class="card stack" data-testid="model">
            <h2>"Three populations fitted to your counts"</h2>
            <p>
                "The forecast’s is smooth, Fisher’s is a gamma distribution, and the discrete one is a few rates. "
                "All are for more of the same mix. "
                {move || get_models(state).as_deref().map(messages::describe_models)}
            </p>
        </section>
        {render_spectrum_chart(state)}
        {render_chart(artifact::RATES, move |width| Some(chart::draw_rate_distributions(&*get_models(state)?, width)))}
    }
}

pub fn render_spectrum_chart(state: State) -> AnyView {
    render_chart(artifact::SPECTRUM, move |width| {
        Some(chart::draw_fitted_spectrum(&*get_models(state)?, state.get_entity_kind(), width))
    })
}
