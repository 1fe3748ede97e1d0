//! Text from files, on its way to people.

use std::borrow::Cow;
use std::fmt::Write;

/// For instance `7.2` for 72.
pub fn with_one_decimal(tenths: u8) -> String {
    format!("{}.{}", tenths / 10, tenths % 10)
}

/// Bytes as text to look at. Whatever must reach an output unchanged stays bytes.
#[inline]
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    // Checking first is several times as fast on text that is sound.
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from)
}

/// Spells out the characters that a terminal would obey, in a form that JSON reads too.
pub fn printable(text: &str) -> Cow<'_, str> {
    let obeyed =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(obeyed) {
        return text.into();
    }
    let mut safe = String::with_capacity(text.len() + 8);
    for character in text.chars() {
        if obeyed(character) {
            let _ = write!(safe, "\\u{:04x}", u32::from(character));
        } else {
            safe.push(character);
        }
    }
    safe.into()
}

/// At most `limit` characters of `text`, with an ellipsis for the rest.
pub fn excerpt(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some(_) => text.chars().take(limit.saturating_sub(1)).chain(['…']).collect(),
        None => text.to_owned(),
    }
}

/// Names in a list for a message, of which a long one shows its start.
pub fn listing<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> String {
    const SHOWN: usize = 12;
    let mut names = names.into_iter();
    let quote = |name: T| format!("`{}`", excerpt(name.as_ref(), 60));
    let shown = names.by_ref().take(SHOWN).map(quote).collect::<Vec<_>>().join(", ");
    match names.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// A number with commas between its thousands.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// A number and its noun, such as `1 row` or `2,000 rows`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_are_spelled_out() {
        assert_eq!(printable("\x1b[2J\u{9b}é"), "\\u001b[2J\\u009bé");
    }

    #[test]
    fn long_things_are_shortened() {
        assert_eq!([excerpt("ééé", 3), excerpt("éééé", 3)], ["ééé", "éé…"]);
        assert!(listing(["a"; 20]).ends_with("`a`, `a` and 8 more"));
        assert_eq!([counted(1, "row"), counted(1_002_003, "row")], ["1 row", "1,002,003 rows"]);
    }
}
