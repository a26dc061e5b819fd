//! Opens an xlsx workbook, and selects its sheets.

mod archive;
mod sheet;

use std::io::{Cursor, Read};

use calamine::{Reader, SheetType, SheetVisible};

use super::limits::MAX_VALUES;
use super::{Content, OpenedSource, TypedTable};
use crate::preset::Preset;
use crate::row::{Cell, Row};
use crate::{InputError, InputErrorKind, ParseWarning, Sheets, keywords};
use archive::{Workbook, inspect_archive, to_damaged_error};
use sheet::Sheet;

const MAX_COMPRESSED_BYTES: u64 = 256 << 20;

/// Opens the sheet that `selector` names, or else the first one with data. `sheets` receives their names.
pub fn open<'a>(
    compressed: impl Read,
    selector: Option<&str>,
    sheets: &mut Sheets,
) -> Result<OpenedSource<'a>, InputError> {
    let mut bytes = Vec::new();
    if compressed.take(MAX_COMPRESSED_BYTES).read_to_end(&mut bytes)? as u64 == MAX_COMPRESSED_BYTES {
        return Err(InputErrorKind::Unsupported {
            description: "a workbook or zip archive past the limit of 256 MB",
            advice: "Give it as CSV.",
        }
        .into());
    }
    let has_merged_cells = inspect_archive(&bytes)?;
    let mut workbook = Workbook::new(Cursor::new(bytes.as_slice())).map_err(to_damaged_error)?;
    let visible = workbook
        .sheets_metadata()
        .iter()
        .filter(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible);
    let mut names: Vec<String> = visible.map(|sheet| sheet.name.clone()).collect();
    let sheet_count = names.len();
    let all = if names.iter().any(|name| name.eq_ignore_ascii_case("all")) { "all sheets" } else { "all" };
    names.extend((sheet_count > 1 || selector == Some(all)).then(|| all.to_owned()));
    *sheets = Sheets::select(names, selector, 0)?;

    let selects_all = selector.is_some() && sheets.selected == sheet_count;
    let indices = if selector.is_some() && !selects_all {
        sheets.selected..sheets.selected + 1
    } else {
        0..sheet_count
    };
    let (mut tables, mut skipped, mut cell_budget) = (vec![], vec![], MAX_VALUES);
    for index in indices {
        let name = &sheets.names[index];
        let sheet = Sheet::read(&mut workbook, name, has_merged_cells, &mut cell_budget)
            .map_err(|error| InputError { is_row_number: true, ..error })?;
        let mut table = TypedTable::new(Preset::new("a workbook"), None, sheet)?;
        table.is_spreadsheet = true;
        let rows = table.get_sample();
        if rows.is_empty() {
            continue;
        } else if holds_notes(name, rows) || selects_all && is_summary_sheet(name, rows) {
            skipped.push((index, table));
        } else {
            tables.push((index, table));
            if !selects_all {
                break;
            }
        }
    }
    if tables.is_empty() && !skipped.is_empty() {
        tables.push(skipped.remove(0));
    }
    let first_index = tables.first().ok_or(InputErrorKind::Empty)?.0;
    if !selects_all {
        sheets.selected = first_index;
    }
    let skipped_names: Vec<String> = skipped.iter().map(|(index, _)| sheets.names[*index].clone()).collect();
    let warning = (selects_all && !skipped.is_empty()).then_some(ParseWarning::SheetsSkipped(skipped_names));
    let to_part = |(index, table): (usize, _)| {
        (selects_all.then(|| sheets.names[index].clone()), Content::Table(table))
    };
    Ok(OpenedSource {
        parts: tables.into_iter().map(to_part).collect(),
        warnings: warning.into_iter().collect(),
    })
}

/// Whether a sheet documents the data: it has few counts, and a name such as `Read me` or a few sentences.
fn holds_notes(name: &str, rows: &[Row]) -> bool {
    const MAX_NOTE_ROWS: usize = 50;
    let rows = &rows[..rows.len().min(MAX_NOTE_ROWS)];
    let has_count = |row: &&Row| row.iter_cells().any(|cell| cell.parse_count().is_ok());
    let is_sentence = |row: &&Row| {
        matches!(row.get_text(row.measure_width().saturating_sub(1)), [.., b'.' | b':'])
            && row.count_words() > 4
    };
    let is_prose = rows.len() < MAX_NOTE_ROWS && 2 * rows.iter().filter(is_sentence).count() > rows.len();
    let has_note_name = keywords::is_listed(
        "readme notes about info metadata legend instructions",
        &keywords::to_key(name.as_bytes()),
    );
    (is_prose || has_note_name) && 2 * rows.iter().filter(has_count).count() <= rows.len()
}

/// Whether a sheet among samples sums the others, or has only a header.
fn is_summary_sheet(name: &str, rows: &[Row]) -> bool {
    keywords::is_total_label(name.as_bytes())
        || keywords::is_listed("summary all overall combined", &keywords::to_key(name.as_bytes()))
        || matches!(rows, [header] if !header.iter_cells().any(Cell::is_number))
}
