//! `explain`: the steps by which a person solves each puzzle.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use super::column::{Column, ResultRow};
use super::error::{OperationError, classic_puzzles};
use super::operation::{Context, Emit, Operation, RowCost};
use super::rate;
use crate::board::{Alphabet, CELLS, Cells, PencilMarks, Shape};
use crate::rating::{Candidate, ExplainedStep, Rater, Technique, cell_name};
use crate::report::{Findings, Title};
use crate::rows::{Decoration, Rows, Value, ValueKind};
use crate::solver::{Solver, Status};

/// Where each puzzle's steps end, if not at its solution.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    pub steps: Option<u64>,
    pub placements: Option<u64>,
}

pub struct Explain {
    limits: Limits,
    steps: AtomicU64,
}

/// One step, or the only row of a puzzle that has none.
#[derive(Clone)]
pub struct Explanation {
    pub line: u64,
    /// From 1.
    pub number: u64,
    pub step: Option<ExplainedStep>,
    /// What is wrong with a row that is malformed or invalid.
    fault: Option<String>,
    /// The pattern's cells, as a board.
    marks: Cells,
}

type Row<'a> = ResultRow<'a, Explanation>;

const BOARD: Column<Explanation> = Column::new("board", ValueKind::Board, |row| {
    of_step(row, |step| Value::board(step.board.view(), &Alphabet::USUAL))
});

impl Explain {
    pub fn new(limits: Limits) -> Self {
        Self { limits, steps: 0.into() }
    }
}

impl Operation for Explain {
    type Input = Rows;
    type Own = Explanation;

    const TITLE: Title = Title { command: "explain", done: "Explained" };
    const COLUMNS: &[Column<Explanation>] = &[
        Column::new("line", ValueKind::Number, |row| row.own.line.into()),
        Column::new("step", ValueKind::Number, |row| of_step(row, |_| row.own.number.into())),
        Column::new("technique", ValueKind::Word, |row| of_step(row, |step| step.technique.into())),
        Column::new("rating", ValueKind::Tenths, |row| of_step(row, |step| step.rating.into())),
        Column::new("placements", ValueKind::Text, |row| {
            of_step(row, |step| spelled(step.placement.as_slice(), '='))
        }),
        Column::new("eliminations", ValueKind::Text, |row| {
            of_step(row, |step| spelled(&step.eliminations, '-'))
        }),
        Column::new("text", ValueKind::Text, text),
        BOARD,
        Column::new("cells", ValueKind::Text, |row| {
            of_step(row, |step| {
                Vec::from_iter(step.cells.iter().map(|&cell| cell_name(cell))).join(" ").into()
            })
        }),
        Column::new("candidates", ValueKind::Text, |row| of_step(row, pencil_marks)),
        Column::FILE,
        Column::PUZZLE,
        Column::SOLUTION,
        Column::STATUS,
    ];
    const BOARD: Column<Explanation> = BOARD;

    fn default_columns(&self, _: bool) -> &'static [Column<Explanation>] {
        &Self::COLUMNS[..7]
    }

    fn process(
        &self,
        rows: &Rows,
        context: &mut Context,
        mut emit: impl Emit<Explanation>,
    ) -> Result<(), OperationError> {
        Solver::new().solve_into(
            classic_puzzles(rows, "explaining is")?,
            context.outcomes,
            context.cancel,
        )?;
        let (mut rater, mut outcomes) = (Rater::default(), context.outcomes.iter_mut());
        for row in rows.iter() {
            context.cancel.check()?;
            let mut outcome = row.puzzle().ok().and_then(|_| outcomes.next());
            let mut own = Explanation {
                line: row.line(),
                number: 0,
                step: None,
                fault: None,
                marks: [0; CELLS],
            };
            if let (Ok(puzzle), Some(outcome)) = (row.puzzle(), &mut outcome)
                && let Some(solution) = outcome.only_solution()
            {
                let (started, mut placed) = (Instant::now(), 0);
                rater.explain(puzzle, solution, context.cancel, &mut |step| {
                    placed += u64::from(step.placement.is_some());
                    own.marks = std::array::from_fn(|cell| step.cells.contains(&cell).into());
                    (own.number, own.step) = (own.number + 1, Some(step));
                    emit(Some(row), Some(outcome), &own)?;
                    let Limits { steps, placements } = self.limits;
                    let is_enough = steps.is_some_and(|most| own.number >= most)
                        || placements.is_some_and(|most| placed >= most.max(1));
                    Ok(if is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
                })?;
                outcome.add_latency(started.elapsed());
            }
            self.steps.fetch_add(own.number, Relaxed);
            if own.step.is_none() {
                own.fault = match row.puzzle() {
                    Ok(puzzle) => puzzle.clash().map(|clash| clash.to_string()),
                    Err(damage) => Some(damage.to_string()),
                };
                emit(Some(row), outcome.as_deref(), &own)?;
            }
        }
        Ok(())
    }

    fn decoration(row: Row<'_>, part: Decoration) -> Value<'_> {
        let Explanation { line, number, step, marks, .. } = row.own;
        match (part, step) {
            (Decoration::Highlights, _) => Value::Board(marks, Shape::CLASSIC, &Alphabet::USUAL),
            // A player finds the easiest steps without pencil marks.
            (Decoration::Candidates, Some(step))
                if !matches!(
                    step.technique,
                    Technique::LastCell | Technique::HiddenSingle | Technique::Guess
                ) =>
            {
                pencil_marks(step)
            }
            (Decoration::Candidates, _) => Value::Null,
            (Decoration::Caption, Some(ExplainedStep { technique, rating, text, .. })) => {
                let technique = technique.name().replace('_', " ");
                format!("Step {number}, {technique} ({rating}): {text}").into()
            }
            // A malformed row's text may hold anything, and its warning has shown it.
            (Decoration::Caption, None) => {
                format!("Line {line}: {}", without_steps(row.status())).into()
            }
        }
    }

    fn row_cost(&self) -> RowCost {
        rate::COST
    }

    fn findings(&self) -> Findings {
        let figures = vec![("steps", self.steps.load(Relaxed))];
        Findings { figures, times_human_steps: true, ..Findings::default() }
    }
}

fn of_step<'a>(row: Row<'a>, value: impl FnOnce(&'a ExplainedStep) -> Value<'a>) -> Value<'a> {
    row.own.step.as_ref().map_or(Value::Null, value)
}

fn text(row: Row) -> Value {
    match (&row.own.step, &row.own.fault) {
        (Some(step), _) => Value::Text(step.text.as_str().into()),
        (None, Some(fault)) => format!("{} ({fault})", without_steps(row.status())).into(),
        (None, None) => Value::Text(without_steps(row.status()).into()),
    }
}

fn without_steps(status: Status) -> &'static str {
    match status {
        Status::Unique | Status::Solved => "The board is already full.",
        Status::Multiple => "The puzzle has several solutions, so no steps lead to one.",
        Status::Unsolvable | Status::GaveUp => "The puzzle has no solution.",
        Status::Invalid => "The puzzle is invalid, since two clues clash.",
        Status::Malformed => "The row is malformed.",
    }
}

/// Nine characters for each cell, of which a filled one has only its digit.
fn pencil_marks(step: &ExplainedStep) -> Value<'_> {
    let marks = |cell: usize| step.candidates[cell] | 1 << step.board.0[cell] >> 1;
    PencilMarks(std::array::from_fn(marks)).to_string().into()
}

/// For instance `r1c2-5 r3c4-6`.
fn spelled(candidates: &[Candidate], sign: char) -> Value<'static> {
    if candidates.is_empty() {
        return Value::Null;
    }
    let each = |it: &Candidate| format!("{}{sign}{}", cell_name(it.cell.into()), it.digit + 1);
    Vec::from_iter(candidates.iter().map(each)).join(" ").into()
}
