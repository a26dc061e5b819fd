//! Tests the readers on generated and binary input. Cases with literal input are in `tests/corpus/`.

use std::io::Read;

use proptest::prelude::*;
use unseen_engine::CensoredTail;
use unseen_engine::input::{self, Options, ParseWarning};

use crate::common::build_proptest_config;
use crate::common::reading::{FOUR_TYPES, build_spectrum, get_error, read_bytes};

#[test]
fn numeric_labels_at_start_of_word_list_are_read_as_labels() {
    let numerals: String = (0..900).map(|n| format!("{:7} {}\n", 1 + n % 2, 1000 + (n * 7) % 900)).collect();
    assert_eq!(read_bytes(numerals + "      9 apple\n").sample.spectrum.rows(), [(1, 450), (2, 450), (9, 1)]);
}

#[test]
fn utf16_with_byte_order_mark_is_decoded() {
    let utf16: Vec<u8> =
        "\u{feff}é\t5\r\nè\t3\r\nê\t1\r\në\t1\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read_bytes(utf16).sample.spectrum.rows(), FOUR_TYPES);
}

#[test]
fn unclosed_quote_after_sampled_head_is_rejected() {
    let text = "oak,1\n".repeat(20_000) + "\"ash,3\nelm,1\nyew\",1\n";
    assert!(get_error(text).starts_with("Cannot read line 20001. A quotation mark"));
}

#[test]
fn unbounded_line_is_rejected() {
    let unbounded_input = b"oak,5\nash,3\n".chain(std::io::repeat(b'a'));
    let message = input::read(unbounded_input, &Options::default()).unwrap_err().to_string();
    assert!(message.contains("line 3") && message.contains("limit of 64 MB"), "{message}");
}

#[test]
fn overflow_row_is_read_as_censored_tail() {
    let rows: String = (1..=254).map(|x| format!("{x} {}\n", 90_000 / (x * x))).collect();
    let saturated = read_bytes(format!("{rows}255 350\n256 0\n"));
    assert_eq!(saturated.sample.spectrum.tail(), Some(CensoredTail { after: 254, types: Some(350) }));
    assert!(saturated.warnings.contains(&ParseWarning::OverflowRow(255)));
    assert_eq!(
        read_bytes(format!("{rows}10001 2\n")).sample.spectrum.tail(),
        Some(CensoredTail { after: 10_000, types: Some(2) })
    );
    assert_eq!(read_bytes(format!("{rows}9000 2\n")).sample.spectrum.tail(), None);
    assert_eq!(read_bytes(format!("{rows}255 350\n>255 0\n")).sample.spectrum.tail(), None);
}

/// A reader that returns at most `chunk_size` bytes from each `read` call, as a pipe may.
struct ChunkedReader<'a> {
    bytes: &'a [u8],
    chunk_size: usize,
}

impl Read for ChunkedReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = buffer.len().min(self.chunk_size);
        self.bytes.read(&mut buffer[..length])
    }
}

#[test]
fn read_boundaries_do_not_change_the_result() {
    let text = "Le héron guette,\r\nle héron attend l’anguille.\r\n".repeat(4000);
    let table = "é,1\r\n".repeat(30_000) + "e,x\r\n";
    for chunk_size in [1, 7, 4096] {
        let reading =
            input::read(ChunkedReader { bytes: text.as_bytes(), chunk_size }, &Options::default()).unwrap();
        assert_eq!(reading.sample.spectrum.rows(), [(4000, 3), (8000, 2)]);
        let error = input::read(ChunkedReader { bytes: table.as_bytes(), chunk_size }, &Options::default())
            .unwrap_err();
        assert_eq!(error.line, Some(30_001));
    }
}

proptest! {
    #![proptest_config(build_proptest_config(1000))]

    #[test]
    fn every_table_dialect_gives_same_spectrum(
        table in prop::collection::btree_map("[a-zé]{2,8}q( [a-z]{2,8})?", 1..1500_u64, 2..40),
        separator in prop::sample::select(&[",", ", ", ";", "\t", " ", "   ", " | "][..]),
        line_end in prop::sample::select(&["\n", "\r\n", "\r", "\n\n"][..]),
        (is_count_first, has_header, has_title) in any::<(bool, bool, bool)>(),
    ) {
        let format_line = |label: &str, count: &str| {
            let cells = if is_count_first { [count, label] } else { [label, count] };
            cells.join(separator) + line_end
        };
        let mut text =
            if has_title { format!("Counts from the north wood{line_end}") } else { String::new() };
        text.extend(has_header.then(|| format_line("Label", "Count")));
        text.extend(table.iter().map(|(label, count)| format_line(label, &count.to_string())));
        let counts: Vec<u64> = table.into_values().collect();
        prop_assert_eq!(
            read_bytes(&text).sample.spectrum.rows().to_vec(),
            build_spectrum(&counts),
            "{:?}",
            text
        );
    }
}
