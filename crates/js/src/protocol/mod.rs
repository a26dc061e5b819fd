//! The messages between the page and its worker.
//!
//! The worker first posts [`Reply::Ready`], and then answers each [`Request`] in order. A result holds thousands of
//! numbers, which cross faster as bytes than as objects, so messages are encoded with postcard.

mod message;
mod query;
mod summary;

pub use message::{Attachments, DatasetSource, QueryOutcome, Reply, Request};
pub use query::{Export, ExportFormat, NewSampleInput, PageQuery, QueryContext};
pub use summary::{LoadError, LoadSummary};

/// The maximum number of separate samples that the page analyses. Each needs a fit of its own.
pub const MAX_SEPARATE_SAMPLES: usize = 100;
