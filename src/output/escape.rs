//! Keeping text from the input as text, whatever opens the output.
//!
//! A spreadsheet may split lines at other separators than ours, and then our quotes protect nothing.
//! So a formula is looked for wherever a cell could start:
//!
//! ```text
//! =1+1  →  '=1+1        a;=1+1;b  →  a;'=1+1;b
//! ```

use std::borrow::Cow;

use crate::board::Shape;

const SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// `text` with a `'` before each formula. It is borrowed if it has none.
pub fn escape_formulas(text: &str, delimiter: u8) -> Cow<'_, str> {
    // Most text has no sign at all. This does not stop early, so that it vectorises.
    let is_inert = |byte| (b' '..0x80).contains(&byte) & !matches!(byte, b'=' | b'+' | b'-' | b'@');
    if text.bytes().fold(true, |all, byte| all & is_inert(byte)) {
        return text.into();
    }
    let (mut escaped, mut copied) = (String::new(), 0);
    let is_marked = text.starts_with(['\t', '\r', '\n'])
        || text.trim_start_matches(is_invisible).starts_with(SIGNS);
    if is_marked && !is_harmless(text) {
        escaped.push('\'');
    }
    let separators = text.bytes().enumerate().filter(|&(_, byte)| match byte {
        b'\n' | b'\r' => true,
        b',' | b';' | b'\t' => byte != delimiter,
        _ => false,
    });
    for (at, separator) in separators {
        let rest = &text[at + 1..];
        let end = memchr::memchr3(separator, b'\n', b'\r', rest.as_bytes());
        let whole = &rest[..end.unwrap_or(rest.len())];
        // A quote that we double may pass for an empty pair.
        let cell = whole.trim_start_matches(|c| c == '"' || is_invisible(c));
        let sign = at + 1 + whole.len() - cell.len();
        if sign > copied && cell.starts_with(SIGNS) && !is_harmless(cell) {
            escaped.extend([&text[copied..sign], "'"]);
            copied = sign;
        }
    }
    if escaped.is_empty() { text.into() } else { (escaped + &text[copied..]).into() }
}

/// Characters that a spreadsheet may drop before it looks for a sign.
fn is_invisible(character: char) -> bool {
    character.is_whitespace()
        || character.is_control()
        || matches!(character, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// Whether `cell` is a plain number, or a board with `-` for its blanks.
fn is_harmless(cell: &str) -> bool {
    let is_symbol = |byte: u8| byte.is_ascii_digit() || b".-_*xX ".contains(&byte);
    cell.trim().parse::<f64>().is_ok_and(f64::is_finite)
        || Shape::of_cells(cell.len()).is_some() && cell.bytes().all(is_symbol)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formula_at_the_start_is_escaped() {
        let plain = ["=1+1", "+cmd|' /C calc'!A0", "-2+3", "@SUM(A1)", "-inf", "-1,2+A1"];
        for formula in
            plain.into_iter().chain(["＝1+1", " =1", "\0=1", "\u{feff}@A1", "\tx", "\nx"])
        {
            assert_eq!(escape_formulas(formula, b','), format!("'{formula}"));
        }
    }

    #[test]
    fn so_is_one_wherever_else_a_cell_could_start() {
        for (text, delimiter, expected) in [
            ("a;=1+1;b", b',', "a;'=1+1;b"),
            ("a\t=1+1", b',', "a\t'=1+1"),
            ("a,=1+1", b'\t', "a,'=1+1"),
            ("\n=1+1", b',', "'\n'=1+1"),
            ("é\r\n\0＠A1", b',', "é\r\n\0'＠A1"),
            ("=1;\t \"=2\";-3;-4+5", b',', "'=1;\t \"'=2\";-3;'-4+5"),
        ] {
            assert_eq!(escape_formulas(text, delimiter), expected);
        }
    }

    #[test]
    fn numbers_boards_and_other_text_are_left_alone() {
        let board = format!("--3{}", "-".repeat(78));
        for text in ["-12", "+1.5e3", "a=b", "", "a,=b", "a;-1;b;", &board, &format!("a;{board}")] {
            assert!(matches!(escape_formulas(text, b','), Cow::Borrowed(_)), "{text:?}");
        }
    }
}
