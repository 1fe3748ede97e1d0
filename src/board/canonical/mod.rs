//! A board's canonical form: the smallest over all arrangements and relabellings.

mod clashing;
mod general;

use super::{BoardKind, BoardView, CELLS, Cells, Puzzle, Shape};

/// The name of a class of equivalent boards.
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

/// Finds canonical forms, and keeps its memory from one to the next.
#[derive(Default)]
pub struct Canonicaliser {
    clashing: clashing::ClashingCanonicaliser,
    general: general::GeneralCanonicaliser,
}

impl Canonicaliser {
    /// The board must be of a kind that [has one](CanonicalForm::exists_for).
    pub fn canonical(&mut self, board: BoardView) -> CanonicalForm {
        let cells = match board.classic_cells() {
            Some(cells) => self.clashing.canonical(&Puzzle(*cells)).0,
            None => self.general.canonical(board),
        };
        CanonicalForm { shape: board.shape, cells }
    }
}
