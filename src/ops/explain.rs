//! `explain`: the steps by which a person solves each puzzle.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use super::column::Column;
use super::error::{OperationError, check_rateable};
use super::fact_columns::{FILE, LINE, PUZZLE, SOLUTION, STATUS};
use super::operation::{OneResultEach, Operation, Repeatable, Start, run_one};
use super::result_row::ResultRow;
use super::task::Task;
use super::work::{Description, RowCost, Work};
use crate::board::{Alphabet, AnyBoard, Cells, PencilMarks, Puzzle, Shape};
use crate::cancel::Cancelled;
use crate::rating::{Candidate, Rater, Step, Technique, cell_name};
use crate::report::Findings;
use crate::rows::{Decoration, Row, Rows, Value, ValueKind};
use crate::solver::Status;

/// Gives the steps by which a person solves a puzzle. A [`Stream`](crate::Stream) writes a row for
/// each.
///
/// ```
/// use ninefold::{Explain, Puzzle, Technique};
///
/// let puzzle: Puzzle = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..".parse()?;
/// let hint = Explain::new().steps(1).one(&puzzle).steps.remove(0);
/// assert_eq!(hint.technique, Technique::HiddenSingle);
/// println!("{}", hint.text);
/// # Ok::<(), ninefold::ParsePuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Explain {
    pub(crate) steps: Option<u64>,
    pub(crate) placements: Option<u64>,
}

/// What [`Explain`] found for one puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explained {
    /// The verdict.
    pub status: Status,
    /// Only a [`Status::Unique`] puzzle has any.
    pub steps: Vec<Step>,
}

impl Explain {
    /// Gives every step.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops after this many steps of each puzzle, and at least one.
    pub fn steps(self, steps: u64) -> Self {
        Self { steps: Some(steps), ..self }
    }

    /// Stops when this many digits are placed, and at least one. A step may only remove candidates,
    /// so this gives a hint that always fills a cell.
    pub fn placements(self, placements: u64) -> Self {
        Self { placements: Some(placements), ..self }
    }

    /// Explains one puzzle.
    pub fn one(&self, puzzle: &Puzzle) -> Explained {
        run_one(self, puzzle, None).remove(0)
    }
}

impl OneResultEach for Explain {}

impl<B: AnyBoard> Operation<B> for Explain {
    type Output = Explained;

    fn collect(row: &ResultRow, results: &mut Vec<Explained>) {
        let step = step_in(row);
        let earlier = results.pop_if(|_| step.is_some_and(|it| it.number > 1));
        let mut steps = earlier.map(|earlier| earlier.steps).unwrap_or_default();
        steps.extend(step.map(|it| it.step.clone()));
        results.push(Explained { status: row.status(), steps });
    }
}

struct StepRow {
    /// From 1.
    number: u64,
    step: Step,
    /// Those before the step.
    candidates: PencilMarks,
    /// The pattern's cells, as a board.
    highlights: Cells,
}

/// Its rows are steps, so `rating` and `technique` are a step's, and few facts would mean anything.
pub fn columns() -> Vec<Column> {
    use ValueKind::{Board, Number, Tenths, Text, Word};

    vec![
        LINE,
        Column::new("step", Number, |row| step_in(row).map(|it| it.number).into()),
        Column::new("technique", Word, |row| of_step(row, |step| step.technique.into()))
            .numbering(Technique::names),
        Column::new("rating", Tenths, |row| of_step(row, |step| step.rating.into())),
        Column::new("placements", Text, |row| of_step(row, |step| spelled(&step.placements, '='))),
        Column::new("eliminations", Text, |row| of_step(row, |it| spelled(&it.eliminations, '-'))),
        Column::new("row", Number, |row| of_placement(row, |it| it.cell / 9 + 1)),
        Column::new("column", Number, |row| of_placement(row, |it| it.cell % 9 + 1)),
        Column::new("digit", Number, |row| of_placement(row, |it| it.digit.into())),
        Column::new("text", Text, text),
        Column::new("board", Board, |row| {
            row.as_solution(step_in(row).map(|it| &it.step.board.0[..]))
        }),
        Column::new("cells", Text, |row| {
            of_step(row, |step| {
                Vec::from_iter(step.cells.iter().map(|&cell| cell_name(cell))).join(" ").into()
            })
        }),
        Column::new("candidates", Text, |row| {
            step_in(row).map(|it| it.candidates.to_string()).into()
        }),
        FILE,
        PUZZLE,
        SOLUTION,
        STATUS,
    ]
}

/// A puzzle without steps has one row, which has none.
fn step_in<'a>(row: &ResultRow<'a>) -> Option<&'a StepRow> {
    row.detail.downcast_ref()
}

fn of_step<'a>(row: &ResultRow<'a>, value: impl FnOnce(&'a Step) -> Value<'a>) -> Value<'a> {
    step_in(row).map_or(Value::Null, |it| value(&it.step))
}

/// A step places one digit at most.
fn of_placement<'a>(row: &ResultRow<'a>, number: fn(&Candidate) -> usize) -> Value<'a> {
    of_step(row, |step| step.placements.first().map(|it| number(it) as u64).into())
}

fn text<'a>(row: &ResultRow<'a>) -> Value<'a> {
    if let Some(StepRow { step, .. }) = step_in(row) {
        return Value::Text(step.text.as_str().into());
    }
    let fault = row.input.and_then(|input| match input.board() {
        Ok(puzzle) => puzzle.clash().map(|clash| clash.to_string()),
        Err(damage) => Some(damage.to_string()),
    });
    let fault = fault.map(|fault| format!(" ({fault})")).unwrap_or_default();
    format!("{}{fault}", without_steps(row.status())).into()
}

fn decoration<'a>(row: &ResultRow<'a>, part: Decoration) -> Value<'a> {
    use Technique::{Guess, HiddenSingle, LastCell};

    match (part, step_in(row)) {
        (Decoration::Highlights, Some(StepRow { highlights, .. })) => {
            Value::Board(highlights, Shape::CLASSIC, &Alphabet::USUAL)
        }
        // A player finds the easiest steps without pencil marks.
        (Decoration::Candidates, Some(StepRow { step, candidates, .. }))
            if !matches!(step.technique, LastCell | HiddenSingle | Guess) =>
        {
            candidates.to_string().into()
        }
        (Decoration::Caption, Some(StepRow { number, step, .. })) => {
            let technique = step.technique.name().replace('_', " ");
            format!("Step {number}, {technique} ({}): {}", step.rating, step.text).into()
        }
        // A malformed row's text may hold anything, and its warning has shown it.
        (Decoration::Caption, None) => {
            let line = row.input.map_or(0, |input| input.line());
            format!("Line {line}: {}", without_steps(row.status())).into()
        }
        _ => Value::Null,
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

/// For instance `r1c2-5 r3c4-6`.
fn spelled(candidates: &[Candidate], sign: char) -> Value<'static> {
    if candidates.is_empty() {
        return Value::Null;
    }
    let each = |it: &Candidate| format!("{}{sign}{}", cell_name(it.cell), it.digit);
    Vec::from_iter(candidates.iter().map(each)).join(" ").into()
}

impl Start for Explain {
    fn start(&self) -> Arc<dyn Work> {
        Arc::new(ExplainWork { limits: *self, steps: 0.into() })
    }
}

struct ExplainWork {
    limits: Explain,
    steps: AtomicU64,
}

impl ExplainWork {
    /// Emits the steps of a puzzle with one solution, and returns their number.
    fn explain(
        &self,
        rows: &Rows,
        row: Row,
        rater: &mut Rater,
        task: &mut Task,
    ) -> Result<u64, Cancelled> {
        let Some(board) = row.board_index() else { return Ok(0) };
        let Some(&solution) = task.facts.outcomes()[board].only_solution() else { return Ok(0) };
        let (started, mut number, mut placed) = (Instant::now(), 0, 0);
        let puzzle = rows.boards().get(board);
        rater.explain(puzzle, &solution, task.cancel, &mut |step, candidates| {
            (number, placed) = (number + 1, placed + step.placements.len() as u64);
            let highlights = std::array::from_fn(|cell| step.cells.contains(&cell).into());
            task.emit(row, &StepRow { number, step, candidates, highlights })?;
            let is_enough = self.limits.steps.is_some_and(|most| number >= most)
                || self.limits.placements.is_some_and(|most| placed >= most.max(1));
            Ok(if is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        task.facts.outcome_mut(board).add_latency(started.elapsed());
        Ok(number)
    }
}

impl Work for ExplainWork {
    fn describe(&self) -> Description {
        Description {
            columns: columns(),
            default_columns: &[
                "line",
                "step",
                "technique",
                "rating",
                "placements",
                "eliminations",
                "text",
            ],
            board: "board",
            decoration,
            cost: RowCost::RATING,
            is_row_by_row: true,
            ..Description::new("explain", "Explained")
        }
    }

    fn process(&self, rows: &Rows, task: &mut Task) -> Result<(), OperationError> {
        check_rateable(rows)?;
        task.solve(rows)?;
        let mut rater = task.facts.rater.take().unwrap_or_default();
        for row in rows.iter() {
            task.cancel.check()?;
            match self.explain(rows, row, &mut rater, task)? {
                0 => task.emit(row, &())?,
                steps => _ = self.steps.fetch_add(steps, Relaxed),
            }
        }
        task.facts.rater = Some(rater);
        Ok(())
    }

    fn operation(&self) -> Option<Arc<dyn Repeatable>> {
        Some(Arc::new(self.limits))
    }

    fn findings(&self) -> Findings {
        let figures = vec![("steps", self.steps.load(Relaxed))];
        Findings { figures, times_human_steps: true, ..Findings::default() }
    }
}
