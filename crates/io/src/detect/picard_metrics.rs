//! Reads the metrics rows of Picard's MarkDuplicates.

use crate::InputErrorKind;
use crate::row::Row;

pub const NO_HISTOGRAM: InputErrorKind = InputErrorKind::Unsupported {
    description: "a file of Picard metrics with no histogram of duplicate sets",
    advice: "Run a recent MarkDuplicates, whose metrics end in a table with an all_sets column.",
};

/// The sums of the metrics rows, of which there is one for each library.
#[derive(Clone, Copy)]
pub struct DuplicationMetrics {
    pub library_count: usize,
    unpaired_reads: u64,
    pub read_pairs: u64,
    pub optical_duplicates: u64,
}

pub fn find_metrics(rows: &[&Row]) -> Option<DuplicationMetrics> {
    let index = rows.iter().take(50).position(|row| row.get_text(0) == b"LIBRARY")?;
    let header = rows[index];
    let find = |name: &str| header.iter_cells().position(|cell| cell.as_text() == name.as_bytes());
    let pairs = find("READ_PAIRS_EXAMINED")?;
    // The last metric can be empty.
    let libraries = rows[index + 1..].iter().take_while(|row| {
        row.measure_width() + 1 >= header.measure_width() && row.get_cell(pairs).is_number()
    });
    let sum = |column: Option<usize>| {
        libraries
            .clone()
            .filter_map(|row| row.get_cell(column?).parse_count().ok())
            .fold(0, u64::saturating_add)
    };
    Some(DuplicationMetrics {
        library_count: libraries.clone().count(),
        unpaired_reads: sum(find("UNPAIRED_READS_EXAMINED")),
        read_pairs: sum(Some(pairs)),
        optical_duplicates: sum(find("READ_PAIR_OPTICAL_DUPLICATES")),
    })
}

impl DuplicationMetrics {
    pub fn explain_missing_histogram(self) -> InputErrorKind {
        if self.read_pairs > 0 || self.unpaired_reads == 0 {
            return NO_HISTOGRAM;
        }
        InputErrorKind::Unsupported {
            description: "a Picard file of single-end reads, whose histogram counts only read pairs",
            advice: "Give the histogram of the unpaired reads from preseq.",
        }
    }
}
