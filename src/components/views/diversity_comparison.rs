//! The diversity of several samples at equal size or equal coverage.

use leptos::prelude::*;
use unseen_js::protocol::MAX_SEPARATE_SAMPLES;
use unseen_render::artifact::{self, Artifact};
use unseen_render::samples::{MAX_PAIRED_SAMPLES, NamedCurve};
use unseen_render::{chart, messages, table};

use crate::components::chart::render_chart;
use crate::components::export::render_csv_button;
use crate::components::table::render_exportable_table;
use crate::components::text::{render_alert, render_footnote};
use crate::components::view_options::render_choice;
use crate::results::Slot;
use crate::state::State;

#[component]
pub fn SampleComparison() -> impl IntoView {
    let state: State = expect_context();
    let order = Memo::new(move |_| state.view_options.read().hill_order);
    let baseline = Memo::new(move |_| {
        state.get_diversity_comparison()?.resolve_baseline(state.view_options.read().baseline_index)
    });
    let names = Memo::new(move |_| {
        state
            .get_diversity_comparison()
            .iter()
            .flat_map(|comparison| &comparison.entries)
            .map(|entry| entry.name.clone())
            .collect::<Vec<_>>()
    });
    let render_results = move || {
        let comparison = state.get_diversity_comparison()?;
        let differences = table::tabulate_pairwise_differences(
            &comparison,
            &comparison.list_pairs(None, MAX_PAIRED_SAMPLES),
        );
        Some(view! {
            <h2 aria-live="polite">{messages::describe_most_diverse_sample(&comparison, order.get(), state.get_entity_kind())}</h2>
            {render_exportable_table(Artifact::new("diversity-by-sample", "The samples").across_samples(), table::tabulate_standardized_diversity(&comparison, &[order.get()], baseline.get()))}
            <div class="saves">"Every pair’s differences:" {render_csv_button(Artifact::new("differences", "Differences").across_samples(), differences)}</div>
        })
    };
    let render_richness = move || {
        let table = table::tabulate_richness_by_sample(&*state.get_diversity_comparison()?);
        Some(render_exportable_table(
            Artifact::new("richness-by-sample", "Richness estimators by sample").across_samples(),
            table,
        ))
    };
    let draw_curves = move |width| {
        let curves: Vec<_> =
            state.results.get(Slot::DiversityCurves)?.per_sample.iter().map(NamedCurve::from).collect();
        Some(chart::draw_sample_curves(
            &curves,
            &*state.get_diversity_comparison()?,
            (order.get(), baseline.get()),
            &*state.get_sample()?,
            width,
        ))
    };
    let draw_estimates = move |width| {
        Some(chart::draw_standardized_diversity(
            &*state.get_diversity_comparison()?,
            (order.get(), baseline.get()),
            &*state.get_sample()?,
            width,
        ))
    };
    let get_error = move || state.results.get_error(Slot::DiversityComparison);
    let is_pending = move || {
        state.results.get(Slot::DiversityComparison).is_none()
            && get_error().is_none()
            && state.is_working.get()
    };
    let is_truncated = move || state.load_summary.read().samples.count > MAX_SEPARATE_SAMPLES;
    view! {
        <section class="card stack several" data-testid="between">
            {render_alert(get_error)}
            {render_footnote(move || is_pending().then(|| "Computing…".to_owned()))}
            <div class="choices">
                {render_choice("Compare", messages::HILL_NUMBER_NAMES.map(str::to_owned).into_iter().enumerate(), move || Some(order.get()), |view_options, index| view_options.hill_order = index)}
                {move || render_choice("Baseline", names.get().into_iter().enumerate(), move || baseline.get(), |view_options, index| view_options.baseline_index = index)}
            </div>
            {render_results}
            <p class="footnote">
                {messages::DIFFERENCES_FOOTNOTE}
                {move || is_truncated().then(|| format!(" These are the first {MAX_SEPARATE_SAMPLES} samples; the command compares them all."))}
            </p>
        </section>
        <div class="charts">
            {render_chart(artifact::SAMPLE_CURVES, draw_curves)}
            {render_chart(artifact::STANDARDIZED_SAMPLES, draw_estimates)}
        </div>
        <details class="card settings several" data-testid="richness-by-sample">
            <summary>"Richness estimators for each sample"</summary>
            {render_richness}
            <p class="footnote">{messages::RICHNESS_FOOTNOTE}</p>
        </details>
    }
}
