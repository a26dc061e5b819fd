//! Tests `Loader` and `Session::run`, which every front end uses.

use proptest::prelude::*;
use unseen_engine::input::{Options, Source, Values};
use unseen_engine::{
    AnalysisResult, DiversityOptions, Effort, Error, EstimateDetail, Grouping, Loader, Method, OptionChange,
    Query, QueryResult, SamplingModel, Session, Settings, Suggestion, TermCount,
};

use crate::common::build_proptest_config;

const SITES: &str = "species,north,south,bare\noak,5,1,0\nash,3,0,0\nelm,1,2,0\nyew,1,1,0\n";

fn load_session(inputs: &[(&str, &str)], options: Options) -> Result<Session, Error> {
    let mut loader = Loader::new(options, inputs.len(), Grouping::Pooled).with_separate_samples();
    for (name, text) in inputs {
        loader.add_input(name, Source::Stream(Box::new(text.as_bytes())))?;
    }
    Ok(loader.finish())
}

fn run_on_sites(query: &Query, grouping: Grouping) -> Result<QueryResult, Error> {
    load_session(&[("sites", SITES)], Options::default())?.run(query, Settings::default(), grouping)
}

fn build_estimate_query(detail: EstimateDetail) -> Query {
    Query::Estimate { efforts: vec![], methods: vec![], detail }
}

/// Builds a session of 600 labels in order, whose vocabulary grows as the square root of their number.
fn load_ordered_session() -> Session {
    let labels = (1..=600_u32).map(|position| format!("label-{}", position * 7919 % position.isqrt()));
    let mut loader = Loader::new(Options::default(), 1, Grouping::Pooled);
    loader.add_input("labels", Source::Values(Values::Labels(labels.collect()))).unwrap();
    loader.finish()
}

#[test]
fn one_pass_gives_the_pooled_and_the_separate_samples() {
    let list_totals = |grouping| {
        let samples = run_on_sites(&Query::Summary, grouping).unwrap().per_sample;
        samples
            .iter()
            .map(|sample| format!("{} {}", sample.name, sample.report.sample.total_size()))
            .collect::<Vec<_>>()
    };
    assert_eq!(list_totals(Grouping::Pooled), ["sites 14"]);
    assert_eq!(list_totals(Grouping::PerSample), ["north 10", "south 4"]);
}

#[test]
fn default_efforts_and_methods_are_reduced_only_for_a_table_of_several_samples() {
    let get_defaults = |detail, grouping| {
        let result = run_on_sites(&build_estimate_query(detail), grouping).unwrap();
        (
            result.per_sample[0].report.points.iter().map(|point| point.t.get()).collect::<Vec<_>>(),
            result.methods,
        )
    };
    let full_defaults = (vec![1.0, 10.0, 100.0, f64::INFINITY], Method::ALL.to_vec());
    assert_eq!(get_defaults(EstimateDetail::None, Grouping::PerSample), full_defaults);
    assert_eq!(get_defaults(EstimateDetail::Headline, Grouping::Pooled), full_defaults);
    assert_eq!(
        get_defaults(EstimateDetail::Headline, Grouping::PerSample),
        (vec![1.0, 10.0], vec![Method::Forecast])
    );
}

#[test]
fn diversity_comparison_lists_an_empty_sample_but_rejects_it_as_baseline() {
    let compare = |baseline: &str| {
        let options = DiversityOptions { baseline: Some(baseline.to_owned()), ..DiversityOptions::default() };
        run_on_sites(&Query::Diversity(options), Grouping::PerSample)
    };
    let across_samples = compare("south").unwrap().across_samples.unwrap();
    let names: Vec<&str> =
        across_samples.comparisons[0].entries.iter().map(|entry| entry.name.as_str()).collect();
    assert_eq!((names, across_samples.baseline), (vec!["north", "south", "bare"], Some(1)));
    assert!(matches!(compare("bare"), Err(Error::UnknownBaseline(name)) if name == "bare"));
}

#[test]
fn samples_that_cannot_be_pooled_still_run_separately() {
    let session = load_session(&[("a", "5 2 1 1 1"), ("b", "9 3 1")], Options::default()).unwrap();
    let run_summary = |grouping| session.run(&Query::Summary, Settings::default(), grouping);
    assert!(matches!(run_summary(Grouping::Pooled), Err(Error::Input { input_index: None, .. })));
    assert_eq!(run_summary(Grouping::PerSample).unwrap().per_sample.len(), 2);
}

#[test]
fn input_error_has_the_index_of_its_input_and_suggestions_that_resolve_it() {
    let inputs = [("a", SITES), ("b", "species,count\noak,5\nash,3\nelm,\n")];
    let error = load_session(&inputs, Options::default()).unwrap_err();
    assert!(matches!(error, Error::Input { input_index: Some(1), .. }));
    let changes = [0, 1].map(OptionChange::MissingCount);
    assert_eq!(error.list_suggestions(), changes.clone().map(Suggestion::Change));
    for (change, expected_size) in changes.iter().zip([8, 9]) {
        let mut options = Options::default();
        change.apply_to(&mut options);
        let result = load_session(&inputs[1..], options).unwrap().run(
            &Query::Summary,
            Settings::default(),
            Grouping::Pooled,
        );
        assert_eq!(result.unwrap().per_sample[0].report.sample.total_size(), expected_size);
    }
}

#[test]
fn control_characters_in_input_names_are_replaced() {
    let session =
        load_session(&[("a\x1b[2J", "oak 5\nash 1"), ("b", "oak 2\nelm 1")], Options::default()).unwrap();
    assert_eq!(session.list_samples()[0].0, "a [2J");
}

#[test]
fn lookup_uses_iid_sampling_even_for_data_in_order() {
    let session = load_ordered_session();
    let run_query =
        |query| session.run(&query, Settings::default(), Grouping::Pooled).unwrap().per_sample.remove(0);
    assert_eq!(run_query(Query::Summary).report.sampling_model, SamplingModel::Sequential);
    let result = run_query(Query::Lookup { label: "label-0".to_owned(), t: Effort::ONE });
    assert_eq!(result.report.sampling_model, SamplingModel::Iid);
    assert!(matches!(result.analysis, Some(AnalysisResult::Lookup { .. })));
}

fn generate_query() -> impl Strategy<Value = (Query, Settings)> {
    (0..4_usize, 0.1..50.0, prop::option::of(3..8_usize)).prop_map(|(query_index, t, term_count)| {
        let t = Effort::new(t).unwrap();
        let queries =
            [Query::Series { t }, Query::Models { t }, Query::Repeats { t }, Query::GridSensitivity { t }];
        let terms = term_count.map(|count| TermCount::new(count).unwrap());
        (queries[query_index].clone(), Settings { terms, ..Settings::default() })
    })
}

proptest! {
    #![proptest_config(build_proptest_config(6))]

    #[test]
    fn result_does_not_depend_on_earlier_queries(queries in prop::collection::vec(generate_query(), 4)) {
        let session = load_ordered_session();
        for (query, settings) in queries {
            let expected = load_ordered_session().run(&query, settings, Grouping::Pooled).unwrap();
            prop_assert_eq!(session.run(&query, settings, Grouping::Pooled).unwrap(), expected);
        }
    }
}
