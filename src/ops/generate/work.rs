//! One run of `generate`.

use std::ops::Range;

use super::candidates::{Candidates, Fitting, random_puzzles};
use super::request::Request;
use super::search::{self, Search};
use crate::board::BoardKind;
use crate::ops::error::OperationError;
use crate::ops::fact_columns::rating_caption;
use crate::ops::in_order::InOrder;
use crate::ops::task::Task;
use crate::ops::work::{Description, RowCost, Work};
use crate::report::Findings;
use crate::rows::Rows;
use crate::solver::Solver;

pub struct GenerateWork {
    request: Request,
    solver: Solver,
    search: Option<Search>,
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

impl GenerateWork {
    pub fn new(request: Request, solver: Solver) -> Result<Self, OperationError> {
        request.validate()?;
        let search = request.needs_search().then(|| Search::new(&request, solver)).transpose()?;
        Ok(Self { request, solver, search, taken: InOrder::default() })
    }

    fn is_complete(&self) -> bool {
        self.taken.peek(|taken| taken.is_complete(&self.request))
    }
}

impl Work for GenerateWork {
    fn describe(&self) -> Description {
        Description {
            default_columns: &["puzzle", "solution"],
            decoration: rating_caption,
            cost: RowCost::steady(100),
            solver: self.solver,
            makes: Some(self.request.shape),
            rule_columns: self.request.rule_columns(),
            ..Description::new("generate", "Generated")
        }
    }

    fn process(&self, _: &Rows, _: &mut Task) -> Result<(), OperationError> {
        unreachable!("`generate` has no input")
    }

    fn wants_extra_task(&self, _: u64) -> bool {
        !self.is_complete()
    }

    fn run_extra_task(
        &self,
        index: u64,
        rows: &mut Rows,
        task: &mut Task,
    ) -> Result<(), OperationError> {
        let (request, shape) = (&self.request, self.request.shape);
        rows.reset_for("", BoardKind::of(shape), request.alphabet);
        task.demand.set_blank(rows)?;
        let of_new_puzzles = |error| match error {
            OperationError::OtherBoards { what, limit, kind, .. } => {
                let kind = if request.variants.is_empty() { shape.to_string() } else { kind };
                OperationError::OtherShape { what, limit, kind }
            }
            other => other,
        };
        task.check_columns(rows).map_err(of_new_puzzles)?;
        let (solver, is_wanted) = (self.solver, !self.is_complete());
        let (Candidates { puzzles, facts, mut found }, end) = match &self.search {
            Some(search) => (
                search.candidates(request, solver, index, is_wanted, task.cancel)?,
                (index + 1) * search::CANDIDATES,
            ),
            None => {
                let Range { start, end } = numbers_of_task(request, index);
                let all = random_puzzles(
                    request,
                    solver,
                    start..if is_wanted { end } else { start },
                    task.cancel,
                )?;
                (Candidates::test(request, solver, &all, start, task.cancel)?, end)
            }
        };
        let (before, result) =
            task.in_order(&self.taken, |taken| (taken.made, taken.take(request, &mut found, end)))?;
        let boards = Vec::from_iter(found.iter().map(|candidate| candidate.board));
        let (first_line, step) = task.demand.new_lines;
        for (index, &board) in (before..).zip(&boards) {
            rows.push_board(first_line + index * step, puzzles.get(board));
        }
        *task.facts = facts.subset(&boards);
        task.emit_each(rows).map_err(of_new_puzzles)?;
        result
    }

    fn findings(&self) -> Findings {
        let figures = vec![("candidates", self.taken.peek(|taken| taken.tried))];
        Findings { figures, seed: Some(self.request.seed.0), ..Findings::default() }
    }
}

/// The candidates of the task with this number. The first tasks are small, for short runs.
fn numbers_of_task(request: &Request, task: u64) -> Range<u64> {
    const SMALL_TASKS: u64 = 8;
    let (small, large) = match request.shape.size() {
        ..=9 if !request.variants.is_empty() => (4, 16),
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
        found: &mut Vec<Fitting>,
        end: u64,
    ) -> Result<(), OperationError> {
        let attempts = request.attempts();
        found.retain(|&Fitting { number, .. }| {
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
