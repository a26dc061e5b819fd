//! Paragraphs that are shown only while they have text.

use leptos::prelude::*;
use web_sys::MouseEvent;

type TextGetter = Box<dyn Fn() -> Option<String> + Send + Sync>;

/// This function is not generic, so that it is compiled once.
fn render_paragraph(class: &'static str, role: Option<&'static str>, get_text: TextGetter) -> AnyView {
    (move || get_text().map(|text| view! { <p class=class role=role>{text}</p> })).into_any()
}

pub fn render_alert(get_text: impl Fn() -> Option<String> + Send + Sync + 'static) -> AnyView {
    render_paragraph("notice error", Some("alert"), Box::new(get_text))
}

pub fn render_footnote(get_text: impl Fn() -> Option<String> + Send + Sync + 'static) -> AnyView {
    render_paragraph("footnote", None, Box::new(get_text))
}

/// Renders a notice with a button.
pub fn render_action_notice(text: &'static str, label: String, on_click: Box<dyn Fn(MouseEvent)>) -> AnyView {
    view! { <p class="notice action"><span>{text}</span> <button on:click=on_click>{label}</button></p> }
        .into_any()
}
