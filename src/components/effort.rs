//! The slider for t, and its number fields: a multiple of the data, and an amount in the data's own units.

use std::sync::LazyLock;

use leptos::prelude::*;
use unseen_engine::{Effort, SettingError};
use unseen_render::{chart, messages, number};

use super::number_field::{Binding, NumberField, Parser};
use crate::state::State;
use crate::url_state::UrlStateRef;

/// Round values from 0.1 to 1,000, about evenly spaced in their logarithm, and then ∞.
static STOPS: LazyLock<Vec<Effort>> = LazyLock::new(|| {
    let decade: Vec<u32> = (10..20).chain((20..50).step_by(2)).chain((50..100).step_by(5)).collect();
    let values = chart::iter_round_efforts(&decade).chain([f64::INFINITY]);
    values.filter_map(|t| Effort::new(t).ok()).collect()
});

/// Renders the slider. `id` must be unique, since an enlarged chart has a slider of its own.
pub fn render_slider(id: &'static str) -> AnyView {
    let (state, url_state): (State, UrlStateRef) = (expect_context(), expect_context());
    let get_position = move || STOPS.partition_point(|&stop| stop < state.t.get());
    let on_slide = move |event| {
        if let Some(&t) = event_target_value(&event).parse().ok().and_then(|index: usize| STOPS.get(index)) {
            state.t.set(t);
        }
    };
    // Consecutive key presses share one history entry.
    let key_press_count = StoredValue::new(0);
    let update_history = move |_| {
        if key_press_count.get_value() > 1 { url_state.replace_settings() } else { url_state.push_settings() }
    };
    view! {
        <label for=id>"More data"</label>
        <div class="track">
            <input
                id=id
                type="range"
                min="0"
                max=STOPS.len() - 1
                aria-valuetext=move || number::format_effort(state.t.get())
                prop:value=get_position
                on:input=on_slide
                on:keydown=move |_| key_press_count.update_value(|key_press_count| *key_press_count += 1)
                on:pointerdown=move |_| key_press_count.set_value(0)
                on:blur=move |_| key_press_count.set_value(0)
                on:change=update_history
            />
            <div class="marks" aria-hidden="true">
                {["0.1×", "1×", "10×", "100×", "∞"].map(|mark| view! { <span>{mark}</span> })}
            </div>
        </div>
    }
    .into_any()
}

fn render_effort_field(
    (id, label): (&str, &'static str),
    parse: Parser<Effort>,
    format: Box<dyn Fn(Effort) -> String>,
) -> AnyView {
    let state: State = expect_context();
    let get_value = Box::new(move || Some(state.t.get()));
    let set_value = Box::new(move |t: Option<Effort>| t.into_iter().for_each(|t| state.t.set(t)));
    NumberField { is_required: true, ..NumberField::new(id, label, Signal::default()) }
        .render_binding(Binding { get_value, set_value, parse, format })
}

#[component]
pub fn EffortControl() -> impl IntoView {
    let state: State = expect_context();
    let parse_amount = move |text: &str| match text.parse() {
        Ok(t @ Effort::INFINITE) => Ok(t),
        _ => state.get_sample().ok_or(SettingError::Effort)?.compute_effort(text.parse()?),
    };
    let format_amount = move |t: Effort| match state.get_sample() {
        Some(sample) if !t.is_infinite() => number::format_number(sample.compute_more(t)),
        _ => number::format_effort_value(t),
    };
    let describe_unit = move || {
        let sample = state.get_sample()?;
        let is_exact = sample.spectrum.units().is_some() || sample.spectrum.is_individual_count_exact();
        Some(format!("{}{}", messages::get_size_unit_name(&sample), if is_exact { "" } else { " or more" }))
    };

    view! {
        <div class="effort">
            {render_slider("effort")}
            <div class="amount">
                {render_effort_field(("t", "t, as a multiple of the data so far"), Box::new(str::parse), Box::new(number::format_effort_value))}
                <span>"× ="</span>
                {render_effort_field(("more", "The amount, in the data’s own units"), Box::new(parse_amount), Box::new(format_amount))}
                <span data-testid="unit">{describe_unit}</span>
            </div>
        </div>
    }
}
