//! The page. It holds the user's inputs and renders the worker's results. It parses no data and fits no model.

mod client;
mod components;
mod data;
mod download;
mod queries;
mod results;
mod state;
mod storage;
mod url_state;
mod view_inputs;

fn main() {
    leptos::mount::mount_to_body(components::App);
}
