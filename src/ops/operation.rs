//! What an operation declares, and what it has at hand.

use std::ops::RangeInclusive;
use std::sync::Mutex;

use super::column::{Column, ResultRow};
use super::error::{OperationError, classic_puzzles};
use super::group_by::GroupBy;
use super::held::HeldResults;
use crate::board::{BoardKind, Shape};
use crate::cancel::{Cancel, Cancelled};
use crate::lock::lock;
use crate::message::warnings::Warnings;
use crate::ops::in_order::InOrder;
use crate::report::{Findings, Origin, Stats, Title};
use crate::rows::{Decoration, Row, Rows, Value};
use crate::solver::{Outcome, Solver};

/// One run's work on rows. Its tasks run on many threads at once.
pub trait Operation: Send + Sync + 'static {
    /// What a task starts from: [`Rows`], or `()` for a [`Producer`].
    type Input: TaskInput;
    /// What it finds for a row, besides the solver's outcome.
    type Own: 'static;

    const TITLE: Title;
    /// Every column that it can write. Text output has a fast path for the first three.
    const COLUMNS: &[Column<Self::Own>];
    /// The column that the formats of boards alone show.
    const BOARD: Column<Self::Own>;
    const USES_ANSWERS: bool = false;

    /// The columns to write unless others are asked for.
    fn default_columns(&self, has_answers: bool) -> &'static [Column<Self::Own>];

    /// Gives `emit` the results for `input`, in order. If it solves the rows, it leaves their
    /// outcomes in `context` for the report.
    fn process(
        &self,
        input: &Self::Input,
        context: &mut Context,
        emit: impl Emit<Self::Own>,
    ) -> Result<(), OperationError>;

    fn row_cost(&self) -> RowCost;

    /// What a drawing of the row's board shows besides.
    fn decoration(_: ResultRow<'_, Self::Own>, _: Decoration) -> Value<'_> {
        Value::Null
    }

    /// Whether a file gets this row. In memory, every row has its result.
    fn is_written(&self, _: &Self::Own) -> bool {
        true
    }

    /// Whether it only chooses rows, and so by default writes them as they came.
    fn repeats_input(&self) -> bool {
        false
    }

    /// The names of the parts into which it splits its rows, if it does.
    fn parts(&self) -> Vec<&str> {
        Vec::new()
    }

    /// The index of this row's part.
    fn part_of(_: &Self::Own) -> usize {
        0
    }

    /// The results that had to wait for the end of the input, in order.
    fn conclude(&self) -> Vec<HeldResults<Self::Own>> {
        Vec::new()
    }

    /// What [`Row::group`] should show, where the input has such a column.
    fn group_by(&self) -> Option<&GroupBy> {
        None
    }

    fn solver(&self) -> Solver {
        Solver::new()
    }

    /// What it adds to the report.
    fn findings(&self) -> Findings {
        Findings::default()
    }
}

/// An operation without input.
pub trait Producer: Operation<Input = ()> {
    fn shape(&self) -> Shape;

    /// It gets tasks for as long as this holds.
    fn wants_more(&self) -> bool;
}

/// Takes one row of results: the row that it stems from, its outcome, and the operation's own part.
pub trait Emit<T>: FnMut(Option<Row>, Option<&Outcome>, &T) -> Result<(), Cancelled> {}

impl<T, F: FnMut(Option<Row>, Option<&Outcome>, &T) -> Result<(), Cancelled>> Emit<T> for F {}

/// What an operation has at hand during one task.
pub struct Context<'a> {
    /// How many tasks came before this one.
    pub task: u64,
    pub cancel: &'a Cancel,
    pub outcomes: &'a mut Vec<Outcome>,
    pub warnings: &'a mut Warnings,
    /// Set to end the run's input after so many of this task's rows.
    pub ends_after: Option<usize>,
    pub(super) columns: &'a [&'static str],
    pub(super) stats: &'a Mutex<Stats>,
}

impl Context<'_> {
    /// Whether anybody will look at `column`, for one that takes work.
    pub fn wants<T>(&self, column: &Column<T>) -> bool {
        self.columns.contains(&column.name)
    }

    /// Solves the rows into the outcomes.
    pub fn solve(&mut self, solver: Solver, rows: &Rows) -> Result<(), OperationError> {
        if !solver.takes(rows.boards().kind()) {
            classic_puzzles(rows, "the textbook solvers are")?;
        }
        Ok(solver.solve_boards(rows.boards(), self.outcomes, self.cancel)?)
    }

    /// Uses shared state after all earlier tasks have, and before any later one does.
    pub fn in_order<T, R>(
        &self,
        state: &InOrder<T>,
        visit: impl FnOnce(&mut T) -> R,
    ) -> Result<R, Cancelled> {
        state.pass(self.task, self.cancel, visit)
    }

    /// Counts the outcomes of rows that stem from no input. The first has the number `first`.
    pub fn record_made(&self, first: u64) {
        let line = &|index| first + index as u64;
        let origin = Origin { task: self.task, file: "", line, boards: None };
        lock(self.stats).record(self.outcomes, &origin);
    }
}

pub trait TaskInput: Default + Send + 'static {
    /// Counts its rows. `outcomes` has one for each readable row, or is empty if none was solved.
    fn record(&self, _task: u64, _outcomes: &[Outcome], _stats: &mut Stats) {}

    /// Keeps its first rows and their outcomes.
    fn truncate(&mut self, _rows: usize, _outcomes: &mut Vec<Outcome>) {}

    /// What went wrong while it was read.
    fn take_warnings(&mut self) -> Warnings {
        Warnings::default()
    }
}

impl TaskInput for () {}

impl TaskInput for Rows {
    fn record(&self, task: u64, outcomes: &[Outcome], stats: &mut Stats) {
        stats.skipped_lines += self.skipped_lines;
        stats.rows_with_extra_fields += self.lines_with_extra_fields.len() as u64;
        let line = &|index| self.line_of_puzzle(index);
        stats.record(
            outcomes,
            &Origin { task, file: self.file(), line, boards: Some(self.boards()) },
        );
        stats.record_unsolved(self.len() - outcomes.len(), self.len() - self.boards().len());
    }

    fn truncate(&mut self, rows: usize, outcomes: &mut Vec<Outcome>) {
        let mut kept = self.subset(&Vec::from_iter(0..rows));
        let last_line = kept.iter().last().map_or(0, |row| row.line());
        kept.lines_with_extra_fields
            .extend(self.lines_with_extra_fields.iter().filter(|&&line| line <= last_line));
        *self = kept;
        outcomes.truncate(self.boards().len());
    }

    fn take_warnings(&mut self) -> Warnings {
        std::mem::take(&mut self.warnings)
    }
}

/// The work of one row, in units of an easy puzzle.
#[derive(Clone, Copy)]
pub struct RowCost {
    pub usual: u64,
    pub worst: u64,
}

impl RowCost {
    pub const fn steady(cost: u64) -> Self {
        Self { usual: cost, worst: cost }
    }

    pub fn of_solving(solver: Solver) -> Self {
        if solver.is_slow() { Self { usual: 64, worst: 1000 } } else { Self::steady(1) }
    }

    /// The same work on boards of this kind. One large board may deserve a thread of its own.
    pub fn on(self, kind: BoardKind) -> Self {
        if kind.shape.size() <= 12 && !kind.has_marks {
            return self;
        }
        Self { usual: self.usual.saturating_mul(16), worst: self.worst.saturating_mul(64) }
    }

    /// The smallest tasks still fill the lanes, and the largest stay in a core's own cache.
    pub fn rows_in_a_task(self) -> RangeInclusive<usize> {
        let rows = |work: u64, cost: u64| (work / cost.max(1)).max(1) as usize;
        rows(64, self.worst)..=rows(3200, self.usual)
    }
}
