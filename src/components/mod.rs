//! The page's components. Each gets the `State`, the `UrlStateRef` and the `Client` from the context.

mod answer;
mod app;
mod chart;
mod chart_frame;
mod copy_link;
mod data_box;
mod dialog;
mod effort;
mod examples;
mod export;
mod fields;
mod focus;
mod navigation;
mod notes;
mod number_field;
mod preview;
mod reading;
mod review;
mod sample_names;
mod sampling_model;
mod select;
mod settings;
mod status;
mod table;
mod text;
mod view_options;
mod views;

pub use app::App;
