//! One board to stand for each class of equivalent boards.
//!
//! The *canonical form* is the smallest board of a class, over all arrangements and relabellings.
//! Users see it, so it never changes. To tell whether two boards are equivalent, any
//! *representative* does, and `colours` finds one in a third of the time.

mod clashing;
mod colours;
mod full;
mod general;
#[cfg(test)]
mod tests;
mod triad;
mod valid;

use super::rules::has_clash;
use super::{BoardKind, BoardView, CELLS, Cells, Puzzle, Shape};

/// The board that stands for a class of equivalent boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CanonicalForm {
    shape: Shape,
    /// A smaller board takes the start.
    cells: Cells,
}

impl CanonicalForm {
    /// Boards above 9x9 have too many arrangements: a 16x16 has 10¹⁴.
    pub fn exists_for(kind: BoardKind) -> bool {
        kind.shape.cells() <= CELLS && !kind.has_marks
    }

    #[inline]
    pub fn view(&self) -> BoardView<'_> {
        BoardView::new(self.shape, &self.cells[..self.shape.cells()])
    }
}

/// Keeps its memory from one board to the next. Each must be of a kind that
/// [has a form](CanonicalForm::exists_for).
#[derive(Default)]
pub struct Canonicaliser {
    valid: valid::ValidCanonicaliser,
    clashing: clashing::ClashingCanonicaliser,
    general: general::GeneralCanonicaliser,
}

impl Canonicaliser {
    pub fn canonical(&mut self, board: BoardView) -> CanonicalForm {
        let cells = match board.classic_cells() {
            Some(cells) if has_clash(cells) => self.clashing.canonical(&Puzzle(*cells)).0,
            Some(cells) => self.valid.canonical(cells),
            None => self.general.canonical(board),
        };
        CanonicalForm { shape: board.shape, cells }
    }

    /// A board of the same class, and the same one for all of the class. It may differ between
    /// releases, so it must not be shown or stored.
    #[inline]
    pub fn representative(&mut self, board: BoardView) -> CanonicalForm {
        match board.classic_cells().and_then(colours::arranged) {
            Some(cells) => CanonicalForm { shape: board.shape, cells },
            None => self.canonical(board),
        }
    }
}
