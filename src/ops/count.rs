//! `count`: how many solutions each puzzle has, or which.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::context::{ChunkContext, describe};
use super::{Failure, Job, SLOW_CHUNKS};
use crate::input::{ChunkSizes, Row, Rows, Schema};
use crate::output::Column;
use crate::report::Findings;
use crate::{Outcome, Puzzle, Solver, Status};

pub struct Count {
    solver: Solver,
    limit: u64,
    lists: bool,
    solutions: AtomicU64,
    at_limit: AtomicU64,
}

impl Count {
    pub const COLUMNS: [Column; 11] = {
        use Column::*;
        [
            Puzzle,
            Count,
            Status,
            LimitReached,
            Solution,
            File,
            Line,
            Clues,
            Guesses,
            LatencyNs,
            Error,
        ]
    };

    pub fn new(solver: Solver, limit: u64, lists: bool) -> Self {
        Self {
            solver: solver.stop_at(limit),
            limit,
            lists,
            solutions: 0.into(),
            at_limit: 0.into(),
        }
    }

    /// Writes a row for each solution, numbered in the `count` column, and returns how it ended.
    fn list(
        &self,
        row: Row,
        puzzle: &Puzzle,
        verdict: &Outcome,
        desk: &mut ChunkContext,
    ) -> Result<Outcome, Failure> {
        let (mut number, mut written) = (0, Ok(()));
        let outcome = self.solver.list(puzzle, desk.cancel, &mut |solution| {
            number += 1;
            let value = |column| match column {
                Column::Solution => solution.into(),
                Column::Count => number.into(),
                Column::LimitReached => (number == self.limit).into(),
                _ => describe(row, Some(verdict), column),
            };
            written = std::mem::replace(&mut written, Ok(())).and_then(|()| desk.write(value));
        });
        written.and(outcome.map_err(Failure::from))
    }
}

/// The number of solutions that were found, unless the search ran out of budget.
pub fn solutions(outcome: &Outcome) -> Option<u64> {
    (outcome.status() != Status::GaveUp).then(|| outcome.solutions_seen())
}

impl Job for Count {
    const NAME: &'static str = "count";
    const BOARD: Column = Column::Solution;

    fn columns(&self, _: &Schema) -> Vec<Column> {
        match self.lists {
            true => vec![Column::Puzzle, Column::Solution, Column::Status],
            false => vec![Column::Puzzle, Column::Count, Column::Status, Column::LimitReached],
        }
    }

    fn process(
        &self,
        rows: &mut Rows,
        outcomes: &mut Vec<Outcome>,
        desk: &mut ChunkContext,
    ) -> Result<(), Failure> {
        // A list needs each puzzle's status before its first row, and that takes only two solutions.
        let first_pass =
            if self.lists { self.solver.stop_at(self.limit.min(2)) } else { self.solver };
        first_pass.solve_into(rows.puzzles(), outcomes, desk.cancel)?;
        let mut results = outcomes.iter_mut();
        for row in rows.iter() {
            let mut outcome = row.puzzle().ok().and_then(|_| results.next());
            if let (Ok(puzzle), Some(outcome)) = (row.puzzle(), &mut outcome)
                && self.lists
                && outcome.status() == Status::Multiple
            {
                **outcome = self.list(row, puzzle, outcome, desk)?;
                if outcome.status() != Status::GaveUp {
                    continue;
                }
            }
            let outcome = outcome.as_deref();
            let count = outcome.and_then(solutions);
            desk.write(|column| match column {
                Column::Count => count.into(),
                Column::LimitReached => count.map(|count| count == self.limit).into(),
                _ => describe(row, outcome, column),
            })?;
        }
        let counts = || outcomes.iter().filter_map(solutions);
        self.solutions.fetch_add(counts().sum(), Relaxed);
        self.at_limit
            .fetch_add(counts().filter(|&count| count == self.limit).count() as u64, Relaxed);
        Ok(())
    }

    fn solver(&self) -> Solver {
        self.solver
    }

    /// Most sets have few solutions to a puzzle, so chunks grow further than other slow ones do.
    fn chunk_sizes(&self) -> ChunkSizes {
        *SLOW_CHUNKS.start()..=32 << 10
    }

    fn findings(&self) -> Findings {
        let figures = [("solutions", &self.solutions), ("puzzles_at_limit", &self.at_limit)];
        Findings {
            figures: figures.map(|(key, count)| (key, count.load(Relaxed))).into(),
            audit: None,
        }
    }
}
