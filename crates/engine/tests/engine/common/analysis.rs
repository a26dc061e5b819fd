//! Helpers that build samples and evaluate one method on them.

use unseen_engine::{Analysis, Effort, EntityKind, Method, Outcome, Prediction, Sample, Settings, Spectrum};

/// Builds an unordered sample from `counts`, which lists n_1, n_2, ….
pub fn build_sample(counts: &[u64]) -> Sample {
    build_sample_from_rows((1..).zip(counts.iter().copied()))
}

/// Builds an unordered sample from `rows`, whose items are (x, n_x).
pub fn build_sample_from_rows(rows: impl IntoIterator<Item = (u64, u64)>) -> Sample {
    Sample::unordered(Spectrum::complete(rows).unwrap(), EntityKind::Types)
}

/// Returns the analysis of `sample` with the default settings.
pub fn analyze_sample(sample: Sample) -> Analysis {
    Analysis::new(sample, Settings::default())
}

/// Returns the outcome of `method` at effort `t`.
pub fn compute_outcome(analysis: &Analysis, method: Method, t: f64) -> Outcome {
    analysis.at(Effort::new(t).unwrap(), &[method]).get_outcome(method).unwrap()
}

/// Returns the prediction of [`Method::Forecast`] at effort `t`.
pub fn compute_forecast(analysis: &Analysis, t: f64) -> Prediction {
    analysis.at(Effort::new(t).unwrap(), &[Method::Forecast]).prediction().unwrap()
}

/// Returns the sample of spiders on girdled hemlock plots (Sackett et al. 2011).
pub fn build_spider_sample() -> Sample {
    build_sample_from_rows([
        (1, 12),
        (2, 4),
        (4, 1),
        (6, 2),
        (8, 1),
        (9, 1),
        (15, 2),
        (17, 1),
        (22, 1),
        (46, 1),
    ])
}
