//! The terms that depend on the data's [`EntityKind`].

use unseen_engine::{EntityKind, SamplingModel};

/// The terms that messages use for one [`EntityKind`].
pub struct Terminology {
    /// The capitalized imperative for collecting more data, such as `Read`.
    pub sampling_verb: &'static str,
    /// The singular and the plural name of an individual.
    pub individual_names: [&'static str; 2],
    /// The singular and the plural name of a type.
    pub type_names: [&'static str; 2],
    /// The clause that states the assumption of [`SamplingModel::Sequential`].
    pub sequential_clause: &'static str,
}

/// Returns the terms for `entity_kind`.
pub fn get_terminology(entity_kind: EntityKind) -> Terminology {
    let (sampling_verb, individual_names, type_names) = match entity_kind {
        EntityKind::Types => ("Sample", ["item", "items"], ["kind", "kinds"]),
        EntityKind::Words => ("Read", ["word", "words"], ["word", "words"]),
        EntityKind::Species => ("Collect", ["individual", "individuals"], ["species", "species"]),
        EntityKind::Reads => ("Sequence", ["read", "reads"], ["sequence", "sequences"]),
        EntityKind::ReadPairs => ("Sequence", ["read pair", "read pairs"], ["molecule", "molecules"]),
        EntityKind::Objects => ("Look at", ["object", "objects"], ["kind of object", "kinds of object"]),
    };
    let sequential_clause =
        if entity_kind == EntityKind::Words { "the text goes on" } else { "the records go on" };
    Terminology { sampling_verb, individual_names, type_names, sequential_clause }
}

/// Returns the label of `sampling_model` in a menu.
pub fn get_sampling_model_name(sampling_model: SamplingModel, entity_kind: EntityKind) -> String {
    match sampling_model {
        SamplingModel::Sequential => get_terminology(entity_kind).sequential_clause.replacen('t', "T", 1),
        SamplingModel::Iid => "More of the same mix".to_owned(),
    }
}

/// Returns the clause that states what a forecast under `sampling_model` assumes.
pub(super) fn describe_assumption(sampling_model: SamplingModel, entity_kind: EntityKind) -> String {
    match sampling_model {
        SamplingModel::Sequential => format!("if {}", get_terminology(entity_kind).sequential_clause),
        SamplingModel::Iid => "for more data of the same mix".to_owned(),
    }
}
