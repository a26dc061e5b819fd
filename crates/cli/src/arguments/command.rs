//! The subcommands, and the query that each one makes.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use unseen_engine::input::{Format, Options};
use unseen_engine::rate::Intervals;
use unseen_engine::{
    AmountList, CommaList, Effort, EstimateDetail, Grouping, Method, PositiveNumber, Query, Settings,
    SingleValue, Size,
};
use unseen_render::chart;

use super::common::{BatchArguments, CommonArguments};
use super::diversity::DiversityArguments;
use super::plan::PlanArguments;
use crate::error::CliError;
use crate::output::OutputFormat;
use crate::request::{AnalysisRequest, Task};

#[derive(Subcommand)]
pub enum Command {
    /// Forecast and bound the new kinds in t times as much data again
    Estimate(EstimateArguments),
    /// Find the effort that a target needs
    Plan(PlanArguments),
    /// Give coverage, Hill numbers and richness estimators, and compare samples at equal size or coverage
    Diversity(DiversityArguments),
    /// Show how the data is read: its first rows, and each sample's totals
    Read(BatchArguments),
    /// Test every method on the data: predict all of it from about a half, a quarter and an eighth
    Check(BacktestArguments),
    /// Show the fitted models beside the counts, and the populations at the LP's bounds
    Model(BatchEffortArguments),
    /// Explain the LP and the QP: conflicting rows, the smallest γ, the choice of μ, coarse grids
    Bounds(BatchEffortArguments),
    /// Tabulate the kinds seen a times so far and b times next, with the probability that the next is new
    Repeats(BatchEffortArguments),
    /// Give the rate of one label in the data
    Lookup(LookupArguments),
    /// Give one kind's rate from its counts over intervals
    Rate(RateArguments),
    /// Test whether a new sample uses rare kinds as the data does
    Compare(CompareArguments),
}

impl Command {
    pub fn into_request(self) -> Result<AnalysisRequest, CliError> {
        Ok(match self {
            Self::Estimate(arguments) => arguments.into_request(),
            Self::Plan(arguments) => arguments.into_request()?,
            Self::Diversity(arguments) => arguments.into_request()?,
            Self::Read(batch) => batch.into_request(Query::Summary),
            Self::Check(BacktestArguments { selection, batch }) => {
                batch.into_request(Query::Backtest { methods: selection.methods })
            }
            Self::Model(BatchEffortArguments { effort, batch }) => {
                batch.into_request(effort.build_query(|t| Query::Models { t }))
            }
            Self::Bounds(BatchEffortArguments { effort, batch }) => {
                batch.into_request(effort.build_query(|t| Query::Bounds { t }))
            }
            Self::Repeats(BatchEffortArguments { effort, batch }) => {
                batch.into_request(effort.build_query(|t| Query::Repeats { t }))
            }
            Self::Lookup(LookupArguments { effort, common, label }) => {
                common.to_pooled_request(Task::Run(effort.build_query(|t| Query::Lookup { label, t })))
            }
            Self::Rate(arguments) => arguments.into_request()?,
            Self::Compare(arguments) => arguments.into_request(),
        })
    }
}

#[derive(Args)]
struct MethodSelection {
    /// Methods to show: forecast, lp, qp, euler, good-toulmin, smoothed, chao, negative-binomial, discrete
    /// [default: all]
    #[arg(long, value_delimiter = ',', value_name = "ID,…")]
    methods: Vec<Method>,
}

#[derive(Args)]
struct EffortArgument {
    /// Further effort, as a multiple of the effort so far
    #[arg(long, default_value = "1")]
    t: SingleValue<Effort>,

    /// Further effort in individuals or sampling units, in place of --t
    #[arg(long, value_name = "N", conflicts_with = "t")]
    more: Option<SingleValue<PositiveNumber>>,
}

impl EffortArgument {
    fn build_query(self, build_at_effort: impl FnOnce(Effort) -> Query) -> Query {
        build_at_effort(self.t.0).with_amounts(self.more.into_iter().map(|more| more.0).collect())
    }
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct EstimateArguments {
    /// Further effort, as multiples of the effort so far: 1 doubles the sample
    /// [default: 1,10,100,inf, or 1,10 in a table of several samples]
    #[arg(long = "t", value_name = "T,…")]
    efforts: Vec<CommaList<Effort>>,

    /// Further effort in individuals or sampling units, in place of --t, such as 5000000 or 5M
    #[arg(long, value_name = "N,…", conflicts_with = "efforts")]
    more: Vec<AmountList>,

    #[command(flatten)]
    selection: MethodSelection,

    #[command(flatten)]
    batch: BatchArguments,
}

impl EstimateArguments {
    fn into_request(self) -> AnalysisRequest {
        let detail = match self.batch.common.output.to_format() {
            OutputFormat::Text => EstimateDetail::Headline,
            OutputFormat::Svg | OutputFormat::Export { .. } => {
                EstimateDetail::Charts { curve_efforts: chart::list_curve_efforts() }
            }
            _ => EstimateDetail::None,
        };
        let efforts = self.efforts.into_iter().flatten().collect();
        let query = Query::Estimate { efforts, methods: self.selection.methods, detail };
        self.batch.into_request(query.with_amounts(self.more.into_iter().flat_map(|list| list.0).collect()))
    }
}

#[derive(Args)]
pub struct BacktestArguments {
    #[command(flatten)]
    selection: MethodSelection,

    #[command(flatten)]
    batch: BatchArguments,
}

#[derive(Args)]
pub struct BatchEffortArguments {
    #[command(flatten)]
    effort: EffortArgument,

    #[command(flatten)]
    batch: BatchArguments,
}

#[derive(Args)]
pub struct LookupArguments {
    #[command(flatten)]
    effort: EffortArgument,

    #[command(flatten)]
    common: CommonArguments,

    /// The word or label
    #[arg(help_heading = "Arguments")]
    label: String,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct RateArguments {
    /// The count in each interval, such as 3,5,2
    #[arg(required = true)]
    counts: Vec<String>,

    /// The length of each interval, or one for all
    #[arg(long, value_name = "L,…", default_value = "1")]
    lengths: String,

    /// Write JSON
    #[arg(long)]
    json: bool,
}

impl RateArguments {
    fn into_request(self) -> Result<AnalysisRequest, CliError> {
        Ok(AnalysisRequest {
            paths: vec![],
            options: Options::default(),
            grouping: Grouping::Pooled,
            settings: Settings::default(),
            task: Task::Run(Query::Rate(Intervals::parse(&self.counts.join(" "), &self.lengths)?)),
            output_format: if self.json { OutputFormat::Json } else { OutputFormat::Text },
        })
    }
}

#[derive(Args)]
pub struct CompareArguments {
    /// In place of NEW: give the expected values for a sample of N individuals
    #[arg(long, value_name = "N", conflicts_with = "new_file")]
    size: Option<Size>,

    /// The format of NEW [default: detected, with a preference for that of FILE]
    #[arg(long, value_name = "FORMAT")]
    new_format: Option<Format>,

    #[command(flatten)]
    common: CommonArguments,

    /// The new sample
    #[arg(value_name = "NEW", required_unless_present = "size", help_heading = "Arguments")]
    new_file: Option<PathBuf>,
}

impl CompareArguments {
    fn into_request(self) -> AnalysisRequest {
        self.common.to_pooled_request(match self.new_file {
            Some(path) => Task::CompareWithFile { path, format: self.new_format },
            None => {
                Task::Run(Query::Compare(Box::new(self.size.expect("clap requires NEW or --size").into())))
            }
        })
    }
}
