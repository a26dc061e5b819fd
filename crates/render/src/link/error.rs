//! The error type of permalinks.

use unseen_engine::SettingError;

/// The reason why a link cannot be encoded or decoded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    /// The link is malformed, fails its checksum or holds inconsistent data.
    #[error("This link is damaged: part of it is missing or altered. Ask for it again, and copy all of it.")]
    Corrupt,
    /// A field has an invalid value.
    #[error("This link is damaged: {0}")]
    Setting(#[from] SettingError),
    /// The link has a version, field, id or section tag that this version does not define.
    #[error(
        "This link is damaged, or comes from a newer version of Unseen. Reload the page, or ask for it again."
    )]
    Unsupported,
    /// The data exceeds the payload's size limit.
    #[error("This data has too many rows to fit in a link.")]
    TooLarge,
}
