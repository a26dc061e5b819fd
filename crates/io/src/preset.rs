//! The default reading of a table whose format defines the meaning of its columns.

use unseen_stats::EntityKind;

use crate::{Format, Orientation, RankEncoding, SkipReason};

/// Alternative columns for one role, as keys (see `keywords::to_key`). The first one that has values is
/// used. `a+b` stands for two columns together, and `#1` for the first column.
pub type ColumnKeys = &'static [&'static str];

/// Default roles and row filters. The user's options override the roles.
#[derive(Clone, Copy)]
pub struct Preset {
    /// The program or the file format.
    pub origin: &'static str,
    /// `None` leaves the format to detection. [`Format::Table`] becomes [`Format::Labels`] if the table
    /// has none of the `count` columns and `missing_count` is set.
    pub format: Option<Format>,
    pub entity_kind: Option<EntityKind>,
    pub labels: ColumnKeys,
    pub count: ColumnKeys,
    pub sample: ColumnKeys,
    /// See `RecordShape::individual`.
    pub individual: ColumnKeys,
    /// Makes the table a matrix, whose counts are all numeric columns from this index on.
    pub matrix: Option<(Orientation, usize)>,
    pub rank: Option<(&'static str, RankEncoding)>,
    pub missing_count: Option<u64>,
    /// What separates several labels in a cell of the default label column.
    pub list_separator: Option<u8>,
    /// Whether the first column names the sheet that each row belongs to.
    pub has_sheet_column: bool,
    /// Whether a spectrum may stop before its last row.
    pub may_be_truncated: bool,
    pub rules: &'static [RowRule],
}

impl Preset {
    /// Returns a preset that only names the origin.
    pub const fn new(origin: &'static str) -> Self {
        Self {
            origin,
            format: None,
            entity_kind: None,
            labels: &[],
            count: &[],
            sample: &[],
            individual: &[],
            matrix: None,
            rank: None,
            missing_count: None,
            list_separator: None,
            has_sheet_column: false,
            may_be_truncated: true,
            rules: &[],
        }
    }

    /// Returns a preset for labels with counts.
    pub const fn for_table(origin: &'static str, labels: ColumnKeys, count: ColumnKeys) -> Self {
        Self { format: Some(Format::Table), labels, count, ..Self::new(origin) }
    }

    /// Returns a preset for one observation in each row.
    pub const fn for_labels(origin: &'static str, labels: ColumnKeys) -> Self {
        Self { format: Some(Format::Labels), labels, ..Self::new(origin) }
    }

    /// Returns a preset for one type in each row, without a label.
    pub const fn for_counts(origin: &'static str, count: ColumnKeys) -> Self {
        Self { format: Some(Format::Counts), count, ..Self::new(origin) }
    }

    pub const fn for_spectrum(origin: &'static str, frequency: ColumnKeys, count: ColumnKeys) -> Self {
        Self {
            format: Some(Format::Spectrum),
            labels: frequency,
            count,
            may_be_truncated: false,
            ..Self::new(origin)
        }
    }

    pub const fn with_entity_kind(self, entity_kind: EntityKind) -> Self {
        Self { entity_kind: Some(entity_kind), ..self }
    }

    pub const fn with_rules(self, rules: &'static [RowRule]) -> Self {
        Self { rules, ..self }
    }
}

/// Skips rows by the value in the column with the given key. It has no effect if that column is absent.
pub enum RowRule {
    Exclude(&'static str, &'static [&'static str], SkipReason),
    RequireDigits(&'static str, SkipReason),
    /// Keeps only the rows with one of these values: the first one that occurs.
    KeepOneOf(&'static str, &'static [&'static str], SkipReason),
}
