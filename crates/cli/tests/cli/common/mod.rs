//! Helpers that run the `unseen` binary.

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

/// Runs `unseen` with the space-separated `arguments` and with `input` on standard input. Returns the exit
/// code, standard output and standard error.
pub fn run_unseen(input: &str, arguments: &str) -> (i32, String, String) {
    let output = cargo_bin_cmd!("unseen").args(arguments.split(' ')).write_stdin(input).output().unwrap();
    let decode_utf8 = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), decode_utf8(output.stdout), decode_utf8(output.stderr))
}

/// Runs `unseen` with `--json`, asserts that it succeeds, and returns the first item of `samples`.
pub fn get_first_sample(input: &str, arguments: &str) -> Value {
    let (code, output, stderr) = run_unseen(input, &format!("{arguments} --json"));
    assert_eq!(code, 0, "{stderr}");
    let mut document: Value = serde_json::from_str(&output).unwrap();
    assert_eq!(document["schema"], 1);
    document["samples"][0].take()
}
