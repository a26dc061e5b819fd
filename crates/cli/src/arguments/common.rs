//! The arguments that every subcommand on a file takes.

use std::path::PathBuf;

use clap::Args;
use unseen_engine::{Gamma, Grouping, Mu, Query, SamplingModel, Seed, Settings, TermCount};

use super::input::InputArguments;
use super::output::OutputArguments;
use crate::request::{AnalysisRequest, Task};

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct CommonArguments {
    /// Rows of the spectrum to use [default: 9 for euler, 10 for lp and qp, 40 for the models]
    #[arg(long, value_name = "K")]
    terms: Option<TermCount>,

    /// Standard deviations that the LP allows each row [default: 2, or more if the rows need it]
    #[arg(long, value_name = "G")]
    gamma: Option<Gamma>,

    /// The QP's penalty weight on the rows' residuals [default: by cross-validation]
    #[arg(long, value_name = "M")]
    mu: Option<Mu>,

    /// goes-on (the text or the records continue) or same-mix [default: goes-on, for data in order]
    #[arg(long = "question", value_name = "ID")]
    sampling_model: Option<SamplingModel>,

    /// The random seed of the back-test, cross-validation and the intervals of diversity
    #[arg(long, value_name = "N", default_value = "0")]
    seed: Seed,

    #[command(flatten)]
    pub output: OutputArguments,

    #[command(flatten)]
    input: InputArguments,
}

impl CommonArguments {
    /// Builds the request for a `task` that needs labels, which only the pooled sample has.
    pub fn to_pooled_request(&self, task: Task) -> AnalysisRequest {
        let Self { terms, gamma, mu, sampling_model, seed, .. } = *self;
        AnalysisRequest {
            paths: vec![self.input.file.clone()],
            options: self.input.to_options(),
            grouping: Grouping::Pooled,
            settings: Settings { terms, gamma, mu, sampling_model, seed },
            task,
            output_format: self.output.to_format(),
        }
    }
}

/// The arguments of a subcommand on any number of files.
#[derive(Args)]
pub struct BatchArguments {
    #[command(flatten)]
    pub common: CommonArguments,

    /// More files, which are read with the same options
    #[arg(value_name = "MORE", help_heading = "Arguments")]
    other_files: Vec<PathBuf>,
}

impl BatchArguments {
    pub fn into_request(self, query: Query) -> AnalysisRequest {
        let mut request = self.common.to_pooled_request(Task::Run(query));
        request.paths.extend(self.other_files);
        request.grouping = Grouping::choose(&request.options, self.common.input.pool);
        request
    }
}
