//! How a dataset was read, or why it could not be.

use serde::{Deserialize, Serialize};
use unseen_engine::input::{Alternative, InputSchema, ParseWarning, Preview, SampleNames};
use unseen_engine::{NamedSample, OptionChange};

/// How the data was read, up to the first error.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LoadSummary {
    pub schema: Option<InputSchema>,
    pub preview: Preview,
    pub warnings: Vec<ParseWarning>,
    pub samples: SampleNames,
    /// The counts of the separate samples that the page analyses, if there are several.
    pub separate: Vec<NamedSample>,
    /// The sample that is displayed because the samples cannot be pooled, and the reason.
    pub unpooled: Option<(String, String)>,
    pub error: Option<LoadError>,
    /// Whether the data cannot be decoded unless the user chooses an encoding.
    pub needs_encoding: bool,
    /// Whether `schema` is that of an earlier reading. See [`Self::fall_back_on`].
    pub is_schema_stale: bool,
    /// Whether the rows and columns of `preview` are those of an earlier reading.
    pub is_table_stale: bool,
}

impl LoadSummary {
    /// Fills in what an error left unknown from `previous`, a reading of the same data with other options,
    /// so that the page keeps the controls that undo the error.
    pub fn fall_back_on(&mut self, previous: Self) {
        self.needs_encoding |= previous.needs_encoding;
        if self.error.is_none() {
            return;
        }
        let (preview, old_preview) = (&mut self.preview, previous.preview);
        if self.schema.is_none() && preview.columns.is_empty() {
            self.is_table_stale = true;
            (preview.column_count, preview.columns, preview.rows) =
                (old_preview.column_count, old_preview.columns, old_preview.rows);
        }
        if self.schema.is_none() {
            self.is_schema_stale = true;
            self.schema = previous.schema.filter(|_| preview.column_count == old_preview.column_count);
        }
        if preview.text.is_empty() {
            (preview.text, preview.is_whole) = (old_preview.text, old_preview.is_whole);
        }
        if preview.sheets.names.is_empty() {
            preview.sheets = old_preview.sheets;
        }
        if preview.ranks.is_empty() {
            preview.ranks = old_preview.ranks;
        }
        preview.has_markup |= old_preview.has_markup;
        if self.samples.count < 2 {
            self.samples = previous.samples;
        }
    }

    /// Returns the schema, unless it is that of an earlier reading.
    pub fn get_current_schema(&self) -> Option<&InputSchema> {
        self.schema.as_ref().filter(|_| !self.is_schema_stale)
    }

    /// Returns the readings to choose from, which are none unless the data is ambiguous.
    pub fn get_alternatives(&self) -> &[Alternative] {
        self.error.as_ref().map_or(&[], |error| &error.alternatives)
    }
}

/// Why there is no sample to display.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LoadError {
    pub message: String,
    /// The readings of an ambiguous input.
    pub alternatives: Vec<Alternative>,
    /// The changes that follow the advice in `message`.
    pub fixes: Vec<OptionChange>,
}
