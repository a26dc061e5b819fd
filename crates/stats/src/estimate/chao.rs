//! Chao1 extrapolation (Chao et al. 2014), the method of iNEXT.
//!
//! For N individuals it assumes f = (N−1)/N · n_1²/(2n_2) unseen types of equal rate. If n_2 = 0, n_1(n_1−1)/2
//! replaces n_1²/(2n_2). Each further individual misses a given unseen type with probability N·f/(N·f + n_1).
//! If N is the number of sampling units, the estimator is Chao2.

use super::Estimate;
use crate::Spectrum;

/// Estimates the number f of unseen types from N = `size`, n_1 = `singletons` and n_2 = `doubletons`.
pub fn estimate_unseen_types(size: f64, singletons: f64, doubletons: f64) -> f64 {
    let ratio =
        if doubletons > 0.0 { singletons * singletons / doubletons } else { singletons * (singletons - 1.0) };
    ((size - 1.0) / size * ratio / 2.0).max(0.0)
}

/// Estimates the new types at any effort `t`, including ∞. The standard deviation is computed by the delta method.
pub fn estimate_new_types(spectrum: &Spectrum, t: f64) -> Estimate {
    const RELATIVE_STEP: f64 = 1e-5;
    let size = spectrum.size() as f64;
    let predict = |singletons: f64, doubletons: f64| match estimate_unseen_types(size, singletons, doubletons)
    {
        ..=0.0 => 0.0,
        f => f * -(-t * size * (singletons / (size * f)).ln_1p()).exp_m1(),
    };
    let [singletons, doubletons] = [1, 2].map(|x| spectrum.get_count(x) as f64);
    let value = predict(singletons, doubletons);
    let compute_sd_component =
        |perturbed: f64, count: f64| (perturbed - value) / (RELATIVE_STEP * count.max(1.0).sqrt());
    let sd = compute_sd_component(predict(singletons * (1.0 + RELATIVE_STEP), doubletons), singletons)
        .hypot(compute_sd_component(predict(singletons, doubletons * (1.0 + RELATIVE_STEP)), doubletons));
    Estimate { new: value, sd, terms: 2 }
}
