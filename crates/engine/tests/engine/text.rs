//! Tests tokenization into words, characters and n-grams.

use std::collections::BTreeMap;

use proptest::prelude::*;
use unseen_engine::input::{Format, LookupError, Options, ParseWarning, TokenizerOptions};

use crate::common::build_proptest_config;
use crate::common::reading::{
    build_format_options, build_spectrum, get_error, get_error_with_options, read_bytes, read_with_options,
};

fn build_text_options(keep_case: bool, characters: bool, ngram: u8) -> Options {
    Options {
        tokenizer: TokenizerOptions { keep_case, characters, ngram },
        ..build_format_options(Format::Text)
    }
}

#[test]
fn full_case_folding_applies_unless_keep_case_is_set() {
    let text = "Straße, STRASSE; ΟΔΟΣ, οδος; ﬁn fin.";
    assert_eq!(read_bytes(text).sample.spectrum.rows(), [(2, 3)]);
    assert_eq!(read_bytes(text).count_label("strasse"), Ok(2));
    let table_options = Options { format: None, ..build_text_options(true, false, 1) };
    assert_eq!(read_with_options("Oak,5\noak,3\n", &table_options).schema.format, Format::Table);
    let case_sensitive = read_with_options("The cat, the Cat, the end.", &build_text_options(true, false, 1));
    assert_eq!(
        (
            case_sensitive.count_label("the"),
            case_sensitive.count_label("The"),
            case_sensitive.count_label("END")
        ),
        (Ok(2), Ok(1), Ok(0))
    );
}

#[test]
fn character_tokens_are_normalized_letters_and_digits() {
    let reading = read_with_options("É e\u{301}, e! 77", &build_text_options(false, true, 1));
    assert_eq!((reading.sample.spectrum.rows(), reading.count_label("é")), (&[(1, 1), (2, 2)][..], Ok(2)));
    assert_eq!(
        read_with_options("山水，山水山", &build_text_options(false, true, 2)).sample.spectrum.rows(),
        [(2, 2)]
    );
}

#[test]
fn ngram_lookup_requires_complete_ngram() {
    let reading = read_with_options("To be, or not to be", &build_text_options(false, false, 2));
    assert_eq!(
        (reading.count_label("TO  be"), reading.count_label("be")),
        (Ok(2), Err(LookupError::NotOneWord))
    );
    assert!(get_error_with_options("To be", &build_text_options(false, false, 0)).contains("from 1 to 9"));
}

#[test]
fn legacy_encoding_requires_encoding_option() {
    let text = b"Le caf\xe9 est froid.\r\nLe CAF\xc9 est l\xe0, dit-il.";
    assert!(get_error(text).contains("line 1. This text is not UTF-8"));
    let select_encoding = |name: &str| Options { encoding: Some(name.into()), ..Options::default() };
    assert_eq!(read_with_options(text, &select_encoding("latin1")).count_label("café"), Ok(2));
    assert_eq!(
        read_with_options("\u{feff}Le café, le CAFÉ.", &select_encoding("latin1")).count_label("café"),
        Ok(2)
    );
    assert!(get_error_with_options(text, &select_encoding("klingon")).contains("no encoding “klingon”"));
}

#[test]
fn unspaced_script_is_read_without_newlines_and_gives_warning() {
    let reading = read_bytes("山高，水长。".repeat(20_000));
    assert_eq!(
        (reading.sample.spectrum.rows(), &reading.warnings[..]),
        (&[(20_000, 4)][..], &[ParseWarning::UnspacedScript][..])
    );
}

proptest! {
    #![proptest_config(build_proptest_config(200))]

    #[test]
    fn word_counts_do_not_depend_on_separators(
        words in prop::collection::vec(("[a-cA-CöéЖж]{1,2}|[ab]{14,18}|a'[sS]", "(, | |\\. |\n|—| “|\\) | '|@|\\[|`|\\{)"), 3..200),
        copy_count in prop::sample::select(&[1, 1, 1, 300][..]),
        ngram in 1..4_u8,
    ) {
        let lowercase_words: Vec<String> = words
            .iter()
            .map(|(word, _)| word.to_lowercase())
            .cycle()
            .take(copy_count * words.len())
            .collect();
        let mut counts = BTreeMap::new();
        lowercase_words.windows(ngram.into()).for_each(|window| *counts.entry(window).or_insert(0) += 1);
        let text: String = words.iter().map(|(word, separator)| format!("{word}{separator}")).collect();
        let reading = read_with_options(text.repeat(copy_count), &build_text_options(false, false, ngram));
        prop_assert_eq!(
            reading.sample.spectrum.rows(),
            build_spectrum(&counts.into_values().collect::<Vec<_>>())
        );
    }
}
