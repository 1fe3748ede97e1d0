//! Every way to write a fixed number of cells: a board's 81, or a row's nine.

use std::cmp::Ordering;

use super::cell::{self, Blank, Cell, is_bar, is_padding, is_symbol, is_visible, tokens};
use super::census::Census;
use super::likeness::unknown_blank;
use crate::board::CELLS;
use crate::message::text::{decode, excerpt};
use crate::rows::Damage;

/// `N` cells, with 0 for a blank.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellRun<const N: usize> {
    pub digits: [u8; N],
    /// How its blanks are written: the first symbol, if it uses any.
    pub blank: Option<Blank>,
    /// Some blanks have a symbol, and others are invisible.
    pub has_gaps: bool,
}

pub type BoardRow = CellRun<9>;

impl<const N: usize> CellRun<N> {
    const EMPTY: Self = Self { digits: [0; N], blank: None, has_gaps: false };

    /// Reads cells that stand together, apart, in equal groups, or in fields of their own.
    pub fn parse(text: &str) -> Result<Self, Damage> {
        if let Ok(symbols) = <&[u8; N]>::try_from(text.as_bytes())
            && symbols.iter().all(|&byte| is_symbol(byte.into()))
        {
            return Self::from_codes(symbols);
        }
        Self::from_census(&Census::of(text))
    }

    /// [`Self::parse`], for a caller that has more use for the census.
    pub fn from_census(census: &Census) -> Result<Self, Damage> {
        // In source code, a list follows `grid =` or `array(`.
        let in_code = memchr::memchr(b'[', census.text.as_bytes())
            .filter(|&at| census.text[..at].trim_end().ends_with(['=', '(']));
        match in_code {
            Some(at) => Self::from_any_spelling(&Census::of(&census.text[at + 1..])),
            None => Self::from_any_spelling(census),
        }
    }

    fn from_any_spelling(census: &Census) -> Result<Self, Damage> {
        if census.tokens == N && !census.are_lists_even {
            return Err(Damage::Groups);
        }
        match Self::from_tokens(census) {
            // Blanks that are spaces or empty fields are no tokens.
            Err(damage) if census.tokens < N => {
                let delimited = b",;\t|".iter().find_map(|&it| Self::split(census, it));
                delimited.or_else(|| Self::from_positions(census.text)).ok_or(damage)
            }
            parsed => parsed,
        }
    }

    /// Reads a cell from each of the next `N` fields.
    pub fn from_fields(fields: impl Iterator<Item: AsRef<[u8]>>) -> Result<Self, Damage> {
        // Clues fill the rest of a short row, since they do not bear on its blanks.
        let (mut codes, mut found, mut visible) = ([b'1'; N], 0, 0);
        for field in fields.take(N) {
            let field = field.as_ref();
            let Some(code) = cell::code_of_field(field) else {
                Self::from_codes(&codes)?;
                return Err(Damage::Cell { index: found, text: excerpt(decode(field).trim(), 20) });
            };
            codes[found] = code;
            found += 1;
            if code.is_ascii_graphic() || !field.is_empty() && is_visible(&decode(field)) {
                visible = found;
            }
        }
        let run = Self::from_codes(&codes)?;
        // Where blanks have a symbol, empty fields at the end only pad a short row.
        if run.blank.is_some_and(|blank| !blank.is_invisible()) {
            found = visible;
        }
        if found == N { Ok(run) } else { Err(Damage::Length { expected: N, found }) }
    }

    /// Reads symbols, or other codes of cells. No CPU can guess which cells are blank, so it takes
    /// a branch for each only if the blanks differ.
    pub fn from_codes(codes: &[u8; N]) -> Result<Self, Damage> {
        let mut run = Self::EMPTY;
        for (digit, &code) in run.digits.iter_mut().zip(codes) {
            *digit = if code.is_ascii_digit() { code - b'0' } else { 0 };
        }
        let (mut lowest, mut highest) = (u8::MAX, 0);
        for (&digit, &code) in run.digits.iter().zip(codes) {
            lowest = lowest.min(if digit == 0 { code } else { u8::MAX });
            highest = highest.max(if digit == 0 { code } else { 0 });
        }
        let blanks = match lowest.cmp(&highest) {
            Ordering::Greater => &[][..],
            Ordering::Equal => &[lowest],
            Ordering::Less => codes,
        };
        for &code in blanks {
            if let Cell::Blank(blank) = Cell::from_code(code) {
                run.add_blank(blank)?;
            }
        }
        Ok(run)
    }

    /// Whether this may as well be a ruled or an empty line, such as `---------` or `,,,,,,,,`.
    pub fn is_doubtful(&self) -> bool {
        let is_plain = matches!(self.blank, Some(Blank::Symbol(b'0' | b'.') | Blank::MinusOne));
        self.digits == [0; N] && !is_plain
    }

    pub fn has_invisible_blanks(&self) -> bool {
        self.blank.is_some_and(Blank::is_invisible)
    }

    fn add_blank(&mut self, blank: Blank) -> Result<(), Damage> {
        match self.blank {
            Some(known) if known == blank => {}
            Some(known) if !known.is_invisible() && !blank.is_invisible() => {
                if let Some(spelling) = known.exclusive_spelling().or(blank.exclusive_spelling()) {
                    return Err(Damage::MixedBlanks(spelling));
                }
            }
            Some(known) if known.is_invisible() != blank.is_invisible() => {
                self.has_gaps = true;
                self.blank = Some(if known.is_invisible() { blank } else { known });
            }
            _ => self.blank = Some(blank),
        }
        Ok(())
    }

    fn from_tokens(census: &Census) -> Result<Self, Damage> {
        let (text, count) = (census.text, census.tokens);
        if let Some(symbols) = census.symbols().filter(|_| count == N) {
            return Self::from_codes(symbols);
        }
        if census.characters == N
            && census.strays > 1
            && let Some(blank) = unknown_blank(text, N)
        {
            return Err(Damage::UnknownBlank(blank));
        }
        if count == N {
            return Self::from_fields(tokens(text));
        }
        // `7.0,2.0,9.0` are three cells, not three groups of three.
        let is_cell = |token: &str| cell::code_of_field(token.as_bytes()).is_some();
        if count > 1 && (census.are_single_symbols() || tokens(text).all(is_cell)) {
            return Err(Damage::Length { expected: N, found: count });
        }
        if let Some((index, stray)) = census.first_stray {
            return Err(Damage::Cell { index, text: stray.into() });
        }
        match census.symbols() {
            None if text.trim_matches(is_padding).is_empty() => Err(Damage::Empty),
            None => Err(Damage::Length { expected: N, found: census.characters }),
            // Otherwise a `10` among single cells would pass for two of them.
            Some(symbols) if tokens(text).all(|token| token.len() * count == N) => {
                Self::from_codes(symbols)
            }
            Some(_) if count > N / 2 => Err(Damage::Length { expected: N, found: count }),
            Some(_) => Err(Damage::Groups),
        }
    }

    /// Reads cells between delimiters, where an empty field is a blank.
    fn split(census: &Census, delimiter: u8) -> Option<Self> {
        let text = census.text;
        if text.len() - census.characters < N - 1
            || memchr::memchr_iter(delimiter, text.as_bytes()).count() < N - 1
        {
            return None;
        }
        let unframed = text.trim().strip_prefix('|').and_then(|text| text.strip_suffix('|'));
        [unframed, Some(text)].into_iter().flatten().find_map(|text| {
            let mut fields = text.as_bytes().split(|&byte| byte == delimiter);
            let run = Self::from_fields(fields.by_ref()).ok()?;
            fields.all(|extra| !is_visible(&decode(extra))).then_some(run)
        })
    }

    /// Reads cells whose blanks are spaces, by where they stand between the bars.
    fn from_positions(text: &str) -> Option<Self> {
        if !text.chars().all(|c| matches!(c, '1'..='9' | ' ') || is_bar(c)) {
            return None;
        }
        let split = |text| -> Vec<&str> { str::split(text, is_bar).collect() };
        let framed = Some(text.trim()).filter(|it| it.starts_with(is_bar) && it.ends_with(is_bar));
        [Some(text), framed].into_iter().flatten().find_map(|text| {
            let mut groups = split(text);
            groups.retain(|group| !group.is_empty());
            let per_group = N.checked_div(groups.len()).filter(|it| it * groups.len() == N)?;
            let mut run = Self { blank: Some(Blank::Space), ..Self::EMPTY };
            for (digits, group) in run.digits.chunks_mut(per_group).zip(groups) {
                read_group(group.as_bytes(), digits)?;
            }
            Some(run)
        })
    }
}

impl CellRun<CELLS> {
    /// Stacks nine rows.
    pub fn from_rows<'a>(rows: impl IntoIterator<Item = &'a BoardRow>) -> Result<Self, Damage> {
        let (mut board, mut count) = (Self::EMPTY, 0);
        for row in rows {
            if let Some(digits) = board.digits.as_chunks_mut().0.get_mut(count) {
                *digits = row.digits;
            }
            if let Some(blank) = row.blank {
                board.add_blank(blank)?;
            }
            count += 1;
        }
        // The reader of the rows has judged their gaps.
        if count == 9 { Ok(Self { has_gaps: false, ..board }) } else { Err(Damage::Rows(count)) }
    }
}

impl BoardRow {
    /// Whether it numbers the columns, from 0 or from 1.
    pub fn is_ruler(&self) -> bool {
        self.digits == [0, 1, 2, 3, 4, 5, 6, 7, 8] || self.digits == [1, 2, 3, 4, 5, 6, 7, 8, 9]
    }
}

/// Fills `digits` from evenly spaced characters, with up to one space of margin on each side.
fn read_group(group: &[u8], digits: &mut [u8]) -> Option<()> {
    let count = digits.len();
    let (step, margins) = match group.len() {
        width if width == count => (1, 0..=0),
        width if width == 2 * count - 1 => (2, 0..=0),
        width if width == 2 * count => (2, 0..=1),
        width if width == 2 * count + 1 => (2, 1..=1),
        width if width == 3 * count => (3, 1..=1),
        _ => return None,
    };
    let clues = || group.iter().enumerate().filter(|&(_, &byte)| byte != b' ');
    let margin = margins.into_iter().find(|&margin| clues().all(|(at, _)| at % step == margin))?;
    for (at, byte) in clues() {
        digits[(at - margin) / step] = byte - b'0';
    }
    Some(())
}
