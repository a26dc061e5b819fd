//! What the page can request about a loaded dataset.

use serde::{Deserialize, Serialize};
use unseen_engine::input::Format;
use unseen_engine::{Grouping, Naming, Query, Settings};

/// What a result depends on, beside its dataset and its query.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct QueryContext {
    pub settings: Settings,
    pub naming: Naming,
}

/// An engine query, or the input from which the worker builds one.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum PageQuery {
    Run(Query, Grouping),
    /// [`Query::Compare`] for a new sample that has yet to be read. `format` overrides detection.
    CompareInput {
        input: NewSampleInput,
        format: Option<Format>,
    },
}

impl From<Query> for PageQuery {
    /// Applies `query` to the pooled sample.
    fn from(query: Query) -> Self {
        Self::Run(query, Grouping::Pooled)
    }
}

/// The unparsed new sample of a comparison.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum NewSampleInput {
    Text(String),
    /// The file in [`Attachments::new_sample`](crate::Attachments::new_sample). Each file has a different `id`.
    File {
        id: u32,
        encoding: Option<String>,
    },
}

/// A file of the Export menu.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum ExportFormat {
    JsonReport,
    MethodsParagraph,
    /// The table of preseq's `lc_extrap`.
    Extrapolation,
}

/// A file to render from the results of the queries that are on screen.
#[derive(Serialize, Deserialize)]
pub struct Export {
    pub format: ExportFormat,
    /// The query of the answer.
    pub answer: PageQuery,
    /// The queries of the open view. The file omits those that fail.
    pub view: Vec<PageQuery>,
    /// The forecast of each separate sample, if there are several.
    pub each_sample: Option<PageQuery>,
    /// The number of samples in the data, which can exceed those of `each_sample`.
    pub sample_count: usize,
    /// The index of the sample with which the others are compared.
    pub baseline_index: usize,
}
