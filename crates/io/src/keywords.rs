//! What the words of a header or of a row label suggest. Detection weighs these against the values.

use std::sync::LazyLock;

use hashbrown::HashMap;
use unseen_stats::EntityKind;

use crate::row::split_words;

/// The meaning of a column's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    /// The conventional name of the column that holds the types, where several could.
    Species,
    Label,
    /// Contains a word for a label, as `species_id` does.
    PartialLabel,
    /// A group of organisms, which can name a column of labels or a column of counts.
    Organism,
    /// Names the labels in some tables and something else in others, as `name` does.
    WeakLabel,
    Count,
    /// Contains a word for a count, as `read_count` does.
    PartialCount,
    /// Names the counts in some tables and an identifier in others, as `number` does.
    WeakCount,
    /// The n_x of a spectrum.
    SpectrumCount,
    /// A sample or a sampling unit.
    Group,
    Identifier,
    Time,
    Measurement,
    /// A property of a record or a sample, such as its sex, observer or treatment.
    Attribute,
    /// Running text.
    Text,
}

const KEYWORDS: &[(Keyword, &str)] = &[
    (Keyword::Species, "species spp"),
    (
        Keyword::Label,
        "scientificname speciesname sciname latin latinname binomial taxon taxa taxonname word words wordform label labels token term lemma ngram bigram trigram otu otuid asv asvid zotu featureid feature representativesequence art espèce espece especie espécie soort class classes classname category categories tags intent morphospecies sp clonotype haplotype allele kmer sgrna mirna gene",
    ),
    (
        Keyword::PartialLabel,
        "commonname vernacularname englishname tag genres genre topic topics emotion sentiment target y barcode guide sequence variant clone lineage taxonomy cladename hashtag query url product",
    ),
    (
        Keyword::Organism,
        "bird birds tree trees plant plants fish animal animals insect insects moth butterfly beetle bee mammal organism genus breed baum",
    ),
    (Keyword::WeakLabel, "name type types item rowlabels form key value code kind object family"),
    (
        Keyword::Count,
        "count counts n f freq frequency frequencies abundance abund cnt individuals occurrences reads total quantity qty organismquantity nreads numreads anzahl häufigkeit effectif cantidad abundancia abondance aantal individuos individus individuen tf howmany groupsize flocksize clustersize clonesize herdsize podsize schoolsize",
    ),
    (Keyword::PartialCount, "adults juveniles males females"),
    (Keyword::WeakCount, "number num nombre no nr"),
    (Keyword::SpectrumCount, "nx nj nk nr fx fk vm"),
    (
        Keyword::Group,
        "site sites plot plots subplot trap sample samples station quadrat transect unit samplingunit visit locality location group document doc parcela sitio standort checklist camera deployment image file filename library survey point stand",
    ),
    (Keyword::Identifier, "id rank index idx row rownames record replicate rep block taxid uuid"),
    (
        Keyword::Time,
        "year yr month day week date time datetime timestamp hour season period jahr datum año fecha julian doy",
    ),
    (
        Keyword::Measurement,
        "lat lon long lng area age range ph pct cumulative df dbh cover biomass density distance duration score confidence probability proportion fraction easting northing slope aspect shannon simpson evenness diversity tpm fpkm rpkm cpm start end width wind cloud clouds noise cars rain sky visibility tide canopy",
    ),
    (
        Keyword::Attribute,
        "sex stage status treatment habitat observer observers recorder collector author user annotator method notes note comment comments remarks source split country state county region weather condition chr chrom strand pos description kingdom phylum order version",
    ),
    (
        Keyword::Text,
        "text sentence review tweet content body title abstract message utterance question caption headline",
    ),
];

/// Words that mark a measurement even inside a longer name, such as `Elev (m)` or `length_mm`.
const MEASUREMENT_WORDS: &str = "elev elevation alt altitude depth length size weight mass height temp temperature dbh effort richness latitude longitude salinity percent percentage diameter biomass density cover distance duration relative cumulative fraction normalized normalised mean avg ratio rate moisture humidity rainfall precipitation conductivity secs seconds mins minutes hours price cost";
/// On their own, these may be the codes of species.
const MEASUREMENT_MODIFIERS: &str = "rel cum log per";
const IDENTIFIER_SUFFIXES: &str = "id no nr num number key code name";
const COUNT_PREFIXES: &str = "sum count number no num n total";
const FREQUENCY_NAMES: &str = "x j k m r f i times timesseen frequency freq abundance multiplicity coverage depth size copies occurrences count counts var1";
const TOTAL_WORDS: [&str; 20] = [
    "total",
    "totals",
    "grandtotal",
    "sum",
    "gesamt",
    "summe",
    "gesamtergebnis",
    "totale",
    "totaal",
    "eindtotaal",
    "razem",
    "toplam",
    "celkem",
    "yhteensä",
    "Итого",
    "Всего",
    "総計",
    "总计",
    "合計",
    "合计",
];
const UNIT_COUNT_WORDS: &str =
    "t nt units samplingunits nunits plot plots traps quadrat quadrats samples sites";
/// Case-sensitive, since samples are often named `M` or `N`.
const PHYSICAL_UNITS: &str =
    "m cm mm km g kg mg ha m2 m² km2 l ml h min s Hz kHz dB % °C ° deg ppm psu mg/l mg/L g/m2 m/s";
const COUNTING_UNITS: &str = "n no nr # ind indiv individuals count counts number abundance reads cells pcs";
const PRICE_WORDS: &str = "price cost fee value amount revenue sales paid salary budget usd eur gbp";
const PERCENTAGE_WORDS: &str = "percent percentage pct cover proportion relative rel";
const MAX_NAME_BYTES: usize = 64;

/// A later row of [`KEYWORDS`] overrides an earlier one.
static KEYWORD_INDEX: LazyLock<HashMap<&str, Keyword>> = LazyLock::new(|| {
    KEYWORDS.iter().flat_map(|&(keyword, keys)| keys.split(' ').map(move |key| (key, keyword))).collect()
});

impl Keyword {
    pub fn is_label(self) -> bool {
        matches!(self, Self::Species | Self::Label | Self::PartialLabel | Self::Organism | Self::WeakLabel)
    }

    pub fn is_count(self) -> bool {
        matches!(self, Self::Count | Self::PartialCount | Self::WeakCount | Self::SpectrumCount)
    }

    /// Whether numbers in a column of this name identify something.
    pub fn is_nominal(self) -> bool {
        matches!(self, Self::Species | Self::Label | Self::PartialLabel | Self::Group | Self::Identifier)
    }
}

/// Returns the letters and digits of `name`, in lower case.
pub fn to_key(name: &[u8]) -> String {
    let text = String::from_utf8_lossy(&name[..name.len().min(MAX_NAME_BYTES)]);
    text.chars().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Splits a name at punctuation and at camel-case boundaries.
fn iter_words(name: &[u8]) -> impl Iterator<Item = &[u8]> {
    let words = split_alphanumeric(&name[..name.len().min(MAX_NAME_BYTES)]);
    words.flat_map(|word| word.chunk_by(|a, b| !(a.is_ascii_lowercase() && b.is_ascii_uppercase())))
}

/// Returns the words of a name, in lower case.
pub fn split_name(name: &[u8]) -> Vec<String> {
    iter_words(name).map(to_key).collect()
}

/// Whether `word` is one of the ASCII words in `list`, in any letter case.
pub fn is_listed_in_any_case(list: &str, word: &[u8]) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|listed| listed.eq_ignore_ascii_case(word))
}

pub fn is_listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// Returns what a column's name suggests.
pub fn classify_name(name: &[u8]) -> Option<Keyword> {
    // The sequence of a receptor's CDR3 identifies a clonotype.
    if iter_words(name).take(1).any(|word| word.eq_ignore_ascii_case(b"cdr3")) {
        let is_position = iter_words(name).any(|word| is_listed_in_any_case("length len start end", word));
        return Some(if is_position { Keyword::Measurement } else { Keyword::Label });
    }
    // A name with a number or a letter suffix belongs to a sample or a type, unless it is like `dbh_2019`.
    if let [stem @ .., b'_' | b' ' | b'.', b'1' | b'2', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9'] = name {
        return classify_name(stem)
            .filter(|keyword| matches!(keyword, Keyword::Measurement | Keyword::Time | Keyword::Attribute));
    }
    if matches!(
        name,
        [] | [.., b'0'..=b'9'] | [b'0'..=b'9', ..] | [.., b'a'..=b'z' | b' ' | b'_', b'A'..=b'E']
    ) {
        return None;
    }
    let has_unit =
        split_words(name).next_back().is_some_and(|last| last.starts_with(b"(") && is_physical_unit(last));
    if name.contains(&b'%') || has_unit {
        return Some(Keyword::Measurement);
    }
    KEYWORD_INDEX.get(to_key(name).as_str()).copied().or_else(|| classify_phrase(name))
}

fn classify_phrase(name: &[u8]) -> Option<Keyword> {
    use Keyword::*;
    let words = split_name(name);
    let keywords: Vec<Option<Keyword>> =
        words.iter().map(|word| KEYWORD_INDEX.get(word.as_str()).copied()).collect();
    let (first, last) = (words.first()?, words.last()?);
    let has = |keyword| keywords.contains(&Some(keyword));
    let names_labels = has(Species) || has(Label);
    let is_numbered = name.iter().any(u8::is_ascii_digit);
    // A pivot table names its counts after any field: `Count of record_id`.
    let is_aggregate = matches!(first.as_str(), "sum" | "count")
        && (name.contains(&b'(') || words.get(1).is_some_and(|word| word == "of"));
    let has_count_word =
        words.iter().zip(&keywords).any(|(word, &keyword)| keyword == Some(Count) && word.len() > 1);
    let is_measurement = |word: &String| {
        is_listed(MEASUREMENT_WORDS, word) || words.len() > 1 && is_listed(MEASUREMENT_MODIFIERS, word)
    };
    if is_aggregate {
        Some(Count)
    } else if !is_numbered && words.iter().any(is_measurement) {
        Some(Measurement)
    } else if words.len() > 1 && is_listed(COUNT_PREFIXES, first) {
        // `Number of species` and `Number of observers` describe a sample.
        let describes_sample = has(Species) || has(Attribute) || has(Group) || has(Time);
        Some(if describes_sample { Measurement } else { PartialCount })
    } else if has_count_word || last.ends_with("count") {
        Some(PartialCount)
    } else if words.len() > 1 && is_listed(IDENTIFIER_SUFFIXES, last) {
        let stem = if names_labels || has(PartialLabel) || has(Organism) { PartialLabel } else { Identifier };
        Some([Group, Attribute].into_iter().find(|&keyword| has(keyword)).unwrap_or(stem))
    } else if is_numbered {
        None
    } else if names_labels && !words.iter().any(|word| matches!(word.as_str(), "sp" | "spp")) {
        Some(PartialLabel)
    } else {
        keywords.last().copied().flatten().filter(|keyword| matches!(keyword, Time | Attribute | Text))
    }
}

/// Whether `name` can be that of a spectrum's x.
pub fn is_frequency_name(name: &[u8]) -> bool {
    is_listed(FREQUENCY_NAMES, &to_key(name))
}

/// Whether `name` is the plural of a word for a label, which suggests that a cell holds several.
pub fn is_plural_label(name: &[u8]) -> bool {
    iter_words(name).last().is_some_and(|word| {
        is_listed_in_any_case("labels tags genres categories classes topics keywords ids", word)
    })
}

/// Whether `label` can name the row that holds the number of sampling units.
pub fn is_unit_count_label(label: &[u8]) -> bool {
    !label.iter().any(u8::is_ascii_digit)
        && iter_words(label).any(|word| is_listed_in_any_case(UNIT_COUNT_WORDS, word))
}

fn strip_brackets(cell: &[u8]) -> &[u8] {
    cell.strip_circumfix(b"(", b")").or(cell.strip_circumfix(b"[", b"]")).unwrap_or(cell)
}

pub fn is_physical_unit(cell: &[u8]) -> bool {
    PHYSICAL_UNITS.split(' ').any(|unit| unit.as_bytes() == strip_brackets(cell))
}

/// Whether `cell` is a unit of any kind: `cm`, `(count)` or `ind./trap`.
pub fn is_unit_of_measure(cell: &[u8]) -> bool {
    let numerator =
        strip_brackets(cell).split(|&byte| byte == b'/').next().unwrap_or_default().trim_suffix(b".");
    let is_match = |unit: &str| {
        unit.as_bytes() == numerator || unit.len() > 2 && unit.as_bytes().eq_ignore_ascii_case(numerator)
    };
    // On its own, `no` marks an absence.
    is_physical_unit(cell) || cell != b"no" && COUNTING_UNITS.split(' ').any(is_match)
}

/// Whether `name` is like `%`, `percent` or `rel_abundance`.
pub fn is_percentage_name(name: &[u8]) -> bool {
    name.contains(&b'%') || iter_words(name).any(|word| is_listed_in_any_case(PERCENTAGE_WORDS, word))
}

/// Whether a column of this name counts something other than a type, as `Pollen sum`, `Lycopodium spike` and
/// a camera trap's `Empty` do.
pub fn is_summary_name(name: &[u8]) -> bool {
    iter_words(name).last().is_some_and(|word| is_listed_in_any_case("sum total spike added empty", word))
}

/// Whether `name` is conventional for the column that a classifier predicts.
pub fn is_class_name(name: &[u8]) -> bool {
    is_listed_in_any_case("class classes label target category type", name)
}

pub fn is_coordinate_name(name: &[u8]) -> bool {
    is_listed_in_any_case("x y lat lon long lng latitude longitude easting northing", name)
}

pub fn is_price_name(name: &[u8]) -> bool {
    iter_words(name).any(|word| is_listed_in_any_case(PRICE_WORDS, word))
}

/// Splits without allocating, for the tests that run on every row.
fn split_alphanumeric(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| byte.is_ascii() && !byte.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether `label` is like `Total`, `Grand Total`, `**Sum**` or `Total birds`.
pub fn is_total_label(label: &[u8]) -> bool {
    let first_word = split_alphanumeric(label).find(|word| !word.eq_ignore_ascii_case(b"grand"));
    first_word.is_some_and(|word| TOTAL_WORDS.iter().any(|total| total.as_bytes().eq_ignore_ascii_case(word)))
}

pub fn is_grand_total_label(label: &[u8]) -> bool {
    label.eq_ignore_ascii_case(b"grand total")
}

/// Whether `label` is like `Subtotal`, or `North wood Total` with its capital.
pub fn is_subtotal_label(label: &[u8]) -> bool {
    label.ends_with(b" Total")
        || label.ends_with(b" Ergebnis")
        || split_alphanumeric(label).next().is_some_and(|word| word.eq_ignore_ascii_case(b"subtotal"))
}

/// Whether `label` names a total in some programs, although a type could have that name. pandas uses `All`.
pub fn is_margin_label(label: &[u8]) -> bool {
    matches!(label, b"All" | b"(all)" | b"Overall")
        || label.starts_with(b"All ")
        || label == "Общий итог".as_bytes()
}

/// Whether `label` names a row that summarizes the others. The capital distinguishes it from a word in a list.
pub fn is_summary_label(label: &[u8]) -> bool {
    let prefixes =
        ["Number of ", "No. of ", "Richness", "Species richness", "Species count", "Total species"];
    prefixes.iter().any(|prefix| label.starts_with(prefix.as_bytes()))
}

/// Whether `label` names a row of a matrix that holds a covariate of the samples, such as their year or effort.
pub fn is_covariate_label(label: &[u8]) -> bool {
    use Keyword::*;
    let is_covariate = |keyword| matches!(keyword, Group | Identifier | Time | Measurement | Attribute);
    classify_name(label).is_some_and(is_covariate) || label.ends_with(b" nights") || label.ends_with(b" days")
}

/// Whether `label` is a pivot table's name for the records without a label.
#[inline]
pub fn is_blank_label(label: &[u8]) -> bool {
    matches!(label, b"(blank)" | b"(Leer)" | b"(vide)")
}

/// Whether `label`, among names of species, says that nothing was observed.
#[inline]
pub fn is_empty_record_label(label: &[u8]) -> bool {
    matches!(label, b"Empty" | b"empty" | b"Blank" | b"blank" | b"None" | b"none" | b"Nothing" | b"nothing")
}

/// Whether `label` is one of the special counters of HTSeq (with or without its `__` prefix) or STAR. They
/// survive in tables merged from many samples, which have no signature.
#[inline(always)]
pub fn is_bookkeeping_label(label: &[u8]) -> bool {
    matches!(label, b"__ambiguous" | b"N_unmapped" | b"N_multimapping" | b"N_noFeature" | b"N_ambiguous")
        || matches!(
            label.trim_prefix(b"__"),
            b"no_feature" | b"too_low_aQual" | b"not_aligned" | b"alignment_not_unique"
        )
}

/// Returns what is counted under a label column of this name.
pub fn infer_entity_kind(name: &[u8]) -> Option<EntityKind> {
    match to_key(name).as_str() {
        "word" | "words" | "token" | "lemma" => Some(EntityKind::Words),
        "species" | "scientificname" | "speciesname" | "speciesid" | "commonname" | "taxon" => {
            Some(EntityKind::Species)
        }
        _ => None,
    }
}
