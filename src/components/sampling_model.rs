//! The choice between sequential and i.i.d. sampling, for data that has an order.

use leptos::prelude::*;
use unseen_engine::{Order, SamplingModel};
use unseen_render::messages;

use crate::state::State;
use crate::url_state::UrlStateRef;

#[component]
pub fn SamplingModelSwitch() -> impl IntoView {
    let (state, url_state): (State, UrlStateRef) = (expect_context(), expect_context());
    let has_order =
        Memo::new(move |_| state.get_sample().is_some_and(|sample| matches!(sample.order, Order::Known(_))));
    let render_option = move |model| {
        let is_selected =
            move || state.settings.read().sampling_model.unwrap_or(SamplingModel::Sequential) == model;
        let on_change = move |_| {
            // Left unset, the default also suits data without an order.
            state.settings.write().sampling_model =
                Some(model).filter(|&model| model != SamplingModel::Sequential);
            url_state.push_settings();
        };
        view! {
            <label>
                <input type="radio" name="question" prop:checked=is_selected on:change=on_change />
                {move || messages::get_sampling_model_name(model, state.get_entity_kind())}
            </label>
        }
    };
    view! {
        <Show when=move || has_order.get()>
            <div class="question" role="radiogroup" aria-labelledby="question">
                <span id="question">"What comes next"</span>
                {SamplingModel::ALL.map(render_option)}
            </div>
        </Show>
    }
}
