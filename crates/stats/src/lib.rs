//! Unseen's numerics: spectra, estimators, bounds and the analyses built on them.
//!
//! Programs use this crate through `unseen_engine`, which re-exports it and adds the readers.

mod analysis;
mod blocks;
pub mod bound;
mod check;
mod choice;
pub mod compare;
pub mod diversity;
pub mod estimate;
mod example;
mod forecast;
mod interval;
mod list;
mod model;
mod nnls;
mod notation;
mod order;
pub mod plan;
pub mod population;
pub mod qp;
pub mod rate;
mod sample;
mod settings;
mod solve;
mod spectrum;
pub mod thin;
mod vector;

pub use analysis::{
    Analysis, DataDiagnostic, JointFrequencyTable, LpBounds, Method, ModelFit, Models, Outcome, Parameters,
    Point, QpRegularizationPath, Report, Series, UndefinedReason, compute_anscombe_residual,
};
pub use blocks::{Blocks, Burstiness};
pub use check::{Check, Fold, FoldSkipReason, Step};
pub use choice::choose;
pub use estimate::{Estimate, LogScaledFloat};
pub use example::Example;
pub use forecast::Prediction;
pub use interval::{IntervalEstimate, sort_by_value};
pub use list::{AmountList, CommaList, SingleValue};
pub use model::{Discrete, NegativeBinomial};
pub use order::{Order, PrefixSample, SequenceSummary};
pub use sample::{EntityKind, Sample};
pub use settings::{
    Effort, Gamma, MinFrequency, Mu, PositiveNumber, SamplingModel, Seed, SettingError, Settings, Size,
    TermCount,
};
pub use spectrum::{CensoredTail, Spectrum, SpectrumError};
