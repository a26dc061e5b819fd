//! Taxonomic ranks, and lineages such as `k__Bacteria|p__Firmicutes`.

use serde::{Deserialize, Serialize};
use unseen_stats::choice;

use crate::row::Cell;

choice! {
    /// A taxonomic rank. [`Rank::ALL`] runs from the highest to the lowest.
    Rank {
        /// The domain or superkingdom, with the prefix `d__`.
        Domain = "domain",
        /// The kingdom, with the prefix `k__`.
        Kingdom = "kingdom",
        /// The phylum, with the prefix `p__`.
        Phylum = "phylum",
        /// The class, with the prefix `c__`.
        Class = "class",
        /// The order, with the prefix `o__`.
        Order = "order",
        /// The family, with the prefix `f__`.
        Family = "family",
        /// The genus, with the prefix `g__`.
        Genus = "genus",
        /// The species, with the prefix `s__`.
        Species = "species",
        /// The strain, with the prefix `t__` or Kraken's code `S1`.
        Strain = "strain",
    }
}

/// The ranks of a lineage without prefixes, by depth.
const RANKS_BY_DEPTH: [Rank; 8] = [
    Rank::Domain,
    Rank::Phylum,
    Rank::Class,
    Rank::Order,
    Rank::Family,
    Rank::Genus,
    Rank::Species,
    Rank::Strain,
];

/// How a column states the rank of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RankEncoding {
    /// A rank's name or Kraken code. Rows of other ranks are skipped.
    Name,
    /// A depth from 1, as in mothur's `tax.summary`. Rows of other depths are skipped.
    Depth,
    /// Lineages, of which each includes the counts of its descendants. Rows of other ranks are skipped.
    NestedLineage,
    /// Lineages with disjoint counts. Each is truncated at the rank, and becomes the row's label.
    Lineage,
}

impl RankEncoding {
    /// Returns the rank of `cell`, which for a lineage is that of its last taxon.
    pub(crate) fn parse_rank(self, cell: Cell) -> Option<Rank> {
        match self {
            Self::Name => parse_rank_name(cell.as_text()),
            Self::Depth => {
                RANKS_BY_DEPTH.get(usize::try_from(cell.parse_count().ok()?).ok()?.checked_sub(1)?).copied()
            }
            Self::NestedLineage | Self::Lineage => split_lineage(cell.as_text()).last()?.rank,
        }
    }
}

/// Parses a rank's name in any letter case, or Kraken's code for it.
pub fn parse_rank_name(name: &[u8]) -> Option<Rank> {
    match name {
        b"S1" => Some(Rank::Strain),
        [code] if code.is_ascii_uppercase() => parse_rank_code(code.to_ascii_lowercase()),
        _ if name.eq_ignore_ascii_case(b"superkingdom") => Some(Rank::Domain),
        _ => Rank::ALL.into_iter().find(|rank| name.eq_ignore_ascii_case(rank.id().as_bytes())),
    }
}

fn parse_rank_code(code: u8) -> Option<Rank> {
    b"dkpcofgst".iter().position(|&known| known == code).map(|index| Rank::ALL[index])
}

/// One element of a lineage.
pub struct Taxon<'a> {
    pub rank: Option<Rank>,
    /// The name without its rank prefix.
    name: &'a [u8],
    /// The offset in the lineage just past this taxon.
    pub end: usize,
}

impl Taxon<'_> {
    /// Whether the taxon has a name, and not a placeholder.
    pub fn is_assigned(&self) -> bool {
        let placeholders = ["", "_", "__", "na", "other", "unknown", "unassigned", "unclassified"];
        !placeholders.iter().any(|placeholder| self.name.eq_ignore_ascii_case(placeholder.as_bytes()))
    }
}

pub fn is_lineage_separator(byte: &u8) -> bool {
    matches!(byte, b'|' | b';')
}

/// Whether `text` starts with a rank prefix such as `k__`.
pub fn has_rank_prefix(text: &[u8]) -> bool {
    matches!(text, [code, b'_', b'_', ..] if parse_rank_code(*code).is_some())
}

pub fn split_lineage(lineage: &[u8]) -> impl Iterator<Item = Taxon<'_>> {
    let mut start = 0;
    lineage.trim_suffix(b";").split(is_lineage_separator).enumerate().map(move |(depth, element)| {
        let end = start + element.len();
        start = end + 1;
        let (rank, name) = match element.trim_ascii() {
            [code, b'_', b'_', name @ ..] => (parse_rank_code(*code), name),
            name => (RANKS_BY_DEPTH.get(depth).copied(), name),
        };
        Taxon { rank, name, end }
    })
}

/// Returns `lineage` down to `rank`, or `None` if it is not assigned at that rank.
pub fn truncate_lineage(lineage: &[u8], rank: Rank) -> Option<&[u8]> {
    let taxon = split_lineage(lineage).find(|taxon| taxon.rank == Some(rank))?;
    taxon.is_assigned().then(|| &lineage[..taxon.end])
}
