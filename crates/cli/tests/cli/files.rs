//! Tests input with multiple samples or files, and the size limits on input.

use std::io::Write;
use std::process::{Command, Stdio};

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::Value;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::common::{get_first_sample, run_unseen};

const SITES: &str = "species,north,south\noak,5,1\nash,3,0\nelm,1,2\n";
const MOTHS: &str = "../../tests/fixtures/files/moths.csv";

/// Runs `unseen` with `--json`, and returns "NAME INDIVIDUALS" for each sample.
fn list_samples(input: &str, arguments: &str) -> Vec<String> {
    let document: Value = serde_json::from_str(&run_unseen(input, &format!("{arguments} --json")).1).unwrap();
    let samples = document["samples"].as_array().unwrap().iter();
    samples.map(|sample| format!("{} {}", sample["name"].as_str().unwrap(), sample["individuals"])).collect()
}

#[test]
fn samples_are_separate_unless_pooled_or_selected() {
    for subcommand in ["estimate", "read", "check", "model", "bounds", "repeats"] {
        assert_eq!(list_samples(SITES, &format!("{subcommand} -")), ["north 9", "south 3"]);
    }
    assert_eq!(list_samples(SITES, "estimate - --pool"), ["stdin 12"]);
    assert_eq!(list_samples(SITES, "estimate - --sample south"), ["south 3"]);
    assert_eq!(list_samples(SITES, "lookup - oak"), ["stdin 12"]);
    assert_eq!(
        list_samples(SITES, &format!("estimate - {MOTHS}")),
        ["stdin: north 9", "stdin: south 3", "moths 120"]
    );
    assert_eq!(list_samples(SITES, &format!("estimate - {MOTHS} --pool")), ["pooled 132"]);
    assert_eq!(list_samples(SITES, "read - --orientation columns"), ["oak 6", "ash 3", "elm 3"]);
}

#[test]
fn text_output_has_one_sample_table_and_preview() {
    let table = run_unseen(SITES, "estimate -").1;
    assert!(table.lines().any(|line| line.split_whitespace().eq(["south", "3", "2", "1"])), "{table}");
    assert_eq!(table.matches("small sample").count(), 1);
    let preview = run_unseen(SITES, "read - --count-column south").1;
    assert!(preview.contains("species → labels   north   south → counts"), "{preview}");
}

#[test]
fn incidence_output_reports_sampling_units() {
    let sample = get_first_sample(SITES, "estimate - --format incidence --t 1 --methods forecast");
    assert_eq!([&sample["units"], &sample["individuals"], &sample["types"]], [2, 5, 3]);
}

/// Runs `unseen read -` with limits on virtual memory and CPU time, asserts exit code 2, and returns standard
/// error. `write_input` writes standard input, and may do so indefinitely.
fn get_error_within_limits(
    memory_megabytes: u32,
    cpu_seconds: u32,
    write_input: impl FnOnce(&mut dyn Write) -> std::io::Result<()>,
) -> String {
    let script =
        format!("ulimit -v {} && ulimit -t {cpu_seconds} && exec \"$0\" read -", memory_megabytes << 10);
    let mut command = Command::new("sh");
    command.args(["-c", &script, env!("CARGO_BIN_EXE_unseen")]).stdin(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // Writing fails with a broken pipe when the command exits.
    let _ = write_input(&mut std::io::BufWriter::new(child.stdin.take().unwrap()));
    let output = child.wait_with_output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2), "{message}");
    message
}

/// Returns a function that writes `prefix`, and then `chunk` repeatedly until a write fails.
fn repeat_after_prefix(
    prefix: &str,
    chunk: impl AsRef<[u8]>,
) -> impl FnOnce(&mut dyn Write) -> std::io::Result<()> {
    move |pipe| {
        pipe.write_all(prefix.as_bytes())?;
        std::iter::repeat(chunk.as_ref()).try_for_each(|chunk| pipe.write_all(chunk))
    }
}

#[test]
fn line_length_nesting_depth_and_value_count_are_limited() {
    let long_token = "a".repeat(4096);
    for prefix in ["oak,5\nash,3\nelm,1\n", "It was a dark night, and ", "{\"oak\": 5, \""] {
        assert!(
            get_error_within_limits(600, 30, repeat_after_prefix(prefix, &long_token))
                .contains("limit of 64 MB"),
            "{prefix}"
        );
    }
    assert!(
        get_error_within_limits(100, 10, repeat_after_prefix("", "[{\"a\":")).contains("limit of 64 levels")
    );
    assert!(
        get_error_within_limits(600, 30, repeat_after_prefix("", "s,".repeat(2_000_000) + "\n"))
            .contains("1 million columns")
    );
    assert!(
        get_error_within_limits(1500, 120, repeat_after_prefix("{\"data\": [", "1,".repeat(999)))
            .contains("25 million values")
    );
}

#[test]
fn type_count_and_sample_count_are_limited() {
    let write_types = |pipe: &mut dyn Write| (0_u64..).try_for_each(|index| write!(pipe, "w{index:x} "));
    assert!(get_error_within_limits(2000, 240, write_types).contains("limit of 25 million"));
    let write_sites = |pipe: &mut dyn Write| {
        writeln!(pipe, "site,oak,ash")?;
        (0_u64..).try_for_each(|index| writeln!(pipe, "s{index},2,3"))
    };
    assert!(get_error_within_limits(200, 10, write_sites).contains("limit of 10000"));
}

#[test]
fn decompressed_size_is_limited() {
    let mut encoder = GzEncoder::new(vec![], Compression::best());
    encoder.write_all(&vec![b' '; 8 << 20]).unwrap();
    let message = get_error_within_limits(100, 60, repeat_after_prefix("", encoder.finish().unwrap()));
    assert!(message.contains("unpacks to more than the limit of 256 MB"), "{message}");

    let mut archive = ZipWriter::new(std::io::Cursor::new(vec![]));
    archive.start_file("xl/workbook.xml", SimpleFileOptions::default()).unwrap();
    archive.write_all(&[b' '; 100_000]).unwrap();
    let valid_archive = archive.finish().unwrap().into_inner();
    let size_offset = valid_archive.windows(4).position(|signature| signature == b"PK\x01\x02").unwrap() + 24;
    for (declared_size, expected_message) in [(3_000_000_000_u32, "limit of 1024 MB"), (10, "damaged")] {
        let mut bytes = valid_archive.clone();
        bytes[size_offset..size_offset + 4].copy_from_slice(&declared_size.to_le_bytes());
        assert!(get_error_within_limits(100, 10, |pipe| pipe.write_all(&bytes)).contains(expected_message));
    }
}

/// `/dev/full` fails every write, and `>&-` closes the descriptor.
#[cfg(target_os = "linux")]
#[test]
fn exit_code_is_unchanged_if_standard_error_is_full_or_closed() {
    let cases = [("missing.csv", 2), ("--no-such-flag", 2), (&format!("{MOTHS} > /dev/full"), 1), (MOTHS, 0)];
    for redirection in ["2> /dev/full", "2>&-"] {
        for (arguments, expected_code) in cases {
            let script = format!("\"$0\" read {arguments} {redirection}");
            let output =
                Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_unseen")]).output().unwrap();
            assert_eq!(output.status.code(), Some(expected_code), "{script}");
        }
    }
}
