//! Chooses a schema from the head of an input.
//!
//! 1. `signatures` recognizes the files of known programs.
//! 2. Otherwise `structure` lists the plausible ways to split the lines and to place the header.
//! 3. `candidates` lists the plausible roles of each such table's columns. The options only filter them.
//! 4. `decision` parses the head with the best candidates, and picks one or asks.
//!
//! All scores come from the table in `weights`.

mod assignment;
mod candidates;
mod constraints;
mod covariates;
mod decision;
mod dialects;
mod directives;
mod features;
mod header;
mod lists;
mod matrix;
mod name_style;
mod names;
mod picard;
mod picard_metrics;
mod profile;
mod prose;
mod ranks;
mod records;
mod refusals;
mod score;
mod signatures;
mod spectrum;
mod structure;
mod summary;
mod table;
mod weights;

use crate::excerpt::to_excerpt;
use crate::source::Content;
use crate::source::text::printout;
use crate::{
    Format, InputError, InputErrorKind, InputSchema, Options, ParseWarning, Preview, TokenizerOptions,
};
use decision::EXTENDED_HEAD_BYTES;
use structure::Structures;

/// Returns the schema and the warnings on it. The table is put into `preview`, also on failure.
pub fn detect(
    content: &mut Content,
    options: &Options,
    preview: &mut Preview,
) -> Result<(InputSchema, Vec<ParseWarning>), InputError> {
    if !(1..=TokenizerOptions::MAX_NGRAM).contains(&options.tokenizer.ngram) {
        return Err(InputErrorKind::InvalidNgram(TokenizerOptions::MAX_NGRAM).into());
    }
    if let Content::Text(text) = content
        && (options.rank.is_some() || options.sheet.is_some())
    {
        text.extend_head(EXTENDED_HEAD_BYTES)?;
    }
    let structures = Structures::enumerate(content, options, &mut preview.sheets)?;
    structures.show_likeliest_table(preview);
    let mut warnings = vec![];
    match (&preview.sheets.names[..], &options.sheet) {
        ([], Some(name)) => {
            return Err(InputErrorKind::UnknownName {
                kind: "sheet",
                name: to_excerpt(name.as_bytes()),
                known: vec![],
            }
            .into());
        }
        ([_, _, ..], None) => warnings.push(ParseWarning::OtherSheets(preview.sheets.clone())),
        _ => {}
    }

    let (candidate, alternative) = decision::choose_candidate(&structures, content, options)?;
    let mut schema = candidate.build_schema(options);
    schema.sheet = preview.sheets.names.get(preview.sheets.selected).cloned();
    candidate.show_table(&schema, preview);
    if let (Content::Text(text), false) = (&*content, matches!(schema.format, Format::Text | Format::Labels))
        && let Some(line) = printout::find_truncation(text.get_sample()).filter(|_| !schema.has_preamble)
    {
        return Err(InputErrorKind::TruncatedPrintout.at_line(line));
    }
    if schema.format != Format::Text {
        directives::apply_directives(content, options, &mut schema)?;
    }
    let own_warnings = candidate.list_warnings(&schema, content, options);
    let alternative = alternative.map(|alternative| ParseWarning::OtherReading(Box::new(alternative)));
    Ok((schema, alternative.into_iter().chain(own_warnings).chain(warnings).collect()))
}
