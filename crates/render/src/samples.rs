//! What the tables, the charts and the reports of several samples share.

use unseen_engine::diversity::HillNumbers;
use unseen_engine::input::ParseWarning;
use unseen_engine::{AnalysisResult, SampleResult};

/// With more samples than this, a file lists their differences from a baseline, and not every pair.
pub const MAX_PAIRED_SAMPLES: usize = 100;

/// The part of the data that a result covers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SampleSelection {
    /// The only sample, or each sample separately.
    All,
    /// The sum of this number of samples.
    Pooled(usize),
    /// One of several samples.
    Chosen,
}

impl SampleSelection {
    /// Returns [`Self::Pooled`] if `samples` is a single sample that the reader pooled.
    pub fn from_warnings(samples: &[SampleResult], is_chosen: bool) -> Self {
        let warnings = if let [sample] = samples { &sample.warnings[..] } else { &[] };
        let pooled = warnings.iter().find_map(|warning| match *warning {
            ParseWarning::Pooled(count) | ParseWarning::PooledLibraries(count) => Some(Self::Pooled(count)),
            _ => None,
        });
        pooled.unwrap_or(if is_chosen { Self::Chosen } else { Self::All })
    }
}

/// One sample's Hill numbers against its size.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedCurve {
    pub name: String,
    /// The observed size.
    pub size: f64,
    pub points: Vec<HillNumbers>,
}

impl From<&SampleResult> for NamedCurve {
    /// The curve has no points unless `result` is that of a diversity query.
    fn from(result: &SampleResult) -> Self {
        let points = match &result.analysis {
            Some(AnalysisResult::Diversity(Ok(diversity))) => diversity.list_defined_points(),
            Some(AnalysisResult::DiversityCurve(points)) => points.clone(),
            _ => vec![],
        };
        Self { name: result.name.clone(), size: result.report.sample.total_size() as f64, points }
    }
}
