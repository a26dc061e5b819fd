//! The default view: the accumulation curve, the series, and the methods over t.

use leptos::prelude::*;
use unseen_render::artifact;
use unseen_render::link::View;
use unseen_render::{chart, messages};

use super::samples::SamplesView;
use crate::components::answer::RoutineNotes;
use crate::components::chart::{ChartCard, render_curves_chart, render_series_chart};
use crate::components::focus::move_focus;
use crate::components::navigation::show_view;
use crate::results::{Slot, select_analysis};
use crate::state::State;
use crate::url_state::UrlStateRef;

#[component]
pub fn ForecastView() -> impl IntoView {
    let (state, url_state): (State, UrlStateRef) = (expect_context(), expect_context());
    let open_lesson = move |_| {
        show_view(state, url_state, Some(View::Lesson));
        move_focus(".lesson article");
    };
    let is_unpooled = Memo::new(move |_| state.is_unpooled());
    let entity_kind = Memo::new(move |_| state.get_entity_kind());
    let render_accumulation_chart = move || {
        let type_name = messages::get_terminology(entity_kind.get()).type_names[1];
        let title = format!("{}{} found, and to come", type_name[..1].to_uppercase(), &type_name[1..]);
        let mut card = ChartCard::new(artifact::ACCUMULATION, move |width| {
            let curve = select_analysis!(state, Slot::Accumulation, Accumulation(curve) => curve)?;
            Some(chart::draw_accumulation(&curve, &*state.get_report()?, &*state.get_point()?, width))
        });
        card.title = title;
        card.render()
    };
    view! {
        <div class="charts">
            {render_accumulation_chart}
            {render_series_chart(state)}
        </div>
        {move || is_unpooled.get().then(SamplesView)}
        {render_curves_chart(state)}
        <p class="footnote teaser">"New to these curves? " <button class="chip" on:click=open_lesson>"See why the series explodes"</button></p>
        <RoutineNotes />
    }
}
