//! The outer loop of every parser.

use crate::InputError;

/// Calls `step` until it returns `true`. A browser switches to optimized code only at a call, so the body of
/// a long loop must not be inlined into it.
pub fn repeat_until_done(step: &mut dyn FnMut() -> Result<bool, InputError>) -> Result<(), InputError> {
    let step = std::hint::black_box(step);
    while !step()? {}
    Ok(())
}
