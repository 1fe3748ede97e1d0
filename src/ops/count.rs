//! `count`: how many solutions each puzzle has, or which.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::column::Column;
use super::error::OperationError;
use super::fact_columns::with_facts;
use super::operation::{OneResultEach, Operation, Repeatable, Start, run_one};
use super::result_row::ResultRow;
use super::task::Task;
use super::work::{Description, RowCost, Work};
use crate::board::{AnyBoard, BoardView, Puzzle};
use crate::cancel::Cancelled;
use crate::message::text::grouped;
use crate::report::Findings;
use crate::rows::{Decoration, Row, Rows, Value, ValueKind};
use crate::solver::{Outcome, Solver, Status};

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
    pub(crate) const DEFAULT_LIMIT: u64 = 1_000_000;

    /// Counts up to a million solutions of each puzzle.
    pub fn new() -> Self {
        Self { solver: Solver::new(), limit: Self::DEFAULT_LIMIT, list: false }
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

    fn collect(row: &ResultRow, results: &mut Vec<Counted<B>>) {
        let CountRow { count, limit_reached, continues_list, .. } = *counted(row);
        let earlier = results.pop_if(|_| continues_list);
        let mut solutions = earlier.map(|earlier| earlier.solutions).unwrap_or_default();
        solutions.extend(solution(row).map(|digits| row.to_board::<B::Solution>(digits)));
        let limit_reached = limit_reached == Some(true);
        results.push(Counted { status: row.status(), count, limit_reached, solutions });
    }
}

/// A puzzle's count or, in a list, one solution and its number.
#[derive(Default)]
struct CountRow {
    /// `None` if the row is malformed, or the search ran out of budget.
    count: Option<u64>,
    limit_reached: Option<bool>,
    /// It takes the place of the outcome's solution, unless it is empty.
    listed: Vec<u8>,
    /// The row before is of the same puzzle.
    continues_list: bool,
}

pub fn columns() -> Vec<Column> {
    with_facts(&[
        Column::new("solution", ValueKind::Board, |row| row.as_solution(solution(row))),
        Column::new("count", ValueKind::Number, |row| counted(row).count.into()),
        Column::new("limit_reached", ValueKind::Flag, |row| counted(row).limit_reached.into()),
    ])
}

fn counted<'a>(row: &ResultRow<'a>) -> &'a CountRow {
    row.detail()
}

fn solution<'a>(row: &ResultRow<'a>) -> Option<&'a [u8]> {
    match &counted(row).listed[..] {
        [] => row.outcome()?.solution_digits(),
        listed => Some(listed),
    }
}

fn caption<'a>(row: &ResultRow<'a>, part: Decoration) -> Value<'a> {
    let CountRow { count, limit_reached, ref listed, .. } = *counted(row);
    let (Decoration::Caption, Status::Multiple, Some(count)) = (part, row.status(), count) else {
        return Value::Null;
    };
    let bound = if limit_reached == Some(true) { "at least " } else { "" };
    match listed[..] {
        [] => format!("The puzzle has {bound}{} solutions.", grouped(count)).into(),
        _ => format!("Solution {} of several.", grouped(count)).into(),
    }
}

impl Start for Count {
    fn start(&self) -> Arc<dyn Work> {
        let count = Self { solver: self.solver.stop_at(self.limit), ..*self };
        Arc::new(CountWork { count, solutions: 0.into(), at_limit: 0.into() })
    }
}

struct CountWork {
    count: Count,
    solutions: AtomicU64,
    at_limit: AtomicU64,
}

impl CountWork {
    fn row_of(&self, count: Option<u64>) -> CountRow {
        let limit_reached = count.map(|count| count == self.count.limit);
        CountRow { count, limit_reached, ..CountRow::default() }
    }

    /// Emits each solution of `puzzle`, and returns the outcome of that search.
    fn list(&self, row: Row, puzzle: BoardView, task: &mut Task) -> Result<Outcome, Cancelled> {
        let (mut emitted, mut number, mut listed) = (Ok(()), 0, Vec::new());
        let outcome =
            task.solver.stop_at(self.count.limit).list(puzzle, task.cancel, &mut |solution| {
                number += 1;
                solution.clone_into(&mut listed);
                let listed_row = CountRow {
                    continues_list: number > 1,
                    listed: std::mem::take(&mut listed),
                    ..self.row_of(Some(number))
                };
                emitted = emitted.and_then(|()| task.emit(row, &listed_row));
                listed = listed_row.listed;
            });
        emitted.and(outcome)
    }
}

/// The number of solutions that were found, unless the search ran out of budget.
fn count_of(outcome: &Outcome) -> Option<u64> {
    (outcome.status() != Status::GaveUp).then(|| outcome.solutions_seen())
}

impl Work for CountWork {
    fn describe(&self) -> Description {
        Description {
            columns: columns(),
            default_columns: match self.count.list {
                true => &["puzzle", "solution", "status"],
                false => &["puzzle", "count", "status", "limit_reached"],
            },
            board: "solution",
            decoration: caption,
            // Most sets have few solutions to a puzzle, but one puzzle may have millions.
            cost: RowCost { usual: 8, worst: 1000 },
            solver: self.count.solver,
            is_row_by_row: true,
            ..Description::new("count", "Counted")
        }
    }

    fn process(&self, rows: &Rows, task: &mut Task) -> Result<(), OperationError> {
        let Count { limit, list, .. } = self.count;
        if list {
            // A list needs each puzzle's status before its first row, which takes two solutions.
            task.solver = task.solver.stop_at(limit.min(2));
        }
        task.solve(rows)?;
        task.fill_columns(rows, rows.iter())?;
        for row in rows.iter() {
            let (Ok(puzzle), Some(board)) = (row.board(), row.board_index()) else {
                task.emit(row, &self.row_of(None))?;
                continue;
            };
            let outcome = task.facts.outcome_mut(board);
            if !list || outcome.status() != Status::Multiple {
                let counted = self.row_of(count_of(outcome));
                task.emit(row, &counted)?;
                continue;
            }
            let outcome = self.list(row, puzzle, task)?;
            let (gave_up, continues_list) =
                (count_of(&outcome).is_none(), outcome.solutions_seen() > 0);
            *task.facts.outcome_mut(board) = outcome;
            if gave_up {
                task.emit(row, &CountRow { continues_list, ..self.row_of(None) })?;
            }
        }
        let counts = || task.facts.outcomes().iter().filter_map(count_of);
        self.solutions.fetch_add(counts().sum(), Relaxed);
        self.at_limit.fetch_add(counts().filter(|&count| count == limit).count() as u64, Relaxed);
        Ok(())
    }

    fn operation(&self) -> Option<Arc<dyn Repeatable>> {
        Some(Arc::new(self.count))
    }

    fn findings(&self) -> Findings {
        let figures = [("solutions", &self.solutions), ("puzzles_at_limit", &self.at_limit)];
        let figures = figures.map(|(key, count)| (key, count.load(Relaxed))).into();
        Findings { figures, ..Findings::default() }
    }
}
