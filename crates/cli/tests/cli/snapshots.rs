//! Snapshots of each subcommand's terminal and JSON output, and of link encoding, on synthetic inputs.
//!
//! To accept a change, run `INSTA_UPDATE=always cargo test -p unseen-cli --test cli snapshots::` and review
//! the diff.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::cargo::cargo_bin_cmd;
use insta::assert_snapshot;
use serde_json::Value;
use unseen_engine::input::{self, Options};
use unseen_render::link::{Link, LinkData, ViewData};

/// Maximum length, in bytes, of a JSON array or object that is written on one line.
const MAX_INLINE_LENGTH: usize = 240;

const MOTHS: &str = include_str!("../../../../tests/fixtures/files/moths.csv");

const MATRIX: &str = "\
species,north,south
oak,21,9
ash,12,0
elm,7,15
yew,4,2
box,3,0
fir,2,5
lime,2,1
pine,1,3
beech,1,1
birch,1,0
hazel,1,2
holly,0,1
larch,0,1
";

const INCIDENCE: &str = "\
species,A,B,C,D,E,F,G,H
oak,1,1,1,1,0,1,1,1
ash,1,0,1,1,0,1,0,1
elm,0,1,0,1,1,0,1,0
yew,1,0,0,0,1,0,0,1
box,0,1,1,0,0,0,0,0
fir,0,0,0,1,0,1,0,0
lime,0,0,1,0,0,0,1,0
pine,1,0,0,0,0,0,0,0
beech,0,0,0,0,1,0,0,0
birch,0,1,0,0,0,0,0,0
hazel,0,0,0,0,0,0,0,1
holly,0,0,0,1,0,0,0,0
";

/// Generates `word_count` pseudo-words with Zipf-like frequencies, from the MINSTD generator and a nonzero `seed`.
fn generate_text(word_count: usize, seed: u64) -> String {
    const SYLLABLES: [&str; 10] = ["ba", "de", "fi", "go", "ku", "la", "me", "ni", "po", "ru"];
    let (mut state, mut text) = (seed, String::new());
    for position in 1..=word_count {
        state = state * 48_271 % 2_147_483_647;
        let rank = state / 16 % (2 << (state % 11));
        text.extend(rank.to_string().bytes().map(|digit| SYLLABLES[usize::from(digit - b'0')]));
        text += if position.is_multiple_of(12) { ".\n" } else { " " };
    }
    text
}

/// Writes the input files to a directory that only the test of `subcommand` uses, and returns its path.
fn write_inputs(subcommand: &str) -> PathBuf {
    let directory = Path::new(env!("CARGO_TARGET_TMPDIR")).join("snapshots").join(subcommand);
    fs::create_dir_all(&directory).unwrap();
    for (file_name, contents) in [
        ("moths.csv", MOTHS),
        ("matrix.csv", MATRIX),
        ("incidence.csv", INCIDENCE),
        ("text.txt", &generate_text(3000, 1)),
        ("new.txt", &generate_text(300, 2)),
    ] {
        fs::write(directory.join(file_name), contents).unwrap();
    }
    directory
}

/// Runs `unseen` in `directory` with the space-separated `arguments`, and returns its standard output.
fn run_command(directory: &Path, arguments: &str) -> String {
    let mut command = cargo_bin_cmd!("unseen");
    let assertion = command.current_dir(directory).args(arguments.split(' ')).assert().success().stderr("");
    String::from_utf8(assertion.get_output().stdout.clone()).unwrap()
}

/// Rounds every float in `value` to 6 significant digits, so that snapshots do not depend on the platform.
fn round_floats(value: &mut Value) {
    match value {
        Value::Number(number) if number.is_f64() => {
            *value = format!("{:.5e}", number.as_f64().unwrap()).parse::<f64>().unwrap().into();
        }
        Value::Array(items) => items.iter_mut().for_each(round_floats),
        Value::Object(members) => members.values_mut().for_each(round_floats),
        _ => {}
    }
}

/// Pretty-prints `value`, but keeps short values and arrays without objects on one line.
fn format_json(value: &Value) -> String {
    let compact = value.to_string();
    let (open, entries, close): (_, Vec<String>, _) = match value {
        _ if compact.len() <= MAX_INLINE_LENGTH => return compact,
        Value::Array(items) if compact.contains('{') => ('[', items.iter().map(format_json).collect(), ']'),
        Value::Object(members) => (
            '{',
            members.iter().map(|(key, member)| format!("{key:?}: {}", format_json(member))).collect(),
            '}',
        ),
        _ => return compact,
    };
    format!("{open}\n{}\n{close}", textwrap::indent(&entries.join(",\n"), " "))
}

/// Runs `subcommand` with each of `argument_lists`, and asserts the snapshots `SUBCOMMAND_text` and `SUBCOMMAND_json`.
fn assert_output_snapshots(subcommand: &str, argument_lists: &[&str]) {
    let directory = write_inputs(subcommand);
    let (mut text, mut json) = (String::new(), String::new());
    for arguments in argument_lists {
        let arguments = format!("{subcommand} {arguments}");
        text += &format!("$ unseen {arguments}\n{}\n", run_command(&directory, &arguments));
        let arguments = format!("{arguments} --json");
        let mut document = serde_json::from_str(&run_command(&directory, &arguments)).unwrap();
        round_floats(&mut document);
        json += &format!("$ unseen {arguments}\n{}\n\n", format_json(&document));
    }
    assert_snapshot!(format!("{subcommand}_json"), json);
    assert_snapshot!(format!("{subcommand}_text"), text);
}

#[test]
fn read_matches_snapshots() {
    assert_output_snapshots(
        "read",
        &["moths.csv", "matrix.csv", "matrix.csv --pool", "text.txt", "incidence.csv", "text.txt new.txt"],
    );
}

#[test]
fn estimate_matches_snapshots() {
    assert_output_snapshots(
        "estimate",
        &["moths.csv", "matrix.csv --t 2", "text.txt --t 1,10", "incidence.csv --t 1,10"],
    );
}

#[test]
fn plan_matches_snapshots() {
    assert_output_snapshots(
        "plan",
        &[
            "moths.csv --new 5 --cost 2.5",
            "matrix.csv --coverage 0.95",
            "text.txt --yield 1/20",
            "incidence.csv --total 12 --at-least 2",
        ],
    );
}

#[test]
fn diversity_matches_snapshots() {
    assert_output_snapshots(
        "diversity",
        &[
            "moths.csv --size 20,200",
            "matrix.csv --coverage 0.9",
            "text.txt --size 1000,6000 --estimator chao",
            "incidence.csv --size 4,16",
        ],
    );
}

#[test]
fn check_matches_snapshots() {
    assert_output_snapshots(
        "check",
        &["moths.csv", "matrix.csv --methods forecast,lp", "text.txt", "incidence.csv"],
    );
}

#[test]
fn model_matches_snapshots() {
    assert_output_snapshots("model", &["moths.csv --terms 10", "incidence.csv --t 10"]);
}

#[test]
fn bounds_matches_snapshots() {
    assert_output_snapshots("bounds", &["moths.csv", "text.txt", "incidence.csv"]);
}

#[test]
fn repeats_matches_snapshots() {
    assert_output_snapshots("repeats", &["moths.csv", "matrix.csv", "text.txt", "incidence.csv"]);
}

#[test]
fn lookup_matches_snapshots() {
    assert_output_snapshots(
        "lookup",
        &["moths.csv Buff-tip", "moths.csv absent", "matrix.csv oak", "text.txt fi", "incidence.csv yew"],
    );
}

#[test]
fn rate_matches_snapshots() {
    assert_output_snapshots("rate", &["3,5,2", "3,0,12 --lengths 0.5,1,2.25"]);
}

#[test]
fn compare_matches_snapshots() {
    assert_output_snapshots("compare", &["moths.csv --size 50", "matrix.csv --size 50", "text.txt new.txt"]);
}

/// The script is about 50 kB, so the snapshot holds only its word lists, one for each subcommand.
#[test]
fn completions_match_snapshot() {
    let script = run_command(Path::new("."), "completions bash");
    let word_lists: Vec<&str> = script
        .lines()
        .filter_map(|line| line.trim().strip_prefix("opts=\"")?.strip_suffix('"'))
        .filter(|words| !words.is_empty())
        .collect();
    assert_snapshot!("completions_bash", word_lists.join("\n"));
}

/// `tests/fixtures/links/v1.json` pins decoding. This pins the fragment that is written for a given input.
#[test]
fn link_fragments_match_snapshot() {
    let mut fragments = String::new();
    for (name, contents) in [
        ("table", MOTHS),
        ("pooled matrix", MATRIX),
        ("incidence", INCIDENCE),
        ("text in order", &generate_text(3000, 1)),
        (
            "sorted labels",
            &["ash\n", "elm\n", "fir\n", "oak\n", "yew\n"].map(|line| line.repeat(200)).concat(),
        ),
        ("censored tail", "# individuals: 200\n1 30\n2 12\n>2 10\n"),
        ("truncated spectrum", "1 4040\n2 1720\n3 950\n"),
    ] {
        let sample = input::read(contents.as_bytes(), &Options::default()).unwrap().sample;
        let link =
            Link { data: Some(LinkData::Sample(sample, ViewData::default().into())), ..Link::default() };
        let fragment = link.encode().unwrap();
        assert_eq!(Link::decode(&fragment), Ok(link), "{name}");
        fragments += &format!("{name}: {fragment}\n");
    }
    assert_snapshot!("link_fragments", fragments);
}
