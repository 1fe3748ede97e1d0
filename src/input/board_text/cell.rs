//! Every way to write one cell, and what may stand between cells.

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
    let text = field.trim_matches(|c| is_padding(c) || "[](){}\"'".contains(c));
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
        [b'-', b'1', ..] if text.parse() == Ok(-1.0) => Some(Cell::Blank(Blank::MinusOne)),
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

pub fn is_symbol(character: char) -> bool {
    u8::try_from(character).is_ok_and(|byte| from_symbol(byte).is_some())
}

/// What may stand between cells.
pub fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';' | ':' | '/' | '"' | '\'')
        || matches!(character, '[' | ']' | '(' | ')' | '{' | '}')
        || is_bar(character)
        || is_padding(character)
}

/// What draws a line between cells or boxes.
pub fn is_bar(character: char) -> bool {
    matches!(character, '|' | '!' | '\u{2500}'..='\u{257f}')
}

/// White space, a stray byte order mark, or DOS's end of file.
pub fn is_padding(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\x1a')
}

/// The parts of `text` between separators.
pub fn tokens(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|token| !token.is_empty())
}
