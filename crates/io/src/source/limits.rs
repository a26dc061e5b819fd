//! The limits on the size of what a source holds in memory.

/// The maximum length of a line, which is far above that of a matrix row or of a list of counts.
pub const MAX_LINE_BYTES: usize = 64 << 20;
pub const MAX_COLUMNS: usize = 1_000_000;
/// The number of values of a workbook or of JSON that may be in memory at once.
pub const MAX_VALUES: usize = 25_000_000;
