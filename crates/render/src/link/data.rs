//! The data that a link contains.

use unseen_engine::compare::NewSample;
use unseen_engine::rate::Intervals;
use unseen_engine::{NamedSample, Sample};

use crate::examples::PageExample;

/// The data that a link opens.
#[derive(Clone, Debug, PartialEq)]
pub enum LinkData {
    /// A built-in example, stored by its id.
    Example(PageExample),
    /// The user's data, stored in the `d` field. Its main sample is one of [`ViewData::samples`], or else their pool.
    Sample(Sample, Box<ViewData>),
}

/// The data that the views need in addition to the main sample. It contains no type labels.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ViewData {
    /// The sample that the Authorship view tests against the main sample.
    pub new_sample: Option<NewSample>,
    /// The counts over intervals from which a rate is estimated.
    pub intervals: Option<Intervals>,
    /// The individual samples, if the input has several.
    pub samples: Vec<NamedSample>,
    /// The name of a plan's effort units, or an empty string for the sample's own units.
    pub unit_name: String,
}
