//! Whether a name looks like that of a type or that of a sample.

use crate::keywords::{is_listed_in_any_case, split_name};
use crate::{number, taxonomy};

const SAMPLE_WORDS: &str = "site plot sample trap station quadrat transect unit day week visit doc rep replicate control treatment blank mock \
    north south east west upstream downstream upper lower low mid high before after spring summer autumn winter \
    jan feb mar apr may jun jul aug sep oct nov dec january february march april june july august september october november december \
    srr err drr gsm";
const TYPE_PREFIXES: &str =
    "otu asv zotu sp spp species taxon gene ensg ensmusg enst seq denovo hsa mmu clone clonotype";
const TAXON_SUFFIXES: [&str; 8] = ["idae", "inae", "aceae", "ptera", "ales", "poda", "chaeta", "bacteria"];
/// The likeness of the names of an axis is that of its first names.
const MAX_NAMES: usize = 200;

/// The naming convention that a column's name follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NameStyle {
    Taxon,
    /// Contains a digit, or ends in a single capital.
    Numbered,
    /// Letters of this length, in upper case or not.
    Code(usize, bool),
    Other,
}

pub fn classify_style(name: &[u8]) -> NameStyle {
    match name {
        _ if measure_likeness(name) > 0.5 => NameStyle::Taxon,
        [_] | [.., b'a'..=b'z' | b' ' | b'_', b'A'..=b'Z'] => NameStyle::Numbered,
        _ if name.iter().any(u8::is_ascii_digit) => NameStyle::Numbered,
        _ if name.len() >= 4 && name.iter().all(u8::is_ascii_alphabetic) => {
            NameStyle::Code(name.len(), name.iter().all(u8::is_ascii_uppercase))
        }
        _ => NameStyle::Other,
    }
}

/// Whether nearly all names are words for samples, such as `north` or `June`.
pub fn are_sample_names(names: impl Iterator<Item = impl AsRef<[u8]>>) -> bool {
    measure_mean_likeness(names) < -0.9
}

/// Returns the mean of [`measure_likeness`].
pub fn measure_mean_likeness(names: impl Iterator<Item = impl AsRef<[u8]>>) -> f64 {
    let scores: Vec<f64> = names.take(MAX_NAMES).map(|name| measure_likeness(name.as_ref())).collect();
    scores.iter().sum::<f64>() / scores.len().max(1) as f64
}

/// Returns from −1, for a name like that of a sample, to 1, for a name like that of a type.
pub fn measure_likeness(name: &[u8]) -> f64 {
    let words: Vec<&[u8]> =
        name.split(|byte| !byte.is_ascii_alphabetic()).filter(|word| !word.is_empty()).take(8).collect();

    let is_lower = |word: &[u8]| word.iter().all(u8::is_ascii_lowercase);
    let is_capitalized = |word: &[u8]| word[0].is_ascii_uppercase() && is_lower(&word[1..]);
    let has_digit = name.iter().any(u8::is_ascii_digit);
    match words[..] {
        _ if taxonomy::has_rank_prefix(name) => 1.0,
        [first, ..] if is_listed_in_any_case(TYPE_PREFIXES, first) => 1.0,
        [first, ..]
            if is_listed_in_any_case(SAMPLE_WORDS, words[words.len() - 1])
                || has_digit && is_listed_in_any_case(SAMPLE_WORDS, first)
                || is_listed_in_any_case("site plot sample trap station", first) =>
        {
            -1.0
        }
        [sequence] if sequence.len() > 15 && sequence.iter().all(|base| b"ACGTN".contains(base)) => 1.0,
        [genus, epithet, ..]
            if genus.len() > 2 && is_capitalized(genus) && epithet.len() > 1 && is_lower(epithet) =>
        {
            1.0
        }
        [initial, epithet]
            if initial.len() == 1 && is_capitalized(initial) && epithet.len() > 3 && is_lower(epithet) =>
        {
            0.8
        }
        [taxon, ..] if TAXON_SUFFIXES.iter().any(|suffix| taxon.ends_with(suffix.as_bytes())) => 1.0,
        // Row numbers, years and dates. Long numbers may be anything.
        [] if !name.is_empty() && (name.len() <= 4 || !number::is_number(name)) => -0.8,
        // `A`, `S1`, `T12`.
        [letter] if letter.len() == 1 => -0.6,
        _ if name.len() <= 12
            && name.last().is_some_and(u8::is_ascii_digit)
            && split_name(name).len() <= 3 =>
        {
            -0.3
        }
        _ => 0.0,
    }
}
