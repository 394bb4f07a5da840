//! The wording that error messages and rule texts share, for games and front ends to use too.
//!
//! ```
//! use hexkin_core::words::{listed, nearest, quoted};
//!
//! assert_eq!(listed(["top", "left", "right"], "and"), "top, left and right");
//! assert_eq!(nearest("Lfet", ["top", "left"]), Some("left"));
//! assert_eq!(quoted("a1\n"), r"'a1\n'");
//! ```

use std::fmt::Display;

/// Users' text is cut here, so that a pasted file cannot flood a message.
const MAX_QUOTE_CHARS: usize = 48;

/// A user's text in quotes, shortened, with control characters spelled out.
pub fn quoted(text: &str) -> String {
    let start: String = text.chars().take(MAX_QUOTE_CHARS).collect();
    let ellipsis = if start.len() < text.len() { "..." } else { "" };
    format!("'{}{ellipsis}'", printable(&start))
}

/// The text with control characters and direction overrides spelled out, so that it cannot
/// steer a terminal.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// A share from 0 to 1, as "62%".
pub fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// A win probability, as "62%". Only a proved one reads as "0%" or "100%".
///
/// ```
/// use hexkin_core::words::probability;
///
/// assert_eq!([probability(0.998, false), probability(1.0, true)], ["99%", "100%"]);
/// ```
pub fn probability(value: f64, is_proved: bool) -> String {
    format!("{:.0}%", 100.0 * if is_proved { value } else { value.clamp(0.01, 0.99) })
}

/// "a", "a and b" or "a, b and c", with `conjunction` for "and".
pub fn listed<T: Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

/// The valid word that `word` is most likely a slip for, by Jaro-Winkler similarity, if any is near.
/// The valid words are in lower case.
pub fn nearest<'a>(word: &str, valid: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.to_lowercase().chars().take(MAX_QUOTE_CHARS).collect();
    valid
        .into_iter()
        .map(|candidate| (strsim::jaro_winkler(&word, candidate), candidate))
        .filter(|&(similarity, _)| similarity > 0.7)
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_cannot_steer_or_flood_a_terminal() {
        assert_eq!(quoted("a\x1b[2J\n"), r"'a\u{1b}[2J\n'");
        assert_eq!(quoted(&"é".repeat(99)), format!("'{}...'", "é".repeat(48)));
    }
}
