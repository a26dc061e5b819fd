//! The prior distributions of a population.
//!
//! Each prior makes f(u), the log density of types in u = ln λ, linear in standard normal variables z.
//! The first variable is the intercept of f, which has a diffuse prior. `docs/accuracy.md` describes how
//! the constants were chosen.

use std::sync::LazyLock;

use nalgebra::{DMatrix, DVector};

use super::grid::GRID;

const INTERCEPT_SD: f64 = 30.0;

/// The values of u at which the exponent α = −f′ is specified. α is linear between them and constant outside.
const KNOTS: [f64; 15] =
    [-16.0, -10.0, -7.0, -5.0, -3.5, -2.3, -1.3, -0.5, 0.3, 1.1, 2.0, 3.0, 4.2, 5.6, 7.5];
/// Mean of α at λ = 1.
const EXPONENT_MEAN: f64 = 0.35;
/// Standard deviation of a constant added to α.
const EXPONENT_SD: f64 = 0.55;
/// Mean of dα/du for λ < 1.
const RARE_EXPONENT_TREND: f64 = 0.072;
/// Mean of dα/du for λ > 1.
const COMMON_EXPONENT_TREND: f64 = 0.11;
/// Standard deviation of a constant added to dα/du.
const EXPONENT_TREND_SD: f64 = 0.022;
/// Standard deviation at λ = 1 of the Matérn process that is added to α.
const MATERN_SD: f64 = 0.4;
/// Length scale of that process in u.
const MATERN_LENGTH_SCALE: f64 = 1.8;
/// Derivative in u of the log standard deviation of that process, for λ < 1.
const RARE_MATERN_SD_TREND: f64 = 0.25;
/// Derivative in u of the log standard deviation of that process, for λ > 1.
const COMMON_MATERN_SD_TREND: f64 = 0.43;
/// Factor by which [`MATERN_SD`] is multiplied from one power-law prior to the next.
const MATERN_SD_RATIO: f64 = 1.8;
/// Factor by which [`MATERN_LENGTH_SCALE`] is multiplied from one power-law prior to the next.
const MATERN_LENGTH_SCALE_RATIO: f64 = 0.7;

/// Log prior odds of a log-normal prior against a power-law prior.
const LOG_NORMAL_LOG_ODDS: f64 = -3.0;
/// Relative standard deviation of a group's curvature.
const CURVATURE_SD: f64 = 0.3;
/// Distance in u between the centers of a pair of groups.
const PAIR_SEPARATION: f64 = 1.3;
/// Standard deviation of the log ratio of the sizes of a pair of groups.
const PAIR_SIZE_SD: f64 = 2.0;

/// Standard deviation of the amplitude of each Gaussian radial basis function (RBF) that is added to f.
const RBF_SD: f64 = 0.6;
/// Width and spacing of the RBFs in u.
const RBF_WIDTH: f64 = 0.5;
const FIRST_RBF_CENTER: f64 = -3.0;
const RBF_COUNT: usize = 12;

static POWER_LAW_PRIORS: LazyLock<[Prior; 3]> = LazyLock::new(|| [-1, 0, 1].map(build_power_law_prior));
static RBF_BASIS: LazyLock<DMatrix<f64>> = LazyLock::new(build_rbf_basis);

/// An additive component of the population, with f = `mean` + `basis`·z on the grid.
#[derive(Clone)]
pub struct Subpopulation {
    pub mean: DVector<f64>,
    pub basis: DMatrix<f64>,
}

/// A prior under which the population is a sum of subpopulations that depend on the same vector z.
#[derive(Clone)]
pub struct Prior {
    pub subpopulations: Vec<Subpopulation>,
    /// The log prior odds against a power-law prior.
    pub log_odds: f64,
}

/// Builds all priors of the ensemble. The log-normal ones are located at `center`, ln λ of a typical type.
pub fn build_priors(center: f64) -> Vec<Prior> {
    let build_single =
        |curvature, center_sd| build_log_normal_prior(&[Group { center, center_sd, curvature }]);
    let build_pair = |common_curvature, rare_curvature| {
        let pair = [(center, common_curvature), (center - PAIR_SEPARATION, rare_curvature)];
        build_log_normal_prior(&pair.map(|(center, curvature)| Group { center, center_sd: 1.0, curvature }))
    };
    let log_normal_priors = [
        build_single(80.0, 1.0),
        build_single(3.0, 2.0),
        build_single(0.6, 3.0),
        build_pair(4.0, 2.0),
        build_pair(16.0, 16.0),
    ];
    POWER_LAW_PRIORS.iter().cloned().chain(log_normal_priors).collect()
}

/// Builds a prior of local perturbations of `masses`, at the rates that determine the first rows.
pub fn build_rbf_prior(masses: &DVector<f64>) -> Prior {
    let mean = masses.zip_map(&GRID.widths, |mass, width| (mass / width).ln());
    Prior { subpopulations: vec![Subpopulation { mean, basis: RBF_BASIS.clone() }], log_odds: 0.0 }
}

fn build_rbf_basis() -> DMatrix<f64> {
    DMatrix::from_fn(GRID.rates.len(), RBF_COUNT, |rate_index, rbf_index| {
        let distance = (GRID.log_rates[rate_index] - FIRST_RBF_CENTER) / RBF_WIDTH - rbf_index as f64;
        RBF_SD * (-(distance * distance / 2.0).min(100.0)).exp()
    })
}

/// Builds a prior for rates that span many orders of magnitude: a power law whose exponent α is a slow trend
/// in u plus a Matérn 3/2 process. A higher `roughness` gives that process more variance and a shorter scale.
fn build_power_law_prior(roughness: i32) -> Prior {
    let knots = DVector::from(KNOTS.to_vec());
    let mean_exponents =
        knots.map(|u| EXPONENT_MEAN + RARE_EXPONENT_TREND * u.min(0.0) + COMMON_EXPONENT_TREND * u.max(0.0));
    let standard_deviations = knots.map(|u| {
        MATERN_SD
            * MATERN_SD_RATIO.powi(roughness)
            * (RARE_MATERN_SD_TREND * u.clamp(-5.0, 0.0) + COMMON_MATERN_SD_TREND * u.max(0.0)).exp()
    });
    let length_scale = MATERN_LENGTH_SCALE * MATERN_LENGTH_SCALE_RATIO.powi(roughness);
    let covariance = DMatrix::from_fn(KNOTS.len(), KNOTS.len(), |i, j| {
        let distance = 3_f64.sqrt() * (knots[i] - knots[j]).abs() / length_scale;
        let correlation = (1.0 + distance) * (-distance).exp();
        EXPONENT_SD.powi(2)
            + EXPONENT_TREND_SD.powi(2) * knots[i] * knots[j]
            + standard_deviations[i] * standard_deviations[j] * correlation
    });
    let factor = covariance.cholesky().expect("a Matérn covariance is positive definite").unpack();
    let integration = build_integration_matrix();
    let subpopulation = Subpopulation {
        mean: &integration * mean_exponents,
        basis: (integration * factor).insert_column(0, INTERCEPT_SD),
    };
    Prior { subpopulations: vec![subpopulation], log_odds: 0.0 }
}

/// Builds the matrix that maps α at the knots to f = −∫ α du on the grid, with f = 0 at λ = 1.
fn build_integration_matrix() -> DMatrix<f64> {
    let (u, last_knot) = (&GRID.log_rates, KNOTS.len() - 1);
    let mut matrix = DMatrix::zeros(u.len(), KNOTS.len());
    for index in 1..u.len() {
        let midpoint = u[index].midpoint(u[index - 1]).clamp(KNOTS[0], KNOTS[last_knot]);
        let upper_knot = KNOTS.partition_point(|&knot| knot < midpoint).max(1);
        let fraction = (midpoint - KNOTS[upper_knot - 1]) / (KNOTS[upper_knot] - KNOTS[upper_knot - 1]);
        let mut row = matrix.row(index - 1).into_owned();
        row[upper_knot - 1] -= (1.0 - fraction) * (u[index] - u[index - 1]);
        row[upper_knot] -= fraction * (u[index] - u[index - 1]);
        matrix.set_row(index, &row);
    }
    let origin_row = matrix.row(u.iamin()).into_owned();
    matrix.row_iter_mut().for_each(|mut row| row -= &origin_row);
    matrix
}

/// Types with log-normal rates: f = −`curvature`·(u − `center`)²/2, up to a constant.
#[derive(Clone, Copy)]
struct Group {
    center: f64,
    center_sd: f64,
    curvature: f64,
}

/// Builds a prior with three variables for each of `groups`: its size, center and curvature. The size
/// variable of the first group is the intercept of all groups.
fn build_log_normal_prior(groups: &[Group]) -> Prior {
    let build_subpopulation = |(index, group): (usize, &Group)| {
        let distances = GRID.log_rates.add_scalar(-group.center);
        let mean = distances.map(|distance| -group.curvature * distance * distance / 2.0);
        let mut basis = DMatrix::zeros(mean.len(), 3 * groups.len());
        basis.column_mut(3 * index).fill(PAIR_SIZE_SD);
        basis.column_mut(0).fill(INTERCEPT_SD);
        basis.set_column(3 * index + 1, &(distances * group.curvature * group.center_sd));
        basis.set_column(3 * index + 2, &(&mean * CURVATURE_SD));
        Subpopulation { mean, basis }
    };
    Prior {
        subpopulations: groups.iter().enumerate().map(build_subpopulation).collect(),
        log_odds: LOG_NORMAL_LOG_ODDS,
    }
}
