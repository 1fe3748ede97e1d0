//! Every way to spell the cells of a board, or of one of its rows.

use crate::board::{CELLS, Puzzle, spell};
use crate::input::Damage;
use crate::input::board_text::likeness::{
    holds_puzzle, is_frame, is_missing, is_rounded, other_size,
};
use crate::text::excerpt;

/// How a blank is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Blank {
    Symbol(u8),
    Space,
    EmptyField,
}

/// A number that has lost more than half of a board's digits is no board.
pub const FEWEST_DIGITS: usize = 41;

/// `N` cells, with 0 for a blank.
#[derive(Clone, Copy, Debug)]
pub struct Reading<const N: usize> {
    pub digits: [u8; N],
    /// How its blanks are written: the first symbol, if it uses any.
    pub blank: Option<Blank>,
}

impl<const N: usize> Reading<N> {
    /// Whether this may as well be a ruled or an empty line, such as `---------` or `,,,,,,,,`.
    pub fn is_doubtful(&self) -> bool {
        self.digits == [0; N] && !matches!(self.blank, Some(Blank::Symbol(b'0' | b'.')))
    }

    /// Whether its blanks are spaces or empty fields, which a damaged line shows too.
    pub fn has_invisible_blanks(&self) -> bool {
        matches!(self.blank, Some(Blank::Space | Blank::EmptyField))
    }
}

/// A board that was read, and how the `puzzle` column repeats it.
#[derive(Clone, Copy, Debug)]
pub struct Spelled {
    pub reading: Reading<CELLS>,
    pub text: [u8; CELLS],
    /// Something else follows the cells.
    pub has_remark: bool,
}

impl Spelled {
    pub fn puzzle(&self) -> Puzzle {
        Puzzle(self.reading.digits)
    }

    /// An answer may have no remark, which could take it back.
    pub fn as_answer(&self) -> Result<Puzzle, Damage> {
        match self {
            Self { has_remark: true, .. } => Err(Damage::Remark),
            Self { reading, .. } if reading.is_doubtful() => Err(Damage::Empty),
            _ => Ok(self.puzzle()),
        }
    }
}

impl From<Reading<CELLS>> for Spelled {
    fn from(reading: Reading<CELLS>) -> Self {
        Self { reading, text: spell(&reading.digits, b'.'), has_remark: false }
    }
}

/// Reads a board from one field.
pub fn board(field: &str, pad_zeros: bool) -> Result<Spelled, Damage> {
    let inner = unwrapped(field);
    let text = inner.trim_matches(is_padding);
    if let Some((cells, rest)) = text.as_bytes().split_first_chunk::<CELLS>()
        && let Some(reading) = from_symbols(cells.iter().copied())
        && is_remark(&text[CELLS..])
    {
        let plain = Puzzle::from_ascii(cells).is_some();
        let text = if plain { *cells } else { spell(&reading.digits, b'.') };
        return Ok(Spelled { reading, text, has_remark: !rest.is_empty() });
    }
    if !text.is_empty() && is_missing(text) {
        return Err(Damage::Null);
    }
    if is_rounded(text) {
        return Err(Damage::Rounded(text.to_owned()));
    }
    let is_number = !text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit());
    if is_number && (FEWEST_DIGITS..CELLS).contains(&text.len()) && inner.len() != CELLS {
        return match pad_zeros {
            true => board(&format!("{text:0>CELLS$}"), false),
            false => Err(Damage::DroppedZeros(text.len())),
        };
    }
    let reading = cells(inner).or_else(|damage| from_lines(text).ok_or(damage));
    reading.map(Spelled::from).map_err(|damage| other_size(text).map_or(damage, Damage::OtherSize))
}

/// Reads `N` cells that stand together, apart, in equal groups, or in fields of their own.
pub fn cells<const N: usize>(text: &str) -> Result<Reading<N>, Damage> {
    if let Some(reading) = from_symbols(text.bytes()) {
        return Ok(reading);
    }
    // In source code, a list follows `grid =` or `array(`.
    let in_code =
        text.split_once('[').filter(|(before, _)| before.trim_end().ends_with(['=', '(']));
    let text = in_code.map_or(text, |(_, list)| list);
    let mut lists = text.split(']').map(|list| tokens(list).count()).filter(|&cells| cells > 0);
    if text.contains(']')
        && tokens(text).count() == N
        && lists.next().is_some_and(|first| lists.any(|cells| cells != first))
    {
        return Err(Damage::Groups);
    }
    let failure = match from_tokens(text) {
        Ok(reading) => return Ok(reading),
        Err(damage) => damage,
    };
    let unframed = text.trim().strip_prefix('|').and_then(|text| text.strip_suffix('|'));
    let delimited = |delimiter| {
        let mut fields = unframed.unwrap_or(text).split(delimiter);
        let reading = from_fields(fields.by_ref()).ok()?;
        fields.all(|extra| extra.trim().is_empty()).then_some(reading)
    };
    let by_place = || from_places(unframed.unwrap_or(text), unframed.is_some());
    [',', ';', '\t', '|'].into_iter().find_map(delimited).or_else(by_place).ok_or(failure)
}

/// Reads a cell from each of the next `N` fields.
pub fn from_fields<const N: usize>(
    fields: impl Iterator<Item: AsRef<str>>,
) -> Result<Reading<N>, Damage> {
    let mut reading = Reading { digits: [0; N], blank: None };
    let (mut found, mut visible) = (0, 0);
    for (index, field) in fields.take(N).enumerate() {
        let field = field.as_ref();
        let unreadable = || Damage::Cell { index, text: excerpt(field.trim(), 20) };
        let (digit, blank) = cell(field).ok_or_else(unreadable)?;
        reading.digits[index] = digit;
        if blank.is_some() && (reading.blank.is_none() || reading.has_invisible_blanks()) {
            reading.blank = blank;
        }
        found += 1;
        visible = if is_visible(field) { found } else { visible };
    }
    // Where blanks have a symbol, empty fields at the end only pad a short row.
    let found = if matches!(reading.blank, Some(Blank::Symbol(_))) { visible } else { found };
    if found == N { Ok(reading) } else { Err(Damage::Length { expected: N, found }) }
}

/// Reads a field that holds one cell, perhaps with a list's bracket, or as a float.
pub fn cell(field: &str) -> Option<(u8, Option<Blank>)> {
    if let &[byte] = field.as_bytes()
        && let Some(cell) = symbol(byte)
    {
        return Some(cell);
    }
    let text = field.trim_matches(|c| is_padding(c) || "[](){}\"'".contains(c));
    match text.as_bytes() {
        [] if field.is_empty() => Some((0, Some(Blank::EmptyField))),
        [] => Some((0, Some(Blank::Space))),
        &[byte] => symbol(byte),
        [digit @ b'0'..=b'9', b'.' | b'e' | b'E', ..]
            if text.parse() == Ok(f64::from(digit - b'0')) =>
        {
            symbol(*digit)
        }
        b"nan" | b"NaN" | b"NA" => symbol(b'.'),
        _ => None,
    }
}

/// Whether a field holds more than white space.
pub fn is_visible(field: &str) -> bool {
    !field.trim().is_empty()
}

/// Whether a field holds one cell, other than an empty one.
pub fn is_visible_cell(field: &str) -> bool {
    is_visible(field) && cell(field).is_some()
}

pub fn is_symbol(character: char) -> bool {
    u8::try_from(character).is_ok_and(|byte| symbol(byte).is_some())
}

/// What may stand between cells.
pub fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';' | ':' | '|' | '!' | '/' | '"' | '\'' | '\u{2500}'..='\u{257f}')
        || matches!(character, '[' | ']' | '(' | ')' | '{' | '}')
        || is_padding(character)
}

/// White space, a stray byte order mark, or DOS's end of file.
pub fn is_padding(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\x1a')
}

fn symbol(byte: u8) -> Option<(u8, Option<Blank>)> {
    match byte {
        b'1'..=b'9' => Some((byte - b'0', None)),
        b'0' | b'.' | b'_' | b'-' | b'*' | b'x' | b'X' => Some((0, Some(Blank::Symbol(byte)))),
        _ => None,
    }
}

pub fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|token| !token.is_empty())
}

pub fn from_symbols<const N: usize>(mut bytes: impl Iterator<Item = u8>) -> Option<Reading<N>> {
    let mut reading = Reading { digits: [0; N], blank: None };
    for digit in &mut reading.digits {
        let blank;
        (*digit, blank) = symbol(bytes.next()?)?;
        reading.blank = reading.blank.or(blank);
    }
    bytes.next().is_none().then_some(reading)
}

fn from_tokens<const N: usize>(text: &str) -> Result<Reading<N>, Damage> {
    let count = tokens(text).count();
    if count == N {
        return from_fields(tokens(text));
    }
    let characters = || tokens(text).flat_map(str::chars);
    if let Some((index, stray)) = characters().enumerate().find(|&(_, c)| !is_symbol(c)) {
        return Err(Damage::Cell { index, text: stray.into() });
    }
    match from_symbols(tokens(text).flat_map(str::bytes)) {
        // Otherwise a `10` among single cells would pass for two of them.
        Some(reading) if tokens(text).all(|token| token.len() * count == N) => Ok(reading),
        Some(_) if count > N / 2 => Err(Damage::Length { expected: N, found: count }),
        Some(_) => Err(Damage::Groups),
        None if text.trim_matches(is_padding).is_empty() => Err(Damage::Empty),
        None => Err(Damage::Length { expected: N, found: characters().count() }),
    }
}

/// Reads cells whose blanks are spaces, by their places in the line.
fn from_places<const N: usize>(text: &str, framed: bool) -> Option<Reading<N>> {
    if !text.bytes().all(|byte| matches!(byte, b'1'..=b'9' | b' ' | b'|')) {
        return None;
    }
    let read = |text: &str, step| {
        let dotted = text.bytes().step_by(step).map(|byte| if byte == b' ' { b'.' } else { byte });
        Some(Reading { blank: Some(Blank::Space), ..from_symbols(dotted)? })
    };
    read(&text.replace('|', ""), 1).or_else(|| {
        let spaced = text.replace(" | ", " ");
        let spaced = if framed { spaced.strip_prefix(' ')? } else { &spaced };
        read(spaced, 2).filter(|_| spaced.bytes().skip(1).step_by(2).all(|byte| byte == b' '))
    })
}

/// Reads nine rows with frames between them, from one field that has line breaks.
fn from_lines(text: &str) -> Option<Reading<CELLS>> {
    let rows: Vec<_> = text.lines().filter(|line| !is_frame(line)).take(10).collect();
    let rows: Vec<_> = rows.into_iter().map(|row| cells::<9>(row).ok()).collect::<Option<_>>()?;
    let digits = rows.iter().flat_map(|row| row.digits).collect::<Vec<_>>().try_into().ok()?;
    Some(Reading { digits, blank: rows.iter().find_map(|row| row.blank) })
}

/// Takes off what spreadsheets and programs put round text to keep it text.
fn unwrapped(field: &str) -> &str {
    let text = field.trim_start_matches(is_padding);
    let between = |(open, close)| text.trim_end().strip_prefix(open)?.strip_suffix(close);
    let quoted = [("=\"", '"'), ("\"", '"'), ("`", '`'), ("b'", '\''), ("'", '\'')]
        .into_iter()
        .find_map(between);
    quoted.or(text.strip_prefix('\'')).unwrap_or(field)
}

fn is_remark(rest: &str) -> bool {
    let apart = rest.chars().next().is_none_or(|c| c.is_whitespace() || ",;:|#".contains(c));
    apart && !rest.contains(['\n', '\r']) && !holds_puzzle(rest)
}
