//! The flags of `unseen plan`.

use clap::{ArgGroup, Args};
use unseen_engine::plan::{Goal, Target};
use unseen_engine::{EffortUnits, MinFrequency, PositiveNumber, Query, SettingError};

use super::common::BatchArguments;
use crate::request::AnalysisRequest;

#[derive(Args)]
#[command(group(ArgGroup::new("goal").required(true)))]
pub struct PlanArguments {
    /// N more kinds than now
    #[arg(long, value_name = "N", group = "goal")]
    new: Option<PositiveNumber>,

    /// N kinds in all
    #[arg(long, value_name = "N", group = "goal")]
    total: Option<PositiveNumber>,

    /// This coverage, such as 0.99 or 99%
    #[arg(long, value_name = "C", group = "goal")]
    coverage: Option<PositiveNumber>,

    /// Until each further individual or sampling unit brings fewer new kinds than this, such as 1/1000
    #[arg(long = "yield", value_name = "RATE", group = "goal")]
    rate: Option<PositiveNumber>,

    /// Count only the kinds seen at least R times
    #[arg(long = "at-least", value_name = "R", default_value = "1")]
    min_frequency: MinFrequency,

    /// The price of each unit of effort, such as 12.5, or 3/1e6 for 3 a million
    #[arg(long, value_name = "PRICE")]
    cost: Option<PositiveNumber>,

    /// How many units of effort the data so far took [default: one for each individual or sampling unit]
    #[arg(long = "so-far", value_name = "N")]
    spent_count: Option<PositiveNumber>,

    /// What to call those units, in the plural, such as traps or lanes
    #[arg(long, value_name = "NAME")]
    unit_name: Option<String>,

    #[command(flatten)]
    batch: BatchArguments,
}

impl PlanArguments {
    pub fn into_request(self) -> Result<AnalysisRequest, SettingError> {
        let mut amounts = Goal::ALL.into_iter().zip([self.new, self.total, self.coverage, self.rate]);
        let (goal, amount) = amounts.find(|(_, amount)| amount.is_some()).expect("clap requires one goal");
        let target = Target::new(goal, amount, self.min_frequency)?;
        let units = EffortUnits {
            name: self.unit_name.unwrap_or_default(),
            unit_cost: self.cost,
            spent_count: self.spent_count,
        };
        Ok(self.batch.into_request(Query::Plan { target, units }))
    }
}
