//! The results of a diversity analysis.

use serde::{Deserialize, Serialize};

use super::options::{Estimator, Standardization};
use super::richness::{RichnessEstimate, RichnessEstimator};
use crate::{IntervalEstimate, UndefinedReason, sort_by_value};

/// The expected coverage and Hill numbers of a sample of one size, with 95% confidence intervals.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HillNumbers {
    /// The size, on the scale of [`Sample::total_size`](crate::Sample::total_size).
    pub size: f64,
    pub coverage: IntervalEstimate,
    /// q0, q1 and q2. The last two are `None` if the spectrum has a censored tail.
    pub orders: [Option<IntervalEstimate>; 3],
}

/// The diversity of one sample: observed, at other sizes, and in the limit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diversity {
    pub estimator: Estimator,
    /// The quantity that the intervals of the points at the default sizes hold fixed.
    pub standardization: Standardization,
    /// The estimates at the sample's size.
    pub observed: HillNumbers,
    /// The estimates at each requested level, or at the default sizes.
    pub points: Vec<Result<HillNumbers, UndefinedReason>>,
    /// q0, q1 and q2 of the population.
    pub asymptote: [Option<IntervalEstimate>; 3],
    /// The result of each richness estimator that applies to the data.
    pub richness: Vec<(RichnessEstimator, Result<RichnessEstimate, UndefinedReason>)>,
}

impl Diversity {
    /// Yields the orders q whose Hill numbers are known.
    pub fn iter_known_orders(&self) -> impl Iterator<Item = usize> {
        (0..3).filter(|&q| self.observed.orders[q].is_some())
    }

    /// Returns the points that are defined, in increasing size.
    pub fn list_defined_points(&self) -> Vec<HillNumbers> {
        let mut points: Vec<HillNumbers> = self.points.iter().flatten().copied().collect();
        sort_by_value(&mut points, |point| point.size);
        points
    }
}
