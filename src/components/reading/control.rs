//! A menu that changes the options. Its element outlives each reading, so it keeps the keyboard focus.

use leptos::prelude::*;
use unseen_engine::input::{InputSchema, Options};
use unseen_js::protocol::LoadSummary;

use super::options::change_options;
use crate::data::Data;
use crate::state::State;
use crate::url_state::UrlStateRef;

/// What a menu is built from.
pub struct MenuContext<'a> {
    pub data: &'a Data,
    pub options: &'a Options,
    pub summary: &'a LoadSummary,
    /// The latest schema of this data, which after an error may be that of other options.
    pub schema: Option<&'a InputSchema>,
    /// Whether `summary` predates `options`.
    pub is_pending: bool,
}

#[derive(Clone, Default, PartialEq)]
struct MenuContent {
    label: String,
    names: Vec<String>,
    selected_index: Option<usize>,
}

type Apply<'a> = Box<dyn Fn(&mut Options, usize) + 'a>;

pub struct Menu<'a> {
    content: MenuContent,
    apply: Apply<'a>,
}

impl<'a> Menu<'a> {
    /// `choices` holds each value with its name. `apply` writes a value into the options.
    pub fn new<T: Copy + PartialEq + 'a>(
        label: &str,
        choices: Vec<(T, String)>,
        selected: Option<T>,
        apply: impl Fn(&mut Options, T) + 'a,
    ) -> Self {
        let (values, names): (Vec<T>, Vec<String>) = choices.into_iter().unzip();
        let selected_index = values.iter().position(|&value| Some(value) == selected);
        Self {
            content: MenuContent { label: label.to_owned(), names, selected_index },
            apply: Box::new(move |options, index| apply(options, values[index])),
        }
    }
}

/// Returns `None` if the menu does not apply to the data.
pub type MenuBuilder = for<'a> fn(&MenuContext<'a>) -> Option<Menu<'a>>;
type DynMenuBuilder = dyn for<'a> Fn(&MenuContext<'a>) -> Option<Menu<'a>> + Send + Sync;

pub fn with_context<T>(state: State, read: impl FnOnce(&MenuContext) -> T) -> T {
    let (data, summary) = (state.data.get(), state.load_summary.read());
    read(&MenuContext {
        data: &data,
        options: &data.options,
        summary: &summary,
        schema: summary.schema.as_ref(),
        is_pending: state.is_reading.get(),
    })
}

pub fn render_menus(builders: &[MenuBuilder]) -> Vec<AnyView> {
    builders.iter().map(|&build| render_menu(Box::new(build))).collect()
}

pub fn render_menu(build: Box<DynMenuBuilder>) -> AnyView {
    let (state, url_state): (State, UrlStateRef) = (expect_context(), expect_context());
    let build = StoredValue::new(build);
    let content =
        Memo::new(move |_| with_context(state, |context| Some(build.read_value()(context)?.content)));
    let is_shown = Memo::new(move |_| content.read().is_some());
    let names = Memo::new(move |_| content.get().unwrap_or_default().names);
    // A choice that changes nothing must not stay selected, so each choice and each reading sets the selection again.
    let is_selected = move |index: Option<usize>| {
        state.data.track();
        state.load_summary.track();
        content.read().as_ref().is_some_and(|content| content.selected_index == index)
    };
    let render_option = move |(index, name): (usize, String)| {
        view! { <option value=index prop:selected=move || is_selected(Some(index))>{name}</option> }
    };
    let on_change = move |event| {
        let Ok(index) = event_target_value(&event).parse() else { return };
        change_options(url_state, &|options| {
            with_context(state, |context| {
                build.read_value()(context).map(|menu| (menu.apply)(options, index))
            });
        });
    };
    let render = move || {
        view! {
            <label>
                <span>{move || content.read().as_ref().map(|content| content.label.clone())}</span>
                <select on:change=on_change>
                    <option hidden disabled prop:selected=move || is_selected(None)>"choose…"</option>
                    {move || names.get().into_iter().enumerate().map(render_option).collect_view()}
                </select>
            </label>
        }
    };
    (move || is_shown.get().then(render)).into_any()
}
