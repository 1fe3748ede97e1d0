//! Every way to write a fixed number of cells: those of a board, or of a row.

use std::cmp::Ordering;

use super::cell::{self, Blank, is_bar, is_cell, is_padding, is_visible, tokens};
use super::cell_buffer::CellBuffer;
use super::likeness::unknown_blank;
use super::notation::Notation;
use super::tally::Tally;
use crate::message::text::decode;
use crate::rows::Damage;

#[derive(Clone, Debug, PartialEq)]
pub struct CellRun {
    /// With 0 for a blank.
    pub digits: CellBuffer,
    /// How its blanks are written. Of several ways, it is the first that can be seen.
    pub blank: Option<Blank>,
    /// Some blanks have a symbol, and others are invisible.
    pub has_gaps: bool,
}

impl CellRun {
    #[inline]
    fn empty(count: usize) -> Self {
        Self { digits: CellBuffer::filled(0, count), blank: None, has_gaps: false }
    }

    /// Reads a row whose cells stand together, apart, in equal groups, or in fields of their own.
    pub fn row(text: &str, notation: &Notation) -> Result<Self, Damage> {
        let count = notation.size();
        if text.len() == count && text.bytes().all(|byte| notation.is_symbol(byte.into())) {
            return Self::from_codes(text.as_bytes(), notation);
        }
        Self::from_tally(&Tally::of(text, notation), count, notation)
    }

    /// Reads `count` cells, in any of the ways in which a row may have them.
    pub fn from_tally(tally: &Tally, count: usize, notation: &Notation) -> Result<Self, Damage> {
        // Of `grid = [0, 0, 3, …` and of `np.array([[0, 0, 3, …`, only the list is read.
        let in_code = memchr::memchr(b'[', tally.text.as_bytes())
            .filter(|&at| tally.text[..at].trim_end().ends_with(['=', '(']));
        let list = in_code.map(|at| Tally::of(&tally.text[at + 1..], notation));
        let tally = list.as_ref().unwrap_or(tally);
        if tally.tokens == count && !tally.are_lists_even {
            return Err(Damage::Groups);
        }
        match Self::from_tokens(tally, count, notation) {
            // Too few tokens may be right: in `,,3,,2` and in `  3 2`, the blanks are no tokens.
            Err(damage) if tally.tokens < count => {
                let delimited =
                    b",;\t|".iter().find_map(|&it| Self::split(tally, it, count, notation));
                delimited
                    .or_else(|| Self::from_positions(tally.text, count, notation))
                    .ok_or(damage)
            }
            parsed => parsed,
        }
    }

    /// Reads a cell from each of the next `count` fields.
    pub fn from_fields(
        fields: impl Iterator<Item: AsRef<[u8]>>,
        count: usize,
        notation: &Notation,
    ) -> Result<Self, Damage> {
        // Cells that a short row lacks are filled with a clue, so that they count as no kind of blank.
        let mut buffer = CellBuffer::filled(notation.alphabet.character(1), count);
        let (codes, mut found, mut visible) = (&mut *buffer, 0, 0);
        for field in fields.take(count) {
            let field = field.as_ref();
            let Some(code) = cell::code_of_field(field, notation) else {
                Self::from_codes(codes, notation)?;
                return Err(notation.bad_cell(found, decode(field).trim()));
            };
            codes[found] = code;
            found += 1;
            if code.is_ascii_graphic() || !field.is_empty() && is_visible(&decode(field)) {
                visible = found;
            }
        }
        let run = Self::from_codes(codes, notation)?;
        // `0,0,3,0,2,,,,` is a short row that was padded, since its blanks have a symbol.
        if run.blank.is_some_and(|blank| !blank.is_invisible()) {
            found = visible;
        }
        if found == count { Ok(run) } else { Err(Damage::Length { expected: count, found }) }
    }

    /// Reads symbols, or other codes of cells.
    ///
    /// A branch on whether a cell is blank is often mispredicted. So it takes the lowest and the
    /// highest code among the blanks without one, and looks at each blank only if those differ.
    pub fn from_codes(codes: &[u8], notation: &Notation) -> Result<Self, Damage> {
        let mut run = Self::empty(codes.len());
        if notation.is_classic() {
            for (digit, &code) in run.digits.iter_mut().zip(codes) {
                *digit = if code.is_ascii_digit() { code - b'0' } else { 0 };
            }
        } else {
            for (index, (digit, &code)) in run.digits.iter_mut().zip(codes).enumerate() {
                *digit = notation.digit(code);
                if usize::from(*digit) > notation.size() {
                    return Err(notation.bad_cell(index, &char::from(code).to_string()));
                }
            }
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
        for &code in blanks.iter().filter(|&&code| notation.digit(code) == 0) {
            run.add_blank(Blank(code), notation)?;
        }
        Ok(run)
    }

    /// Stacks the rows of a board.
    pub fn from_rows<'a>(
        rows: impl IntoIterator<Item = &'a Self>,
        notation: &Notation,
    ) -> Result<Self, Damage> {
        let (mut board, size, mut found) = (Self::empty(notation.cells()), notation.size(), 0);
        for row in rows {
            if let Some(digits) = board.digits.get_mut(found * size..(found + 1) * size) {
                digits.copy_from_slice(&row.digits);
            }
            if let Some(blank) = row.blank {
                board.add_blank(blank, notation)?;
            }
            found += 1;
        }
        match found == size {
            // Whoever read the rows has already decided whether their empty fields are blanks.
            true => Ok(Self { has_gaps: false, ..board }),
            false => Err(Damage::Rows { expected: size, found }),
        }
    }

    /// Whether this may as well be a ruled or an empty line, such as `---------` or `,,,,,,,,`.
    pub fn may_be_frame(&self) -> bool {
        may_be_frame(&self.digits, self.blank)
    }

    pub fn is_counting(&self) -> bool {
        is_counting(&self.digits)
    }

    pub fn is_blank(&self) -> bool {
        self.digits.iter().all(|&digit| digit == 0)
    }

    pub fn has_invisible_blanks(&self) -> bool {
        self.blank.is_some_and(Blank::is_invisible)
    }

    fn add_blank(&mut self, blank: Blank, notation: &Notation) -> Result<(), Damage> {
        match self.blank {
            Some(known) if known == blank => {}
            Some(known) if !known.is_invisible() && !blank.is_invisible() => {
                if let Some(spelling) = known.exclusive_spelling().or(blank.exclusive_spelling()) {
                    return Err(Damage::MixedBlanks(spelling));
                }
                // In `31.22000…`, the zeros may be digits: boards of other sizes often count from 0.
                if notation.size() != 9 && [known, blank].contains(&Blank(b'0')) {
                    return Err(Damage::MixedBlanks("0"));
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

    fn from_tokens(tally: &Tally, expected: usize, notation: &Notation) -> Result<Self, Damage> {
        let (text, count) = (tally.text, tally.tokens);
        if count == expected
            && let Some(symbols) = tally.only_symbols(expected)
        {
            return Self::from_codes(&symbols, notation);
        }
        if tally.characters == expected
            && tally.strays > 1
            && let Some(blank) = unknown_blank(text, expected, notation)
        {
            return Err(Damage::UnknownBlank(blank));
        }
        if count == expected {
            return Self::from_fields(tokens(text), expected, notation);
        }
        // `7.0,2.0,9.0` are three cells, not three groups of three.
        let is_cell = |token: &str| is_cell(token, notation);
        let are_single_symbols = count == tally.characters && tally.strays == 0;
        if count > 1 && (are_single_symbols || tokens(text).all(is_cell)) {
            return Err(Damage::Length { expected, found: count });
        }
        if let Some((index, stray)) = tally.first_stray {
            return Err(notation.bad_cell(index, &stray.to_string()));
        }
        match tally.only_symbols(expected) {
            None if text.trim_matches(is_padding).is_empty() => Err(Damage::Empty),
            None => Err(Damage::Length { expected, found: tally.characters }),
            // Groups must be equally long, as in `003 020 600`. In `0 0 3 10 2 …`, the `10` is a
            // bad cell and not two good ones.
            Some(symbols) if tokens(text).all(|token| token.len() * count == expected) => {
                Self::from_codes(&symbols, notation)
            }
            Some(_) if count > expected / 2 => Err(Damage::Length { expected, found: count }),
            Some(_) => Err(Damage::Groups),
        }
    }

    /// Reads cells like `,,3,,2` or `| | |3| |2|`, where an empty field is a blank.
    fn split(tally: &Tally, delimiter: u8, count: usize, notation: &Notation) -> Option<Self> {
        let text = tally.text;
        if text.len() - tally.characters < count - 1
            || memchr::memchr_iter(delimiter, text.as_bytes()).count() < count - 1
        {
            return None;
        }
        let unframed = text.trim().strip_prefix('|').and_then(|text| text.strip_suffix('|'));
        [unframed, Some(text)].into_iter().flatten().find_map(|text| {
            let mut fields = text.as_bytes().split(|&byte| byte == delimiter);
            let run = Self::from_fields(fields.by_ref(), count, notation).ok()?;
            fields.all(|extra| !is_visible(&decode(extra))).then_some(run)
        })
    }

    /// Reads cells like `|    3|  2  |6    |`, whose blanks are spaces, by where they stand between the bars.
    fn from_positions(text: &str, count: usize, notation: &Notation) -> Option<Self> {
        // Above 9x9, `12` could be one cell or two.
        if notation.size() > 9
            || !text.chars().all(|c| notation.is_clue(c) || c == ' ' || is_bar(c))
        {
            return None;
        }
        let framed = Some(text.trim()).filter(|it| it.starts_with(is_bar) && it.ends_with(is_bar));
        [Some(text), framed].into_iter().flatten().find_map(|text| {
            let groups = Vec::from_iter(text.split(is_bar).filter(|group| !group.is_empty()));
            let per_group =
                count.checked_div(groups.len()).filter(|it| it * groups.len() == count)?;
            let mut run = Self { blank: Some(Blank::SPACE), ..Self::empty(count) };
            for (digits, group) in run.digits.chunks_mut(per_group).zip(groups) {
                read_group(group.as_bytes(), digits, notation)?;
            }
            Some(run)
        })
    }
}

#[inline]
pub fn may_be_frame(digits: &[u8], blank: Option<Blank>) -> bool {
    let is_plain = matches!(blank, Some(Blank(b'0' | b'.') | Blank::MINUS_ONE));
    !is_plain && digits.iter().all(|&digit| digit == 0)
}

/// Whether a row is like `1 2 3 4 5 6 7 8 9`, which may be the numbers above the columns.
#[inline]
pub fn is_counting(digits: &[u8]) -> bool {
    digits.windows(2).all(|pair| pair[0] + 1 == pair[1])
}

/// Fills `digits` from evenly spaced characters, with up to one space of margin on each side.
fn read_group(group: &[u8], digits: &mut [u8], notation: &Notation) -> Option<()> {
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
    for (at, &byte) in clues() {
        digits[(at - margin) / step] = notation.digit(byte);
    }
    Some(())
}
