//! Coverage, Hill numbers and richness estimators.

use leptos::prelude::*;
use unseen_engine::diversity::{Estimator, Standardization};
use unseen_render::artifact::{self, Artifact};
use unseen_render::examples::LabeledExample;
use unseen_render::link::ViewOptions;
use unseen_render::{chart, messages, number, table};

use super::diversity_comparison::SampleComparison;
use crate::components::answer::describe_displayed_sample;
use crate::components::chart::render_chart;
use crate::components::examples::render_example_notice;
use crate::components::table::render_exportable_table;
use crate::components::text::render_alert;
use crate::components::view_options::{render_choice, render_number_choice};
use crate::queries::{get_level, get_standardization};
use crate::results::{Slot, select_analysis};
use crate::state::State;

const SEVERAL_SAMPLES_HINT: &str =
    "To compare samples, give a table with a column for each, open several files, or choose all sheets.";

#[component]
pub fn DiversityView() -> impl IntoView {
    let state: State = expect_context();
    let has_several_samples = Memo::new(move |_| state.has_several_samples());
    view! {
        <section class="card stack" aria-label="How diversity is measured" data-testid="diversity-options">
            {render_controls(state)}
            {render_alert(move || get_level(state).err().map(|error| error.to_string()))}
        </section>
        {move || has_several_samples.get().then(SampleComparison)}
        <SampleDiversity />
        {move || (!has_several_samples.get()).then(|| render_example_notice(SEVERAL_SAMPLES_HINT, LabeledExample::ThreeSites))}
    }
}

fn render_controls(state: State) -> impl IntoView {
    let level_placeholder = Signal::derive(move || {
        let level = state.get_diversity_comparison().map(|comparison| comparison.level);
        match (level.map(|level| (level.standardization(), level.value())), get_standardization(state)) {
            (Some((Standardization::Size, size)), _) => number::format_number(size),
            (Some((Standardization::Coverage, coverage)), _) => number::format_exact_percent(coverage),
            (None, Standardization::Size) => "any size".to_owned(),
            (None, Standardization::Coverage) => "such as 95%".to_owned(),
        }
    });
    let standardizations =
        Standardization::ALL.map(|standardization| (standardization, standardization.id().to_owned()));
    let set_standardization = |view_options: &mut ViewOptions, selected| {
        (view_options.standardization, view_options.level) = (Some(selected), None)
    };
    let estimators =
        Estimator::ALL.map(|estimator| (estimator, messages::get_estimator_name(estimator).to_owned()));
    view! {
        <div class="choices">
            {render_choice("Measure by", standardizations, move || Some(get_standardization(state)), set_standardization)}
            {render_number_choice("level", "At the level", level_placeholder, |view_options| &mut view_options.level)}
            {render_choice("Extrapolate with", estimators, move || Some(state.view_options.read().estimator), |view_options, estimator| view_options.estimator = estimator)}
        </div>
    }
}

/// The diversity of the pooled or the selected sample.
#[component]
fn SampleDiversity() -> impl IntoView {
    let state: State = expect_context();
    let get_diversity =
        move || select_analysis!(state, Slot::Diversity, Diversity(Ok(diversity)) => &**diversity);
    let get_at_level = move || select_analysis!(state, Slot::DiversityAtLevel, Diversity(Ok(diversity)) => diversity.points.first()?);
    let known_orders =
        Memo::new(move |_| Some(get_diversity()?.observed.orders.map(|estimate| estimate.is_some())));
    let render_heading =
        move || describe_displayed_sample(state).map(|text| view! { <h2 class="part">{text}</h2> });
    let get_error = move || {
        let reason = select_analysis!(state, Slot::Diversity, Diversity(Err(reason)) => reason);
        reason.as_deref().copied().or_else(|| get_at_level()?.err()).map(messages::describe_undefined_reason)
    };
    let render_footnotes = |lines: Vec<String>| {
        lines.into_iter().map(|line| view! { <p class="footnote">{line}</p> }).collect_view()
    };
    let render_overview = move || {
        let (diversity, report) = (get_diversity()?, state.get_report()?);
        let at_level = get_at_level().and_then(|hill_numbers| hill_numbers.ok());
        Some(view! {
            <h2 aria-live="polite">{messages::describe_coverage(&diversity, &report.sample)}</h2>
            {render_exportable_table(Artifact::new("overview", "Diversity"), table::tabulate_diversity_overview(&diversity, at_level.as_ref()))}
            {render_footnotes(messages::list_diversity_footnotes(&diversity, &report.sample, report.sampling_model))}
        })
    };
    let render_charts = move || {
        let is_known = known_orders.get()?;
        let render_order = |q: usize| {
            let draw = move |width| {
                Some(chart::draw_hill_numbers(&*get_diversity()?, q, &*state.get_sample()?, width))
            };
            render_chart(artifact::HILL_NUMBERS[q], draw)
        };
        let coverage = render_chart(artifact::COVERAGE, move |width| {
            Some(chart::draw_coverage(&*get_diversity()?, &*state.get_sample()?, width))
        });
        Some(
            [render_order(0), coverage]
                .into_iter()
                .chain((1..3).filter(|&q| is_known[q]).map(render_order))
                .collect_view(),
        )
    };
    let render_richness = move || {
        let diversity = get_diversity()?;
        Some(view! {
            <section class="card stack" data-testid="richness">
                <h2>{format!("At least how many {} are there in all?", messages::get_terminology(state.get_entity_kind()).type_names[1])}</h2>
                {render_exportable_table(Artifact::new("richness", "Richness estimators"), table::tabulate_richness(&diversity))}
                {render_footnotes(messages::list_richness_footnotes(&diversity))}
            </section>
        })
    };
    view! {
        {render_heading}
        <section class="card stack" data-testid="diversity">{render_alert(get_error)} {render_overview}</section>
        <div class="charts">{render_charts}</div>
        {render_richness}
    }
}
