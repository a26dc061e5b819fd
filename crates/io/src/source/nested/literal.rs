//! Parses the literals of Python, R and JavaScript: `Counter({'oak': 5})`, `[('oak', 5)]`, `c(oak = 5)`.

use std::io::Read;

use super::value::{MAX_DEPTH, Member, Value};
use crate::excerpt::to_excerpt;
use crate::source::limits::MAX_VALUES;
use crate::{InputError, InputErrorKind};

const MAX_BYTES: u64 = 256 << 20;
const MISSING: [&[u8]; 6] = [b"None", b"null", b"NULL", b"NA", b"nan", b"NaN"];
const BOOLEANS: [&[u8]; 6] = [b"True", b"False", b"true", b"false", b"TRUE", b"FALSE"];
/// Keyword arguments that are not data.
const STORAGE_ARGUMENTS: [&str; 5] = ["dtype", "shape", "class", "row.names", "stringsAsFactors"];

/// Whether `head` starts a literal other than a flat list of numbers.
pub fn is_literal(head: &[u8], is_complete: bool) -> Result<bool, InputError> {
    let opening = Parser::at_start(head).skip_trivia();
    let mut parser = Parser::new(head);
    let start = parser.skip_trivia();
    let outcome = parser.parse_document();
    let parsed = &head[head.len() - opening.len()..parser.offset];
    // Prose may start with a bracket too, but hardly with a brace, a quotation token and a colon.
    let mut tokens =
        start.iter().skip_while(|byte| !b"{\"'\n".contains(byte)).filter(|byte| !byte.is_ascii_whitespace());
    let is_dictionary =
        tokens.next() == Some(&b'{') && matches!(tokens.next(), Some(b'"' | b'\'')) && parsed.contains(&b':');
    match outcome {
        Err(error) if matches!(*error.kind, InputErrorKind::TooDeep(_)) => Err(error),
        Err(_) if is_complete || parser.offset + 64 < head.len() => Ok(is_dictionary),
        _ => {
            let is_bare = [&b"["[..], b"(", b"c("].iter().any(|bracket| opening.starts_with(bracket));
            Ok(parser.max_depth > 1
                || parser.max_depth > 0 && (!is_bare || parsed.iter().any(|byte| b"\"'{=L".contains(byte))))
        }
    }
}

pub fn read_members(source: impl Read) -> Result<Vec<Member>, InputError> {
    let mut text = Vec::new();
    if source.take(MAX_BYTES).read_to_end(&mut text)? as u64 == MAX_BYTES {
        return Err(InputErrorKind::Unsupported {
            description: "a printed value past the limit of 256 MB",
            advice: "Give it as JSON or CSV.",
        }
        .into());
    }
    Parser::new(&text).parse_document()
}

struct Parser<'a> {
    text: &'a [u8],
    offset: usize,
    depth: u32,
    max_depth: u32,
    value_count: usize,
}

impl<'a> Parser<'a> {
    fn at_start(text: &'a [u8]) -> Self {
        Self { text, offset: 0, depth: 0, max_depth: 0, value_count: 0 }
    }

    /// Starts after any `name =` or `name <-`.
    fn new(text: &'a [u8]) -> Self {
        let mut parser = Self::at_start(text);
        if parser.parse_word().is_empty() || !(parser.consume(b"=") || parser.consume(b"<-")) {
            parser.offset = 0;
        }
        parser
    }

    /// Returns the members of the only value in the text, or else its values.
    fn parse_document(&mut self) -> Result<Vec<Member>, InputError> {
        // R starts each line of a vector with its position.
        let is_r_vector = self.skip_trivia().starts_with(b"[1] \"");
        let mut values = vec![];
        while !self.skip_trivia().is_empty() {
            match self.parse_value()? {
                Value::List(_) if is_r_vector => {}
                value if is_r_vector || !value.is_scalar() => values.push((None, value)),
                _ => return Err(self.make_syntax_error()),
            }
            let _ = self.consume(b",") || self.consume(b";");
        }
        Ok(if values.len() == 1 && !is_r_vector { values.remove(0).1.to_members() } else { values })
    }

    /// Skips white space, comments and Markdown fences, and returns the remaining text.
    fn skip_trivia(&mut self) -> &'a [u8] {
        let mut rest = self.text[self.offset..].trim_ascii_start();
        while [&b"//"[..], b"# ", b"```", b">>> "].iter().any(|token| rest.starts_with(token)) {
            rest = rest[memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())..].trim_ascii_start();
        }
        self.offset = self.text.len() - rest.len();
        rest
    }

    fn consume(&mut self, token: &[u8]) -> bool {
        let is_next = self.skip_trivia().starts_with(token);
        self.offset += if is_next { token.len() } else { 0 };
        is_next
    }

    fn parse_word(&mut self) -> &'a [u8] {
        let rest = self.skip_trivia();
        let is_part = |byte: &&u8| byte.is_ascii_alphanumeric() || b"._+-".contains(byte) || !byte.is_ascii();
        let length = rest.iter().take_while(is_part).count();
        self.offset += length;
        &rest[..length]
    }

    fn make_syntax_error(&mut self) -> InputError {
        let detail = match self.skip_trivia() {
            [] => "it ends before its brackets close".to_owned(),
            rest => format!("“{}” is not expected here", to_excerpt(rest)),
        };
        let line = 1 + memchr::memchr_iter(
            b'\n',
            self.text[..self.offset + self.skip_trivia().len().min(1)].trim_ascii_end(),
        )
        .count();
        InputErrorKind::Damaged { container: "list or dictionary", detail }.at_line(line as u64)
    }

    fn parse_value(&mut self) -> Result<Value, InputError> {
        self.value_count += 1;
        if self.value_count > MAX_VALUES {
            return Err(InputErrorKind::TooManyValues(MAX_VALUES).into());
        }
        let word = self.parse_word();
        let start = self.offset - word.len();
        let is_name = !word.first().is_some_and(u8::is_ascii_digit);
        match self.text.get(self.offset) {
            Some(&quote @ (b'"' | b'\'' | b'`')) if matches!(word, b"" | b"b" | b"u") => {
                return self.parse_string(quote);
            }
            Some(b'(') if !word.is_empty() && is_name => return self.parse_call(word),
            Some(b'(') if word.is_empty() => return self.parse_members(b")").map(Value::from_members),
            Some(b'[') if word.is_empty() => return self.parse_members(b"]").map(Value::from_members),
            Some(b'{') if word.is_empty() => return self.parse_members(b"}").map(Value::from_members),
            _ => {}
        }
        let text = String::from_utf8_lossy(word);
        // R tokens its integers with an L.
        let numeral = text.trim_suffix('L');
        if MISSING.contains(&word) {
            Ok(Value::Null)
        } else if let Ok(integer) = numeral.parse() {
            Ok(Value::Integer(integer))
        } else if let Ok(float) = numeral.parse() {
            Ok(Value::Float(float))
        } else if BOOLEANS.contains(&word)
            || !word.is_empty() && matches!(self.skip_trivia().first(), Some(b':' | b'='))
        {
            Ok(Value::Text(text.into()))
        } else {
            self.offset = start;
            Err(self.make_syntax_error())
        }
    }

    /// Only quotation tokens are unescaped, since the other escapes keep labels distinct as they are.
    fn parse_string(&mut self, quote: u8) -> Result<Value, InputError> {
        let mut content = vec![];
        loop {
            self.offset += 1;
            match self.text[self.offset..] {
                [] | [b'\n', ..] => return Err(self.make_syntax_error()),
                [byte, ..] if byte == quote => break,
                [b'\\', next, ..] => {
                    content.extend(if b"\"'".contains(&next) { vec![next] } else { vec![b'\\', next] });
                    self.offset += 1;
                }
                [byte, ..] => content.push(byte),
            }
        }
        self.offset += 1;
        let text =
            String::from_utf8(content).unwrap_or_else(|legacy| legacy.as_bytes().escape_ascii().to_string());
        Ok(Value::Text(text.into()))
    }

    /// `Counter(x)` and `np.int64(x)` stand for x.
    fn parse_call(&mut self, name: &[u8]) -> Result<Value, InputError> {
        let mut members = self.parse_members(b")")?;
        let is_wrapper = matches!(&members[..], [(None, only)] if name != b"c" || !only.is_scalar());
        Ok(if is_wrapper { members.remove(0).1 } else { Value::from_members(members) })
    }

    /// Parses from an opening bracket to `close`.
    fn parse_members(&mut self, close: &[u8]) -> Result<Vec<Member>, InputError> {
        (self.offset, self.depth) = (self.offset + 1, self.depth + 1);
        self.max_depth = self.max_depth.max(self.depth);
        if self.depth > MAX_DEPTH {
            return Err(InputErrorKind::TooDeep(MAX_DEPTH).into());
        }
        let mut members: Vec<Member> = vec![];
        while !self.consume(close) {
            // As in `defaultdict(<class 'int'>, …)` and `defaultdict(int, …)`.
            if self.consume(b"<class 'int'>,") || self.consume(b"int,") {
                continue;
            }
            let first = self.parse_value()?;
            let is_argument = self.consume(b"=");
            if is_argument
                && STORAGE_ARGUMENTS.contains(&&*first.to_label())
                && (!members.is_empty() && members[0].0.is_none()
                    || !self.skip_trivia().first().is_some_and(u8::is_ascii_digit))
            {
                let _ = self.parse_value().map(drop).map_err(|_| self.parse_word());
            } else if is_argument || self.consume(b":") {
                members.push((Some(first.to_label()), self.parse_value()?));
            } else {
                members.push((None, first));
            }
            // NumPy prints no commas, but then no names either.
            let is_named = members.last().is_some_and(|member| member.0.is_some());
            let is_mixed = members.first().is_some_and(|member| member.0.is_some() != is_named);
            if is_mixed || !self.consume(b",") && is_named && !self.skip_trivia().starts_with(close) {
                return Err(self.make_syntax_error());
            }
        }
        self.depth -= 1;
        Ok(members)
    }
}
