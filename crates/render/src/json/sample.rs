//! One sample's entry in the JSON report, merged from the results of all queries on that sample.

use std::collections::BTreeMap;
use std::mem::discriminant;
use std::num::NonZeroU64;

use serde::Serialize;
use unseen_engine::diversity::HillNumbers;
use unseen_engine::input::Format;
use unseen_engine::{AnalysisResult, CensoredTail, Effort, Method, SampleResult, SamplingModel};

use super::analysis::AnalysisEntry;
use super::diversity::HillEntry;
use super::estimate::PointEntry;
use crate::messages::{self, Message};
use crate::points::{has_curves, list_points};
use crate::samples::SampleSelection;

type PointsByMethod = BTreeMap<&'static str, Vec<PointEntry>>;

/// One sample, with each method's estimates.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Sample"))]
pub struct SampleEntry<'a> {
    name: &'a str,
    /// `true` for the sample that the page's answer is about. Absent otherwise.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    shown: Option<bool>,
    /// The number of samples that were added into this one. Absent if it is not pooled.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pooled: Option<usize>,
    format: Format,
    /// Excludes optical duplicates.
    individuals: u64,
    /// Absent if 0. Efforts and sizes include these.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    optical_duplicates: Option<NonZeroU64>,
    types: u64,
    singletons: u64,
    /// Pairs of x and the number of types that were seen exactly x times.
    spectrum: &'a [(u64, u64)],
    tail: Option<CensoredTail>,
    units: Option<u64>,
    /// The slope of ln(types) against ln(size) along the accumulation curve. Only a sample of words has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    heaps_exponent: Option<f64>,
    notes: Vec<Message>,
    question: SamplingModel,
    /// A point for each t, in the order requested.
    #[cfg_attr(feature = "typescript", ts(as = "BTreeMap<unseen_engine::Method, Vec<PointEntry>>"))]
    methods: PointsByMethod,
    /// The forecast and the LP for more of the same mix, if an analysis uses them and `question` is another.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[cfg_attr(
        feature = "typescript",
        ts(as = "Option<BTreeMap<unseen_engine::Method, Vec<PointEntry>>>", optional)
    )]
    same_mix: PointsByMethod,
    /// The points of the page's chart over t.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[cfg_attr(feature = "typescript", ts(skip))]
    curves: PointsByMethod,
}

/// Writes the JSON object of the sample that all of `results` are about. `results` must not be empty.
pub fn format_sample(results: &[&SampleResult], selection: SampleSelection, is_shown: bool) -> String {
    let (SampleResult { name, format, report, .. }, spectrum) =
        (results[0], &results[0].report.sample.spectrum);
    let mut notes = vec![];
    for note in results.iter().flat_map(|result| messages::list_notes(result)) {
        if !notes.contains(&note) {
            notes.push(note);
        }
    }
    let (curve_results, mut point_results): (Vec<_>, Vec<_>) =
        results[1..].iter().partition(|result| has_curves(result));
    point_results.insert(0, results[0]);
    let ([methods, same_mix], [curves, _]) = (merge_points(&point_results), merge_points(&curve_results));
    let entry = SampleEntry {
        name,
        shown: is_shown.then_some(true),
        pooled: if let SampleSelection::Pooled(sample_count) = selection { Some(sample_count) } else { None },
        format: *format,
        individuals: spectrum.individuals(),
        optical_duplicates: NonZeroU64::new(report.sample.optical_duplicates),
        types: spectrum.types(),
        singletons: spectrum.get_count(1),
        spectrum: spectrum.rows(),
        tail: spectrum.tail(),
        units: spectrum.units(),
        heaps_exponent: report.heaps_exponent,
        notes,
        question: report.sampling_model,
        methods,
        same_mix,
        curves,
    };
    // serde cannot flatten a list, so each analysis, an object with one member, is appended as text.
    let mut json = serde_json::to_string(&entry).expect("every map key is a string");
    for analysis in merge_analyses(results) {
        json.pop();
        json.push(',');
        json += &serde_json::to_string(&analysis).expect("every map key is a string")[1..];
    }
    json
}

/// Returns the estimates under the sampling model of the first result, and those under the other model. A later
/// result adds only the estimates that the earlier ones lack.
fn merge_points(results: &[&SampleResult]) -> [PointsByMethod; 2] {
    let points = results.iter().flat_map(|result| list_points(result));
    let (mut maps, mut keys) = ([PointsByMethod::new(), PointsByMethod::new()], vec![]);
    for (point_index, point) in points.enumerate() {
        for &(method, outcome) in &point.outcomes {
            let has_other_model = matches!(method, Method::Forecast | Method::Lp)
                && point.sampling_model != results[0].report.sampling_model;
            let key = (method, point.t, has_other_model);
            // The first result keeps a point for each requested t, even if one is repeated.
            if point_index < results[0].report.points.len() || !keys.contains(&key) {
                keys.push(key);
                let entries = maps[usize::from(has_other_model)].entry(method.id()).or_default();
                entries.push(PointEntry::new(point.t, outcome).with_more(point.more));
            }
        }
    }
    maps
}

/// Lists one entry for each kind of analysis in `results`. Of two of a kind, the later is kept.
fn merge_analyses<'a>(results: &[&'a SampleResult]) -> Vec<AnalysisEntry<'a>> {
    let report = &results[0].report;
    let analyses: Vec<&AnalysisResult> =
        results.iter().filter_map(|result| result.analysis.as_ref()).collect();
    let convert_curve = |points: &[HillNumbers]| {
        let size = report.sample.total_size() as f64;
        AnalysisEntry::DiversityCurve(points.iter().map(|point| HillEntry::new(point, size)).collect())
    };
    let mut entries: Vec<AnalysisEntry> = vec![];
    for (index, &analysis) in analyses.iter().enumerate() {
        let is_superseded =
            analyses[index + 1..].iter().any(|&later| discriminant(later) == discriminant(analysis));
        let entry = match analysis {
            // The later result is at the chosen level, and this one has the curve.
            AnalysisResult::Diversity(Ok(diversity)) if is_superseded => {
                Some(convert_curve(&diversity.list_defined_points()))
            }
            AnalysisResult::DiversityCurve(points) => Some(convert_curve(points)),
            _ => AnalysisEntry::new(analysis, &report.sample),
        };
        let t = report.points.first().map_or(Effort::ONE, |point| point.t);
        if let Some(entry) = entry.or_else(|| merge_bounds(&analyses[..=index], t)) {
            entries.retain(|earlier| discriminant(earlier) != discriminant(&entry));
            entries.push(entry);
        }
    }
    entries
}

/// Joins the parts of `bounds`, which the page queries separately. Returns `None` if `analyses` has no such part.
fn merge_bounds<'a>(analyses: &[&'a AnalysisResult], t: Effort) -> Option<AnalysisEntry<'a>> {
    let (mut cone, mut path, mut grids) = (None, None, None);
    for analysis in analyses {
        match analysis {
            AnalysisResult::Feasibility(feasibility) => cone = feasibility.as_ref(),
            AnalysisResult::RegularizationPath(regularization_path) => path = Some(regularization_path),
            AnalysisResult::GridSensitivity(sensitivity) => grids = sensitivity.as_ref(),
            _ => {}
        }
    }
    (cone.is_some() || path.is_some() || grids.is_some()).then(|| AnalysisEntry::Bounds {
        t: t.into(),
        cone,
        tuning: path.and_then(|path| path.tuning.as_ref()),
        by_mu: path.map_or(&[], |path| &path.path),
        grids: grids.map_or(&[], |sensitivity| &sensitivity.grids),
    })
}
