//! `explain --search`: the moves by which a backtracking search solves each puzzle.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::column::Column;
use super::error::{OperationError, check_no_rules};
use super::fact_columns::{FILE, LINE, PUZZLE, SOLUTION, STATUS};
use super::operation::{OneResultEach, Operation, Repeatable, Start, run_one};
use super::result_row::ResultRow;
use super::task::Task;
use super::work::{Description, RowCost, Work};
use crate::board::{AnyBoard, Puzzle};
use crate::cancel::Cancelled;
use crate::report::Findings;
use crate::rows::{Loss, Row, Rows, Value, ValueKind};
use crate::solver::{Action, Move, Status, TextbookSearch};

/// Gives the moves of a backtracking search, for a board of any size. They end at its first solution.
/// A [`Stream`](crate::Stream) writes a row for each.
///
/// ```
/// use ninefold::{Action, Backtrack, Board};
///
/// let board: Board = "1.....2..3.....4".parse()?;
/// let moves = board.run(&Backtrack::new())?.moves;
/// assert!(moves.len() == 12 && moves.iter().all(|it| it.action == Action::Place));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Backtrack {
    pub(crate) steps: Option<u64>,
}

/// What [`Backtrack`] found for one puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Backtracked {
    /// The verdict.
    pub status: Status,
    /// A puzzle whose clues clash has none.
    pub moves: Vec<Move>,
}

impl Backtrack {
    /// Gives every move.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops after this many moves of each puzzle.
    pub fn steps(self, steps: u64) -> Self {
        Self { steps: Some(steps) }
    }

    /// Searches one puzzle.
    pub fn one(&self, puzzle: &Puzzle) -> Backtracked {
        run_one(self, puzzle, None).remove(0)
    }
}

impl OneResultEach for Backtrack {}

impl<B: AnyBoard> Operation<B> for Backtrack {
    type Output = Backtracked;

    fn collect(row: &ResultRow, results: &mut Vec<Backtracked>) {
        let earlier = results.pop_if(|_| move_in(row).is_some_and(|it| it.number > 1));
        let mut moves = earlier.map(|earlier| earlier.moves).unwrap_or_default();
        moves.extend(move_in(row).map(|it| it.made));
        results.push(Backtracked { status: row.status(), moves });
    }
}

struct MoveRow {
    /// From 1.
    number: u64,
    made: Move,
    /// The board before it.
    cells: Vec<u8>,
}

pub fn columns() -> Vec<Column> {
    use ValueKind::{Board, Number, Word};

    vec![
        LINE,
        Column::new("step", Number, |row| move_in(row).map(|it| it.number).into()),
        Column::new("action", Word, |row| {
            move_in(row).map(|it| Value::Word(it.made.action.name())).into()
        })
        .numbering(Action::names),
        Column::new("row", Number, |row| coordinate(row, |cell, size| cell / size)),
        Column::new("column", Number, |row| coordinate(row, |cell, size| cell % size)),
        Column::new("digit", Number, |row| move_in(row).map(|it| u64::from(it.made.digit)).into()),
        Column::new("board", Board, |row| row.as_solution(move_in(row).map(|it| &it.cells[..]))),
        FILE,
        PUZZLE,
        SOLUTION,
        STATUS,
    ]
}

/// A puzzle without moves has one row, which has none.
fn move_in<'a>(row: &ResultRow<'a>) -> Option<&'a MoveRow> {
    row.detail.downcast_ref()
}

fn coordinate<'a>(row: &ResultRow<'a>, from_zero: fn(usize, usize) -> usize) -> Value<'a> {
    move_in(row).map(|it| from_zero(it.made.cell, it.cells.len().isqrt()) as u64 + 1).into()
}

impl Start for Backtrack {
    fn start(&self) -> Arc<dyn Work> {
        Arc::new(BacktrackWork { limits: *self, steps: 0.into() })
    }
}

struct BacktrackWork {
    limits: Backtrack,
    steps: AtomicU64,
}

impl BacktrackWork {
    /// Emits a row's moves, and returns their number.
    fn search(&self, row: Row, task: &mut Task) -> Result<u64, Cancelled> {
        let Some(puzzle) = row.board().ok().filter(|it| it.clash().is_none()) else { return Ok(0) };
        let (mut search, mut number, mut guesses) = (TextbookSearch::new(puzzle), 0, 0);
        while self.limits.steps.is_none_or(|most| number < most) {
            task.cancel.check()?;
            let cells = search.cells().to_vec();
            let Some(made) = search.next() else { break };
            guesses += u64::from(made.action == Action::Guess);
            if guesses > task.solver.budget() {
                task.remarks.lose(row.place(), &Loss::OutOfGuesses("how its search ends"));
                break;
            }
            number += 1;
            task.emit(row, &MoveRow { number, made, cells })?;
        }
        Ok(number)
    }
}

impl Work for BacktrackWork {
    fn describe(&self) -> Description {
        Description {
            columns: columns(),
            default_columns: &["line", "step", "action", "row", "column", "digit"],
            board: "board",
            cost: RowCost::RATING,
            is_row_by_row: true,
            ..Description::new("explain", "Explained")
        }
    }

    fn process(&self, rows: &Rows, task: &mut Task) -> Result<(), OperationError> {
        check_no_rules(rows, "a trace of a search is")?;
        task.solve(rows)?;
        for row in rows.iter() {
            match self.search(row, task)? {
                0 => task.emit(row, &())?,
                steps => _ = self.steps.fetch_add(steps, Relaxed),
            }
        }
        Ok(())
    }

    fn operation(&self) -> Option<Arc<dyn Repeatable>> {
        Some(Arc::new(self.limits))
    }

    fn findings(&self) -> Findings {
        Findings { figures: vec![("steps", self.steps.load(Relaxed))], ..Findings::default() }
    }
}
