//! Richness against size, in the columns and the layout of preseq's `lc_extrap`.

use unseen_engine::IntervalEstimate;

const HEADER: &str = "TOTAL_READS\tEXPECTED_DISTINCT\tLOWER_0.95CI\tUPPER_0.95CI\n0\t0\t0\t0\n";

/// Formats each size with its expected richness.
pub fn format_lc_extrap(rows: &[(f64, IntervalEstimate)]) -> String {
    let format_row = |(size, IntervalEstimate { value, low, high }): &(f64, IntervalEstimate)| {
        format!("{size:.1}\t{value:.1}\t{low:.1}\t{high:.1}\n")
    };
    std::iter::once(HEADER.to_owned()).chain(rows.iter().map(format_row)).collect()
}
