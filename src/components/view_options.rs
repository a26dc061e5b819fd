//! The controls of the Plan and Diversity views.

use std::fmt::Display;
use std::str::FromStr;

use leptos::prelude::*;
use unseen_engine::SettingError;
use unseen_render::link::ViewOptions;

use super::fields::render_labelled;
use super::number_field::NumberField;
use super::select::render_select;
use crate::state::State;
use crate::url_state::UrlStateRef;

/// Renders a menu for one field of [`ViewOptions`].
pub fn render_choice<T: Copy + PartialEq + Send + Sync + 'static>(
    label: &'static str,
    names: impl IntoIterator<Item = (T, String)>,
    get_selected: impl Fn() -> Option<T> + Send + Sync + 'static,
    set_value: fn(&mut ViewOptions, T),
) -> AnyView {
    let (state, url_state): (State, UrlStateRef) = (expect_context(), expect_context());
    render_select(label, names, get_selected, move |value| {
        set_value(&mut state.view_options.write(), value);
        url_state.push_settings();
    })
}

/// Renders a number field for the field of [`ViewOptions`] that `get_field` returns.
pub fn render_number_choice<T>(
    id: &'static str,
    label: &'static str,
    placeholder: Signal<String>,
    get_field: fn(&mut ViewOptions) -> &mut Option<T>,
) -> AnyView
where
    T: FromStr<Err = SettingError> + Display + PartialEq + Copy + Send + Sync + 'static,
{
    let state: State = expect_context();
    let field = NumberField { accepts_symbols: true, ..NumberField::new(id, label, placeholder) }.render(
        move || *get_field(&mut state.view_options.get()),
        move |value| *get_field(&mut state.view_options.write()) = value,
    );
    render_labelled(label, field)
}
