//! A step as the library gives it.

use super::{Rating, Technique};
use crate::board::Puzzle;

/// One step of a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The board before the step.
    pub board: Puzzle,
    /// What it uses.
    pub technique: Technique,
    /// How hard it is.
    pub rating: Rating,
    /// The digits that it places.
    pub placements: Vec<Candidate>,
    /// The candidates that it removes, other than by placing a digit.
    pub eliminations: Vec<Candidate>,
    /// The indices of its pattern's cells, in row order from 0.
    pub cells: Vec<usize>,
    /// The reason, for a player. The wording may change.
    pub text: String,
}

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Candidate {
    /// The cell's index in row order, from 0.
    pub cell: usize,
    /// From 1 to 9.
    pub digit: u8,
}
