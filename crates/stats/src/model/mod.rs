//! Parametric and discrete models of the measure Γ of rates, fitted by maximum likelihood.

mod discrete;
mod negative_binomial;

pub use discrete::Discrete;
pub use negative_binomial::NegativeBinomial;

/// The default K, which is Efron and Thisted's choice for Fisher's model.
pub const DEFAULT_TERMS: usize = 40;
