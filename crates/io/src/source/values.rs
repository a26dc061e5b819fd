//! Turns values that are already in memory into typed rows, without a detour through text.

use super::table::{TypedTable, to_header};
use crate::number::find_leading_unit_count;
use crate::preset::Preset;
use crate::row::{Cell, Row};
use crate::row_reader::RowReader;
use crate::{Format, InputError, InputErrorKind, Options};

const LABEL_COLUMN: &str = "label";
const COUNT_COLUMN: &str = "count";
/// Values come from no program or file format, so their schema has no origin.
const NO_ORIGIN: &str = "";

/// Data whose type states its format, so that detection has nothing to choose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Values {
    /// One count for each type. [`Options::format`] can select another meaning: labels, incidence counts, or
    /// a spectrum's x and n_x in turn.
    Counts(Vec<u64>),
    /// One label for each individual, in the order of observation.
    Labels(Vec<String>),
    /// A table with the columns `label` and `count`, in which no row is a total or a header.
    LabeledCounts(Vec<(String, u64)>),
}

impl Values {
    /// Returns `options` with the format and the columns that the variant implies.
    pub(crate) fn complete_options(&self, options: Options) -> Options {
        match self {
            Self::Counts(numbers) if options.format == Some(Format::Spectrum) => {
                Options { units: options.units.or(find_leading_unit_count(numbers)), ..options }
            }
            Self::Counts(_) => Options { format: options.format.or(Some(Format::Counts)), ..options },
            Self::Labels(_) => options,
            Self::LabeledCounts(_) => Options {
                format: options.format.or(Some(Format::Table)),
                label_columns: vec![LABEL_COLUMN.to_owned()],
                count_column: Some(COUNT_COLUMN.to_owned()),
                ..options
            },
        }
    }

    /// Returns the table of the values. `format` determines how many numbers make a row.
    pub(super) fn into_table(self, format: Option<Format>) -> Result<TypedTable<'static>, InputError> {
        match self {
            Self::Counts(numbers) if format == Some(Format::Spectrum) => tabulate_spectrum(&numbers),
            Self::Counts(counts) => {
                let preset = Preset::for_counts(NO_ORIGIN, &[COUNT_COLUMN]);
                tabulate_items(preset, &[COUNT_COLUMN], counts, |count, row| write_count(row, 0, count))
            }
            Self::Labels(labels) => {
                let preset = Preset::for_labels(NO_ORIGIN, &[LABEL_COLUMN]);
                tabulate_items(preset, &[LABEL_COLUMN], labels, |label, row| {
                    row.set_cell(0, Cell::Text(label.as_bytes()))
                })
            }
            Self::LabeledCounts(entries) => {
                let preset = Preset::for_table(NO_ORIGIN, &[LABEL_COLUMN], &[COUNT_COLUMN]);
                tabulate_items(preset, &[LABEL_COLUMN, COUNT_COLUMN], entries, |(label, count), row| {
                    row.set_cell(0, Cell::Text(label.as_bytes()));
                    write_count(row, 1, count);
                })
            }
        }
    }
}

/// Returns the table of x and n_x, which alternate in `numbers`.
fn tabulate_spectrum(numbers: &[u64]) -> Result<TypedTable<'static>, InputError> {
    let start = usize::from(find_leading_unit_count(numbers).is_some());
    let (pairs, []) = numbers[start..].as_chunks() else { return Err(InputErrorKind::OddList.into()) };
    let preset = Preset::for_spectrum(NO_ORIGIN, &["x"], &["n"]);
    tabulate_items(preset, &["x", "n"], pairs.to_vec(), |[frequency, type_count], row| {
        write_count(row, 0, frequency);
        write_count(row, 1, type_count);
    })
}

/// Returns a table with the columns `column_names`, in which `write_row` makes one row of each item.
fn tabulate_items<T: 'static>(
    preset: Preset,
    column_names: &[&str],
    items: Vec<T>,
    write_row: fn(T, &mut Row),
) -> Result<TypedTable<'static>, InputError> {
    let rows = ItemRows { items: items.into_iter(), write_row, row_count: 0 };
    TypedTable::new(preset, Some(to_header(column_names)), rows)
}

fn write_count(row: &mut Row, column: usize, count: u64) {
    match i64::try_from(count) {
        Ok(count) => row.set_cell(column, Cell::Integer(count)),
        // No numeric cell holds this exactly. It is too large for a count, but valid as a label.
        Err(_) => row.set_cell(column, Cell::Text(count.to_string().as_bytes())),
    }
}

struct ItemRows<T> {
    items: std::vec::IntoIter<T>,
    write_row: fn(T, &mut Row),
    row_count: u64,
}

impl<T> RowReader for ItemRows<T> {
    fn read_row(&mut self, row: &mut Row) -> Result<bool, InputError> {
        let Some(item) = self.items.next() else { return Ok(false) };
        self.row_count += 1;
        row.reset(self.row_count);
        (self.write_row)(item, row);
        Ok(true)
    }
}
