//! What a session calls its types and its samples.

use serde::{Deserialize, Serialize};
use unseen_stats::EntityKind;

/// The names that replace those of the input. They can change without reading the input again.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Naming {
    /// What the types are called, or `None` for what was detected.
    pub entity_kind: Option<EntityKind>,
    /// The name in the input and the new name of each renamed sample.
    pub sample_names: Vec<(String, String)>,
}

impl Naming {
    /// Returns the name of the sample that the input calls `input_name`.
    pub fn get_sample_name<'a>(&'a self, input_name: &'a str) -> &'a str {
        let renamed = self.sample_names.iter().find(|(old_name, _)| old_name == input_name);
        renamed.map_or(input_name, |(_, new_name)| new_name)
    }
}
