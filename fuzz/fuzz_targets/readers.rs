//! Checks that reading any bytes with any options returns a dataset or an error, without a panic.

#![no_main]

use libfuzzer_sys::fuzz_target;
use unseen_engine::input::{
    self, Dataset, Format, Input, InputError, Options, Orientation, Rank, Reading, SampleSelection,
    Separator, TokenizerOptions,
};
use unseen_render::link::{Link, LinkData};
use unseen_render::messages::describe_warning;

/// Separates the file contents from the bytes that select the options, so a file without it is a valid seed.
const OPTIONS_MARKER: u8 = 0x1e;
const MAX_OPTION_BYTES: usize = 32;

fuzz_target!(|bytes: &[u8]| {
    let (file, option_bytes) = match bytes.iter().rposition(|&byte| byte == OPTIONS_MARKER) {
        Some(index) if bytes.len() - index <= MAX_OPTION_BYTES + 1 => (&bytes[..index], &bytes[index + 1..]),
        _ => (bytes, &[][..]),
    };
    let results = match read_dataset(file, &mut OptionSource(option_bytes.iter())) {
        Ok(dataset) => vec![dataset.pooled.map(|pooled| vec![pooled]), dataset.samples],
        Err(error) => vec![Err(error)],
    };
    for result in results {
        match result {
            Ok(readings) => readings.into_iter().take(3).for_each(check_reading),
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    }
});

struct OptionSource<'a>(std::slice::Iter<'a, u8>);

impl OptionSource<'_> {
    /// Consumes one byte and selects an item of `values`. A byte below 128 gives `None`, so that most inputs
    /// set only some options.
    fn select_value<T: Copy>(&mut self, values: &[T]) -> Option<T> {
        self.0.next()?.checked_sub(128).map(|index| values[usize::from(index) % values.len()])
    }

    fn select_name(&mut self) -> Option<String> {
        self.select_value(&["1", "2", "3", "4", "9", "0", "a", "species", ""]).map(str::to_owned)
    }

    fn select_separator(&mut self) -> Option<Separator> {
        self.select_value(&["none", ",", "tab", "space", "|", "1"])?.parse().ok()
    }

    fn build_options(&mut self) -> Options {
        Options {
            format: self.select_value(&Format::ALL),
            label_columns: [self.select_name(), self.select_name()].into_iter().flatten().collect(),
            count_column: self.select_name(),
            last_count_column: self.select_name(),
            sample_column: self.select_name(),
            unit_column: self.select_name(),
            ignored_columns: self.select_name().into_iter().collect(),
            orientation: self.select_value(&Orientation::ALL),
            delimiter: self.select_separator(),
            list_separator: self.select_separator(),
            header_rows: self.select_value(&[0, 1, 2, 9, usize::MAX]),
            missing_count: self.select_value(&[0, 1, u64::MAX]),
            conditions: self.select_value(&["1=a", "2!=1", "3="]).into_iter().flat_map(str::parse).collect(),
            rank: self.select_value(&Rank::ALL),
            sheet: self.select_name(),
            sample: self.select_name(),
            individuals: self.select_value(&[0, 1, 1000, u64::MAX]),
            units: self.select_value(&[0, 1, 2, 50, u64::MAX]),
            entity_kind: None,
            encoding: self
                .select_value(&["latin1", "utf-16le", "shift_jis", "iso-2022-kr", "?"])
                .map(str::to_owned),
            tokenizer: TokenizerOptions {
                keep_case: self.select_value(&[()]).is_some(),
                characters: self.select_value(&[()]).is_some(),
                ngram: self.select_value(&[2, 3, TokenizerOptions::MAX_NGRAM]).unwrap_or(1),
            },
            keep_totals: self.select_value(&[()]).is_some(),
            keep_markup: self.select_value(&[()]).is_some(),
        }
    }
}

fn read_dataset(file: &[u8], source: &mut OptionSource) -> Result<Dataset, InputError> {
    let (is_separate, input_count) =
        source.select_value(&[(true, 1), (true, 2), (false, 2)]).unwrap_or((false, 1));
    let options = source.build_options();
    let builder = input::create_builder(SampleSelection::from_name(options.sample.as_deref()), input_count);
    let mut builder = if is_separate { builder.with_separate_samples() } else { builder };
    let mut input = Input::open(file, &options);
    let (schema, preview) = (input.get_schema().cloned(), input.get_preview());
    assert!(preview.columns.iter().all(|&(column, _)| column < preview.column_count));
    input.count_into(&mut builder, "a")?;
    if input_count == 2 {
        Input::open_like(&file[file.len() / 2..], schema.as_deref(), Options::default())
            .count_into(&mut builder, "b")?;
    }
    Ok(builder.finish())
}

/// Checks the warnings, and round-trips the sample through a link, whose decoder validates the sample's
/// fields.
fn check_reading(reading: Reading) {
    assert!(reading.warnings.iter().all(|warning| !describe_warning(warning).text.is_empty()));
    let link = Link { data: Some(LinkData::Sample(reading.sample, Box::default())), ..Link::default() };
    assert_eq!(link.encode().and_then(|fragment| Link::decode(&fragment)), Ok(link));
}
