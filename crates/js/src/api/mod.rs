//! The functions of the npm package. `package/index.ts` gives them their public signatures.

mod call;
#[cfg(test)]
mod declarations;
mod input;
mod option_map;
mod options;

pub use call::{compute_rate, run_call};
