//! An opened input, with its schema.

use std::io::Read;
use std::sync::Arc;

use crate::detect::detect;
use crate::parse::{self, Output};
use crate::source::{Content, OpenedSource, Source};
use crate::{
    ColumnRole, DatasetBuilder, Format, InputError, InputErrorKind, InputSchema, Options, ParseWarning,
    Preview, RowLedger, Shape,
};

/// An input whose schema has been detected. It can be previewed even if it cannot be read.
pub struct Input<'a> {
    parts: Result<Vec<Part<'a>>, InputError>,
    preview: Preview,
    ledgers: Vec<RowLedger>,
}

/// The input, or one of its sheets if each is a sample.
struct Part<'a> {
    sheet: Option<String>,
    content: Content<'a>,
    schema: Arc<InputSchema>,
    warnings: Vec<ParseWarning>,
}

impl<'a> Input<'a> {
    /// Opens `stream` and detects its schema. Any error is returned by [`Self::count_into`].
    pub fn open(stream: impl Read + 'a, options: &Options) -> Self {
        Self::from_source(Source::Stream(Box::new(stream)), options)
    }

    /// Opens `stream` as a sample that is to be compared with `reference`. See [`Self::from_source_like`].
    pub fn open_like(stream: impl Read + 'a, reference: Option<&InputSchema>, options: Options) -> Self {
        Self::from_source_like(Source::Stream(Box::new(stream)), reference, options)
    }

    /// Opens `source` and detects its schema. Any error is returned by [`Self::count_into`].
    pub fn from_source(source: Source<'a>, options: &Options) -> Self {
        let options = source.complete_options(options.clone());
        Self::open_with(source, &options, &|content, preview| detect(content, &options, preview))
    }

    /// Opens a sample that is to be compared with one read as `reference`, which it is assumed to resemble:
    /// a few lines of verse are still text, and the same columns have the same roles.
    pub fn from_source_like(source: Source<'a>, reference: Option<&InputSchema>, options: Options) -> Self {
        let options = source.complete_options(options);
        let is_text = reference.is_some_and(|reference| reference.format == Format::Text);
        let tokenizer = reference
            .filter(|_| is_text && options.format.is_none_or(|format| format == Format::Text))
            .map(|reference| reference.tokenizer);
        let options = Options { tokenizer: tokenizer.unwrap_or_default(), ..options };
        Self::open_with(source, &options, &|content, preview| {
            let alone = detect(content, &options, preview);
            let detected = alone.as_ref().ok().map(|(schema, _)| schema);
            match reference
                .filter(|_| options.format.is_none())
                .and_then(|reference| copy_roles(reference, detected, preview, &options))
            {
                Some(options) => detect(content, &options, preview),
                None => alone,
            }
        })
    }

    fn open_with(source: Source<'a>, options: &Options, detect: &Detector) -> Self {
        let mut preview = Preview::default();
        let parts = source.open(options, &mut preview).and_then(|OpenedSource { parts, mut warnings }| {
            let to_part = |(index, (sheet, mut content)): (usize, (Option<String>, _))| {
                let mut other_preview = Preview { sheets: preview.sheets.clone(), ..Preview::default() };
                let detected =
                    detect(&mut content, if index == 0 { &mut preview } else { &mut other_preview });
                let (schema, own_warnings) =
                    detected.map_err(|error| locate_error(error, &content, sheet.as_deref()))?;
                Ok(Part {
                    sheet,
                    content,
                    schema: Arc::new(schema),
                    warnings: [std::mem::take(&mut warnings), own_warnings].concat(),
                })
            };
            parts.into_iter().enumerate().map(to_part).collect()
        });
        Self { parts, preview, ledgers: vec![] }
    }

    /// Returns the schema, or `None` if detection failed or the input has been counted.
    pub fn get_schema(&self) -> Option<&Arc<InputSchema>> {
        Some(&self.parts.as_ref().ok()?.first()?.schema)
    }

    /// Returns the preview. After [`Self::count_into`], it marks the rows that were skipped.
    pub fn get_preview(&self) -> &Preview {
        &self.preview
    }

    /// Returns what became of the rows that have been read, with one ledger for each sheet.
    pub fn get_ledgers(&self) -> &[RowLedger] {
        &self.ledgers
    }

    /// Reads the input to its end. Among several inputs, `name` prefixes the names of its samples.
    ///
    /// # Errors
    ///
    /// If the input is damaged, invalid or ambiguous, exceeds a limit, or does not fit the options.
    pub fn count_into(&mut self, builder: &mut DatasetBuilder, name: &str) -> Result<(), InputError> {
        for Part { sheet, mut content, schema, warnings: detection_warnings } in
            std::mem::replace(&mut self.parts, Ok(vec![]))?
        {
            builder.begin_part(name, sheet.as_deref(), schema.clone());
            let (mut ledger, mut warnings) = (RowLedger::default(), vec![]);
            let output = Output { builder, ledger: &mut ledger, warnings: &mut warnings };
            let parsed = match &mut content {
                Content::Text(text) | Content::Prose(text) => parse::parse_text(text, &schema, output),
                Content::Table(table) => parse::parse_rows(table, &schema, output),
            };
            if self.ledgers.is_empty() {
                self.preview.mark_skipped_rows(&ledger);
            }
            let skipped = ledger.skipped.iter().filter(|skipped| !skipped.reason.is_structural());
            let skipped: Vec<_> = skipped.copied().map(ParseWarning::SkippedRows).collect();
            self.ledgers.push(ledger);
            parsed.map_err(|error| locate_error(error, &content, sheet.as_deref()))?;
            builder.end_part([skipped, detection_warnings, warnings].concat());
        }
        Ok(())
    }
}

type Detector<'d> =
    dyn Fn(&mut Content, &mut Preview) -> Result<(InputSchema, Vec<ParseWarning>), InputError> + 'd;

fn locate_error(error: InputError, content: &Content, sheet: Option<&str>) -> InputError {
    // A syntax error in JSON has a line of the text.
    let is_row_number =
        matches!(content, Content::Table(_)) && !matches!(*error.kind, InputErrorKind::Damaged { .. });
    InputError { is_row_number, sheet: sheet.map(Into::into), ..error }
}

/// Returns the options that read an input like `reference`, if its columns or its format allow that.
fn copy_roles(
    reference: &InputSchema,
    detected: Option<&InputSchema>,
    preview: &Preview,
    options: &Options,
) -> Option<Options> {
    let mut options = options.clone();
    let has_same_columns = preview.column_count == reference.header.len()
        && preview.columns.iter().all(|(column, name)| *name == reference.get_column_name(*column));
    if reference.has_columns() && preview.column_count > 1 && has_same_columns {
        let [format, orientation, _, _, counts, labels, unit, list_separator] =
            reference.list_argument_groups();
        options.apply_arguments(&[format, orientation, counts, labels, unit, list_separator].concat());
        options.sample_column = reference.sample_column.map(|column| reference.make_selector(column));
        options.rank = reference.rank.map(|filter| filter.rank);
        if let Shape::Records(records) = &reference.shape {
            options.missing_count = records.missing_count.filter(|_| records.count.is_some());
        }
        return Some(options);
    }
    let is_single_column = detected.is_some_and(|detected| {
        detected.header.len() == 1 && detected.get_column_role(0) == ColumnRole::Label
    });
    let is_similar = match reference.format {
        Format::Text => detected.is_none() || is_single_column,
        Format::Labels => detected.is_some_and(|detected| detected.format == Format::Text),
        _ => false,
    };
    is_similar.then_some(Options { format: Some(reference.format), ..options })
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use unseen_stats::Sample;

    use super::*;
    use crate::{Reading, SampleSelection, SkipReason, SkippedRows, Values};

    fn read_pooled(mut input: Input) -> Result<Reading, InputError> {
        let mut builder = DatasetBuilder::new(SampleSelection::All, 1, |_| false);
        input.count_into(&mut builder, "")?;
        builder.finish().pooled
    }

    fn read_values(values: Values, format: Option<Format>) -> Result<Reading, InputError> {
        read_pooled(Input::from_source(Source::Values(values), &Options { format, ..Options::default() }))
    }

    /// Returns the numbers of individuals and of types.
    fn get_totals(reading: &Reading) -> (u64, u64) {
        (reading.sample.spectrum.individuals(), reading.sample.spectrum.types())
    }

    fn to_labels(labels: &[&str]) -> Values {
        Values::Labels(labels.iter().map(|&label| label.to_owned()).collect())
    }

    fn to_labeled_counts(entries: &[(&str, u64)]) -> Values {
        Values::LabeledCounts(entries.iter().map(|&(label, count)| (label.to_owned(), count)).collect())
    }

    /// Returns the format, the sample and the warnings, or else the error message without its position.
    fn summarize_input(input: Input) -> Result<(Format, Sample, Vec<ParseWarning>), String> {
        let reading = read_pooled(input).map_err(|error| error.kind.to_string())?;
        Ok((reading.schema.format, reading.sample, reading.warnings))
    }

    /// Asserts that `values` are read like their JSON text, alone and as the new sample of a comparison.
    #[track_caller]
    fn assert_matches_json(values: &Values, options: &Options) {
        let text = match values {
            Values::Counts(counts) => json!(counts),
            Values::Labels(labels) => json!(labels),
            Values::LabeledCounts(entries) => {
                entries.iter().map(|(label, count)| json!({ "label": label, "count": count })).collect()
            }
        }
        .to_string();
        let create_source = || Source::Values(values.clone());
        let json_options = values.complete_options(options.clone());
        assert_eq!(
            summarize_input(Input::from_source(create_source(), options)),
            summarize_input(Input::open(text.as_bytes(), &json_options)),
            "{text} with {options:?}"
        );
        for reference in ["It was the best of times, it was the worst.", "label,count\noak,5\nash,2\n"] {
            let reference = Input::open(reference.as_bytes(), &Options::default());
            let schema = reference.get_schema().map(Arc::as_ref);
            assert_eq!(
                summarize_input(Input::from_source_like(create_source(), schema, options.clone())),
                summarize_input(Input::open_like(text.as_bytes(), schema, json_options.clone())),
                "{text} with {options:?} like {schema:?}"
            );
        }
    }

    fn list_option_sets(formats: &[Format]) -> Vec<Options> {
        let other_options = [
            Options::default(),
            Options { units: Some(20), ..Options::default() },
            Options { individuals: Some(1000), ..Options::default() },
            Options { keep_totals: true, ..Options::default() },
            Options { encoding: Some("utf-8".to_owned()), ..Options::default() },
            Options { encoding: Some("klingon".to_owned()), ..Options::default() },
            Options { sheet: Some("first".to_owned()), ..Options::default() },
            Options { sample: Some("north".to_owned()), ..Options::default() },
        ];
        let with_format = |&format| Options { format: Some(format), ..Options::default() };
        formats.iter().map(with_format).chain(other_options).collect()
    }

    #[test]
    fn counts_match_their_json() {
        let cases = [
            vec![5, 2, 1, 1, 1],
            vec![7],
            vec![0, 0],
            vec![1, 1, 1, 3],
            vec![2019, 4, 1, 0],
            vec![1, 30, 2, 12, 3, 7, 4, 3, 5, 1],
            vec![20, 1, 9, 2, 4, 3, 1],
            vec![1, 9, 2],
            vec![3, u64::MAX],
            (1..=3000).collect(),
        ];
        let formats = [Format::Labels, Format::Counts, Format::IncidenceCounts, Format::Spectrum];
        for values in cases.map(Values::Counts) {
            list_option_sets(&formats).iter().for_each(|options| assert_matches_json(&values, options));
        }
    }

    #[test]
    fn labels_match_their_json() {
        let cases = [
            to_labels(&["a", "a", "b", "c", "a"]),
            to_labels(&["10.1", "10.2", "10.1", "a"]),
            to_labels(&["label", "", " oak", "Oak", "NA", "# ash", "e\nf"]),
            to_labels(&["Parus major", "Pica pica", "Empty"]),
            to_labels(&[""]),
            Values::Labels((0..3000).map(|index| format!("type {}", index * index % 701)).collect()),
        ];
        for values in cases {
            let option_sets = list_option_sets(&[Format::Labels, Format::Table, Format::Counts]);
            option_sets.iter().for_each(|options| assert_matches_json(&values, options));
        }
    }

    #[test]
    fn labeled_counts_match_their_json() {
        let cases = [
            to_labeled_counts(&[("a \"b\", c", 5), ("total", 2), ("7", 1), ("#d", 1), ("e\nf", 1)]),
            to_labeled_counts(&[("a", 1), ("b", 1), ("sum", 2)]),
            to_labeled_counts(&[("1", 30), ("2", 12), ("3", 7)]),
            to_labeled_counts(&[("label", 4), ("", 2), ("oak", 0), ("__no_feature", 3)]),
            to_labeled_counts(&[("oak", 4)]),
            to_labeled_counts(&[("oak", u64::MAX)]),
            Values::LabeledCounts((0..3000).map(|index| (format!("type {index}"), index % 7)).collect()),
        ];
        for values in cases {
            let option_sets = list_option_sets(&[
                Format::Table,
                Format::Labels,
                Format::Counts,
                Format::Spectrum,
                Format::IncidenceCounts,
            ]);
            option_sets.iter().for_each(|options| assert_matches_json(&values, options));
        }
    }

    #[test]
    fn counts_have_the_requested_format() {
        let cases = [
            (vec![1, 30, 2, 12, 3, 7, 4, 3, 5, 1], None, (68, 10)),
            (vec![1, 30, 2, 12], Some(Format::Spectrum), (54, 42)),
            (vec![7, 7, 9], Some(Format::Labels), (3, 2)),
            (vec![20, 9, 1], Some(Format::IncidenceCounts), (10, 2)),
        ];
        for (counts, format, expected_totals) in cases {
            let reading = read_values(Values::Counts(counts), format).unwrap();
            assert_eq!(reading.schema.format, format.unwrap_or(Format::Counts));
            assert_eq!(get_totals(&reading), expected_totals);
        }
    }

    #[test]
    fn labeled_counts_have_no_total_row_and_are_no_spectrum() {
        let read_totals = |entries| get_totals(&read_values(to_labeled_counts(entries), None).unwrap());
        assert_eq!(read_totals(&[("a", 1), ("b", 1), ("sum", 2)]), (4, 3));
        assert_eq!(read_totals(&[("1", 30), ("2", 12), ("3", 7)]), (49, 3));
    }

    #[test]
    fn empty_values_are_an_error() {
        for values in [Values::Counts(vec![]), Values::Labels(vec![]), Values::LabeledCounts(vec![])] {
            for format in [None, Some(Format::Spectrum)] {
                let error = read_values(values.clone(), format).unwrap_err();
                assert!(matches!(*error.kind, InputErrorKind::Empty), "{error}");
            }
        }
    }

    #[test]
    fn an_error_has_the_position_of_the_value() {
        let error = read_values(Values::Counts(vec![3, 1, 1 << 60]), None).unwrap_err();
        assert_eq!((error.line, error.is_row_number), (Some(3), true));
    }

    /// Reads 20,000 records under the header `label_name`, with `extra_label` inserted at `index`.
    fn read_records(label_name: &str, extra_label: &str, index: usize) -> Reading {
        let mut labels = ["Deer", "Fox", "Deer", "Hog"].repeat(5000);
        labels.insert(index, extra_label);
        let text = format!("{label_name},count\n{},1\n", labels.join(",1\n"));
        read_pooled(Input::open(text.as_bytes(), &Options::default())).unwrap()
    }

    #[test]
    fn an_empty_record_is_skipped_at_any_position() {
        for (label, index) in [("Empty", 1), ("Empty", 700), ("Blank", 19_000), ("none", 20_000)] {
            let reading = read_records("species", label, index);
            let skipped =
                SkippedRows { reason: SkipReason::NoLabel, row_count: 1, first_line: index as u64 + 2 };
            assert_eq!(get_totals(&reading), (20_000, 3));
            assert_eq!(reading.warnings, [ParseWarning::SkippedRows(skipped)]);
        }
    }

    #[test]
    fn other_records_are_counted_without_a_warning() {
        for (label_name, label) in [("species", "Bear"), ("word", "Empty")] {
            let reading = read_records(label_name, label, 19_000);
            assert_eq!(get_totals(&reading), (20_001, 4));
            assert_eq!(reading.warnings, []);
        }
    }
}
