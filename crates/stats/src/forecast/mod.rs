//! The headline estimate: smooth populations fitted under several priors and averaged by their evidence.
//!
//! Γ is the measure of rates over all types, seen or not, and Δ(t) = ∫ e^(−λ)(1 − e^(−λt)) dΓ is the
//! expected number of new types. The *bend* at t is ln(t·Δ′(0)/Δ(t)), the log ratio of the curve's tangent
//! at 0 to the curve. `docs/forecast.md` describes the model.

mod bins;
mod drift;
mod fit;
mod functionals;
mod grid;
mod mixture;
mod prior;

use nalgebra::DVector;

pub use mixture::Prediction;

use crate::population::Atom;
use crate::{Blocks, Spectrum};
use bins::Bins;
use drift::Drift;
use fit::Fit;
use grid::GRID;
use mixture::LogNormalComponent;

/// Maximum effort t in any search for a target.
pub const HORIZON: f64 = 1000.0;
/// Fits whose posterior odds against the best fit are at most this have no visible effect and are dropped.
const NEGLIGIBLE_ODDS: f64 = 1e-6;
/// Standard deviation of ln Δ, per unit of bend, that accounts for misspecification of the priors.
const MODEL_ERROR_SD: f64 = 0.06;
/// The bend that contributes to the error is capped at this value plus ln(Δ(t)/Δ(1)). The bend of a
/// saturated curve keeps growing with t, but its error does not.
const BASE_BEND_CAP: f64 = 1.0;
/// Cap on the standard deviation of a mixture component. Above it the Laplace approximation is uninformative.
const MAX_COMPONENT_SD: f64 = 2.0;

/// A Bayesian model average of smooth populations, which predicts the number of new types.
#[derive(Clone, Debug)]
pub struct Forecast {
    members: Vec<EnsembleMember>,
    /// Number of individuals in the sample. Each further individual adds at most one type, so Δ(t) is at most
    /// t times this.
    individuals: f64,
    drift: Drift,
    /// Pairs (t, lower limit of the prediction interval) in increasing t, which keep that limit monotone.
    lower_limits: Vec<(f64, f64)>,
}

#[derive(Clone, Debug)]
struct EnsembleMember {
    /// Posterior probability of the member's prior. The weights of all members sum to 1.
    weight: f64,
    fit: Fit,
    /// ln Δ′(0).
    log_initial_slope: f64,
    /// ln Δ(1).
    log_new_at_one: f64,
}

impl EnsembleMember {
    /// Builds the mixture component for ln Σ `terms`·Γ. Its variance is that of the fit plus `extra_variance`.
    fn build_component(&self, mean: f64, terms: &DVector<f64>, extra_variance: f64) -> LogNormalComponent {
        LogNormalComponent {
            weight: self.weight,
            mean,
            sd: (self.fit.compute_log_sum_variance(terms) + extra_variance).sqrt().min(MAX_COMPONENT_SD),
        }
    }
}

/// Returns, for each rate of the grid, the probability that a type is first seen by effort `t`, divided by `t`.
fn compute_yield_terms(t: f64) -> DVector<f64> {
    let detection_per_effort = |rate: f64| if t < 1e-100 { rate } else { -(-rate * t).exp_m1() / t };
    GRID.rates.zip_map(&GRID.unseen_probabilities, |rate, unseen| unseen * detection_per_effort(rate))
}

impl Forecast {
    /// Fits the forecast for further independent draws from the population of `spectrum`.
    pub fn fit_iid(spectrum: &Spectrum) -> Self {
        Self::fit_ensemble(&Bins::from_spectrum(spectrum), spectrum, Drift::default())
    }

    /// Fits the forecast for the continuation of the sequence that `spectrum` and `blocks` summarize.
    pub fn fit_sequential(spectrum: &Spectrum, blocks: &Blocks) -> Self {
        Self::fit_ensemble(&Bins::from_block_counts(&blocks.counts), spectrum, Drift::new(blocks))
    }

    fn fit_ensemble(bins: &Bins, spectrum: &Spectrum, drift: Drift) -> Self {
        let priors = prior::build_priors(bins.typical_log_rate);
        let mut fits: Vec<Fit> = priors.iter().filter_map(|prior| Fit::new(bins, prior)).collect();
        let max_log_odds = fits.iter().map(|fit| fit.log_odds).fold(f64::NEG_INFINITY, f64::max);
        let compute_odds = |fit: &Fit| (fit.log_odds - max_log_odds).exp();
        fits.retain(|fit| compute_odds(fit) > NEGLIGIBLE_ODDS);
        let total_odds: f64 = fits.iter().map(compute_odds).sum();

        let correction_bins = bins.with_full_weight_on_first_rows();
        let [yields_at_zero, yields_at_one] = [0.0, 1.0].map(compute_yield_terms);
        let build_member = |mut fit: Fit| {
            fit.apply_local_correction(&correction_bins);
            EnsembleMember {
                weight: compute_odds(&fit) / total_odds,
                log_initial_slope: fit.compute_log_sum(&yields_at_zero),
                log_new_at_one: fit.compute_log_sum(&yields_at_one),
                fit,
            }
        };
        let members = fits.into_iter().map(build_member).collect();
        let mut forecast =
            Self { members, individuals: spectrum.individuals() as f64, drift, lower_limits: vec![] };
        let quarter_decades = (0..20).map(|step| 10_f64.powf(f64::from(step) / 4.0));
        forecast.lower_limits = quarter_decades.map(|t| (t, forecast.predict_new_types(t).low)).collect();
        forecast
    }

    /// Predicts the number of new types at a finite effort `t`.
    ///
    /// The point estimate is a weighted geometric mean of the fits' curves and of their tangents at 0. All of
    /// those are increasing and concave in `t`, so it is too.
    pub fn predict_new_types(&self, t: f64) -> Prediction {
        if t == 0.0 {
            return Prediction::default();
        }
        let prediction = Prediction::from_mixture(&self.build_mixture(t), t * self.individuals);
        // The number of types never decreases, so a lower limit at a smaller effort also holds at `t`.
        let earlier_limits = self.lower_limits.iter().take_while(|&&(effort, _)| effort < t);
        Prediction { low: earlier_limits.map(|&(_, low)| low).fold(prediction.low, f64::max), ..prediction }
    }

    /// Returns the weighted mean of the fitted populations, with one atom for each rate of the grid.
    pub fn compute_population(&self) -> Vec<Atom> {
        let average_mass =
            |index: usize| self.members.iter().map(|member| member.weight * member.fit.masses[index]).sum();
        GRID.rates
            .iter()
            .enumerate()
            .map(|(index, &rate)| Atom { rate, types: average_mass(index) })
            .collect()
    }

    /// Converts a `population` from [`Self::compute_population`] to pairs (λ, types per unit of ln λ).
    pub fn compute_density(population: &[Atom]) -> Vec<(f64, f64)> {
        population.iter().zip(&GRID.widths).map(|(atom, width)| (atom.rate, atom.types / width)).collect()
    }

    /// Builds the normal mixture for ln Δ(`t`), where `t` > 0.
    fn build_mixture(&self, t: f64) -> Vec<LogNormalComponent> {
        let yields = compute_yield_terms(t);
        let build_component = |member: &EnsembleMember| {
            let (mean, extra_variance) = self.estimate_log_new_types(member, t, &yields);
            member.build_component(mean, &yields, extra_variance)
        };
        self.members.iter().map(build_component).collect()
    }

    /// Returns the drift-adjusted ln Δ(`t`) of `member`, and the variance that model error and drift add to
    /// that of its fit. `yields` is the result of [`compute_yield_terms`] at `t`.
    fn estimate_log_new_types(&self, member: &EnsembleMember, t: f64, yields: &DVector<f64>) -> (f64, f64) {
        let log_yield = member.fit.compute_log_sum(yields);
        let (log_new, bend) = (log_yield + t.ln(), member.log_initial_slope - log_yield);
        let mean = log_new + self.drift.compute_tangent_weight() * bend;
        let capped_bend = bend.min(BASE_BEND_CAP + (mean - member.log_new_at_one).max(0.0));
        (mean, (MODEL_ERROR_SD * capped_bend).powi(2) + self.drift.compute_variance(t, capped_bend))
    }
}
