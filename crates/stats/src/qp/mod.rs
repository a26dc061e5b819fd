//! An interval estimate from a quadratic program (Strategy 3), which penalizes misfit instead of constraining it.
//!
//! Each endpoint is Δ(t) for the Γ that minimizes ±Δ(t) + μ·Σ (η_x − n_x)² / (2·max(n_x, 1)).

mod program;
mod tuning;

pub use program::{QpInterval, QuadraticProgram};
pub(crate) use tuning::{MU_MULTIPLIERS, Tuner, compute_mu_scale};
pub use tuning::{Tuning, TuningTrial};
