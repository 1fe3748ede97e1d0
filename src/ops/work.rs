//! An operation as the runner sees it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::column::Column;
use super::error::OperationError;
use super::fact_columns::with_facts;
use super::facts::{Fact, FactSet};
use super::group_by::GroupBy;
use super::operation::Repeatable;
use super::result_row::ResultRow;
use super::task::Task;
use crate::board::{BoardKind, Shape};
use crate::message::Message;
use crate::report::{Findings, Title};
use crate::rows::{Decoration, Rows, Value};
use crate::solver::Solver;

/// One run of an operation. Its tasks run on many threads at once.
pub trait Work: Send + Sync {
    fn describe(&self) -> Description;

    /// Emits the results for one chunk of the input, in order.
    fn process(&self, rows: &Rows, task: &mut Task) -> Result<(), OperationError>;

    /// Whether to start the task without input that has this index, from 0. It is first asked when
    /// all of the input has been processed.
    fn wants_extra_task(&self, _index: u64) -> bool {
        false
    }

    /// Emits results that had to wait for the end of the input, or that need none. The report
    /// counts any puzzles that it leaves in `rows`.
    fn run_extra_task(
        &self,
        _index: u64,
        _rows: &mut Rows,
        _task: &mut Task,
    ) -> Result<(), OperationError> {
        Ok(())
    }

    /// A last check of a run on files, once all of them have been processed.
    fn check_files(&self) -> Result<(), OperationError> {
        Ok(())
    }

    /// The operation to start again for each file. There is none if it must see all files together, as
    /// plain `dedupe` must.
    fn operation(&self) -> Option<Arc<dyn Repeatable>> {
        None
    }

    /// What it adds to the report.
    fn findings(&self) -> Findings {
        Findings::default()
    }
}

/// What the runner must know about a run before it starts.
pub struct Description {
    pub title: Title,
    /// Every column that it can write.
    pub columns: Vec<Column>,
    /// The names of those to write unless others are asked for.
    pub default_columns: &'static [&'static str],
    /// Those that join the defaults if the input has answers.
    pub answer_columns: &'static [&'static str],
    /// The column that the formats of boards alone show.
    pub board: &'static str,
    /// What a drawing of that board shows besides.
    pub decoration: for<'a> fn(&ResultRow<'a>, Decoration) -> Value<'a>,
    /// Whether a drawing says what is wrong with its puzzle, which takes solving it.
    pub draws_verdicts: bool,
    pub cost: RowCost,
    pub solver: Solver,
    pub uses_answers: bool,
    /// Whether a row's results depend on no other row, so that a run can go on from any.
    pub is_row_by_row: bool,
    /// Whether it only chooses rows, and so by default writes them as they came.
    pub repeats_input: bool,
    /// The names of the parts into which it splits its rows, if it does.
    pub parts: Vec<String>,
    /// The index of a row's part.
    pub part_of: fn(&ResultRow) -> usize,
    /// The input column that its rows must carry as their group, if there is one of that name.
    pub group_by: Option<GroupBy>,
    /// The names of the columns that it compares. Each is the input's, or else one of its own.
    pub compared: Vec<String>,
    /// Notes for the summary, each for an input that has a column of that name.
    pub notes_on_columns: Vec<(String, Message)>,
    /// The shape of the puzzles that it makes, if it takes no input.
    pub makes: Option<Shape>,
    /// The names of the columns that the rules of those puzzles need.
    pub rule_columns: Vec<&'static str>,
}

impl Description {
    /// An operation that writes each puzzle as it came, and offers the facts about it.
    pub fn new(command: &'static str, done: &'static str) -> Self {
        Self {
            title: Title { command, done },
            columns: with_facts(&[]),
            default_columns: &["puzzle"],
            answer_columns: &[],
            board: "puzzle",
            decoration: |_, _| Value::Null,
            draws_verdicts: true,
            cost: RowCost::steady(1),
            solver: Solver::new(),
            uses_answers: false,
            is_row_by_row: false,
            repeats_input: false,
            parts: Vec::new(),
            part_of: |_| 0,
            group_by: None,
            compared: Vec::new(),
            notes_on_columns: Vec::new(),
            makes: None,
            rule_columns: Vec::new(),
        }
    }

    pub fn position_of(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.name == name)
    }

    pub fn column(&self, name: &str) -> Option<&Column> {
        self.position_of(name).map(|index| &self.columns[index])
    }

    /// What the columns of these names show.
    pub fn facts_in(&self, names: &[&str]) -> FactSet {
        names.iter().filter_map(|name| self.column(name)?.needs).collect()
    }
}

/// The work of one row, in units of an easy puzzle.
#[derive(Clone, Copy)]
pub struct RowCost {
    pub usual: u64,
    pub worst: u64,
}

impl RowCost {
    /// A canonical form takes longer than a solution.
    pub const CANONICAL: Self = Self::steady(4);
    /// The easiest puzzles take 10 µs to find their level, and the hardest a thousand times as long.
    pub const LEVEL: Self = Self { usual: 32, worst: 1000 };
    /// A nested chain can take a second, and the progress of a run shows only as its tasks end.
    pub const RATING: Self = Self { usual: 200, worst: 1000 };

    pub const fn steady(cost: u64) -> Self {
        Self { usual: cost, worst: cost }
    }

    pub fn of_solving(solver: Solver) -> Self {
        if solver.is_slow() { Self { usual: 64, worst: 1000 } } else { Self::steady(1) }
    }

    /// The same work, with columns that show these `facts`.
    pub fn with(self, facts: FactSet) -> Self {
        let least = match facts {
            _ if facts.has(Fact::Difficulty) => Self::RATING,
            _ if facts.has(Fact::Level) || facts.has(Fact::Depth) => Self::LEVEL,
            _ => self,
        };
        Self { usual: self.usual.max(least.usual), worst: self.worst.max(least.worst) }
    }

    /// The same work on boards of this kind. One large board or variant may deserve a thread of its own.
    pub fn on(self, kind: BoardKind, has_rules: bool) -> Self {
        if kind.shape.size() <= 12 && !kind.has_marks && !has_rules {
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
