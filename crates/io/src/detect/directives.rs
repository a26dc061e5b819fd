//! Comments that carry what the rows cannot, such as `# individuals: 884647` or `# counting: words`.

use crate::excerpt::to_excerpt;
use crate::row::RowKind;
use crate::source::Content;
use crate::source::text::read_all_rows;
use crate::{Dialect, InputError, InputErrorKind, InputSchema, Options, number};

/// Applies the directives in the sample, except where an option overrides them.
pub fn apply_directives(
    content: &Content,
    options: &Options,
    schema: &mut InputSchema,
) -> Result<(), InputError> {
    let lines;
    let rows = match content {
        Content::Table(table) => table.get_sample(),
        Content::Text(text) if text.get_sample().contains(&b'#') => {
            lines = read_all_rows(text.get_sample(), Dialect::Lines);
            &lines
        }
        _ => &[],
    };
    for row in rows.iter().filter(|row| row.kind == RowKind::Comment || matches!(content, Content::Text(_))) {
        // A spreadsheet quotes a comment, and pads it with delimiters.
        let text = String::from_utf8_lossy(row.get_text(0)).to_ascii_lowercase();
        let Some((name, value)) = text
            .trim_matches(['"', ',', ';', '\t', ' '])
            .strip_prefix("# ")
            .and_then(|comment| comment.split_once(':'))
        else {
            continue;
        };
        let parse_value = || {
            number::parse_count(value.as_bytes()).map_err(|error| {
                InputErrorKind::InvalidCount { value: to_excerpt(value.trim().as_bytes()), error }
                    .at_line(row.line)
            })
        };
        match name {
            "individuals" => schema.individuals = options.individuals.or(Some(parse_value()?)),
            "optical duplicates" => schema.optical_duplicates = parse_value()?,
            // `# units: reads` is an ordinary comment.
            "units" if number::is_number(value.as_bytes()) => {
                schema.units = options.units.or(Some(parse_value()?))
            }
            "counting" => {
                schema.entity_kind = options.entity_kind.unwrap_or(
                    value.trim().parse().map_err(|error| InputErrorKind::Setting(error).at_line(row.line))?,
                )
            }
            _ => {}
        }
    }
    Ok(())
}
