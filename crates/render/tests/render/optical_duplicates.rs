//! Efforts and sizes include optical duplicates, and the spectrum excludes them.

use serde_json::{Value, json};
use unseen_engine::compare::NewSample;
use unseen_engine::diversity::{Estimator, Level, Standardization, choose_common_level};
use unseen_engine::plan::{Goal, Target};
use unseen_engine::{
    Analysis, Effort, EffortUnits, EntityKind, Grouping, Method, MinFrequency, PositiveNumber, Query,
    QueryResult, Sample, Session, Settings, Size, Spectrum,
};
use unseen_render::link::{Link, LinkData, ViewData};
use unseen_render::messages;
use unseen_render::number;
use unseen_render::table::{self, SampleRow};
use unseen_render::{export, json};

/// Builds a sample of 100 non-optical read pairs from 75 molecules: 55 seen once, 15 twice and 5 three times.
fn build_sample(optical_duplicates: u64) -> Sample {
    let spectrum = Spectrum::complete([(1, 55), (2, 15), (3, 5)]).unwrap();
    Sample { optical_duplicates, ..Sample::unordered(spectrum, EntityKind::ReadPairs) }
}

fn build_analysis(optical_duplicates: u64) -> Analysis {
    Analysis::new(build_sample(optical_duplicates), Settings::default())
}

fn build_target(goal: Goal, amount: f64) -> Target {
    Target::new(goal, Some(PositiveNumber::new(amount).unwrap()), MinFrequency::ONE).unwrap()
}

fn build_level(standardization: Standardization, value: f64) -> Level {
    Level::new(standardization, PositiveNumber::new(value).unwrap()).unwrap()
}

fn run_query(optical_duplicates: u64, query: Query) -> QueryResult {
    let session = Session::from_samples(build_sample(optical_duplicates), vec![]);
    session.run(&query, Settings::default(), Grouping::Pooled).unwrap()
}

/// Returns the sample's entry in the JSON report.
fn build_json(optical_duplicates: u64, query: Query) -> Value {
    let json = json::format_json(&run_query(optical_duplicates, query));
    serde_json::from_str::<Value>(&json).unwrap()["samples"][0].take()
}

/// Returns the forecast of new molecules at t = 1, which does not depend on optical duplicates.
fn predict_new_molecules() -> f64 {
    build_analysis(0).at(Effort::new(1.0).unwrap(), &[Method::Forecast]).prediction().unwrap().new
}

#[track_caller]
fn assert_close(actual: f64, expected: f64) {
    assert!((actual / expected - 1.0).abs() < 1e-6, "expected {expected}, got {actual}");
}

#[test]
fn totals_list_optical_duplicates_only_if_nonzero() {
    let totals = "100 read pairs, 75 molecules, 55 seen once";
    assert_eq!(messages::format_sample_totals(&build_sample(0)), totals);
    assert_eq!(
        messages::format_sample_totals(&build_sample(20)),
        format!("{totals}, plus 20 optical duplicates")
    );

    assert_eq!(build_json(0, Query::Summary).get("optical_duplicates"), None);
    let entry = build_json(20, Query::Summary);
    assert_eq!([&entry["individuals"], &entry["optical_duplicates"]], [&json!(100), &json!(20)]);

    let samples = [0, 20].map(build_sample);
    let rows = samples.each_ref().map(|sample| SampleRow { name: "a", sample, points: &[] });
    assert_eq!(table::tabulate_totals_by_sample(&rows[..1]).columns.len(), 4);
    let totals_table = table::tabulate_totals_by_sample(&rows);
    assert_eq!([&totals_table.columns[4], &totals_table.rows[1][4].text], ["optical duplicates", "20"]);

    assert!(messages::format_spectrum(&samples[1]).contains("\n# optical duplicates: 20\n"));
    assert!(!messages::format_spectrum(&samples[0]).contains("optical"));
}

#[test]
fn effort_and_probabilities_are_per_sequenced_pair() {
    let (analysis, t) = (build_analysis(20), Effort::new(1.0).unwrap());
    assert_eq!(messages::describe_effort(analysis.sample(), t), "120 more read pairs");
    assert_close(analysis.compute_joint_frequencies(t).discovery_probability.value, 55.0 / 120.0);
    assert_eq!(
        analysis.compare_sample(&NewSample { individuals: Size::new(60).unwrap(), overlap: None }).t,
        0.5
    );
}

#[test]
fn duplication_rate_matches_picard_definition() {
    // The current rate is (50 optical + 25 library duplicates) / 150 read pairs.
    let analysis = build_analysis(50);
    let point = analysis.at(Effort::new(1.0).unwrap(), &[Method::Forecast]);
    let predicted_rate = number::format_percent(1.0 - (75.0 + predict_new_molecules()) / 300.0);
    assert_eq!(
        messages::describe_duplication_rate(analysis.sample(), &point).unwrap(),
        format!("Duplicates are 50% of the read pairs now, and would then be {predicted_rate} of them all.")
    );
}

#[test]
fn plan_effort_and_cost_include_optical_duplicates() {
    let build_plan_json = |spent_count| {
        let units =
            EffortUnits { unit_cost: PositiveNumber::new(2.0).ok(), spent_count, ..EffortUnits::default() };
        let target = build_target(Goal::New, predict_new_molecules() - 1e-6);
        build_json(20, Query::Plan { target, units })["plan"].take()
    };
    let in_pairs = build_plan_json(None);
    assert_eq!([&in_pairs["more"]["value"], &in_pairs["cost"]["value"]], [120.0, 240.0]);
    // User-defined units, such as lanes, already include the optical duplicates.
    assert_eq!(build_plan_json(PositiveNumber::new(10.0).ok())["more"]["value"], 10.0);
}

#[test]
fn plan_yield_is_per_sequenced_pair() {
    // One molecule in 10 non-optical pairs is one in 12 sequenced pairs.
    let baseline = build_analysis(0).plan(build_target(Goal::Yield, 1.0 / 10.0)).unwrap();
    let plan = build_analysis(20).plan(build_target(Goal::Yield, 1.0 / 12.0)).unwrap();
    assert_close(plan.current_value, baseline.current_value / 1.2);
    assert_close(plan.effort.value, baseline.effort.value);
}

#[test]
fn preseq_total_reads_include_optical_duplicates() {
    let [step, max_size] = [60.0, 240.0].map(|size| PositiveNumber::new(size).ok());
    let result = run_query(20, Query::Extrapolation { estimator: Estimator::Forecast, step, max_size });
    let output = export::format_extrapolation(&result).unwrap();
    assert!(output.contains("\n120.0\t75.0\t"), "{output}");
    assert!(output.contains(&format!("\n240.0\t{:.1}\t", 75.0 + predict_new_molecules())), "{output}");
}

#[test]
fn diversity_sizes_include_optical_duplicates() {
    let (baseline, analysis, estimator) = (build_analysis(0), build_analysis(20), Estimator::Forecast);
    let diversity = analysis.diversity(estimator, Standardization::Size, &[]).unwrap();
    assert_eq!((diversity.observed.size, diversity.observed.orders[0].unwrap().value), (120.0, 75.0));
    let curve = diversity.list_defined_points();
    assert_eq!([curve[0].size, curve[curve.len() - 1].size], [1.0, 240.0]);
    assert_close(curve[0].orders[0].unwrap().value, 1.0);

    // 60 sequenced pairs hold 50 of the 100 non-optical pairs. The probabilities of missing a type are hypergeometric.
    let missed = 55.0 * 0.5 + 15.0 * 0.5 * 49.0 / 99.0 + 5.0 * 0.5 * 49.0 / 99.0 * 48.0 / 98.0;
    let rarefied =
        analysis.standardize_diversity(estimator, build_level(Standardization::Size, 60.0), false).unwrap();
    assert_close(rarefied.orders[0].unwrap().value, 75.0 - missed);

    let find_size = |analysis: &Analysis| {
        analysis.compute_hill_numbers(estimator, build_level(Standardization::Coverage, 0.6)).unwrap().size
    };
    assert_close(find_size(&analysis), 1.2 * find_size(&baseline));
    assert_eq!(
        choose_common_level(&[20, 50].map(build_sample), estimator, Standardization::Size).value(),
        240.0
    );
}

#[test]
fn links_round_trip_optical_duplicates() {
    let samples = vec![("a".to_owned(), Some(build_sample(7))), ("b".to_owned(), Some(build_sample(0)))];
    let data = LinkData::Sample(build_sample(20), ViewData { samples, ..ViewData::default() }.into());
    let link = Link { data: Some(data), ..Link::default() };
    assert_eq!(Link::decode(&link.encode().unwrap()).unwrap(), link);
}
