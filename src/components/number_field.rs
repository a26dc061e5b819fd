//! A text field for one of the engine's validated numbers.
//!
//! Each valid text applies as it is typed. Text that is refused restores the value from before the edit, so that no
//! prefix of that text stays in effect.

use std::cell::Cell;
use std::fmt::Display;
use std::str::FromStr;

use leptos::html::Input;
use leptos::prelude::*;
use unseen_engine::SettingError;

use super::fields::replaces_all_text;
use crate::state::State;
use crate::url_state::UrlStateRef;

pub struct NumberField {
    pub id: String,
    pub label: &'static str,
    pub placeholder: Signal<String>,
    /// Whether it takes a fraction or a percentage, which a phone's number pad cannot type.
    pub accepts_symbols: bool,
    /// Whether an empty field leaves the value as it was.
    pub is_required: bool,
}

pub type Parser<T> = Box<dyn Fn(&str) -> Result<T, SettingError>>;

/// Connects a field to a value, which is `None` if the field is empty.
pub struct Binding<T> {
    pub get_value: Box<dyn Fn() -> Option<T>>,
    pub set_value: Box<dyn Fn(Option<T>)>,
    pub parse: Parser<T>,
    pub format: Box<dyn Fn(T) -> String>,
}

/// A [`Binding`] of any type with its committed value, so that the field is compiled once.
trait Editor {
    fn format_value(&self) -> String;
    fn apply_text(&self, text: &str) -> Result<(), SettingError>;
    fn commit_value(&self);
    fn restore_value(&self);
}

impl<T: Copy> Editor for (Binding<T>, Cell<Option<T>>) {
    fn format_value(&self) -> String {
        (self.0.get_value)().map(&self.0.format).unwrap_or_default()
    }

    fn apply_text(&self, text: &str) -> Result<(), SettingError> {
        (!text.is_empty()).then(|| (self.0.parse)(text)).transpose().map(&self.0.set_value)
    }

    fn commit_value(&self) {
        self.1.set((self.0.get_value)());
    }

    fn restore_value(&self) {
        (self.0.set_value)(self.1.get());
    }
}

impl NumberField {
    pub fn new(id: &str, label: &'static str, placeholder: Signal<String>) -> Self {
        Self { id: id.to_owned(), label, placeholder, accepts_symbols: false, is_required: false }
    }

    /// Renders the field for a value that parses and displays itself.
    pub fn render<T: Copy + FromStr<Err = SettingError> + Display + 'static>(
        self,
        get_value: impl Fn() -> Option<T> + 'static,
        set_value: impl Fn(Option<T>) + 'static,
    ) -> AnyView {
        self.render_binding(Binding {
            get_value: Box::new(get_value),
            set_value: Box::new(set_value),
            parse: Box::new(str::parse),
            format: Box::new(|value| value.to_string()),
        })
    }

    pub fn render_binding<T: Copy + 'static>(self, binding: Binding<T>) -> AnyView {
        self.render_editor(Box::new((binding, Cell::new(None))))
    }

    fn render_editor(self, editor: Box<dyn Editor>) -> AnyView {
        let (state, url_state): (State, UrlStateRef) = (expect_context(), expect_context());
        let (field, error) = (NodeRef::<Input>::new(), RwSignal::new(None::<String>));
        let (editor, id) = (StoredValue::new_local(editor), StoredValue::new(self.id.clone()));
        let set_error = move |message: Option<String>| {
            if message.is_some() != error.read_untracked().is_some() {
                let mut ids = state.refused_field_ids.write();
                ids.retain(|other| *other != *id.read_value());
                ids.extend(message.is_some().then(|| id.get_value()));
            }
            error.set(message);
        };
        let disposed_id = self.id.clone();
        on_cleanup(move || state.refused_field_ids.write().retain(|other| *other != disposed_id));

        // The value that the field's text stands for. The text stays as typed until the value changes otherwise.
        let known_value = StoredValue::new(None::<String>);
        Effect::new(move || {
            let value = editor.read_value().format_value();
            if let Some(field) = field.get()
                && known_value.write_value().replace(value.clone()).as_ref() != Some(&value)
            {
                field.set_value(&value);
                editor.read_value().commit_value();
                set_error(None);
            }
        });
        let on_input = move |event| {
            let (editor, text) = (editor.read_value(), event_target_value(&event));
            let outcome = editor.apply_text(text.trim());
            if outcome.is_err() || self.is_required && text.trim().is_empty() {
                editor.restore_value();
            }
            let value = editor.format_value();
            let value_in_use = if value.is_empty() { "The default" } else { &value };
            set_error(outcome.err().map(|error| format!("{error} {value_in_use} stays in use.")));
            known_value.set_value(Some(value));
        };
        let on_change = move |event| {
            editor.read_value().commit_value();
            if event_target_value(&event).trim().is_empty() {
                field.get_untracked().inspect(|field| field.set_value(&editor.read_value().format_value()));
            }
            url_state.push_settings();
        };

        view! {
            <input
                id=self.id
                class="number"
                type="text"
                inputmode=if self.accepts_symbols { "text" } else { "decimal" }
                autocomplete="off"
                node_ref=field
                aria-label=self.label
                aria-invalid=move || error.read().is_some().to_string()
                placeholder=self.placeholder
                on:beforeinput=move |event| if replaces_all_text(&event) { editor.read_value().commit_value() }
                on:input=on_input
                on:change=on_change
            />
            {move || error.get().map(|error| view! { <small class="error" role="alert">{error}</small> })}
        }
        .into_any()
    }
}
