use std::time::Duration;

use super::sealed::{OneResultEach, Operation, Sealed, board_of};
use crate::board::{Board, Puzzle};
use crate::ops::ResultRow;
use crate::ops::solve::{Extras, Solve};
use crate::solver::{Outcome, Solver, Status};

/// What a [`Solver`] found for one [`Board`], as an [`Outcome`] is for a [`Puzzle`].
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
}

impl Sealed<Puzzle, Outcome> for Solver {
    type Inner = Solve;

    fn start(&self) -> Solve {
        Solve(*self)
    }

    fn collect(row: ResultRow<Extras>, results: &mut Vec<Outcome>) {
        results.extend(row.outcome.cloned());
    }
}

impl Operation<Board> for Solver {
    type Output = Solved;
}

impl Sealed<Board, Solved> for Solver {
    type Inner = Solve;

    fn start(&self) -> Solve {
        Solve(*self)
    }

    fn collect(row: ResultRow<Extras>, results: &mut Vec<Solved>) {
        let outcome = row.outcome.expect("every board of a batch is solved");
        results.push(Solved {
            status: outcome.status(),
            solution: outcome.solution_digits().map(|digits| board_of(row, digits)),
            guesses: outcome.guesses(),
            latency: outcome.latency(),
        });
    }
}
