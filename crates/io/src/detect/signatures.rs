//! The files of known programs, as one table. Each row cites the source that defines its format.

use std::rc::Rc;

use unseen_stats::EntityKind::{self, ReadPairs, Reads, Species, Words};

use super::dialects::split_delimited;
use super::header::Header;
use super::summary::{are_nearly_all, find_mode};
use super::table::TableSample;
use super::weights::structure::SIGNATURE;
use super::{picard, picard_metrics};
use crate::SkipReason::{Bookkeeping, NoLabel, NotAnObservation, Summary};
use crate::keywords::to_key;
use crate::preset::RowRule::{Exclude, KeepOneOf, RequireDigits};
use crate::preset::{ColumnKeys, Preset};
use crate::row::{Row, RowKind, split_words};
use crate::source::text::{LABEL_PREFIX, read_all_rows};
use crate::{CountError, Dialect, Format, InputError, InputErrorKind, Orientation, RankEncoding};
use Pattern::{Contains, Equals, FirstCell, Headerless, StartsWith};

/// A header is among this many first rows, and is identified by this many first columns.
const MAX_TITLE_ROWS: usize = 6;
const MAX_NAMED_COLUMNS: usize = 300;

/// What identifies a format. Keys are separated by spaces, and alternatives for one key by `|`.
enum Pattern {
    /// The header has all of these keys.
    Contains(&'static str),
    StartsWith(&'static str),
    Equals(&'static str),
    /// The header's first cell is exactly this.
    FirstCell(&'static str),
    /// The format has no header. Its rows pass this test, given the start of the text, and have these columns.
    Headerless(fn(&[u8], &[&Row]) -> bool, &'static str),
}

/// How a format is read, or its description and what to give in its place.
type Handling = Result<Preset, (&'static str, &'static str)>;

const fn for_matrix(
    origin: &'static str,
    orientation: Orientation,
    labels: ColumnKeys,
    first_column: usize,
) -> Preset {
    Preset {
        format: Some(Format::Matrix),
        labels,
        matrix: Some((orientation, first_column)),
        ..Preset::new(origin)
    }
}

/// Clade counts of one rank.
const fn for_taxa(
    origin: &'static str,
    labels: ColumnKeys,
    count: ColumnKeys,
    rank: &'static str,
) -> Handling {
    Ok(Preset {
        rank: Some((rank, RankEncoding::Name)),
        ..Preset::for_table(origin, labels, count).with_entity_kind(Species)
    })
}

/// Each row of a repertoire is a clonotype, so the counts need no labels.
const fn for_clonotypes(origin: &'static str, count: ColumnKeys) -> Handling {
    Ok(Preset::for_counts(origin, count).with_entity_kind(Reads))
}

/// Each row is one chain of a cell. Cells are the individuals, and clonotypes the types.
const fn for_cells(origin: &'static str, clonotype: ColumnKeys, cell: ColumnKeys) -> Handling {
    const RULES: &[crate::preset::RowRule] = &[
        Exclude("iscell", &["False", "false", "FALSE", "F"], NotAnObservation),
        Exclude("rawclonotypeid", &["None"], NoLabel),
    ];
    Ok(Preset { individual: cell, ..Preset::for_labels(origin, clonotype).with_rules(RULES) })
}

/// Records of which a missing count means one individual.
const fn for_occurrences(origin: &'static str, labels: ColumnKeys, count: ColumnKeys) -> Preset {
    Preset { missing_count: Some(1), ..Preset::for_table(origin, labels, count).with_entity_kind(Species) }
}

const CURVE_ADVICE: &str = "Give the counts or the histogram from which it was computed.";

/// The first row that matches wins, unless the table lacks values in the columns that it reads.
#[rustfmt::skip]
const SIGNATURES: &[(Pattern, Handling)] = &[
    // broadinstitute/picard: AbstractMarkDuplicatesCommandLineProgram.java and EstimateLibraryComplexity.java
    (Contains("setsize|bin allsets"), Ok(Preset::for_spectrum("Picard", &["setsize", "bin"], &["nonopticalsets", "allsets"]).with_entity_kind(ReadPairs))),
    (StartsWith("duplicationgroupcount"), Ok(Preset::for_spectrum("Picard", &["#1"], &["#2"]).with_entity_kind(ReadPairs))),
    // smithlabcode/preseq: c_curve and lc_extrap
    (StartsWith("totalreads|totalbases distinctreads|expecteddistinct|expectedcoveredbases"), Err(("a complexity curve from preseq", CURVE_ADVICE))),
    // bcgsc/ntCard: ntcard.cpp
    (Equals("k f n"), Ok(Preset { sample: &["k"], may_be_truncated: true, ..Preset::for_spectrum("ntCard", &["f"], &["n"]) })),
    (Headerless(is_ntcard, "f n"), Ok(Preset { may_be_truncated: true, ..Preset::for_spectrum("ntCard", &["f"], &["n"]).with_rules(&[Exclude("f", &["F0", "F1"], Summary)]) })),
    // CGATOxford/UMI-tools: the per_umi_per_position statistics
    (Equals("counts instancespre instancespost"), Ok(Preset::for_spectrum("UMI-tools", &["counts"], &["instancespost"]).with_entity_kind(Reads))),
    // STAR's ReadsPerGene.out.tab, and the GDC's version with a header. The columns are three strand rules.
    (Headerless(is_star, "gene unstranded forward reverse"), Ok(Preset::for_table("STAR", &["gene"], &["unstranded"]).with_entity_kind(Reads))),
    (Contains("unstranded strandedfirst strandedsecond"), Ok(Preset::for_table("STAR", &["#1"], &["unstranded"]).with_entity_kind(Reads))),
    // Subread's featureCounts
    (StartsWith("geneid chr start end strand length"), Ok(for_matrix("featureCounts", Orientation::Rows, &["geneid"], 6).with_entity_kind(Reads))),
    // samtools/samtools: doc/samtools-idxstats.1
    (Headerless(is_idxstats, "reference length mapped unmapped"), Ok(Preset::for_table("samtools idxstats", &["reference"], &["mapped"]).with_entity_kind(Reads).with_rules(&[Exclude("reference", &["*"], Bookkeeping)]))),
    // samtools/hts-specs: BEDv1.tex. Reads with one interval and strand are duplicates.
    (Headerless(is_bed, "chrom start end name score strand"), Ok(Preset::for_labels("BED", &["chrom+start+end+strand"]).with_entity_kind(Reads))),

    // DerrickWood/kraken2: src/reports.cc
    (Headerless(is_kraken_report::<6>, "percent clade_reads direct_reads rank taxid name"), for_taxa("Kraken", &["name"], &["cladereads"], "rank")),
    (Headerless(is_kraken_report::<8>, "percent clade_reads direct_reads minimizers distinct_minimizers rank taxid name"), for_taxa("Kraken", &["name"], &["cladereads"], "rank")),
    // DerrickWood/kraken2: docs/MANUAL.markdown, the output with a row for each read, which Kaiju also writes
    (Headerless(is_classified_reads, "status read taxon"), Ok(Preset::for_labels("Kraken or Kaiju", &["taxon"]).with_entity_kind(Species).with_rules(&[Exclude("status", &["U"], Bookkeeping)]))),
    // jenniferlu717/KrakenTools: combine_kreports.py
    (Contains("totall totlvl lvltype name"), for_taxa("KrakenTools", &["name"], &["totall"], "lvltype")),
    // KrakenUniq's report
    (Contains("reads taxreads rank taxname"), for_taxa("KrakenUniq", &["taxname"], &["reads"], "rank")),
    // jenniferlu717/Bracken: analysis_scripts/combine_bracken_outputs.py
    (Contains("name taxonomylvl newestreads"), for_taxa("Bracken", &["name"], &["newestreads"], "taxonomylvl")),
    (StartsWith("name taxonomyid taxonomylvl"), Ok(Preset { rank: Some(("taxonomylvl", RankEncoding::Name)), ..for_matrix("Bracken", Orientation::Rows, &["name"], 3).with_entity_kind(Species) })),
    // Centrifuge's report
    (Contains("name taxrank numreads numuniquereads"), for_taxa("Centrifuge", &["name"], &["numreads"], "taxrank")),
    // bioinformatics-centre/kaiju: src/kaiju2table.cpp. Taxon 10239 is the sum of all viruses.
    (StartsWith("file percent reads taxonid"), Ok(Preset { sample: &["file"], ..Preset::for_table("Kaiju", &["#5"], &["reads"]).with_entity_kind(Species).with_rules(&[Exclude("taxonid", &["NA", "0", "10239"], Bookkeeping)]) })),
    // MetaPhlAn's profile, with and without read statistics
    (Contains("cladename estimatednumberofreadsfromtheclade"), Ok(Preset { rank: Some(("cladename", RankEncoding::NestedLineage)), ..Preset::for_table("MetaPhlAn", &["cladename"], &["estimatednumberofreadsfromtheclade"]).with_entity_kind(Species) })),
    (Contains("cladename relativeabundance"), Err(("a MetaPhlAn profile of relative abundances", "Give counts, such as those of “-t rel_ab_w_read_stats”."))),
    // mOTUs' profile
    (StartsWith("consensustaxonomy"), Ok(Preset { labels: &["#1"], ..Preset::new("mOTUs").with_entity_kind(Species).with_rules(&[Exclude("consensustaxonomy", &["-1", "unassigned"], Bookkeeping)]) })),
    (StartsWith("motu consensustaxonomy|taxonomy"), Ok(Preset { labels: &["#1"], ..Preset::new("mOTUs").with_entity_kind(Species).with_rules(&[Exclude("motu", &["-1", "unassigned", "mOTUv4.0_unassigned"], Bookkeeping)]) })),
    // biocore/biom-format: the classic table, in which every numeric column is a sample
    (FirstCell("#OTU ID"), Ok(for_matrix("QIIME", Orientation::Rows, &["#1"], 1))),
    // mothur/mothur: sharedrabundvectors.cpp, and the wiki's file types
    (StartsWith("label group numotus|numasvs|numphylos"), Ok(Preset { has_sheet_column: true, ..for_matrix("mothur", Orientation::Columns, &["group"], 3).with_entity_kind(Species) })),
    (StartsWith("label numotus|numasvs|numphylos"), Err(("a mothur list file", "Give its shared, sabund or rabund file."))),
    (Equals("label sample|group otu abundance"), Ok(Preset { has_sheet_column: true, sample: &["sample", "group"], ..Preset::for_table("mothur", &["otu"], &["abundance"]).with_entity_kind(Species) })),
    (StartsWith("taxlevel rankid taxon daughterlevels total"), Ok(Preset { rank: Some(("taxlevel", RankEncoding::Depth)), ..for_matrix("mothur", Orientation::Rows, &["rankid+taxon"], 5).with_entity_kind(Species) })),
    (StartsWith("taxlevel rankid taxon daughterlevels total"), Ok(Preset { rank: Some(("taxlevel", RankEncoding::Depth)), ..Preset::for_table("mothur", &["rankid+taxon"], &["total"]).with_entity_kind(Species) })),
    (Equals("otu size taxonomy"), Ok(Preset::for_table("mothur", &["otu"], &["size"]).with_entity_kind(Species))),
    (StartsWith("representativesequence total"), Ok(for_matrix("mothur", Orientation::Rows, &["#1"], 2).with_entity_kind(Reads))),
    (StartsWith("representativesequence total"), Ok(Preset::for_table("mothur", &["#1"], &["total"]).with_entity_kind(Reads))),

    // 10x Genomics: Cell Ranger's V(D)J annotation outputs
    (Contains("barcode contigid rawclonotypeid"), for_cells("Cell Ranger", &["rawclonotypeid"], &["barcode"])),
    (Contains("clonotypeid frequency proportion"), Ok(Preset::for_counts("Cell Ranger", &["frequency"]))),
    // airr-community/airr-standards: the Rearrangement schema, and Change-O's earlier names
    (Contains("sequenceid vcall cellid"), for_cells("AIRR", &["cloneid"], &["cellid"])),
    (Contains("sequenceid vcall"), for_clonotypes("AIRR", &["duplicatecount", "dupcount", "umicount", "consensuscount", "conscount"])),
    (Contains("sequenceid vcall"), Ok(Preset::for_labels("AIRR", &["cloneid", "clone", "junction", "sequence"]).with_entity_kind(Reads))),
    // immunarch's, immunoSEQ's, TRUST4's, VDJtools' and MiXCR's clonotype tables
    (Contains("clones cdr3nt|cdr3aa"), for_clonotypes("immunarch", &["clones"])),
    (Contains("nucleotide aminoacid"), for_clonotypes("immunoSEQ", &["counttemplatesreads", "counttemplates", "countreads", "count"])),
    (Contains("rearrangement aminoacid"), for_clonotypes("immunoSEQ", &["templates", "seqreads", "reads"])),
    (Contains("count cdr3nt cid"), for_clonotypes("TRUST4", &["count"])),
    (Contains("count cdr3nt"), for_clonotypes("VDJtools", &["count"])),
    (Contains("nsequence aasequence"), for_clonotypes("VDJtools", &["seqcount"])),
    (Contains("cloneid clonecount|readcount"), for_clonotypes("MiXCR", &["uniquemoleculecount", "uniqueumicount", "uniquetagcountmolecule", "uniquetagcountumi", "clonecount", "readcount"])),

    // tdwg/camtrap-dp: observations-table-schema.json. One file can list the same animals by event and by image.
    (Contains("observationtype scientificname"), Ok(for_occurrences("Camtrap DP", &["scientificname"], &["count"]).with_rules(&[KeepOneOf("observationlevel", &["event", "media"], NotAnObservation)]))),
    // Wildlife Insights' images.csv, whose species is an epithet
    (Contains("deploymentid genus species witaxonid"), Ok(for_occurrences("Wildlife Insights", &["genus+species"], &["numberofobjects", "groupsize"]).with_rules(&[Exclude("species", &["", "No CV Result", "Unknown"], NoLabel)]))),
    // tdwg/dwc: the list of terms. GBIF's `species` merges the synonyms and authorships in `scientificName`.
    (Contains("basisofrecord|occurrenceid|gbifid|individualcount species|scientificname"), Ok(for_occurrences("Darwin Core", &["species", "scientificname"], &["individualcount", "organismquantity"]).with_rules(&[Exclude("occurrencestatus", &["absent", "ABSENT", "Absent"], NotAnObservation)]))),
    // eBird's personal download and Basic Dataset, in which a count of X means present
    (Contains("submissionid|samplingeventidentifier scientificname"), Ok(Preset::for_table("eBird", &["scientificname"], &["count", "observationcount"]).with_entity_kind(Species))),
    // inaturalist/inaturalist: app/models/observation.rb
    (Contains("scientificname iconictaxonname|qualitygrade"), Ok(Preset::for_labels("iNaturalist", &["taxonspeciesname", "scientificname"]).with_entity_kind(Species))),

    // UniversalDependencies/docs: format.md. Ranges and empty nodes are not words.
    (Headerless(is_conllu, "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC"), Ok(Preset::for_labels("CoNLL-U", &["form"]).with_entity_kind(Words).with_rules(&[RequireDigits("id", NotAnObservation)]))),
    // CoNLL-2003, TreeTagger and the Corpus Workbench, whose structural tags are lines of one cell
    (Headerless(is_tagged_tokens, "token tag"), Ok(Preset::for_labels("a tagged corpus", &["token"]).with_entity_kind(Words).with_rules(&[Exclude("token", &["-DOCSTART-"], NotAnObservation), Exclude("tag", &[""], NotAnObservation)]))),
    // facebookresearch/fastText: docs/supervised-tutorial.md
    (Headerless(is_fasttext, "labels text"), Ok(Preset { list_separator: Some(b' '), ..Preset::for_labels("fastText", &["labels"]) })),
    // ultralytics/ultralytics: docs/en/datasets/detect/index.md
    (Headerless(is_yolo, "class x y width height"), Ok(Preset::for_labels("YOLO", &["class"]).with_entity_kind(EntityKind::Objects))),
    // AntConc 3's word and n-gram lists
    (Headerless(is_antconc_words, "rank frequency word"), Ok(Preset::for_table("AntConc", &["word"], &["frequency"]).with_entity_kind(Words))),
    (Headerless(is_antconc_ngrams, "rank frequency range ngram"), Ok(Preset::for_table("AntConc", &["ngram"], &["frequency"]).with_entity_kind(Words))),
    // zipfR's spc, tfl and vgc files
    (Contains("m vm"), Ok(Preset::for_spectrum("zipfR", &["m"], &["vm"]).with_entity_kind(Words))),
    (Equals("k f type"), Ok(Preset::for_table("zipfR", &["type"], &["f"]).with_entity_kind(Words))),
    (Equals("f type"), Ok(Preset::for_table("zipfR", &["type"], &["f"]).with_entity_kind(Words))),
    (Equals("k f"), Ok(Preset::for_counts("zipfR", &["f"]).with_entity_kind(EntityKind::Words))),
    (Equals("n v"), Err(("a zipfR growth curve", "Give its frequency spectrum or its type list."))),
    (StartsWith("n v v1|vv"), Err(("a zipfR growth curve", "Give its frequency spectrum or its type list."))),
];

fn has_counts(row: &Row, columns: std::ops::Range<usize>) -> bool {
    columns.into_iter().all(|column| row.get_cell(column).parse_count().is_ok())
}

fn is_ntcard(_: &[u8], rows: &[&Row]) -> bool {
    matches!(rows, [first, second, third, ..] if [first, second, third].map(|row| row.get_text(0)) == [&b"F1"[..], b"F0", b"1"])
}

fn is_star(_: &[u8], rows: &[&Row]) -> bool {
    rows[0].get_text(0) == b"N_unmapped" && rows[0].measure_width() == 4
}

/// The last row is `*`, for the reads without a position.
fn is_idxstats(_: &[u8], rows: &[&Row]) -> bool {
    let last = rows[rows.len() - 1];
    let ends_in_star = last.get_text(0) == b"*" && last.get_cell(1).parse_count() == Ok(0);
    ends_in_star && rows.iter().all(|row| row.measure_width() == 4 && has_counts(row, 1..4))
}

fn is_kraken_report<const WIDTH: usize>(_: &[u8], rows: &[&Row]) -> bool {
    let is_rank_code = |code: &[u8]| matches!(code, [first, depth @ ..] if b"URDKPCOFGS-".contains(first) && depth.iter().all(u8::is_ascii_digit));
    are_nearly_all(rows, |row| {
        row.measure_width() == WIDTH
            && row.get_cell(0).is_number()
            && has_counts(row, 1..WIDTH - 3)
            && is_rank_code(row.get_text(WIDTH - 3))
    })
}

fn is_classified_reads(_: &[u8], rows: &[&Row]) -> bool {
    let has_taxon = |row: &Row| has_counts(row, 2..3) || row.get_text(2).ends_with(b")");
    let is_unclassified = |row: &Row| matches!(row.get_text(2), b"0" | b"unclassified (taxid 0)");
    rows.iter().any(|row| is_unclassified(row) || row.get_text(4).contains(&b':'))
        && rows
            .iter()
            .all(|row| has_taxon(row) && row.get_text(0) == if is_unclassified(row) { b"U" } else { b"C" })
}

fn is_conllu(_: &[u8], rows: &[&Row]) -> bool {
    let is_id = |id: &[u8]| {
        id.first().is_some_and(u8::is_ascii_digit)
            && id.iter().all(|byte| byte.is_ascii_digit() || b"-.".contains(byte))
    };
    let has_placeholder = rows.iter().any(|row| (4..10).any(|column| row.get_text(column) == b"_"));
    has_placeholder
        && are_nearly_all(rows, |row| {
            row.measure_width() == 10 && is_id(row.get_text(0)) || row.get_text(0).starts_with(b"#")
        })
}

fn is_bed(_: &[u8], rows: &[&Row]) -> bool {
    rows.iter().all(|row| {
        let is_interval = matches!([1, 2].map(|column| row.get_cell(column).parse_count()), [Ok(start), Ok(end)] if start < end);
        is_interval && row.measure_width() == 6 && matches!(row.get_text(5), b"+" | b"-")
    }) && !rows.iter().all(|row| row.get_cell(3).is_number())
}

/// Each row is one token, with a tag in upper case such as `NN` or `B-PER`. Punctuation marks are tokens too.
fn is_tagged_tokens(_: &[u8], rows: &[&Row]) -> bool {
    let has_tag = |row: &Row| {
        let tag = row.get_text(1);
        !tag.is_empty() && !row.get_cell(1).is_number() && !tag.iter().take(2).any(u8::is_ascii_lowercase)
    };
    let has_no_count =
        |row: &Row| !row.iter_cells().skip(1).any(|cell| cell.is_number()) || row.get_cell(0).is_number();
    rows.iter().any(|row| matches!(row.get_text(0), b"." | b","))
        && has_tag(rows[0])
        && are_nearly_all(rows, |row| {
            row.measure_width() == rows[0].measure_width()
                && split_words(row.get_text(0)).count() == 1
                && has_tag(row)
                && has_no_count(row)
        })
}

fn is_fasttext(_: &[u8], rows: &[&Row]) -> bool {
    are_nearly_all(rows, |row| {
        row.measure_width() == 2 && row.get_text(0).starts_with(LABEL_PREFIX) && !row.get_cell(1).is_number()
    })
}

/// Each row is a class, a box in fractions of the image's size, and perhaps a confidence.
fn is_yolo(_: &[u8], rows: &[&Row]) -> bool {
    let is_fraction =
        |text: &[u8]| text.starts_with(b"0.") || text.starts_with(b"1.0") || matches!(text, b"0" | b"1");
    let is_box = |row: &Row| {
        (5..=6).contains(&row.measure_width())
            && (1..row.measure_width()).all(|column| is_fraction(row.get_text(column)))
    };
    rows[0].iter_cells().any(|cell| cell.parse_count() == Err(CountError::Fraction))
        && rows.iter().all(|row| has_counts(row, 0..1) && is_box(row))
}

fn is_antconc_words(text: &[u8], _: &[&Row]) -> bool {
    text.starts_with(b"#Word Types:")
}

fn is_antconc_ngrams(text: &[u8], _: &[&Row]) -> bool {
    text.starts_with(b"#Total No. of ")
}

impl Pattern {
    fn matches_header(&self, first_cell: &[u8], keys: &[String]) -> bool {
        let is_match = |(alternatives, key): (&str, &String)| {
            alternatives.split('|').any(|alternative| alternative == key)
        };
        let starts_with = |pattern: &str| {
            pattern.split(' ').count() <= keys.len() && pattern.split(' ').zip(keys).all(is_match)
        };
        match *self {
            Contains(pattern) => {
                pattern.split(' ').all(|alternatives| keys.iter().any(|key| is_match((alternatives, key))))
            }
            StartsWith(pattern) => starts_with(pattern),
            Equals(pattern) => pattern.split(' ').count() == keys.len() && starts_with(pattern),
            FirstCell(name) => first_cell == name.as_bytes(),
            Headerless(..) => false,
        }
    }
}

/// Returns the preset for a table with this header and body, or the error for a format that is refused.
pub fn match_names(names: &[Vec<u8>], body: &[Row]) -> Option<Result<Preset, InputError>> {
    let keys: Vec<String> = names.iter().take(MAX_NAMED_COLUMNS).map(|name| to_key(name)).collect();
    let has_values = |alternatives: ColumnKeys| {
        let is_filled = |key: &str| {
            key.starts_with('#')
                || keys
                    .iter()
                    .position(|other| other == key)
                    .is_some_and(|column| body.iter().any(|row| !row.get_cell(column).is_missing()))
        };
        alternatives.is_empty()
            || alternatives.iter().any(|alternative| alternative.split('+').all(is_filled))
    };
    let has_matrix = |(_, first): (Orientation, usize)| {
        names.len() > first
            && body.iter().take(20).any(|row| row.get_cell(first).is_number())
            && !body.iter().take(20).any(|row| row.get_text(first).contains(&b','))
    };
    let fits = |preset: &Preset| {
        has_values(preset.labels)
            && has_values(preset.individual)
            && (preset.missing_count.is_some() || has_values(preset.count))
            && preset.matrix.is_none_or(has_matrix)
    };
    let (_, handling) = SIGNATURES.iter().find(|(pattern, handling)| {
        pattern.matches_header(names.first().map_or(&[], |name| name), &keys)
            && handling.as_ref().map_or(true, fits)
    })?;
    Some(handling.map_err(|(description, advice)| InputErrorKind::Unsupported { description, advice }.into()))
}

/// Matches rows that may start with titles. `text` is the start of the input, if it is text.
pub fn match_rows(
    rows: &Rc<[Row]>,
    dialect: Option<Dialect>,
    text: &[u8],
    is_complete: bool,
) -> Option<Result<TableSample, InputError>> {
    let data = list_wide_rows(rows);
    let metrics = picard_metrics::find_metrics(&data);
    let header_count = if metrics.is_some() { data.len() } else { MAX_TITLE_ROWS };
    for (row, next) in data
        .iter()
        .zip(data.iter().skip(1))
        .take(header_count)
        .filter(|(row, _)| !row.get_cell(0).is_number())
    {
        let names: Vec<Vec<u8>> =
            row.iter_cells().take(row.measure_width()).map(|cell| cell.to_label().into_owned()).collect();
        let body = &rows[rows.partition_point(|other| other.line <= row.line)..];
        if let Some(preset) = match_names(&names, body) {
            let header =
                Header { row_count: 1, lines: vec![row.line], ..Header::from_names(names, next.line) };
            return Some(preset.and_then(|preset| {
                picard::attach_metrics(build_table(rows, dialect, header, is_complete, preset), metrics)
            }));
        }
    }
    if let Some(metrics) = metrics {
        return Some(Err(metrics.explain_missing_histogram().into()));
    }
    match_headerless(rows, dialect, text, is_complete).map(Ok)
}

fn match_headerless(
    rows: &Rc<[Row]>,
    dialect: Option<Dialect>,
    text: &[u8],
    is_complete: bool,
) -> Option<TableSample> {
    let mut body = list_wide_rows(rows);
    // Some programs write comments that have several cells.
    if text.starts_with(b"#") {
        body.drain(..body.iter().position(|row| !row.get_text(0).starts_with(b"#"))?);
    }
    let first = body.first()?;
    SIGNATURES.iter().find_map(|(pattern, handling)| match (pattern, handling) {
        (Headerless(test, names), Ok(preset)) if test(text, &body) => {
            let mut names: Vec<Vec<u8>> = names.split(' ').map(|name| name.as_bytes().to_vec()).collect();
            let width = find_mode(body.iter().rev().take(9).map(|row| row.measure_width()))?;
            names.resize(names.len().max(width), vec![]);
            Some(build_table(rows, dialect, Header::from_names(names, first.line), is_complete, *preset))
        }
        _ => None,
    })
}

fn list_wide_rows(rows: &[Row]) -> Vec<&Row> {
    rows.iter().filter(|row| row.kind == RowKind::Data && row.measure_width() > 1).collect()
}

fn build_table(
    rows: &Rc<[Row]>,
    dialect: Option<Dialect>,
    header: Header,
    is_complete: bool,
    preset: Preset,
) -> TableSample {
    let mut table =
        TableSample::new(rows.clone(), dialect, header, is_complete, SIGNATURE).with_preset(preset);
    table.base_schema.has_preamble = true;
    table
}

/// Matches delimited text. `lines` are the lines of `sample` that are not comments.
pub fn match_text(
    sample: &[u8],
    lines: &[&[u8]],
    is_complete: bool,
) -> Option<Result<TableSample, InputError>> {
    if is_sequence_file(lines) {
        let (description, advice) =
            ("a FASTA or FASTQ file", "Give a table of the sequences’ counts, or one sequence on each line.");
        return Some(Err(InputErrorKind::Unsupported { description, advice }.into()));
    }
    let is_frequent = |delimiter: &&u8| {
        2 * lines.iter().filter(|line| line.contains(delimiter)).count() >= lines.len().max(1)
            || **delimiter == b'\t' && sample.starts_with(b"#")
    };
    let matched = b"\t;,".iter().filter(is_frequent).find_map(|&delimiter| {
        let (dialect, rows) = split_delimited(sample, delimiter);
        match_rows(&rows.into(), Some(dialect), sample, is_complete)
    });
    let match_spaced = || {
        let dialect = if lines.first()?.starts_with(LABEL_PREFIX) {
            Dialect::AfterLabels
        } else {
            Dialect::Delimited { delimiter: b' ', is_quoted: false }
        };
        match_headerless(&read_all_rows(sample, dialect).into(), Some(dialect), sample, is_complete).map(Ok)
    };
    let is_other_picard_file = || memchr::memmem::find(sample, b"## METRICS CLASS").is_some();
    matched
        .or_else(match_spaced)
        .or_else(|| is_other_picard_file().then(|| Err(picard_metrics::NO_HISTOGRAM.into())))
}

/// Whether the first record is a name after `>` or `@`, and then a sequence of bases or amino acids.
fn is_sequence_file(lines: &[&[u8]]) -> bool {
    let is_sequence = |line: &[u8]| {
        line.len() >= 8
            && (line.iter().all(u8::is_ascii_uppercase)
                || line.iter().all(|base| b"acgtnACGTN-".contains(base)))
    };
    matches!(lines, [[b'>', ..], sequence, ..] | [[b'@', ..], sequence, [b'+', ..], ..] if is_sequence(sequence))
}
