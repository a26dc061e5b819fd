//! Shortens the user's text for messages and previews.

/// Returns the start of the user's text without control characters, for a one-line message.
pub fn to_excerpt(bytes: &[u8]) -> String {
    const MAX_CHARACTERS: usize = 40;
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(8 * MAX_CHARACTERS)]);
    let mut characters = text.chars().map(|character| if character.is_control() { ' ' } else { character });
    let start: String = characters.by_ref().take(MAX_CHARACTERS).collect();
    if characters.next().is_some() { start + "…" } else { start }
}
