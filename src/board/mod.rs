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
use wide::u8x16;

/// The number of cells on a board.
pub(crate) const CELLS: usize = 81;

/// A board in row order: 1 to 9, or 0 for a blank.
pub(crate) type Cells = [u8; CELLS];

/// In an array of bytes, every cell of a row that has no board.
pub(crate) const NO_BOARD: u8 = u8::MAX;

/// Spells a board in ASCII, with `blank` for its blanks.
#[inline(always)]
pub(crate) fn spell(cells: &Cells, blank: u8) -> [u8; CELLS] {
    let (zero, blanks) = (u8x16::splat(b'0'), u8x16::splat(blank.wrapping_sub(b'0')));
    let mut text = [spell_cell(cells[CELLS - 1], blank); CELLS];
    for (characters, &digits) in text.as_chunks_mut().0.iter_mut().zip(cells.as_chunks().0) {
        let digits = u8x16::from_array(digits);
        *characters = (digits + zero + (digits.simd_eq(u8x16::ZERO) & blanks)).to_array();
    }
    text
}

#[inline(always)]
pub(crate) fn spell_cell(digit: u8, blank: u8) -> u8 {
    if digit == 0 { blank } else { digit + b'0' }
}

fn display(cells: &Cells, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
    formatter.pad(str::from_utf8(&spell(cells, b'.')).expect("digits and dots are ASCII"))
}
