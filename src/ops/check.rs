//! `check`: audits puzzles, and judges their answers by the rules.

use std::sync::{Arc, Mutex};

use super::column::Column;
use super::error::OperationError;
use super::fact_columns::{self, with_facts};
use super::facts::Fact;
use super::group_by::GroupBy;
use super::judge::{judge, likely_cause, what_is_wrong, wrong_cells};
use super::operation::{OneResultEach, Operation, Repeatable, Start, run_one};
use super::result_row::ResultRow;
use super::task::Task;
use super::work::{Description, RowCost, Work};
use crate::board::{AnyBoard, Puzzle};
use crate::lock::lock;
use crate::message::{Remediable, message};
use crate::report::{Audit, Findings, Judgement, Mistake, Problem};
use crate::rows::Remarks;
use crate::rows::{Damage, Row, Rows, Value, ValueKind};
use crate::solver::{Solver, Status};

/// Audits puzzles, and judges their answers by the rules, so that any valid solution is right.
///
/// An answer is a [`Puzzle`], since it may have blanks or break the rules.
///
/// ```
/// use ninefold::{Check, Mistake, Problem, Puzzle};
///
/// let puzzle: Puzzle = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..".parse()?;
/// let answer: Puzzle = "48392165796734582125187649354813297672956413813679824537268951481425376969541738.".parse()?;
///
/// let checked = Check::new().one(&puzzle, &answer);
/// assert_eq!((checked.is_correct, checked.problem), (false, Some(Problem::WrongAnswer)));
/// assert_eq!((checked.blank_cells_right, checked.blank_cells), (48, 49));
/// assert_eq!(checked.mistake, Some(Mistake::Incomplete));
/// # Ok::<(), ninefold::ParsePuzzleError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Check {
    pub(crate) solver: Solver,
    pub(crate) by: Option<String>,
    pub(crate) all: bool,
}

/// What [`Check`] found in one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checked {
    /// The verdict on the puzzle.
    pub status: Status,
    /// The first problem that applies.
    pub problem: Option<Problem>,
    /// What kind of wrong answer it has, if that is its problem.
    pub mistake: Option<Mistake>,
    /// Whether there is an answer, and it solves the puzzle.
    pub is_correct: bool,
    /// The puzzle's blanks, if it has an answer and only one solution. Otherwise it is 0.
    pub blank_cells: u64,
    /// How many of those the answer has right.
    pub blank_cells_right: u64,
}

impl Check {
    /// A check with the default solver.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses this solver's algorithm, instruction set and budget.
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver: solver.first(false).smallest(false), ..self }
    }

    /// Breaks the report's scores down by a column of a [`Stream`](crate::Stream)'s input, or by
    /// the [groups](crate::Batch::groups) of a batch. `clues`, `level` and `depth` need neither.
    pub fn by(self, column: impl Into<String>) -> Self {
        Self { by: Some(column.into()), ..self }
    }

    /// Has a [`Stream`](crate::Stream) write every row with its scores, not only those with a problem.
    pub fn all(self, all: bool) -> Self {
        Self { all, ..self }
    }

    /// Judges one answer.
    pub fn one(&self, puzzle: &Puzzle, answer: &Puzzle) -> Checked {
        run_one(self, puzzle, Some(answer)).remove(0)
    }
}

impl OneResultEach for Check {}

impl<B: AnyBoard> Operation<B> for Check {
    type Output = Checked;

    fn collect(row: &ResultRow, results: &mut Vec<Checked>) {
        results.push(*checked(row));
    }
}

pub fn columns() -> Vec<Column> {
    use ValueKind::{Board, Flag, Number, Text, Word};

    with_facts(&[
        Column::new("problem", Word, |row| {
            checked(row).problem.map(|it| Value::Word(it.name())).into()
        }),
        Column::new("correct", Flag, |row| checked(row).is_correct.into()),
        Column::new("blank_cells_right", Number, |row| checked(row).blank_cells_right.into()),
        Column::new("blank_cells", Number, |row| checked(row).blank_cells.into()),
        Column::new("mistake", Word, |row| {
            checked(row).mistake.map(|it| Value::Word(it.name())).into()
        }),
        Column::new("answer", Board, |row| {
            row.as_puzzle(row.input.and_then(|it| it.answer()?.ok()).map(|answer| answer.cells))
        }),
        Column::new("wrong_cells", Text, |row| {
            let named =
                |input: Row| wrong_cells(input.board().ok()?, row.outcome()?, input.answer()?);
            row.input.and_then(named).into()
        }),
        Column::new("error", Text, error).needing(Fact::Clash),
    ])
}

fn checked<'a>(row: &ResultRow<'a>) -> &'a Checked {
    row.detail()
}

fn error<'a>(row: &ResultRow<'a>) -> Value<'a> {
    match (checked(row).problem, row.input.map(|input| (input.board(), input.answer()))) {
        (Some(Problem::WrongAnswer), Some((Ok(puzzle), Some(answer)))) => {
            what_is_wrong(puzzle, answer).worded(row.wording).into()
        }
        _ => fact_columns::error(row),
    }
}

impl Start for Check {
    fn start(&self) -> Arc<dyn Work> {
        let audit = Mutex::new(Audit { by: self.by.clone(), ..Audit::default() });
        let by = self.by.clone().map(GroupBy);
        Arc::new(CheckWork { solver: self.solver, writes_all: self.all, by, audit })
    }
}

struct CheckWork {
    solver: Solver,
    writes_all: bool,
    by: Option<GroupBy>,
    audit: Mutex<Audit>,
}

impl Work for CheckWork {
    fn describe(&self) -> Description {
        let may_rate = self.by.as_ref().is_some_and(GroupBy::may_be_slow);
        let scores = &["correct", "blank_cells_right", "blank_cells", "mistake"];
        Description {
            columns: columns(),
            default_columns: &["file", "line", "puzzle", "problem"],
            answer_columns: if self.writes_all { scores } else { &[] },
            cost: if may_rate { RowCost::LEVEL } else { RowCost::of_solving(self.solver) },
            solver: self.solver,
            uses_answers: true,
            group_by: self.by.clone(),
            is_row_by_row: true,
            ..Description::new("check", "Checked")
        }
    }

    fn process(&self, rows: &Rows, task: &mut Task) -> Result<(), OperationError> {
        task.solve(rows)?;
        if let Some(by) = &self.by {
            by.prepare(rows, &rows.boards().indices(), task)?;
        }
        let (mut audit, mut written) = (Audit::default(), Vec::new());
        for row in rows.iter() {
            let outcome = row.pick(task.facts.outcomes());
            let judgement = judge(row.board().ok().zip(outcome), row.answer());
            let group = self.by.as_ref().map(|by| by.group_of(row, task.facts));
            audit.has_answers |= row.answer().is_some();
            audit.add(&judgement, group.as_deref());
            let Judgement { problem, mistake, score } = judgement;
            if problem.is_some() {
                explain_wrong_answer(row, mistake, &mut task.remarks);
            }
            if problem.is_some() || self.writes_all || task.demand.every_row {
                let checked = Checked {
                    status: outcome.map_or(Status::Malformed, |it| it.status()),
                    problem,
                    mistake,
                    is_correct: score.boards_right > 0,
                    blank_cells: score.blank_cells,
                    blank_cells_right: score.blank_cells_right,
                };
                written.push((row, checked));
            }
        }
        // This comes first, so that a problem counts even if the output's pipe is then closed.
        let mut total = lock(&self.audit);
        total.merge(audit);
        let groups = total.groups.len();
        drop(total);
        task.fill_columns(rows, written.iter().map(|&(row, _)| row))?;
        for (row, checked) in &written {
            task.emit(*row, checked)?;
        }
        GroupBy::check_count(groups)
    }

    fn operation(&self) -> Option<Arc<dyn Repeatable>> {
        let by = self.by.clone().map(|by| by.0);
        Some(Arc::new(Check { solver: self.solver, by, all: self.writes_all }))
    }

    fn findings(&self) -> Findings {
        Findings { audit: Some(lock(&self.audit).clone()), ..Findings::default() }
    }
}

/// Names an answer that is likelier the fault of whoever collected it than of the model.
fn explain_wrong_answer(row: Row, mistake: Option<Mistake>, remarks: &mut Remarks) {
    match (mistake, row.board(), row.answer()) {
        (_, _, Some(Err(damage @ Damage::BoardInText))) => {
            let cause =
                || message!["the answer counts as unreadable: "].followed_by(damage.message());
            remarks.wrong_answer(row.place(), "answers within text", cause);
        }
        (Some(Mistake::ChangedClue | Mistake::Incomplete), Ok(puzzle), Some(Ok(answer))) => {
            if let Some((kind, text)) = likely_cause(puzzle, answer) {
                remarks.wrong_answer(row.place(), kind, || message![text]);
            }
        }
        _ => {}
    }
}
