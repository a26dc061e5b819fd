//! Streams the members of a JSON document, or the records of JSON Lines.
//!
//! serde_json parses each value from a buffer. A container that is too large for the buffer is entered, and
//! its members are parsed one at a time.

use std::fmt;
use std::io::Read;
use std::rc::Rc;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::de::SliceRead;

use super::value::{MAX_DEPTH, Member, Value};
use crate::source::limits::{MAX_LINE_BYTES, MAX_VALUES};
use crate::source::stream::ByteStream;
use crate::{InputError, InputErrorKind};

const READ_BYTES: usize = 1 << 16;
/// A container longer than this is entered.
const MAX_CONTAINER_BYTES: usize = 1 << 20;
/// The geometry of annotations is most of their size, and is never counted.
const GEOMETRY_FIELDS: [&str; 4] = ["segmentation", "keypoints", "bbox", "coordinates"];

pub type SliceDeserializer<'b> = serde_json::Deserializer<SliceRead<'b>>;

/// Whether `head` is a sequence of JSON containers, as far as it goes.
pub fn is_json(head: &[u8], is_complete: bool) -> bool {
    const MAX_CHECKED_VALUES: usize = 16;
    let mut values = serde_json::Deserializer::from_slice(head).into_iter::<IgnoredAny>();
    for index in 0..MAX_CHECKED_VALUES {
        match head[values.byte_offset()..].trim_ascii_start() {
            [b'{' | b'[', ..] => {}
            rest => return rest.is_empty() && index > 0,
        }
        if let Some(Err(error)) = values.next() {
            return error.is_eof() && !is_complete;
        }
    }
    true
}

/// Tracks the limits while values are built.
#[derive(Default)]
pub struct Limits {
    value_count: usize,
    depth: u32,
    /// The limit that was exceeded, since a serde error holds only a message.
    exceeded: Option<InputErrorKind>,
}

impl Limits {
    fn check(&mut self) -> Result<(), InputErrorKind> {
        self.value_count += 1;
        match () {
            _ if self.depth > MAX_DEPTH => Err(InputErrorKind::TooDeep(MAX_DEPTH)),
            _ if self.value_count > MAX_VALUES => Err(InputErrorKind::TooManyValues(MAX_VALUES)),
            _ => Ok(()),
        }
    }
}

/// Deserializes a [`Value`] within the limits.
pub struct ValueSeed<'l>(pub &'l mut Limits);

impl<'de> DeserializeSeed<'de> for ValueSeed<'_> {
    type Value = Value;

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        if let Err(kind) = self.0.check() {
            return Err(de::Error::custom(self.0.exceeded.insert(kind)));
        }
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for ValueSeed<'_> {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(Value::Text(value.to_string().into()))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(Value::Integer(value))
    }

    /// A long identifier would lose digits as a float.
    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(value.try_into().map_or_else(|_| Value::Text(value.to_string().into()), Value::Integer))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        Ok(Value::Float(value))
    }

    fn visit_str<E>(self, value: &str) -> Result<Value, E> {
        Ok(Value::Text(value.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let mut items = vec![];
        self.0.depth += 1;
        while let Some(item) = access.next_element_seed(ValueSeed(self.0))? {
            items.push(item);
        }
        self.0.depth -= 1;
        Ok(Value::List(items.into()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let mut fields = vec![];
        self.0.depth += 1;
        while let Some(name) = access.next_key::<String>()? {
            let value_count = self.0.value_count;
            let mut value = access.next_value_seed(ValueSeed(self.0))?;
            if !value.is_scalar() && GEOMETRY_FIELDS.contains(&name.as_str()) {
                (value, self.0.value_count) = (Value::Null, value_count + 1);
            }
            fields.push((name.into(), value));
        }
        self.0.depth -= 1;
        Ok(Value::Map(fields.into()))
    }
}

/// A container that has been entered.
#[derive(Clone, Copy)]
struct Container {
    closing_bracket: u8,
    is_at_start: bool,
}

/// The members of the outermost container, or a sequence of top-level values.
pub struct JsonMembers<'a> {
    stream: ByteStream<'a>,
    buffer: Vec<u8>,
    offset: usize,
    is_exhausted: bool,
    /// The number of line feeds that have been dropped from the buffer.
    dropped_lines: u64,
    limits: Limits,
    /// `None` between the records of JSON Lines.
    outer: Option<Container>,
}

impl<'a> JsonMembers<'a> {
    /// Enters the first value of `stream`, which is a container.
    pub fn open(stream: ByteStream<'a>) -> Result<Self, InputError> {
        let mut members = Self {
            stream,
            buffer: vec![],
            offset: 0,
            is_exhausted: false,
            dropped_lines: 0,
            limits: Limits::default(),
            outer: None,
        };
        members.outer = members.enter_container()?;
        Ok(members)
    }

    /// Returns the next member, which stays in memory with those before it. `None` at the container's end.
    pub fn read_member(&mut self) -> Result<Option<Member>, InputError> {
        let Some(name) = self.advance_outer()? else { return Ok(None) };
        Ok(Some((name, self.read_value()?)))
    }

    /// Leaves the outermost container, if that has not been done, and returns whether another value follows.
    pub fn close_container(&mut self) -> Result<bool, InputError> {
        self.offset += usize::from(self.outer.is_some());
        Ok(self.outer.take().is_some() && self.peek_byte()?.is_some())
    }

    /// Moves to the next member of a stream whose earlier members have been dropped, and returns its name.
    #[inline]
    pub fn advance_stream(&mut self) -> Result<Option<Option<Rc<str>>>, InputError> {
        self.limits.value_count = 0;
        let name = self.advance_outer()?;
        if name.is_none() && self.close_container()? {
            return Err(self.make_syntax_error(0, "a second value follows the first"));
        }
        Ok(name)
    }

    #[inline]
    fn advance_outer(&mut self) -> Result<Option<Option<Rc<str>>>, InputError> {
        let Some(mut outer) = self.outer else { return Ok(self.peek_byte()?.map(|_| None)) };
        let name = self.advance(&mut outer)?;
        self.outer = Some(outer);
        Ok(name)
    }

    /// Moves to the next member's value and returns its name, or stops at the closing bracket.
    fn advance(&mut self, container: &mut Container) -> Result<Option<Option<Rc<str>>>, InputError> {
        if !std::mem::take(&mut container.is_at_start) && self.peek_byte()? != Some(container.closing_bracket)
        {
            self.expect_byte(b',')?;
        }
        if self.peek_byte()? == Some(container.closing_bracket) {
            return Ok(None);
        }
        if container.closing_bracket == b']' {
            return Ok(Some(None));
        }
        let name = self.parse_whole(|deserializer, _| String::deserialize(deserializer))?;
        self.expect_byte(b':')?;
        Ok(Some(Some(name.into())))
    }

    pub fn read_value(&mut self) -> Result<Value, InputError> {
        let parse = |deserializer: &mut SliceDeserializer, limits: &mut Limits| {
            ValueSeed(limits).deserialize(deserializer)
        };
        if !matches!(self.peek_byte()?, Some(b'{' | b'[')) {
            return self.parse_whole(parse);
        }
        if let Some(value) = self.parse_within(MAX_CONTAINER_BYTES, parse)? {
            return Ok(value);
        }
        let mut container = self.enter_container()?.expect("the next byte is an opening bracket");
        let mut members = vec![];
        self.limits.depth += 1;
        self.limits.check()?;
        while let Some(name) = self.advance(&mut container)? {
            members.push((name, self.read_value()?));
        }
        self.offset += 1;
        self.limits.depth -= 1;
        Ok(Value::from_members(members))
    }

    /// Parses the next value, which must fit the limit for one line.
    #[inline]
    pub fn parse_whole<T>(
        &mut self,
        parse: impl FnMut(&mut SliceDeserializer, &mut Limits) -> serde_json::Result<T>,
    ) -> Result<T, InputError> {
        self.parse_within(MAX_LINE_BYTES, parse)?
            .ok_or_else(|| InputErrorKind::TooLong(MAX_LINE_BYTES).into())
    }

    /// Calls `parse` on the buffer, again after each refill. Returns `None` if the value exceeds `max_bytes`.
    #[inline]
    fn parse_within<T>(
        &mut self,
        max_bytes: usize,
        mut parse: impl FnMut(&mut SliceDeserializer, &mut Limits) -> serde_json::Result<T>,
    ) -> Result<Option<T>, InputError> {
        let (value_count, depth) = (self.limits.value_count, self.limits.depth);
        loop {
            let unread = &self.buffer[self.offset..];
            let mut deserializer = serde_json::Deserializer::from_slice(unread);
            match parse(&mut deserializer, &mut self.limits) {
                Ok(value) => {
                    let length = deserializer.into_iter::<IgnoredAny>().byte_offset();
                    // A number at the end of the buffer may have more digits.
                    if length < unread.len() || self.is_exhausted {
                        self.offset += length;
                        return Ok(Some(value));
                    }
                }
                Err(error) if error.is_eof() && !self.is_exhausted => {}
                Err(error) => return Err(self.convert_error(&error)),
            }
            (self.limits.value_count, self.limits.depth) = (value_count, depth);
            if unread.len() >= max_bytes {
                return Ok(None);
            }
            self.refill()?;
        }
    }

    fn enter_container(&mut self) -> Result<Option<Container>, InputError> {
        let closing_bracket = match self.peek_byte()? {
            Some(b'{') => b'}',
            Some(b'[') => b']',
            _ => return Ok(None),
        };
        self.offset += 1;
        Ok(Some(Container { closing_bracket, is_at_start: true }))
    }

    /// Skips white space, and returns the next byte without consuming it.
    #[inline]
    pub fn peek_byte(&mut self) -> Result<Option<u8>, InputError> {
        loop {
            let unread = self.buffer[self.offset..].trim_ascii_start();
            self.offset = self.buffer.len() - unread.len();
            if !unread.is_empty() || self.is_exhausted {
                return Ok(unread.first().copied());
            }
            self.refill()?;
        }
    }

    fn expect_byte(&mut self, expected: u8) -> Result<(), InputError> {
        if self.peek_byte()? != Some(expected) {
            return Err(self.make_syntax_error(0, &format!("expected `{}`", char::from(expected))));
        }
        self.offset += 1;
        Ok(())
    }

    /// Drops the parsed bytes, and at least doubles the rest.
    fn refill(&mut self) -> Result<(), InputError> {
        self.dropped_lines += memchr::memchr_iter(b'\n', &self.buffer[..self.offset]).count() as u64;
        self.buffer.drain(..std::mem::take(&mut self.offset));
        let byte_count = self.buffer.len().max(READ_BYTES);
        self.is_exhausted =
            (&mut self.stream).take(byte_count as u64).read_to_end(&mut self.buffer)? < byte_count;
        Ok(())
    }

    #[cold]
    fn convert_error(&mut self, error: &serde_json::Error) -> InputError {
        if let Some(kind) = self.limits.exceeded.take() {
            return kind.into();
        }
        let message = error.to_string();
        self.make_syntax_error(
            error.line().saturating_sub(1),
            message.split(" at line ").next().unwrap_or_default(),
        )
    }

    /// `line_offset` counts lines from the current position.
    #[cold]
    fn make_syntax_error(&self, line_offset: usize, detail: &str) -> InputError {
        let line = memchr::memchr_iter(b'\n', &self.buffer[..self.offset]).count() + line_offset + 1;
        InputErrorKind::Damaged { container: "JSON", detail: detail.to_owned() }
            .at_line(self.dropped_lines + line as u64)
    }
}

impl Iterator for JsonMembers<'_> {
    type Item = Result<Member, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.advance_stream().transpose().map(|name| Ok((name?, self.read_value()?)))
    }
}
