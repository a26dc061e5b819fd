//! The navigation between the views, and the tabs of a section that has several.

use leptos::prelude::*;
use unseen_render::link::View;
use web_sys::{ScrollIntoViewOptions, ScrollLogicalPosition};

use crate::results::Slot;
use crate::state::State;
use crate::url_state::UrlStateRef;

/// A view, which is `None` for the forecast, with the name of its tab.
type Tab = (Option<View>, &'static str);

/// The name and the tabs of each entry of the navigation.
const SECTIONS: [(&str, &[Tab]); 7] = [
    ("Forecast", &[(None, "")]),
    ("Plan", &[(Some(View::Plan), "")]),
    ("Samples", &[(Some(View::Samples), "Each sample"), (Some(View::Diversity), "Diversity")]),
    ("Check", &[(Some(View::Check), "")]),
    (
        "Methods",
        &[
            (Some(View::Methods), "Side by side"),
            (Some(View::Model), "Model"),
            (Some(View::Bounds), "Bounds"),
            (Some(View::Repeats), "Repeats"),
        ],
    ),
    ("Authorship", &[(Some(View::Compare), "")]),
    ("Lesson", &[(Some(View::Lesson), "")]),
];

fn find_section(view: Option<View>) -> usize {
    SECTIONS.iter().position(|(_, tabs)| tabs.iter().any(|tab| tab.0 == view)).unwrap_or_default()
}

/// Opens `view`, or with `None` the forecast.
pub fn show_view(state: State, url_state: UrlStateRef, view: Option<View>) {
    state.view.set(untrack(|| state.resolve_view(view)));
    url_state.push_settings();
    scroll_to_results();
}

/// Scrolls to the top of the results, after the next render.
pub fn scroll_to_results() {
    scroll_to(".results", ScrollLogicalPosition::Start);
}

fn scroll_to(selector: &'static str, position: ScrollLogicalPosition) {
    request_animation_frame(move || {
        let options = ScrollIntoViewOptions::new();
        options.set_block(position);
        if let Ok(Some(element)) = document().query_selector(selector) {
            element.scroll_into_view_with_scroll_into_view_options(&options);
        }
    });
}

/// Scrolls to what a link shares, once its results have been drawn.
pub fn scroll_to_shared_content(state: State, url_state: UrlStateRef) {
    Effect::new(move || {
        if !url_state.is_new_link.get() || state.is_working.get() || state.get_point().is_none() {
            return;
        }
        url_state.is_new_link.set(false);
        if state.results.get(Slot::Rate).is_some() {
            scroll_to("[data-testid=rate]", ScrollLogicalPosition::Center);
        } else if state.view_inputs.new_sample.read().is_linked() {
            scroll_to("[data-testid=comparison]", ScrollLogicalPosition::Center);
        } else {
            scroll_to_results();
        }
    });
}

fn render_button(name: &'static str, view: Option<View>, is_current: Signal<bool>) -> AnyView {
    let (state, url_state): (State, UrlStateRef) = (expect_context(), expect_context());
    let get_current = move || is_current.get().then_some("page");
    view! { <button aria-current=get_current on:click=move |_| show_view(state, url_state, view)>{name}</button> }
        .into_any()
}

#[component]
pub fn Navigation() -> impl IntoView {
    let state: State = expect_context();
    let render_section = |(index, (name, tabs)): (usize, (&'static str, &[Tab]))| {
        render_button(name, tabs[0].0, Signal::derive(move || find_section(state.view.get()) == index))
    };
    view! {
        <nav class="sections" aria-label="Views" data-testid="navigation">
            {SECTIONS.into_iter().enumerate().map(render_section).collect_view()}
        </nav>
    }
}

/// The tabs of the open section, if it has several.
#[component]
pub fn Tabs() -> impl IntoView {
    let state: State = expect_context();
    let section = Memo::new(move |_| {
        let section = SECTIONS[find_section(state.view.get())];
        let is_one_sample = state.get_view() == Some(View::Diversity) && !state.has_several_samples();
        (section.1.len() > 1 && !is_one_sample).then_some(section)
    });
    move || {
        let (name, tabs) = section.get()?;
        let render_tab =
            |&(view, name): &Tab| render_button(name, view, Signal::derive(move || state.get_view() == view));
        Some(
            view! { <div class="tabs" role="group" aria-label=name>{tabs.iter().map(render_tab).collect_view()}</div> },
        )
    }
}
