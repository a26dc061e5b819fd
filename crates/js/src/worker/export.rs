//! Renders the files of the page's Export menu.

use crate::protocol::{Export, ExportFormat, QueryContext};
use unseen_render::citation::format_screen_methods_paragraph;
use unseen_render::export::format_extrapolation;
use unseen_render::json::format_screen_json;
use unseen_render::screen::ScreenResults;
use web_sys::Blob;

use super::dataset::Dataset;

/// Runs the queries of `export`, and renders their results.
///
/// # Errors
///
/// Returns the error message if [`Export::answer`] fails.
pub fn render_export(
    export: &Export,
    context: &QueryContext,
    dataset: &mut Dataset,
    new_sample: Option<&Blob>,
) -> Result<String, String> {
    let mut run_query = |query| dataset.run_query(query, context, new_sample);
    let answer = run_query(&export.answer)?;
    let each_sample = export.each_sample.as_ref().and_then(|query| run_query(query).ok());
    let mut view: Vec<_> = export.view.iter().flat_map(run_query).collect();
    for across_samples in view.iter_mut().flat_map(|result| &mut result.across_samples) {
        across_samples.baseline = across_samples.comparisons[0].resolve_baseline(export.baseline_index);
    }
    let results = ScreenResults {
        answer: &answer,
        view: &view,
        each_sample: each_sample.as_ref(),
        total_sample_count: export.sample_count,
    };
    Ok(match export.format {
        ExportFormat::JsonReport => format_screen_json(&results),
        ExportFormat::MethodsParagraph => format_screen_methods_paragraph(&results),
        ExportFormat::Extrapolation => format_extrapolation(&answer).unwrap_or_default(),
    })
}
