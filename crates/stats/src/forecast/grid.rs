//! The grid of rates on which a population is discretized.

use std::sync::LazyLock;

use nalgebra::DVector;

/// Spacing of u = ln λ in the uniform part of the grid.
const STEP: f64 = 0.25;
/// Below this value of u the kernels are powers of λ, so the spacing can grow.
const STRETCH_THRESHOLD: f64 = -2.0;
/// Coefficient of the quadratic term that stretches the grid below [`STRETCH_THRESHOLD`].
const STRETCH_COEFFICIENT: f64 = 0.12;
/// The grid runs from λ = e⁻³⁶, too rare to repeat in the largest sample, to λ = 1,800, above the last bin.
const STEP_INDICES: std::ops::Range<i32> = -61..30;

/// The grid points and the quantities that depend only on them.
pub struct Grid {
    /// u = ln λ, in increasing order.
    pub log_rates: DVector<f64>,
    pub rates: DVector<f64>,
    /// e^(−λ), the probability that a type is absent from the sample.
    pub unseen_probabilities: DVector<f64>,
    /// The width in u of each point's cell.
    pub widths: DVector<f64>,
}

/// The grid that all fits use.
pub static GRID: LazyLock<Grid> = LazyLock::new(|| {
    let uniform =
        DVector::from_iterator(STEP_INDICES.len(), STEP_INDICES.map(|index| (f64::from(index) + 0.5) * STEP));
    let offsets = uniform.map(|v| (STRETCH_THRESHOLD - v).max(0.0));
    let log_rates = uniform.zip_map(&offsets, |v, offset| v - STRETCH_COEFFICIENT * offset * offset);
    let rates = log_rates.map(f64::exp);
    Grid {
        unseen_probabilities: rates.map(|rate| (-rate).exp()),
        rates,
        widths: offsets.map(|offset| STEP * (1.0 + 2.0 * STRETCH_COEFFICIENT * offset)),
        log_rates,
    }
});
