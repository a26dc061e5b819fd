//! The weight of every feature that detection uses.
//!
//! A candidate's score is the sum of the weights of its features. Ten points are roughly a factor of three in
//! odds. Scores are only compared within a section, and the sections' results are added. Values outweigh names.

/// How the lines are split. Running text starts at zero.
pub mod structure {
    use crate::detect::score::Score;

    pub const PROSE_HAS_SENTENCES: Score = 20;
    pub const SIGNATURE: Score = 200;

    pub const LINES_ARE_SHORT_LABELS: Score = 30;
    pub const LINES_ARE_LONG_LABELS: Score = 15;
    pub const LINES_ARE_NOT_LABELS: Score = -20;
    pub const LINES_ARE_NUMBERS: Score = 38;
    pub const LINES_HAVE_DELIMITERS: Score = -25;

    pub const HAS_NUMERIC_COLUMN: Score = 50;
    pub const HAS_CONSISTENT_TEXT_COLUMNS: Score = 35;
    pub const HEADER_HAS_KEYWORD: Score = 30;
    pub const HEADER_FITS_VALUES: Score = 15;
    /// Scaled by the fraction of the rows that do not fit the table.
    pub const MISFITTING_ROWS: Score = -80;
    pub const HAS_ONE_ROW: Score = -60;
    pub const MOST_WORDS_OUTSIDE_TABLE: Score = -80;
    pub const SENTENCES_WITHOUT_HEADER: Score = -45;
    /// As in verse with one comma in each line.
    pub const SPACE_FOLLOWS_DELIMITER: Score = -40;
    /// As in `Carabus sp. 1` or `chr1:982`.
    pub const NUMBER_IS_PART_OF_LABEL: Score = -48;
    pub const COMMAS_GROUP_DIGITS: Score = -70;
    pub const DELIMITER_IS_TAB: Score = 24;
    pub const DELIMITER_IS_SEMICOLON: Score = 22;
    pub const DELIMITER_IS_COMMON: Score = 12;
    pub const SPACES_INSIDE_DELIMITED_CELLS: Score = -40;
    /// The layout of `uniq -c`, pandas or R.
    pub const ALIGNED_PRINTOUT: Score = 25;

    pub const ITEMS_ARE_NAMES: Score = 35;
    pub const ITEMS_ON_ONE_LINE: Score = -5;
    pub const ITEMS_HAVE_COUNTS: Score = 40;
    pub const SEVERAL_COUNTED_ITEMS_PER_LINE: Score = 45;
    pub const LIST_IS_BRACKETED: Score = 110;
    pub const LIST_IS_UNSTRUCTURED: Score = 76;
    pub const LIST_OF_TABLE_CELLS: Score = 20;
    /// Every other number rises from 1, like the x of a spectrum.
    pub const LIST_ALTERNATES: Score = 15;
    pub const LIST_DOES_NOT_ALTERNATE: Score = -40;
    /// The less likely of mothur's `sabund` and `rabund`, if the values rule it out and if they do not.
    pub const MOTHUR_RULED_OUT: Score = -40;
    pub const MOTHUR_LESS_LIKELY: Score = -15;
    pub const TABS_INSIDE_CELLS: Score = -50;
}

/// Whether a row belongs to the header. It does if its score is above zero.
pub mod header {
    use crate::detect::score::Score;

    pub const BASELINE: Score = -22;
    pub const ONLY_TEXT_OVER_NUMBERS: Score = 50;
    pub const SOME_TEXT_OVER_NUMBERS: Score = 40;
    pub const LOOKS_LIKE_MISTYPED_COUNT: Score = -45;
    pub const KEYWORD: Score = 35;
    /// In a list of words with counts, `word` or `type` may be a word.
    pub const KEYWORD_BESIDE_ONE_NUMBER: Score = 10;
    pub const EMPTY_CORNER: Score = 35;
    /// R's `write.table` names every column but the first.
    pub const ONE_CELL_SHORT: Score = 40;
    pub const RISING_YEARS: Score = 35;
    pub const CONSECUTIVE_NUMBERS: Score = 35;
    pub const REPEATED_NUMBERS: Score = -20;
    pub const TITLE_ENDS_IN_NUMBER: Score = 40;
    pub const RECURS_IN_COLUMN: Score = -40;
    pub const UNIQUE_IN_REPETITIVE_COLUMN: Score = 8;
    /// Among other rare labels, a rare first one is no sign of a header.
    pub const AMONG_FEW_SINGLETONS: Score = 8;
    /// Per row of a column whose cells all have one pattern of letters and digits, up to eight rows.
    pub const BREAKS_COLUMN_PATTERN: Score = 3;
    pub const ROW_OF_UNITS: Score = 50;
    /// The row above has merged or repeated names, which this one subdivides.
    pub const SUBDIVIDES_HEADER: Score = 40;
    /// As in `Survey 2019` above small counts, or `Plot 7` above names without numbers.
    pub const MAY_BE_TITLE: Score = 20;
}

/// Which column holds the labels.
pub mod label {
    use crate::detect::score::Score;

    pub const NAMED_SPECIES: Score = 54;
    pub const NAMED_LABEL: Score = 40;
    pub const NAME_CONTAINS_LABEL: Score = 28;
    pub const NAMED_WEAKLY: Score = 12;
    pub const NAMED_IDENTIFIER: Score = -15;
    pub const NAMED_OTHER_ROLE: Score = -35;
    pub const VALUES_ARE_TAXA: Score = 20;
    pub const VALUES_ARE_DATES: Score = -60;
    pub const VALUES_ARE_SENTENCES: Score = -40;
    pub const VALUES_ARE_INTEGERS: Score = -30;
    pub const VALUES_ARE_FRACTIONS: Score = -90;
    pub const VALUES_ARE_BOOLEAN: Score = -60;
    pub const CONSTANT: Score = -70;
    /// A sorted file may have one label throughout its head.
    pub const CONSTANT_IN_HEAD: Score = -25;
    pub const FEW_DISTINCT_VALUES: Score = -12;
    /// Scaled by the fraction of empty cells.
    pub const EMPTY_CELLS: Score = -25;
    pub const UNIQUE_WITH_COUNT: Score = 15;
    pub const UNIQUE_WITHOUT_COUNT: Score = -45;
    pub const FIRST_UNNAMED_COLUMN: Score = 15;
    pub const GENUS_WITH_EPITHET: Score = 30;
    pub const ALL_COLUMNS: Score = -5;
    pub const ALL_COLUMNS_IN_FORMAT_LABELS: Score = 30;
    /// Each row is a type, and no column labels it.
    pub const NO_LABELS: Score = -25;
    pub const WORDS_OF_SENTENCES: Score = 5;
    pub const VALUES_ARE_MEDIA_FILES: Score = -50;
}

/// Whether a cell holds several labels. It does if the score is above zero.
pub mod list {
    use crate::detect::score::Score;

    pub const BASELINE: Score = -25;
    pub const BRACKETED: Score = 60;
    pub const NAMED_IN_PLURAL: Score = 20;
    pub const ITEMS_RECUR_IN_OTHER_COMBINATIONS: Score = 20;
    pub const SEPARATOR_IS_NOT_PUNCTUATION: Score = 18;
    /// With a count, a list is more likely an n-gram.
    pub const ROW_HAS_COUNT: Score = -50;
    /// A label may have several words.
    pub const SPACES_BETWEEN_WORDS: Score = -30;
    pub const COMBINATIONS_OUTNUMBER_ITEMS: Score = 20;
}

/// Which column holds the counts. Having none scores zero.
pub mod count {
    use crate::detect::score::Score;

    pub const NAMED_COUNT: Score = 45;
    pub const NAME_CONTAINS_COUNT: Score = 34;
    pub const NAMED_WEAKLY: Score = 22;
    pub const NAMED_OTHER_ROLE: Score = -70;
    pub const NAMED_MEASUREMENT: Score = -55;
    pub const ONLY_OTHER_COLUMN_WITHOUT_HEADER: Score = 25;
    pub const ROW_NUMBERS: Score = -60;
    pub const YEARS: Score = -50;
    pub const NO_SMALL_VALUES: Score = -14;
    pub const ONES_ARE_MOST_FREQUENT: Score = 5;
    pub const BINARY: Score = -14;
    pub const FRACTIONS: Score = -28;
    pub const NEGATIVE: Score = -20;
    pub const TEXT: Score = -60;
    pub const FRACTIONS_AMONG_MANY_COLUMNS: Score = -25;
    pub const CONSTANT: Score = -20;
    /// Numbers beside sentences or images are mostly their classes.
    pub const BESIDE_EXAMPLES: Score = -35;
    pub const ALL_ZERO: Score = -40;
    /// A few values recur throughout, and 1 is not the most frequent.
    pub const CODED: Score = -35;
    /// Nothing distinguishes the column from many others, as with pixels or features.
    pub const UNKNOWN_IN_WIDE_TABLE: Score = -15;
    /// Such a column may be the abundance, so that the input is refused for lack of raw counts.
    pub const FRACTIONS_NAMED_MEASUREMENT: Score = -12;
    /// As in an identifier or a capture history.
    pub const LEADING_ZEROS: Score = -60;
    /// Beside many measurements, a number is more likely one of them.
    pub const AMONG_MEASUREMENTS: Score = -27;
}

/// Which column holds the sampling units.
pub mod unit {
    use crate::detect::score::Score;

    pub const NAMED_GROUP: Score = 30;
    pub const NAMED_IDENTIFIER_OR_TIME: Score = 10;
    pub const NAMED_OTHER_ROLE: Score = -30;
}

/// Whether the first row holds the number of sampling units, relative to its holding a type.
pub mod unit_count {
    use crate::detect::score::Score;

    pub const BASELINE: Score = -30;
    pub const IMPOSSIBLE: Score = -60;
    pub const LABELED_AS_UNITS: Score = 35;
    pub const SAME_IN_EACH_COLUMN: Score = 18;
    pub const HIGHEST_IN_SEVERAL_COLUMNS: Score = 12;
    pub const PLAUSIBLE_LIST: Score = 12;
    pub const ALL_ROWS_ARE_SORTED: Score = -8;
}

/// Whether a table is a matrix, relative to its best reading as records.
pub mod matrix {
    use crate::detect::score::Score;

    pub const TWO_COLUMNS: Score = 15;
    pub const FIVE_COLUMNS: Score = 20;
    pub const TWENTY_COLUMNS: Score = 40;
    pub const ONE_COLUMN_NAMED_AS_TAXON: Score = 2;
    pub const ONE_COLUMN: Score = -60;
    pub const NAMES_SHARE_A_STYLE: Score = 20;
    pub const ONE_COLUMN_NAMED_AS_COUNT: Score = -65;
    pub const ALL_COLUMNS_NAMED_AS_COUNTS: Score = -20;
    pub const TYPE_LABELS_REPEAT: Score = -45;
    pub const NO_COLUMN_EXPLAINS_REPEATS: Score = -50;
    pub const BESIDE_MEASUREMENTS_OF_TYPES: Score = -12;
    pub const ONE_COLUMN_BOUNDS_THE_OTHERS: Score = -12;
    pub const TWO_NUMBERS_WITHOUT_LABELS: Score = -14;
    pub const TWO_NUMBERS_WITHOUT_HEADER: Score = -14;
    pub const BOTH_COLUMNS_REPEAT: Score = 24;
    /// A binary table read as counts.
    pub const BINARY_AS_COUNTS: Score = -40;
    /// Incidence was asked for, and records would name their sampling units.
    pub const INCIDENCE_WITHOUT_UNIT_COLUMN: Score = 90;
    pub const MOSTLY_TEXT_COLUMNS: Score = -20;
    pub const SCATTERED_COLUMNS: Score = -30;
    /// A program's report has unnamed columns of text, integers and fractions.
    pub const MIXED_COLUMNS_WITHOUT_HEADER: Score = -40;
    /// Upper limits on the score of a table that may hold the features of examples.
    pub const AT_MOST_FOR_DENSE_FEATURES: Score = -3;
    pub const AT_MOST_BESIDE_CLASSES: Score = -15;
}

/// Whether a numeric column of a matrix is a covariate, and holds no counts. It is if its score is above zero.
pub mod covariate {
    use crate::detect::score::Score;

    pub const BASELINE: Score = -20;
    pub const ROW_NUMBERS: Score = 70;
    pub const TOTAL: Score = 90;
    pub const KEYWORD: Score = 42;
    pub const PHYSICAL_UNIT: Score = 60;
    pub const YEARS: Score = 45;
    pub const FRACTIONS_AMONG_COUNTS: Score = 45;
    pub const NEGATIVE: Score = 45;
    pub const BOOLEAN_AMONG_COUNTS: Score = 60;
    pub const NAMED_LIKE_THE_OTHERS: Score = -28;
    pub const NAMED_UNLIKE_SAMPLES: Score = 8;
    pub const NAMED_UNLIKE_TAXA: Score = 14;
    pub const NEVER_ZERO_IN_SPARSE_TABLE: Score = 8;
    pub const NEVER_ZERO_AND_NAMED_UNLIKE: Score = 14;
    pub const CODED_AND_NAMED_UNLIKE: Score = 16;
    pub const FAR_LARGER_THAN_THE_OTHERS: Score = 20;
    pub const SURROUNDED_BY_COUNTS: Score = -35;
    pub const OUTSIDE_LONGEST_RUN: Score = 26;
    /// As with a score after each group of samples.
    pub const NAME_RECURS_AMONG_SAMPLES: Score = 70;
}

/// Whether the rows of a matrix are its types. They are if the score is at least zero.
pub mod orientation {
    use crate::detect::score::Score;

    pub const CORNER_NAMES_TYPES: Score = 40;
    pub const CORNER_NAMES_SAMPLES: Score = -40;
    /// Scaled by how much more the row names resemble types than the column names do, from −2 to 2.
    pub const NAMES: Score = 30;
    pub const ONE_ROW: Score = -40;
    pub const MORE_ROWS: Score = 5;
    pub const FAR_MORE_ROWS: Score = 10;
    /// Scaled by how much more the rows' totals vary than the columns' do, from −1 to 1.
    pub const DISPERSION: Score = 15;
    pub const GROUPED_ROWS: Score = -10;
    pub const TWO_COLUMNS: Score = 10;
    pub const ROWS_HAVE_COORDINATES: Score = -40;
}

/// Whether two numeric columns are x and n_x, relative to the table's best reading as records.
pub mod spectrum {
    use crate::detect::score::Score;

    pub const N_IS_NAMED: Score = 90;
    pub const HAS_TAIL_OR_SYMBOLS: Score = 50;
    pub const X_IS_NAMED: Score = 10;
    pub const N_IS_NAMED_X: Score = -20;
    pub const X_IS_IDENTIFIER: Score = -95;
    pub const X_IS_UNNAMED_INDEX: Score = -70;
    pub const X_COMES_FIRST: Score = 10;
    pub const X_IS_SORTED: Score = 20;
    pub const X_IS_UNSORTED: Score = -14;
    pub const X_REPEATS: Score = -50;
    pub const X_STARTS_AT_ONE_OR_TWO: Score = 15;
    pub const X_STARTS_HIGH: Score = -54;
    pub const N_PEAKS_AT_SMALLEST_X: Score = 12;
    pub const N_IS_ERRATIC: Score = -70;
    pub const TYPES_WITH_X_ZERO: Score = -72;
    /// Numbered types would include rare ones.
    pub const COULD_BE_NUMBERED_TYPES: Score = -54;
    /// A spectrum thins out into gaps and zeros, while a ranked list runs on through its singletons.
    pub const LOOKS_LIKE_RANKED_LIST: Score = -40;
    pub const PER_UNEXPLAINED_COLUMN: Score = -15;
    pub const X_RISES: Score = 8;
    pub const X_STARTS_WITHOUT_GAP: Score = 12;
    pub const N_GROWS_OVER_GAPS: Score = -48;
    pub const X_COMES_SECOND: Score = -10;
    /// Both columns are sorted, and the other one climbs in smaller steps.
    pub const X_EXCEEDS_N: Score = -16;
    /// A spectrum may name its n_x `species`, but then x comes first.
    pub const N_IS_IDENTIFIER: Score = -70;
    pub const NAMED_LIKE_MATRIX_COLUMNS: Score = -50;
}
