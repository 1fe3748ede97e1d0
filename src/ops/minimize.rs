//! `Minimize`: the column `minimized`, as an operation of the library.

use std::sync::Arc;

use super::error::OperationError;
use super::fact_columns::minimized;
use super::operation::{OneResultEach, Operation, Repeatable, Start, run_one};
use super::result_row::ResultRow;
use super::task::Task;
use super::work::{Description, Work};
use crate::board::{AnyBoard, Puzzle};
use crate::rows::Rows;
use crate::solver::{Solver, Status};

/// Takes clues away from each puzzle until it needs all the rest to have one solution. It is the
/// column `minimized` of the command `solve`.
///
/// ```
/// use ninefold::{Minimize, Puzzle, Solver};
///
/// let puzzle: Puzzle = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..".parse()?;
/// let minimal = Minimize::new().one(&puzzle).puzzle.unwrap();
/// assert!(minimal.clue_count() < puzzle.clue_count());
/// assert_eq!(Solver::new().solve(&minimal).solution(), Solver::new().solve(&puzzle).solution());
/// # Ok::<(), ninefold::ParsePuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Minimize {
    solver: Solver,
}

/// What [`Minimize`] made of one puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Minimized<B = Puzzle> {
    /// The verdict on the puzzle that was given.
    pub status: Status,
    /// Only a [`Status::Unique`] puzzle has one, and only if the solver's budget was enough.
    pub puzzle: Option<B>,
}

impl Minimize {
    /// Minimizes with the default solver.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses this solver's algorithm, instruction set and budget.
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver: solver.first(false).smallest(false) }
    }

    /// Minimizes one puzzle.
    pub fn one(&self, puzzle: &Puzzle) -> Minimized {
        run_one(self, puzzle, None).remove(0)
    }
}

impl OneResultEach for Minimize {}

impl<B: AnyBoard> Operation<B> for Minimize {
    type Output = Minimized<B>;

    fn collect(row: &ResultRow, results: &mut Vec<Minimized<B>>) {
        let puzzle = minimized(row).map(|cells| row.to_board_with_rules(cells));
        results.push(Minimized { status: row.status(), puzzle });
    }
}

impl Start for Minimize {
    fn start(&self) -> Arc<dyn Work> {
        Arc::new(*self)
    }
}

impl Work for Minimize {
    fn describe(&self) -> Description {
        let default_columns = &["puzzle", "minimized", "status"];
        Description { default_columns, board: "minimized", ..self.solver.describe() }
    }

    fn operation(&self) -> Option<Arc<dyn Repeatable>> {
        Some(Arc::new(*self))
    }

    fn process(&self, rows: &Rows, task: &mut Task) -> Result<(), OperationError> {
        self.solver.process(rows, task)
    }
}
