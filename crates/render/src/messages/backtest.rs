//! Describes the procedure and the result of a back-test.

use unseen_engine::{Check, EntityKind, FoldSkipReason, Method, SamplingModel, Step};

use super::grammar::format_list;
use super::methods::get_method_name;
use super::terminology::get_terminology;
use crate::number::format_percent;

/// Returns the display name of the fold at `index`, such as `From the first 37%`.
pub fn get_fold_name(check: &Check, index: usize) -> String {
    match (&check.folds[index], check.sampling_model) {
        (Ok(fold), SamplingModel::Sequential) => {
            format!("From the first {}", format_percent(fold.training_fraction))
        }
        (_, sampling_model) => {
            let determiner =
                if sampling_model == SamplingModel::Sequential { "the first" } else { "a random" };
            format!("From {determiner} {}", ["half", "quarter", "eighth"][index])
        }
    }
}

/// Explains why a fold was skipped.
pub fn describe_skipped_fold(skipped: FoldSkipReason) -> &'static str {
    match skipped {
        FoldSkipReason::TooSmall => "There is too little data for so small a part.",
        FoldSkipReason::Censored => "The table is cut off too early to draw this part from it.",
    }
}

/// Explains how `check` split the data, and what it tests.
pub fn describe_backtest_procedure(check: &Check, entity_kind: EntityKind) -> String {
    let type_plural = get_terminology(entity_kind).type_names[1];
    let (training_part, caveat) = match check.sampling_model {
        SamplingModel::Sequential => (
            "an opening",
            "Only the forecast and the LP use the order. The QP’s range is for the same mix, so it often misses here.",
        ),
        SamplingModel::Iid => {
            ("a random part", "That tests the methods, but not whether further data will be like yours.")
        }
    };
    let ranking_note = check.find_best_method().map_or(
        "",
        |_| " So few tests cannot settle which method is best, least of all further out than they reach.",
    );
    format!(
        "Each method saw only {training_part} of your data, and predicted the new {type_plural} in the rest. {caveat}{ranking_note}"
    )
}

/// States in how many folds the prediction interval contained the actual value, and names the best method. Returns
/// `None` if `check` has neither the forecast nor two methods to rank.
pub fn describe_backtest_result(check: &Check) -> Option<String> {
    let best_method = check.find_best_method().map(|(method, error)| {
        format!(
            "The best method here is {}, with a mean error of {}.",
            get_method_name(method),
            format_percent(error)
        )
    });
    let sentences: Vec<String> = describe_forecast_coverage(check).into_iter().chain(best_method).collect();
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

fn describe_forecast_coverage(check: &Check) -> Option<String> {
    let results: Vec<bool> =
        check.iter_last_steps().map(|step| step.is_missed_by(Method::Forecast)).collect::<Option<_>>()?;
    let (miss_count, fold_count) = (results.iter().filter(|&&is_miss| is_miss).count(), results.len());

    let summary = format!(
        "The forecast’s 95% range held what followed in {} of {fold_count} {}.",
        fold_count - miss_count,
        if fold_count == 1 { "test" } else { "tests" }
    );
    Some(match miss_count {
        _ if fold_count == 0 => "This data cannot be tested.".to_owned(),
        0 => summary,
        1 => format!("{summary} One miss can be chance."),
        _ => format!("{summary} Take its range for this data as too narrow."),
    })
}

/// Names the methods whose intervals exclude the actual value at `step`, or returns `None` if there are none.
pub(crate) fn describe_missed_intervals(step: &Step) -> Option<String> {
    let names: Vec<&str> = step.list_missed_methods().into_iter().map(get_method_name).collect();
    (!names.is_empty()).then(|| format!("Missed by: {}.", format_list(&names)))
}
