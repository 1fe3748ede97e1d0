//! `generate`: new puzzles with one solution.
//!
//! Candidates are numbered, and each depends on the seed and its number alone. The output is the
//! first that meet the request, so a longer run starts with a shorter one.

mod dig;
mod swaps;
mod symmetry;

use std::ops::{Range, RangeInclusive};

pub use dig::candidates;
pub use symmetry::Symmetry;

use super::context::{ChunkContext, describe};
use super::{Failure, Job, Seed};
use crate::board::{CELLS, spell};
use crate::input::{Rows, Schema};
use crate::message::text::{counted, grouped};
use crate::output::Column;
use crate::report::Findings;
use crate::sync::in_order::InOrder;
use crate::{Outcome, Puzzle, Solver};

/// No puzzle with fewer clues has one solution (McGuire, Tugemann and Civario, 2012).
const FEWEST_CLUES: usize = 17;

#[derive(Clone, Debug)]
pub struct Request {
    pub count: u64,
    pub seed: Seed,
    pub clues: RangeInclusive<usize>,
    pub symmetry: Symmetry,
    pub min_guesses: u64,
    /// How many candidates in a row may fail.
    pub max_attempts: u64,
}

#[derive(Debug, thiserror::Error)]
pub enum Impossible {
    #[error(
        "no puzzle has {0} to {1} clues and one solution: that takes from {FEWEST_CLUES} to {CELLS}"
    )]
    Clues(usize, usize),
    #[error("no pattern with this symmetry has {0} to {1} clues; widen --clues")]
    Symmetry(usize, usize),
    #[error(
        "gave up after {}, because {} candidates in a row failed; widen --clues, lower --min-guesses or raise \
         --max-attempts",
        counted(*made, "puzzle"),
        grouped(*attempts)
    )]
    NothingFound { made: u64, attempts: u64 },
}

impl Request {
    pub const DEFAULT_ATTEMPTS: u64 = 500_000;

    pub fn validate(&self) -> Result<(), Impossible> {
        let (fewest, most) = (*self.clues.start(), *self.clues.end());
        let mut possible = fewest.max(FEWEST_CLUES)..=most.min(CELLS);
        if possible.is_empty() {
            return Err(Impossible::Clues(fewest, most));
        }
        possible
            .any(|clues| self.symmetry.allows(clues))
            .then_some(())
            .ok_or(Impossible::Symmetry(fewest, most))
    }
}

/// The candidates of the task with this number. The first tasks are small, for short runs.
pub fn batch(task: u64) -> Range<u64> {
    const SMALL_TASKS: u64 = 8;
    let start = |task: u64| 128 * task.min(SMALL_TASKS) + 512 * task.saturating_sub(SMALL_TASKS);
    start(task)..start(task + 1)
}

/// How far the candidates, taken in order, have met a request.
#[derive(Default)]
pub struct Harvest {
    made: u64,
    /// The number of the candidate after the last that was taken.
    tried: u64,
    gave_up: bool,
}

impl Harvest {
    pub fn is_complete(&self, request: &Request) -> bool {
        self.made == request.count || self.gave_up
    }

    /// Cuts what was `found` in the next batch down to what is wanted. Returns how many came before.
    pub fn take(
        &mut self,
        request: &Request,
        found: &mut Vec<(u64, Puzzle, Outcome)>,
        batch_end: u64,
    ) -> u64 {
        let before = self.made;
        found.retain(|&(number, ..)| {
            let is_taken = !self.is_complete(request) && number - self.tried < request.max_attempts;
            if is_taken {
                (self.made, self.tried) = (self.made + 1, number + 1);
            }
            is_taken
        });
        self.gave_up |= self.made < request.count && batch_end - self.tried >= request.max_attempts;
        before
    }

    pub fn result(&self, request: &Request) -> Result<(), Impossible> {
        if self.gave_up {
            Err(Impossible::NothingFound { made: self.made, attempts: request.max_attempts })
        } else {
            Ok(())
        }
    }

    pub fn findings(&self, request: &Request) -> Findings {
        Findings {
            figures: vec![("candidates", self.tried), ("seed", request.seed.0)],
            audit: None,
        }
    }
}

pub struct Generate {
    request: Request,
    solver: Solver,
    harvest: InOrder<Harvest>,
}

impl Generate {
    pub const COLUMNS: [Column; 4] =
        [Column::Puzzle, Column::Solution, Column::Clues, Column::Guesses];

    pub fn new(request: Request, solver: Solver) -> Result<Self, Impossible> {
        request.validate().map(|()| Self { request, solver, harvest: InOrder::default() })
    }
}

impl Job for Generate {
    const NAME: &'static str = "generate";
    const BOARD: Column = Column::Puzzle;

    fn columns(&self, _: &Schema) -> Vec<Column> {
        vec![Column::Puzzle, Column::Solution]
    }

    fn process(
        &self,
        rows: &mut Rows,
        outcomes: &mut Vec<Outcome>,
        desk: &mut ChunkContext,
    ) -> Result<(), Failure> {
        let (request, numbers) = (&self.request, batch(desk.turn));
        let wanted = if self.wants_more() { numbers.clone() } else { 0..0 };
        let mut found = candidates(request, self.solver, wanted, desk.cancel)?;
        let (before, result) = desk.in_order(&self.harvest, |harvest| {
            (harvest.take(request, &mut found, numbers.end), harvest.result(request))
        })?;
        outcomes.clear();
        for ((_, puzzle, outcome), line) in found.into_iter().zip(before + 1..) {
            rows.push_puzzle(line, &puzzle, &spell(&puzzle.0, b'.'));
            outcomes.push(outcome);
        }
        rows.iter()
            .try_for_each(|row| desk.write(|column| describe(row, row.pick(outcomes), column)))?;
        Ok(result?)
    }

    fn solver(&self) -> Solver {
        self.solver
    }

    fn wants_more(&self) -> bool {
        !self.harvest.peek(|harvest| harvest.is_complete(&self.request))
    }

    fn findings(&self) -> Findings {
        self.harvest.peek(|harvest| harvest.findings(&self.request))
    }
}
