//! Cells that make no whole board. If they start another, the board before them no longer counts.
//!
//! ```text
//! <board> No, it is 8439216579673458      a board cut short takes it back
//! <board> Row 1: 8 4 3 9 2 1 6 5 7        so does a row that the board lacks
//! <board> Row 1: 4 8 3 9 2 1 6 5 7 ✓      a row, column or box of the board only checks it
//! <puzzle> Now solve: 0043002090050090010700      a cut puzzle makes the one before an example
//! ```

use crate::board::BoardView;
use crate::input::board::{CellBuffer, Notation};

#[derive(Clone, PartialEq)]
pub enum Leftover {
    /// The start of a board, or far too many cells for one.
    Attempt,
    /// Rows that follow one another, and are too few for a board.
    Rows { rows: Vec<CellBuffer>, are_among_words: bool },
    /// The start of a board with blanks, such as `0043002090050090010700`.
    CutPuzzle,
}

impl Leftover {
    /// For cells and separators that make no whole board.
    pub fn of_cells(text: &str, notation: &Notation) -> Option<Self> {
        let size = notation.size();
        let first_row = || text.chars().filter(|&c| notation.is_symbol(c)).take(size);
        let is_in_first_row =
            |digit| first_row().any(|c| usize::from(notation.digit(c as u8)) == digit);
        // `Row 1: 4 8 3 … = 45` only talks about a row. An attempt has more clues than a row with
        // its number and its sum, where a cell above 9 has two characters.
        let clues = |text: &str| text.matches(|c| notation.is_clue(c)).count();
        let mut runs = text.split(|c| !notation.is_symbol(c));
        let is_long = clues(text) >= size + size.saturating_sub(9) + 4
            || runs.clone().any(|run| clues(run) > size);
        // A solution starts with all different digits. `6670903752021072936960` and puzzles do not.
        let different = (1..=size).filter(|&digit| is_in_first_row(digit)).count();
        if is_long && different >= (size - 1).min(7) {
            return Some(Self::Attempt);
        }
        let is_cut_puzzle =
            |run: &str| run.len() > 2 * size && (size / 2..run.len() * 2 / 3).contains(&clues(run));
        runs.any(is_cut_puzzle).then_some(Self::CutPuzzle)
    }

    /// Whether these cells start another answer than `answer`.
    pub fn takes_back(&self, answer: BoardView) -> bool {
        let Self::Rows { rows, are_among_words } = self else { return *self == Self::Attempt };
        let full = Vec::from_iter(rows.iter().filter(|row| !row.contains(&0)));
        // A reply may check up to three rows by name, as in `Row 2: …`, or repeat one bare row.
        // More than that, even of the same board, are a new attempt that was cut short.
        let fewest = if *are_among_words { 4 } else { 2 };
        full.len() >= fewest || full.iter().any(|row| !is_house_of(answer, row))
    }

    /// Whether these cells start another puzzle, so that `puzzle` was only a worked example.
    pub fn follows_example(&self, puzzle: BoardView) -> bool {
        let Self::Rows { rows, are_among_words } = self else { return *self == Self::CutPuzzle };
        let new = rows.iter().filter(|row| row.contains(&0) && !is_house_of(puzzle, row)).count();
        // One row within a sentence may only show how rows are written.
        new > usize::from(*are_among_words)
    }
}

fn is_house_of(board: BoardView, digits: &[u8]) -> bool {
    let size = board.shape.size();
    let repeats =
        |house| (0..size).all(|at| board.cells[board.shape.cell_at(house, at)] == digits[at]);
    (0..3 * size).any(repeats)
}
