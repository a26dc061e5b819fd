//! Describes the accumulation curve and Heaps' exponent.

use unseen_engine::{AccumulationCurve, Method, Point, Sample};

use super::sample::get_size_unit_name;
use super::terminology::get_terminology;
use crate::number::format_decimals;

/// Returns the titles of the sample size and of the total number of types.
pub(crate) fn get_accumulation_titles(sample: &Sample) -> [String; 2] {
    [
        format!("Sample size, in {}", get_size_unit_name(sample)),
        format!("Different {}", get_terminology(sample.entity_kind).type_names[1]),
    ]
}

/// States Heaps' `exponent` and its meaning.
pub fn describe_heaps_exponent(exponent: f64) -> String {
    format!(
        "Heaps’ exponent is {exponent:.2}: so far, twice the text has had {}× the vocabulary.",
        format_decimals(exponent.exp2(), 2)
    )
}

/// Returns the caption of `curve`, continued by the forecast up to `point.t`.
pub(crate) fn describe_accumulation(curve: &AccumulationCurve, sample: &Sample, point: &Point) -> String {
    let spectrum = &sample.spectrum;
    let observed =
        if curve.is_rarefied { "averaged over random orders (rarefied)" } else { "in the order read" };
    let continuation = if point.t.get() > 0.0 { ", then the forecast with its 95% range" } else { "" };
    let mut sentences = vec![format!("Your data {observed}{continuation}.")];
    if point.range(Method::Forecast).is_some() {
        sentences.push("The grey line is the LP’s floor for endless data.".to_owned());
    }
    if !spectrum.is_type_count_exact() {
        sentences.push("The table stops early, so the totals leave out its commonest kinds.".to_owned());
    }
    if spectrum.units().is_none() && !spectrum.is_individual_count_exact() {
        sentences
            .push("The table hides the sample’s size, so the sizes are the least they can be.".to_owned());
    }
    sentences.extend(curve.heaps_exponent.map(describe_heaps_exponent));
    sentences.join(" ")
}
