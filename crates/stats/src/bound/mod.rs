//! Lower and upper bounds on the expected number of new types (Efron & Thisted 1976, section 7).
//!
//! The bounds are the minimum and the maximum of ∫ e^(−λ)(1 − e^(−λt)) dΓ over all measures Γ ≥ 0 of rates whose
//! expected spectrum η satisfies |η_x − n_x| ≤ γ·√max(n_x, 1) for x ≤ K.

mod bounds;
mod certificate;
mod column_generation;
mod columns;
mod diagnostics;
mod exact_fit;
mod extremal_measure;
mod feasibility;
mod grid;
mod grid_sensitivity;
mod kernel;
mod lu;
mod program;
mod simplex;
mod solution;

pub use bounds::Bounds;
pub(crate) use column_generation::ColumnGeneration;
pub(crate) use columns::Column;
pub(crate) use diagnostics::MAX_SWEEP_TERMS;
pub use diagnostics::{ConeSlice, FeasibilityDiagnostics, MinGamma};
pub use extremal_measure::ExtremalMeasure;
pub use feasibility::{DEFAULT_GAMMA, DEFAULT_TERMS, Feasibility};
pub use grid_sensitivity::{GridBounds, GridSensitivity};
pub use kernel::Kernel;
pub(crate) use program::Objective;
