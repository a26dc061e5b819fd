//! English pluralization and lists.

/// Returns `singular` if `is_singular`, and otherwise `plural`.
pub(super) fn inflect_noun([singular, plural]: [&str; 2], is_singular: bool) -> &str {
    if is_singular { singular } else { plural }
}

/// Joins `items` with commas and a final “and”, as in `2, 3 and 4`.
pub(super) fn format_list(items: &[impl ToString]) -> String {
    let names: Vec<String> = items.iter().map(ToString::to_string).collect();
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}
