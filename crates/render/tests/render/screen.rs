//! Tests the JSON report and the methods paragraph of the page's results.

use serde_json::{Value, json};
use unseen_engine::diversity::{Estimator, Level, Standardization};
use unseen_engine::rate::Intervals;
use unseen_engine::{
    DiversityOptions, Effort, EntityKind, EstimateDetail, Grouping, Method, PositiveNumber, Query,
    QueryResult, Sample, Session, Settings, Spectrum, input,
};
use unseen_render::citation::format_screen_methods_paragraph;
use unseen_render::json::format_screen_json;
use unseen_render::screen::ScreenResults;

fn build_sample(scale: u64) -> Sample {
    let rows = [(1, 30 * scale), (2, 11 * scale), (3, 6 * scale), (5, 4 * scale), (12, scale)];
    Sample::unordered(Spectrum::new(rows, None, None).unwrap(), EntityKind::Species)
}

fn build_session() -> Session {
    let separate =
        [("north", 1), ("south", 2)].map(|(name, scale)| (name.to_owned(), Some(build_sample(scale))));
    Session::from_samples(build_sample(3), separate.into())
}

fn get_effort() -> Effort {
    Effort::new(2.5).unwrap()
}

fn run_query(session: &Session, query: &Query, grouping: Grouping) -> QueryResult {
    session.run(query, Settings::default(), grouping).unwrap()
}

fn run_forecast(session: &Session, grouping: Grouping) -> QueryResult {
    let (efforts, methods) = (vec![get_effort()], vec![Method::Forecast]);
    run_query(session, &Query::Estimate { efforts, methods, detail: EstimateDetail::None }, grouping)
}

fn export_screen(results: &ScreenResults) -> (Value, String) {
    (serde_json::from_str(&format_screen_json(results)).unwrap(), format_screen_methods_paragraph(results))
}

/// Exports the pooled sample of [`build_session`] with `queries` as the open view.
fn export_view(queries: &[(Query, Grouping)]) -> (Value, String) {
    let session = build_session();
    let view: Vec<_> =
        queries.iter().map(|(query, grouping)| run_query(&session, query, *grouping)).collect();
    let [answer, each] =
        [Grouping::Pooled, Grouping::PerSample].map(|grouping| run_forecast(&session, grouping));
    export_screen(&ScreenResults {
        answer: &answer,
        view: &view,
        each_sample: Some(&each),
        total_sample_count: 2,
    })
}

fn list_sample_fields(document: &Value, key: &str) -> Value {
    document["samples"].as_array().unwrap().iter().map(|sample| sample[key].clone()).collect()
}

#[test]
fn pooled_answer_precedes_every_sample() {
    let (document, paragraph) = export_view(&[]);
    assert_eq!(list_sample_fields(&document, "name"), json!(["pooled", "north", "south"]));
    assert_eq!(list_sample_fields(&document, "shown"), json!([true, null, null]));
    assert_eq!(list_sample_fields(&document, "pooled"), json!([2, null, null]));
    assert_eq!(document["samples"][2]["methods"]["forecast"][0]["t"], 2.5);
    assert_eq!([&document["version"], &document["seed"]], [&json!(env!("CARGO_PKG_VERSION")), &json!(0)]);
    assert!(document.get("omitted_samples").is_none());
    assert!(
        paragraph.contains("pooled from 2 samples")
            && paragraph.contains("At t = 2.5, we computed the forecast.")
    );
}

#[test]
fn chosen_sample_is_listed_once_and_omitted_samples_are_counted() {
    let each = run_forecast(&build_session(), Grouping::PerSample);
    let answer = QueryResult { per_sample: vec![each.per_sample[1].clone()], ..each.clone() };
    let (document, paragraph) = export_screen(&ScreenResults {
        answer: &answer,
        view: &[],
        each_sample: Some(&each),
        total_sample_count: 7,
    });
    assert_eq!(list_sample_fields(&document, "name"), json!(["south", "north"]));
    assert_eq!(list_sample_fields(&document, "pooled"), json!([null, null]));
    assert_eq!(document["samples"][0]["methods"]["forecast"].as_array().unwrap().len(), 1);
    assert_eq!(document["omitted_samples"], 5);
    assert!(paragraph.starts_with("The sample “south”") && paragraph.contains("Of the 7 samples, only 2"));
}

#[test]
fn diversity_view_has_chosen_level_curves_and_comparison() {
    let (estimator, standardization) = (Estimator::Forecast, Standardization::Size);
    let level = Level::new(standardization, PositiveNumber::new(77.0).unwrap()).unwrap();
    let default = DiversityOptions { standardization: Some(standardization), ..DiversityOptions::default() };
    let at_level = DiversityOptions { levels: vec![level], ..default.clone() };
    let across =
        DiversityOptions { is_comparison_only: true, baseline: Some("south".to_owned()), ..at_level.clone() };
    let (document, paragraph) = export_view(&[
        (Query::Diversity(default), Grouping::Pooled),
        (Query::Diversity(at_level), Grouping::Pooled),
        (Query::Diversity(across), Grouping::PerSample),
        (Query::DiversityCurve { estimator, standardization }, Grouping::PerSample),
    ]);
    assert_eq!(document["samples"][0]["diversity"]["points"][0]["size"], 77.0);
    let curves = list_sample_fields(&document, "diversity_curve");
    assert!(curves.as_array().unwrap().iter().all(|curve| curve.as_array().unwrap().len() > 10));
    let between = &document["between"][0];
    assert_eq!([&between["level"], &between["differences"][0]["less"]], [&json!(77.0), &json!("south")]);
    assert_eq!(between["samples"][0]["richness"][0]["id"], "chao1");
    assert!(paragraph.contains("at a size of 77.") && paragraph.contains("with “south” at 77 individuals"));
}

#[test]
fn several_analyses_of_one_sample_are_merged() {
    let t = get_effort();
    let queries = [
        Query::Feasibility,
        Query::RegularizationPath { t },
        Query::GridSensitivity { t },
        Query::Repeats { t },
        Query::Rate(Intervals::parse("3 5", "1").unwrap()),
        Query::CompareAtEffort { t },
    ];
    let (document, paragraph) = export_view(&queries.map(|query| (query, Grouping::Pooled)));
    let sample = &document["samples"][0];
    assert!(
        sample["bounds"]["cone"].is_object()
            && sample["repeats"].is_object()
            && sample["comparison"].is_object()
    );
    for list in [&sample["bounds"]["by_mu"], &sample["bounds"]["grids"], &sample["methods"]["qp"]] {
        assert!(!list.as_array().unwrap().is_empty());
    }
    assert_eq!([&sample["bounds"]["t"], &document["rate"]["rate"]], [2.5, 4.0]);
    assert!(paragraph.contains("Poisson interval") && !paragraph.contains("both samples"), "{paragraph}");
}

#[test]
fn forecasts_under_two_sampling_models_have_separate_keys() {
    let text: String =
        (0..2000_u64).map(|index| format!("w{}\n", index * index % 1009 % (9 + index / 7))).collect();
    let sample = input::read(text.as_bytes(), &input::Options::default()).unwrap().sample;
    let session = Session::from_samples(sample, vec![]);
    let answer = run_forecast(&session, Grouping::Pooled);
    let view = [run_query(&session, &Query::Models { t: get_effort() }, Grouping::Pooled)];
    let (document, paragraph) = export_screen(&ScreenResults {
        answer: &answer,
        view: &view,
        each_sample: None,
        total_sample_count: 1,
    });
    let sample = &document["samples"][0];
    assert_eq!(sample["question"], "goes-on");
    for (key, result) in [("methods", &answer), ("same_mix", &view[0])] {
        assert_eq!(
            sample[key]["forecast"][0]["new"],
            result.per_sample[0].report.points[0].prediction().unwrap().new
        );
    }
    assert!(sample.get("pooled").is_none() && paragraph.starts_with("The data ("));
}
