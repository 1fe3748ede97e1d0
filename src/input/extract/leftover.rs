//! Digits in a reply that make no board, and whether they take back a board before them.
//!
//! ```text
//! <board> No, it is 8439216579673458      a board cut short takes it back
//! <board> Row 1: 8 4 3 9 2 1 6 5 7        so does a row that the board lacks
//! <board> Row 1: 4 8 3 9 2 1 6 5 7 ✓      a row, column or box of the board only checks it
//! ```

use crate::board::BoardView;
use crate::input::board::{CellBuffer, Notation};

/// Fewer full rows within words may be a spot check.
const FEWEST_LABELLED_ROWS: usize = 4;
const FEWEST_BARE_ROWS: usize = 2;

#[derive(Clone, PartialEq)]
pub enum Leftover {
    /// The start of a board, or far too many cells for one.
    Attempt,
    FullRow(CellBuffer),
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
        // More than a row with its number and its sum, where a cell may have two digits.
        let clues = |text: &str| text.matches(|c| notation.is_clue(c)).count();
        let mut runs = text.split(|c| !notation.is_symbol(c));
        let is_long = clues(text) >= size + size.saturating_sub(9) + 4
            || runs.clone().any(|run| clues(run) > size);
        // A long number, or a puzzle, seldom starts with so many different digits.
        let different = (1..=size).filter(|&digit| is_in_first_row(digit)).count();
        if is_long && different >= (size - 1).min(7) {
            return Some(Self::Attempt);
        }
        let is_cut_puzzle =
            |run: &str| run.len() > 2 * size && (size / 2..run.len() * 2 / 3).contains(&clues(run));
        runs.any(is_cut_puzzle).then_some(Self::CutPuzzle)
    }

    /// For full rows that follow one another, and make no board.
    pub fn of_rows(rows: Vec<CellBuffer>, are_among_words: bool) -> Vec<Self> {
        let fewest = if are_among_words { FEWEST_LABELLED_ROWS } else { FEWEST_BARE_ROWS };
        match rows.len() >= fewest {
            true => vec![Self::Attempt],
            false => rows.into_iter().map(Self::FullRow).collect(),
        }
    }

    pub fn takes_back(&self, board: BoardView) -> bool {
        let Self::FullRow(digits) = self else { return *self == Self::Attempt };
        let size = board.shape.size();
        let repeats =
            |house| (0..size).all(|at| board.cells[board.shape.cell_at(house, at)] == digits[at]);
        !(0..3 * size).any(repeats)
    }
}
