//! Builds the sentences and display names of all front ends, in the terminology of the data's entity kind.
//!
//! The text uses plain language, with the technical name beside it. Tables and charts import this module, so
//! it imports neither.

mod accumulation;
mod backtest;
mod bounds;
mod comparison;
mod diagnostics;
mod diversity;
mod grammar;
mod headline;
mod lesson;
mod message;
mod methods;
mod models;
mod outcome;
mod plan;
mod rates;
mod repeats;
mod sample;
mod schema;
mod settings;
mod terminology;
mod warnings;

pub use accumulation::describe_heaps_exponent;
pub(crate) use accumulation::{describe_accumulation, get_accumulation_titles};
pub(crate) use backtest::describe_missed_intervals;
pub use backtest::{
    describe_backtest_procedure, describe_backtest_result, describe_skipped_fold, get_fold_name,
};
pub use bounds::{
    describe_cone_slice, describe_feasibility, describe_grid_sensitivity, describe_qp_interval,
    describe_qp_tuning, describe_row_conflict, format_eta,
};
pub use comparison::{
    describe_comparison_procedure, describe_comparison_result, describe_comparison_warning,
    describe_new_labels,
};
pub use diagnostics::{list_notes, list_warnings_and_diagnostics};
pub use diversity::{
    DIFFERENCES_FOOTNOTE, ENTROPY_NAME, HILL_NUMBER_NAMES, RICHNESS_FOOTNOTE, describe_compared_samples,
    describe_coverage, describe_level, describe_most_diverse_sample, get_derivation_name, get_estimator_name,
    get_richness_estimator_name, list_diversity_footnotes, list_richness_footnotes,
};
pub use headline::{Headline, describe_forecast};
pub use lesson::describe_lesson_step;
pub use message::Message;
pub use methods::{
    describe_method_notation, describe_method_reliability, get_method_name, get_short_method_name,
};
pub use models::{
    RESIDUALS_FOOTNOTE, describe_extremal_populations, describe_model_parameters, describe_models,
};
pub use outcome::{
    NO_VALUE_LABEL, describe_missing_value, describe_undefined_reason, format_outcome,
    is_euler_outside_lp_bounds,
};
pub use plan::{
    compute_required_units, describe_min_frequency, describe_plan, get_goal_formatter, get_goal_name,
    get_unit_names, get_yield_unit_names,
};
pub(crate) use plan::{describe_plan_cost, describe_target};
pub use rates::{describe_rate, describe_type_rate};
pub use repeats::{describe_discovery_probability, describe_joint_frequencies};
pub(crate) use sample::OPTICAL_DUPLICATE_NAMES;
pub use sample::{
    describe_duplication_rate, describe_effort, describe_unknown_size, format_sample_totals, format_spectrum,
    get_size_unit_name, get_size_unit_names, list_total_names, list_totals,
};
pub use schema::{
    describe_alternative, describe_orientation, describe_role, describe_schema, describe_totals,
    get_format_name,
};
pub use settings::describe_method_settings;
pub use terminology::{Terminology, get_sampling_model_name, get_terminology};
pub use warnings::{describe_skip_reason, describe_warning, describe_warning_without_flags, format_flag};
