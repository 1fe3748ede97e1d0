//! What an operation has at hand while it works on one chunk of rows.

use std::any::Any;

use super::error::{OperationError, check_classic, check_clues, check_equivalence, check_rateable};
use super::facts::{Fact, FactSet, Facts};
use super::in_order::InOrder;
use super::result_row::ResultRow;
use crate::board::{BoardKind, BoardList, BoardView, Shape};
use crate::cancel::{Cancel, Cancelled};
use crate::jobs::Jobs;
use crate::message::{Wording, message};
use crate::rating::Rating;
use crate::rows::{Loss, Place, Remarks, Row, Rows};
use crate::solver::{Solver, Status};

/// Takes a task's results, in order.
pub trait ResultSink {
    fn push(&mut self, row: &ResultRow) -> Result<(), Cancelled>;
}

/// What the receiver of a run's results asks of it.
#[derive(Clone, Copy)]
pub struct Demand {
    /// The facts that its columns show.
    pub facts: FactSet,
    /// Results in memory line up with their puzzles, so there `check` and `dedupe` leave out none.
    pub every_row: bool,
    /// The character for the blanks of the boards that are written, if it is not the input's.
    pub blank: Option<u8>,
    /// For new puzzles, the line of the first in the output, and the lines from one to the next.
    pub new_lines: (u64, u64),
    pub wording: Wording,
}

impl Demand {
    /// The demand of a run in memory, which wants every row.
    pub fn new(facts: FactSet, wording: Wording) -> Self {
        Self { facts, every_row: true, blank: None, new_lines: (1, 1), wording }
    }

    /// Has `rows` written with the blank that is wanted, if any is.
    pub fn set_blank(&self, rows: &mut Rows) -> Result<(), OperationError> {
        match self.blank {
            Some(blank) if !rows.use_blank(blank) => {
                Err(OperationError::BlankIsDigit(blank.into()))
            }
            _ => Ok(()),
        }
    }
}

pub struct Task<'a> {
    /// How many tasks came before this one.
    pub number: u64,
    pub cancel: &'a Cancel,
    /// The run's other threads, for a row that is worth sharing.
    pub helpers: &'a Jobs,
    pub demand: Demand,
    pub solver: Solver,
    /// The columns show a rating only up to the first step above this.
    pub max_rating: Rating,
    /// The report counts the outcomes that are left in these.
    pub facts: &'a mut Facts,
    pub remarks: Remarks,
    /// Set to end the run's input after so many of this task's rows.
    pub ends_after: Option<usize>,
    pub sink: &'a mut dyn ResultSink,
}

impl Task<'_> {
    /// Uses shared state after all earlier tasks have, and before any later one does.
    pub fn in_order<T, R>(
        &self,
        state: &InOrder<T>,
        visit: impl FnOnce(&mut T) -> R,
    ) -> Result<R, Cancelled> {
        state.pass(self.number, self.cancel, visit)
    }

    pub fn solve(&mut self, rows: &Rows) -> Result<(), OperationError> {
        if self.solver.is_textbook() {
            check_classic(rows, "the textbook solvers are")?;
        }
        Ok(self.facts.solve(self.solver, rows.boards(), Some(self.helpers), self.cancel)?)
    }

    /// Rates the `chosen` boards up to their first step above `limit`, as part of their latency.
    pub fn rate(
        &mut self,
        rows: &Rows,
        chosen: &[usize],
        limit: Rating,
    ) -> Result<(), OperationError> {
        check_rateable(rows)?;
        self.solve(rows)?;
        Ok(self.facts.rate(rows.boards(), chosen, limit, true, self.cancel)?)
    }

    /// The `chosen` boards, with each that has exactly one solution replaced by it.
    pub fn solved_boards(
        &mut self,
        rows: &Rows,
        chosen: &[usize],
    ) -> Result<BoardList, OperationError> {
        let boards = rows.boards();
        let mut solved = BoardList::new(boards.kind());
        let outcomes = self.facts.proved_outcomes(self.solver, boards, chosen, self.cancel)?;
        for (&board, outcome) in chosen.iter().zip(outcomes) {
            let puzzle = boards.get(board);
            let solution = outcome.solution_digits().filter(|_| outcome.status() == Status::Unique);
            let clues = puzzle.with_cells(puzzle.cells);
            solved.push(solution.map_or(clues, |digits| BoardView::new(puzzle.shape, digits)));
            if outcome.status() == Status::GaveUp {
                let place = Place { file: rows.file(), line: rows.line_of_puzzle(board) };
                self.remarks.lose(
                    place,
                    &Loss::OutOfGuesses(
                        "whether it has one solution, so it is compared by its clues",
                    ),
                );
            } else if solution.is_none() {
                self.remarks.note(message![
                    "puzzles without exactly one solution are compared by their clues"
                ]);
            }
        }
        Ok(solved)
    }

    /// Finds the depths of the `chosen` boards.
    pub fn find_depths(&mut self, rows: &Rows, chosen: &[usize]) -> Result<(), OperationError> {
        check_rateable(rows)?;
        self.solve(rows)?;
        Ok(self.facts.find_depths(rows.boards(), chosen, u8::MAX, self.cancel)?)
    }

    /// How far the columns need boards of this kind to be rated, if at all.
    fn rating_limit(&self, kind: BoardKind) -> Option<Rating> {
        let wanted = self.demand.facts;
        let wants_levels =
            wanted.has(Fact::Level) || wanted.has(Fact::LevelIfAny) && kind.shape == Shape::CLASSIC;
        let limit = wanted
            .has(Fact::Difficulty)
            .then_some(Rating::MAX)
            .or(wants_levels.then_some(Rating::FOR_LEVELS));
        limit.map(|limit| limit.min(self.max_rating))
    }

    /// Whether the columns need the outcomes of boards of this kind.
    pub fn wants_outcomes(&self, kind: BoardKind) -> bool {
        let wanted = self.demand.facts;
        wanted.has(Fact::Outcome) || wanted.has(Fact::Depth) || self.rating_limit(kind).is_some()
    }

    /// Fails if a column shows a fact that such boards do not have.
    pub fn check_columns(&self, rows: &Rows) -> Result<(), OperationError> {
        let wanted = self.demand.facts;
        if wanted.has(Fact::Canonical) {
            check_equivalence(rows)?;
        }
        if [Fact::Difficulty, Fact::Level, Fact::Depth].into_iter().any(|it| wanted.has(it)) {
            check_rateable(rows)?;
        }
        if wanted.has(Fact::Minimal) {
            check_clues(rows, "`minimal` is")?;
        }
        if wanted.has(Fact::Minimized) {
            check_clues(rows, "`minimized` is")?;
        }
        Ok(())
    }

    /// Works out what the columns show, for the rows that will be `written`.
    pub fn fill_columns<'r>(
        &mut self,
        rows: &Rows,
        written: impl Iterator<Item = Row<'r>>,
    ) -> Result<(), OperationError> {
        let mut chosen = Vec::new();
        if self.demand.facts.has_any_besides(Fact::Outcome) {
            chosen.extend(written.filter_map(|row| row.board_index()));
        }
        self.check_columns(rows)?;
        let unfinished = self.fill_columns_of(rows.boards(), &chosen)?;
        self.lose_minimal(rows, &unfinished);
        Ok(())
    }

    /// Like [`Self::fill_columns`], for other `facts` than the columns show.
    pub fn find(
        &mut self,
        facts: FactSet,
        rows: &Rows,
        chosen: &[Row],
    ) -> Result<(), OperationError> {
        let shown = std::mem::replace(&mut self.demand.facts, facts);
        let result = self.fill_columns(rows, chosen.iter().copied());
        self.demand.facts = shown;
        result
    }

    /// Names these `boards`, on which the guesses ran out before every clue had been tried.
    pub fn lose_minimal(&mut self, rows: &Rows, boards: &[usize]) {
        for &board in boards {
            let place = Place { file: rows.file(), line: rows.line_of_puzzle(board) };
            self.remarks.lose(place, &Loss::OutOfGuesses("which clues it needs"));
        }
    }

    /// Like [`Self::fill_columns`], for boards that are not those of the rows. Returns the boards
    /// whose guesses ran out before every clue had been tried.
    pub fn fill_columns_of(
        &mut self,
        boards: &BoardList,
        chosen: &[usize],
    ) -> Result<Vec<usize>, Cancelled> {
        let (wanted, solver, cancel) = (self.demand.facts, self.solver, self.cancel);
        if self.wants_outcomes(boards.kind()) {
            self.facts.solve(solver, boards, None, cancel)?;
        }
        if wanted.has(Fact::Clash) {
            self.facts.find_clashes(boards, chosen);
        }
        if wanted.has(Fact::Canonical) {
            self.facts.canonicalise(boards, chosen, cancel)?;
        }
        let mut unfinished = Vec::new();
        if wanted.has(Fact::Minimal) {
            unfinished.extend(self.facts.find_minimal(solver, boards, chosen, cancel)?);
        }
        if wanted.has(Fact::Minimized) {
            unfinished.extend(self.facts.minimize(solver, boards, chosen, cancel)?);
        }
        if let Some(limit) = self.rating_limit(boards.kind()) {
            // A book shows a level only for those of its puzzles that can have one.
            let is_classic = |&board: &usize| boards.get(board).rules.is_none();
            let classic = Vec::from_iter(chosen.iter().copied().filter(is_classic));
            self.facts.rate(boards, &classic, limit, false, cancel)?;
        }
        if wanted.has(Fact::Depth) {
            self.facts.find_depths(boards, chosen, u8::MAX, cancel)?;
        }
        unfinished.sort_unstable();
        unfinished.dedup();
        Ok(unfinished)
    }

    /// Gives a result for `row`, with what only this operation has found.
    #[inline(always)]
    pub fn emit(&mut self, row: Row, detail: &dyn Any) -> Result<(), Cancelled> {
        self.emit_for(Some(row), row.board_index(), detail)
    }

    /// Like [`Self::emit`], for a result whose puzzle is not that of its `input`.
    #[inline(always)]
    pub fn emit_for(
        &mut self,
        input: Option<Row>,
        board: Option<usize>,
        detail: &dyn Any,
    ) -> Result<(), Cancelled> {
        let (facts, wording) = (&*self.facts, self.demand.wording);
        self.sink.push(&ResultRow { input, board, facts, detail, wording })
    }

    /// Gives one result for each row, which holds nothing but facts.
    pub fn emit_each(&mut self, rows: &Rows) -> Result<(), OperationError> {
        self.fill_columns(rows, rows.iter())?;
        Ok(rows.iter().try_for_each(|row| self.emit(row, &()))?)
    }
}
