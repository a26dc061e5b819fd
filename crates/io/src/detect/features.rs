//! Recognizes a table for classification, in which each row is an example with a class and numeric features.

use super::name_style::find_common_style;
use super::names::NameStyle;
use super::profile::{ColumnProfile, ValueKind};
use super::summary::count_matching;
use crate::keywords;

const MIN_FEATURES: usize = 4;

/// How clearly a table's numbers are features, and not counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FeatureEvidence {
    /// A column of recurring names stands beside numbers that, unlike counts of types, are seldom zero.
    DenseValues,
    /// A column of recurring values has a name such as `class`.
    ClassName,
}

pub fn find_feature_evidence(columns: &[ColumnProfile]) -> Option<FeatureEvidence> {
    let numeric = || columns.iter().filter(|column| column.is_numeric());
    let texts = || columns.iter().filter(|column| column.kind == ValueKind::Text);
    // A column that names each row makes the rows types or samples, and `class` perhaps a taxonomic rank.
    if numeric().count() < MIN_FEATURES
        || texts().any(|column| !column.has_many_repeats())
        || find_common_style(numeric()) == Some(NameStyle::Taxon)
    {
        return None;
    }
    if columns.iter().any(|column| keywords::is_class_name(&column.name) && column.has_many_repeats()) {
        return Some(FeatureEvidence::ClassName);
    }
    let has_unknown_names = texts().count() == 1
        && texts().all(|column| column.keyword.is_none() && column.type_likeness.abs() < 0.7);
    let dense_count = count_matching(numeric(), |column| 10 * column.count_nonzero() >= 8 * column.row_count);
    (has_unknown_names && 10 * dense_count >= 7 * numeric().count()).then_some(FeatureEvidence::DenseValues)
}
