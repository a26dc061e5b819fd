//! Lists the plausible structures of an input: tables by dialect and header, and running text.

use std::rc::Rc;

use unseen_stats::sort_by_value;

use super::dialects::{self, Split, list_data_lines};
use super::header::{Grid, Header};
use super::score::{QUESTION_MARGIN, Score, weigh};
use super::summary::{count_distinct, count_matching};
use super::table::TableSample;
use super::weights::structure as weight;
use super::{lists, prose, ranks, signatures};
use crate::keywords::{self, Keyword};
use crate::row::{Cell, Row, RowKind, split_words};
use crate::source::text::{open_rows, printout, read_all_rows};
use crate::source::{Content, PeekableSource, TypedTable};
use crate::syntax::classify_syntax;
use crate::{
    Dialect, Format, InputError, InputErrorKind, Options, Preview, RowFilter, Separator, Sheets, SkipReason,
    number,
};

pub struct Structures {
    /// In order of score.
    pub tables: Vec<TableSample>,
    /// The score of the whole input as running text, if it can be that.
    pub prose_score: Option<Score>,
}

impl Structures {
    /// Of the options, only the format, the delimiter and the number of header rows can exclude a structure.
    /// `sheets` receives the labels of a mothur file.
    pub fn enumerate(content: &Content, options: &Options, sheets: &mut Sheets) -> Result<Self, InputError> {
        let mut structures = match content {
            Content::Table(table) => Self { tables: list_typed_tables(table, options)?, prose_score: None },
            Content::Text(text) if options.format != Some(Format::Text) || options.selects_columns() => {
                list_text_structures(text, options)?
            }
            Content::Text(_) | Content::Prose(_) => Self { tables: vec![], prose_score: Some(0) },
        };
        sort_by_value(&mut structures.tables, |table| f64::from(-table.score));
        for table in structures
            .tables
            .iter_mut()
            .filter(|table| table.preset.is_some_and(|preset| preset.has_sheet_column))
        {
            *sheets = select_sheet_rows(table, content, options.sheet.as_deref())?;
        }
        Ok(structures)
    }

    /// Shows the table whose columns the user can select, before any roles are known.
    pub fn show_likeliest_table(&self, preview: &mut Preview) {
        if let Some(table) = self.tables.iter().find(|table| table.base_schema.has_columns()) {
            preview.set_table(&table.base_schema, &table.rows);
            preview.ranks = table.taxonomy.list_ranks(table.iter_body());
        }
    }
}

fn list_typed_tables(source: &TypedTable, options: &Options) -> Result<Vec<TableSample>, InputError> {
    let unusable = |option, reason| Err(InputErrorKind::UnusableOption { option, reason }.into());
    if options.delimiter.is_some() {
        return unusable("delimiter", "this input already has cells");
    }
    let rows: Rc<[Row]> = source.get_sample().into();
    let is_complete = source.is_complete() && rows.len() == source.get_head().len();
    if rows.iter().all(|row| row.kind != RowKind::Data) {
        return Err(InputErrorKind::Empty.into());
    }
    let has_no_numbers = || !rows.iter().flat_map(Row::iter_cells).any(Cell::is_number);
    let texts = rows.iter().map(|row| row.iter_cells().map(Cell::as_text).collect());
    if source.is_spreadsheet && has_no_numbers() && is_only_header(texts, options) {
        return Err(InputErrorKind::OnlyHeader.into());
    }
    let tables = match &source.header {
        Some(_) if options.header_rows.is_some() => {
            return unusable("number of header rows", "this input names its columns itself");
        }
        Some(names) => {
            let mut names = names.clone();
            names.resize(rows.iter().map(Row::measure_width).fold(names.len().max(1), usize::max), vec![]);
            let preset = signatures::match_names(&names, &rows)
                .filter(|_| source.preset.format.is_none())
                .transpose()?;
            vec![
                TableSample::new(rows, None, Header::from_names(names, 1), is_complete, 0)
                    .with_preset(preset.unwrap_or(source.preset)),
            ]
        }
        None => match signatures::match_rows(&rows, None, b"", is_complete)
            .filter(|_| options.header_rows.is_none())
        {
            Some(table) => vec![table?],
            None => list_header_positions(&rows, None, 0, is_complete, options)
                .into_iter()
                .map(|table| table.with_preset(source.preset))
                .collect(),
        },
    };
    let adjust = |mut table: TableSample| {
        (table.base_schema.skips_totals, table.base_schema.skips_footers) =
            (source.is_spreadsheet, source.is_spreadsheet);
        table
    };
    Ok(tables.into_iter().map(adjust).collect())
}

fn list_text_structures(text: &PeekableSource, options: &Options) -> Result<Structures, InputError> {
    let (sample, is_complete) = (text.get_sample(), text.is_sample_complete());
    let line_rows: Rc<[Row]> = read_all_rows(sample, Dialect::Lines).into();
    let lines = list_data_lines(&line_rows);
    let is_unconstrained = options.delimiter.is_none() && options.header_rows.is_none();
    if is_unconstrained {
        let known = signatures::match_text(sample, &lines, is_complete)
            .transpose()?
            .map(|table| vec![TableSample { only_rank: ranks::find_kaiju_rank(text.get_head()), ..table }]);
        if let Some(tables) = known.or_else(|| lists::list_mothur_tables(sample, &line_rows, is_complete)) {
            return Ok(Structures { tables, prose_score: Some(0) });
        }
    }
    if is_complete && is_only_header(lines.iter().map(|line| split_cells(line)), options) {
        return Err(InputErrorKind::OnlyHeader.into());
    }
    if let Some(line) = printout::find_wrap(sample).filter(|_| options.format != Some(Format::Labels)) {
        return Err(InputErrorKind::WrappedPrintout.at_line(line));
    }

    let splits = dialects::rank_dialects(sample, &lines, options.delimiter);
    let column = lists::split_single_column(sample, &line_rows, splits.first());
    let to_tables = |split: &Split| {
        list_header_positions(&split.rows, Some(split.dialect), split.score, is_complete, options)
    };
    let mut tables: Vec<TableSample> = splits.iter().flat_map(to_tables).collect();
    let table_has_header = tables.first().is_some_and(|table| table.has_header() && table.columns.len() > 2);
    tables.extend(to_tables(&column));
    if !lines.is_empty() && options.header_rows.is_none_or(|row_count| row_count == 0) {
        tables.extend(lists::list_item_tables(sample, &lines, &column, table_has_header, is_complete));
    }
    let has_delimiter = |table: &TableSample, separator| {
        let own = if table.columns.len() == 1 && table.base_schema.has_columns() {
            Some(Separator::None)
        } else {
            None
        };
        table.base_schema.dialect.map(Dialect::get_separator) == Some(separator) || own == Some(separator)
    };
    tables.retain(|table| options.delimiter.is_none_or(|separator| has_delimiter(table, separator)));
    let prose_score = weigh(&[(lines.len() < 2 || !prose::are_labels(&lines), weight::PROSE_HAS_SENTENCES)]);
    Ok(Structures { tables, prose_score: is_unconstrained.then_some(prose_score) })
}

/// Returns a table for each plausible position of the header.
fn list_header_positions(
    rows: &Rc<[Row]>,
    dialect: Option<Dialect>,
    score: Score,
    is_complete: bool,
    options: &Options,
) -> Vec<TableSample> {
    let grid = Grid::new(rows, dialect);
    let (body, alternative) = grid.find_body();
    let mut headers = vec![(grid.build_header(body, None), 0)];
    headers.extend(alternative.map(|(body, penalty)| (grid.build_header(body, None), penalty)));
    let start = grid.find_header_start(body);
    let force_header = |row_count: usize| {
        grid.build_header(start.saturating_add(row_count).min(grid.rows.len()), Some(start))
    };
    match options.header_rows {
        Some(row_count) => {
            headers.retain(|(header, _)| header.row_count == row_count);
            headers.truncate(1);
            headers.extend(headers.is_empty().then(|| (force_header(row_count), 0)));
        }
        // A name that the user gives can only be in a header.
        None if options.selects_by_name() && headers.iter().all(|(header, _)| header.row_count == 0) => {
            headers.push((force_header(1), -3 * QUESTION_MARGIN))
        }
        None => {}
    }
    let has_body = |(header, _): &(Header, Score)| header.body_start != u64::MAX;
    headers
        .into_iter()
        .filter(has_body)
        .map(|(header, penalty)| {
            TableSample::new(rows.clone(), dialect, header, is_complete, score + penalty)
        })
        .collect()
}

/// Restricts `table` to the rows of the sheet that `selector` names in its first column.
fn select_sheet_rows(
    table: &mut TableSample,
    content: &Content,
    selector: Option<&str>,
) -> Result<Sheets, InputError> {
    let mut names: Vec<String> = vec![];
    let mut collect = |row: &Row| {
        let name = row.get_cell(0).to_label();
        if classify_syntax(row, &table.base_schema).is_none()
            && names.last().is_none_or(|last| *last.as_bytes() != *name)
        {
            names.push(String::from_utf8_lossy(&name).into());
        }
    };
    match (content, table.base_schema.dialect) {
        (Content::Text(text), Some(dialect)) => {
            let (mut head, mut row) = (text.get_whole_lines(), Row::default());
            let mut rows = open_rows(&mut head, dialect);
            while rows.read_row(&mut row)? {
                collect(&row);
            }
        }
        _ => table.rows.iter().for_each(collect),
    }
    let mut seen = hashbrown::HashSet::new();
    names.retain(|name| seen.insert(name.clone()));
    // Below the head there may be more.
    let is_partial = matches!(content, Content::Text(text) if !text.is_complete());
    names.extend(selector.filter(|selector| is_partial && !seen.contains(*selector)).map(str::to_owned));
    let sheets = Sheets::select(names, selector, 0)?;
    let values = sheets.names.get(sheets.selected).cloned().into_iter().collect();
    table
        .base_schema
        .filters
        .insert(0, RowFilter::Include { column: 0, values, reason: SkipReason::OtherSheet });
    Ok(sheets)
}

/// Whether the rows are just a header, perhaps under a title. It names a label and a count, or a matrix's columns.
fn is_only_header<'a>(rows: impl Iterator<Item = Vec<&'a [u8]>>, options: &Options) -> bool {
    let count_filled = |cells: &[&[u8]]| count_matching(cells, |cell| !cell.is_empty());
    let rows: Vec<_> = rows.filter(|cells| count_filled(cells) > 0).take(3).collect();
    let header = match &rows[..] {
        [header] => header,
        [title, header] if count_filled(title) == 1 => header,
        _ => return false,
    };
    let has_keyword =
        |cell: &[u8], test: fn(Keyword) -> bool| keywords::classify_name(cell).is_some_and(test);
    let is_name =
        |cell: &&[u8]| !number::is_number(cell) || number::parse_count(cell).is_ok_and(number::is_year);
    let names_columns = (header[0].is_empty() || has_keyword(header[0], Keyword::is_nominal))
        && count_filled(&header[1..]) > 1
        && count_distinct(header) >= count_filled(header)
        && header.iter().all(|cell| split_words(cell).count() <= 3);
    let names_counts = [Keyword::is_count, Keyword::is_label]
        .into_iter()
        .all(|test| header.iter().any(|cell| has_keyword(cell, test)));
    matches!(options.format, None | Some(Format::Matrix | Format::Incidence))
        && header.iter().all(is_name)
        && (names_columns || names_counts)
}

/// Splits a line at any common delimiter, since a header alone does not show which one is in use.
fn split_cells(line: &[u8]) -> Vec<&[u8]> {
    let cells = line.split(|byte| b",;\t".contains(byte)).map(<[u8]>::trim_ascii);
    cells.map(|cell| cell.strip_circumfix(b"\"", b"\"").unwrap_or(cell)).collect()
}
