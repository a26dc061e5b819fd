//! The effort that a target needs.

use leptos::prelude::*;
use unseen_engine::plan::{Goal, Plan};
use unseen_engine::{Effort, EffortUnits};
use unseen_render::artifact::{self, Artifact};
use unseen_render::link::ViewOptions;
use unseen_render::{chart, messages, number, table};

use crate::components::chart::render_chart;
use crate::components::export::render_csv_button;
use crate::components::text::render_alert;
use crate::components::view_options::{render_choice, render_number_choice};
use crate::queries::get_target;
use crate::results::{ResultRef, Slot, select_analysis};
use crate::state::State;
use crate::url_state::UrlStateRef;

const MAX_UNIT_NAME_LENGTH: usize = 40;

fn get_plan(state: State) -> Option<ResultRef<Plan>> {
    select_analysis!(state, Slot::Plan, Plan(Ok(plan), _) => plan)
}

fn get_effort_units(state: State) -> Option<ResultRef<EffortUnits>> {
    select_analysis!(state, Slot::Plan, Plan(_, units) => units)
}

#[component]
pub fn PlanView() -> impl IntoView {
    let (state, url_state): (State, UrlStateRef) = (expect_context(), expect_context());
    let get_error = move || match get_target(state) {
        Err(error) => Some(error.to_string()),
        Ok(_) => select_analysis!(state, Slot::Plan, Plan(Err(reason), _) => reason)
            .map(|reason| messages::describe_undefined_reason(*reason)),
    };
    let render_answer = move || {
        let (plan, sample, units) = (get_plan(state)?, state.get_sample()?, get_effort_units(state)?);
        let answer = messages::describe_plan(&plan, &sample, &units);
        // With five significant digits, the forecast at this t equals the target to the displayed precision.
        let t = format!("{:.4e}", plan.effort.value).parse::<Effort>().ok().filter(|t| t.get().is_normal());
        let move_slider = move |_| {
            t.iter().for_each(|&t| state.t.set(t));
            url_state.push_settings();
        };
        Some(view! {
            <p class="answer" data-testid="plan-answer">{answer.prefix} <strong>{answer.value}</strong> {answer.suffix}</p>
            <p class="footnote">{answer.explanation}</p>
            <div class="saves">
                <button class="chip" hidden=t.is_none() on:click=move_slider>"Move the slider there"</button>
                {render_csv_button(Artifact::new("plan", "The plan"), table::tabulate_plan(&plan, &sample, &units))}
            </div>
        })
    };
    let draw_chart = move |width| {
        Some(chart::draw_plan(&*get_plan(state)?, &*state.get_sample()?, &*get_effort_units(state)?, width))
    };
    view! {
        <section class="card stack" data-testid="plan">
            <h2>"How much more do you need?"</h2>
            {render_controls(state)}
            {render_alert(get_error)}
            <div class="stack" role="status">{render_answer}</div>
        </section>
        <div hidden=move || get_plan(state).is_none()>
            {render_chart(artifact::PLAN, draw_chart)}
        </div>
    }
}

fn render_controls(state: State) -> impl IntoView {
    let url_state: UrlStateRef = expect_context();
    let entity_kind = Memo::new(move |_| state.get_entity_kind());
    let render_goal_menu = move || {
        let names = Goal::ALL.map(|goal| (goal, messages::get_goal_name(goal, entity_kind.get())));
        // A target means something else for another goal.
        let set_goal =
            |view_options: &mut ViewOptions, goal| (view_options.goal, view_options.target) = (goal, None);
        render_choice("Goal", names, move || Some(state.view_options.read().goal), set_goal)
    };
    let target_placeholder =
        Signal::derive(move || match get_plan(state).map(|plan| (plan.goal, plan.target)) {
            Some((Goal::Coverage, coverage)) => number::format_exact_percent(coverage),
            Some((Goal::Yield, rate @ ..1.0)) => format!("1/{}", number::format_decimals(1.0 / rate, 2)),
            other => other.map(|(_, target)| number::format_decimals(target, 2)).unwrap_or_default(),
        });
    let size_placeholder = Signal::derive(move || {
        state.get_sample().map(|sample| number::format_count(sample.total_size())).unwrap_or_default()
    });
    let get_default_unit_name = move || {
        state
            .get_sample()
            .map(|sample| messages::get_unit_names(&EffortUnits::default(), &sample)[1].to_owned())
    };
    view! {
        <div class="choices">
            {render_goal_menu}
            {render_number_choice("target", "Target", target_placeholder, |view_options| &mut view_options.target)}
            {render_number_choice("times", "Times seen, at least", Signal::stored("1".to_owned()), |view_options| &mut view_options.min_frequency)}
            <label>
                <span>"Unit of effort"</span>
                <input
                    class="number"
                    type="text"
                    maxlength=MAX_UNIT_NAME_LENGTH
                    placeholder=get_default_unit_name
                    prop:value=state.view_inputs.unit_name
                    on:input=move |event| state.view_inputs.unit_name.set(event_target_value(&event))
                    on:change=move |_| url_state.remove_view_inputs()
                />
            </label>
            {render_number_choice("so-far", "Units so far", size_placeholder, |view_options| &mut view_options.spent_count)}
            {render_number_choice("cost", "Cost of each", Signal::stored("optional".to_owned()), |view_options| &mut view_options.unit_cost)}
        </div>
    }
}
