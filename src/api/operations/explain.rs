use super::sealed::{OneResultEach, Operation, Sealed};
use crate::api::batch::run_one;
use crate::board::AnyBoard;
use crate::board::Puzzle;
use crate::ops::ResultRow;
use crate::ops::explain::{self, Explanation, Limits};
use crate::rating::{self, ExplainedStep, Rating, Technique};
use crate::solver::Status;

/// Gives the steps by which a person solves a puzzle. A [`Stream`](crate::Stream) writes a row for
/// each.
///
/// ```
/// use ninefold::{Explain, Puzzle, Technique};
///
/// let puzzle: Puzzle = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..".parse()?;
/// let hint = Explain::new().steps(1).one(&puzzle).steps.remove(0);
/// assert_eq!(hint.technique, Technique::HiddenSingle);
/// println!("{}", hint.text);
/// # Ok::<(), ninefold::ParsePuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Explain {
    limits: Limits,
}

/// What [`Explain`] found for one puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explained {
    /// The verdict.
    pub status: Status,
    /// Only a [`Status::Unique`] puzzle has any.
    pub steps: Vec<Step>,
}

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

impl Explain {
    /// Gives every step.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops after this many steps of each puzzle, and at least one.
    pub fn steps(self, steps: u64) -> Self {
        Self { limits: Limits { steps: Some(steps), ..self.limits } }
    }

    /// Stops when this many digits are placed, and at least one. A step may only remove candidates,
    /// so this gives a hint that always fills a cell.
    pub fn placements(self, placements: u64) -> Self {
        Self { limits: Limits { placements: Some(placements), ..self.limits } }
    }

    /// Explains one puzzle.
    pub fn one(&self, puzzle: &Puzzle) -> Explained {
        run_one(self, puzzle, None).remove(0)
    }
}

impl OneResultEach for Explain {}

impl<B: AnyBoard> Operation<B> for Explain {
    type Output = Explained;
}

impl<B: AnyBoard> Sealed<B, Explained> for Explain {
    type Inner = explain::Explain;

    fn start(&self) -> explain::Explain {
        explain::Explain::new(self.limits)
    }

    fn collect(row: ResultRow<Explanation>, results: &mut Vec<Explained>) {
        let earlier = results.pop_if(|_| row.own.number > 1);
        let mut steps = earlier.map(|earlier| earlier.steps).unwrap_or_default();
        steps.extend(row.own.step.clone().map(Step::new));
        results.push(Explained { status: row.status(), steps });
    }
}

impl Step {
    fn new(step: ExplainedStep) -> Self {
        let ExplainedStep {
            board, technique, rating, placement, eliminations, cells, text, ..
        } = step;
        let from_one =
            |it: rating::Candidate| Candidate { cell: it.cell.into(), digit: it.digit + 1 };
        let placements = placement.into_iter().map(from_one).collect();
        let eliminations = eliminations.into_iter().map(from_one).collect();
        Self { board, technique, rating, placements, eliminations, cells, text }
    }
}
