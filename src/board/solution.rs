use std::fmt;

use super::{Cells, Puzzle, rules};

/// A full 9×9 board that obeys the rules. It displays as 81 digits in row order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution(pub(crate) Cells);

impl Solution {
    /// The cells in row order, each from 1 to 9.
    pub fn digits(&self) -> &[u8; 81] {
        &self.0
    }

    /// Whether this board obeys the rules and keeps every clue of `puzzle`.
    ///
    /// The check shares no code with the fast solvers.
    pub fn solves(&self, puzzle: &Puzzle) -> bool {
        puzzle.is_solved_by(&self.0)
    }
}

impl Puzzle {
    /// Whether `answer` is full, obeys the rules and keeps every clue.
    pub(crate) fn is_solved_by(&self, answer: &Cells) -> bool {
        let pairs = self.0.iter().zip(answer);
        let keeps_clues =
            pairs.fold(true, |kept, (&clue, &digit)| kept & ((clue == 0) | (clue == digit)));
        keeps_clues && rules::is_complete(answer)
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::display(&self.0, formatter)
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Solution({self})")
    }
}
