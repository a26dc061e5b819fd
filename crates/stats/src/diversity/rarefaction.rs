//! Expectations over K, the hypergeometric count of a type seen x times when m of the n individuals or units
//! are drawn without replacement.

use std::sync::LazyLock;

/// Above this mean, P(K = 0) is negligible and a Taylor series gives E[K ln K] to eight digits.
const LARGE_MEAN: f64 = 100.0;
/// Summation stops at this probability, relative to that of the mode.
const NEGLIGIBLE_PROBABILITY: f64 = 1e-13;

/// Lookup table of k ln k. With a mean up to [`LARGE_MEAN`], summation stops before the end of the table.
static K_LN_K: LazyLock<[f64; 256]> = LazyLock::new(|| std::array::from_fn(|k| x_ln_x(k as f64)));

/// Returns `x`·ln `x`, which is 0 at `x` = 0.
pub fn x_ln_x(x: f64) -> f64 {
    x * x.max(f64::MIN_POSITIVE).ln()
}

/// Returns P(K > 0), P(K = 0) and E[K ln K], for integers `x`, `m` ≤ `n`.
///
/// The probabilities are computed outward from the mode by their ratios, and then normalized. Log factorials of
/// billions would lose all precision to cancellation.
pub fn compute_rarefaction_terms(x: f64, m: f64, n: f64) -> [f64; 3] {
    let mean = x * m / n;
    if mean > LARGE_MEAN {
        let variance = mean * (1.0 - x / n) * (n - m) / (n - 1.0);
        let third_moment = variance * (1.0 - 2.0 * x / n) * (n - 2.0 * m) / (n - 2.0);
        let correction = variance / 2.0 - third_moment / (6.0 * mean) + (variance / mean).powi(2) / 4.0;
        return [1.0, 0.0, x_ln_x(mean) + correction / mean];
    }
    let (min_k, max_k) = ((x + m - n).max(0.0), x.min(m));
    let mode = ((x + 1.0) * (m + 1.0) / (n + 2.0)).floor().clamp(min_k, max_k);
    // The ratio is P(K = k + 1)/P(K = k).
    let compute_ratio = |k: f64| (x - k) * (m - k) / ((k + 1.0) * (n - x - m + k + 1.0));
    let (mut present, mut absent, mut k_ln_k_sum, table) = (0.0, 0.0, 0.0, &*K_LN_K);
    let mut add_term = |k: f64, probability: f64| {
        *(if k == 0.0 { &mut absent } else { &mut present }) += probability;
        k_ln_k_sum += probability * table[k as usize];
    };
    add_term(mode, 1.0);
    let (mut k, mut probability) = (mode, 1.0);
    while k > min_k && probability > NEGLIGIBLE_PROBABILITY {
        (k, probability) = (k - 1.0, probability / compute_ratio(k - 1.0));
        add_term(k, probability);
    }
    (k, probability) = (mode, 1.0);
    while k < max_k && probability > NEGLIGIBLE_PROBABILITY * mean.min(1.0) {
        (k, probability) = (k + 1.0, probability * compute_ratio(k));
        add_term(k, probability);
    }
    [present, absent, k_ln_k_sum].map(|sum| sum / (present + absent))
}

/// Returns E[K ln K] − μ ln μ for a Poisson K with `mean` μ. This is one type's contribution to the negative bias
/// of a sample's entropy, multiplied by the sample's size.
pub fn compute_entropy_bias(mean: f64) -> f64 {
    match mean {
        LARGE_MEAN.. => 0.5 + 1.0 / (12.0 * mean),
        // At these sizes the hypergeometric distribution equals its Poisson limit.
        _ => compute_rarefaction_terms(1e40, mean * 1e40, 1e80)[2] - x_ln_x(mean),
    }
}
