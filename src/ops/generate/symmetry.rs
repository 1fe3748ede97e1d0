use crate::board::CELLS;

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
    fn image(self, cell: usize) -> usize {
        let (row, column) = (cell / 9, cell % 9);
        let (row, column) = match self {
            Self::None => (row, column),
            Self::Rotate180 => (8 - row, 8 - column),
            Self::Rotate90 => (column, 8 - row),
            Self::Mirror => (row, 8 - column),
            Self::Flip => (8 - row, column),
            Self::Diagonal => (column, row),
        };
        9 * row + column
    }

    /// The groups of cells that are all clues or all blanks.
    pub(super) fn orbits(self) -> Vec<Vec<usize>> {
        let orbit = |first: usize| {
            let next = |&cell: &usize| Some(self.image(cell)).filter(|&next| next != first);
            std::iter::successors(Some(first), next).collect::<Vec<_>>()
        };
        (0..CELLS).map(orbit).filter(|cells| cells.iter().min() == cells.first()).collect()
    }

    /// Whether some pattern has this many clues.
    pub(super) fn allows(self, clues: usize) -> bool {
        let sums = self.orbits().iter().fold(1_u128, |sums, orbit| sums | sums << orbit.len());
        clues <= CELLS && sums >> clues & 1 == 1
    }
}
