//! Tests the workflows in `docs/guide.md`.

use crate::common::{get_first_sample, run_unseen};

const SITES: &str = "../../tests/fixtures/files/sites.xlsx";

#[test]
fn workbook_notes_sheet_and_effort_row_are_skipped() {
    let sample = get_first_sample("", &format!("read {SITES} --pool"));
    assert_eq!([&sample["individuals"], &sample["types"]], [7, 3]);
    assert!(sample["notes"].to_string().contains("“Read me”, “Bog”, “all”"));
}

#[test]
fn sheet_all_reads_each_sheet_as_sample() {
    let (_, table, _) = run_unseen("", &format!("read {SITES} --sheet all --csv"));
    assert_eq!(table.lines().skip(1).collect::<Vec<_>>(), ["\"Wood\",7,3,2", "\"Bog\",9,3,0"]);
    assert!(
        run_unseen("", &format!("read {SITES} --sheet all")).1.contains("The sheet “Read me” was left out")
    );
    let pooled = get_first_sample("", &format!("read {SITES} --sheet all --pool"));
    assert_eq!([&pooled["individuals"], &pooled["types"]], [16, 5]);
    let (code, _, error) = run_unseen("", &format!("read {SITES} --sheet all --units 3"));
    assert!(code == 2 && error.contains("Sheet “Bog”: Cannot read column 2 (Trap 1) of row 3"), "{error}");
}

#[test]
fn plan_reports_effort_in_user_defined_units() {
    let counts = "40 22 13 9 6 4 3 2 2 2 1 1 1 1 1";
    let plan = &get_first_sample(counts, "plan - --new 3 --unit-name traps --so-far 10 --cost 20")["plan"];
    let traps = (10.0 * plan["t"]["value"].as_f64().unwrap()).ceil();
    assert_eq!([&plan["more"]["value"], &plan["cost"]["value"]], [traps, 20.0 * traps]);
    let renamed = &get_first_sample(counts, "plan - --new 3 --unit-name traps")["plan"];
    assert_eq!(renamed["t"], plan["t"]);
    assert!(
        run_unseen(counts, "plan - --new 3 --unit-name traps")
            .1
            .replace('\n', " ")
            .contains("so far as 108 traps")
    );
}

#[test]
fn picard_metrics_sum_read_pairs_over_libraries() {
    let metrics = "## METRICS CLASS\tx\nLIBRARY\tREAD_PAIRS_EXAMINED\tSIZE\none\t700\t1\ntwo\t300\t\n\n\
                   ## HISTOGRAM\tx\nset_size\tall_sets\n1\t600\n2\t140\n3\t40\n";
    let text = run_unseen(metrics, "estimate - --t 1 --methods forecast").1.replace('\n', " ");
    // The histogram has 780 molecules in 1,000 read pairs.
    for expected in ["1,000 read pairs, 780 molecules", "Duplicates are 22%", "adds up 2 libraries"] {
        assert!(text.contains(expected), "{expected}: {text}");
    }
}
