//! The built-in examples: their names, and their input text.

use unseen_engine::input::Format;
use unseen_engine::{Example, choice};

use crate::messages::format_spectrum;

choice! {
    /// A built-in input with labels. Links refer to it by its id, so its text must never change.
    LabeledExample {
        /// Oscar Wilde's “The Nightingale and the Rose” and “The Selfish Giant” (1888).
        Text = "wilde",
        /// Three samples, drawn from log-normal populations.
        ThreeSites = "three-sites",
    }
}

/// Passages to test against [`LabeledExample::Text`], each with its name.
pub const EXAMPLE_PASSAGES: [(&str, &str); 2] = [
    ("Wilde, “The Happy Prince”", include_str!("same_author.txt")),
    ("Poe, “The Fall of the House of Usher”", include_str!("other_author.txt")),
];

/// Any example that the page offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PageExample {
    Spectrum(Example),
    Labeled(LabeledExample),
}

impl PageExample {
    /// Every example, in the order of the page's menu.
    pub const ALL: [Self; 5] = [
        Self::Spectrum(Example::Shakespeare),
        Self::Spectrum(Example::Butterflies),
        Self::Labeled(LabeledExample::Text),
        Self::Labeled(LabeledExample::ThreeSites),
        Self::Spectrum(Example::Gap),
    ];

    /// Returns the id that links use.
    pub fn id(self) -> &'static str {
        match self {
            Self::Spectrum(example) => example.id(),
            Self::Labeled(example) => example.id(),
        }
    }

    /// Returns the display name.
    pub fn get_name(self) -> &'static str {
        match self {
            Self::Spectrum(Example::Shakespeare) => "Shakespeare’s works",
            Self::Spectrum(Example::Butterflies) => "Malayan butterflies",
            Self::Spectrum(Example::Gap) => "Impossible counts (100, 0, 100)",
            Self::Labeled(LabeledExample::Text) => "Two tales by Oscar Wilde",
            Self::Labeled(LabeledExample::ThreeSites) => "Three sites",
        }
    }

    /// Returns the format in which to read the input text, where detection would offer another.
    pub fn get_format(self) -> Option<Format> {
        (self == Self::Labeled(LabeledExample::ThreeSites)).then_some(Format::Matrix)
    }

    /// Returns the input text.
    pub fn to_text(self) -> String {
        match self {
            Self::Spectrum(example) => format_example(example),
            Self::Labeled(LabeledExample::Text) => include_str!("text.txt").to_owned(),
            Self::Labeled(LabeledExample::ThreeSites) => include_str!("three_sites.csv").to_owned(),
        }
    }
}

impl Default for PageExample {
    fn default() -> Self {
        Self::ALL[0]
    }
}

/// Formats `example` as input text: a comment that names its source, then its frequency table.
pub fn format_example(example: Example) -> String {
    let attribution = match example {
        Example::Shakespeare => "# Shakespeare’s works, from\n# Efron & Thisted (1976)",
        Example::Butterflies => "# Malayan butterflies, from\n# Fisher, Corbet & Williams (1943)",
        Example::Gap => "# Made up: no population gives\n# these counts, with none seen twice",
    };
    format!("{attribution}\n{}", format_spectrum(&example.sample()))
}
