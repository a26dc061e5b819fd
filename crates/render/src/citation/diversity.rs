//! The sentences about coverage, Hill numbers, richness and their comparison across samples.

use unseen_engine::diversity::{Diversity, Estimator, RESAMPLE_COUNT, RichnessEstimator, Standardization};
use unseen_engine::{AnalysisResult, EntityKind, Method, MultiSampleResult, QueryResult};

use super::estimates::{MethodUsage, join_items};
use crate::messages::describe_level;
use crate::number::{format_count, format_digits, format_number};

/// More levels than this are a curve, and are not listed.
const MAX_LISTED_LEVELS: usize = 5;

/// Describes all diversity analyses in `results`, and adds the methods that they depend on to `usage`.
pub fn describe_diversity(
    results: &[&QueryResult],
    entity_kind: EntityKind,
    usage: &mut MethodUsage,
) -> Vec<String> {
    let (mut estimator, mut is_rarefied, mut is_extrapolated) = (None, false, false);
    let (mut richness, mut levels, mut comparisons) = (vec![], vec![], vec![]);
    let mut record_size = |size: f64, observed_size: f64| {
        is_rarefied |= size < observed_size;
        is_extrapolated |= size > observed_size;
    };
    let mut sampling_models = vec![];
    for result in results {
        for sample in &result.per_sample {
            let Some(AnalysisResult::Diversity(Ok(diversity))) = &sample.analysis else { continue };
            estimator = Some(diversity.estimator);
            sampling_models.push(sample.report.sampling_model);
            diversity
                .points
                .iter()
                .flatten()
                .for_each(|point| record_size(point.size, diversity.observed.size));
            richness.extend(&diversity.richness);
            levels.extend(describe_levels(diversity).filter(|_| result.across_samples.is_none()));
        }
        let Some(across_samples) = &result.across_samples else { continue };
        for entry in across_samples.comparisons.iter().flat_map(|comparison| &comparison.entries) {
            entry.diversity.iter().for_each(|point| record_size(point.size, entry.size as f64));
            richness.extend(&entry.richness);
        }
        comparisons.extend(describe_comparisons(across_samples, entity_kind));
    }
    if estimator.is_none() && comparisons.is_empty() {
        return vec![];
    }
    if estimator == Some(Estimator::Forecast) {
        for sampling_model in sampling_models {
            // The asymptote of q0 is the LP's lower bound.
            usage.insert(Method::Lp, sampling_model);
            if is_extrapolated {
                usage.insert(Method::Forecast, sampling_model);
            }
        }
    }

    let extrapolation = match estimator {
        Some(Estimator::Forecast) => {
            "extrapolated with the forecast, whose uncertainty is in their intervals"
        }
        Some(Estimator::Chao) => {
            "extrapolated by the same authors’ formulas, with intervals widened to take in those of a fitted Poisson mixture"
        }
        None => "extrapolated",
    };
    let derivation = match (is_rarefied, is_extrapolated) {
        (true, true) => format!("rarefied exactly, and {extrapolation}"),
        (true, false) => "rarefied exactly".to_owned(),
        (false, true) => extrapolation.to_owned(),
        (false, false) => "estimated for the observed data".to_owned(),
    };
    let mut sentences = vec![format!(
        "Sample coverage (Chao & Jost 2012) and Hill numbers (Chao et al. 2014) were {derivation}."
    )];
    sentences.extend(levels.pop());
    sentences.push(format!(
        "The 95% intervals come from {RESAMPLE_COUNT} parametric bootstrap resamples of the frequency counts."
    ));
    let defined = richness.iter().filter(|(_, estimate)| estimate.is_ok());
    let names: Vec<String> =
        defined.map(|&(estimator, _)| cite_richness_estimator(estimator).to_owned()).collect();
    sentences.extend(join_items(&names).map(|names| {
        format!(
            "Lower bounds on richness were estimated by {names}, with log-normal 95% intervals (Chao 1987)."
        )
    }));
    sentences.extend(comparisons.pop());
    sentences
}

fn cite_richness_estimator(estimator: RichnessEstimator) -> &'static str {
    match estimator {
        RichnessEstimator::Chao1 | RichnessEstimator::Chao1Corrected => "Chao1 (Chao 1984)",
        RichnessEstimator::Chao2 | RichnessEstimator::Chao2Corrected => "Chao2 (Chao 1987)",
        RichnessEstimator::IChao1 => "iChao1 (Chiu et al. 2014)",
        RichnessEstimator::IChao2 => "iChao2 (Chiu et al. 2014)",
        RichnessEstimator::Ace => "ACE with a cut-off of 10 (Chao & Lee 1992)",
        RichnessEstimator::Ice => "ICE with a cut-off of 10 (Lee & Chao 1994)",
        RichnessEstimator::Jackknife1 | RichnessEstimator::Jackknife2 => {
            "the jackknife (Burnham & Overton 1979)"
        }
    }
}

/// States the levels at which `diversity` is defined. Returns `None` for a curve.
fn describe_levels(diversity: &Diversity) -> Option<String> {
    (diversity.points.len() <= MAX_LISTED_LEVELS).then_some(())?;
    let levels = diversity.points.iter().flatten().map(|point| match diversity.standardization {
        Standardization::Size => format_number(point.size),
        Standardization::Coverage => format!("{}%", format_digits(100.0 * point.coverage.value, 6)),
    });
    let levels = join_items(&levels.collect::<Vec<_>>())?;
    Some(format!("They were evaluated at a {} of {levels}.", diversity.standardization.id()))
}

/// States the levels at which at least two samples are comparable. Returns `None` if there is no such level.
fn describe_comparisons(
    MultiSampleResult { comparisons, baseline }: &MultiSampleResult,
    entity_kind: EntityKind,
) -> Option<String> {
    let mut levels = vec![];
    for comparison in comparisons {
        let (comparable_count, total_count) =
            (comparison.iter_comparable().count(), comparison.entries.len());
        let mut level = describe_level(comparison.level, entity_kind, comparison.is_incidence);
        if comparable_count < total_count {
            level += &format!(
                " ({} of {})",
                format_count(comparable_count as u64),
                format_count(total_count as u64)
            );
        }
        levels.extend((comparable_count > 1).then_some(level));
    }
    let baseline_clause = baseline.map(|index| format!(" with “{}”", comparisons[0].entries[index].name));
    Some(format!(
        "Samples were compared{} at {}, with intervals on their differences recovered from their own (Zou & Donner 2008) and not adjusted for multiple comparisons.",
        baseline_clause.unwrap_or_default(),
        join_items(&levels)?
    ))
}
