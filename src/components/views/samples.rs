//! The totals and the forecast of each separate sample.

use leptos::prelude::*;
use unseen_engine::QueryResult;
use unseen_js::protocol::MAX_SEPARATE_SAMPLES;
use unseen_render::artifact::Artifact;
use unseen_render::table::{self, SampleRow, Table};

use crate::components::table::render_exportable_table;
use crate::components::text::render_alert;
use crate::results::Slot;
use crate::state::State;

#[component]
pub fn SamplesView() -> impl IntoView {
    let state: State = expect_context();
    let is_truncated = move || state.load_summary.read().samples.count > MAX_SEPARATE_SAMPLES;
    view! {
        <section class="card stack several samples" data-testid="each-sample">
            <h2>"Each sample’s forecast"</h2>
            {render_alert(move || state.results.get_error(Slot::Samples))}
            {move || Some(render_exportable_table(Artifact::new("each-sample", "Each sample").at_effort().across_samples(), tabulate_samples(&*state.results.get(Slot::Samples)?)))}
            <p class="footnote">
                "Each forecast comes with its 95% range. Choose a sample beside your data to see all of its answer."
                {move || is_truncated().then(|| format!(" These are the first {MAX_SEPARATE_SAMPLES}; the command gives them all."))}
            </p>
        </section>
    }
}

fn tabulate_samples(result: &QueryResult) -> Table {
    let rows = result.per_sample.iter().map(|sample| SampleRow {
        name: &sample.name,
        sample: &sample.report.sample,
        points: &sample.report.points,
    });
    table::tabulate_sample_summaries(&rows.collect::<Vec<_>>())
}
