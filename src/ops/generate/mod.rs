//! `generate`: new puzzles with one solution.
//!
//! Candidates are numbered, and each depends on the seed and its number alone. The output is the
//! first that meet the request, so a longer run starts with a shorter one.

mod classic;
mod request;
mod rivals;
mod swaps;
mod symmetry;

use std::ops::{Range, RangeInclusive};

use classic::{Candidate, candidates};
pub use request::Request;
pub use symmetry::Symmetry;

use super::column::{Column, ResultRow};
use super::error::OperationError;
use super::operation::{Context, Emit, Operation, Producer, RowCost};
use super::rate;
use crate::board::{Alphabet, Puzzle};
use crate::rating::{Difficulty, Rater, Rating};
use crate::report::{Findings, Title};
use crate::rows::{Decoration, Value, ValueKind};
use crate::solver::Solver;
use crate::sync::cancel::{Cancel, Cancelled};
use crate::sync::in_order::InOrder;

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

#[derive(Clone, Copy)]
pub struct Made {
    pub puzzle: Puzzle,
    /// It is found only if the request or a column needs it.
    difficulty: Option<Difficulty>,
}

const PUZZLE: Column<Made> = Column::new("puzzle", ValueKind::Board, |row| {
    Value::board(row.own.puzzle.view(), &Alphabet::USUAL)
});
const CLUES: Column<Made> =
    Column::new("clues", ValueKind::Number, |row| (row.own.puzzle.clue_count() as u64).into());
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
    const COLUMNS: &[Column<Made>] =
        &[PUZZLE, Column::SOLUTION, CLUES, Column::GUESSES, RATING, LEVEL];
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
        let (request, numbers) = (&self.request, numbers_of_task(context.task));
        let wanted = if self.wants_more() { numbers.clone() } else { 0..0 };
        let mut found = candidates(request, self.solver, wanted, context.cancel)?;
        if request.ratings.is_some() || context.wants(&RATING) || context.wants(&LEVEL) {
            let ratings = request.ratings.clone().unwrap_or(Rating::NONE..=Rating::MAX);
            keep_rated(&mut found, &ratings, context.cancel)?;
        }
        let (before, result) = context.in_order(&self.taken, |taken| {
            (taken.made, taken.take(request, &mut found, numbers.end))
        })?;
        context.outcomes.clear();
        for Candidate { puzzle, outcome, difficulty, .. } in found {
            emit(None, Some(&outcome), &Made { puzzle, difficulty })?;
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
    fn wants_more(&self) -> bool {
        !self.taken.peek(|taken| taken.is_complete(&self.request))
    }
}

/// Rates each candidate only as far as it takes to tell whether it has one of these ratings.
fn keep_rated(
    found: &mut Vec<Candidate>,
    ratings: &RangeInclusive<Rating>,
    cancel: &Cancel,
) -> Result<(), Cancelled> {
    let mut rater = Rater::default();
    for Candidate { puzzle, outcome, difficulty, .. } in found.iter_mut() {
        let solution = outcome.only_solution().expect("a candidate has one solution");
        *difficulty = Some(rater.rate(puzzle, solution, *ratings.end(), cancel)?);
    }
    found.retain(|candidate| candidate.difficulty.is_some_and(|it| it.is_within(ratings)));
    Ok(())
}

/// The candidates of the task with this number. The first tasks are small, for short runs.
fn numbers_of_task(task: u64) -> Range<u64> {
    const SMALL_TASKS: u64 = 8;
    let start = |task: u64| 128 * task.min(SMALL_TASKS) + 512 * task.saturating_sub(SMALL_TASKS);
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
        found.retain(|&Candidate { number, .. }| {
            let is_taken = !self.is_complete(request) && number - self.tried < request.max_attempts;
            if is_taken {
                (self.made, self.tried) = (self.made + 1, number + 1);
            }
            is_taken
        });
        self.gave_up |= self.made < request.count && end - self.tried >= request.max_attempts;
        if self.gave_up {
            return Err(OperationError::NothingFound {
                made: self.made,
                attempts: request.max_attempts,
                difficulty: request.difficulty_setting(),
            });
        }
        Ok(())
    }
}
