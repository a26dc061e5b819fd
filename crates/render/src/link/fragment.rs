//! Converts between a [`Link`] and a URL fragment.

use unseen_engine::{Effort, SamplingModel, Settings, choose};

use super::data::LinkData;
use super::error::LinkError;
use super::field::{format_field, omit_default};
use super::payload;
use super::view::{LessonStep, View};
use super::view_options::ViewOptions;
use crate::examples::PageExample;

/// The page state that a permalink stores.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub t: Effort,
    pub settings: Settings,
    /// The open view, if any.
    pub view: Option<View>,
    /// The current lesson step. It is encoded only if `view` is [`View::Lesson`].
    pub lesson_step: LessonStep,
    pub view_options: ViewOptions,
    /// The index of the displayed sample among those of `data`, or `None` for its main sample.
    pub sample_index: Option<usize>,
    /// The data, or `None` if the user's data is omitted from the URL.
    pub data: Option<LinkData>,
}

impl Default for Link {
    fn default() -> Self {
        Self {
            t: Effort::ONE,
            settings: Settings::default(),
            view: None,
            lesson_step: LessonStep::default(),
            view_options: ViewOptions::default(),
            sample_index: None,
            data: None,
        }
    }
}

impl Link {
    /// Returns the URL fragment, including its `#`. The data field is last, so that truncation invalidates
    /// its checksum.
    ///
    /// # Errors
    ///
    /// [`LinkError::TooLarge`] if `self.data` exceeds the payload's size limit.
    pub fn encode(&self) -> Result<String, LinkError> {
        let data_field = match &self.data {
            Some(LinkData::Example(example)) => format_field("example", Some(example.id())),
            Some(LinkData::Sample(sample, view_data)) => {
                format_field("d", Some(payload::encode(sample, view_data)?))
            }
            None => String::new(),
        };
        let Settings { terms, gamma, mu, sampling_model, seed } = self.settings;
        let fields = [
            format_field("t", Some(self.t)),
            format_field("terms", terms),
            format_field("gamma", gamma),
            format_field("mu", mu),
            format_field("question", sampling_model.map(SamplingModel::id)),
            format_field("seed", omit_default(seed)),
            format_field("view", self.view.map(View::id)),
            format_field("step", (self.view == Some(View::Lesson)).then_some(self.lesson_step.id())),
            self.view_options.format_fields(),
            format_field("sample", self.sample_index),
            data_field,
        ];
        Ok(format!("#v=1{}", fields.concat()))
    }

    /// Parses `fragment`, with or without its `#`. An empty fragment gives the default link.
    ///
    /// # Errors
    ///
    /// If `fragment` is corrupt, has an invalid value, or uses a version, field or section that is not
    /// supported.
    pub fn decode(fragment: &str) -> Result<Self, LinkError> {
        let mut link = Self::default();
        let fragment = fragment.trim_prefix('#');
        if fragment.is_empty() {
            return Ok(link);
        }
        let mut fields = fragment.split('&').map(|field| field.split_once('=').ok_or(LinkError::Corrupt));
        match fields.next().transpose()? {
            Some(("v", "1")) => {}
            Some(("v", version)) if version.parse::<u32>().is_ok() => return Err(LinkError::Unsupported),
            _ => return Err(LinkError::Corrupt),
        }
        for field in fields {
            match field? {
                ("t", t) => link.t = t.parse()?,
                ("terms", terms) => link.settings.terms = Some(terms.parse()?),
                ("gamma", gamma) => link.settings.gamma = Some(gamma.parse()?),
                ("mu", mu) => link.settings.mu = Some(mu.parse()?),
                ("question", id) => link.settings.sampling_model = Some(id.parse()?),
                ("seed", seed) => link.settings.seed = seed.parse()?,
                ("view", id) => link.view = Some(id.parse().or(Err(LinkError::Unsupported))?),
                ("step", id) => link.lesson_step = id.parse().or(Err(LinkError::Unsupported))?,
                ("sample", index) => link.sample_index = Some(index.parse().or(Err(LinkError::Corrupt))?),
                ("example", id) => {
                    link.data = Some(LinkData::Example(choose(id, &PageExample::ALL, PageExample::id)?))
                }
                ("d", text) => link.data = Some(payload::decode(text)?),
                (name, value) => link.view_options.set_field(name, value)?,
            }
        }
        let has_sample = |index| match &link.data {
            Some(LinkData::Sample(_, view_data)) => index < view_data.samples.len(),
            _ => false,
        };
        link.sample_index.is_none_or(has_sample).ok_or(LinkError::Corrupt)?;
        Ok(link)
    }
}
