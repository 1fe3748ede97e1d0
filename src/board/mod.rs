//! Boards, the rules, and the symmetries that keep them.

mod canonical;
mod puzzle;
mod rules;
mod solution;
mod symmetry;

pub(crate) use canonical::Canonicaliser;
pub use puzzle::{ParsePuzzleError, Puzzle};
pub use rules::Clash;
pub use solution::Solution;
pub(crate) use symmetry::Transform;

/// The number of cells on a board.
pub(crate) const CELLS: usize = 81;

/// A board in row order: 1 to 9, or 0 for a blank.
pub(crate) type Cells = [u8; CELLS];

/// Spells a board in ASCII, with `blank` for its blanks.
#[inline]
pub(crate) fn spell(cells: &Cells, blank: u8) -> [u8; CELLS] {
    let mut text = [0; CELLS];
    for (character, &digit) in text.iter_mut().zip(cells) {
        *character = if digit == 0 { blank } else { digit + b'0' };
    }
    text
}

fn display(cells: &Cells, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
    formatter.pad(str::from_utf8(&spell(cells, b'.')).expect("digits and dots are ASCII"))
}
