//! A labelled `<select>` element.

use leptos::prelude::*;

/// Renders a menu of `choices`, each of which is a value with its name.
pub fn render_select<T: Copy + PartialEq + Send + Sync + 'static>(
    label: &'static str,
    choices: impl IntoIterator<Item = (T, String)>,
    get_selected: impl Fn() -> Option<T> + Send + Sync + 'static,
    on_select: impl Fn(T) + 'static,
) -> AnyView {
    let (values, names): (Vec<T>, Vec<String>) = choices.into_iter().unzip();
    let searched_values = values.clone();
    let get_index = move || {
        get_selected().and_then(|selected| searched_values.iter().position(|value| *value == selected))
    };
    render_indexed_select(label, names, Box::new(get_index), Box::new(move |index| on_select(values[index])))
}

/// This part of [`render_select`] is not generic, so that it is compiled once.
fn render_indexed_select(
    label: &'static str,
    names: Vec<String>,
    get_index: Box<dyn Fn() -> Option<usize> + Send + Sync>,
    on_select: Box<dyn Fn(usize)>,
) -> AnyView {
    let selected_index = Memo::new(move |_| get_index());
    let render_option = move |(index, name): (usize, String)| {
        view! { <option value=index prop:selected=move || selected_index.get() == Some(index)>{name}</option> }
    };
    view! {
        <label>
            <span>{label}</span>
            <select on:change=move |event| event_target_value(&event).parse().into_iter().for_each(&on_select)>
                <option hidden disabled prop:selected=move || selected_index.read().is_none()>"choose…"</option>
                {names.into_iter().enumerate().map(render_option).collect_view()}
            </select>
        </label>
    }
    .into_any()
}
