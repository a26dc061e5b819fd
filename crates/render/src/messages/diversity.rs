//! Describes coverage, Hill numbers, richness estimates and their comparison across samples.

use unseen_engine::diversity::{Diversity, Estimator, Level, RichnessEstimator, Standardization};
use unseen_engine::{DiversityComparison, EntityKind, Sample, SamplingModel, sort_by_value};

use super::outcome::describe_undefined_reason;
use super::sample::{describe_unknown_size, get_size_unit_names};
use super::terminology::get_terminology;
use crate::number::{self, format_number, format_percent_estimate};

/// The display names of the Hill numbers (effective numbers of types), indexed by the order q.
pub const HILL_NUMBER_NAMES: [&str; 3] = ["Richness q0", "Shannon diversity q1", "Simpson diversity q2"];

/// The display name of the Shannon entropy.
pub const ENTROPY_NAME: &str = "Shannon entropy, in nats";

/// The footnote that identifies richness estimates as lower bounds.
pub const RICHNESS_FOOTNOTE: &str = "Each of these estimates a floor on the total, and its 95% interval is for that floor. Any number of kinds may be too rare to leave a trace, so the true total can lie above them all.";

/// The footnote that explains the confidence intervals of differences between samples.
pub const DIFFERENCES_FOOTNOTE: &str = "Each figure and difference has a 95% interval, for independent samples. A difference is clear if its interval leaves out 0. Among equal populations, about one in twenty does by chance.";

/// Returns the display name of a richness estimator.
pub fn get_richness_estimator_name(estimator: RichnessEstimator) -> &'static str {
    match estimator {
        RichnessEstimator::Chao1 => "Chao1 (classic)",
        RichnessEstimator::Chao1Corrected => "Chao1 (bias-corrected)",
        RichnessEstimator::IChao1 => "iChao1",
        RichnessEstimator::Ace => "ACE",
        RichnessEstimator::Chao2 => "Chao2 (classic)",
        RichnessEstimator::Chao2Corrected => "Chao2 (bias-corrected)",
        RichnessEstimator::IChao2 => "iChao2",
        RichnessEstimator::Ice => "ICE",
        RichnessEstimator::Jackknife1 => "First-order jackknife",
        RichnessEstimator::Jackknife2 => "Second-order jackknife",
    }
}

/// Returns the display name of an estimator that extrapolates diversity.
pub fn get_estimator_name(estimator: Estimator) -> &'static str {
    match estimator {
        Estimator::Forecast => "the forecast",
        Estimator::Chao => "Chao’s formulas (iNEXT)",
    }
}

/// Returns how estimates at `size` are derived from a sample of `observed_size`: by rarefaction, observation
/// or extrapolation.
pub fn get_derivation_name(size: f64, observed_size: f64) -> &'static str {
    match size - observed_size {
        0.0 => "observation",
        ..0.0 => "rarefaction",
        _ => "extrapolation",
    }
}

/// States and explains the coverage of `sample`.
pub fn describe_coverage(diversity: &Diversity, sample: &Sample) -> String {
    let terminology = get_terminology(sample.entity_kind);
    let individual_plural =
        if sample.spectrum.units().is_some() { "occurrences" } else { terminology.individual_names[1] };
    format!(
        "The sample’s coverage is {}: the {} that it holds make up that share of all {individual_plural}.",
        format_percent_estimate(diversity.observed.coverage),
        terminology.type_names[1]
    )
}

/// Returns the footnotes that explain the Hill numbers, their intervals and any undefined level.
pub fn list_diversity_footnotes(
    diversity: &Diversity,
    sample: &Sample,
    sampling_model: SamplingModel,
) -> Vec<String> {
    let terminology = get_terminology(sample.entity_kind);
    let type_plural = terminology.type_names[1];
    let hill_number_note = match diversity.observed.orders[1] {
        Some(_) => format!(
            "q0, q1 and q2 are Hill numbers, or effective numbers of {type_plural}: q0 counts them all, q1 \
             about the common ones, and q2 the dominant ones. Entropy is ln q1, and is not a number of \
             {type_plural}."
        ),
        None => format!(
            "There is no q1, q2 or entropy: they depend on the commonest {type_plural}, whose counts the \
             table leaves out."
        ),
    };
    let extrapolation_clause = match (diversity.estimator, sampling_model) {
        (Estimator::Forecast, SamplingModel::Iid) => {
            "follow the forecast. For the total it gives only the LP’s floor".to_owned()
        }
        (Estimator::Forecast, SamplingModel::Sequential) => {
            format!(
                "follow the forecast, q0 and coverage if {}. For the total it gives only the LP’s floor",
                terminology.sequential_clause
            )
        }
        (Estimator::Chao, _) => {
            "are iNEXT’s. These run low, so their intervals take in the forecast’s too".to_owned()
        }
    };
    let interval_note = format!(
        "Brackets hold 95% intervals for what samples of that {} show on average. Past the sample, the \
         figures {extrapolation_clause}.",
        diversity.standardization.id()
    );
    let first_error = diversity.points.iter().find_map(|point| point.err());
    let undefined_note =
        first_error.map(|reason| format!("A level was left out. {}", describe_undefined_reason(reason)));
    [hill_number_note, interval_note]
        .into_iter()
        .chain(undefined_note)
        .chain(describe_unknown_size(sample))
        .collect()
}

/// Returns [`RICHNESS_FOOTNOTE`], followed by the reason for each undefined richness estimate.
pub fn list_richness_footnotes(diversity: &Diversity) -> Vec<String> {
    let errors = diversity
        .richness
        .iter()
        .filter_map(|&(estimator, estimate)| Some((get_richness_estimator_name(estimator), estimate.err()?)));
    [RICHNESS_FOOTNOTE.to_owned()]
        .into_iter()
        .chain(errors.map(|(name, reason)| format!("{name}: {}", describe_undefined_reason(reason))))
        .collect()
}

/// Describes a standardization level, as in `a coverage of 95%` or `500 individuals`.
pub fn describe_level(level: Level, entity_kind: EntityKind, is_incidence: bool) -> String {
    match level.standardization() {
        Standardization::Size => {
            format!("{} {}", format_number(level.value()), get_size_unit_names(entity_kind, is_incidence)[1])
        }
        Standardization::Coverage => format!("a coverage of {}", number::format_exact_percent(level.value())),
    }
}

/// States which sample has the highest Hill number of `order`, and whether its differences from the others
/// are significant.
pub fn describe_most_diverse_sample(
    comparison: &DiversityComparison,
    order: usize,
    entity_kind: EntityKind,
) -> String {
    let level = describe_level(comparison.level, entity_kind, comparison.is_incidence);
    let mut ranked: Vec<_> = comparison
        .iter_comparable()
        .filter_map(|index| Some((index, comparison.get_estimate(index, order)?)))
        .collect();
    sort_by_value(&mut ranked, |(_, estimate)| -estimate.value);
    let [(top_index, top_estimate), others @ ..] = &ranked[..] else {
        return format!("At {level}, no sample can be compared by q{order}.");
    };
    // The top sample is selected after ranking, so the Bonferroni adjustment covers all pairs.
    let pair_count = ranked.len() * (ranked.len() - 1) / 2;
    let significant_count = others
        .iter()
        .filter(|&&(_, estimate)| {
            top_estimate.subtract_independent(estimate).adjust_bonferroni(pair_count).low > 0.0
        })
        .count();
    let quote_name = |index: usize| format!("“{}”", comparison.entries[index].name);
    let superlative = if order == 0 { "richest".to_owned() } else { format!("most diverse by q{order}") };
    let significance_clause = match (others, significant_count) {
        ([], _) => return format!("At {level}, only {} can be compared.", quote_name(*top_index)),
        ([(_, next_estimate), ..], _) if next_estimate.value == top_estimate.value => {
            return format!("At {level}, no sample leads by q{order}.");
        }
        ([(other_index, _)], 0) => format!("but its lead over {} could be chance", quote_name(*other_index)),
        ([(other_index, _)], _) => format!("and clearly above {}", quote_name(*other_index)),
        _ if significant_count == others.len() => "and clearly above all the others".to_owned(),
        (_, 0) => "but its lead over any other could be chance".to_owned(),
        _ => format!("and clearly above {significant_count} of the other {}", others.len()),
    };
    format!("At {level}, {} is the {superlative}, {significance_clause}.", quote_name(*top_index))
}

/// Says how many samples `comparison` holds, and which is at the index `baseline`.
pub fn describe_compared_samples(comparison: &DiversityComparison, baseline: Option<usize>) -> String {
    let clause = baseline.map(|index| format!("; the baseline is “{}”", comparison.entries[index].name));
    format!("{} samples{}", comparison.entries.len(), clause.unwrap_or_default())
}
