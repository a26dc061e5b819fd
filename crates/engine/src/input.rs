//! Reads files into samples.
//!
//! [`read`] gives one sample from one input. For several inputs or samples, use a [`Loader`](crate::Loader).

use std::io::Read;

pub use unseen_io::*;

use unseen_stats::Spectrum;
use unseen_stats::bound::{self, Feasibility, Kernel};

/// Reads a whole input, with its samples pooled unless `options.sample` selects one.
///
/// ```
/// use unseen_engine::input::{self, Format, Options};
///
/// let reading = input::read("species,north,south\noak,5,2\nash,0,1\n".as_bytes(), &Options::default())?;
/// assert_eq!(reading.schema.format, Format::Matrix);
/// assert_eq!(reading.sample.spectrum.rows(), [(1, 1), (7, 1)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the input is damaged, invalid or ambiguous, exceeds a limit, or does not fit `options`.
pub fn read(stream: impl Read, options: &Options) -> Result<Reading, InputError> {
    read_opened(Input::open(stream, options), options.sample.as_deref())
}

/// Reads the sample `name` of an opened input, or without a name all of its samples pooled.
///
/// # Errors
///
/// As [`read`].
pub fn read_opened(mut input: Input, name: Option<&str>) -> Result<Reading, InputError> {
    let mut builder = create_builder(SampleSelection::from_name(name), 1);
    input.count_into(&mut builder, "")?;
    builder.finish().pooled
}

/// Returns a builder for the dataset of `input_count` inputs.
pub fn create_builder(selection: SampleSelection, input_count: usize) -> DatasetBuilder {
    DatasetBuilder::new(selection, input_count, is_truncated)
}

/// Whether a listed spectrum stops where that of no population would.
fn is_truncated(spectrum: &Spectrum) -> bool {
    let (rows, last) = (spectrum.rows(), spectrum.max_frequency());
    if last < bound::DEFAULT_TERMS as u64 {
        let is_feasible = |terms| {
            Feasibility::new(&spectrum.collect_first_counts(terms), Kernel::Counts)
                .map(|fit| fit.is_feasible_at(bound::DEFAULT_GAMMA))
        };
        // The last row always fits, so the LP says little about a very short table.
        let only_falls = rows.len() as u64 == last && last > 1 && rows.is_sorted_by(|a, b| a.1 >= b.1);
        return (rows.len() >= 4 || only_falls)
            && is_feasible(bound::DEFAULT_TERMS) == Some(false)
            && is_feasible(last as usize) == Some(true);
    }
    // The number of types beyond the table, if its last rows kept falling at their rate or slightly faster.
    let [earlier, latest] = [last - 5, last - 2].map(|from| spectrum.count_types_in(from..from + 3) as f64);
    let beyond = latest * latest / ((earlier - latest).max(0.0) + (earlier + latest).sqrt());
    let is_gapless = last - rows[0].0 + 1 == rows.len() as u64;
    let stays_full = rows.len() >= 20 && rows.iter().rev().take(3).all(|&(_, type_count)| type_count >= 3);
    (earlier > 0.0 && beyond >= 10.0) || (is_gapless && stays_full)
}
