//! Reads the bytes of a file, or [`Values`] in memory, into a [`Dataset`] of counted samples.
//!
//! | Stage | Module | Result |
//! | --- | --- | --- |
//! | Decompress, decode and split | `source` | Typed rows, or running text |
//! | Match signatures, and score the other candidates | `detect` | An [`InputSchema`], or a question |
//! | Apply the schema to every row | `parse` | Counts, and a [`RowLedger`] of what was skipped |
//! | Add up the counts | `count` | A [`Dataset`] |
//!
//! Programs use this crate as `unseen_engine::input`.

mod alternative;
mod argument;
mod count;
mod detect;
mod dialect;
mod error;
mod excerpt;
mod input;
mod keywords;
mod ledger;
mod markup;
mod number;
mod options;
mod parse;
mod preset;
mod preview;
mod roles;
mod row;
mod row_reader;
mod schema;
mod sheets;
mod source;
mod syntax;
mod taxonomy;
mod tokenizer;
mod tokenizer_options;
mod warning;

pub use alternative::{Alternative, Totals};
pub use argument::{Argument, OptionName};
pub use count::{
    CountMatrix, Dataset, DatasetBuilder, LookupError, MatrixColumn, Reading, SampleNames, SampleSelection,
    TruncationTest, Vocabulary,
};
pub use dialect::Dialect;
pub use error::{InputError, InputErrorKind};
pub use input::Input;
pub use ledger::{RowLedger, SkipReason, SkippedRows};
pub use markup::Markup;
pub use number::CountError;
pub use options::{Condition, Options, Separator};
pub use preview::{Preview, PreviewRow};
pub use roles::ColumnRole;
pub use schema::{Format, InputSchema, MatrixShape, Orientation, RankFilter, RecordShape, RowFilter, Shape};
pub use sheets::Sheets;
pub use source::{Source, Values};
pub use taxonomy::{Rank, RankEncoding};
pub use tokenizer_options::TokenizerOptions;
pub use warning::ParseWarning;
