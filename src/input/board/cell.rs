//! Every way to write one cell, and what may stand between cells.

use super::notation::Notation;
use crate::message::text::decode;

/// How a blank is written.
///
/// Each cell is first read as one byte, its *code*, so that a board's cells can be compared at
/// once. A symbol is its own code, and the blanks without one have the codes 0 to 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Blank(pub u8);

impl Blank {
    pub const EMPTY_FIELD: Self = Self(0);
    pub const SPACE: Self = Self(1);
    pub const MINUS_ONE: Self = Self(2);
    pub const NULL: Self = Self(3);

    pub fn commonest(blanks: impl Iterator<Item = Self>) -> Option<Self> {
        let mut blanks: Vec<_> = blanks.collect();
        blanks.sort_unstable();
        blanks.chunk_by(Self::eq).max_by_key(|alike| alike.len()).map(|alike| alike[0])
    }

    pub fn is_symbol(self) -> bool {
        self > Self::NULL
    }

    /// Whether it is a space or an empty field. A line that was cut or padded has those too.
    pub fn is_invisible(self) -> bool {
        self <= Self::SPACE
    }

    /// Its spelling, if it is a blank only where a board has no other kind. Among zeros, a `?` or a
    /// `null` is a lost clue, and a `-1` means that the digits count from 0.
    pub fn exclusive_spelling(self) -> Option<&'static str> {
        match self {
            Self(b'?') => Some("?"),
            Self::MINUS_ONE => Some("-1"),
            Self::NULL => Some("null"),
            _ => None,
        }
    }
}

/// The code of a field that holds one cell. The spellings that programs usually write need no decoding.
#[inline(always)]
pub fn code_of_field(field: &[u8], notation: &Notation) -> Option<u8> {
    match *field {
        [symbol] | [b' ', symbol] if notation.is_symbol(symbol.into()) => Some(symbol),
        [digit @ b'0'..=b'9', b'.', b'0'] => Some(digit),
        [tens @ b'1'..=b'2', ones @ b'0'..=b'9'] => {
            notation.symbol_of_number(10 * (tens - b'0') + (ones - b'0'))
        }
        [] => Some(Blank::EMPTY_FIELD.0),
        _ => from_field(&decode(field), notation),
    }
}

/// The code of a field that holds one cell, perhaps with a list's bracket, or as a float.
fn from_field(field: &str, notation: &Notation) -> Option<u8> {
    let text = field.trim_matches(|c| is_padding(c) || is_bracket_or_quote(c));
    let is_wide = notation.size() > 9;
    match text.as_bytes() {
        [] if field.is_empty() => Some(Blank::EMPTY_FIELD.0),
        [] => Some(Blank::SPACE.0),
        &[byte] => notation.is_symbol(byte.into()).then_some(byte),
        [digit @ b'0'..=b'9', b'.' | b'e' | b'E', ..]
            if text.parse() == Ok(f64::from(digit - b'0')) =>
        {
            Some(*digit)
        }
        b"nan" | b"NaN" | b"NA" | b"<NA>" => Some(b'.'),
        b"null" | b"None" => Some(Blank::NULL.0),
        [b'-', b'1', rest @ ..] if rest.is_empty() || text.parse() == Ok(-1.0) => {
            Some(Blank::MINUS_ONE.0)
        }
        // Beside numbers of two digits, the other cells may be as wide: `07`, `00`, `..`.
        &[b'0', digit @ b'0'..=b'9'] if is_wide => Some(digit),
        &[first, second] if is_wide && first == second && notation.is_blank(first.into()) => {
            Some(first)
        }
        [b'1'..=b'9', b'0'..=b'9'] | [b'1'..=b'9', b'.', ..] | [b'1'..=b'9', _, b'.', ..]
            if is_wide =>
        {
            let number = text.parse::<f64>().ok().filter(|number| number.fract() == 0.0)?;
            notation.symbol_of_number(number as u8)
        }
        _ => None,
    }
}

/// Whether a field holds one cell, even one with a digit that the board lacks.
pub fn is_cell(field: &str, notation: &Notation) -> bool {
    code_of_field(field.as_bytes(), notation).is_some()
}

/// Whether a field holds more than white space.
pub fn is_visible(field: &str) -> bool {
    !field.trim().is_empty()
}

/// Whether a field holds one sound cell, other than an empty one.
pub fn is_visible_cell(field: &str, notation: &Notation) -> bool {
    let code = code_of_field(field.as_bytes(), notation);
    is_visible(field) && code.is_some_and(|code| !notation.is_foreign_digit(code.into()))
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
    use crate::board::Shape;
    use crate::input::board::FROM_ONE;

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]

        #[test]
        fn the_quick_reading_of_a_field_equals_the_general_one(
            field in r"[ 01249.xA?z\[-]{0,3}|null|nan|\PC",
            size in prop::sample::select(vec![4, 9, 16, 25]),
        ) {
            let notation = &Notation::new(Shape::of_size(size).unwrap(), FROM_ONE);
            prop_assert_eq!(code_of_field(field.as_bytes(), notation), from_field(&field, notation));
        }
    }
}
