//! Objects as the rows of a table, with a column for each field that the first objects have.
//!
//! A nested object's fields become columns such as `meta.label`. Across a list of objects, such a column
//! holds a list.

use std::fmt;
use std::rc::Rc;

use hashbrown::HashMap;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::json::{JsonMembers, Limits, ValueSeed};
use super::value::{Member, Value};
use crate::excerpt::to_excerpt;
use crate::preset::Preset;
use crate::row::{Cell, Row};
use crate::row_reader::RowReader;
use crate::source::TypedTable;
use crate::source::limits::MAX_COLUMNS;
use crate::{InputError, InputErrorKind};

/// The number of unread fields that are named in a warning.
const MAX_UNREAD_FIELDS: usize = 100;

/// Builds the table of the records in `sample`, which determine its columns, and of those in `rest`.
pub fn tabulate_records<'a>(
    preset: Preset,
    sample: Vec<Member>,
    rest: Option<JsonMembers<'a>>,
) -> Result<TypedTable<'a>, InputError> {
    let rows = RecordRows::new(sample, rest)?;
    TypedTable::new(preset, Some(rows.get_header()), rows)
}

struct RecordRows<'a> {
    sample: std::vec::IntoIter<Member>,
    rest: Option<JsonMembers<'a>>,
    columns: Columns,
    row_count: u64,
}

#[derive(Default)]
struct Columns {
    /// If the records have names, the first column holds them and has an empty name.
    names: Vec<String>,
    indices: HashMap<String, usize>,
    unread_fields: Vec<String>,
}

impl<'a> RecordRows<'a> {
    fn new(sample: Vec<Member>, rest: Option<JsonMembers<'a>>) -> Result<Self, InputError> {
        let mut columns = Columns::default();
        columns.names.extend(sample[0].0.as_ref().map(|_| String::new()));
        for (name, value) in sample.iter().flat_map(|(_, record)| record.get_fields()) {
            flatten(name, value, &mut |path, _| {
                if !columns.indices.contains_key(path) {
                    columns.indices.insert(path.to_owned(), columns.names.len());
                    columns.names.push(path.to_owned());
                }
            });
        }
        if columns.names.len() > MAX_COLUMNS {
            return Err(InputErrorKind::TooManyColumns(MAX_COLUMNS).into());
        }
        Ok(Self { sample: sample.into_iter(), rest, columns, row_count: 0 })
    }

    fn get_header(&self) -> Vec<Vec<u8>> {
        self.columns.names.iter().map(|name| name.clone().into_bytes()).collect()
    }
}

/// Calls `visit` with the path and the value of each column that the field `name` contributes.
fn flatten(name: &str, value: &Value, visit: &mut dyn FnMut(&str, &Value)) {
    match value {
        Value::Map(fields) => {
            fields.iter().for_each(|(inner, value)| flatten(&format!("{name}.{inner}"), value, visit))
        }
        Value::List(items) if matches!(items.first(), Some(Value::Map(_))) => {
            let mut lists: Vec<(&Rc<str>, Vec<Value>)> = vec![];
            let mut indices = HashMap::new();
            for (inner, value) in items.iter().flat_map(Value::get_fields) {
                let index = *indices.entry(inner).or_insert(lists.len());
                lists.extend((index == lists.len()).then(|| (inner, vec![])));
                lists[index].1.push(value.clone());
            }
            lists.into_iter().for_each(|(inner, list)| {
                flatten(&format!("{name}.{inner}"), &Value::List(list.into()), visit)
            });
        }
        _ => visit(name, value),
    }
}

impl Columns {
    /// Returns the column of the field `name`, or else the name. Fields mostly keep their order, so `expected` is
    /// tried first.
    #[inline]
    fn find_column(&self, name: &[u8], expected: usize) -> Result<usize, String> {
        if self.names.get(expected).is_some_and(|expected_name| expected_name.as_bytes() == name) {
            return Ok(expected);
        }
        let name = String::from_utf8_lossy(name);
        self.indices.get(&*name).copied().ok_or_else(|| name.into())
    }

    fn write_field(&mut self, name: &str, value: &Value, row: &mut Row) {
        flatten(name, value, &mut |path, value| match self.indices.get(path) {
            Some(&column) => value.write_cell(row, column),
            None if value.is_scalar() && !matches!(value, Value::Null) || value.count_children() > 0 => {
                let path = to_excerpt(path.as_bytes());
                if self.unread_fields.len() < MAX_UNREAD_FIELDS && !self.unread_fields.contains(&path) {
                    self.unread_fields.push(path);
                }
            }
            None => {}
        });
    }

    fn write_record(&mut self, record: &Value, row: &mut Row) {
        record.get_fields().iter().for_each(|(name, value)| self.write_field(name, value, row));
    }
}

impl RowReader for RecordRows<'_> {
    fn read_row(&mut self, row: &mut Row) -> Result<bool, InputError> {
        self.row_count += 1;
        row.reset(self.row_count);
        let name = if let Some((name, record)) = self.sample.next() {
            self.columns.write_record(&record, row);
            name
        } else {
            let Some(rest) = &mut self.rest else { return Ok(false) };
            let Some(name) = rest.advance_stream()? else { return Ok(false) };
            if rest.peek_byte()? == Some(b'{') {
                rest.parse_whole(|deserializer, limits| {
                    deserializer.deserialize_map(RecordVisitor { columns: &mut self.columns, row, limits })
                })?;
            } else {
                rest.read_value()?;
            }
            name
        };
        if let Some(name) = name {
            row.set_cell(0, Cell::Text(name.as_bytes()));
        }
        Ok(true)
    }

    fn take_unread_fields(&mut self) -> Vec<String> {
        std::mem::take(&mut self.columns.unread_fields)
    }
}

/// Writes an object into a row. Strings and numbers, which nearly all cells are, never become a [`Value`].
struct RecordVisitor<'r> {
    columns: &'r mut Columns,
    row: &'r mut Row,
    limits: &'r mut Limits,
}

impl<'de> Visitor<'de> for RecordVisitor<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<(), A::Error> {
        let mut expected = 0;
        while let Some(field) = access.next_key_seed(FieldSeed { columns: self.columns, expected })? {
            let (name, value) = match field {
                Ok(column) => {
                    expected = column + 1;
                    match access.next_value_seed(CellSeed { row: self.row, column, limits: self.limits })? {
                        None => continue,
                        Some(value) => (self.columns.names[column].clone(), value),
                    }
                }
                Err(name) => (name, access.next_value_seed(ValueSeed(self.limits))?),
            };
            self.columns.write_field(&name, &value, self.row);
        }
        Ok(())
    }
}

/// Deserializes a field's name to its column, or to the name itself if it has none.
struct FieldSeed<'c> {
    columns: &'c Columns,
    expected: usize,
}

impl<'de> DeserializeSeed<'de> for FieldSeed<'_> {
    type Value = Result<usize, String>;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        // Unlike a string, bytes need no UTF-8 validation.
        deserializer.deserialize_bytes(self)
    }
}

impl Visitor<'_> for FieldSeed<'_> {
    type Value = Result<usize, String>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a field name")
    }

    #[inline]
    fn visit_bytes<E>(self, name: &[u8]) -> Result<Self::Value, E> {
        Ok(self.columns.find_column(name, self.expected))
    }
}

/// Writes a scalar into its cell. Any other value is returned, to be flattened.
struct CellSeed<'r> {
    row: &'r mut Row,
    column: usize,
    limits: &'r mut Limits,
}

impl CellSeed<'_> {
    #[inline]
    fn write_cell<E>(self, cell: Cell) -> Result<Option<Value>, E> {
        self.row.set_cell(self.column, cell);
        Ok(None)
    }
}

impl<'de> DeserializeSeed<'de> for CellSeed<'_> {
    type Value = Option<Value>;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for CellSeed<'_> {
    type Value = Option<Value>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        self.write_cell(Cell::Empty)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Self::Value, E> {
        self.write_cell(Cell::Text(if value { b"true" } else { b"false" }))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Self::Value, E> {
        self.write_cell(Cell::Integer(value))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Self::Value, E> {
        match value.try_into() {
            Ok(value) => self.visit_i64(value),
            Err(_) => ValueSeed(self.limits).visit_u64(value).map(Some),
        }
    }

    fn visit_f64<E>(self, value: f64) -> Result<Self::Value, E> {
        self.write_cell(Cell::Float(value))
    }

    #[inline]
    fn visit_str<E>(self, value: &str) -> Result<Self::Value, E> {
        self.write_cell(Cell::Text(value.as_bytes()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, access: A) -> Result<Self::Value, A::Error> {
        ValueSeed(self.limits).deserialize(SeqAccessDeserializer::new(access)).map(Some)
    }

    fn visit_map<A: MapAccess<'de>>(self, access: A) -> Result<Self::Value, A::Error> {
        ValueSeed(self.limits).deserialize(MapAccessDeserializer::new(access)).map(Some)
    }
}
