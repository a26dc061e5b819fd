//! The flags of `unseen diversity`.

use clap::Args;
use unseen_engine::diversity::{Estimator, Standardization};
use unseen_engine::{CommaList, DiversityOptions, PositiveNumber, Query, SettingError, list_levels};

use super::common::BatchArguments;
use crate::output::OutputFormat;
use crate::request::AnalysisRequest;

#[derive(Args)]
pub struct DiversityArguments {
    /// Sizes, in individuals or sampling units [default: 40, up to twice the sample]
    #[arg(long, value_name = "M,…", group = "levels")]
    size: Vec<CommaList<PositiveNumber>>,

    /// Coverages, such as 0.95 or 95%
    #[arg(long, value_name = "C,…", group = "levels")]
    coverage: Vec<CommaList<PositiveNumber>>,

    /// What is held equal: size or coverage [default: size, or coverage for several samples]
    #[arg(long, value_name = "ID", group = "levels")]
    by: Option<Standardization>,

    /// How to extrapolate: forecast, or chao for the values of iNEXT
    #[arg(long, value_name = "ID", default_value = "forecast")]
    estimator: Estimator,

    /// Give each sample's difference from this one [default: every pair, or from the first among many]
    #[arg(long, value_name = "NAME")]
    baseline: Option<String>,

    /// Write richness against size in the columns of preseq's lc_extrap
    #[arg(long, group = "levels", conflicts_with = "output")]
    preseq: bool,

    /// For --preseq, the step in size [default: about a tenth of the sample]
    #[arg(long, value_name = "N", requires = "preseq")]
    step: Option<PositiveNumber>,

    /// For --preseq, the last size [default: 100 times the sample]
    #[arg(long, value_name = "N", requires = "preseq")]
    extrap: Option<PositiveNumber>,

    #[command(flatten)]
    batch: BatchArguments,
}

impl DiversityArguments {
    pub fn into_request(self) -> Result<AnalysisRequest, SettingError> {
        let Self { estimator, step, baseline, batch, .. } = self;
        if self.preseq {
            let request = batch.into_request(Query::Extrapolation { estimator, step, max_size: self.extrap });
            return Ok(AnalysisRequest { output_format: OutputFormat::Preseq, ..request });
        }
        let [sizes, coverages] =
            [self.size, self.coverage].map(|lists| Vec::from_iter(lists.into_iter().flatten()));
        let levels = list_levels(&sizes, &coverages)?;
        // The text and the main table show only the common level.
        let is_comparison_only =
            matches!(batch.common.output.to_format(), OutputFormat::Text | OutputFormat::Csv);
        let options =
            DiversityOptions { estimator, standardization: self.by, levels, baseline, is_comparison_only };
        Ok(batch.into_request(Query::Diversity(options)))
    }
}
