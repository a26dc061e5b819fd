//! Tests the subcommands that correspond to the page's views, including their JSON keys.

use serde_json::{Value, json};
use unseen_engine::Example;
use unseen_render::examples::format_example;

use crate::common::{get_first_sample, run_unseen};

const MOTHS: &str = "../../tests/fixtures/files/moths.csv";

fn join_keys(value: &Value) -> String {
    value.as_object().unwrap().keys().map(String::as_str).collect::<Vec<_>>().join(" ")
}

/// Asserts the exit code, and that the whitespace-normalized output contains each of `expected_fragments`.
fn assert_output_contains(input: &str, arguments: &str, expected_code: i32, expected_fragments: &[&str]) {
    let (exit_code, output, stderr) = run_unseen(input, arguments);
    let text = format!("{output}{stderr}").split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(exit_code, expected_code, "{text}");
    expected_fragments
        .iter()
        .for_each(|fragment| assert!(text.contains(fragment), "no {fragment:?} in\n{text}"));
}

#[test]
fn qp_and_models_report_fitted_parameters() {
    let methods = &get_first_sample(&format_example(Example::Shakespeare), "estimate - --t 10,inf --mu 1000")
        ["methods"];
    assert_eq!(join_keys(&methods["qp"][0]), "high low mu status t terms");
    assert_eq!(join_keys(&methods["negative-binomial"][0]), "alpha new q status t terms");
    assert_eq!(join_keys(&methods["discrete"][1]), "atoms least_rate new status t terms");
    assert_eq!([&methods["qp"][0]["mu"], &methods["qp"][1]["status"]], [&json!(1000.0), &json!("undefined")]);
}

#[test]
fn model_reports_fits_and_atoms() {
    let shakespeare = format_example(Example::Shakespeare);
    assert_output_contains(
        &shakespeare,
        "model - --t 10",
        0,
        &["α = −0.3973 and decay q = 0.9912", "57,841", "LP ceiling near 0"],
    );
    let model = &get_first_sample(&shakespeare, "model - --t inf")["model"];
    assert_eq!(join_keys(model), "atoms ceiling fits floor observed t");
    assert_eq!(
        [&model["fits"][1], &model["floor"], &model["atoms"][0]].map(join_keys),
        ["density expected method", "atoms vanishing", "rate types"]
    );
    assert_eq!((&model["fits"][1]["method"], &model["ceiling"]), (&json!("negative-binomial"), &Value::Null));
}

#[test]
fn bounds_reports_infeasibility_diagnostics() {
    let gap = format_example(Example::Gap);
    assert_output_contains(
        &gap,
        "bounds - --gamma 1",
        0,
        &[
            "The LP is infeasible at K = 10 and γ = 1.",
            "x = 2, 3 and 4 conflict",
            "3 0 (only as a limit) 4 8.97",
            "The best m",
        ],
    );
    let bounds = &get_first_sample(&gap, "bounds -")["bounds"];
    let cone = &bounds["cone"];
    assert_eq!(join_keys(bounds), "by_mu cone grids t tuning");
    assert_eq!(
        join_keys(cone),
        "blocks by_terms conflicting_rows exact_terms feasible feasible_in_order gamma gamma_in_use min_gamma nearest observed slice"
    );
    assert_eq!(
        [
            &cone["by_terms"][0],
            &cone["slice"],
            &bounds["tuning"],
            &bounds["tuning"]["trials"][0],
            &bounds["grids"][0]
        ]
        .map(join_keys),
        [
            "min_gamma terms",
            "min_gamma ratio x",
            "singletons splits t trials",
            "multiple score width",
            "bounds rates"
        ]
    );
}

#[test]
fn bounds_states_feasibility_and_exact_fit() {
    for (example, options, expected) in [
        (
            Example::Gap,
            " --terms 3 --gamma 0",
            "is feasible at K = 3 and γ = 0. No population gives your first 3 rows exactly",
        ),
        (Example::Gap, "", "(γ = 0) is infeasible too. The bounds use γ = 9.96, which is feasible."),
        (
            Example::Shakespeare,
            "",
            "is feasible at K = 10 and γ = 2. An exact fit of your first 10 rows (γ = 0) is infeasible.",
        ),
        (
            Example::Shakespeare,
            " --terms 6",
            "is feasible at K = 6 and γ = 2. Some population gives your first 6 rows exactly.",
        ),
        (Example::Shakespeare, " --terms 7 --gamma 0", "is infeasible at K = 7 and γ = 0."),
    ] {
        assert_output_contains(&format_example(example), &format!("bounds -{options}"), 0, &[expected]);
    }
}

#[test]
fn check_names_best_method_and_marks_missed_intervals() {
    // Every label of the last 40% is new, which no method can predict from an opening.
    let records: String = (0..2000_u64)
        .map(|index| {
            format!("label{}\n", if index < 1200 { index * index % 997 % (1 + index % 300) } else { index })
        })
        .collect();
    let sample = get_first_sample(&records, "check - --methods forecast,qp,euler,chao");
    let folds = sample["check"].as_array().unwrap();
    let sum_errors = |method: &str| -> f64 {
        let compute_error = |fold: &Value| {
            (fold["methods"][method]["new"].as_f64().unwrap() / fold["new"].as_f64().unwrap() - 1.0).abs()
        };
        folds.iter().map(compute_error).sum()
    };
    let best_error = sum_errors(sample["best_method"].as_str().unwrap());
    assert!(["forecast", "euler", "chao"].into_iter().all(|method| best_error <= sum_errors(method)));
    assert!(folds.iter().all(|fold| fold["missed"] == json!(["forecast", "qp"])), "{folds:?}");
    assert_output_contains(
        &records,
        "check -",
        0,
        &["in 0 of 3 tests", "The best method here is", "(missed)", "(best)"],
    );
    assert_output_contains(&records, "check - --csv", 0, &["missed\",", "\"Mean error best\""]);
    assert_eq!(get_first_sample(&records, "check - --methods forecast,lp")["best_method"], Value::Null);
}

#[test]
fn repeats_reports_discovery_probability_and_joint_frequency_table() {
    let shakespeare = format_example(Example::Shakespeare);
    assert_output_contains(&shakespeare, "repeats -", 0, &["next word is new is 1.63%"]);
    let repeats = &get_first_sample(&shakespeare, "repeats - --t 2")["repeats"];
    assert_eq!(
        [repeats, &repeats["next_is_new"]].map(join_keys),
        ["more next_is_new t table", "high low value"]
    );
    let singletons: f64 = repeats["table"][1].as_array().unwrap().iter().filter_map(Value::as_f64).sum();
    assert_eq!(singletons.round(), 14_376.0);
}

#[test]
fn rate_and_lookup_report_exact_interval() {
    assert_output_contains("", "rate 1,9 --lengths 0.1,9.9", 0, &["The rate is 1 (0.48 to 1.84)"]);
    assert_output_contains("", "rate 3 -1", 2, &["“-1” is not a count"]);
    let rate = &serde_json::from_str::<Value>(&run_unseen("", "rate 4 --json").1).unwrap()["rate"];
    assert_eq!(join_keys(rate), "count high intervals length low rate steady_p");

    assert_output_contains(
        "oak 10\nash 1\n",
        "lookup - OAK",
        0,
        &["seen 10 times. Its rate is 10 (4.8 to 18.4)"],
    );
    assert_eq!(get_first_sample("oak 10\nash 1\n", "lookup - elm")["rate"]["count"], 0);
    assert_output_contains("To be, or not to be.", "lookup - to-be --format text", 2, &["one word"]);
    assert_output_contains("5 3 1", "lookup - oak", 2, &["no labels"]);
}

#[test]
fn compare_reports_tests_with_labels_and_expected_counts_without() {
    assert_output_contains(
        &format_example(Example::Shakespeare),
        "compare - --size 429",
        0,
        &["0 6.97 1 4.21 2 3.33"],
    );
    let disjoint_sample: String = (0..30).map(|index| format!("stranger {index},2\n")).collect();
    assert_output_contains(
        &disjoint_sample,
        &format!("compare {MOTHS} - --question same-mix"),
        0,
        &[
            "differs from the reference",
            "New species 30",
            "stranger 0 (2), stranger 1 (2)",
            "Hardly any of its labels",
        ],
    );
    let arguments = format!("compare {MOTHS} -");
    assert_output_contains(&disjoint_sample, &arguments, 0, &["No verdict: ", "For a verdict, give"]);
    let comparison = &get_first_sample(&disjoint_sample, &arguments)["comparison"];
    assert_eq!(
        [&comparison["verdict"], &comparison["p"], &comparison["tests"]],
        [&json!("uncalibrated"), &Value::Null, &json!([])]
    );
    let comparison =
        &get_first_sample(&disjoint_sample, &format!("{arguments} --question same-mix"))["comparison"];
    assert_eq!(
        join_keys(comparison),
        "cautions commonest_new expected individuals observed p passages t tests verdict"
    );
    assert_eq!(join_keys(&comparison["tests"][0]), "by_chance high low observed p statistic");
    assert_output_contains(
        "",
        &format!("compare {MOTHS} missing.txt"),
        2,
        &["missing.txt: The input could not be read"],
    );
    assert_output_contains("", &format!("compare {MOTHS}"), 2, &["NEW"]);
}
