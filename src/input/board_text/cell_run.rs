//! Every way to write a fixed number of cells: a board's 81, or a row's nine.

use super::cell::{self, Blank, Cell, is_bar, is_padding, is_symbol, is_visible, tokens};
use super::likeness::unknown_blank;
use crate::board::CELLS;
use crate::message::text::excerpt;
use crate::rows::Damage;

/// `N` cells, with 0 for a blank.
#[derive(Clone, Copy, Debug)]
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
        if text.len() == N && text.chars().all(is_symbol) {
            return Self::from_symbols(text.bytes());
        }
        // In source code, a list follows `grid =` or `array(`.
        let in_code =
            text.split_once('[').filter(|(before, _)| before.trim_end().ends_with(['=', '(']));
        let text = in_code.map_or(text, |(_, list)| list);
        if tokens(text).count() == N && !are_lists_even(text) {
            return Err(Damage::Groups);
        }
        Self::from_tokens(text).or_else(|damage| {
            let delimited = [',', ';', '\t', '|'].into_iter().find_map(|it| Self::split(text, it));
            delimited.or_else(|| Self::from_positions(text)).ok_or(damage)
        })
    }

    /// Reads a cell from each of the next `N` fields.
    pub fn from_fields(fields: impl Iterator<Item: AsRef<str>>) -> Result<Self, Damage> {
        let mut run = Self::EMPTY;
        let (mut found, mut visible) = (0, 0);
        for (index, field) in fields.take(N).enumerate() {
            let field = field.as_ref();
            let unreadable = || Damage::Cell { index, text: excerpt(field.trim(), 20) };
            run.set(index, cell::from_field(field).ok_or_else(unreadable)?)?;
            found += 1;
            if is_visible(field) {
                visible = found;
            }
        }
        // Where blanks have a symbol, empty fields at the end only pad a short row.
        if run.blank.is_some_and(|blank| !blank.is_invisible()) {
            found = visible;
        }
        if found == N { Ok(run) } else { Err(Damage::Length { expected: N, found }) }
    }

    /// Reads exactly `N` characters that are all symbols.
    pub fn from_symbols(symbols: impl Iterator<Item = u8>) -> Result<Self, Damage> {
        let mut run = Self::EMPTY;
        for (index, symbol) in symbols.enumerate() {
            run.set(index, cell::from_symbol(symbol).expect("the caller has checked them"))?;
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

    #[inline]
    fn set(&mut self, index: usize, cell: Cell) -> Result<(), Damage> {
        match cell {
            Cell::Clue(digit) => self.digits[index] = digit,
            Cell::Blank(blank) if self.blank == Some(blank) => {}
            Cell::Blank(blank) => self.add_blank(blank)?,
        }
        Ok(())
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

    fn from_tokens(text: &str) -> Result<Self, Damage> {
        let count = tokens(text).count();
        let characters = || tokens(text).flat_map(str::chars);
        if let Some(blank) = unknown_blank(text, N).filter(|&it| text.matches(it).count() > 1) {
            return Err(Damage::UnknownBlank(blank));
        }
        if count == N {
            return Self::from_fields(tokens(text));
        }
        // `7.0,2.0,9.0` are three cells, not three groups of three.
        if count > 1 && tokens(text).all(|token| cell::from_field(token).is_some()) {
            return Err(Damage::Length { expected: N, found: count });
        }
        if let Some((index, stray)) = characters().enumerate().find(|&(_, c)| !is_symbol(c)) {
            return Err(Damage::Cell { index, text: stray.into() });
        }
        match characters().count() {
            0 if text.trim_matches(is_padding).is_empty() => Err(Damage::Empty),
            found if found != N => Err(Damage::Length { expected: N, found }),
            // Otherwise a `10` among single cells would pass for two of them.
            _ if tokens(text).all(|token| token.len() * count == N) => {
                Self::from_symbols(tokens(text).flat_map(str::bytes))
            }
            _ if count > N / 2 => Err(Damage::Length { expected: N, found: count }),
            _ => Err(Damage::Groups),
        }
    }

    /// Reads cells between delimiters, where an empty field is a blank.
    fn split(text: &str, delimiter: char) -> Option<Self> {
        let unframed = text.trim().strip_prefix('|').and_then(|text| text.strip_suffix('|'));
        [unframed, Some(text)].into_iter().flatten().find_map(|text| {
            let mut fields = text.split(delimiter);
            let run = Self::from_fields(fields.by_ref()).ok()?;
            fields.all(|extra| !is_visible(extra)).then_some(run)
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
        [0, 1].into_iter().any(|first| self.digits.into_iter().eq(first..first + 9))
    }
}

/// Whether all lists in `text` have as many cells.
pub fn are_lists_even(text: &str) -> bool {
    let mut lists = text.split(']').map(|list| tokens(list).count()).filter(|&cells| cells > 0);
    lists.next().is_none_or(|first| lists.all(|cells| cells == first))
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
