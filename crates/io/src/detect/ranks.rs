//! Finds the taxonomic ranks in a table, and selects one.

use super::profile::{ColumnProfile, ValueKind};
use super::summary::{count_distinct, count_matching};
use crate::keywords::{is_plural_label, split_name, to_key};
use crate::row::Row;
use crate::taxonomy::{self, is_lineage_separator, parse_rank_name, split_lineage};
use crate::{InputErrorKind, Rank, RankEncoding, RankFilter};

/// The columns that hold taxonomy.
#[derive(Default)]
pub struct Taxonomy {
    /// The column that gives each row's rank, where a row includes the counts of the rows below its taxon.
    pub nested: Option<(usize, RankEncoding)>,
    /// A column of lineages, or of rank names, in a table whose counts are disjoint.
    disjoint: Option<(usize, RankEncoding)>,
    /// The columns that are named after a rank.
    rank_columns: Vec<(Rank, usize)>,
}

/// How a rank is selected.
pub enum RankSelection {
    Filter(RankFilter),
    /// This column holds the labels at the rank.
    Column(usize),
}

impl Taxonomy {
    pub fn find(columns: &[ColumnProfile], rows: &[&Row]) -> Self {
        let mut taxonomy = Self::default();
        let has_counts = columns.iter().any(ColumnProfile::is_numeric);
        for column in columns.iter().filter(|column| column.kind == ValueKind::Text).take(60) {
            let cells = || rows.iter().map(|row| row.get_text(column.index));
            let holds_lists = is_plural_label(&column.name);
            let is_lineage = |cell: &[u8]| {
                taxonomy::has_rank_prefix(cell)
                    || count_matching(cell, is_lineage_separator) > 1 && !holds_lists
            };
            let is_rank_column = split_name(&column.name)
                .iter()
                .any(|word| word.ends_with("rank") || word == "level" || word == "lvl");
            let ranks =
                || cells().filter(|cell| cell.len() > 2 || is_rank_column).filter_map(parse_rank_name);
            if 2 * count_matching(cells(), is_lineage) > column.filled_count {
                let is_nested =
                    has_counts && !column.has_repeats() && includes_descendants(column.index, columns, rows);
                let (slot, encoding) = if is_nested {
                    (&mut taxonomy.nested, RankEncoding::NestedLineage)
                } else {
                    (&mut taxonomy.disjoint, RankEncoding::Lineage)
                };
                slot.get_or_insert((column.index, encoding));
            } else if 2 * ranks().count() > rows.len() {
                // A list of species may have a few rows identified only to genus or family.
                let is_nested = has_counts
                    && count_distinct(ranks().map(Rank::id)) > 2
                    && ranks().any(|rank| (rank as u8) < Rank::Class as u8);
                (if is_nested { &mut taxonomy.nested } else { &mut taxonomy.disjoint })
                    .get_or_insert((column.index, RankEncoding::Name));
            }
            let key = to_key(&column.name);
            taxonomy.rank_columns.extend(
                parse_rank_name(key.as_bytes()).filter(|_| key.len() > 2).map(|rank| (rank, column.index)),
            );
        }
        taxonomy
    }

    /// Returns the ranks that can be selected in the rows `body`, from the highest to the lowest.
    pub fn list_ranks<'r>(&self, body: impl Iterator<Item = &'r Row>) -> Vec<Rank> {
        let mut is_present = [false; Rank::ALL.len()];
        let mut mark = |rank: Rank| is_present[rank as usize] = true;
        match self.nested.or(self.disjoint.filter(|_| self.rank_columns.len() < 2)) {
            Some((column, RankEncoding::Lineage)) => body
                .flat_map(|row| split_lineage(row.get_text(column)))
                .filter(|taxon| taxon.is_assigned())
                .filter_map(|taxon| taxon.rank)
                .for_each(mark),
            Some((column, encoding)) => {
                body.filter_map(|row| encoding.parse_rank(row.get_cell(column))).for_each(mark)
            }
            None => self.rank_columns.iter().for_each(|&(rank, _)| mark(rank)),
        }
        Rank::ALL.into_iter().filter(|&rank| is_present[rank as usize]).collect()
    }

    /// Selects `requested`, or in a nested table by default the species or else the lowest rank.
    /// `body` holds the sampled rows, and `is_complete` is whether those are all rows.
    pub fn select<'r>(
        &self,
        body: impl Iterator<Item = &'r Row> + Clone,
        is_complete: bool,
        requested: Option<Rank>,
    ) -> Result<Option<RankSelection>, InputErrorKind> {
        if requested.is_none() && self.nested.is_none() {
            return Ok(None);
        }
        let ranks = self.list_ranks(body.clone());
        // A table that is sorted by rank may not reach the species within its sample.
        let may_have_species =
            ranks.contains(&Rank::Species) || !is_complete && ranks.len() > 1 && self.is_sorted_by_rank(body);
        let rank = requested.or(ranks.last().copied().filter(|_| !may_have_species)).unwrap_or(Rank::Species);
        let rank_column =
            self.rank_columns.iter().find(|(named, _)| *named == rank).filter(|_| self.nested.is_none());
        match (rank_column, self.nested.or(self.disjoint)) {
            (Some(&(_, column)), _) => Ok(Some(RankSelection::Column(column))),
            (None, Some((column, encoding))) if ranks.contains(&rank) || !is_complete => {
                Ok(Some(RankSelection::Filter(RankFilter { rank, column, encoding })))
            }
            _ => Err(InputErrorKind::UnknownName {
                kind: "rank",
                name: rank.id().to_owned(),
                known: ranks.iter().map(|rank| rank.id().to_owned()).collect(),
            }),
        }
    }

    fn is_sorted_by_rank<'r>(&self, body: impl Iterator<Item = &'r Row>) -> bool {
        self.nested.is_some_and(|(column, encoding)| {
            body.filter_map(|row| encoding.parse_rank(row.get_cell(column)))
                .map(|rank| rank as u8)
                .is_sorted()
        })
    }
}

/// Whether some lineages are ancestors of others, and none has a smaller count than a descendant.
fn includes_descendants(lineage_column: usize, columns: &[ColumnProfile], rows: &[&Row]) -> bool {
    let add_counts = |row: &Row| {
        columns
            .iter()
            .filter(|column| column.is_numeric() && !column.has_keyword(|keyword| keyword.is_nominal()))
            .filter_map(|column| row.get_cell(column.index).parse_count().ok())
            .fold(0, u64::saturating_add)
    };
    let totals: hashbrown::HashMap<&[u8], u64> =
        rows.iter().map(|row| (row.get_text(lineage_column).trim_suffix(b";"), add_counts(row))).collect();
    let totals = &totals;
    let mut comparisons = totals
        .iter()
        .flat_map(|(&lineage, total)| {
            split_lineage(lineage)
                .filter(|taxon| taxon.end < lineage.len())
                .filter_map(move |taxon| Some(totals.get(&lineage[..taxon.end])? >= total))
        })
        .peekable();
    comparisons.peek().is_some() && comparisons.all(|is_included| is_included)
}

/// Kaiju names the rank of its table in the last rows: `cannot be assigned to a (non-viral) species`.
pub fn find_kaiju_rank(text: &[u8]) -> Option<Rank> {
    const MARKER: &[u8] = b"(non-viral) ";
    let rest = &text[memchr::memmem::find(text, MARKER)? + MARKER.len()..];
    parse_rank_name(rest.split(|byte| !byte.is_ascii_alphabetic()).next()?)
}
