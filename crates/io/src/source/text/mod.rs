//! Splits lines of text into rows.

mod line_ends;
pub mod printout;
mod reader;
mod split;

pub use line_ends::normalize_line_ends;
#[cfg(feature = "archives")]
pub use reader::is_comment;
pub use reader::{is_ruler, open_rows, read_all_rows};
pub use split::{LABEL_PREFIX, split_items};
