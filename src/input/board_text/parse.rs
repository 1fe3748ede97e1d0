//! From one field to a board.

use super::cell::{Blank, is_padding, is_symbol};
use super::cell_run::{BoardRow, CellRun};
use super::census::Census;
use super::likeness::{FEWEST_DIGITS, holds_puzzle, is_frame, is_missing, is_rounded, other_size};
use crate::board::{CELLS, Puzzle, spell};
use crate::rows::Damage;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ParsedBoard {
    pub cells: CellRun<CELLS>,
    /// How the `puzzle` column repeats it.
    pub text: [u8; CELLS],
    /// Something else follows the cells.
    pub has_remark: bool,
}

impl ParsedBoard {
    pub fn puzzle(&self) -> Puzzle {
        Puzzle(self.cells.digits)
    }

    pub fn is_full(&self) -> bool {
        !self.cells.digits.contains(&0)
    }

    /// An answer may have no remark, which could take it back.
    pub fn as_answer(&self) -> Result<Puzzle, Damage> {
        match self {
            Self { has_remark: true, .. } => Err(Damage::Remark),
            Self { cells, .. } if cells.is_doubtful() => Err(Damage::Empty),
            _ => Ok(self.puzzle()),
        }
    }

    /// Reads 81 characters of `0-9` and `.`, which the `puzzle` column repeats as they are.
    fn from_plain(text: &[u8; CELLS]) -> Option<Self> {
        let digits = Puzzle::from_ascii(text)?.0;
        let blank = digits.iter().position(|&digit| digit == 0).map(|at| Blank::Symbol(text[at]));
        Some(Self {
            cells: CellRun { digits, blank, has_gaps: false },
            text: *text,
            has_remark: false,
        })
    }
}

impl From<CellRun<CELLS>> for ParsedBoard {
    fn from(cells: CellRun<CELLS>) -> Self {
        Self { cells, text: spell(&cells.digits, b'.'), has_remark: false }
    }
}

/// Reads a field that holds a board and nothing else, but perhaps a remark after it.
pub fn parse_board(field: &str) -> Result<ParsedBoard, Damage> {
    let inner = unwrapped(field);
    let text = inner.trim_matches(is_padding);
    if let Some((cells, rest)) = text.as_bytes().split_first_chunk::<CELLS>() {
        let board = ParsedBoard::from_plain(cells).map(Ok).or_else(|| {
            let are_symbols = cells.iter().all(|&byte| is_symbol(byte.into()));
            are_symbols.then(|| CellRun::from_codes(cells).map(Into::into))
        });
        if let Some(board) = board.filter(|_| is_remark(&text[CELLS..])) {
            return Ok(ParsedBoard { has_remark: !rest.is_empty(), ..board? });
        }
    }
    if !text.is_empty() && is_missing(text) {
        return Err(Damage::Null);
    }
    if is_rounded(text) {
        return Err(Damage::Rounded(text.to_owned()));
    }
    let census = Census::of(inner);
    let is_number = || !text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit());
    if (FEWEST_DIGITS..CELLS).contains(&text.len()) && inner.len() != CELLS && is_number() {
        return Err(Damage::DroppedZeros(text.len()));
    }
    let cells = CellRun::from_census(&census).or_else(|damage| from_lines(text).ok_or(damage));
    cells.map(Into::into).map_err(|damage| other_size(&census).map_or(damage, Damage::OtherSize))
}

/// Reads a field that gave [`Damage::DroppedZeros`].
pub fn parse_with_zeros_restored(field: &str) -> Result<ParsedBoard, Damage> {
    parse_board(&format!("{:0>CELLS$}", unwrapped(field).trim_matches(is_padding)))
}

/// Reads nine rows with frames between them, from one field that has line breaks.
fn from_lines(text: &str) -> Option<CellRun<CELLS>> {
    memchr::memchr(b'\n', text.as_bytes())?;
    let lines = text.lines().filter(|line| !is_frame(line)).take(10);
    let rows: Vec<_> = lines.map(|line| BoardRow::parse(line).ok()).collect::<Option<_>>()?;
    CellRun::from_rows(&rows).ok()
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
