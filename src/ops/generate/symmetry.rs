use crate::board::Shape;

/// A symmetry of the pattern of clues.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Symmetry {
    /// Any pattern
    #[default]
    None,
    /// The same after half a turn, as in newspapers
    Rotate180,
    /// The same after a quarter turn
    Rotate90,
    /// The left half mirrors the right
    Mirror,
    /// The top half mirrors the bottom
    Flip,
    /// Mirrored in the diagonal from the top left
    Diagonal,
}

impl Symmetry {
    fn image(self, size: usize, cell: usize) -> usize {
        let (row, column, last) = (cell / size, cell % size, size - 1);
        let (row, column) = match self {
            Self::None => (row, column),
            Self::Rotate180 => (last - row, last - column),
            Self::Rotate90 => (column, last - row),
            Self::Mirror => (row, last - column),
            Self::Flip => (last - row, column),
            Self::Diagonal => (column, row),
        };
        size * row + column
    }

    /// The groups of cells that are all clues or all blanks.
    pub(super) fn orbits(self, shape: Shape) -> Vec<Vec<usize>> {
        let orbit = |first: usize| {
            let next =
                |&cell: &usize| Some(self.image(shape.size(), cell)).filter(|&it| it != first);
            std::iter::successors(Some(first), next).collect::<Vec<_>>()
        };
        (0..shape.cells()).map(orbit).filter(|cells| cells.iter().min() == cells.first()).collect()
    }

    /// For each number of clues, whether some pattern has it.
    pub(super) fn clue_counts(self, shape: Shape) -> Vec<bool> {
        let mut is_possible = vec![false; shape.cells() + 1];
        is_possible[0] = true;
        for orbit in self.orbits(shape) {
            for clues in (orbit.len()..=shape.cells()).rev() {
                is_possible[clues] |= is_possible[clues - orbit.len()];
            }
        }
        is_possible
    }
}
