//! The views. A view is computed and rendered only while it is open.

mod backtest;
mod bounds;
mod compare;
mod diversity;
mod diversity_comparison;
mod forecast;
mod lesson;
mod methods;
mod model;
mod plan;
mod repeats;
mod samples;
mod switcher;
mod type_rate;

pub use compare::set_new_sample_file;
pub use switcher::OpenView;
