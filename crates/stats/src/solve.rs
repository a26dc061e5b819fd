//! One-dimensional root finding by bisection.

/// The number of times that bisection halves the bracket, which leaves 6 × 10⁻¹⁴ of its width.
const BISECTION_STEPS: usize = 44;

/// Finds the root of an increasing `function` between `low` and `high` by bisection.
///
/// Returns the endpoint that is nearest to the root if the bracket does not contain it.
pub fn find_root_bisection(mut low: f64, mut high: f64, function: impl Fn(f64) -> f64) -> f64 {
    for _ in 0..BISECTION_STEPS {
        let midpoint = low.midpoint(high);
        *(if function(midpoint) < 0.0 { &mut low } else { &mut high }) = midpoint;
    }
    low.midpoint(high)
}

/// Finds the value above which `predicate` is true, by bisection on a logarithmic scale.
///
/// `low` and `high` must be positive, and `predicate` must be false at `low` and true at `high`.
pub fn find_threshold(low: f64, high: f64, predicate: impl Fn(f64) -> bool) -> f64 {
    find_root_bisection(low.ln(), high.ln(), |log_value| if predicate(log_value.exp()) { 1.0 } else { -1.0 })
        .exp()
}
