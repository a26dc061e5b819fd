//! The open view.

use leptos::prelude::*;
use unseen_render::link::View;

use super::backtest::BacktestView;
use super::bounds::BoundsView;
use super::compare::CompareView;
use super::diversity::DiversityView;
use super::forecast::ForecastView;
use super::lesson::Lesson;
use super::methods::MethodsView;
use super::model::ModelView;
use super::plan::PlanView;
use super::repeats::RepeatsView;
use super::samples::SamplesView;
use crate::state::State;

#[component]
pub fn OpenView() -> impl IntoView {
    let state: State = expect_context();
    let open_view = Memo::new(move |_| state.get_view());
    let render_view = move || match open_view.get() {
        None => view! { <ForecastView /> }.into_any(),
        Some(View::Plan) => view! { <PlanView /> }.into_any(),
        Some(View::Samples) => view! { <SamplesView /> }.into_any(),
        Some(View::Diversity) => view! { <DiversityView /> }.into_any(),
        Some(View::Check) => view! { <BacktestView /> }.into_any(),
        Some(View::Methods) => view! { <MethodsView /> }.into_any(),
        Some(View::Model) => view! { <ModelView /> }.into_any(),
        Some(View::Bounds) => view! { <BoundsView /> }.into_any(),
        Some(View::Repeats) => view! { <RepeatsView /> }.into_any(),
        Some(View::Compare) => view! { <CompareView /> }.into_any(),
        Some(View::Lesson) => view! { <Lesson /> }.into_any(),
    };
    view! { <div id="view" class="view">{render_view}</div> }
}
