//! Keeps the state and the browser's history in step. Every change of data goes through here.
//!
//! The user's own data enters the URL only on Copy link. So that Back and Forward still restore it, each history
//! entry holds a key to its data, which stays in memory and in the tab's storage.

use std::collections::HashMap;
use std::rc::Rc;

use leptos::prelude::*;
use unseen_engine::Settings;
use unseen_render::examples::PageExample;
use unseen_render::link::{Link, LinkData, LinkError, ViewData, ViewOptions};
use wasm_bindgen::prelude::*;
use web_sys::History;

use crate::data::{Data, NamedBlob};
use crate::state::State;
use crate::storage;

const NO_DATA_NOTICE: &str = "This address holds settings but no data, so an example is shown. Only “Copy link” puts \
                              data in an address.";

pub type UrlStateRef = &'static UrlState;

/// `History::push_state_with_url` or `History::replace_state_with_url`.
type HistoryWriter = fn(&History, &JsValue, &str, Option<&str>) -> Result<(), JsValue>;

pub struct UrlState {
    state: State,
    /// The data that the URL may hold.
    shared_data: StoredValue<Option<LinkData>>,
    data_by_entry_key: StoredValue<HashMap<String, Rc<Data>>, LocalStorage>,
    /// The key of the current history entry. An entry whose URL is invalid has none.
    entry_key: RwSignal<Option<String>>,
    /// Whether the current history entry is a link that has just been opened.
    pub is_new_link: RwSignal<bool>,
    /// What is wrong with the URL that was opened.
    pub notice: RwSignal<Option<String>>,
}

/// A link to the current data and settings.
pub struct SharedLink {
    pub url: String,
    /// False if the browser refused to write `url` to the history.
    pub is_in_address_bar: bool,
}

fn get_history() -> History {
    window().history().unwrap_throw()
}

fn get_fragment() -> String {
    window().location().hash().unwrap_or_default()
}

fn get_entry_key() -> Option<String> {
    get_history().state().ok()?.as_string()
}

impl UrlState {
    /// Restores `state` from the current URL, and again after each navigation in the history.
    pub fn attach(state: State) -> UrlStateRef {
        let url_state: UrlStateRef = Box::leak(Box::new(Self {
            state,
            shared_data: StoredValue::default(),
            data_by_entry_key: StoredValue::new_local(HashMap::new()),
            entry_key: RwSignal::default(),
            is_new_link: RwSignal::default(),
            notice: RwSignal::default(),
        }));
        get_entry_key().inspect(|key| storage::restore_inputs(&state.view_inputs, key));
        url_state.restore_state();
        window_event_listener(leptos::ev::popstate, move |_| url_state.restore_state());
        let entry_key = Memo::new(move |_| url_state.entry_key.get());
        Effect::new(move || entry_key.get().iter().for_each(|key| storage::save_data(state, key)));
        Effect::new(move || {
            entry_key.get().iter().for_each(|key| storage::save_inputs(&state.view_inputs, key))
        });
        url_state
    }

    fn restore_state(&self) {
        let fragment = get_fragment();
        let link = match Link::decode(&fragment) {
            Ok(link) => link,
            Err(error) => return self.reject_link(&error),
        };
        let entry_data = get_entry_key().and_then(|key| {
            let in_memory = self.data_by_entry_key.read_value().get(&key).cloned();
            in_memory.or_else(|| storage::load_data(&key).map(Rc::new))
        });
        let is_revisit = entry_data.is_some();
        let lacks_data = !is_revisit && link.data.is_none();
        let shared_data = link.data.or(lacks_data.then(|| LinkData::Example(PageExample::default())));
        let data = entry_data.unwrap_or_else(|| {
            Rc::new(Data::from_link(shared_data.clone().unwrap_throw(), link.sample_index))
        });

        self.state.view_inputs.clear_linked_sample();
        if let Some(LinkData::Sample(_, view_data)) = &shared_data {
            self.state.view_inputs.restore_from_link(view_data, is_revisit);
        }
        self.shared_data.set_value(shared_data);
        self.state.t.set(link.t);
        self.state.settings.set(link.settings);
        self.state.view.set(link.view);
        self.state.step.set(link.lesson_step);
        self.state.view_options.set(link.view_options);
        self.state.data.set(data);
        self.is_new_link.set(!is_revisit && !fragment.is_empty());
        self.write_entry(History::replace_state_with_url, None, get_entry_key());
        self.notice.set((lacks_data && !fragment.is_empty()).then(|| NO_DATA_NOTICE.to_owned()));
    }

    /// Shows `error` and clears all results, which could be mistaken for those of the link.
    fn reject_link(&self, error: &LinkError) {
        self.notice.set(Some(error.to_string()));
        self.shared_data.set_value(None);
        self.entry_key.set(None);
        self.state.data.set(Rc::new(Data::empty()));
        self.state.results.clear();
    }

    /// Shows other data in a new history entry.
    pub fn replace_data(&self, data: Data) {
        // The settings, targets, levels, prices and baselines were chosen for the old data.
        self.state.settings.update(|settings| {
            *settings = Settings { seed: settings.seed, ..Settings::default() };
        });
        self.state.view_inputs.unit_name.set(String::new());
        self.state.view_options.update(|options| {
            let ViewOptions { goal, min_frequency, estimator, standardization, hill_order, .. } = *options;
            *options = ViewOptions {
                goal,
                min_frequency,
                estimator,
                standardization,
                hill_order,
                ..ViewOptions::default()
            };
        });
        self.push_data(data);
    }

    /// Shows `files` in a new history entry.
    pub fn open_files(&self, files: Vec<NamedBlob>) {
        let data = self.state.data.read_untracked().open_files(files);
        self.replace_data(data);
    }

    fn push_data(&self, data: Data) {
        let old = self.state.data.get_untracked();
        let has_same_counts = data.get_counts().is_some() && data.source == old.source;
        if !has_same_counts {
            self.state.view_inputs.clear_linked_sample();
        }
        // A link stays in the URL while only its sample is selected.
        if !has_same_counts || data.naming != old.naming {
            self.shared_data.set_value(data.get_unchanged_example().map(LinkData::Example));
        }
        self.state.data.set(Rc::new(data));
        self.write_entry(History::push_state_with_url, Some(&self.encode_fragment().unwrap_throw()), None);
    }

    /// Changes the current data. Only an edit of data that is in the URL adds a history entry.
    pub fn edit_data(&self, edit: &dyn Fn(&Data) -> Data) {
        let data = edit(&self.state.data.get_untracked());
        match get_entry_key().filter(|_| self.shared_data.read_value().is_none()) {
            Some(key) => {
                let data = Rc::new(data);
                self.data_by_entry_key.write_value().insert(key, data.clone());
                self.state.data.set(data);
            }
            None => self.push_data(data),
        }
    }

    /// Adds a history entry for the current settings, if they differ from those in the URL.
    ///
    /// The entry has the key of the previous one, so going back over it never undoes an edit of the data.
    pub fn push_settings(&self) {
        if let Some(fragment) = self.encode_fragment().ok().filter(|fragment| *fragment != get_fragment()) {
            self.write_entry(History::push_state_with_url, Some(&fragment), get_entry_key());
        }
    }

    /// Writes the current settings into the current history entry, so that a series of small steps is one entry.
    pub fn replace_settings(&self) {
        self.write_entry(
            History::replace_state_with_url,
            Some(&self.encode_fragment().unwrap_throw()),
            get_entry_key(),
        );
    }

    /// Removes the views' inputs from the URL, after one of them has been edited.
    pub fn remove_view_inputs(&self) {
        if let Some(LinkData::Sample(_, view_data)) = &mut *self.shared_data.write_value() {
            **view_data = ViewData { samples: std::mem::take(&mut view_data.samples), ..ViewData::default() };
        }
        self.push_settings();
    }

    /// Builds the link that holds `data`, and tries to put it in the address bar.
    ///
    /// # Errors
    ///
    /// If `data` is too large for a link.
    pub fn share_data(&self, data: LinkData) -> Result<SharedLink, LinkError> {
        let previous_data = self.shared_data.write_value().replace(data);
        let fragment = self.encode_fragment().inspect_err(|_| self.shared_data.set_value(previous_data))?;
        let is_in_address_bar = self.write_entry(History::replace_state_with_url, Some(&fragment), None);
        let current_url = window().location().href().unwrap_throw();
        let base_url = current_url.split('#').next().unwrap_or_default();
        Ok(SharedLink { url: format!("{base_url}{fragment}"), is_in_address_bar })
    }

    fn encode_fragment(&self) -> Result<String, LinkError> {
        let (t, settings) = (self.state.t.get_untracked(), self.state.settings.get_untracked());
        let (view, step) = (self.state.view.get_untracked(), self.state.step.get_untracked());
        let view_options = self.state.view_options.get_untracked();
        let data = self.shared_data.get_value();
        let sample_index = match (&data, untrack(|| self.state.get_displayed_name())) {
            (Some(LinkData::Sample(_, view_data)), Some(displayed_name)) => {
                view_data.samples.iter().position(|(name, _)| *name == displayed_name)
            }
            _ => None,
        };
        Link { t, settings, view, lesson_step: step, view_options, sample_index, data }.encode()
    }

    /// Writes `fragment`, or the current URL, to the history under `key`, or under a new key. Returns whether the browser accepted it.
    ///
    /// Safari refuses when a held arrow key writes too often. The next write then brings the URL up to date.
    fn write_entry(&self, write: HistoryWriter, fragment: Option<&str>, key: Option<String>) -> bool {
        // History entries outlive a reload, so a counter would repeat keys. The storage evicts by their time.
        let key = key.unwrap_or_else(|| format!("{}-{}", js_sys::Date::now(), js_sys::Math::random()));
        self.data_by_entry_key.write_value().insert(key.clone(), self.state.data.get_untracked());
        self.notice.set(None);
        let is_written = write(&get_history(), &key.into(), "", fragment).is_ok();
        self.entry_key.set(get_entry_key());
        is_written
    }
}
