//! The sentences about the methods that estimate new types.

use unseen_engine::{AnalysisResult, EntityKind, Method, Outcome, Point, QueryResult, SamplingModel};

use crate::messages::{describe_method_settings, get_terminology};
use crate::number::{format_decimals, format_effort_value};
use crate::points::{has_curves, list_points};

/// The methods on which the described results depend, each with the sampling model under which it ran.
#[derive(Default)]
pub struct MethodUsage(Vec<(Method, SamplingModel)>);

impl MethodUsage {
    pub fn insert(&mut self, method: Method, sampling_model: SamplingModel) {
        if !self.0.contains(&(method, sampling_model)) {
            self.0.push((method, sampling_model));
        }
    }

    pub fn contains(&self, method: Method) -> bool {
        self.0.iter().any(|&(used, _)| used == method)
    }
}

/// Joins the distinct `items` as in `a, b and c`. Returns `None` if there are none.
pub fn join_items(items: &[String]) -> Option<String> {
    let mut distinct: Vec<&str> = vec![];
    for item in items {
        if !distinct.contains(&item.as_str()) {
            distinct.push(item);
        }
    }
    Some(match distinct.split_last()? {
        (last, []) => (*last).to_owned(),
        (last, others) => format!("{} and {last}", others.join(", ")),
    })
}

/// Returns whether `method` has a value at `point`. At t = ∞ the forecast's value is the LP's.
pub fn has_value(point: &Point, method: Method) -> bool {
    point.outcomes.iter().any(|&(evaluated, outcome)| match outcome {
        Outcome::Infeasible { .. } | Outcome::Diverges(_) | Outcome::Undefined(_) => false,
        Outcome::Bounds(_) => method == Method::Lp,
        _ => method == evaluated,
    })
}

/// Names `method` in a noun phrase, with its citation.
pub fn cite_method(method: Method) -> &'static str {
    match method {
        Method::Forecast => "the forecast",
        Method::Lp => "linear-programming bounds (Efron & Thisted 1976)",
        Method::Qp => "a range by quadratic programming",
        Method::Euler => "Euler’s transform of the series (Efron & Thisted 1976)",
        Method::GoodToulmin => "the Good–Toulmin series (Good & Toulmin 1956)",
        Method::Smoothed => "the smoothed Good–Toulmin series (Orlitsky et al. 2016)",
        Method::Chao => "Chao’s extrapolation (Chao et al. 2014)",
        Method::NegativeBinomial => "the negative binomial model (Fisher et al. 1943)",
        Method::Discrete => "a discrete mixture fitted by maximum likelihood",
    }
}

/// Describes the model of the forecast, or returns `None` if no result depends on it.
pub fn describe_forecast_model(usage: &MethodUsage, entity_kind: EntityKind) -> Option<String> {
    let terminology = get_terminology(entity_kind);
    let describe_fit = |&(method, sampling_model): &(Method, SamplingModel)| {
        (method == Method::Forecast).then(|| match sampling_model {
            SamplingModel::Sequential => format!(
                "the numbers of consecutive blocks in which they occur, assuming that {}",
                terminology.sequential_clause
            ),
            SamplingModel::Iid => {
                "their frequency counts, for further random sampling of the same population".to_owned()
            }
        })
    };
    let fits: Vec<String> = usage.0.iter().filter_map(describe_fit).collect();
    (!fits.is_empty()).then(|| {
        format!(
            "New {} were forecast, with 95% ranges, under the Poisson mixture model (Efron & Thisted 1976), averaging smooth distributions of their rates by their evidence. These were fitted to {}.",
            terminology.type_names[1],
            fits.join(", and separately to ")
        )
    })
}

/// Lists the points of all samples in `result`, including those of their charts.
fn list_all_points(result: &QueryResult) -> Vec<Point> {
    let mut points = vec![];
    for sample in &result.per_sample {
        points.extend(list_points(sample));
        if let Some(AnalysisResult::Charts { point, .. }) = &sample.analysis {
            points.push(point.clone());
        }
    }
    points
}

/// States each method with the efforts at which it has a value, and adds it to `usage`.
pub fn describe_estimates(results: &[&QueryResult], usage: &mut MethodUsage) -> Vec<String> {
    let (curve_results, mut point_results): (Vec<&QueryResult>, Vec<_>) =
        results[1..].iter().partition(|result| result.per_sample.iter().any(has_curves));
    point_results.insert(0, results[0]);
    let results = point_results;
    let points: Vec<Point> = results.iter().flat_map(|result| list_all_points(result)).collect();
    let mut methods_by_efforts: Vec<(String, Vec<String>)> = vec![];
    for method in Method::ALL {
        let mut efforts = vec![];
        for point in points.iter().filter(|point| has_value(point, method)) {
            usage.insert(method, point.sampling_model);
            efforts.push(format_effort_value(point.t));
        }
        let (Some(efforts), name) = (join_items(&efforts), cite_method(method).to_owned()) else { continue };
        match methods_by_efforts.iter_mut().find(|(key, _)| *key == efforts) {
            Some((_, names)) => names.push(name),
            None => methods_by_efforts.push((efforts, vec![name])),
        }
    }
    let mut sentences: Vec<String> = methods_by_efforts
        .iter()
        .filter_map(|(efforts, names)| Some(format!("At t = {efforts}, we computed {}.", join_items(names)?)))
        .collect();
    sentences.extend(curve_results.iter().filter_map(|result| {
        let points = &result.per_sample.first()?.report.points;
        let [first, last] = [points.first()?, points.last()?].map(|point| format_effort_value(point.t));
        Some(format!("Their curves were drawn for t from {first} to {last}."))
    }));

    // The resolved defaults differ from sample to sample.
    let single_results = results.iter().filter(|result| result.per_sample.len() == 1);
    let points: Vec<Point> = single_results.flat_map(|result| list_all_points(result)).collect();
    for method in Method::ALL {
        sentences.extend(points.iter().find_map(|point| match point.get_outcome(method)? {
            Outcome::Infeasible { gamma, terms, .. } => {
                usage.insert(Method::Lp, point.sampling_model);
                Some(format!(
                    "The LP (Efron & Thisted 1976) was infeasible at K = {terms} and γ = {}.",
                    format_decimals(gamma, 2)
                ))
            }
            // The LP's own outcome has the same settings as the forecast's at t = ∞.
            _ if method == Method::Forecast && point.get_outcome(Method::Lp).is_some() => None,
            _ => describe_method_settings(point, method),
        }));
    }
    sentences
}
