//! Tests the CSV, SVG, methods paragraph and preseq outputs by parsing them.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use crate::common::{get_first_sample, run_unseen};

const COUNTS: &str = "x\tn_x\n1\t300\n2\t110\n3\t60\n4\t35\n5\t20\n8\t25\n40\t10\n";
const NAMES: [&str; 3] = ["=1+1", "<script>&\"", "a;@b"];

fn build_named_samples() -> String {
    let format_row = |rank: u64| format!("sp{rank},{},{},{}\n", 90 / rank, 70 / rank, 300 / rank / rank);
    "species,=1+1,\"<script>&\"\"\",a;@b\n".to_owned() + &(1..=90).map(format_row).collect::<String>()
}

fn parse_csv(text: &str) -> Vec<Vec<String>> {
    let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    reader.into_records().map(|record| record.unwrap().iter().map(str::to_owned).collect()).collect()
}

fn create_empty_directory(name: &str) -> PathBuf {
    let directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join("export").join(name);
    if directory.exists() {
        fs::remove_dir_all(&directory).unwrap();
    }
    fs::create_dir_all(&directory).unwrap();
    directory
}

/// Runs the space-separated `arguments` on `input` with `--export`. Returns what `run_unseen` does.
fn run_export(input: &str, arguments: &str, output_directory: &Path) -> (i32, String, String) {
    let mut command = assert_cmd::cargo::cargo_bin_cmd!("unseen");
    command.args(arguments.split(' ')).args(["-", "--export"]).arg(output_directory);
    let output = command.write_stdin(input).output().unwrap();
    let decode_utf8 = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), decode_utf8(output.stdout), decode_utf8(output.stderr))
}

/// Maps the name of each file in `directory` to its content.
fn read_directory(directory: &Path) -> BTreeMap<String, String> {
    let entries = fs::read_dir(directory).unwrap().map(Result::unwrap);
    entries
        .map(|entry| (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap()))
        .collect()
}

fn list_svg_texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let elements = document.descendants().filter(|node| node.has_tag_name("text"));
    elements.filter_map(|node| Some(node.text()?.trim().to_owned())).collect()
}

#[test]
fn csv_has_full_precision_column_for_each_value() {
    let arguments = "estimate - --t 1,inf --methods forecast,good-toulmin";
    let table = parse_csv(&run_unseen(COUNTS, &format!("{arguments} --csv")).1);
    assert_eq!(table[0][..4], ["More data", "Forecast", "Forecast low", "Forecast high"]);
    let json = get_first_sample(COUNTS, arguments);
    assert!(
        (table[1][1].parse::<f64>().unwrap() - json["methods"]["forecast"][0]["new"].as_f64().unwrap()).abs()
            < 1e-11
    );
    // 300 − 110 + 60 − 35 + 20 − 25 − 10.
    assert_eq!([&table[1][4], &table[2][0], &table[2][4], &table[2][6]], ["200", "Inf", "", "no value"]);
}

#[test]
fn sample_names_are_escaped_in_csv_and_svg() {
    for subcommand in ["diversity", "estimate", "plan --new 5"] {
        let text = run_unseen(&build_named_samples(), &format!("{subcommand} - --csv")).1;
        let table = parse_csv(&text);
        let column = table[0].iter().position(|name| name == "Sample").unwrap();
        let mut names: Vec<&str> = table[1..].iter().map(|row| row[column].as_str()).collect();
        names.dedup();
        assert_eq!(names, ["'=1+1", NAMES[1], NAMES[2]]);
        assert!(text.contains("\"a;@b\""));
    }
    let svg = run_unseen(&build_named_samples(), "diversity - --svg").1;
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts = list_svg_texts(&svg);
    assert!(NAMES.iter().all(|&name| texts.contains(&name.to_owned())), "{texts:?}");
    // 664 pixels at 96 to the inch.
    assert_eq!(document.root_element().attribute("width"), Some("498pt"));
}

#[test]
fn every_subcommand_exports_parsable_files() {
    for (subcommand, input, min_file_count) in [
        ("estimate", COUNTS.to_owned(), 9),
        ("check", COUNTS.to_owned(), 5),
        ("model", COUNTS.to_owned(), 7),
        ("bounds", COUNTS.to_owned(), 9),
        ("repeats", COUNTS.to_owned(), 3),
        ("compare --size 100", COUNTS.to_owned(), 4),
        ("plan --coverage 0.9", build_named_samples(), 7),
        ("diversity", COUNTS.to_owned(), 13),
        ("diversity --size 50,99", build_named_samples(), 13),
    ] {
        let output_directory = create_empty_directory(&subcommand.replace(' ', ""));
        let (code, paths, error) = run_export(&input, subcommand, &output_directory);
        assert_eq!(code, 0, "{error}");
        assert!(paths.lines().count() >= min_file_count, "{paths}");
        for path in paths.lines() {
            let content = fs::read_to_string(path).unwrap();
            match path.rsplit('.').next().unwrap() {
                "csv" => assert!(parse_csv(&content).len() > 1, "{path}"),
                "svg" => assert!(roxmltree::Document::parse(&content).unwrap().descendants().count() > 20),
                "json" => {
                    assert_eq!(serde_json::from_str::<serde_json::Value>(&content).unwrap()["schema"], 1)
                }
                _ => assert!(content.contains("References"), "{path}"),
            }
        }
    }
}

#[test]
fn methods_paragraph_has_version_settings_and_relevant_citations() {
    let text = run_unseen(COUNTS, "estimate - --methods lp --gamma 3 --seed 7 --cite").1;
    for expected in [env!("CARGO_PKG_VERSION"), "seed 7", "γ = 3", "560 kinds", "Biometrika 63, 435–447"] {
        assert!(text.contains(expected), "no {expected:?} in\n{text}");
    }
    assert!(!text.contains("Orlitsky"));
    assert!(run_unseen(&build_named_samples(), "diversity - --cite").1.contains("Zou, G. Y."));
}

#[test]
fn preseq_output_has_header_zero_row_and_forecast() {
    let text = run_unseen(COUNTS, "diversity - --preseq --step 1540 --extrap 5000").1;
    let rows: Vec<Vec<&str>> = text.lines().map(|line| line.split('\t').collect()).collect();
    assert_eq!(rows[..2], [["TOTAL_READS", "EXPECTED_DISTINCT", "LOWER_0.95CI", "UPPER_0.95CI"], ["0"; 4]]);
    assert_eq!((rows.len(), &rows[2][..2]), (5, &["1540.0", "560.0"][..]));
    let new =
        get_first_sample(COUNTS, "estimate - --t 1 --methods forecast")["methods"]["forecast"][0]["new"]
            .as_f64();
    assert_eq!(rows[3][1], format!("{:.1}", 560.0 + new.unwrap()));
}

#[test]
fn methods_paragraph_states_only_what_has_result() {
    let (samples, counts) = (&build_named_samples()[..], COUNTS);
    for (input, arguments, expected, unexpected) in [
        (counts, "read -", "560 kinds", "forecast"),
        (counts, "compare - --size 100", "size 100", "random splits"),
        (counts, "estimate - --t 2,5 --methods euler", "At t = 2 and 5, we computed Euler", "forecast"),
        (counts, "estimate - --t inf --methods forecast", "At t = ∞, we computed linear", "95%"),
        (counts, "estimate - --t inf --methods good-toulmin,chao", "Chao", "Toulmin"),
        (counts, "estimate - --methods euler --terms 5 --gamma 3 --mu 2", "We set K = 5.", "γ"),
        ("x,n_x\n1,100\n2,0\n3,100\n", "estimate - --methods lp --gamma 2", "infeasible", "we computed"),
        (counts, "check - --methods chao", "% of it, we tested Chao", "forecast"),
        ("1", "check - --format counts", "analysed", "tested"),
        (counts, "diversity - --size 100", "at a size of 100.", "extrapolated"),
        ("1 1 1 1 1", "diversity - --format counts", "jackknife", "ACE"),
        (counts, "repeats - --t inf", "singletons", "repeats"),
        (samples, "estimate - --pool", "pooled from 3 samples", "Each of"),
        (samples, "estimate - --sample a;@b", "The sample “a;@b”", "pooled"),
        (samples, "diversity - --size 50,99", "at 50 individuals and 99 individuals", "pooled"),
        (samples, "lookup - sp3", "The rate of “sp3”", "were forecast"),
    ] {
        let (_, text, error) = run_unseen(input, &format!("{arguments} --cite"));
        assert!(text.contains(expected) && !text.contains(unexpected), "{arguments}: {text}{error}");
    }
}

#[test]
fn json_has_version_seed_and_only_settings_that_were_set() {
    let text = run_unseen(COUNTS, "estimate - --methods lp --gamma 3 --terms 5 --seed 7 --json").1;
    let document: serde_json::Value = serde_json::from_str(&text).unwrap();
    assert_eq!(document["version"], env!("CARGO_PKG_VERSION"));
    assert_eq!([&document["seed"], &document["terms"]], [7, 5]);
    assert_eq!(document["gamma"], 3.0);
    assert!(document.get("mu").is_none());
}

#[test]
fn plan_has_same_effort_and_exact_cost_in_every_output() {
    for (price, price_in_cents) in [("1,234.56", 123_456), ("0.10", 10)] {
        let run_plan = |flag: &str| {
            run_unseen(COUNTS, &format!("plan - --new 90 --cost {}{flag}", price.replace(',', "")))
                .1
                .replace('\n', " ")
        };
        let plan =
            &serde_json::from_str::<serde_json::Value>(&run_plan(" --json")).unwrap()["samples"][0]["plan"];
        let effort = (1540.0 * plan["t"]["value"].as_f64().unwrap()).ceil() as u64;
        // An effort that is a multiple of 10 would not show rounding.
        assert!(effort < 1000 && !effort.is_multiple_of(10), "{effort}");
        let cost = format!("{}.{:02}", effort * price_in_cents / 100, effort * price_in_cents % 100);
        assert_eq!([&plan["more"]["value"], &plan["cost"]["value"]], [effort as f64, cost.parse().unwrap()]);
        for text in [run_plan(""), run_plan(" --cite")] {
            assert!(
                text.contains(&format!("about {effort} more")) && text.contains(&format!("At {price} each"))
            );
            assert!(text.replace(',', "").contains(&format!("it costs {cost} (")), "{cost}: {text}");
        }
        let csv = run_plan(" --csv");
        assert!(
            csv.contains(&format!(",{effort},"))
                && csv.contains(&format!(",{},", cost.trim_end_matches('0')))
        );
        assert!(list_svg_texts(&run_plan(" --svg")).contains(&effort.to_string()));
    }
}

#[test]
fn figures_have_whole_names_key_and_distinct_file_names() {
    let prefix = "Upper Wharfedale limestone pavement north of the beck";
    let names = [format!("{prefix} A-1"), format!("{prefix} a.1"), format!("{prefix} A1")];
    let input = format!("species,{}\n{}", names.join(","), build_named_samples().split_once('\n').unwrap().1);
    let texts = list_svg_texts(&run_unseen(&input, "diversity - --svg").1);
    for expected in
        names.iter().map(String::as_str).chain(["Richness q0, by sample", "Extrapolation", "95% interval"])
    {
        assert!(texts.iter().any(|text| text == expected), "{expected}: {texts:?}");
    }
    assert!(!texts.contains(&"Other samples".to_owned()));

    let (_, paths, _) =
        run_export(&input, "estimate --t 2 --methods euler", &create_empty_directory("names"));
    assert_eq!(paths.to_lowercase().lines().collect::<HashSet<_>>().len(), paths.lines().count());
    let figures: Vec<&str> = paths.lines().filter(|path| path.contains("unseen-series-")).collect();
    assert_eq!(figures.len(), names.len());
    for (path, name) in figures.iter().zip(&names) {
        let text = list_svg_texts(&fs::read_to_string(path).unwrap()).join(" ");
        assert!(
            text.contains(name) && text.contains("at t = 2") && text.contains("Raw Good–Toulmin"),
            "{text}"
        );
    }
}

#[test]
fn earlier_export_is_refused_or_replaced_completely() {
    let directory = create_empty_directory("overwrite");
    fs::write(directory.join("unseen-notes.txt"), "notes").unwrap();
    assert_eq!(run_export(COUNTS, "plan --new 5", &directory).0, 0);
    // Without these two files no name collides, but the exports would still mix.
    fs::remove_file(directory.join("unseen-report.json")).unwrap();
    fs::remove_file(directory.join("unseen-methods.txt")).unwrap();
    let before = read_directory(&directory);
    let (code, _, error) = run_export(COUNTS, "repeats", &directory);
    assert!(code == 2 && error.contains("unseen-plan.csv") && error.contains("--overwrite"), "{error}");
    assert_eq!(read_directory(&directory), before);

    assert_eq!(run_export(COUNTS, "repeats --overwrite", &directory).0, 0);
    let expected = [
        ".unseen-manifest",
        "unseen-methods.txt",
        "unseen-notes.txt",
        "unseen-repeats.csv",
        "unseen-report.json",
    ];
    assert_eq!(read_directory(&directory).into_keys().collect::<Vec<_>>(), expected);
    assert_eq!(run_unseen(COUNTS, "repeats - --overwrite").0, 2);
}

#[test]
fn overwrite_keeps_edited_and_unlisted_files() {
    for (name, has_earlier_export) in [("edited", true), ("unlisted", false)] {
        let directory = create_empty_directory(name);
        if has_earlier_export {
            assert_eq!(run_export(COUNTS, "repeats", &directory).0, 0);
        }
        fs::write(directory.join("unseen-repeats.csv"), "edited").unwrap();
        let before = read_directory(&directory);
        let (code, _, error) = run_export(COUNTS, "repeats --overwrite", &directory);
        assert!(code == 2 && error.contains("unseen-repeats.csv"), "{error}");
        assert_eq!(read_directory(&directory), before);
    }
}
