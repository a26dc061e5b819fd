//! Tests `unseen diversity` and `unseen plan`.

use serde_json::{Value, json};

use crate::common::{get_first_sample, run_unseen};

/// The spectrum of spiders on girdled hemlock plots (Sackett et al. 2011).
const SPIDERS: &str = "x\tn_x\n1\t12\n2\t4\n4\t1\n6\t2\n8\t1\n9\t1\n15\t2\n17\t1\n22\t1\n46\t1\n";

fn get_number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// Builds a matrix of two identical samples, one with fewer types, and three degenerate ones.
fn build_site_matrix() -> String {
    let format_row = |rank: u64| {
        let (diverse_count, sparse_count) = (90 / rank, if rank <= 12 { 200 / rank / rank } else { 0 });
        format!(
            "sp{rank},{diverse_count},{diverse_count},{sparse_count},{},{},0\n",
            u64::from(rank == 1),
            u64::from(rank < 9)
        )
    };
    "species,north,east,south,lone,thin,bare\n".to_owned() + &(1..=90).map(format_row).collect::<String>()
}

#[test]
fn diversity_has_forty_sizes_and_matches_inext() {
    let diversity = &get_first_sample(SPIDERS, "diversity - --estimator chao")["diversity"];
    let points = diversity["points"].as_array().unwrap();
    assert_eq!(points.len(), 40);
    assert_eq!([0, 19, 39].map(|index| get_number(&points[index]["size"])), [1.0, 168.0, 336.0]);
    assert!((get_number(&diversity["asymptote"]["q1"]["value"]) - 13.826253).abs() < 1e-5);
    assert!((get_number(&diversity["asymptote"]["entropy"]["value"]) - 13.826253_f64.ln()).abs() < 1e-5);
    assert_eq!(diversity["richness"][1]["id"], "chao1-bc");

    let by_coverage =
        &get_first_sample(SPIDERS, "diversity - --estimator chao --coverage 96%,1")["diversity"]["points"];
    assert!((get_number(&by_coverage[0]["q0"]["value"]) - 33.832857).abs() < 1e-5);
    assert_eq!(by_coverage[1]["status"], "undefined");
    assert_eq!(get_first_sample(SPIDERS, "diversity -")["diversity"]["asymptote"]["q0"]["high"], Value::Null);
}

#[test]
fn samples_are_compared_and_degenerate_samples_report_reason() {
    let document: Value =
        serde_json::from_str(&run_unseen(&build_site_matrix(), "diversity - --by coverage --json").1)
            .unwrap();
    let comparison = &document["between"][0];
    let collect_field = |list: &str, field: &str| {
        comparison[list].as_array().unwrap().iter().map(|item| item[field].clone()).collect::<Value>()
    };
    assert_eq!(
        collect_field("samples", "status"),
        json!(["ok", "ok", "ok", "undefined", "undefined", "undefined"])
    );
    assert_eq!(collect_field("differences", "less"), json!(["north", "north", "east"]));
    let [identical_pair, different_pair] = [0, 1].map(|pair| &comparison["differences"][pair]["q0"]);
    assert!(
        get_number(&identical_pair["low"]) < 0.0
            && get_number(&identical_pair["high"]) > 0.0
            && get_number(&different_pair["high"]) < 0.0
    );

    let text = run_unseen(&build_site_matrix(), "diversity - --size 100 --baseline south").1;
    assert!(text.contains("At 100 individuals, no sample leads"), "{text}");
    assert!(
        text.contains("lone: One individual is too few.") && text.contains("bare: It has no counts"),
        "{text}"
    );
}

#[test]
fn estimate_at_planned_effort_equals_target() {
    let plan = &get_first_sample(SPIDERS, "plan - --new 10 --cost 3/2 --unit-name beetles")["plan"];
    let forecast =
        get_first_sample(SPIDERS, &format!("estimate - --methods forecast --t {}", plan["t"]["value"]));
    assert!((get_number(&forecast["methods"]["forecast"][0]["new"]) - 10.0).abs() < 1e-8);
    let additional_individuals = (168.0 * get_number(&plan["t"]["value"])).ceil();
    assert_eq!(
        [&plan["more"]["value"], &plan["cost"]["value"]].map(get_number),
        [additional_individuals, 1.5 * additional_individuals]
    );
    assert!(plan["text"].as_str().unwrap().contains("more beetles"));

    let get_verdict =
        |flags: &str| get_first_sample(SPIDERS, &format!("plan - {flags}"))["plan"]["verdict"].take();
    assert_eq!(get_verdict("--total 20"), "met");
    assert_eq!(get_verdict("--total 20 --at-least 3"), "reachable");
    assert_eq!(get_verdict("--new 1e6"), "out-of-reach");
    assert!(run_unseen(SPIDERS, "plan - --new 1e6").1.contains("cannot show"));
}

#[test]
fn invalid_targets_and_levels_exit_2_with_message() {
    for (arguments, expected_message) in [
        ("plan -", "--new"),
        ("plan - --new 0", "above 0"),
        ("plan - --coverage 95", "95% or 0.95"),
        ("plan - --new 5 --at-least 0", "from 1 to 100"),
        ("diversity - --size 0.5", "at least 1"),
        ("diversity - --size 5 --coverage 0.5", "cannot be used with"),
        ("diversity - --preseq --step 1e-9", "100,000 rows"),
        ("diversity - --preseq --json", "cannot be used with"),
    ] {
        let (code, _, stderr) = run_unseen(SPIDERS, arguments);
        assert!(code == 2 && stderr.contains(expected_message), "{arguments}: {stderr}");
    }
}
