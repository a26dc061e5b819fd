//! Tests `unseen estimate` and `unseen check`.

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};
use unseen_engine::Example;
use unseen_render::examples::format_example;

use crate::common::{get_first_sample, run_unseen};

#[test]
fn text_output_has_schema_totals_and_estimates() {
    let (code, output, _) = run_unseen(&format_example(Example::Shakespeare), "estimate -");
    assert_eq!(code, 0);
    for expected in [
        "Read as a frequency table.",
        "884,647 words, 31,534 different words, 14,376 seen once",
        "Double your data and expect about 11,",
        "11,441 ± 147",
        "30,467 to 94,311",
        "at least 30,890",
    ] {
        assert!(output.contains(expected), "no {expected:?} in\n{output}");
    }
}

#[test]
fn json_lists_each_method_at_each_t_in_requested_order() {
    let sample =
        get_first_sample(&format_example(Example::Shakespeare), "estimate - --t inf,1,1e6 --gamma 1");
    assert_eq!([&sample["individuals"], &sample["types"], &sample["singletons"]], [884_647, 31_534, 14_376]);
    assert_eq!(sample["spectrum"][1], json!([2, 4343]));
    assert_eq!(sample["notes"][0]["code"], "censored-tail");

    let (lp, raw) = (&sample["methods"]["lp"], &sample["methods"]["good-toulmin"]);
    assert_eq!((&lp[0]["t"], lp[0].get("high")), (&json!("inf"), Some(&Value::Null)));
    assert_eq!(lp[0]["low"].as_f64().unwrap().round(), 36_249.0);
    assert_eq!([&raw[0]["status"], &raw[1]["status"], &raw[2]["status"]], ["undefined", "ok", "diverges"]);
    assert_eq!(raw[1]["new"], 11_486.0);
    assert!(raw[2]["reason"].is_string());
}

#[test]
fn infeasible_lp_is_reported_as_status_and_exits_0() {
    let sample = get_first_sample("1 100\n3 100\n", "estimate - --t 1 --methods lp,lp --gamma 2");
    assert_eq!(sample["methods"].as_object().unwrap().len(), 1);
    let [point] = &sample["methods"]["lp"].as_array().unwrap()[..] else {
        panic!("expected one point for one t")
    };
    assert_eq!(point["status"], "infeasible");
    assert!((point["min_gamma"].as_f64().unwrap() - 8.9648).abs() < 1e-3);
}

#[test]
fn sample_is_named_after_file_and_flags_override_detection() {
    let path = format!("{}/../../tests/fixtures/files/moths.csv", env!("CARGO_MANIFEST_DIR"));
    let output = cargo_bin_cmd!("unseen").args(["estimate", &path, "--json"]).output().unwrap();
    let sample = &serde_json::from_slice::<Value>(&output.stdout).unwrap()["samples"][0];
    assert_eq!([&sample["name"], &sample["format"]], ["moths", "table"]);
    assert_eq!([&sample["individuals"], &sample["types"]], [120, 14]);

    assert_eq!(get_first_sample("1 5\n2 3\n", "estimate - --format table")["types"], 2);
    assert_eq!(get_first_sample("1 5\n2 3\n>2 1\n", "estimate - --individuals 99")["individuals"], 99);
    assert_eq!(
        get_first_sample("tree,a,b\noak,1,7\nash,2,0\n", "estimate - --count-column b")["individuals"],
        7
    );
}

#[test]
fn invalid_input_and_options_exit_2_with_message() {
    for (input, arguments, expected_message) in [
        ("word,count\nthe,5\nof,-3\n", "-", "line 3. “-3” is negative"),
        ("tree,count,reads\noak,1,7\nash,2,0\n", "-", "--count-column reads"),
        ("", "no-such-file", "no-such-file: The input could not be read"),
        ("5 3 1", "- --t -1", "t must be a number"),
        ("5 3 1", "- --t nan", "t must be a number"),
        ("5 3 1", "- --terms 0", "K must be"),
        ("5 3 1", "- --gamma inf", "γ must be"),
        ("5 3 1", "- --mu 0", "μ must be"),
        ("5 3 1", "- --methods magic", "forecast, lp, qp, euler, good-toulmin, smoothed, chao"),
        ("5 3 1", "- --question why", "goes-on, same-mix"),
        ("5 3 1", "- --seed -1", "The seed must be"),
    ] {
        let (code, output, stderr) = run_unseen(input, &format!("estimate {arguments}"));
        assert_eq!((code, output.as_str()), (2, ""), "{arguments}");
        assert!(stderr.contains(expected_message), "{stderr}");
    }
}

#[test]
fn forecast_has_interval_at_finite_effort_and_lower_bound_at_unlimited_effort() {
    let sample = get_first_sample(&format_example(Example::Shakespeare), "estimate - --t 10,inf");
    let (forecast, lp) = (&sample["methods"]["forecast"], &sample["methods"]["lp"]);
    let values =
        [&lp[0]["low"], &forecast[0]["low"], &forecast[0]["new"], &forecast[0]["high"], &lp[0]["high"]];
    assert!(values.map(|value| value.as_f64().unwrap()).is_sorted());
    assert_eq!((forecast[1].get("new"), &forecast[1]["low"]), (None, &lp[1]["low"]));
}

/// Generates 1,000 records, in which each block of 100 has 20 labels that no other block has.
fn generate_drifting_records() -> String {
    (0..1000).map(|index| format!("site{}-{}\n", index / 100, index * 7 % 20)).collect()
}

#[test]
fn ordered_records_use_sequential_model_unless_iid_is_requested() {
    let [sequential, iid] = ["", " --question same-mix"]
        .map(|flag| get_first_sample(&generate_drifting_records(), &format!("estimate - --t 1{flag}")));
    let get_new_types = |sample: &Value| sample["methods"]["forecast"][0]["new"].as_f64().unwrap();
    assert_eq!([&sequential["question"], &iid["question"]], ["goes-on", "same-mix"]);
    assert!(get_new_types(&sequential) > 100.0 && get_new_types(&iid) < 10.0);
    assert!(sequential["methods"]["lp"][0]["high"].is_null() && iid["methods"]["lp"][0]["high"].is_number());
    assert!(sequential["notes"].as_array().unwrap().iter().any(|note| note["code"] == "clustered"));

    let counts = get_first_sample("oak 80\nash 40\n", "estimate - --question goes-on");
    assert_eq!([&counts["question"], &counts["notes"][0]["code"]], ["same-mix", "no-order"]);
}

#[test]
fn check_predicts_full_sample_from_subsamples() {
    let fold = &get_first_sample(&generate_drifting_records(), "check -")["check"][0];
    assert_eq!(
        [&fold["individuals"], &fold["types"], &fold["new"]],
        [&json!(512), &json!(112), &json!(88.0)]
    );
    assert_eq!(fold["methods"].as_object().unwrap().len(), 9);

    let butterflies = format_example(Example::Butterflies);
    let [first, same_seed, other_seed] =
        [1, 1, 2].map(|seed| run_unseen(&butterflies, &format!("check - --seed {seed}")).1);
    assert!(first == same_seed && first != other_seed);
    for expected in ["range held what followed in", "From a random half", "eighth: The table is cut off"] {
        assert!(first.contains(expected), "no {expected:?} in\n{first}");
    }
}
