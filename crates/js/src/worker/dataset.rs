//! Runs the page's queries on the loaded session.

use crate::protocol::{NewSampleInput, PageQuery, QueryContext, QueryOutcome};
use unseen_engine::input::Source;
use unseen_engine::{Error, Grouping, Query, QueryResult, Session, Settings};
use unseen_render::error::describe_error;
use wasm_bindgen::UnwrapThrowExt;
use web_sys::Blob;

use super::blob::open_blob;

/// What the worker keeps between requests.
#[derive(Default)]
pub struct Dataset {
    session: Session,
    /// The last [`PageQuery::CompareInput`] and the query built from it, so that new settings do not read it again.
    last_comparison: Option<(PageQuery, Query)>,
}

impl Dataset {
    pub fn new(session: Session) -> Self {
        Self { session, last_comparison: None }
    }

    /// Calls [`Self::run_query`] on each of `queries`.
    pub fn run_batch(
        &mut self,
        queries: &[PageQuery],
        context: &QueryContext,
        new_sample: Option<&Blob>,
    ) -> Vec<QueryOutcome> {
        queries.iter().map(|query| self.run_query(query, context, new_sample)).collect()
    }

    /// Runs `query`. `new_sample` is the file that it refers to, if any.
    pub fn run_query(
        &mut self,
        query: &PageQuery,
        context: &QueryContext,
        new_sample: Option<&Blob>,
    ) -> QueryOutcome {
        self.session.set_naming(context.naming.clone());
        self.run_in_session(query, context.settings, new_sample).map_err(|error| describe_error(&error))
    }

    fn run_in_session(
        &mut self,
        query: &PageQuery,
        settings: Settings,
        new_sample: Option<&Blob>,
    ) -> Result<QueryResult, Error> {
        let (query, grouping) = match (query, &mut self.last_comparison) {
            (PageQuery::Run(query, grouping), _) => (query, *grouping),
            (_, Some((last_query, comparison))) if last_query == query => (&*comparison, Grouping::Pooled),
            (PageQuery::CompareInput { input, format }, last_comparison) => {
                let (source, encoding) = match input {
                    NewSampleInput::Text(text) => (Source::Stream(Box::new(text.as_bytes())), None),
                    NewSampleInput::File { encoding, .. } => {
                        (open_blob(new_sample.unwrap_throw().clone(), &|_| {}), encoding.clone())
                    }
                };
                let comparison =
                    Query::Compare(Box::new(self.session.read_new_sample(source, *format, encoding)?));
                (&last_comparison.insert((query.clone(), comparison)).1, Grouping::Pooled)
            }
        };
        self.session.run(query, settings, grouping)
    }
}
