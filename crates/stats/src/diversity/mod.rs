//! Coverage and Hill numbers at any sample size, richness estimators, and standardization across samples.
//!
//! n is the sample's size, in individuals or sampling units, and m is another size. The Hill numbers of order
//! 0, 1 and 2 are q0, the richness; q1, the exponential of Shannon's entropy; and q2, the inverse of
//! Simpson's concentration. The coverage *deficit* is 1 − coverage. `docs/diversity.md` gives the formulas.

mod accumulation;
mod bootstrap;
mod cache;
mod curve;
mod interval;
mod options;
mod queries;
mod rarefaction;
mod results;
mod richness;
mod rows;
mod standardize;
mod statistics;

pub use accumulation::AccumulationCurve;
pub(crate) use accumulation::is_text;
pub use bootstrap::RESAMPLE_COUNT;
pub(crate) use cache::BootstrapCache;
pub(crate) use curve::DiversityCurve;
pub use options::{Estimator, Level, Standardization};
pub use results::{Diversity, HillNumbers};
pub use richness::{RichnessEstimate, RichnessEstimator};
pub use standardize::{StandardizedDiversity, choose_common_level, estimate_coverage};
