//! Tests `--more`, grouped numbers in lists, and the accumulation curve's outputs.

use serde_json::Value;
use unseen_engine::Example;
use unseen_render::examples::format_example;

use crate::common::{get_first_sample, run_unseen};

/// The samples have 10 and 20 individuals.
const SITES: &str = "species,north,south\noak,6,12\nash,2,5\nelm,1,2\nyew,1,1\n";

#[test]
fn more_gives_each_sample_its_own_effort() {
    let document: Value =
        serde_json::from_str(&run_unseen(SITES, "estimate - --more 20,40 --json").1).unwrap();
    for (index, expected_t) in [4.0, 2.0].into_iter().enumerate() {
        let point = &document["samples"][index]["methods"]["forecast"][1];
        assert_eq!([&point["t"], &point["more"]], [expected_t, 40.0]);
    }
    assert!(run_unseen(SITES, "estimate - --more 20").1.contains("New in 20 more"));
    let csv = run_unseen(SITES, "estimate - --more 20 --methods forecast --csv").1;
    assert!(csv.contains("\"More data\",\"More data amount\"") && csv.contains("\"south\",1,20,"), "{csv}");
}

#[test]
fn more_equals_t_in_every_subcommand() {
    for subcommand in ["model", "bounds", "repeats"] {
        let [by_amount, by_effort] = ["--more 60", "--t 2"]
            .map(|flag| get_first_sample(SITES, &format!("{subcommand} - --pool {flag}")));
        assert_eq!(by_amount[subcommand], by_effort[subcommand]);
    }
    assert_eq!(run_unseen(SITES, "lookup - oak --more 60"), run_unseen(SITES, "lookup - oak --t 2"));
    let incidence = get_first_sample("1 9\n2 5\n3 2\n>3 0\n", "estimate - --units 8 --more 4");
    assert_eq!(incidence["methods"]["forecast"][0]["t"], 0.5);
}

#[test]
fn text_has_amount_rounded_effort_and_heaps_exponent() {
    let shakespeare = format_example(Example::Shakespeare);
    let text = run_unseen(&shakespeare, "estimate - --more 5M --methods forecast").1;
    for expected in ["Add 5.65× as much data (6.65× in all)", "5,000,000 (5.65×)", "Heaps’ exponent is 0."]
    {
        assert!(text.contains(expected), "no {expected:?} in\n{text}");
    }
    assert!(get_first_sample(&shakespeare, "read -")["heaps_exponent"].is_f64());
    assert_eq!(get_first_sample(SITES, "read -").get("heaps_exponent"), None);
    let text =
        run_unseen(&format_example(Example::Butterflies), "estimate - --more 500 --methods forecast").1;
    assert!(text.contains("hides the sample’s total"), "{text}");
}

#[test]
fn ambiguous_or_conflicting_efforts_exit_2() {
    for (arguments, expected_message) in [
        ("estimate - --more 5,000,000", "could separate thousands"),
        ("estimate - --t 1,000", "could separate thousands"),
        ("diversity - --size 10,000", "could separate thousands"),
        ("model - --t 10,100", "one value"),
        ("estimate - --more 5 --t 1", "cannot be used with"),
        ("model - --more 5 --t 1", "cannot be used with"),
        ("estimate - --more 1e18", "at most 10^12 times"),
        ("plan - --new 1,5", "must separate thousands"),
    ] {
        let (code, _, stderr) = run_unseen(SITES, arguments);
        assert!(code == 2 && stderr.contains(expected_message), "{arguments}: {stderr}");
    }
}
