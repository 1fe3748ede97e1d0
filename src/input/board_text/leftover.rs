//! Digits in a reply that make no board, and whether they take back a board before them.
//!
//! ```text
//! <board> No, it is 8439216579673458      a board cut short takes it back
//! <board> Row 1: 8 4 3 9 2 1 6 5 7        so does a row that the board lacks
//! <board> Row 1: 4 8 3 9 2 1 6 5 7 ✓      a row, column or box of the board only checks it
//! ```

use super::cell::is_symbol;
use crate::board::Puzzle;

/// More than a row with its number and its sum.
const FEWEST_DIGITS: usize = 13;
/// Of a first row. A long number, or a puzzle, seldom starts with so many.
const FEWEST_DIFFERENT_DIGITS: usize = 7;
/// Fewer full rows within words may be a spot check.
const FEWEST_LABELLED_ROWS: usize = 4;
const FEWEST_BARE_ROWS: usize = 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Leftover {
    /// The start of a board, or far too many cells for one.
    Attempt,
    FullRow([u8; 9]),
}

impl Leftover {
    /// For cells and separators that make no whole board.
    pub fn of_cells(text: &str) -> Option<Self> {
        let digits = text.matches(|c| matches!(c, '1'..='9')).count();
        let first_row = || text.chars().filter(|&c| is_symbol(c)).take(9);
        let different = ('1'..='9').filter(|&digit| first_row().any(|c| c == digit)).count();
        (digits >= FEWEST_DIGITS && different >= FEWEST_DIFFERENT_DIGITS).then_some(Self::Attempt)
    }

    /// For full rows that follow one another, and make no board.
    pub fn of_rows(rows: Vec<[u8; 9]>, are_among_words: bool) -> Vec<Self> {
        let fewest = if are_among_words { FEWEST_LABELLED_ROWS } else { FEWEST_BARE_ROWS };
        match rows.len() >= fewest {
            true => vec![Self::Attempt],
            false => rows.into_iter().map(Self::FullRow).collect(),
        }
    }

    pub fn takes_back(self, board: &Puzzle) -> bool {
        let Self::FullRow(digits) = self else { return true };
        let houses: [fn(usize, usize) -> usize; 3] = [
            |row, at| 9 * row + at,
            |column, at| 9 * at + column,
            |square, at| 27 * (square / 3) + 3 * (square % 3) + 9 * (at / 3) + at % 3,
        ];
        let repeats = |cell: fn(usize, usize) -> usize| {
            (0..9).any(|house| (0..9).all(|at| board.0[cell(house, at)] == digits[at]))
        };
        !houses.into_iter().any(repeats)
    }
}
