//! A chart's card: its title, its drawing, its caption and its table. It can be enlarged to fill the window.

use leptos::prelude::*;
use unseen_render::artifact::{self, Artifact};
use unseen_render::chart::{self, Chart};
use unseen_render::number;
use web_sys::HtmlDetailsElement;

use super::chart_frame::{ChartFrame, WidthMap, render_frame};
use super::dialog::render_dialog;
use super::effort::render_slider;
use super::export::render_chart_buttons;
use super::table::render_table;
use crate::results::Slot;
use crate::state::State;

pub struct ChartCard {
    artifact: Artifact,
    pub test_id: String,
    pub title: String,
    frame: ChartFrame,
}

impl ChartCard {
    /// Creates a card that is blank while `draw` returns `None`.
    pub fn new(artifact: Artifact, draw: impl Fn(f64) -> Option<Chart> + Send + Sync + 'static) -> Self {
        Self::from_callback(artifact, Callback::new(draw))
    }

    fn from_callback(artifact: Artifact, draw: WidthMap<Chart>) -> Self {
        let (test_id, title) = (format!("chart-{}", artifact.name), artifact.title.to_owned());
        Self { artifact, test_id, title, frame: ChartFrame { draw, cursor: None } }
    }

    pub fn render(self) -> AnyView {
        let Self { artifact, test_id, title, frame } = self;
        let state: State = expect_context();
        let (is_table_open, is_enlarged) = (RwSignal::new(false), RwSignal::new(false));
        let (drawing, chart) = render_frame(frame, &title, false);
        let is_absent = Memo::new(move |_| chart.read().svg.is_empty() && !chart.read().caption.is_empty());
        let render_enlarged = move || {
            let (drawing, chart) = render_frame(frame, artifact.title, true);
            let slider = view! {
                <div class="effort">{render_slider("enlarged-effort")} <b>{move || number::format_effort(state.t.get())}</b></div>
            };
            [slider.into_any(), view! { {drawing} {render_caption(chart)} }.into_any()]
        };

        view! {
            <figure class="card chart" class:absent=is_absent data-testid=test_id>
                <div class="heading">
                    <h2>{title.clone()}</h2>
                    <button class="quiet" aria-haspopup="dialog" on:click=move |_| is_enlarged.set(true)>"Enlarge"</button>
                </div>
                {drawing}
                {render_caption(chart)}
                <details on:toggle=move |event| is_table_open.set(event_target::<HtmlDetailsElement>(&event).open())>
                    <summary>"Table and export"</summary>
                    {move || is_table_open.get().then(|| render_chart_buttons(artifact, frame.draw))}
                    <div class="scroller" tabindex="0" role="group" aria-label=format!("{title}, as a table")>
                        {move || is_table_open.get().then(|| render_table(&chart.read().table))}
                    </div>
                </details>
                {render_dialog("enlarged", title.clone(), is_enlarged, Box::new(render_enlarged))}
            </figure>
        }
        .into_any()
    }
}

fn render_caption(chart: Memo<Chart>) -> AnyView {
    view! { <p class="caption">{move || chart.read().caption.clone()}</p> }.into_any()
}

/// Renders a [`ChartCard`].
pub fn render_chart(
    artifact: Artifact,
    draw: impl Fn(f64) -> Option<Chart> + Send + Sync + 'static,
) -> AnyView {
    ChartCard::new(artifact, draw).render()
}

/// Renders the methods' curves over t, with a cursor at the slider.
pub fn render_curves_chart(state: State) -> AnyView {
    let mut card = ChartCard::new(artifact::FORECAST, move |width| {
        let curves = state.results.select(Slot::Curves, |result| Some(&result.per_sample.first()?.report))?;
        Some(chart::draw_forecast(&curves, width))
    });
    card.frame.cursor =
        Some(Callback::new(move |width| chart::compute_effort_position(state.t.get(), width)));
    card.render()
}

/// Renders the partial sums of the series at the slider's t.
pub fn render_series_chart(state: State) -> AnyView {
    render_chart(artifact::SERIES, move |width| {
        Some(chart::draw_series(&*state.get_series()?, &*state.get_point()?, width))
    })
}
