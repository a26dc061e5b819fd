//! Lays out a result as text.

mod body;
mod sample;
mod samples;
mod table;

use unseen_engine::input::{Preview, Reading};
use unseen_engine::{QueryResult, SampleResult};
use unseen_render::messages;
use unseen_render::table::tabulate_preview;

use body::wrap_lines;
use sample::format_sample;
use samples::{format_comparisons, format_estimates};
use table::format_table;

/// Formats `result`, below the first rows of `preview` if there is one. `readings` has an item for each sample.
pub fn format_result(result: &QueryResult, readings: &[&Reading], preview: Option<&Preview>) -> String {
    if let Some(rate) = &result.rate {
        return wrap_lines(messages::describe_rate(rate));
    }
    let text = format_samples(result, readings);
    match preview.map(|preview| tabulate_preview(&readings[0].schema, preview)) {
        Some(first_rows) if !first_rows.rows.is_empty() => format!("{}\n{text}", format_table(&first_rows)),
        _ => text,
    }
}

fn format_samples(result: &QueryResult, readings: &[&Reading]) -> String {
    let QueryResult { per_sample, methods, .. } = result;
    match (&per_sample[..], &result.across_samples) {
        (_, Some(across_samples)) => format_comparisons(per_sample, readings, across_samples),
        ([sample], None) => format_sample(sample, &readings[0].schema, methods),
        ([SampleResult { analysis: None, .. }, ..], None) => format_estimates(per_sample, readings, methods),
        _ => {
            let format_section = |(sample, reading): (&SampleResult, &&Reading)| {
                format!("== {} ==\n{}", sample.name, format_sample(sample, &reading.schema, methods))
            };
            per_sample.iter().zip(readings).map(format_section).collect::<Vec<_>>().join("\n\n")
        }
    }
}
