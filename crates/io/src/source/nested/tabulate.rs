//! Maps the structure of a nested value to a table.

use std::iter;

use super::json::JsonMembers;
use super::known_formats;
use super::records::tabulate_records;
use super::value::{Member, ORIGIN, Value, ValueRows};
use crate::keywords::{self, Keyword};
use crate::preset::Preset;
use crate::source::table::{TypedTable, to_header};
use crate::{InputError, InputErrorKind, Sheets, number};

/// The shape of the table is inferred from this many members.
pub const SAMPLE_MEMBERS: usize = 1000;
const SAMPLE: &[&str] = &["sample"];

/// Whether `members` are those of an object that holds its data beside other things.
pub fn is_wrapper(members: &[Member]) -> bool {
    let is_like_first = |value: &Value| match (&members[0].1, value) {
        (Value::List(_), Value::List(_)) | (Value::Map(_), Value::Map(_)) => {
            value.iter_children().all(Value::is_scalar)
        }
        (first, value) => first.is_scalar() && value.is_scalar(),
    };
    members[0].0.is_some() && !members.iter().all(|member| is_like_first(&member.1))
}

/// The ways in which the members of a list or an object can make a table.
enum Structure {
    /// One member holds the data.
    Wrapper,
    /// Each member is a column.
    Columns,
    /// Each member is a record.
    Records,
    /// Each member is a row, whose meaning is left to detection.
    Rows,
    /// Each member is a label with its count.
    LabeledCounts,
    Counts,
    Labels,
    /// Each member is a sample, as a list of counts.
    CountsBySample,
    /// Each member is a sample, as an object of counts.
    LabeledCountsBySample,
    /// Each member is a list of labels.
    LabelsByGroup,
}

fn is_column_name(name: &str) -> bool {
    use Keyword::*;
    keywords::classify_name(name.as_bytes()).is_some_and(|keyword| {
        keyword.is_count() || matches!(keyword, Species | Label | WeakLabel | PartialLabel)
    })
}

fn classify_structure(sample: &[Member]) -> Structure {
    let (name, first) = &sample[0];
    let values = || sample.iter().map(|member| &member.1);
    let names = || sample.iter().flat_map(|member| &member.0);
    let is_whole = sample.len() < SAMPLE_MEMBERS;
    let is_rectangular = values().all(|value| value.count_children() == first.count_children());
    let is_aligned = is_rectangular
        && values().all(|value| value.get_fields().iter().zip(first.get_fields()).all(|(a, b)| a.0 == b.0));
    let names_columns = !first.is_scalar() && names().any(|name| is_column_name(name));
    let (has_numbers, has_words) = (values().any(Value::holds_numbers), !values().all(Value::holds_numbers));
    match (name, first) {
        (Some(_), _) if is_wrapper(sample) => Structure::Wrapper,
        (Some(_), Value::List(_))
            if is_rectangular && is_whole && (names_columns || has_numbers && sample.len() > 1) =>
        {
            Structure::Columns
        }
        (Some(_), Value::Map(_))
            if is_rectangular && is_whole && names_columns && (has_words || sample.len() == 1) =>
        {
            Structure::Columns
        }
        (None, Value::List(items))
            if is_rectangular && sample.len() == 2 && items.len() > 2 && has_words && has_numbers =>
        {
            Structure::Columns
        }
        (Some(_), Value::List(_) | Value::Map(_)) if sample.len() == 1 => Structure::Wrapper,
        (Some(_), Value::List(_)) if !has_words && is_whole && names_columns => Structure::Wrapper,
        (Some(_), Value::List(_)) if !has_words && is_whole => Structure::CountsBySample,
        // With numbers for names, this may be a spectrum.
        (Some(_), _) if first.is_scalar() && names().all(|name| number::is_number(name.as_bytes())) => {
            Structure::Rows
        }
        (Some(_), _) if first.is_scalar() => Structure::LabeledCounts,
        (None, _)
            if first.is_scalar() && 2 * values().filter(|value| value.is_number()).count() > sample.len() =>
        {
            Structure::Counts
        }
        (None, _) if first.is_scalar() => Structure::Labels,
        (_, Value::Map(fields))
            if !has_words && !is_aligned && !fields.iter().any(|field| is_column_name(&field.0)) =>
        {
            Structure::LabeledCountsBySample
        }
        (_, Value::Map(_)) => Structure::Records,
        _ if (name.is_some() || !is_rectangular)
            && values().flat_map(Value::get_items).all(|item| matches!(item, Value::Text(_))) =>
        {
            Structure::LabelsByGroup
        }
        _ => Structure::Rows,
    }
}

/// Builds the table. `sample` determines its structure, and `rest` follows it.
pub fn tabulate<'a>(
    sample: Vec<Member>,
    rest: Option<JsonMembers<'a>>,
    selector: Option<&str>,
    sheets: &mut Sheets,
) -> Result<TypedTable<'a>, InputError> {
    if sample.is_empty() {
        return Err(InputErrorKind::Empty.into());
    }
    // Each member gives rows of its name, or else its position, and its value or each of its children.
    type Expand = fn(Value, Value) -> Vec<Vec<Value>>;
    let keep_value: Expand = |_, value| vec![vec![value]];
    let expand_items: Expand =
        |name, list| list.get_items().iter().map(|item| vec![item.clone(), name.clone()]).collect();
    let (preset, header, expand): (Preset, Option<&[&str]>, Expand) = match classify_structure(&sample) {
        Structure::Wrapper => return unwrap_member(&Value::from_members(sample), selector, sheets),
        Structure::Columns => return tabulate_columns(sample),
        Structure::Records => return tabulate_records(Preset::new(ORIGIN), sample, rest),
        Structure::Rows if sample[0].0.is_some() => (Preset::new(ORIGIN), Some(&[]), |name, row| {
            vec![iter::once(name).chain(to_cells(&row)).collect()]
        }),
        Structure::Rows => (Preset::new(ORIGIN), None, |_, row| vec![to_cells(&row)]),
        Structure::LabeledCounts => {
            (Preset::for_table(ORIGIN, &["label"], &["count"]), Some(&["label", "count"]), |label, count| {
                vec![vec![label, count]]
            })
        }
        Structure::Counts => (Preset::for_counts(ORIGIN, &["count"]), Some(&["count"]), keep_value),
        Structure::Labels => (Preset::for_labels(ORIGIN, &["label"]), Some(&["label"]), keep_value),
        Structure::CountsBySample => (
            Preset { sample: SAMPLE, ..Preset::for_counts(ORIGIN, &["count"]) },
            Some(&["count", "sample"]),
            expand_items,
        ),
        Structure::LabelsByGroup => {
            (Preset::for_labels(ORIGIN, &["label"]), Some(&["label", "group"]), expand_items)
        }
        Structure::LabeledCountsBySample => (
            Preset { sample: SAMPLE, ..Preset::for_table(ORIGIN, &["label"], &["count"]) },
            Some(&["label", "sample", "count"]),
            |name, counts| {
                counts
                    .get_fields()
                    .iter()
                    .map(|(label, count)| vec![Value::Text(label.clone()), name.clone(), count.clone()])
                    .collect()
            },
        ),
    };
    let members = (1..).zip(sample.into_iter().map(Ok).chain(rest.into_iter().flatten()));
    let rows = members.flat_map(move |(position, member)| match member {
        Ok((name, value)) => {
            expand(name.map_or(Value::Integer(position), Value::Text), value).into_iter().map(Ok).collect()
        }
        Err(error) => vec![Err(error)],
    });
    TypedTable::new(preset, header.map(to_header), ValueRows::new(rows))
}

fn to_cells(row: &Value) -> Vec<Value> {
    if row.is_scalar() { vec![row.clone()] } else { row.iter_children().cloned().collect() }
}

/// Puts lists of one length, or objects with the same names, side by side.
fn tabulate_columns<'a>(columns: Vec<Member>) -> Result<TypedTable<'a>, InputError> {
    let has_index = matches!(columns[0].1, Value::Map(_));
    let names = columns.iter().flat_map(|column| &column.0).map(|name| name.as_bytes().to_vec());
    let header = has_index.then(Vec::new).into_iter().chain(names).collect();
    let rows = (0..columns[0].1.count_children()).map(move |row| {
        let index = columns[0].1.get_fields().get(row).map(|field| Value::Text(field.0.clone()));
        let get_cell = |(_, column): &Member| {
            column.get_items().get(row).unwrap_or_else(|| &column.get_fields()[row].1).clone()
        };
        Ok(index.into_iter().chain(columns.iter().map(get_cell)).collect())
    });
    TypedTable::new(Preset::new(ORIGIN), Some(header), ValueRows::new(rows))
}

/// Reads a known format, or else one member of `object`: by default, the largest.
fn unwrap_member<'a>(
    object: &Value,
    selector: Option<&str>,
    sheets: &mut Sheets,
) -> Result<TypedTable<'a>, InputError> {
    if let Some(table) = known_formats::tabulate(object).filter(|_| selector.is_none()) {
        return table;
    }
    let members: Vec<_> = object.get_fields().iter().filter(|field| !field.1.is_scalar()).collect();
    if let [(_, only)] = members[..] {
        return tabulate(only.to_members(), None, selector, sheets);
    }
    let largest =
        (0..members.len()).rev().max_by_key(|&index| members[index].1.count_descendants()).unwrap_or(0);
    *sheets = Sheets::select(members.iter().map(|member| member.0.to_string()).collect(), selector, largest)?;
    tabulate(members[sheets.selected].1.to_members(), None, None, &mut Sheets::default())
}
