//! The conversion of a table to CSV.

use super::cell::{Cell, Component};
use super::frame::Table;

/// The components in column order, each with the suffix of its header.
const COMPONENT_SUFFIXES: [(Component, &str); 9] = [
    (Component::Value, ""),
    (Component::Low, " low"),
    (Component::High, " high"),
    (Component::StandardDeviation, " sd"),
    (Component::Residual, " residual"),
    (Component::RelativeError, " error"),
    (Component::Missed, " missed"),
    (Component::Best, " best"),
    (Component::Amount, " amount"),
];

/// Prefixes `text` with an apostrophe if a spreadsheet would evaluate it as a formula.
fn escape_formula(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    if is_formula { format!("'{text}") } else { text.to_owned() }
}

/// Formats `value` at full precision, in a notation that R and pandas parse.
fn format_number(value: f64) -> String {
    match value.abs() {
        f64::INFINITY => if value > 0.0 { "Inf" } else { "-Inf" }.to_owned(),
        0.0 => "0".to_owned(),
        1e-6..1e16 => value.to_string(),
        _ => format!("{value:e}"),
    }
}

/// Returns the field for `component`, or `None` if `cell` lacks it. An infinite value with a finite lower
/// limit means that only the lower limit is known, and gives an empty field.
fn format_component(cell: &Cell, component: Component) -> Option<String> {
    let value = cell.get_component(component)?;
    let is_unknown = component == Component::Value
        && value.is_infinite()
        && cell.get_component(Component::Low).is_some_and(f64::is_finite);
    Some(if is_unknown { String::new() } else { format_number(value) })
}

impl Table {
    /// Returns the table as CSV with unrounded numbers. A value, its limits, its standard deviation and its
    /// residual are in separate columns.
    pub fn to_csv(&self) -> String {
        let mut records = vec![vec![]; self.rows.len() + 1];
        let mut add_column = |header: String, fields: Vec<String>| {
            let column = std::iter::once(escape_formula(header.trim())).chain(fields);
            for (record, field) in records.iter_mut().zip(column) {
                record.push(field);
            }
        };
        for (column_index, header) in self.columns.iter().enumerate() {
            let iter_cells = || self.rows.iter().map(|row| &row[column_index]);
            for (component, suffix) in COMPONENT_SUFFIXES {
                if iter_cells().any(|cell| cell.get_component(component).is_some()) {
                    add_column(
                        format!("{header}{suffix}"),
                        iter_cells()
                            .map(|cell| format_component(cell, component).unwrap_or_default())
                            .collect(),
                    );
                }
            }
            // Text in a numeric column moves to a separate column, so that each CSV column has one data type.
            let text_fields: Vec<String> = iter_cells()
                .map(|cell| if cell.is_numeric() { String::new() } else { escape_formula(&cell.text) })
                .collect();
            if !iter_cells().any(Cell::is_numeric) {
                add_column(header.clone(), text_fields);
            } else if text_fields.iter().any(|text| !text.is_empty()) {
                add_column(format!("{header} note"), text_fields);
            }
        }
        // All text is quoted. A spreadsheet that splits at semicolons or tabs could otherwise start a formula
        // in the middle of a field.
        let quote_style = ::csv::QuoteStyle::NonNumeric;
        let mut writer = ::csv::WriterBuilder::new().quote_style(quote_style).from_writer(vec![]);
        for record in &records {
            writer.write_record(record).expect("all records have the same number of fields");
        }
        let bytes = writer.into_inner().expect("flushing to a Vec cannot fail");
        String::from_utf8(bytes).expect("all fields are valid UTF-8")
    }
}
