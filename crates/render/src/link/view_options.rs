//! The options of the Plan and Diversity views, and their link fields.

use unseen_engine::diversity::{Estimator, Standardization};
use unseen_engine::plan::Goal;
use unseen_engine::{MinFrequency, PositiveNumber};

use super::error::LinkError;
use super::field::{format_field, omit_default};

/// The options of the Plan and Diversity views. `None` selects the engine's default.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ViewOptions {
    /// The quantity for which the plan has a target.
    pub goal: Goal,
    /// The value that `goal` has to reach.
    pub target: Option<PositiveNumber>,
    /// The number of times that a type has to be seen to count toward `target`.
    pub min_frequency: Option<MinFrequency>,
    /// The cost of one effort unit.
    pub unit_cost: Option<PositiveNumber>,
    /// The number of effort units that were spent on the sample.
    pub spent_count: Option<PositiveNumber>,
    /// The estimator that extrapolates diversity.
    pub estimator: Estimator,
    /// Whether samples are standardized by size or by coverage.
    pub standardization: Option<Standardization>,
    /// The size or coverage to which samples are standardized.
    pub level: Option<PositiveNumber>,
    /// The order q, from 0 to 2, of the Hill number by which samples are compared.
    pub hill_order: usize,
    /// The index of the sample with which the others are compared.
    pub baseline_index: usize,
}

impl ViewOptions {
    /// Returns `&name=value` for each option that differs from its default.
    pub(super) fn format_fields(self) -> String {
        [
            format_field("goal", omit_default(self.goal).map(Goal::id)),
            format_field("target", self.target),
            format_field("times", self.min_frequency),
            format_field("cost", self.unit_cost),
            format_field("so-far", self.spent_count),
            format_field("estimator", omit_default(self.estimator).map(Estimator::id)),
            format_field("by", self.standardization.map(Standardization::id)),
            format_field("level", self.level),
            format_field("order", omit_default(self.hill_order)),
            format_field("baseline", omit_default(self.baseline_index)),
        ]
        .concat()
    }

    /// Parses `value` into the option that the link field `name` stores.
    ///
    /// # Errors
    ///
    /// If `name` is unknown or `value` is invalid.
    pub(super) fn set_field(&mut self, name: &str, value: &str) -> Result<(), LinkError> {
        let parse_index = |max| value.parse().ok().filter(|&index| index <= max).ok_or(LinkError::Corrupt);
        match name {
            "goal" => self.goal = value.parse()?,
            "target" => self.target = Some(value.parse()?),
            "times" => self.min_frequency = Some(value.parse()?),
            "cost" => self.unit_cost = Some(value.parse()?),
            "so-far" => self.spent_count = Some(value.parse()?),
            "estimator" => self.estimator = value.parse()?,
            "by" => self.standardization = Some(value.parse()?),
            "level" => self.level = Some(value.parse()?),
            "order" => self.hill_order = parse_index(2)?,
            "baseline" => self.baseline_index = parse_index(u32::MAX as usize)?,
            _ => return Err(LinkError::Unsupported),
        }
        Ok(())
    }
}
