//! Runs `unseen read -` on each case in `tests/corpus/*.toml`. [`Case`] documents the keys.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::fs;
use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use rayon::prelude::*;
use serde::Deserialize;

/// Individuals, types and singletons.
type Totals = [u64; 3];

/// One TOML table. It has either `schema` and `totals`, or `error`, or `choices`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    /// Written to standard input, in `encoding`.
    input: String,
    #[serde(default)]
    encoding: Encoding,
    /// Appended to `unseen read -`. `--pool` is added unless `args` has `--sample` or `samples` is set.
    #[serde(default)]
    args: Vec<String>,
    /// The “Read as …” paragraph of the text output, unwrapped to one line.
    schema: Option<String>,
    /// The first sample's totals. `spectrum`, `units`, `tail` and `notes` also apply to the first sample.
    totals: Option<Totals>,
    /// All rows, as (x, n_x).
    spectrum: Option<Vec<(u64, u64)>>,
    /// The number of sampling units.
    units: Option<u64>,
    /// The censored tail, as `[after]` or `[after, types]`. `[]` asserts that there is none.
    tail: Option<Vec<u64>>,
    /// The totals of every sample, by name.
    samples: Option<BTreeMap<String, Totals>>,
    /// Codes that must be among the notes.
    notes: Option<Vec<String>>,
    /// Substrings of the error message. The exit code must be 2.
    error: Option<Vec<String>>,
    /// The set of totals that results from the options listed in the error message. The exit code must be 2.
    choices: Option<BTreeSet<Totals>>,
}

#[derive(Default, Deserialize)]
enum Encoding {
    #[default]
    #[serde(rename = "utf-8")]
    Utf8,
    #[serde(rename = "latin-1")]
    Latin1,
}

/// The fields of the `--json` output that a case can assert.
#[derive(Deserialize)]
struct Document {
    samples: Vec<Sample>,
}

#[derive(Deserialize)]
struct Sample {
    name: String,
    individuals: u64,
    types: u64,
    singletons: u64,
    spectrum: Vec<(u64, u64)>,
    tail: Option<Tail>,
    units: Option<u64>,
    notes: Vec<Note>,
}

#[derive(Deserialize)]
struct Tail {
    after: u64,
    types: Option<u64>,
}

#[derive(Deserialize)]
struct Note {
    code: String,
}

impl Sample {
    fn get_totals(&self) -> Totals {
        [self.individuals, self.types, self.singletons]
    }
}

impl Case {
    fn encode_input(&self) -> Result<Vec<u8>, String> {
        match self.encoding {
            Encoding::Utf8 => Ok(self.input.clone().into_bytes()),
            Encoding::Latin1 => (self.input.chars())
                .map(|character| u8::try_from(character).map_err(|_| format!("{character:?} is not Latin-1")))
                .collect(),
        }
    }

    /// Returns standard output and standard error, or an error if the exit code is not `expected_code`.
    fn run_command(&self, extra_args: &[&str], expected_code: i32) -> Result<(String, String), String> {
        let args: Vec<&str> =
            self.args.iter().map(String::as_str).chain(extra_args.iter().copied()).collect();
        let omit_pool = self.samples.is_some()
            || args.iter().any(|arg| matches!(arg.split('=').next(), Some("--sample" | "--pool")));
        let output = cargo_bin_cmd!("unseen")
            .args(["read", "-"])
            .args(&args)
            .args((!omit_pool).then_some("--pool"))
            .write_stdin(self.encode_input()?)
            .output()
            .map_err(|error| format!("cannot run the command: {error}"))?;
        let [stdout, stderr] =
            [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes).into_owned());
        if output.status.code() != Some(expected_code) {
            return Err(format!(
                "expected exit code {expected_code} with args {args:?}, got {}\n{stdout}{stderr}",
                output.status
            ));
        }
        Ok((stdout, stderr))
    }

    /// Returns at least one sample.
    fn read_samples(&self, extra_args: &[&str]) -> Result<Vec<Sample>, String> {
        let (stdout, _) = self.run_command(&[extra_args, &["--json"]].concat(), 0)?;
        let Document { samples } =
            serde_json::from_str(&stdout).map_err(|error| format!("invalid JSON output: {error}"))?;
        if samples.is_empty() { Err("the JSON output has no samples".into()) } else { Ok(samples) }
    }

    /// Returns one message for each failed assertion, or an error if the assertions cannot be evaluated.
    fn find_mismatches(&self) -> Result<Vec<String>, String> {
        let has_sample_keys = self.spectrum.is_some()
            || self.units.is_some()
            || self.tail.is_some()
            || self.samples.is_some()
            || self.notes.is_some();
        match (&self.schema, self.totals, &self.error, &self.choices) {
            (Some(schema), Some(totals), None, None) => self.check_reading(schema, totals),
            (None, None, Some(fragments), None) if !has_sample_keys => self.check_error(fragments),
            (None, None, None, Some(choices)) if !has_sample_keys => self.check_choices(choices),
            _ => Err("expected `schema` and `totals`, or only `error`, or only `choices`".into()),
        }
    }

    fn check_reading(&self, schema: &str, totals: Totals) -> Result<Vec<String>, String> {
        let (text, _) = self.run_command(&[], 0)?;
        let samples = self.read_samples(&[])?;
        let first = &samples[0];
        let tail = first.tail.iter().flat_map(|tail| [Some(tail.after), tail.types]).flatten().collect();
        let totals_by_name =
            samples.iter().map(|sample| (sample.name.clone(), sample.get_totals())).collect();
        let codes: Vec<&String> = first.notes.iter().map(|note| &note.code).collect();
        let missing_notes = (self.notes.iter().flatten())
            .filter(|code| !codes.contains(code))
            .map(|code| format!("notes: {code:?} is not in {codes:?}"));
        let mismatches = [
            compare_values("schema", Some(schema), &extract_schema(&text)),
            compare_values("totals", Some(&totals), &first.get_totals()),
            compare_values("spectrum", self.spectrum.as_ref(), &first.spectrum),
            compare_values("units", self.units.is_some().then_some(&self.units), &first.units),
            compare_values("tail", self.tail.as_ref(), &tail),
            compare_values("samples", self.samples.as_ref(), &totals_by_name),
        ];
        Ok(mismatches.into_iter().flatten().chain(missing_notes).collect())
    }

    fn check_error(&self, fragments: &[String]) -> Result<Vec<String>, String> {
        let (_, message) = self.run_command(&[], 2)?;
        let missing = fragments.iter().filter(|fragment| !message.contains(fragment.as_str()));
        Ok(missing.map(|fragment| format!("error: {fragment:?} is not in {message:?}")).collect())
    }

    fn check_choices(&self, expected: &BTreeSet<Totals>) -> Result<Vec<String>, String> {
        let (_, message) = self.run_command(&[], 2)?;
        let mut actual = BTreeSet::new();
        for options in parse_choices(&message)? {
            let args: Vec<&str> = options.iter().map(String::as_str).collect();
            actual.insert(self.read_samples(&args)?[0].get_totals());
        }
        let mismatch = compare_values("choices", Some(expected), &actual);
        Ok(mismatch.into_iter().map(|mismatch| format!("{mismatch}\n{message}")).collect())
    }
}

/// Returns a message if `expected` is set and differs from `actual`.
fn compare_values<T: Debug + PartialEq + ?Sized>(
    key: &str,
    expected: Option<&T>,
    actual: &T,
) -> Option<String> {
    expected
        .filter(|expected| *expected != actual)
        .map(|expected| format!("{key}: expected {expected:?}, got {actual:?}"))
}

/// Joins the lines from “Read as” up to the next blank line or “Data:” line.
fn extract_schema(text: &str) -> String {
    let lines = text.lines().skip_while(|line| !line.starts_with("Read as "));
    lines.take_while(|line| !line.is_empty() && !line.starts_with("Data:")).collect::<Vec<_>>().join(" ")
}

/// Splits each line of `message` that starts with exactly two spaces and an option into its arguments.
fn parse_choices(message: &str) -> Result<Vec<Vec<String>>, String> {
    (message.lines().filter(|line| line.starts_with("  --")))
        .map(|line| shlex::split(line).ok_or_else(|| format!("invalid shell quoting in {line:?}")))
        .collect()
}

/// Returns every case with its identifier, `file.toml [case-name]`.
fn load_cases() -> Vec<(String, Case)> {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/corpus");
    let mut paths: Vec<_> = fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "toml"));
    paths.sort();
    let mut cases = Vec::new();
    for path in paths {
        let file_name = path.file_name().unwrap().display();
        let tables: BTreeMap<String, Case> = toml::from_str(&fs::read_to_string(&path).unwrap())
            .unwrap_or_else(|error| panic!("{file_name}: {error}"));
        cases.extend(tables.into_iter().map(|(name, case)| (format!("{file_name} [{name}]"), case)));
    }
    cases
}

#[test]
fn all_corpus_cases_pass() {
    let cases = load_cases();
    assert!(!cases.is_empty(), "tests/corpus has no cases");
    let failures: Vec<String> = (cases.par_iter())
        .filter_map(|(identifier, case)| {
            let mismatches = case.find_mismatches().unwrap_or_else(|error| vec![error]).join("\n");
            (!mismatches.is_empty())
                .then(|| format!("{identifier}\n{}", textwrap::indent(&mismatches, "    ")))
        })
        .collect();
    assert!(
        failures.is_empty(),
        "{} of {} cases failed:\n\n{}",
        failures.len(),
        cases.len(),
        failures.join("\n\n")
    );
}

#[test]
fn choice_lines_are_split_into_arguments() {
    let message =
        "Ambiguous input.\n  --format table\n    --not an option\n  --count-column 'it'\\''s n'\n    Text.\n";
    assert_eq!(parse_choices(message).unwrap(), [["--format", "table"], ["--count-column", "it's n"]]);
}
