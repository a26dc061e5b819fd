//! Tests reading matrices, records and multiple files as pooled or separate samples.

use proptest::prelude::*;
use unseen_engine::input::{
    self, Dataset, Format, Input, InputError, Options, ParseWarning, SampleSelection,
};

use crate::common::build_proptest_config;
use crate::common::reading::{FOUR_TYPES, build_spectrum, read_bytes, read_with_options};

type NamedSpectra = Vec<(String, Vec<(u64, u64)>)>;

fn count_files(files: &[&str], options: &Options) -> Result<Dataset, InputError> {
    let mut builder = input::create_builder(SampleSelection::All, files.len()).with_separate_samples();
    for (name, text) in ["one", "two"].into_iter().zip(files) {
        Input::open(text.as_bytes(), options).count_into(&mut builder, name)?;
    }
    Ok(builder.finish())
}

fn read_separately(files: &[&str], options: &Options) -> NamedSpectra {
    let readings = count_files(files, options).unwrap().samples.unwrap();
    readings
        .into_iter()
        .map(|reading| (reading.name.unwrap_or_default(), reading.sample.spectrum.rows().to_vec()))
        .collect()
}

#[test]
fn header_longer_than_sampled_head_is_read_completely() {
    let names: String = (0..3000)
        .map(|index| format!(",{}{index:b}", "ACGT".repeat(20)).replace('0', "A").replace('1', "C"))
        .collect();
    let rows: String =
        (1..=3).map(|site| format!("site{site}{}\n", format!(",{site}").repeat(3000))).collect();
    assert_eq!(read_bytes(format!("{names}\n{rows}")).sample.spectrum.rows(), [(6, 3000)]);
}

#[test]
fn files_are_pooled_by_label_or_rejected() {
    let pool_files =
        |files: &[&str]| count_files(files, &Options::default()).and_then(|dataset| dataset.pooled);
    let mixed = pool_files(&["Oak, ash; oak and oak.", "oak 2\nash 2\nelm 1"]).unwrap();
    assert_eq!(mixed.sample.spectrum.rows(), FOUR_TYPES);
    assert!(
        mixed
            .warnings
            .contains(&ParseWarning::InInput("two".into(), ParseWarning::OtherFormat(Format::Table).into()))
    );
    assert!(pool_files(&["5\n3\n", "1\n1\n"]).unwrap_err().to_string().contains("without labels"));
    assert!(
        pool_files(&["a 5\nb 3\n", "# units: 4\na 1\nb 1\n"])
            .unwrap_err()
            .to_string()
            .contains("sampling units")
    );

    let names: Vec<String> =
        read_separately(&["5\n3\n", "species,A,B\noak,1,2\nash,3,4\n"], &Options::default())
            .into_iter()
            .map(|(name, _)| name)
            .collect();
    assert_eq!(names, ["one", "two: A", "two: B"]);
}

proptest! {
    #![proptest_config(build_proptest_config(300))]

    #[test]
    fn every_layout_of_same_counts_gives_same_samples(
        counts in (2..7_usize).prop_flat_map(|sites| prop::collection::vec(prop::collection::vec(prop_oneof![Just(0), 1..40_u64], sites), 3..30)),
        separator in prop::sample::select(&[",", ";", "\t"][..]),
        zero in prop::sample::select(&["0", "", "NA"][..]),
    ) {
        let mut counts = counts;
        counts[0] = (0..counts[0].len() as u64).map(|site| 50 + site).collect();
        let sites = 0..counts[0].len();
        let format_cell = |count: u64| if count == 0 { zero.to_owned() } else { count.to_string() };
        let format_line =
            |first: String, rest: Vec<String>| format!("{first}{separator}{}\n", rest.join(separator));
        let by_type = counts.iter().enumerate().map(|(type_index, row)| {
            format_line(format!("sp{type_index}"), row.iter().map(|&count| format_cell(count)).collect())
        });
        let by_site = sites.clone().map(|site| {
            format_line(format!("S{site}"), counts.iter().map(|row| format_cell(row[site])).collect())
        });
        let records = sites.clone().flat_map(|site| {
            counts.iter().enumerate().map(move |(type_index, row)| {
                format_line(format!("S{site}"), vec![format!("sp{type_index}"), row[site].to_string()])
            })
        });
        let layouts = [
            (
                format_line("species".into(), sites.clone().map(|site| format!("S{site}")).collect())
                    + &by_type.collect::<String>(),
                None,
            ),
            (
                format_line(
                    String::new(),
                    (0..counts.len()).map(|type_index| format!("sp{type_index}")).collect(),
                ) + &by_site.collect::<String>(),
                None,
            ),
            (
                format_line("site".into(), vec!["species".into(), "n".into()]) + &records.collect::<String>(),
                Some("site".to_owned()),
            ),
        ];

        let build_observed_spectrum = |counts: Vec<u64>| {
            build_spectrum(&counts).into_iter().filter(|row| row.0 > 0).collect::<Vec<_>>()
        };
        let expected: NamedSpectra = sites
            .map(|site| {
                (format!("S{site}"), build_observed_spectrum(counts.iter().map(|row| row[site]).collect()))
            })
            .collect();
        for (text, sample_column) in layouts {
            let options = Options { sample_column, ..Options::default() };
            prop_assert_eq!(&read_separately(&[&text], &options), &expected, "{}", text);
            prop_assert_eq!(
                read_with_options(&text, &options).sample.spectrum.rows().to_vec(),
                build_observed_spectrum(counts.iter().map(|row| row.iter().sum()).collect())
            );
        }
    }
}
