//! The maximum a posteriori population under one prior, by Fisher scoring, with a Laplace approximation.

use nalgebra::{Cholesky, DMatrix, DVector, Dyn};
use statrs::function::logistic::logistic;

use super::bins::Bins;
use super::grid::GRID;
use super::prior::{self, Prior, Subpopulation};
use crate::population::compute_poisson_log_likelihood;
use crate::vector::multiply_matrix_vector;

const MAX_ITERATIONS: usize = 60;
/// Scoring stops when the predicted gain in log posterior of the next step is below half of this.
const CONVERGENCE_TOLERANCE: f64 = 1e-3;
/// Added to each bin's expected count, so that one outlying type cannot exclude a population that fits the rest.
const MIN_EXPECTED_COUNT: f64 = 1e-6;
/// Bounds on the log density f. They prevent overflow, and subnormal masses, on which arithmetic is slow.
const LOG_DENSITY_BOUNDS: (f64, f64) = (-200.0, 200.0);
/// Gain in log posterior at which the local correction has weight ½. Fitting noise alone gains less.
const CORRECTION_GAIN_THRESHOLD: f64 = 4.0;
/// Maximum ‖z‖² of the local correction. A larger one fits an infeasible spectrum and is discarded.
const MAX_CORRECTION_SQUARED_NORM: f64 = 1000.0;

/// The posterior mode under one prior, and its uncertainty.
#[derive(Clone, Debug)]
pub struct Fit {
    /// The log posterior odds of the prior.
    pub log_odds: f64,
    /// Γ: the number of types, seen or not, at each rate of the grid.
    pub masses: DVector<f64>,
    /// A matrix F such that FᵀF is the posterior covariance of `masses`.
    covariance_factor: DMatrix<f64>,
}

impl Fit {
    /// Fits `bins` under `prior`. Returns `None` if they are so far apart that the computation fails numerically.
    pub fn new(bins: &Bins, prior: &Prior) -> Option<Self> {
        let mut posterior = Posterior { bins, prior, log_scale: 0.0 };
        let unscaled_counts =
            multiply_matrix_vector(&bins.probabilities, &posterior.evaluate_prior_mean().sum_masses());
        posterior.log_scale = (bins.counts.sum().max(0.5) / unscaled_counts.sum()).ln();

        let (mode, QuadraticApproximation { information, mass_jacobian, .. }) = posterior.find_mode()?;
        let log_odds = prior.log_odds + mode.log_posterior - information.ln_determinant() / 2.0;
        let covariance_factor = information.l().solve_lower_triangular(&mass_jacobian.transpose())?;
        log_odds.is_finite().then(|| Self { log_odds, masses: mode.sum_masses(), covariance_factor })
    }

    /// Refits the masses to `bins` with radial basis functions, and weights that correction by its evidence.
    ///
    /// A smooth population can miss the first rows by more than their noise, and Δ(t) at small t depends on
    /// those rows alone.
    pub fn apply_local_correction(&mut self, bins: &Bins) {
        let posterior = Posterior { bins, prior: &prior::build_rbf_prior(&self.masses), log_scale: 0.0 };
        let solution =
            posterior.find_mode().filter(|(mode, _)| mode.z.norm_squared() < MAX_CORRECTION_SQUARED_NORM);
        if let Some((mode, _)) = solution {
            let gain = mode.log_posterior - posterior.evaluate_prior_mean().log_posterior;
            self.masses = self.masses.lerp(&mode.sum_masses(), logistic(gain - CORRECTION_GAIN_THRESHOLD));
        }
    }

    /// Returns ln Σ `terms`·Γ, where `terms` has one entry for each rate of the grid.
    pub fn compute_log_sum(&self, terms: &DVector<f64>) -> f64 {
        self.masses.dot(terms).ln()
    }

    /// Returns the posterior variance of [`Self::compute_log_sum`], by the delta method.
    pub fn compute_log_sum_variance(&self, terms: &DVector<f64>) -> f64 {
        (multiply_matrix_vector(&self.covariance_factor, terms) / self.masses.dot(terms)).norm_squared()
    }
}

/// The posterior distribution of the prior's standard normal variables z.
struct Posterior<'a> {
    bins: &'a Bins,
    prior: &'a Prior,
    /// Added to f, so that the expected number of types at z = 0 equals the observed number.
    log_scale: f64,
}

/// The model evaluated at one value of z.
struct Iterate {
    z: DVector<f64>,
    /// The masses of each subpopulation of the prior.
    subpopulation_masses: Vec<DVector<f64>>,
    expected_counts: DVector<f64>,
    /// The log posterior density, up to a constant that is the same for all priors.
    log_posterior: f64,
}

impl Iterate {
    fn sum_masses(&self) -> DVector<f64> {
        self.subpopulation_masses.iter().sum()
    }
}

/// The second-order approximation of the log posterior at an [`Iterate`].
struct QuadraticApproximation {
    gradient: DVector<f64>,
    /// The Fisher information plus the prior's precision.
    information: Cholesky<f64, Dyn>,
    /// The derivative of the masses with respect to z.
    mass_jacobian: DMatrix<f64>,
}

impl Posterior<'_> {
    /// Maximizes the posterior by Fisher scoring with a backtracking line search.
    fn find_mode(&self) -> Option<(Iterate, QuadraticApproximation)> {
        let mut current = self.evaluate_prior_mean();
        let mut approximation = self.build_approximation(&current)?;
        for _ in 0..MAX_ITERATIONS {
            let step = approximation.information.solve(&approximation.gradient);
            if step.dot(&approximation.gradient) < CONVERGENCE_TOLERANCE {
                break;
            }
            let next = (0..20)
                .map(|backtracks| self.evaluate_at(&current.z + &step * 0.4_f64.powi(backtracks)))
                .find(|candidate| candidate.log_posterior > current.log_posterior);
            let Some(next) = next else { break };
            approximation = self.build_approximation(&next)?;
            current = next;
        }
        Some((current, approximation))
    }

    fn evaluate_prior_mean(&self) -> Iterate {
        self.evaluate_at(DVector::zeros(self.prior.subpopulations[0].basis.ncols()))
    }

    fn evaluate_at(&self, z: DVector<f64>) -> Iterate {
        let Bins { counts, probabilities, likelihood_weights, .. } = self.bins;
        let compute_mass = |f: f64, width: f64| {
            (f + self.log_scale).clamp(LOG_DENSITY_BOUNDS.0, LOG_DENSITY_BOUNDS.1).exp() * width
        };
        let subpopulation_masses: Vec<_> = self
            .prior
            .subpopulations
            .iter()
            .map(|Subpopulation { mean, basis }| {
                (multiply_matrix_vector(basis, &z) + mean).zip_map(&GRID.widths, compute_mass)
            })
            .collect();
        let expected_counts = multiply_matrix_vector(probabilities, &subpopulation_masses.iter().sum())
            .add_scalar(MIN_EXPECTED_COUNT);
        let log_likelihoods = counts.zip_map(&expected_counts, compute_poisson_log_likelihood);
        let log_posterior = log_likelihoods.dot(likelihood_weights) - z.norm_squared() / 2.0;
        Iterate { z, subpopulation_masses, expected_counts, log_posterior }
    }

    /// Returns `None` if the information matrix is not numerically positive definite.
    fn build_approximation(&self, iterate: &Iterate) -> Option<QuadraticApproximation> {
        let Bins { counts, probabilities, likelihood_weights, .. } = self.bins;
        let Iterate { z, subpopulation_masses, expected_counts, .. } = iterate;
        let mut mass_jacobian = DMatrix::zeros(GRID.rates.len(), z.len());
        for (Subpopulation { basis, .. }, masses) in
            self.prior.subpopulations.iter().zip(subpopulation_masses)
        {
            for (mut column, direction) in mass_jacobian.column_iter_mut().zip(basis.column_iter()) {
                column.cmpy(1.0, &direction, masses, 1.0);
            }
        }
        let inverse_sds =
            likelihood_weights.zip_map(expected_counts, |weight, expected| (weight / expected).sqrt());
        let mut jacobian = probabilities * &mass_jacobian;
        jacobian.column_iter_mut().for_each(|mut column| column.component_mul_assign(&inverse_sds));
        let residuals = (counts - expected_counts).component_mul(&inverse_sds);
        let information = jacobian.tr_mul(&jacobian) + DMatrix::identity(z.len(), z.len());
        Some(QuadraticApproximation {
            gradient: jacobian.tr_mul(&residuals) - z,
            information: information.cholesky()?,
            mass_jacobian,
        })
    }
}
