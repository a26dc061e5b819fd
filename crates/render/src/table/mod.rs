//! Tables of results, for the terminal, the page and CSV files.

mod accumulation;
mod backtest;
mod bounds;
mod cell;
mod comparison;
mod csv;
mod diversity;
mod estimates;
mod frame;
mod models;
mod plan;
mod preview;
mod samples;

pub(crate) use accumulation::tabulate_accumulation;
pub use backtest::{tabulate_backtest, tabulate_fold_steps};
pub(crate) use bounds::iter_feasibility_residuals;
pub use bounds::{
    tabulate_cross_validation, tabulate_grid_sensitivity, tabulate_min_gammas, tabulate_nearest_spectrum,
    tabulate_regularization_path,
};
pub use cell::Cell;
pub(crate) use comparison::build_frequency_bins;
pub use comparison::{tabulate_frequency_bins, tabulate_hypothesis_tests};
pub use diversity::{
    tabulate_diversity_curve, tabulate_diversity_overview, tabulate_pairwise_differences, tabulate_richness,
    tabulate_richness_by_sample, tabulate_sample_curves, tabulate_standardized_diversity,
};
pub use estimates::{build_outcome_cell, tabulate_estimates, tabulate_partial_sums};
pub use frame::Table;
pub use models::{tabulate_atoms, tabulate_fitted_spectrum, tabulate_joint_frequencies};
pub use plan::tabulate_plan;
pub use preview::tabulate_preview;
pub use samples::{
    SampleRow, tabulate_estimates_by_sample, tabulate_sample_summaries, tabulate_totals_by_sample,
};
