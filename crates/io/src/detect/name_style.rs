//! Finds the naming convention that the columns of a table share.

use super::names::{NameStyle, classify_style};
use super::profile::ColumnProfile;
use super::summary::{count_matching, find_mode};

/// A name is compared with those of this many columns.
pub const MAX_COMPARED_COLUMNS: usize = 300;

/// Returns the style that most of the names share, if any.
pub fn find_common_style<'t>(columns: impl Iterator<Item = &'t ColumnProfile>) -> Option<NameStyle> {
    let styles: Vec<NameStyle> =
        columns.take(MAX_COMPARED_COLUMNS).map(|column| classify_style(&column.name)).collect();
    let style = find_mode(styles.iter().copied())?;
    let min_count = if matches!(style, NameStyle::Code(..)) { 6 } else { 2 };
    let count = count_matching(&styles, |other| *other == style);
    (style != NameStyle::Other && count >= min_count && 10 * count >= 6 * styles.len()).then_some(style)
}
