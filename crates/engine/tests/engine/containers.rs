//! Tests reading long JSON, workbooks and gzip. Cases with literal input are in `tests/corpus/`.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use unseen_engine::input::{Options, ParseWarning};

use crate::common::reading::{FOUR_TYPES, get_error, get_error_with_options, read_bytes, read_with_options};

const WORKBOOK: &[u8] = include_bytes!("../../../../tests/fixtures/files/wood.xlsx");

fn select_sheet(name: &str) -> Options {
    Options { sheet: Some(name.into()), ..Options::default() }
}

fn compress_gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(vec![], Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn long_json_is_read_completely() {
    let members: Vec<String> = (0..30_000).map(|index| format!("\"w{index}\": {}", 1 + index % 2)).collect();
    let records: String = (0..30_000)
        .map(|index| format!("{{\"label\": \"w{index}\", \"count\": {}}}\n", 1 + index % 2))
        .collect();
    let object = format!("{{{}}}", members.join(", "));
    for text in [&object, &records, &object.replace('"', "'")] {
        assert_eq!(read_bytes(text).sample.spectrum.rows(), [(1, 15_000), (2, 15_000)]);
        assert!(get_error(&text[..text.len() - 5]).contains("damaged or incomplete"));
    }
}

#[test]
fn workbook_reads_first_sheet_with_data_or_selected_sheet() {
    let first = read_bytes(WORKBOOK);
    assert_eq!(first.sample.spectrum.rows(), FOUR_TYPES);
    let reports_selected_sheet = |warning: &ParseWarning| matches!(warning, ParseWarning::OtherSheets(sheets) if sheets.names[sheets.selected] == "2023");
    assert!(first.warnings.iter().any(reports_selected_sheet));
    let by_date = Options { unit_column: Some("date".into()), ..select_sheet("visits") };
    let visits = read_with_options(WORKBOOK, &by_date).sample.spectrum;
    assert_eq!((visits.units(), visits.rows()), (Some(3), &[(1, 2), (2, 1)][..]));
    assert!(get_error_with_options(WORKBOOK, &select_sheet("4")).contains("row 4. “-3” is negative"));
    assert!(get_error(&WORKBOOK[..2000]).contains("workbook is damaged"));
}

#[test]
fn all_gzip_members_are_decompressed() {
    let members = [compress_gzip(b"oak 5\nash 3\n"), compress_gzip(b"elm 1\nyew 1\n")].concat();
    assert_eq!(read_bytes(&members).sample.spectrum.rows(), FOUR_TYPES);
    assert_eq!(read_bytes(compress_gzip(WORKBOOK)).sample.spectrum.rows(), FOUR_TYPES);
    assert!(get_error(&members[..members.len() - 9]).contains("gzip file is damaged"));
    assert!(get_error(b"\x1f\x8b\x08\0\0\0").contains("gzip file is damaged"));
    assert!(get_error(b"\x89HDF\r\n\x1a\n\0\0").contains("BIOM 2"));
}

#[test]
fn streamed_records_are_counted_like_head_records() {
    let records = [
        r#"{"label": "oak", "count": 2, "note": null}"#,
        r#"{"count": 3.0, "label": " a\tb", "note": [1, {}]}"#,
        r#"{"label": 12, "count": 1e1}"#,
        r#"{"label": "ash", "count": 9, "label": "elm", "count": "1"}"#,
    ];
    let (mut lines, last_record) =
        (records.repeat(1000), r#"{"new": {"label": 1}, "label": "yew", "count": 7}"#);
    lines.push(last_record);
    for text in [lines.join("\n"), format!("[{}]", lines.join(","))] {
        assert_eq!(
            read_bytes(text).sample.spectrum.rows(),
            [(7, 1), (1000, 1), (2000, 1), (3000, 1), (10_000, 1)]
        );
    }
    assert!(get_error(format!("[{}] {last_record}", lines.join(","))).contains("a second value"));
}

#[test]
fn zero_padding_after_the_last_gzip_member_is_ignored() {
    let padded = [compress_gzip(b"oak 5\nash 3\nelm 1\nyew 1\n"), vec![0; 512]].concat();
    assert_eq!(read_bytes(padded).sample.spectrum.rows(), FOUR_TYPES);
}
