//! Describes the schema with which an input was parsed, and its alternatives.

use unseen_engine::input::{
    Alternative, Argument, ColumnRole, Format, InputSchema, Orientation, Separator, Shape, Totals,
};

use super::sample::list_total_names;
use crate::number::format_count;

/// Returns the display name of `format`.
pub fn get_format_name(format: Format) -> &'static str {
    match format {
        Format::Text => "running text",
        Format::Labels => "one label a line",
        Format::Table => "labels and counts",
        Format::Matrix => "a matrix of counts",
        Format::Counts => "a list of counts",
        Format::Spectrum => "a frequency table",
        Format::Incidence => "presence in units",
        Format::IncidenceCounts => "incidence counts",
    }
}

/// Describes the axes that a matrix with `schema` has in `orientation`, as in `types by samples`.
pub fn describe_orientation(schema: &InputSchema, orientation: Orientation) -> &'static str {
    match (orientation, schema.has_unit_axis()) {
        (Orientation::Rows, false) => "types by samples",
        (Orientation::Rows, true) => "types by units",
        (Orientation::Columns, false) => "samples by types",
        (Orientation::Columns, true) => "units by types",
    }
}

/// Returns the display name of `role` in `schema`. If `schema` is `None`, it assumes a table of labels and
/// counts.
pub fn describe_role(schema: Option<&InputSchema>, role: ColumnRole) -> &'static str {
    let (format, orientation) =
        (schema.map(|schema| schema.format), schema.and_then(InputSchema::get_orientation));
    let has_unit_axis = schema.is_some_and(InputSchema::has_unit_axis);
    match (role, format, orientation) {
        (ColumnRole::Label, Some(Format::Spectrum), _) => "Times seen",
        (ColumnRole::Count, Some(Format::Spectrum), _) => "How many",
        (ColumnRole::Label, Some(Format::Text), _) => "Text",
        (ColumnRole::Label, _, Some(Orientation::Columns)) if has_unit_axis => "Row names",
        (ColumnRole::Label, _, Some(Orientation::Columns)) => "Sample names",
        (ColumnRole::Label, ..) => "Labels",
        (ColumnRole::LabelPart, ..) => "Part of the label",
        (ColumnRole::Count, ..) => "Counts",
        (ColumnRole::Sample, ..) => "Samples",
        (ColumnRole::Unit, ..) => "Units",
        (ColumnRole::Individual, ..) => "Individuals",
        (ColumnRole::Rank, ..) => "Ranks",
        (ColumnRole::Ignored, ..) => "Left out",
    }
}

/// Describes `schema`, as in `Read as labels and counts. Labels: column 1 (word). Counts: column 2 (n).`
pub fn describe_schema(schema: &InputSchema) -> String {
    let tokenizer = schema.tokenizer;
    let token_plural = if tokenizer.characters { "characters" } else { "words" };
    let list_separator =
        if let Shape::Records(records) = &schema.shape { records.list_separator } else { None };
    let details = [
        schema.get_orientation().map(|orientation| describe_orientation(schema, orientation).to_owned()),
        list_separator.map(|separator| {
            format!("with several labels in a cell, separated by {}", Separator::Byte(separator))
        }),
        (tokenizer.ngram > 1).then(|| format!("{} {token_plural} at a time", tokenizer.ngram)),
        (tokenizer.characters && tokenizer.ngram == 1).then(|| "by characters".to_owned()),
        tokenizer.keep_case.then(|| "keeping case".to_owned()),
        schema.origin.as_ref().map(|origin| format!("from {origin}")),
    ];
    let details: String = details.into_iter().flatten().map(|detail| format!(", {detail}")).collect();
    let sheet = schema.sheet.as_ref().map(|name| format!(" Sheet: {}.", name.replace(char::is_control, " ")));
    let rank = schema.rank.map(|filter| format!(" Rank: {}.", filter.rank.id()));
    let roles = list_roles(schema).into_iter().map(|(role, columns)| format!(" {role}: {columns}."));
    format!(
        "Read as {}{details}.{}",
        get_format_name(schema.format),
        sheet.into_iter().chain(rank).chain(roles).collect::<String>()
    )
}

/// Returns the name of each role in use, with its columns.
fn list_roles(schema: &InputSchema) -> Vec<(&'static str, String)> {
    if !schema.has_columns() || schema.header.len() == 1 {
        return vec![];
    }
    let label_columns = schema.get_label_columns();
    let mut roles = vec![];
    if let Some(&first) = label_columns.first() {
        let columns: Vec<String> =
            label_columns.iter().map(|&column| schema.describe_column(column)).collect();
        let role = match schema.get_column_role(first) {
            ColumnRole::Label
                if schema.get_orientation() == Some(Orientation::Columns)
                    && schema.sample_column.is_none() =>
            {
                ColumnRole::Sample
            }
            role => role,
        };
        roles.push((describe_role(Some(schema), role), columns.join(" + ")));
    }
    match (schema.get_count_columns(), schema.get_orientation()) {
        (&[column], None) => {
            roles.push((describe_role(Some(schema), ColumnRole::Count), schema.describe_column(column)))
        }
        (count_columns @ [first, ..], _) => {
            let last = count_columns[count_columns.len() - 1];
            let gap_count = last + 1 - first - count_columns.len();
            let gaps = if gap_count > 0 { format!(", except {gap_count} between") } else { String::new() };
            roles.extend([
                ("Counts from", schema.describe_column(*first)),
                ("Counts to", schema.describe_column(last) + &gaps),
            ]);
        }
        _ => {}
    }
    let (unit_column, individual_column) = schema.get_record_keys();
    let key_columns = [
        (ColumnRole::Sample, schema.sample_column),
        (ColumnRole::Unit, unit_column),
        (ColumnRole::Individual, individual_column),
    ];
    roles.extend(key_columns.into_iter().filter_map(|(role, column)| {
        Some((describe_role(Some(schema), role), schema.describe_column(column?)))
    }));
    roles
}

/// Describes the schema of `alternative`, and its header rows and delimiter if the other alternatives differ
/// in them.
pub fn describe_alternative(alternative: &Alternative) -> String {
    use unseen_engine::input::OptionName::{Delimiter, HeaderRows};
    let structure = alternative.arguments.iter().filter_map(|Argument { name, value }| match name {
        HeaderRows => Some(format!(" Header rows: {value}.")),
        Delimiter => Some(format!(" Delimiter: {value}.")),
        _ => None,
    });
    describe_schema(&alternative.schema) + &structure.collect::<String>()
}

/// Describes the totals that `alternative` gives, as in `10 individuals, 4 types, 2 seen once`.
pub fn describe_totals(alternative: &Alternative) -> String {
    let Totals { individuals, types, singletons, sample_count, is_partial } = alternative.totals;
    let is_incidence = alternative.schema.is_incidence();
    let names =
        list_total_names(alternative.schema.entity_kind, is_incidence, [individuals == 1, types == 1]);
    let totals = [individuals, types, singletons]
        .into_iter()
        .zip(&names[usize::from(is_incidence)..])
        .map(|(total, name)| format!("{} {name}", format_count(total)));
    let samples = (sample_count > 1).then(|| format!("in {} samples", format_count(sample_count as u64)));
    totals
        .chain(samples)
        .chain(is_partial.then(|| "at the start of the input".to_owned()))
        .collect::<Vec<_>>()
        .join(", ")
}
