//! Enums whose variants a user selects by id.

use crate::SettingError;

/// Returns the item of `choices` whose id is `given`, in any letter case.
///
/// # Errors
///
/// If there is none. The message lists the ids.
#[doc(hidden)]
pub fn choose<T: Copy>(given: &str, choices: &[T], get_id: fn(T) -> &'static str) -> Result<T, SettingError> {
    choices.iter().copied().find(|&choice| get_id(choice).eq_ignore_ascii_case(given.trim())).ok_or_else(
        || {
            let known: Vec<_> = choices.iter().map(|&choice| get_id(choice)).collect();
            SettingError::Choice { given: given.to_owned(), known: known.join(", ") }
        },
    )
}

/// Defines an enum with an id for each variant, which `FromStr` parses and serde writes. The first is the default.
#[doc(hidden)]
#[macro_export]
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $id:literal),+ $(,)? }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        $(#[$doc])*
        pub enum $name {
            $($(#[$variant_doc])* #[serde(rename = $id)] $variant),+
        }

        impl $name {
            /// Every variant, in order of definition.
            pub const ALL: [Self; [$($id),+].len()] = [$(Self::$variant),+];

            /// Returns the id that options, links and JSON use.
            pub fn id(self) -> &'static str {
                match self {
                    $(Self::$variant => $id),+
                }
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::ALL[0]
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::SettingError;

            fn from_str(id: &str) -> Result<Self, Self::Err> {
                $crate::choose(id, &Self::ALL, Self::id)
            }
        }
    };
}
