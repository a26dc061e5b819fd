//! Moves the keyboard focus, for when the focused control disappears.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{FocusOptions, HtmlElement};

/// Focuses the first element that matches `selector`, after the next render.
pub fn move_focus(selector: &'static str) {
    request_animation_frame(move || {
        let options = FocusOptions::new();
        options.set_prevent_scroll(true);
        if let Ok(Some(element)) = document().query_selector(selector) {
            let _ = element.unchecked_into::<HtmlElement>().focus_with_options(&options);
        }
    });
}
