//! Turns bytes or values into running text or typed rows: decompresses, decodes, and opens workbooks and JSON.

mod content;
mod data_markup;
#[cfg_attr(target_arch = "wasm32", path = "decode_js.rs")]
mod decode;
#[cfg(feature = "archives")]
mod gzip;
mod limits;
mod markup;
mod markup_reader;
mod nested;
mod open;
mod peek;
mod stream;
mod table;
pub mod text;
mod unsupported;
mod values;
#[cfg(feature = "archives")]
mod workbook;
mod wrappers;

pub use content::{Content, OpenedSource};
pub use limits::MAX_LINE_BYTES;
pub use open::Source;
pub use peek::PeekableSource;
pub use table::TypedTable;
pub use values::Values;
