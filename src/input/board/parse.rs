//! From one field to a board.

use super::cell::{Blank, is_padding};
use super::cell_buffer::CellBuffer;
use super::cell_run::CellRun;
use super::likeness::{holds_puzzle, is_frame, is_missing, is_rounded, other_size};
use super::notation::Notation;
use super::tally::Tally;
use crate::board::{BoardView, CELLS, PencilMarks, Puzzle, Shape, spell};
use crate::rows::{Damage, Rows};

#[derive(Clone, Debug, PartialEq)]
pub struct ParsedBoard {
    pub cells: CellRun,
    shape: Shape,
    pub marks: Option<Box<PencilMarks>>,
    /// 81 characters of `0-9` and `.`, which the `puzzle` column repeats as they are.
    plain_text: Option<[u8; CELLS]>,
    /// It was written row by row, so it cannot be the start of a larger board that was cut short.
    pub has_rows: bool,
    /// Something else follows the cells.
    pub has_remark: bool,
}

impl ParsedBoard {
    #[inline]
    pub fn new(cells: CellRun, notation: &Notation) -> Self {
        let shape = notation.shape();
        Self { cells, shape, marks: None, plain_text: None, has_rows: false, has_remark: false }
    }

    pub fn in_rows(cells: CellRun, notation: &Notation) -> Self {
        Self { has_rows: true, ..Self::new(cells, notation) }
    }

    #[inline]
    pub fn view(&self) -> BoardView<'_> {
        BoardView { marks: self.marks.as_deref(), ..BoardView::new(self.shape, &self.cells.digits) }
    }

    pub fn is_full(&self) -> bool {
        !self.cells.digits.contains(&0)
    }

    /// An answer may have no remark after it, since that could take it back: `S or maybe not`.
    pub fn into_answer(self) -> Result<CellBuffer, Damage> {
        match self {
            Self { has_remark: true, .. } => Err(Damage::Remark),
            Self { cells, .. } if cells.may_be_frame() => Err(Damage::Empty),
            _ => Ok(self.cells.digits),
        }
    }

    /// Adds it to `rows`, which are for boards in `notation`.
    #[inline]
    pub fn push(&self, line: u64, notation: &Notation, rows: &mut Rows) {
        match self.view().classic_cells().filter(|_| notation.is_classic()) {
            Some(cells) => {
                let text = self.plain_text.unwrap_or_else(|| spell(cells, b'.'));
                rows.push_puzzle(line, &Puzzle(*cells), &text);
            }
            None => rows.push_board(line, self.view()),
        }
    }

    fn from_plain(text: &[u8], notation: &Notation) -> Option<Self> {
        let text: &[u8; CELLS] = text.try_into().ok().filter(|_| notation.is_classic())?;
        let digits = Puzzle::from_ascii(text)?.0;
        let blank = digits.iter().position(|&digit| digit == 0).map(|at| Blank(text[at]));
        let cells = CellRun { digits: digits[..].into(), blank, has_gaps: false };
        Some(Self { plain_text: Some(*text), ..Self::new(cells, notation) })
    }

    pub fn of_marks(marks: PencilMarks) -> Self {
        let (digits, blank) = (marks.clues().0[..].into(), Some(Blank(b'.')));
        let cells = CellRun { digits, blank, has_gaps: false };
        Self { marks: Some(Box::new(marks)), ..Self::new(cells, &Notation::PENCIL_MARKS) }
    }
}

/// Reads a field that holds a board and nothing else, but perhaps a remark after it.
pub fn parse_board(field: &str, notation: &Notation) -> Result<ParsedBoard, Damage> {
    let (inner, count) = (unwrapped(field), notation.cells());
    let text = inner.trim_matches(is_padding);
    if notation.kind.has_marks
        && let Some((marks, rest)) = text.split_at_checked(PencilMarks::CHARACTERS)
        && let Some(board) = PencilMarks::from_ascii(marks.as_bytes()).map(ParsedBoard::of_marks)
        && is_remark(rest, notation)
    {
        return Ok(ParsedBoard { has_remark: !rest.is_empty(), ..board });
    }
    if let Some((cells, rest)) = text.as_bytes().split_at_checked(count) {
        let board = ParsedBoard::from_plain(cells, notation).map(Ok).or_else(|| {
            let are_symbols = cells.iter().all(|&byte| notation.is_symbol(byte.into()));
            let read = || CellRun::from_codes(cells, notation);
            are_symbols.then(|| read().map(|cells| ParsedBoard::new(cells, notation)))
        });
        if let Some(board) = board.filter(|_| is_remark(&text[count..], notation)) {
            return Ok(ParsedBoard { has_remark: !rest.is_empty(), ..board? });
        }
    }
    if !text.is_empty() && is_missing(text) {
        return Err(Damage::Null);
    }
    if is_rounded(text, notation) {
        return Err(Damage::Rounded(text.to_owned()));
    }
    let tally = Tally::of(inner, notation);
    // A spreadsheet saves `003020600…` as the number `3020600…`.
    let is_digit = |c: char| c.is_ascii_digit() && !notation.is_foreign_digit(c);
    let is_short = (notation.fewest_digits()..count).contains(&text.len()) && inner.len() != count;
    if is_short && notation.size() <= 9 && !text.starts_with('0') && text.chars().all(is_digit) {
        return Err(Damage::DroppedZeros { expected: count, found: text.len() });
    }
    let size = notation.size();
    match CellRun::from_tally(&tally, count, notation) {
        Ok(cells) => {
            let has_rows = tally.tokens == size || tally.list_length == size;
            Ok(ParsedBoard { has_rows, ..ParsedBoard::new(cells, notation) })
        }
        Err(damage) => match from_lines(text, notation) {
            Some(cells) => Ok(ParsedBoard::in_rows(cells, notation)),
            None if notation.kind.has_marks && text.len() > 2 * count => Err(Damage::NoMarks),
            None => Err(other_size(&tally, notation)
                .map_or(damage, |found| Damage::OtherSize { expected: size, found })),
        },
    }
}

/// Reads rows with frames between them, from one field that has line breaks.
fn from_lines(text: &str, notation: &Notation) -> Option<CellRun> {
    memchr::memchr(b'\n', text.as_bytes())?;
    let lines = text.lines().filter(|line| !is_frame(line)).take(notation.size() + 1);
    let rows: Vec<_> =
        lines.map(|line| CellRun::row(line, notation).ok()).collect::<Option<_>>()?;
    CellRun::from_rows(&rows, notation).ok()
}

/// Takes off what spreadsheets and programs put round text to keep it text: `="0030…"`, `'0030…`, `b'0030…'`.
fn unwrapped(field: &str) -> &str {
    let text = field.trim_start_matches(is_padding);
    let between = |(open, close)| text.trim_end().strip_prefix(open)?.strip_suffix(close);
    let quoted = [("=\"", '"'), ("\"", '"'), ("`", '`'), ("b'", '\''), ("'", '\'')]
        .into_iter()
        .find_map(between);
    quoted.or(text.strip_prefix('\'')).unwrap_or(field)
}

/// Whether `rest`, which follows a board's cells, is a remark like ` 3.4 hard` and no more cells or boards.
fn is_remark(rest: &str, notation: &Notation) -> bool {
    let apart = rest.chars().next().is_none_or(|c| c.is_whitespace() || ",;:|#".contains(c));
    apart && !rest.contains(['\n', '\r']) && !holds_puzzle(rest, notation)
}
