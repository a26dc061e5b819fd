//! Floating-point assertions.

/// Asserts that `actual` is within `tolerance` of `expected`. The tolerance is relative if |`expected`| > 1,
/// and absolute otherwise.
#[track_caller]
pub fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!(
        actual == expected || (actual - expected).abs() <= tolerance * expected.abs().max(1.0),
        "expected {expected}, got {actual}"
    );
}
