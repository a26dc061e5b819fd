//! SVG charts, each with a caption and a table of its data.
//!
//! Every `width` parameter is the width of the chart in pixels. All text is drawn by `Panel`, which escapes it.

mod accumulation;
mod axis;
mod backtest;
mod canvas;
mod clip;
mod comparison;
mod cone;
mod diversity;
mod document;
mod effort;
mod feasibility;
mod forecast;
mod grid_sensitivity;
mod interval_bars;
mod key;
mod layout;
mod output;
mod panel;
mod plan;
mod rates;
mod regularization;
mod samples;
mod series;
mod spectrum;
mod style;
mod text;
mod weights;

pub use accumulation::draw_accumulation;
pub use backtest::draw_backtest_fold;
pub use comparison::draw_comparison;
pub use cone::{draw_cone, draw_cone_close_up};
pub use diversity::{draw_coverage, draw_hill_numbers};
pub use effort::{EFFORT_SPAN, compute_effort_position, iter_round_efforts, list_curve_efforts};
pub use feasibility::{draw_feasibility_residuals, draw_min_gammas};
pub use forecast::draw_forecast;
pub use grid_sensitivity::draw_grid_sensitivity;
pub use interval_bars::{IntervalBar, compute_interval_bars};
pub use key::KeyEntry;
pub use layout::DEFAULT_HEIGHT;
pub use output::Chart;
pub use plan::draw_plan;
pub use rates::{draw_extremal_measures, draw_kernels, draw_rate_distributions};
pub use regularization::{draw_cross_validation, draw_regularization_path};
pub use samples::{draw_sample_curves, draw_standardized_diversity};
pub use series::draw_series;
pub use spectrum::draw_fitted_spectrum;
pub use weights::draw_series_weights;
