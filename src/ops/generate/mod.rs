//! `generate`: new puzzles with one solution.
//!
//! Candidates are numbered, and each depends on the seed and its number alone. The output is the
//! first that meet the request, so a longer run starts with a shorter one.

mod candidates;
mod classic;
mod general;
mod request;
mod rivals;
mod swaps;
mod symmetry;

use std::ops::Range;

use candidates::{Candidate, Candidates};
pub use request::Request;
pub use symmetry::Symmetry;

use super::column::{Column, ResultRow};
use super::error::OperationError;
use super::operation::{Context, Emit, Operation, Producer, RowCost};
use super::rate;
use crate::board::{Alphabet, Board, BoardKind, BoardView, Shape};
use crate::ops::in_order::InOrder;
use crate::rating::{Difficulty, Rating};
use crate::report::{Findings, Title};
use crate::rows::{Decoration, Value, ValueKind};
use crate::solver::{Outcome, Solver};

pub struct Generate {
    request: Request,
    solver: Solver,
    taken: InOrder<Taken>,
}

/// How far the candidates, taken in order, have met the request.
#[derive(Default)]
struct Taken {
    made: u64,
    /// The number of the candidate after the last that was taken.
    tried: u64,
    gave_up: bool,
}

#[derive(Clone)]
pub struct Made {
    puzzle: Board,
    alphabet: Alphabet,
    /// It is found only if the request or a column needs it.
    difficulty: Option<Difficulty>,
}

impl Made {
    pub fn puzzle(&self) -> BoardView<'_> {
        BoardView::new(self.puzzle.shape, &self.puzzle.cells)
    }
}

const PUZZLE: Column<Made> = Column::new("puzzle", ValueKind::Board, |row| {
    Value::board(row.own.puzzle(), &row.own.alphabet)
});
const SOLUTION: Column<Made> = Column::new("solution", ValueKind::Board, |row| {
    let Some(digits) = row.outcome.and_then(Outcome::solution_digits) else { return Value::Null };
    Value::Board(digits, row.own.puzzle().shape, &row.own.alphabet)
});
const CLUES: Column<Made> =
    Column::new("clues", ValueKind::Number, |row| (row.own.puzzle().clue_count() as u64).into());
const RATING: Column<Made> =
    Column::new("rating", ValueKind::Tenths, |row| rate::rating(row.own.difficulty));
const LEVEL: Column<Made> =
    Column::new("level", ValueKind::Word, |row| rate::level(row.own.difficulty));

impl Generate {
    pub fn new(request: Request, solver: Solver) -> Result<Self, OperationError> {
        request.validate().map(|()| Self { request, solver, taken: InOrder::default() })
    }
}

impl Operation for Generate {
    type Input = ();
    type Own = Made;

    const TITLE: Title = Title { command: "generate", done: "Generated" };
    const COLUMNS: &[Column<Made>] = &[PUZZLE, SOLUTION, CLUES, Column::GUESSES, RATING, LEVEL];
    const BOARD: Column<Made> = PUZZLE;

    fn default_columns(&self, _: bool) -> &'static [Column<Made>] {
        &Self::COLUMNS[..2]
    }

    fn process(
        &self,
        (): &(),
        context: &mut Context,
        mut emit: impl Emit<Made>,
    ) -> Result<(), OperationError> {
        let (request, shape) = (&self.request, self.request.shape);
        let is_rated = request.ratings.is_some() || rate::is_wanted(context, BoardKind::of(shape));
        if is_rated && shape != Shape::CLASSIC {
            // Or it would get tasks for ever.
            self.taken.peek(|taken| taken.gave_up = true);
            return Err(OperationError::UnratedShape(shape));
        }
        let numbers = numbers_of_task(shape, context.task);
        let wanted = if self.wants_more() { numbers.clone() } else { 0..0 };
        let mut candidates = Candidates::new(request, self.solver, wanted, context.cancel)?;
        if is_rated {
            let ratings = request.ratings.clone().unwrap_or(Rating::NONE..=Rating::MAX);
            candidates.keep_rated(&ratings, context.cancel)?;
        }
        let Candidates { puzzles, mut found } = candidates;
        let (before, result) = context.in_order(&self.taken, |taken| {
            (taken.made, taken.take(request, &mut found, numbers.end))
        })?;
        context.outcomes.clear();
        let puzzle = BoardView::new(shape, &vec![0; shape.cells()]).to_board();
        let mut made = Made { puzzle, alphabet: request.alphabet, difficulty: None };
        for Candidate { index, outcome, difficulty, .. } in found {
            made.puzzle.cells.copy_from_slice(puzzles.get(index).cells);
            made.difficulty = difficulty;
            emit(None, Some(&outcome), &made)?;
            context.outcomes.push(outcome);
        }
        context.record_made(before + 1);
        result
    }

    fn decoration(row: ResultRow<'_, Made>, part: Decoration) -> Value<'_> {
        rate::decoration(row.own.difficulty, part)
    }

    fn row_cost(&self) -> RowCost {
        RowCost::steady(100)
    }

    fn solver(&self) -> Solver {
        self.solver
    }

    fn findings(&self) -> Findings {
        let figures = vec![("candidates", self.taken.peek(|taken| taken.tried))];
        Findings { figures, seed: Some(self.request.seed.0), ..Findings::default() }
    }
}

impl Producer for Generate {
    fn shape(&self) -> Shape {
        self.request.shape
    }

    fn wants_more(&self) -> bool {
        !self.taken.peek(|taken| taken.is_complete(&self.request))
    }
}

/// The candidates of the task with this number. The first tasks are small, for short runs.
fn numbers_of_task(shape: Shape, task: u64) -> Range<u64> {
    const SMALL_TASKS: u64 = 8;
    let (small, large) = match shape.size() {
        ..=9 => (128, 512),
        10..=12 => (4, 16),
        _ => (1, 1),
    };
    let start =
        |task: u64| small * task.min(SMALL_TASKS) + large * task.saturating_sub(SMALL_TASKS);
    start(task)..start(task + 1)
}

impl Taken {
    fn is_complete(&self, request: &Request) -> bool {
        self.made == request.count || self.gave_up
    }

    /// Cuts what was `found` below the number `end` down to what is wanted.
    fn take(
        &mut self,
        request: &Request,
        found: &mut Vec<Candidate>,
        end: u64,
    ) -> Result<(), OperationError> {
        let attempts = request.attempts();
        found.retain(|&Candidate { number, .. }| {
            let is_taken = !self.is_complete(request) && number - self.tried < attempts;
            if is_taken {
                (self.made, self.tried) = (self.made + 1, number + 1);
            }
            is_taken
        });
        self.gave_up |= self.made < request.count && end - self.tried >= attempts;
        if self.gave_up {
            return Err(OperationError::NothingFound {
                made: self.made,
                attempts,
                difficulty: request.difficulty_setting(),
            });
        }
        Ok(())
    }
}
