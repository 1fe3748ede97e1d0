//! Boards, the rules, and the symmetries that keep them.

mod alphabet;
mod any_board;
mod bits;
mod canonical;
pub(crate) mod houses;
mod list;
mod marks;
mod owned;
mod puzzle;
mod rules;
mod shape;
mod solution;
mod symmetry;
mod variant;
mod view;
mod wide_set;

pub(crate) use alphabet::Alphabet;
pub use any_board::AnyBoard;
pub(crate) use any_board::SealedBoard;
pub(crate) use bits::{BitSet, bits};
pub(crate) use canonical::{CanonicalForm, Canonicaliser};
pub(crate) use list::{BoardKind, BoardList};
pub(crate) use marks::PencilMarks;
pub use owned::{Board, ParseBoardError};
pub use puzzle::{ParsePuzzleError, Puzzle};
pub use rules::Clash;
pub(crate) use shape::Digits;
pub use shape::Shape;
#[cfg(test)]
pub(crate) use shape::all_shapes;
pub use solution::Solution;
pub(crate) use symmetry::{GeneralTransform, Transform};
pub(crate) use variant::{CellList, Group, GroupKind, RulePart, RuleSet, numbered};
pub use variant::{RuleError, Rules, Variant};
pub(crate) use view::BoardView;
use wide::u8x16;
pub(crate) use wide_set::WideSet;

/// The number of cells on a 9x9 board.
pub(crate) const CELLS: usize = 81;

/// A 9x9 board in row order: 1 to 9, or 0 for a blank.
pub(crate) type Cells = [u8; CELLS];

/// In an array of bytes, every cell of a row that has no board.
pub(crate) const NO_BOARD: u8 = u8::MAX;

/// Spells a board in ASCII, with `blank` for its blanks.
#[inline(always)]
pub(crate) fn spell(cells: &Cells, blank: u8) -> [u8; CELLS] {
    let mut text = [spell_cell(cells[CELLS - 1], blank); CELLS];
    for (characters, &digits) in text.as_chunks_mut().0.iter_mut().zip(cells.as_chunks().0) {
        *characters = spell_vector(u8x16::from_array(digits), blank).to_array();
    }
    text
}

#[inline(always)]
fn spell_vector(digits: u8x16, blank: u8) -> u8x16 {
    let blanks = digits.simd_eq(u8x16::ZERO) & u8x16::splat(blank.wrapping_sub(b'0'));
    digits + u8x16::splat(b'0') + blanks
}

#[inline(always)]
pub(crate) fn spell_cell(digit: u8, blank: u8) -> u8 {
    if digit == 0 { blank } else { digit + b'0' }
}

/// Adds room for a board's cells, and gives that.
#[inline(always)]
fn grow(bytes: &mut Vec<u8>, cells: usize) -> &mut [u8] {
    let start = bytes.len();
    // For a small board, a copy of a known length costs less than a call to fill it.
    bytes.extend_from_slice(&[0; 64]);
    bytes.resize(start + cells, 0);
    &mut bytes[start..]
}

/// Calls `work`, which must be `#[inline(always)]`, compiled for the lengths of 4x4 and 6x6 too. For
/// those, setting up a loop costs more than running it.
#[inline(always)]
pub(crate) fn with_small_lengths<T>(cells: &[u8], work: impl FnOnce(&[u8]) -> T) -> T {
    match cells.len() {
        16 => work(&cells[..16]),
        36 => work(&cells[..36]),
        _ => work(cells),
    }
}

fn display(cells: &Cells, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
    formatter.pad(str::from_utf8(&spell(cells, b'.')).expect("digits and dots are ASCII"))
}
