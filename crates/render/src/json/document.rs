//! The top level of the JSON report.

use std::num::NonZeroUsize;
use std::slice;

use serde::Serialize;
use unseen_engine::rate::Rate;
use unseen_engine::{Gamma, Mu, QueryResult, TermCount};

use super::diversity::DiversityComparisonEntry;
use super::sample::format_sample;
use crate::samples::SampleSelection;
use crate::screen::ScreenResults;

const SCHEMA_VERSION: u32 = 1;

/// The JSON report.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Document<'a> {
    schema: u32,
    /// The version of Unseen.
    version: &'static str,
    seed: u32,
    /// K, if it was set.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    terms: Option<usize>,
    /// γ, if it was set.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    gamma: Option<f64>,
    /// μ, if it was set.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    mu: Option<f64>,
    /// In the page's report, the number of samples in the data that were not analysed separately. Absent if 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    omitted_samples: Option<NonZeroUsize>,
    // Each item is already JSON, which `format_document` inserts.
    #[serde(skip_serializing)]
    #[cfg_attr(feature = "typescript", ts(as = "Vec<super::sample::SampleEntry<'a>>"))]
    samples: Vec<String>,
    /// The rate of counts over intervals, which belong to no sample.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    rate: Option<Rate>,
    /// The diversity of several samples, with an entry for each level.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    between: Option<Vec<DiversityComparisonEntry<'a>>>,
}

/// Writes `result` as one line of JSON.
pub fn format_json(result: &QueryResult) -> String {
    let samples = result.per_sample.iter().map(|sample| {
        format_sample(&[sample], SampleSelection::from_warnings(slice::from_ref(sample), false), false)
    });
    format_document(&[result], samples.collect(), 0)
}

/// Writes all that the page displays as one line of JSON. The shown sample is the first of `samples`.
pub fn format_screen_json(results: &ScreenResults) -> String {
    let groups = results.group_by_sample();
    let samples = groups.iter().enumerate().map(|(index, group)| {
        let selection = if index == 0 { results.resolve_selection() } else { SampleSelection::All };
        format_sample(group, selection, index == 0)
    });
    format_document(&results.list_results(), samples.collect(), results.count_omitted_samples())
}

/// The settings are those of the first of `results`.
fn format_document(results: &[&QueryResult], samples: Vec<String>, omitted_count: usize) -> String {
    let between =
        results.iter().rev().find_map(|result| result.across_samples.as_ref()).map(|across_samples| {
            let comparisons = across_samples.comparisons.iter();
            comparisons
                .map(|comparison| DiversityComparisonEntry::new(comparison, across_samples.baseline))
                .collect()
        });
    let settings = results[0].settings;
    let document = Document {
        schema: SCHEMA_VERSION,
        version: env!("CARGO_PKG_VERSION"),
        seed: settings.seed.get(),
        terms: settings.terms.map(TermCount::get),
        gamma: settings.gamma.map(Gamma::get),
        mu: settings.mu.map(Mu::get),
        omitted_samples: NonZeroUsize::new(omitted_count),
        samples,
        rate: results.iter().find_map(|result| result.rate),
        between,
    };
    let json = serde_json::to_string(&document).expect("every map key is a string");
    format!("{},\"samples\":[{}]}}", json.trim_suffix('}'), document.samples.join(","))
}
