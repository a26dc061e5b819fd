//! The discrete model: the nonparametric maximum-likelihood estimate of Γ, which consists of a few atoms.
//!
//! The Poisson likelihood covers n_1 … n_K and, if it is known, the number of types with a frequency above K.

use nalgebra::{DMatrix, DVector};
use serde::{Deserialize, Serialize};
use statrs::function::gamma::gamma_lr;

use crate::Parameters;
use crate::nnls::solve_nnls;
use crate::population::{
    Atom, compute_discovery_probability, compute_poisson_log_likelihood, compute_poisson_pmf,
    integrate_over_atoms, merge_close_atoms,
};

/// The distance between adjacent grid rates, as measured by [`compute_rate_distance`].
const GRID_STEP: f64 = 0.1;
const MAX_ITERATIONS: usize = 40;
/// Fisher scoring stops when no step increases the log-likelihood by more than this value.
const CONVERGENCE_TOLERANCE: f64 = 1e-4;
/// The offset added to every expected count, which keeps the weight of an empty row finite.
const MIN_EXPECTED_COUNT: f64 = 1e-3;

/// A fitted discrete measure of rates.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Discrete {
    /// The atoms, sorted by rate.
    pub atoms: Vec<Atom>,
    /// The lower bound that the fit imposes on the rates.
    pub min_rate: f64,
    /// The number K of fitted rows.
    pub terms: usize,
}

impl Discrete {
    /// Fits the model to `counts` n_1 … n_K and to `tail_types`, the number of types with a frequency above K.
    pub(crate) fn fit(counts: &[f64], tail_types: Option<f64>) -> Self {
        let (terms, min_rate) = (counts.len(), compute_min_rate(counts));
        let rates = build_rate_grid(min_rate, terms as f64);
        let observed = DVector::from_vec(counts.iter().copied().chain(tail_types).collect());
        let probabilities = DMatrix::from_fn(observed.len(), rates.len(), |row, column| match row + 1 {
            x if x > terms => gamma_lr(x as f64, rates[column]),
            x => compute_poisson_pmf(x, rates[column]),
        });
        let types = maximize_likelihood(&probabilities, &observed);
        let support = rates.iter().zip(&types).filter(|(_, types)| **types > 1e-6);
        let atoms = support.map(|(&rate, &types)| Atom { rate, types });
        Self {
            atoms: merge_close_atoms(atoms, |low, high| compute_rate_distance(low, high) < 1.5 * GRID_STEP),
            min_rate,
            terms,
        }
    }

    /// Returns a summary of the fit.
    pub fn to_parameters(&self) -> Parameters {
        Parameters::Discrete { atoms: self.atoms.len(), min_rate: self.min_rate, terms: self.terms }
    }

    /// Computes Δ(t) at any effort `t`, including ∞.
    pub fn predict_new_types(&self, t: f64) -> f64 {
        integrate_over_atoms(&self.atoms, |rate| compute_discovery_probability(rate, t))
    }
}

/// Computes the lower bound on the rates, without which an atom converges to λ = 0.
///
/// If all singletons had this rate, they would add one standard deviation to n_2, so the data cannot distinguish it
/// from any lower rate.
fn compute_min_rate(counts: &[f64]) -> f64 {
    (2.0 * counts.get(1).unwrap_or(&1.0).max(1.0).sqrt() / counts[0]).min(1.0)
}

/// Approximates the statistical distance between the count distributions of the close rates `low` and `high`.
fn compute_rate_distance(low: f64, high: f64) -> f64 {
    (high / low).ln() * (0.5 + low.sqrt())
}

/// Builds the grid from `min_rate` to a rate whose types nearly all have a frequency above K = `terms`.
fn build_rate_grid(min_rate: f64, terms: f64) -> Vec<f64> {
    let max_rate = terms + 4.0 * terms.sqrt() + 4.0;
    let compute_next_rate =
        |&rate: &f64| (rate < max_rate).then(|| rate * (GRID_STEP / (0.5 + rate.sqrt())).exp());
    std::iter::successors(Some(min_rate), compute_next_rate).collect()
}

/// Computes the number of types at each grid rate by Fisher scoring. Each iteration solves a weighted non-negative
/// least-squares problem, and halves the step until the likelihood increases.
fn maximize_likelihood(probabilities: &DMatrix<f64>, observed: &DVector<f64>) -> DVector<f64> {
    let compute_expected = |types: &DVector<f64>| (probabilities * types).add_scalar(MIN_EXPECTED_COUNT);
    let evaluate_likelihood = |types: &DVector<f64>| {
        observed.zip_map(&compute_expected(types), compute_poisson_log_likelihood).sum()
    };
    let solve_weighted = |variances: DVector<f64>| {
        let weights = variances.map(|variance| variance.sqrt().recip());
        let mut weighted = probabilities.clone();
        weighted.column_iter_mut().for_each(|mut column| column.component_mul_assign(&weights));
        solve_nnls(&weighted, &observed.add_scalar(-MIN_EXPECTED_COUNT).component_mul(&weights))
    };

    let mut types = solve_weighted(observed.add_scalar(1.0));
    for _ in 0..MAX_ITERATIONS {
        let (current_likelihood, target) =
            (evaluate_likelihood(&types), solve_weighted(compute_expected(&types)));
        let mut candidates = (0..12).map(|halvings| types.lerp(&target, 0.5_f64.powi(halvings)));
        let Some(improved) = candidates
            .find(|candidate| evaluate_likelihood(candidate) > current_likelihood + CONVERGENCE_TOLERANCE)
        else {
            break;
        };
        types = improved;
    }
    types
}
