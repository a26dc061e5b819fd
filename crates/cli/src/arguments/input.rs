//! The flags that say how to read the data.

use std::path::PathBuf;

use clap::Args;
use unseen_engine::EntityKind;
use unseen_engine::input::{Condition, Format, Options, Orientation, Rank, Separator, TokenizerOptions};

#[derive(Args)]
#[command(next_help_heading = "Reading the data")]
pub struct InputArguments {
    /// Text, a table, a workbook or JSON, gzipped or not; - for standard input
    #[arg(help_heading = "Arguments")]
    pub file: PathBuf,

    /// In place of detection: text, labels, table, matrix, counts, spectrum, incidence or incidence-counts
    #[arg(long)]
    format: Option<Format>,

    /// What separates the columns: one character, or tab, space, comma, semicolon, pipe or none
    #[arg(long, value_name = "SEPARATOR")]
    delimiter: Option<Separator>,

    /// The number of header rows, not counting titles above them
    #[arg(long, value_name = "N")]
    header_rows: Option<usize>,

    /// The column of labels, or a spectrum's x: a header name, or a position from 1.
    /// Repeat it for a label made of several columns
    #[arg(long, value_name = "COLUMN")]
    label_column: Vec<String>,

    /// The column of counts, or a spectrum's n_x: a header name, or a position from 1
    #[arg(long, value_name = "COLUMN")]
    count_column: Option<String>,

    /// In a matrix, the last column of counts; --count-column is then the first
    #[arg(long, value_name = "COLUMN")]
    last_count_column: Option<String>,

    /// The column that names each row's sample. In a matrix, a sample's rows are added, or as incidence are its sampling units
    #[arg(long, value_name = "COLUMN")]
    sample_column: Option<String>,

    /// The column that names each row's sampling unit, which makes the data incidence
    #[arg(long, value_name = "COLUMN")]
    unit_column: Option<String>,

    /// A column to leave out; repeat it for several
    #[arg(long, value_name = "COLUMN")]
    ignore_column: Vec<String>,

    /// Count only the rows that match COLUMN=VALUE or COLUMN!=VALUE; repeat it for several conditions
    #[arg(long = "where", value_name = "CONDITION")]
    conditions: Vec<Condition>,

    /// The taxonomic rank to count, such as genus [default: species, or the table's lowest]
    #[arg(long, value_name = "NAME")]
    rank: Option<Rank>,

    /// What separates several labels in one cell: one character, its name as for --delimiter, or none
    #[arg(long, value_name = "SEPARATOR")]
    list_separator: Option<Separator>,

    /// The count of a record whose count is empty, NA or a mark such as X
    #[arg(long, value_name = "N")]
    missing_count: Option<u64>,

    /// Where a matrix has its types: rows or columns
    #[arg(long)]
    orientation: Option<Orientation>,

    /// A workbook's sheet, a JSON object's member or a mothur file's label: a name, or a position from 1.
    /// “all” makes each of a workbook's sheets a sample
    #[arg(long)]
    sheet: Option<String>,

    /// Add all samples into one [default: keep them separate]
    #[arg(long)]
    pub pool: bool,

    /// Read only the sample of this name
    #[arg(long, value_name = "NAME", conflicts_with = "pool")]
    sample: Option<String>,

    /// The number of sampling units, which makes the counts incidences
    #[arg(long, value_name = "N")]
    units: Option<u64>,

    /// Of a file that is not UTF-8, such as windows-1252, shift_jis or utf-16le
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,

    /// Count every row, even one that looks like a total
    #[arg(long)]
    keep_totals: bool,

    /// In running text, count HTML and XML markup, subtitle cues and the Project Gutenberg wrapper too
    #[arg(long)]
    keep_markup: bool,

    /// In running text, distinguish upper from lower case
    #[arg(long)]
    keep_case: bool,

    /// In running text, count letters and digits in place of words
    #[arg(long)]
    characters: bool,

    /// In running text, count N words or characters at a time
    #[arg(long, value_name = "N", default_value = "1")]
    ngram: u8,

    /// The total of a spectrum whose rows stop early
    #[arg(long, value_name = "N")]
    individuals: Option<u64>,

    /// What the output calls the types: kinds, words, species, reads, read-pairs or objects
    #[arg(long, value_name = "NOUN")]
    counting: Option<EntityKind>,
}

impl InputArguments {
    pub fn to_options(&self) -> Options {
        Options {
            format: self.format,
            delimiter: self.delimiter,
            header_rows: self.header_rows,
            label_columns: self.label_column.clone(),
            ignored_columns: self.ignore_column.clone(),
            conditions: self.conditions.clone(),
            rank: self.rank,
            list_separator: self.list_separator,
            missing_count: self.missing_count,
            keep_markup: self.keep_markup,
            count_column: self.count_column.clone(),
            last_count_column: self.last_count_column.clone(),
            sample_column: self.sample_column.clone(),
            unit_column: self.unit_column.clone(),
            orientation: self.orientation,
            sheet: self.sheet.clone(),
            sample: self.sample.clone(),
            units: self.units,
            encoding: self.encoding.clone(),
            tokenizer: TokenizerOptions {
                keep_case: self.keep_case,
                characters: self.characters,
                ngram: self.ngram,
            },
            individuals: self.individuals,
            entity_kind: self.counting,
            keep_totals: self.keep_totals,
        }
    }
}
