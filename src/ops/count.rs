//! `count`: how many solutions each puzzle has, or which.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::column::{Column, ResultRow};
use super::error::OperationError;
use super::operation::{Context, Emit, Operation, RowCost};
use crate::message::text::grouped;
use crate::report::{Findings, Title};
use crate::rows::{Decoration, Rows, Value, ValueKind};
use crate::solver::{Outcome, Solver, Status};

pub struct Count {
    solver: Solver,
    limit: u64,
    lists: bool,
    solutions: AtomicU64,
    at_limit: AtomicU64,
}

/// A puzzle's count or, in a list, one solution and its number.
#[derive(Clone)]
pub struct Solutions {
    /// `None` if the row is malformed, or the search ran out of budget.
    pub count: Option<u64>,
    pub limit_reached: Option<bool>,
    /// It takes the place of the outcome's solution, unless it is empty.
    pub listed: Vec<u8>,
    /// The row before is of the same puzzle.
    pub continues_list: bool,
}

const COUNT: Column<Solutions> =
    Column::new("count", ValueKind::Number, |row| row.own.count.into());
const LIMIT_REACHED: Column<Solutions> =
    Column::new("limit_reached", ValueKind::Flag, |row| row.own.limit_reached.into());
const SOLUTION: Column<Solutions> = Column::new("solution", ValueKind::Board, |row| {
    row.as_solution(row.own.listed().or(row.outcome.and_then(Outcome::solution_digits)))
});

impl Solutions {
    pub fn listed(&self) -> Option<&[u8]> {
        Some(&self.listed[..]).filter(|digits| !digits.is_empty())
    }
}

impl Count {
    pub const DEFAULT_LIMIT: u64 = 1_000_000;

    pub fn new(solver: Solver, limit: u64, lists: bool) -> Self {
        let solver = solver.stop_at(limit);
        Self { solver, limit, lists, solutions: 0.into(), at_limit: 0.into() }
    }

    fn solutions(&self, count: Option<u64>) -> Solutions {
        Solutions {
            count,
            limit_reached: count.map(|count| count == self.limit),
            listed: Vec::new(),
            continues_list: false,
        }
    }
}

/// The number of solutions that were found, unless the search ran out of budget.
fn count_of(outcome: &Outcome) -> Option<u64> {
    (outcome.status() != Status::GaveUp).then(|| outcome.solutions_seen())
}

impl Operation for Count {
    type Input = Rows;
    type Own = Solutions;

    const TITLE: Title = Title { command: "count", done: "Counted the solutions of" };
    const COLUMNS: &[Column<Solutions>] = &[
        Column::PUZZLE,
        COUNT,
        Column::STATUS,
        LIMIT_REACHED,
        SOLUTION,
        Column::FILE,
        Column::LINE,
        Column::CLUES,
        Column::GUESSES,
        Column::LATENCY,
        Column::ERROR,
    ];
    const BOARD: Column<Solutions> = SOLUTION;

    fn default_columns(&self, _: bool) -> &'static [Column<Solutions>] {
        if self.lists { &[Column::PUZZLE, SOLUTION, Column::STATUS] } else { &Self::COLUMNS[..4] }
    }

    fn process(
        &self,
        rows: &Rows,
        context: &mut Context,
        mut emit: impl Emit<Solutions>,
    ) -> Result<(), OperationError> {
        // A list needs each puzzle's status before its first row, and that takes only two solutions.
        let first_pass =
            if self.lists { self.solver.stop_at(self.limit.min(2)) } else { self.solver };
        context.solve(first_pass, rows)?;
        let mut outcomes = context.outcomes.iter_mut();
        for row in rows.iter() {
            let Some((puzzle, outcome)) =
                row.board().ok().and_then(|it| Some((it, outcomes.next()?)))
            else {
                emit(Some(row), None, &self.solutions(None))?;
                continue;
            };
            let mut number = 0;
            if self.lists && outcome.status() == Status::Multiple {
                let (mut emitted, mut digits) = (Ok(()), Vec::new());
                let listed = self.solver.list(puzzle, context.cancel, &mut |solution| {
                    number += 1;
                    solution.clone_into(&mut digits);
                    let own = Solutions {
                        continues_list: number > 1,
                        listed: std::mem::take(&mut digits),
                        ..self.solutions(Some(number))
                    };
                    emitted = emitted.and_then(|()| emit(Some(row), Some(outcome), &own));
                    digits = own.listed;
                });
                *outcome = emitted.and(listed)?;
                if outcome.status() != Status::GaveUp {
                    continue;
                }
            }
            let own = Solutions { continues_list: number > 0, ..self.solutions(count_of(outcome)) };
            emit(Some(row), Some(outcome), &own)?;
        }
        let counts = || context.outcomes.iter().filter_map(count_of);
        let at_limit = counts().filter(|&count| count == self.limit).count();
        self.solutions.fetch_add(counts().sum(), Relaxed);
        self.at_limit.fetch_add(at_limit as u64, Relaxed);
        Ok(())
    }

    fn decoration(row: ResultRow<'_, Self::Own>, part: Decoration) -> Value<'_> {
        let Solutions { count, limit_reached, .. } = *row.own;
        let (Decoration::Caption, Status::Multiple, Some(count)) = (part, row.status(), count)
        else {
            return Value::Null;
        };
        let bound = if limit_reached == Some(true) { "at least " } else { "" };
        match row.own.listed() {
            Some(_) => format!("Solution {} of several.", grouped(count)).into(),
            None => format!("The puzzle has {bound}{} solutions.", grouped(count)).into(),
        }
    }

    /// Most sets have few solutions to a puzzle, but one puzzle may have millions.
    fn row_cost(&self) -> RowCost {
        RowCost { usual: 8, worst: 1000 }
    }

    fn solver(&self) -> Solver {
        self.solver
    }

    fn findings(&self) -> Findings {
        let figures = [("solutions", &self.solutions), ("puzzles_at_limit", &self.at_limit)];
        let figures = figures.map(|(key, count)| (key, count.load(Relaxed))).into();
        Findings { figures, ..Findings::default() }
    }
}
