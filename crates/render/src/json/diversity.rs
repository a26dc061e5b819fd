//! Hill numbers and richness, of one sample and compared across several.

use serde::Serialize;
use unseen_engine::diversity::{
    Diversity, Estimator, HillNumbers, RichnessEstimate, RichnessEstimator, Standardization,
};
use unseen_engine::{DiversityComparison, IntervalEstimate, UndefinedReason};

use super::status::Status;
use crate::messages;
use crate::samples::MAX_PAIRED_SAMPLES;

/// Written as three `null`s, so that an unknown estimate keeps its shape.
const UNKNOWN: IntervalEstimate = IntervalEstimate { value: f64::NAN, low: f64::NAN, high: f64::NAN };

/// The Hill numbers of order 0, 1 and 2.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Orders {
    q0: IntervalEstimate,
    q1: IntervalEstimate,
    q2: IntervalEstimate,
}

impl From<[Option<IntervalEstimate>; 3]> for Orders {
    fn from(orders: [Option<IntervalEstimate>; 3]) -> Self {
        let [q0, q1, q2] = orders.map(|estimate| estimate.unwrap_or(UNKNOWN));
        Self { q0, q1, q2 }
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct OrdersWithEntropy {
    #[serde(flatten)]
    orders: Orders,
    entropy: IntervalEstimate,
}

impl From<[Option<IntervalEstimate>; 3]> for OrdersWithEntropy {
    fn from(orders: [Option<IntervalEstimate>; 3]) -> Self {
        let orders = Orders::from(orders);
        Self { entropy: orders.q1.map(f64::ln), orders }
    }
}

/// The coverage and the Hill numbers at one size.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "HillNumbers"))]
pub struct HillEntry {
    size: f64,
    #[cfg_attr(feature = "typescript", ts(type = r#""rarefaction" | "observation" | "extrapolation""#))]
    by: &'static str,
    coverage: IntervalEstimate,
    #[serde(flatten)]
    orders: OrdersWithEntropy,
}

impl HillEntry {
    pub fn new(&HillNumbers { size, coverage, orders }: &HillNumbers, observed_size: f64) -> Self {
        Self { size, by: messages::get_derivation_name(size, observed_size), coverage, orders: orders.into() }
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct EstimateWithError {
    #[serde(flatten)]
    estimate: IntervalEstimate,
    se: f64,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Richness"))]
struct RichnessEntry {
    id: RichnessEstimator,
    name: &'static str,
    #[serde(flatten)]
    estimate: Status<EstimateWithError>,
}

fn list_richness_entries(
    richness: &[(RichnessEstimator, Result<RichnessEstimate, UndefinedReason>)],
) -> Vec<RichnessEntry> {
    let entries = richness.iter().map(|(id, result)| RichnessEntry {
        id: *id,
        name: messages::get_richness_estimator_name(*id),
        estimate: Status::new(result, |richness| EstimateWithError {
            estimate: richness.total_types,
            se: richness.standard_error,
        }),
    });
    entries.collect()
}

/// One sample's Hill numbers and richness estimates.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Diversity"))]
pub struct DiversityEntry {
    estimator: Estimator,
    basis: Standardization,
    observed: HillEntry,
    points: Vec<Status<HillEntry>>,
    asymptote: OrdersWithEntropy,
    richness: Vec<RichnessEntry>,
}

impl DiversityEntry {
    pub fn new(diversity: &Diversity) -> Self {
        let convert_point = |point: &HillNumbers| HillEntry::new(point, diversity.observed.size);
        Self {
            estimator: diversity.estimator,
            basis: diversity.standardization,
            observed: convert_point(&diversity.observed),
            points: diversity.points.iter().map(|point| Status::new(point, convert_point)).collect(),
            asymptote: diversity.asymptote.into(),
            richness: list_richness_entries(&diversity.richness),
        }
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct StandardizedSample<'a> {
    name: &'a str,
    richness: Vec<RichnessEntry>,
    #[serde(flatten)]
    diversity: Status<HillEntry>,
}

/// The Hill numbers of `sample` minus those of `less`.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Difference<'a> {
    sample: &'a str,
    less: &'a str,
    #[serde(flatten)]
    orders: Orders,
}

/// All samples at one size or coverage.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "DiversityComparison"))]
pub struct DiversityComparisonEntry<'a> {
    basis: Standardization,
    level: f64,
    samples: Vec<StandardizedSample<'a>>,
    differences: Vec<Difference<'a>>,
}

impl<'a> DiversityComparisonEntry<'a> {
    pub fn new(comparison: &'a DiversityComparison, baseline: Option<usize>) -> Self {
        let samples = comparison.entries.iter().map(|entry| StandardizedSample {
            name: &entry.name,
            richness: list_richness_entries(&entry.richness),
            diversity: Status::new(&entry.diversity, |point| HillEntry::new(point, entry.size as f64)),
        });
        let differences =
            comparison.list_pairs(baseline, MAX_PAIRED_SAMPLES).into_iter().map(|(first, second)| {
                Difference {
                    sample: &comparison.entries[first].name,
                    less: &comparison.entries[second].name,
                    orders: [0, 1, 2].map(|order| comparison.compute_difference(first, second, order)).into(),
                }
            });
        Self {
            basis: comparison.level.standardization(),
            level: comparison.level.value(),
            samples: samples.collect(),
            differences: differences.collect(),
        }
    }
}
