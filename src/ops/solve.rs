//! `solve`: a verdict for each puzzle. Its options are those of the [`Solver`].

use std::sync::Arc;
use std::time::Duration;

use super::error::OperationError;
use super::operation::{OneResultEach, Operation, Repeatable, Start};
use super::result_row::ResultRow;
use super::task::Task;
use super::work::{Description, RowCost, Work};
use crate::board::Board;
use crate::rows::Rows;
use crate::solver::{Outcome, Solver, Status};

/// What a [`Solver`] found for one [`Board`], as an [`Outcome`] is for a 9x9 puzzle.
///
/// ```
/// use ninefold::{Board, Solver, Status};
///
/// let empty: Board = ".".repeat(36).parse()?;
/// let solved = empty.run(&Solver::new().smallest(true))?;
/// assert_eq!(solved.status, Status::Multiple);
/// assert!(solved.solution.unwrap().to_string().starts_with("123456456123"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solved {
    /// The verdict.
    pub status: Status,
    /// A solution, if the status is `Unique`, `Multiple` or `Solved`.
    pub solution: Option<Board>,
    /// How many guesses the search made. It may differ between releases.
    pub guesses: u64,
    /// The time from when the solver took this board up until its verdict.
    pub latency: Duration,
}

impl OneResultEach for Solver {}

impl Operation for Solver {
    type Output = Outcome;

    fn collect(row: &ResultRow, results: &mut Vec<Outcome>) {
        results.extend(row.outcome().cloned());
    }
}

impl Operation<Board> for Solver {
    type Output = Solved;

    fn collect(row: &ResultRow, results: &mut Vec<Solved>) {
        let outcome = row.outcome().expect("every board of a batch is solved");
        results.push(Solved {
            status: outcome.status(),
            solution: outcome.solution_digits().map(|digits| row.to_board(digits)),
            guesses: outcome.guesses(),
            latency: outcome.latency(),
        });
    }
}

impl Start for Solver {
    fn start(&self) -> Arc<dyn Work> {
        Arc::new(*self)
    }
}

impl Work for Solver {
    fn describe(&self) -> Description {
        Description {
            default_columns: &["puzzle", "solution", "status"],
            board: "solution",
            cost: RowCost::of_solving(*self),
            solver: *self,
            is_row_by_row: true,
            ..Description::new("solve", "Solved")
        }
    }

    fn operation(&self) -> Option<Arc<dyn Repeatable>> {
        Some(Arc::new(*self))
    }

    fn process(&self, rows: &Rows, task: &mut Task) -> Result<(), OperationError> {
        task.solve(rows)?;
        task.emit_each(rows)
    }
}
