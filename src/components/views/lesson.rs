//! The lesson: one step at a time, with its charts drawn from the current data.

use leptos::prelude::*;
use unseen_render::artifact;
use unseen_render::link::LessonStep;
use unseen_render::{chart, messages};

use super::{bounds, model};
use crate::components::chart::{render_chart, render_curves_chart, render_series_chart};
use crate::components::copy_link::CopyLink;
use crate::components::focus::move_focus;
use crate::components::navigation::scroll_to_results;
use crate::components::settings::Setting;
use crate::components::text::render_action_notice;
use crate::results::{Slot, select_analysis};
use crate::state::State;
use crate::url_state::UrlStateRef;

/// Returns the step's short name, and the HTML that `build.rs` generated from its file in `lesson/`.
fn get_name_and_html(step: LessonStep) -> (&'static str, &'static str) {
    macro_rules! include_html {
        ($id:literal) => {
            include_str!(concat!(env!("OUT_DIR"), "/", $id, ".html"))
        };
    }
    match step {
        LessonStep::Counts => ("Poisson counts", include_html!("counts")),
        LessonStep::Spectrum => ("The spectrum", include_html!("spectrum")),
        LessonStep::Series => ("The series", include_html!("series")),
        LessonStep::Euler => ("Euler", include_html!("euler")),
        LessonStep::Lp => ("The LP", include_html!("lp")),
        LessonStep::Cone => ("The cone", include_html!("cone")),
        LessonStep::Qp => ("The QP", include_html!("qp")),
        LessonStep::Grid => ("Rough grids", include_html!("grid")),
    }
}

#[component]
pub fn Lesson() -> impl IntoView {
    let (state, url_state): (State, UrlStateRef) = (expect_context(), expect_context());
    let step = Memo::new(move |_| state.step.get());
    let open_step = move |step| {
        state.step.set(step);
        url_state.push_settings();
        scroll_to_results();
    };
    let render_step_button = move |(number, target): (usize, LessonStep)| {
        view! {
            <button class="chip" aria-pressed=move || (step.get() == target).to_string() on:click=move |_| open_step(target)>
                {format!("{number}. {}", get_name_and_html(target).0)}
            </button>
        }
    };
    let get_next_step = move || LessonStep::ALL.get(step.get() as usize + 1).copied();
    let open_next_step = move |_| {
        get_next_step().into_iter().for_each(open_step);
        move_focus(".lesson article");
    };
    let has_overrides = Memo::new(move |_| {
        state.settings.with(|settings| (settings.terms, settings.gamma, settings.mu) != (None, None, None))
    });
    let clear_overrides = move |_| {
        state.settings.update(|settings| (settings.terms, settings.gamma, settings.mu) = (None, None, None));
        url_state.push_settings();
    };
    let describe_current_data = move || {
        messages::describe_lesson_step(
            step.get(),
            &*state.get_sample()?,
            &*state.get_point()?,
            &*state.get_series()?,
        )
    };

    view! {
        <div class="examples" role="group" aria-label="Steps">{(1..).zip(LessonStep::ALL).map(render_step_button).collect_view()}</div>
        <section class="lesson" data-testid="lesson">
            <div class="card stack">
                <article tabindex="-1" inner_html=move || get_name_and_html(step.get()).1 />
                {move || describe_current_data().map(|text| view! { <p class="yours"><b>"In your data. "</b> {text}</p> })}
                <div class="knobs">{move || list_settings(step.get()).iter().map(|setting| setting.render_field("lesson-")).collect_view()}</div>
                {move || has_overrides.get().then(|| render_action_notice("K, γ or μ is set, and holds for every step.", "Use the defaults".to_owned(), Box::new(clear_overrides)))}
                <div class="onward">
                    <button hidden=move || get_next_step().is_none() on:click=open_next_step>
                        {move || get_next_step().map(|next| format!("Next: {} →", get_name_and_html(next).0))}
                    </button>
                    <CopyLink label="Link to this step" id="copy-step-link" />
                </div>
            </div>
            <div class="stack">{move || render_charts(step.get(), state)}</div>
        </section>
    }
}

/// Lists the settings that `step` shows fields for.
fn list_settings(step: LessonStep) -> &'static [Setting] {
    match step {
        LessonStep::Counts | LessonStep::Spectrum | LessonStep::Series => &[],
        LessonStep::Euler => &[Setting::Terms],
        LessonStep::Lp | LessonStep::Cone | LessonStep::Grid => &[Setting::Terms, Setting::Gamma],
        LessonStep::Qp => &[Setting::Mu, Setting::Terms, Setting::Gamma],
    }
}

fn render_charts(step: LessonStep, state: State) -> Vec<AnyView> {
    match step {
        LessonStep::Counts => {
            let draw = move |width| Some(chart::draw_kernels(state.get_point()?.t, width));
            vec![render_chart(artifact::KERNELS, draw)]
        }
        LessonStep::Spectrum => vec![model::render_spectrum_chart(state)],
        LessonStep::Series => vec![render_series_chart(state)],
        LessonStep::Euler => {
            let draw = move |width| {
                Some(chart::draw_series_weights(&*state.get_point()?, width).unwrap_or_default())
            };
            vec![render_chart(artifact::WEIGHTS, draw), render_series_chart(state)]
        }
        LessonStep::Lp => {
            let draw = move |width| Some(chart::draw_extremal_measures(&*model::get_models(state)?, width));
            vec![render_chart(artifact::EXTREMAL_MEASURES, draw), render_curves_chart(state)]
        }
        LessonStep::Cone => {
            [bounds::render_feasibility(state)].into_iter().chain(bounds::render_cone_charts(state)).collect()
        }
        LessonStep::Qp => bounds::render_qp_charts(state),
        LessonStep::Grid => vec![render_chart(artifact::GRIDS, move |width| {
            let sensitivity = select_analysis!(state, Slot::GridSensitivity, GridSensitivity(Some(sensitivity)) => sensitivity)?;
            Some(chart::draw_grid_sensitivity(&sensitivity, state.get_entity_kind(), width))
        })],
    }
}
