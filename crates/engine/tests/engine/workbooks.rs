//! Tests workbooks with merged cells, formulas or no data rows. They are written by `rust_xlsxwriter`, which
//! is independent of the reader.

use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};
use unseen_engine::input::Options;

use crate::common::reading::{get_error, read_bytes, read_with_options};

fn build_workbook(fill: impl FnOnce(&mut Worksheet) -> Result<&mut Worksheet, XlsxError>) -> Vec<u8> {
    let mut workbook = Workbook::new();
    fill(workbook.add_worksheet()).unwrap();
    workbook.save_to_buffer().unwrap()
}

fn select_sample(name: &str) -> Options {
    Options { sample: Some(name.into()), ..Options::default() }
}

#[test]
fn merged_header_applies_to_each_spanned_column() {
    let workbook = build_workbook(|sheet| {
        sheet
            .merge_range(0, 1, 0, 2, "Wood", &Format::new())?
            .merge_range(0, 3, 0, 4, "Moor", &Format::new())?
            .write_row(1, 0, ["species", "May", "June", "May", "June"])?
            .write_column(2, 0, ["Parus major", "Pica pica", "Sitta europaea"])?
            .write_row_matrix(2, 1, [[2, 3, 0, 4], [0, 1, 5, 4], [1, 0, 0, 1]])
    });
    assert_eq!(read_bytes(&workbook).sample.spectrum.rows(), [(2, 1), (9, 1), (10, 1)]);
    assert_eq!(
        read_with_options(&workbook, &select_sample("Moor June")).sample.spectrum.rows(),
        [(1, 1), (4, 2)]
    );
}

#[test]
fn merged_label_applies_to_each_spanned_row() {
    let workbook = build_workbook(|sheet| {
        sheet
            .write_row(0, 0, ["species", "count"])?
            .merge_range(1, 0, 2, 0, "oak", &Format::new())?
            .write_column(3, 0, ["ash", "elm"])?
            .write_column(1, 1, [4, 3, 2, 1])
    });
    assert_eq!(read_bytes(workbook).sample.spectrum.rows(), [(1, 1), (2, 1), (7, 1)]);
}

#[test]
fn formula_cell_uses_cached_value() {
    let build_formula_workbook = |cached_value: &str| {
        build_workbook(|sheet| {
            sheet.set_formula_result_default(cached_value);
            sheet
                .write_row(0, 0, ["species", "count"])?
                .write_column(1, 0, ["oak", "ash", "elm"])?
                .write_column(1, 1, [5, 1])?
                .write_formula(3, 1, "=1+2")
        })
    };
    assert_eq!(read_bytes(build_formula_workbook("3")).sample.spectrum.rows(), [(1, 1), (3, 1), (5, 1)]);
    assert_eq!(
        get_error(build_formula_workbook("")),
        "Cannot read column 2 (count) of row 4. “elm” has no count."
    );
}

#[test]
fn header_only_workbook_gives_same_error_as_text_file() {
    let workbook = build_workbook(|sheet| sheet.write_row(0, 0, ["species", "count"]));
    assert_eq!(get_error(workbook), get_error("species,count\n"));
}
