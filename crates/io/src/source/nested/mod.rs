//! Nested values as typed rows: JSON, JSON Lines, and the literals that Python and R print.

mod json;
mod known_formats;
mod literal;
mod records;
mod tabulate;
mod value;

use super::{PeekableSource, TypedTable};
use crate::{Format, InputError, Sheets};
use json::JsonMembers;
use tabulate::SAMPLE_MEMBERS;
use value::{Member, Value};

/// Whether `head` starts a nested value. A flat list of numbers is left to the text readers, which know its
/// other meanings, unless the numbers are to be labels.
pub fn is_nested(head: &[u8], is_complete: bool, format: Option<Format>) -> Result<bool, InputError> {
    let is_flat = || !head.trim_ascii_start()[1..].iter().any(|byte| b"\"{[".contains(byte));
    if json::is_json(head, is_complete) {
        return Ok(format == Some(Format::Labels) || !is_flat());
    }
    literal::is_literal(head, is_complete)
}

/// Opens the table that the nested value stands for. `sheets` receives the members that could be read instead.
pub fn open<'a>(
    text: PeekableSource<'a>,
    selector: Option<&str>,
    sheets: &mut Sheets,
) -> Result<TypedTable<'a>, InputError> {
    if !json::is_json(text.get_head(), text.is_complete()) {
        return tabulate::tabulate(literal::read_members(text)?, None, selector, sheets);
    }
    let mut members = JsonMembers::open(Box::new(text))?;
    let mut sample: Vec<Member> = vec![];
    // Metadata may come before or after the data, so an object of heterogeneous members is read whole.
    while sample.len() < SAMPLE_MEMBERS || tabulate::is_wrapper(&sample[..SAMPLE_MEMBERS]) {
        match members.read_member()? {
            Some(member) => sample.push(member),
            // Another value follows, so the first one was only the first record.
            None if members.close_container()? => sample = vec![(None, Value::from_members(sample))],
            None => return tabulate::tabulate(sample, None, selector, sheets),
        }
    }
    tabulate::tabulate(sample, Some(members), selector, sheets)
}
