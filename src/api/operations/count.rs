use super::sealed::{OneResultEach, Operation, Sealed, board_of};
use crate::api::batch::run_one;
use crate::board::AnyBoard;
use crate::board::Puzzle;
use crate::ops::ResultRow;
use crate::ops::count::{self, Solutions};
use crate::solver::{Solver, Status};

/// Counts or lists each puzzle's solutions, up to a limit.
///
/// ```
/// use ninefold::{Count, Puzzle};
///
/// let empty: Puzzle = ".".repeat(81).parse()?;
/// let counted = Count::new().limit(3).list(true).one(&empty);
/// assert_eq!((counted.count, counted.limit_reached), (Some(3), true));
/// assert_eq!(counted.solutions.len(), 3);
/// # Ok::<(), ninefold::ParsePuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Count {
    solver: Solver,
    limit: u64,
    list: bool,
}

/// What [`Count`] found for one puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counted<B: AnyBoard = Puzzle> {
    /// The verdict.
    pub status: Status,
    /// The number of solutions, unless the solver gave up.
    pub count: Option<u64>,
    /// Whether counting stopped at the limit, so that there may be more.
    pub limit_reached: bool,
    /// With [`Count::list`], every solution that was counted. Otherwise one, if there is any.
    pub solutions: Vec<B::Solution>,
}

impl Default for Count {
    fn default() -> Self {
        Self::new()
    }
}

impl Count {
    /// Counts up to a million solutions of each puzzle.
    pub fn new() -> Self {
        Self { solver: Solver::new(), limit: count::Count::DEFAULT_LIMIT, list: false }
    }

    /// Uses this solver's algorithm, instruction set and budget.
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver: solver.smallest(false), ..self }
    }

    /// Stops at this many solutions of a puzzle, and at least at one.
    pub fn limit(self, limit: u64) -> Self {
        Self { limit: limit.max(1), ..self }
    }

    /// Keeps every solution. A [`Stream`](crate::Stream) then writes a row for each.
    pub fn list(self, list: bool) -> Self {
        Self { list, ..self }
    }

    /// Counts the solutions of one puzzle.
    pub fn one(&self, puzzle: &Puzzle) -> Counted {
        run_one(self, puzzle, None).remove(0)
    }
}

impl OneResultEach for Count {}

impl<B: AnyBoard> Operation<B> for Count {
    type Output = Counted<B>;
}

impl<B: AnyBoard> Sealed<B, Counted<B>> for Count {
    type Inner = count::Count;

    fn start(&self) -> count::Count {
        count::Count::new(self.solver, self.limit, self.list)
    }

    fn collect(row: ResultRow<Solutions>, results: &mut Vec<Counted<B>>) {
        let Solutions { count, limit_reached, continues_list, .. } = *row.own;
        let earlier = results.pop_if(|_| continues_list);
        let mut solutions = earlier.map(|earlier| earlier.solutions).unwrap_or_default();
        let digits = row.own.listed().or_else(|| row.outcome?.solution_digits());
        solutions.extend(digits.map(|digits| board_of::<B::Solution, _>(row, digits)));
        let limit_reached = limit_reached == Some(true);
        results.push(Counted { status: row.status(), count, limit_reached, solutions });
    }
}
