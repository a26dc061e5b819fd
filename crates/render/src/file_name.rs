//! The stems of exported files' names.

use unseen_engine::Effort;

use crate::checksum::compute_crc32;

/// The maximum number of characters of a sample's name in a file name.
const MAX_NAME_LENGTH: usize = 30;

/// Returns the first [`MAX_NAME_LENGTH`] letters and digits of `sample_name`.
pub(crate) fn abbreviate_sample_name(sample_name: &str) -> String {
    sample_name.chars().filter(|character| character.is_alphanumeric()).take(MAX_NAME_LENGTH).collect()
}

/// Builds a stem such as `series-north-t2.5`. `t` is `None` if the artifact does not depend on it.
///
/// Unless `sample_name` is short and has only lower-case ASCII letters and digits, its checksum is appended, so
/// that different names give different stems on a case-insensitive file system too.
pub fn build_file_stem(artifact_name: &str, sample_name: Option<&str>, t: Option<Effort>) -> String {
    let mut stem = artifact_name.to_owned();
    if let Some(name) = sample_name {
        let abbreviation = abbreviate_sample_name(name);
        stem += &format!("-{abbreviation}");
        if !name.is_ascii() || abbreviation.to_ascii_lowercase() != name {
            stem += &format!("-{:08x}", compute_crc32(name.as_bytes()));
        }
    }
    match t.map(Effort::get) {
        None => stem,
        Some(t) if 0.0 < t && t < 1e-6 => format!("{stem}-t{t:e}"),
        Some(t) => format!("{stem}-t{t}"),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn stem_has_artifact_sample_and_effort() {
        assert_eq!(build_file_stem("series", Some("north"), Effort::new(2.5).ok()), "series-north-t2.5");
        assert_eq!(build_file_stem("report", None, Some(Effort::INFINITE)), "report-tinf");
    }

    #[test]
    fn similar_sample_names_have_distinct_stems() {
        let long_names = ["1", "2"].map(|suffix| "a".repeat(300) + suffix);
        let names = ["a1", "A1", "a-1", "a/1", "a 1", "", "..", "é", "É", &long_names[0], &long_names[1]];
        let stems = names.map(|name| build_file_stem("plan", Some(name), None).to_lowercase());
        assert_eq!(stems.iter().collect::<HashSet<_>>().len(), names.len());
        assert!(stems.iter().all(|stem| stem.len() < 50 && !stem.contains(['/', '.', ' '])));
    }
}
