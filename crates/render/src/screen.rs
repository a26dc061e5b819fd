//! The results that the page displays, grouped by sample for the JSON report and the methods paragraph.

use std::iter::once;

use unseen_engine::{QueryResult, SampleResult};

use crate::samples::SampleSelection;

/// The results of all queries that are on screen.
pub struct ScreenResults<'a> {
    /// The estimates at the slider's t for the shown sample, which is pooled or chosen.
    pub answer: &'a QueryResult,
    /// The results of the open view. Of two with the same kind of analysis, the later takes precedence.
    pub view: &'a [QueryResult],
    /// The forecast at the slider's t for each separate sample, or `None` if the data has one sample.
    pub each_sample: Option<&'a QueryResult>,
    /// The number of separate samples in the data, including those that `each_sample` omits.
    pub total_sample_count: usize,
}

impl<'a> ScreenResults<'a> {
    /// Lists all results, starting with `answer`.
    pub(crate) fn list_results(&self) -> Vec<&'a QueryResult> {
        once(self.answer).chain(self.view).chain(self.each_sample).collect()
    }

    /// Returns the samples that were analysed separately.
    pub(crate) fn get_separate_samples(&self) -> &'a [SampleResult] {
        self.each_sample.map_or(&[], |result| &result.per_sample)
    }

    /// Returns the number of samples in the data that were not analysed separately.
    pub(crate) fn count_omitted_samples(&self) -> usize {
        match self.total_sample_count {
            0 | 1 => 0,
            total_count => total_count.saturating_sub(self.get_separate_samples().len()),
        }
    }

    fn is_shown(&self, sample: &SampleResult) -> bool {
        self.answer.per_sample.first().is_some_and(|shown| {
            shown.name == sample.name && shown.report.sample.spectrum == sample.report.sample.spectrum
        })
    }

    /// Returns how the shown sample relates to the data.
    pub(crate) fn resolve_selection(&self) -> SampleSelection {
        let (separate, omitted_count) = (self.get_separate_samples(), self.count_omitted_samples());
        let count_individuals = |samples: &[SampleResult]| -> f64 {
            samples.iter().map(|sample| sample.report.sample.spectrum.individuals() as f64).sum()
        };
        // The data of a link has no warning that records the pooling. A sample that is not among `separate` is
        // therefore the pool, unless it is too small for that and can be one of the omitted samples.
        let is_chosen = separate.iter().any(|sample| self.is_shown(sample))
            || omitted_count > 0 && count_individuals(&self.answer.per_sample) < count_individuals(separate);
        match separate.len() + omitted_count {
            sample_count @ 2.. if !is_chosen => SampleSelection::Pooled(sample_count),
            _ => SampleSelection::from_warnings(&self.answer.per_sample, is_chosen),
        }
    }

    /// Lists the results of each sample. The shown sample is first, and the others are in the data's order.
    pub(crate) fn group_by_sample(&self) -> Vec<Vec<&'a SampleResult>> {
        let mut groups = vec![vec![]];
        for result in self.list_results() {
            let shown_index = result.per_sample.iter().position(|sample| self.is_shown(sample));
            for (index, sample) in result.per_sample.iter().enumerate() {
                let group_index = if shown_index == Some(index) { 0 } else { index + 1 };
                groups.resize(groups.len().max(group_index + 1), vec![]);
                groups[group_index].push(sample);
            }
        }
        groups.retain(|group| !group.is_empty());
        groups
    }
}
