//! Estimates the width of text, since the font is not known until the SVG is displayed.

/// Estimates the width of `text` in pixels, in a wide sans-serif font such as DejaVu Sans at 12 pixels.
pub fn estimate_text_width(text: &str) -> f64 {
    let estimate_character_width = |character| match character {
        ' ' | ',' | '.' | ':' | 'f' | 'i' | 'j' | 'l' | 'r' | 't' | '’' => 4.6,
        'M' | 'W' | 'm' | 'w' | '%' | '@' | '\u{2e80}'.. => 12.2,
        'a'..='z' | '0'..='9' | '_' | '-' => 7.7,
        _ => 9.5,
    };
    text.chars().map(estimate_character_width).sum()
}

/// Breaks `text` into lines of at most `max_width` pixels: at spaces, or within a word that exceeds a line.
pub fn wrap_text(text: &str, max_width: f64) -> Vec<String> {
    let (mut lines, mut line) = (vec![], String::new());
    for character in text.chars() {
        if character != ' ' && estimate_text_width(&format!("{line}{character}")) > max_width {
            let next_line = line.split_off(line.rfind(' ').map_or(line.len(), |index| index + 1));
            lines.push(std::mem::replace(&mut line, next_line));
        }
        line.push(character);
    }
    lines.extend((!line.is_empty()).then_some(line));
    lines
}
