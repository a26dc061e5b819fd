//! Estimates how many new types more data would show.
//!
//! The page, the command and the npm package all take one path: a [`Loader`] reads inputs into a [`Session`], and
//! [`Session::run`] turns a [`Query`] into a [`QueryResult`].
//!
//! ```
//! use unseen_engine::input::{Options, Source};
//! use unseen_engine::{Effort, EstimateDetail, Grouping, Loader, Method, Query, Settings};
//!
//! let table = "species,north,south\noak,5,2\nash,1,1\nelm,1,0\n";
//! let mut loader = Loader::new(Options::default(), 1, Grouping::PerSample);
//! loader.add_input("trees", Source::Stream(Box::new(table.as_bytes())))?;
//! let session = loader.finish();
//!
//! let (efforts, methods) = (vec![Effort::ONE], vec![Method::GoodToulmin]);
//! let query = Query::Estimate { efforts, methods, detail: EstimateDetail::None };
//! let result = session.run(&query, Settings::default(), Grouping::PerSample)?;
//!
//! let north = &result.per_sample[0];
//! assert_eq!(north.name, "north");
//! assert_eq!(north.report.points[0].estimate(Method::GoodToulmin).map(|estimate| estimate.new), Some(3.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A program that has one sample can also use its [`Analysis`] directly.
//!
//! ```
//! use unseen_engine::{Analysis, Effort, Method, Settings, input};
//!
//! let counts = "the 5\nof 2\ncat 1\ndog 1\nelk 1\n";
//! let reading = input::read(counts.as_bytes(), &input::Options::default())?;
//! let analysis = Analysis::new(reading.sample, Settings::default());
//!
//! // n_1 − n_2 + n_5 new words, if the text were twice as long.
//! let point = analysis.at(Effort::new(1.0)?, &[Method::GoodToulmin]);
//! assert_eq!(point.estimate(Method::GoodToulmin).map(|estimate| estimate.new), Some(3.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Start at |
//! | --- | --- |
//! | Read a file | [`input::read`] |
//! | Give counts directly | [`Spectrum::complete`] |
//! | Forecast and bound | [`Analysis::at`] |
//! | Find the effort for a target | [`Analysis::plan`] |
//! | Measure diversity | [`Analysis::diversity`] |
//! | Test the methods on the data | [`Check::new`] |
//!
//! The default feature `archives` reads xlsx and gzip.
//!
//! Notation: n_x types were seen exactly x times, and t is the further effort as a multiple of the
//! effort so far.

mod diversity_comparison;
mod error;
mod evaluate;
mod extrapolation;
pub mod input;
mod loader;
mod naming;
mod query;
mod result;
mod sample_slot;
mod session;

pub use diversity_comparison::{ComparisonEntry, DiversityComparison};
pub use error::{Error, OptionChange, Suggestion};
pub use extrapolation::round_step;
pub use loader::{InputSummary, Loader};
pub use naming::Naming;
pub use query::{
    CHART_METHODS, DiversityOptions, EffortUnits, EstimateDetail, Grouping, MatchedSample, Query, list_levels,
};
pub use result::{AnalysisResult, MultiSampleResult, QueryResult, SampleResult};
pub use session::{NamedSample, Session};
pub use unseen_stats::diversity::AccumulationCurve;
pub use unseen_stats::*;
