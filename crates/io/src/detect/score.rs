//! The scale on which readings are compared, and the arithmetic of their scores.

pub type Score = i32;

/// Returns the sum of the weights whose condition holds.
pub fn weigh(features: &[(bool, Score)]) -> Score {
    features.iter().filter(|(is_present, _)| *is_present).map(|(_, weight)| weight).sum()
}

/// Returns `weight` times `fraction`, rounded.
pub fn scale(weight: Score, fraction: f64) -> Score {
    (f64::from(weight) * fraction).round() as Score
}

/// A reading that scores less than this below the best one, and gives another spectrum, is a question.
pub const QUESTION_MARGIN: Score = 10;
/// A reading that scores less than this below the best one, and gives another spectrum, gets a warning.
pub const WARNING_MARGIN: Score = 25;
