//! Summary statistics of a sample, and their extrapolation by the formulas of Chao et al. (2014).

use statrs::function::gamma::digamma;

use super::interval::LinearStatistics;
use super::rarefaction::x_ln_x;
use super::rows::WeightedRows;
use crate::Spectrum;
use crate::estimate::chao;

/// Step in ln u of the trapezoid rule in [`compute_unseen_entropy`]. It gives eight significant digits.
const QUADRATURE_STEP: f64 = 0.5;

/// The statistics of the sample, or of one resample.
#[derive(Clone, Copy, Debug)]
pub struct SampleStatistics {
    /// The size n.
    size: f64,
    /// U = Σ x·n_x.
    pub occurrences: f64,
    /// n_1, which can be negative in a resample.
    pub singletons: f64,
    pub types: f64,
    /// ln q1 at size n.
    pub entropy: f64,
    /// 1/q2 of the population.
    asymptotic_concentration: f64,
    /// The number of unseen types, by Chao1 or Chao2.
    unseen_types: f64,
    /// ln A, where A is the probability that an unseen type is absent from one more individual or unit.
    log_miss_probability: f64,
    /// ln q1 of the population.
    pub asymptotic_entropy: f64,
    /// The logarithm of the factor by which one more individual or unit shrinks the gap from q1 to its asymptote.
    log_gap_ratio: f64,
}

/// Returns x + x(x−1)·ln(1 − 1/x), the term of a type with count `x` in the entropy increase from size n − 1 to n.
fn compute_entropy_increase_term(x: f64) -> f64 {
    match x {
        ..=1.0 => 1.0,
        1e4.. => 0.5 + 1.0 / (6.0 * x),
        _ => x + x * (x - 1.0) * (-1.0 / x).ln_1p(),
    }
}

impl SampleStatistics {
    /// Returns the terms that a type with count `x`, in a sample of size `n`, adds to the sums of [`Self::new`].
    pub fn compute_terms(x: f64, n: f64) -> [f64; 8] {
        let [singleton, doubleton] = [1.0, 2.0].map(|count| f64::from(x == count));
        let entropy_increase = compute_entropy_increase_term(x);
        [
            x,
            1.0,
            singleton,
            doubleton,
            x * (x - 1.0),
            x_ln_x(x),
            entropy_increase,
            x * (digamma(n) - digamma(x)),
        ]
    }

    /// Sums [`Self::compute_terms`] over the `rows` of `spectrum`. This needs no fit.
    pub fn compute_sums(spectrum: &Spectrum, rows: &WeightedRows) -> [f64; 8] {
        let mut sums = rows.sum_terms(|x| Self::compute_terms(x, spectrum.size() as f64));
        // The exact total avoids the rounding error in the weights of a censored tail.
        sums[0] = spectrum.individuals() as f64;
        sums
    }

    /// Computes the statistics of a sample of size `n` from the `sums` of [`Self::compute_terms`] over its types.
    pub fn new(sums: [f64; 8], n: f64) -> Self {
        let [occurrences, types, singletons, doubletons, pairs, x_ln_x_sum, increase_sum, harmonic_sum] =
            sums;
        let occurrences = occurrences.max(1.0);
        let (n_1, n_2) = (singletons.max(0.0), if doubletons < 0.5 { 0.0 } else { doubletons.max(1.0) });
        let unseen_types = chao::estimate_unseen_types(n, n_1, n_2);
        let entropy = occurrences.ln() - x_ln_x_sum / occurrences;
        let unseen_sum = n_1 * compute_unseen_entropy(n, n_1, n_2);
        let asymptotic_entropy =
            ((harmonic_sum + unseen_sum) / occurrences + (occurrences / n).ln()).max(entropy);
        // Both differences in q1 are relative to its value at n.
        let gap = (asymptotic_entropy - entropy).exp_m1();
        let last_increase =
            -(-(increase_sum / occurrences - compute_entropy_increase_term(n) / n) / (n - 1.0)).exp_m1();
        Self {
            size: n,
            occurrences,
            singletons,
            types,
            entropy,
            asymptotic_concentration: pairs * n / ((n - 1.0) * occurrences * occurrences),
            unseen_types,
            log_miss_probability: if unseen_types > 0.0 {
                -(n_1 / (n * unseen_types)).ln_1p()
            } else {
                -f64::MAX.sqrt()
            },
            asymptotic_entropy,
            log_gap_ratio: -(last_increase.max(0.0) / gap.max(1e-200)).ln_1p(),
        }
    }

    /// Computes the statistics of `spectrum`.
    pub fn from_spectrum(spectrum: &Spectrum) -> Self {
        Self::new(Self::compute_sums(spectrum, &WeightedRows::new(spectrum)), spectrum.size() as f64)
    }

    /// Returns the coverage deficit at size n.
    pub fn compute_deficit(&self) -> f64 {
        self.singletons.max(0.0) / self.occurrences * self.log_miss_probability.exp()
    }

    /// Returns 1/q2 at size `m`, which may be infinite.
    pub fn compute_concentration(&self, m: f64) -> f64 {
        self.size / (self.occurrences * m) + (1.0 - 1.0 / m) * self.asymptotic_concentration
    }

    /// Extrapolates the statistics to a size `m` ≥ n.
    pub fn extrapolate_to(&self, m: f64) -> LinearStatistics {
        let further_size = m - self.size;
        let detected_fraction = -(further_size * self.log_miss_probability).exp_m1();
        let closed_gap_fraction = -(further_size * self.log_gap_ratio).exp_m1();
        [
            self.compute_deficit() * (further_size * self.log_miss_probability).exp(),
            self.types + self.unseen_types * detected_fraction,
            self.entropy + ((self.asymptotic_entropy - self.entropy).exp_m1() * closed_gap_fraction).ln_1p(),
            self.compute_concentration(m),
        ]
    }
}

/// Returns Σ_(r≥n) (1−B)^(r−n+1) / r, the term per singleton that the unseen types add to the entropy. It is
/// computed as (1−B)·∫ e^(−nu) / (1 − (1−B)e^(−u)) du, by the trapezoid rule in ln u.
fn compute_unseen_entropy(n: f64, n_1: f64, n_2: f64) -> f64 {
    let b = match n_2 {
        0.0 => 2.0 / ((n - 1.0) * (n_1 - 1.0).max(0.0) + 2.0),
        _ => 2.0 * n_2 / ((n - 1.0) * n_1 + 2.0 * n_2),
    };
    let (min_u, ratio) = (1e-8 * b.min(1.0 / n), (-QUADRATURE_STEP).exp());
    let nodes = std::iter::successors(Some(25.0 / n), |u| Some(u * ratio)).take_while(|&u| u > min_u);
    (1.0 - b)
        * QUADRATURE_STEP
        * nodes.map(|u| u * (-n * u).exp() / (b - (1.0 - b) * (-u).exp_m1())).sum::<f64>()
}
