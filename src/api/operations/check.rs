use super::sealed::{OneResultEach, Operation, Sealed};
use crate::api::batch::run_one;
use crate::board::AnyBoard;
use crate::board::Puzzle;
use crate::ops::ResultRow;
use crate::ops::check;
use crate::report::{Judgement, Mistake, Problem};
use crate::solver::{Solver, Status};

/// Audits puzzles, and judges their answers by the rules, so that any valid solution is right.
///
/// An answer is a [`Puzzle`], since it may have blanks or break the rules.
///
/// ```
/// use ninefold::{Check, Mistake, Problem, Puzzle};
///
/// let puzzle: Puzzle = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..".parse()?;
/// let answer: Puzzle = "48392165796734582125187649354813297672956413813679824537268951481425376969541738.".parse()?;
///
/// let checked = Check::new().one(&puzzle, &answer);
/// assert_eq!((checked.is_correct, checked.problem), (false, Some(Problem::WrongAnswer)));
/// assert_eq!((checked.blank_cells_right, checked.blank_cells), (48, 49));
/// assert_eq!(checked.mistake, Some(Mistake::Incomplete));
/// # Ok::<(), ninefold::ParsePuzzleError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Check {
    solver: Solver,
    by: Option<String>,
    all: bool,
}

/// What [`Check`] found in one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checked {
    /// The verdict on the puzzle.
    pub status: Status,
    /// The first problem that applies.
    pub problem: Option<Problem>,
    /// What kind of wrong answer it has, if that is its problem.
    pub mistake: Option<Mistake>,
    /// Whether there is an answer, and it solves the puzzle.
    pub is_correct: bool,
    /// The puzzle's blanks, if it has an answer and only one solution. Otherwise it is 0.
    pub blank_cells: u64,
    /// How many of those the answer has right.
    pub blank_cells_right: u64,
}

impl Check {
    /// A check with the default solver.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses this solver's algorithm, instruction set and budget.
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver: solver.first(false).smallest(false), ..self }
    }

    /// Breaks the report's scores down by a column of a [`Stream`](crate::Stream)'s input. `clues`
    /// and `level` need no column, and so work in a [`Batch`](crate::Batch) too.
    pub fn by(self, column: impl Into<String>) -> Self {
        Self { by: Some(column.into()), ..self }
    }

    /// Has a [`Stream`](crate::Stream) write every row with its scores, not only those with a problem.
    pub fn all(self, all: bool) -> Self {
        Self { all, ..self }
    }

    /// Judges one answer.
    pub fn one(&self, puzzle: &Puzzle, answer: &Puzzle) -> Checked {
        run_one(self, puzzle, Some(answer)).remove(0)
    }
}

impl OneResultEach for Check {}

impl<B: AnyBoard> Operation<B> for Check {
    type Output = Checked;
}

impl<B: AnyBoard> Sealed<B, Checked> for Check {
    type Inner = check::Check;

    fn start(&self) -> check::Check {
        check::Check::new(self.solver, self.by.clone(), self.all)
    }

    fn collect(row: ResultRow<Judgement>, results: &mut Vec<Checked>) {
        let Judgement { problem, mistake, score } = *row.own;
        results.push(Checked {
            status: row.status(),
            problem,
            mistake,
            is_correct: score.boards_right > 0,
            blank_cells: score.blank_cells,
            blank_cells_right: score.blank_cells_right,
        });
    }
}
