//! The options of each function. Each is the command's flag in camel case.

use unseen_engine::diversity::{Estimator, Standardization};
use unseen_engine::input::{Condition, Format, Options, Orientation, Rank, Separator, TokenizerOptions};
use unseen_engine::{
    AmountList, Effort, EntityKind, Gamma, Method, MinFrequency, Mu, PositiveNumber, SamplingModel, Seed,
    Settings, SingleValue, TermCount,
};
use wasm_bindgen::JsError;

use super::option_map::{CommaList, OptionMap};

/// Defines structs that are parsed from an [`OptionMap`]. The type after `as` is the one that TypeScript sees.
macro_rules! define_options {
    ($(
        $(#[$doc:meta])*
        $name:ident { $($(#[$field_doc:meta])* $field:ident: $parsed:ty as $declared:ty,)* }
    )*) => {
        $(
            pub struct $name {
                $(pub $field: $parsed,)*
            }

            impl $name {
                pub fn take_from(options: &mut OptionMap) -> Result<Self, JsError> {
                    Ok(Self { $($field: options.take_option(stringify!($field))?,)* })
                }
            }
        )*

        /// Returns the TypeScript declarations of the options, and of the types that they use.
        #[cfg(test)]
        #[expect(dead_code, reason = "the structs exist only to derive their declarations")]
        pub fn visit_declarations(visitor: &mut impl ts_rs::TypeVisitor) {
            use declared::*;
            $(
                $(#[$doc])*
                #[derive(ts_rs::TS)]
                #[ts(optional_fields, rename_all = "camelCase")]
                struct $name {
                    $($(#[$field_doc])* $field: Option<$declared>,)*
                }
                visitor.visit::<$name>();
            )*
        }
    };
}

#[cfg(test)]
#[expect(dead_code, reason = "the types exist only to derive their declarations")]
mod declared {
    use ts_rs::TS;

    /// One value, or an array.
    #[derive(TS)]
    #[ts(type = "T | readonly T[]", bound = "T: TS")]
    pub struct OneOrMany<T>(T);

    /// A name, or a position from 1.
    #[derive(TS)]
    #[ts(type = "string | number")]
    pub struct ColumnSelector;

    /// One ASCII character, or a name. The intersection keeps the names in editor completions.
    #[derive(TS)]
    #[ts(
        rename = "Separator",
        type = r#""tab" | "space" | "comma" | "semicolon" | "pipe" | "none" | (string & {})"#
    )]
    pub struct SeparatorName;

    /// Further effort, as a multiple of the effort so far. `Infinity` and `"inf"` are the same.
    #[derive(TS)]
    #[ts(type = r#"number | "inf""#)]
    pub struct EffortOption;
}

define_options! {
    /// How the data is read.
    ReadingOptions {
        /// In place of detection.
        format: Option<Format> as Format,
        /// The column separator. `"none"` leaves each line whole.
        delimiter: Option<Separator> as SeparatorName,
        /// The number of header rows, not counting titles above them.
        header_rows: Option<usize> as usize,
        /// An array makes one label from several columns.
        label_column: Vec<String> as OneOrMany<ColumnSelector>,
        count_column: Option<String> as ColumnSelector,
        last_count_column: Option<String> as ColumnSelector,
        sample_column: Option<String> as ColumnSelector,
        unit_column: Option<String> as ColumnSelector,
        /// The columns to exclude.
        ignore_column: Vec<String> as OneOrMany<ColumnSelector>,
        /// `COLUMN=VALUE` or `COLUMN!=VALUE`. A row must satisfy every `!=` condition, and one `=` condition on each column.
        r#where: Vec<Condition> as OneOrMany<String>,
        /// The taxonomic rank to count. In a report of several ranks, the default is species, or else the lowest.
        rank: Option<Rank> as Rank,
        /// The separator of several labels in one cell. `"none"` makes each cell one label.
        list_separator: Option<Separator> as SeparatorName,
        /// The count of a record whose count is empty, `NA` or a mark such as `X`.
        missing_count: Option<u64> as u64,
        /// Where a matrix has its types.
        orientation: Option<Orientation> as Orientation,
        /// `"all"` makes each of a workbook's sheets a sample.
        sheet: Option<String> as ColumnSelector,
        /// Adds all samples into one.
        pool: bool as bool,
        /// Reads only the sample of this name.
        sample: Option<String> as String,
        /// The number of sampling units, which makes the counts incidences.
        units: Option<u64> as u64,
        /// The encoding of bytes that are not UTF-8, such as `"windows-1252"`.
        encoding: Option<String> as String,
        /// Counts every row of a table, even a total or a program's bookkeeping row.
        keep_totals: bool as bool,
        /// Counts HTML and XML markup, subtitle cues and the Project Gutenberg wrapper as text.
        keep_markup: bool as bool,
        /// Distinguishes upper from lower case in running text.
        keep_case: bool as bool,
        /// Counts letters and digits in place of words.
        characters: bool as bool,
        /// The number of consecutive words or characters in a token.
        ngram: Option<u8> as u8,
        /// The total of a spectrum whose rows stop early.
        individuals: Option<u64> as u64,
        /// What the messages call the types.
        counting: Option<EntityKind> as EntityKind,
    }

    /// The settings of the methods.
    SettingOptions {
        /// K, the number of rows of the spectrum to use.
        terms: Option<TermCount> as usize,
        /// γ, the standard deviations that the LP allows each row.
        gamma: Option<Gamma> as f64,
        /// μ, the QP's penalty weight on the rows' residuals.
        mu: Option<Mu> as f64,
        /// Whether the data continues in order, or is sampled at random from the same population.
        question: Option<SamplingModel> as SamplingModel,
        /// The random seed of the back-test, cross-validation and the intervals of diversity.
        seed: Option<Seed> as u32,
    }

    MethodParameters {
        /// The default is all methods.
        methods: CommaList<Method> as OneOrMany<Method>,
    }

    EffortListParameters {
        /// The default is 1, 10, 100 and infinity.
        t: CommaList<Effort> as OneOrMany<EffortOption>,
        /// Further effort in individuals or sampling units, in place of `t`.
        more: Vec<AmountList> as OneOrMany<f64>,
    }

    EffortParameters {
        /// The default is 1.
        t: Option<SingleValue<Effort>> as EffortOption,
        /// Further effort in individuals or sampling units, in place of `t`.
        more: Option<SingleValue<PositiveNumber>> as f64,
    }

    /// One of the four goals, and how effort is counted.
    PlanParameters {
        /// The number of types to add.
        new: Option<PositiveNumber> as f64,
        /// The number of types to reach.
        total: Option<PositiveNumber> as f64,
        coverage: Option<PositiveNumber> as f64,
        /// The new types for each further individual or sampling unit at which to stop.
        r#yield: Option<PositiveNumber> as f64,
        /// The minimum frequency from which a type counts.
        at_least: Option<MinFrequency> as usize,
        /// The price of one unit of effort.
        cost: Option<PositiveNumber> as f64,
        /// The plural name of the units of effort.
        unit_name: Option<String> as String,
        /// The number of units of effort that the data took.
        so_far: Option<PositiveNumber> as f64,
    }

    /// At most one of `size`, `coverage` and `by` may be set.
    DiversityParameters {
        size: CommaList<PositiveNumber> as OneOrMany<f64>,
        coverage: CommaList<PositiveNumber> as OneOrMany<f64>,
        /// What is held equal. The default is the size for one sample, and the coverage for several.
        by: Option<Standardization> as Standardization,
        estimator: Option<Estimator> as Estimator,
        /// The name of the sample that is subtracted from each of the others.
        baseline: Option<String> as String,
    }

    CompareParameters {
        /// The format of the new sample, in place of detection.
        new_format: Option<Format> as Format,
    }

    RateOptions {
        /// The length of each interval, or one for all.
        lengths: Vec<String> as OneOrMany<f64>,
    }
}

impl From<ReadingOptions> for Options {
    fn from(options: ReadingOptions) -> Self {
        Self {
            format: options.format,
            delimiter: options.delimiter,
            header_rows: options.header_rows,
            label_columns: options.label_column,
            count_column: options.count_column,
            last_count_column: options.last_count_column,
            sample_column: options.sample_column,
            unit_column: options.unit_column,
            ignored_columns: options.ignore_column,
            orientation: options.orientation,
            list_separator: options.list_separator,
            missing_count: options.missing_count,
            conditions: options.r#where,
            rank: options.rank,
            sheet: options.sheet,
            sample: options.sample,
            individuals: options.individuals,
            units: options.units,
            entity_kind: options.counting,
            encoding: options.encoding,
            tokenizer: TokenizerOptions {
                keep_case: options.keep_case,
                characters: options.characters,
                ngram: options.ngram.unwrap_or(TokenizerOptions::default().ngram),
            },
            keep_totals: options.keep_totals,
            keep_markup: options.keep_markup,
        }
    }
}

impl From<SettingOptions> for Settings {
    fn from(SettingOptions { terms, gamma, mu, question: sampling_model, seed }: SettingOptions) -> Self {
        Self { terms, gamma, mu, sampling_model, seed: seed.unwrap_or_default() }
    }
}
