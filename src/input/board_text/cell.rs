//! Every way to write one cell, and what may stand between cells.

use crate::message::text::decode;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Clue(u8),
    Blank(Blank),
}

/// How a blank is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Blank {
    Symbol(u8),
    MinusOne,
    Null,
    Space,
    EmptyField,
}

impl Blank {
    pub fn commonest(blanks: impl Iterator<Item = Self>) -> Option<Self> {
        let mut blanks: Vec<_> = blanks.collect();
        blanks.sort_unstable();
        blanks.chunk_by(Self::eq).max_by_key(|alike| alike.len()).map(|alike| alike[0])
    }

    /// Whether it is a space or an empty field, which a cut line shows too.
    pub fn is_invisible(self) -> bool {
        matches!(self, Self::Space | Self::EmptyField)
    }

    /// Its spelling, if it counts only as a board's sole kind of blank. Among zeros, a `?` or a
    /// `null` is a lost clue, and a `-1` means that the digits count from 0.
    pub fn exclusive_spelling(self) -> Option<&'static str> {
        match self {
            Self::Symbol(b'?') => Some("?"),
            Self::MinusOne => Some("-1"),
            Self::Null => Some("null"),
            _ => None,
        }
    }
}

/// A cell as one byte, its code, so that a board's cells can be compared at once. A symbol is its
/// own code, and the other blanks have their place in this list.
const BLANKS_WITHOUT_SYMBOL: [Blank; 4] =
    [Blank::EmptyField, Blank::Space, Blank::MinusOne, Blank::Null];

const IS_SYMBOL: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < table.len() {
        table[byte] = from_symbol(byte as u8).is_some();
        byte += 1;
    }
    table
};

impl Cell {
    pub fn from_code(code: u8) -> Self {
        from_symbol(code).unwrap_or_else(|| Self::Blank(BLANKS_WITHOUT_SYMBOL[usize::from(code)]))
    }

    fn code(self) -> u8 {
        match self {
            Self::Clue(digit) => b'0' + digit,
            Self::Blank(Blank::Symbol(symbol)) => symbol,
            Self::Blank(blank) => {
                BLANKS_WITHOUT_SYMBOL.iter().take_while(|&&other| other != blank).count() as u8
            }
        }
    }
}

/// The code of [`from_field`]'s cell. What programs usually write needs no decoding.
#[inline(always)]
pub fn code_of_field(field: &[u8]) -> Option<u8> {
    match *field {
        [symbol] | [b' ', symbol] if IS_SYMBOL[usize::from(symbol)] => Some(symbol),
        [digit @ b'0'..=b'9', b'.', b'0'] => Some(digit),
        [] => Some(Cell::Blank(Blank::EmptyField).code()),
        _ => from_field(&decode(field)).map(Cell::code),
    }
}

/// Reads a cell of one character.
#[inline]
pub const fn from_symbol(byte: u8) -> Option<Cell> {
    match byte {
        b'1'..=b'9' => Some(Cell::Clue(byte - b'0')),
        b'0' | b'.' | b'_' | b'-' | b'*' | b'x' | b'X' | b'?' => {
            Some(Cell::Blank(Blank::Symbol(byte)))
        }
        _ => None,
    }
}

/// Reads a field that holds one cell, perhaps with a list's bracket, or as a float.
pub fn from_field(field: &str) -> Option<Cell> {
    if let &[byte] = field.as_bytes()
        && let Some(cell) = from_symbol(byte)
    {
        return Some(cell);
    }
    let text = field.trim_matches(|c| is_padding(c) || is_bracket_or_quote(c));
    match text.as_bytes() {
        [] if field.is_empty() => Some(Cell::Blank(Blank::EmptyField)),
        [] => Some(Cell::Blank(Blank::Space)),
        &[byte] => from_symbol(byte),
        [digit @ b'0'..=b'9', b'.' | b'e' | b'E', ..]
            if text.parse() == Ok(f64::from(digit - b'0')) =>
        {
            from_symbol(*digit)
        }
        b"nan" | b"NaN" | b"NA" | b"<NA>" => from_symbol(b'.'),
        b"null" | b"None" => Some(Cell::Blank(Blank::Null)),
        [b'-', b'1', rest @ ..] if rest.is_empty() || text.parse() == Ok(-1.0) => {
            Some(Cell::Blank(Blank::MinusOne))
        }
        _ => None,
    }
}

/// Whether a field holds more than white space.
pub fn is_visible(field: &str) -> bool {
    !field.trim().is_empty()
}

/// Whether a field holds one cell, other than an empty one.
pub fn is_visible_cell(field: &str) -> bool {
    is_visible(field) && from_field(field).is_some()
}

#[inline]
pub const fn is_symbol(character: char) -> bool {
    character.is_ascii() && IS_SYMBOL[character as usize]
}

/// What may stand between cells.
#[inline]
pub const fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';' | ':' | '/')
        || is_bracket_or_quote(character)
        || is_bar(character)
        || is_padding(character)
}

const fn is_bracket_or_quote(character: char) -> bool {
    matches!(character, '[' | ']' | '(' | ')' | '{' | '}' | '"' | '\'')
}

/// What draws a line between cells or boxes.
pub const fn is_bar(character: char) -> bool {
    matches!(character, '|' | '!' | '\u{2500}'..='\u{257f}')
}

/// White space, a stray byte order mark, or DOS's end of file.
#[inline]
pub const fn is_padding(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\x1a')
}

/// The parts of `text` between separators.
pub fn tokens(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|token| !token.is_empty())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]

        #[test]
        fn a_code_stands_for_the_cell_of_its_field(field in r"[ 0149.x?z\[-]{0,3}|null|nan|\PC") {
            prop_assert_eq!(code_of_field(field.as_bytes()).map(Cell::from_code), from_field(&field));
        }
    }
}
