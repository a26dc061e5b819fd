//! A nested value, and rows made of such values.

use std::rc::Rc;

use crate::InputError;
use crate::row::{Cell, Row};
use crate::row_reader::RowReader;

/// The origin of a table that was made from a nested value in no known format.
pub const ORIGIN: &str = "JSON or a printed value";
pub const MAX_DEPTH: u32 = 64;

/// An item of a list, or a member of an object with its name.
pub type Member = (Option<Rc<str>>, Value);

#[derive(Clone)]
pub enum Value {
    Null,
    Integer(i64),
    Float(f64),
    Text(Rc<str>),
    List(Rc<[Value]>),
    Map(Rc<[(Rc<str>, Value)]>),
}

impl Value {
    /// Returns a map if the members have names, and otherwise a list.
    pub fn from_members(members: Vec<Member>) -> Self {
        match members.first() {
            Some((Some(_), _)) => Self::Map(
                members.into_iter().map(|(name, value)| (name.unwrap_or_default(), value)).collect(),
            ),
            _ => Self::List(members.into_iter().map(|member| member.1).collect()),
        }
    }

    pub fn to_members(&self) -> Vec<Member> {
        match self {
            Self::List(items) => items.iter().map(|item| (None, item.clone())).collect(),
            Self::Map(fields) => {
                fields.iter().map(|(name, value)| (Some(name.clone()), value.clone())).collect()
            }
            scalar => vec![(None, scalar.clone())],
        }
    }

    pub fn is_scalar(&self) -> bool {
        !matches!(self, Self::List(_) | Self::Map(_))
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Integer(_) | Self::Float(_))
    }

    /// Returns the value as a label. A tuple, such as an n-gram, is joined by spaces.
    pub fn to_label(&self) -> Rc<str> {
        match self {
            Self::Null => "None".into(),
            Self::Integer(number) => number.to_string().into(),
            Self::Float(number) => number.to_string().into(),
            Self::Text(text) => text.clone(),
            Self::List(_) | Self::Map(_) => {
                self.iter_children().map(Self::to_label).collect::<Vec<_>>().join(" ").into()
            }
        }
    }

    pub fn get_items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    pub fn get_fields(&self) -> &[(Rc<str>, Self)] {
        if let Self::Map(fields) = self { fields } else { &[] }
    }

    /// Returns the field `name`, or `Null`.
    pub fn get_field(&self, name: &str) -> &Self {
        self.get_fields().iter().find(|field| &*field.0 == name).map_or(&Self::Null, |field| &field.1)
    }

    pub fn iter_children(&self) -> impl Iterator<Item = &Self> {
        self.get_items().iter().chain(self.get_fields().iter().map(|field| &field.1))
    }

    pub fn count_children(&self) -> usize {
        self.get_items().len() + self.get_fields().len()
    }

    pub fn count_descendants(&self) -> usize {
        self.iter_children().map(|child| 1 + child.count_descendants()).sum()
    }

    /// Whether most children are numbers or null.
    pub fn holds_numbers(&self) -> bool {
        2 * self.iter_children().filter(|child| child.is_number() || matches!(child, Self::Null)).count()
            > self.count_children()
    }

    pub fn write_cell(&self, row: &mut Row, column: usize) {
        match self {
            Self::Null => row.set_cell(column, Cell::Empty),
            Self::Integer(number) => row.set_cell(column, Cell::Integer(*number)),
            Self::Float(number) => row.set_cell(column, Cell::Float(*number)),
            Self::Text(text) => row.set_cell(column, Cell::Text(text.as_bytes())),
            Self::List(_) | Self::Map(_) => {
                row.set_list(column, self.iter_children().map(|item| Rc::<[u8]>::from(item.to_label())))
            }
        }
    }
}

/// Reads rows from an iterator over their cells.
pub struct ValueRows<'a> {
    rows: Box<dyn Iterator<Item = Result<Vec<Value>, InputError>> + 'a>,
    row_count: u64,
}

impl<'a> ValueRows<'a> {
    pub fn new(rows: impl Iterator<Item = Result<Vec<Value>, InputError>> + 'a) -> Self {
        Self { rows: Box::new(rows), row_count: 0 }
    }
}

impl RowReader for ValueRows<'_> {
    fn read_row(&mut self, row: &mut Row) -> Result<bool, InputError> {
        let Some(cells) = self.rows.next().transpose()? else { return Ok(false) };
        self.row_count += 1;
        row.reset(self.row_count);
        cells.iter().enumerate().for_each(|(column, value)| value.write_cell(row, column));
        Ok(true)
    }
}
