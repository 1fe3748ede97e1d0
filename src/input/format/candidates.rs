//! Pencil marks as forums post them, with the candidates of each cell written together.
//!
//! ```text
//! | 13479  479  5  | 8  6  47 | 14  2  139 |      nine such rows, with any frames
//! 13479,479,5,8,6,47,14,2,139,6,2,489,…           or 81 fields on one line
//! ```

use super::found::Boards;
use crate::board::{CELLS, PencilMarks};
use crate::input::board::{Notation, ParsedBoard};
use crate::input::extract::FoundBoard;
use crate::message::text::decode;
use crate::rows::Damage;

/// A line with fewer numbers is a frame or a title, and no damaged row.
const FEWEST_IN_A_ROW: usize = 5;

fn numbers(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|byte| !byte.is_ascii_digit()).filter(|digits| !digits.is_empty())
}

/// The cells of a line that is one row or a whole board.
fn cells(line: &[u8]) -> Option<Vec<u16>> {
    let marks = |digits: &[u8]| {
        let is_a_set = digits[0] != b'0' && digits.is_sorted_by(|a, b| a < b);
        is_a_set.then(|| digits.iter().map(|digit| 1 << (digit - b'1')).sum::<u16>())
    };
    let cells: Vec<u16> = numbers(line).map(marks).collect::<Option<_>>()?;
    let has_words = line.iter().any(u8::is_ascii_alphabetic);
    (matches!(cells.len(), 9 | CELLS) && !has_words).then_some(cells)
}

/// Whether `line` is a row of candidates, and could not be one of digits.
pub fn is_open_row(line: &[u8]) -> bool {
    let is_framed = line.iter().all(|byte| byte.is_ascii_digit() || b" \t|".contains(byte));
    let open = |cells: Vec<u16>| cells.iter().filter(|marks| marks.count_ones() > 2).count();
    is_framed && cells(line).is_some_and(|cells| open(cells) > 1)
}

fn is_like_a_row(line: &[u8]) -> bool {
    !line.starts_with(b"#") && numbers(line).count() >= FEWEST_IN_A_ROW
}

/// Whether nearly all rows among `lines` are candidates. A solution on nine lines would be such
/// rows too, so a tenth of the cells must have several.
pub fn are_candidates<'a>(lines: impl Iterator<Item = &'a [u8]>) -> bool {
    let (mut rows, mut sound, mut all) = (0, 0, Vec::new());
    for line in lines.filter(|line| is_like_a_row(line)) {
        rows += 1;
        let Some(cells) = cells(line) else { continue };
        sound += 1;
        all.extend(cells);
    }
    let open = all.iter().filter(|marks| marks.count_ones() > 1).count();
    all.len() >= CELLS && 5 * sound >= 4 * rows && 10 * open >= all.len()
}

/// The rows that have been read of the next board.
#[derive(Clone, Default, PartialEq)]
pub struct Candidates {
    cells: Vec<u16>,
    /// The rows as they came, for the case that they make no board.
    text: String,
    rows: usize,
    first_line: u64,
}

impl Candidates {
    pub fn add_line(&mut self, number: u64, line: &[u8], boards: &mut Boards) {
        let (is_row, cells) = (is_like_a_row(line), cells(line).unwrap_or_default());
        let is_title = !is_row && line.iter().any(u8::is_ascii_alphanumeric);
        // An empty line ends a board, unless it stands between two bands.
        let is_gap = line.trim_ascii().is_empty() && !self.rows.is_multiple_of(3);
        if is_title || is_gap || cells.len() == CELLS {
            self.finish(boards);
        }
        if !is_row {
            boards.skipped_lines += 1;
            let title = if line.starts_with(b"#") { &[] } else { line };
            return boards.check_title(number, &decode(title), &Notation::CLASSIC);
        }
        if self.rows == 0 {
            self.first_line = number;
        }
        self.rows += 1;
        self.text += &decode(line);
        self.cells.extend(cells);
        if self.rows == 9 || numbers(line).count() > CELLS / 2 {
            self.finish(boards);
        }
    }

    pub fn finish(&mut self, boards: &mut Boards) {
        let Self { cells, text, rows, first_line: line } = std::mem::take(self);
        let board = cells.try_into().map(|marks| ParsedBoard::of_marks(PencilMarks(marks)));
        let board =
            board.map_err(|cells: Vec<_>| Damage::Length { expected: CELLS, found: cells.len() });
        boards.found.extend((rows > 0).then_some(FoundBoard { line, board, text }));
    }
}
