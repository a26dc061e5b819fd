//! The estimates that a sample's result holds, for the JSON report and the methods paragraph.

use unseen_engine::{AnalysisResult, Point, SampleResult, SamplingModel};

/// Lists the points of the report of `sample`, followed by that of any regularization path.
pub fn list_points(sample: &SampleResult) -> Vec<Point> {
    let mut points = sample.report.points.clone();
    if let Some(
        AnalysisResult::RegularizationPath(path) | AnalysisResult::Bounds { regularization_path: path, .. },
    ) = &sample.analysis
    {
        // The path's LP is for i.i.d. sampling, whichever sampling model was requested.
        points.push(Point { sampling_model: SamplingModel::Iid, ..path.point.clone() });
    }
    points
}

/// Whether `sample`, a result of the page's open view, holds a chart's curves over t.
pub fn has_curves(sample: &SampleResult) -> bool {
    sample.report.points.len() > 1
}
