//! Encodes and decodes permalinks, such as `#v=1&t=10&gamma=1&d=…`. `docs/links.md` specifies the format.
//!
//! Links are persistent data: every link that an earlier version encoded must still decode.

mod codec;
mod data;
mod error;
mod field;
mod fragment;
mod payload;
mod view;
mod view_options;

pub use data::{LinkData, ViewData};
pub use error::LinkError;
pub use fragment::Link;
pub use view::{LessonStep, View};
pub use view_options::ViewOptions;
