//! A board of any shape that owns its cells.

use super::{BoardView, Shape};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub(crate) shape: Shape,
    /// In row order, with 0 for a blank.
    pub(crate) cells: Vec<u8>,
}

impl BoardView<'_> {
    pub fn to_board(self) -> Board {
        Board { shape: self.shape, cells: self.cells.to_vec() }
    }
}
