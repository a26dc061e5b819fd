//! The analysis of one sample: its cached fits, and the results that are computed from them.

mod data_diagnostics;
mod evaluation;
mod joint_frequencies;
mod lp_solver;
mod models;
mod report;
mod solver_diagnostics;
mod state;

pub use joint_frequencies::JointFrequencyTable;
pub use models::{ModelFit, Models, compute_anscombe_residual};
pub use report::{
    DataDiagnostic, LpBounds, Method, Outcome, Parameters, Point, Report, Series, UndefinedReason,
};
pub use solver_diagnostics::QpRegularizationPath;
pub use state::Analysis;
