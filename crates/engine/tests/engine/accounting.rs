//! The invariants of reading: no row or column is dropped silently, options are applied or rejected, and each
//! alternative reading gives its stated totals.

use proptest::prelude::*;
use proptest::sample::select;
use unseen_engine::input::{
    self, Alternative, ColumnRole, Format, Input, InputError, InputErrorKind, Options, Orientation,
    ParseWarning, Reading, SampleSelection, Shape,
};

use crate::common::build_proptest_config;

/// A delimited table with extra rows and columns, such as totals, comments and covariates.
#[derive(Clone, Debug)]
struct Table {
    rows: Vec<Vec<String>>,
    delimiter: &'static str,
    width: usize,
}

impl Table {
    fn to_text(&self) -> String {
        self.rows.iter().map(|row| row.join(self.delimiter) + "\n").collect()
    }

    fn count_nonblank_rows(&self) -> u64 {
        self.rows.iter().filter(|row| row.iter().any(|cell| !cell.is_empty())).count() as u64
    }
}

/// For each column type, the regular expressions that generate its header and its cells.
const COLUMN_PATTERNS: [(&str, &str); 7] = [
    ("species|word|label|name", "(Parus|Pica|Sitta) (major|minor|alba)|oak|ash|"),
    ("count|n|reads|[A-D][1-9]|Bubo bubo", "[0-9]|[1-9][0-9]"),
    ("count|S[1-9]|Total|north", "[0-3]"),
    ("site|plot|observer", "[A-C]"),
    ("year|id", "202[0-3]"),
    ("depth|pH|x", "[0-9]\\.[1-9]"),
    ("notes|remarks", "|seen at dusk"),
];

fn generate_table() -> impl Strategy<Value = Table> {
    let extra_row = select(&["", "Total", "# checked", "__no_feature", "Survey of the north wood"][..]);
    let column_patterns = prop::collection::vec(select(&COLUMN_PATTERNS[..]), 2..7);
    let extra_rows = prop::collection::vec((any::<prop::sample::Index>(), extra_row), 0..3);
    (column_patterns, select(&[",", ";", "\t"][..]), extra_rows, 0..5).prop_flat_map(
        |(column_patterns, delimiter, extra_rows, header_choice)| {
            let (names, cells): (Vec<&str>, Vec<&str>) = column_patterns.into_iter().unzip();
            (names, prop::collection::vec(cells, 3..20)).prop_map(move |(header, mut rows)| {
                let width = header.len();
                if header_choice > 0 {
                    rows.insert(0, header);
                }
                for (index, label) in &extra_rows {
                    let mut row = vec![(*label).to_owned()];
                    if matches!(*label, "Total" | "__no_feature") {
                        row.resize(width, "99".to_owned());
                    }
                    rows.insert(index.index(rows.len() + 1), row);
                }
                Table { rows, delimiter, width }
            })
        },
    )
}

fn generate_options() -> impl Strategy<Value = Options> {
    let generate_column = || prop::option::weighted(0.1, "[1-4]");
    let format = prop::option::weighted(0.2, select(&Format::ALL[..]));
    let orientation = prop::option::weighted(0.1, select(&Orientation::ALL[..]));
    (format, orientation, [(); 5].map(|()| generate_column())).prop_map(
        |(format, orientation, [label, count_column, sample_column, unit_column, ignored])| Options {
            format,
            orientation,
            label_columns: label.into_iter().collect(),
            count_column,
            sample_column,
            unit_column,
            ignored_columns: ignored.into_iter().collect(),
            ..Options::default()
        },
    )
}

fn list_alternatives(result: &Result<Reading, InputError>) -> Vec<&Alternative> {
    match result {
        Ok(reading) => (reading.warnings.iter())
            .filter_map(|warning| match warning {
                ParseWarning::OtherReading(alternative) => Some(&**alternative),
                _ => None,
            })
            .collect(),
        Err(error) => match &*error.kind {
            InputErrorKind::Ambiguous(alternatives) => alternatives.iter().collect(),
            _ => vec![],
        },
    }
}

proptest! {
    #![proptest_config(build_proptest_config(1500))]

    #[test]
    fn every_row_and_column_is_counted_rejected_or_reported(
        table in generate_table(),
        options in generate_options(),
    ) {
        let text = table.to_text();
        let mut input = Input::open(text.as_bytes(), &options);
        let was_detected = input.get_schema().is_some();
        let mut builder = input::create_builder(SampleSelection::All, 1);
        if let Err(error) = input.count_into(&mut builder, "") {
            prop_assert!(!was_detected || error.line.is_some(), "{error}\n{text}");
            return Ok(());
        }
        let Ok(reading) = builder.finish().pooled else { return Ok(()) };
        let (schema, ledger) = (&reading.schema, &input.get_ledgers()[0]);
        if !schema.has_columns() {
            return Ok(());
        }
        prop_assert_eq!(ledger.count_rows(), table.count_nonblank_rows(), "{:?}\n{}", ledger, text);
        for skipped in ledger.skipped.iter().filter(|skipped| !skipped.reason.is_structural()) {
            prop_assert!(reading.warnings.contains(&ParseWarning::SkippedRows(*skipped)), "{text}");
        }

        let named_count: usize = reading
            .warnings
            .iter()
            .map(|warning| match warning {
                ParseWarning::UnusedColumns { names, .. } => names.len(),
                _ => 0,
            })
            .sum();
        let is_filled = |column: usize| {
            table
                .rows
                .iter()
                .any(|row| row.len() == table.width && !row[column].is_empty() && row[column] != "99")
        };
        let unused = (0..table.width)
            .filter(|&column| is_filled(column) && schema.get_column_role(column) == ColumnRole::Ignored);
        if schema.header.len() == table.width {
            prop_assert!(unused.count() <= named_count, "{:?}\n{}", reading, text);
        }
    }

    #[test]
    fn options_are_applied_or_rejected(table in generate_table(), options in generate_options()) {
        let text = table.to_text();
        let Ok(Reading { schema, .. }) = input::read(text.as_bytes(), &options) else { return Ok(()) };
        let to_index = |selector: &String| selector.parse::<usize>().unwrap() - 1;
        // `unit_column` turns any format with labels into `Format::Incidence`.
        let expected_format = options.unit_column.as_ref().map(|_| Format::Incidence).or(options.format);
        prop_assert!(expected_format.is_none_or(|format| format == schema.format), "{text}");
        prop_assert!(
            options.orientation.is_none() || options.orientation == schema.get_orientation(),
            "{text}"
        );
        for column in options.label_columns.iter().map(to_index) {
            prop_assert_eq!(schema.get_label_columns(), [column], "{}", text);
        }
        if let Some(column) = options.count_column.as_ref().map(to_index) {
            prop_assert_eq!(schema.get_count_columns().first(), Some(&column), "{}", text);
        }
        if let Some(column) = options.sample_column.as_ref().map(to_index) {
            prop_assert_eq!(schema.sample_column, Some(column), "{}", text);
        }
        if let Some(column) = options.unit_column.as_ref().map(to_index) {
            let is_applied = match &schema.shape {
                Shape::Records(records) => records.unit == Some(column),
                Shape::Matrix(matrix) => matrix.names_units && matrix.row_names == [column],
                _ => false,
            };
            prop_assert!(is_applied, "{text}");
        }
        for column in options.ignored_columns.iter().map(to_index) {
            prop_assert_eq!(schema.get_column_role(column), ColumnRole::Ignored, "{}", text);
        }
    }

    #[test]
    fn label_column_option_does_not_change_dialect(table in generate_table(), column in "[1-2]") {
        let text = table.to_text();
        let options = Options { label_columns: vec![column], ..Options::default() };
        let [detected, constrained] =
            [&Options::default(), &options].map(|options| input::read(text.as_bytes(), options));
        if let (Ok(detected), Ok(constrained)) = (detected, constrained)
            && detected.schema.has_columns()
            && detected.schema.header.len() > 1
        {
            prop_assert_eq!(detected.schema.dialect, constrained.schema.dialect, "{}", text);
        }
    }

    #[test]
    fn each_alternative_reading_gives_its_stated_totals(
        table in generate_table(),
        options in generate_options(),
    ) {
        // Samples without labels cannot be pooled.
        let (text, options) = (table.to_text(), Options { sample_column: None, ..options });
        for Alternative { arguments, totals, .. } in
            list_alternatives(&input::read(text.as_bytes(), &options))
        {
            let mut options = options.clone();
            options.apply_arguments(arguments);
            let actual = input::read(text.as_bytes(), &options)
                .map(|reading| (reading.sample.spectrum.individuals(), reading.sample.spectrum.types()))
                .map_err(|error| error.to_string());
            prop_assert_eq!(actual, Ok((totals.individuals, totals.types)), "{:?}\n{}", arguments, text);
        }
    }

    #[test]
    fn arbitrary_input_gives_sample_or_error_message(
        text in r#"([0-9]{1,3}|[0-9],|[,;\t |:"\n\n\r #>+.(\[\]{}'│x-]|c\(|count|n_x|species|site|total|unique|1e15|é|# individuals: |# units: ){0,40}"#,
        options in generate_options(),
    ) {
        match input::read(text.as_bytes(), &options) {
            Ok(reading) => {
                prop_assert!(reading.sample.spectrum.individuals() >= reading.sample.spectrum.types())
            }
            Err(error) => prop_assert!(error.to_string().ends_with('.'), "{error}"),
        }
    }
}
