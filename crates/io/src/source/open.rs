//! Opens a source. A byte stream is decompressed and decoded, and may hold a workbook, JSON or markup.

use std::io::Read;

use super::content::{Content, OpenedSource};
use super::peek::PeekableSource;
use super::stream::ByteStream;
use super::unsupported::find_unsupported_format;
use super::values::Values;
use super::{data_markup, decode, markup, nested, wrappers};
#[cfg(feature = "archives")]
use super::{gzip, workbook};
use crate::{Format, InputError, InputErrorKind, Options, ParseWarning, Preview, Sheets};

/// The data that an [`Input`](crate::Input) reads.
pub enum Source<'a> {
    /// The bytes of a file, whose format is detected.
    Stream(Box<dyn Read + 'a>),
    /// Values in memory.
    Values(Values),
}

impl<'a> Source<'a> {
    /// Returns `options` with whatever the source itself states about its format.
    pub(crate) fn complete_options(&self, options: Options) -> Options {
        match self {
            Self::Stream(_) => options,
            Self::Values(values) => values.complete_options(options),
        }
    }

    /// Opens the source. The text, the sheets and the markup are recorded in `preview`, also on failure.
    pub(crate) fn open(
        self,
        options: &Options,
        preview: &mut Preview,
    ) -> Result<OpenedSource<'a>, InputError> {
        match self {
            Self::Stream(stream) => open_stream(stream, options, preview),
            Self::Values(values) => {
                // The encoding may be meant for a file among the same inputs, so only its name is checked.
                options.encoding.as_deref().map(decode::find_encoding).transpose()?;
                Ok(OpenedSource::from_content(Content::Table(values.into_table(options.format)?)))
            }
        }
    }
}

fn open_stream<'a>(
    stream: ByteStream<'a>,
    options: &Options,
    preview: &mut Preview,
) -> Result<OpenedSource<'a>, InputError> {
    let bytes = decompress(PeekableSource::new(stream)?)?;
    if let Some(error) = find_unsupported_format(bytes.get_head()) {
        return Err(error.into());
    }
    if bytes.get_head().starts_with(b"PK\x03\x04") {
        return open_workbook(bytes, options, &mut preview.sheets);
    }
    let text = PeekableSource::new(decode::decode(bytes, options.encoding.as_deref())?)?;
    let (head, is_complete) = (text.get_head(), text.is_complete());
    if head.contains(&0) {
        return Err(InputErrorKind::NotText.into());
    }
    if is_complete && head.trim_ascii().is_empty() {
        return Err(InputErrorKind::Empty.into());
    }
    preview.set_text(head, is_complete);
    let is_plain_text = options.format == Some(Format::Text) && !options.selects_columns();
    if !is_plain_text && nested::is_nested(head, is_complete, options.format)? {
        let table = nested::open(text, options.sheet.as_deref(), &mut preview.sheets)?;
        return Ok(OpenedSource::from_content(Content::Table(table)));
    }
    open_text(text, options, preview)
}

fn open_text<'a>(
    mut text: PeekableSource<'a>,
    options: &Options,
    preview: &mut Preview,
) -> Result<OpenedSource<'a>, InputError> {
    let may_be_prose =
        options.format.is_none_or(|format| format == Format::Text) && !options.selects_columns();
    let mut warnings = vec![];
    for detect in [markup::detect, wrappers::detect_gutenberg, wrappers::detect_word_tags] {
        let Some(markup) = detect(text.get_head()).filter(|_| may_be_prose) else { continue };
        preview.has_markup = true;
        if options.format.is_none()
            && let Some(refusal) = data_markup::find_refusal(text.get_head(), markup)
        {
            return Err(refusal.into());
        }
        if !options.keep_markup {
            text = PeekableSource::new(markup::remove_markup(text, markup))?;
            warnings.push(ParseWarning::MarkupRemoved(markup));
        }
    }
    let content =
        if preview.has_markup { Content::Prose(text) } else { Content::Text(text.extend_to_rows()?) };
    Ok(OpenedSource { warnings, ..OpenedSource::from_content(content) })
}

fn decompress(bytes: PeekableSource) -> Result<PeekableSource, InputError> {
    if !bytes.get_head().starts_with(b"\x1f\x8b") {
        return Ok(bytes);
    }
    cfg_select! {
        feature = "archives" => PeekableSource::new(gzip::inflate(bytes)?),
        _ => Err(InputErrorKind::ArchivesUnavailable.into()),
    }
}

#[cfg_attr(not(feature = "archives"), expect(unused_variables))]
fn open_workbook<'a>(
    bytes: PeekableSource,
    options: &Options,
    sheets: &mut Sheets,
) -> Result<OpenedSource<'a>, InputError> {
    if options.encoding.is_some() {
        return Err(InputErrorKind::UnusableOption {
            option: "encoding",
            reason: "a workbook states its own",
        }
        .into());
    }
    cfg_select! {
        feature = "archives" => workbook::open(bytes, options.sheet.as_deref(), sheets),
        _ => Err(InputErrorKind::ArchivesUnavailable.into()),
    }
}
