//! `check`: audits puzzles, and judges their answers by the rules.

use std::sync::Mutex;

use super::context::{ChunkContext, describe};
use super::{Failure, Job};
use crate::board::CELLS;
use crate::input::{Damage, Rows, Schema};
use crate::message::text::excerpt;
use crate::output::Column;
use crate::report::{Audit, Findings, Problem, Score};
use crate::rows::Value;
use crate::sync::lock;
use crate::{Outcome, Puzzle, Solver, Status};

/// Limits that keep memory flat, whichever column is chosen to group by.
const MOST_GROUPS: usize = 10_000;
const LONGEST_GROUP_NAME: usize = 1000;

pub struct Check {
    solver: Solver,
    is_grouped: bool,
    audit: Mutex<Audit>,
}

impl Check {
    pub const COLUMNS: [Column; 11] = {
        use Column::*;
        [File, Line, Puzzle, Problem, Answer, Solution, Status, Clues, Guesses, LatencyNs, Error]
    };

    /// `by` names the column that the settings group by.
    pub fn new(solver: Solver, by: Option<String>) -> Self {
        Self {
            solver,
            is_grouped: by.is_some(),
            audit: Mutex::new(Audit { by, ..Audit::default() }),
        }
    }
}

impl Job for Check {
    const NAME: &'static str = "check";
    const BOARD: Column = Column::Puzzle;

    fn columns(&self, _: &Schema) -> Vec<Column> {
        vec![Column::File, Column::Line, Column::Puzzle, Column::Problem]
    }

    fn process(
        &self,
        rows: &mut Rows,
        outcomes: &mut Vec<Outcome>,
        desk: &mut ChunkContext,
    ) -> Result<(), Failure> {
        self.solver.solve_into(rows.puzzles(), outcomes, desk.cancel)?;
        let mut audit = Audit::default();
        for row in rows.iter() {
            let (outcome, answer) = (row.pick(outcomes), row.answer());
            let (problem, score) = judge(row.puzzle().ok().zip(outcome), answer);
            let group =
                self.is_grouped.then(|| excerpt(&row.field(0).into_text(), LONGEST_GROUP_NAME));
            audit.has_answers |= answer.is_some();
            audit.add(problem, score, group.as_deref());

            let Some(problem) = problem else { continue };
            desk.write(|column| match (column, answer) {
                (Column::Problem, _) => Value::Word(problem.name()),
                (Column::Answer, Some(Ok(answer))) => Value::Board(&answer.0, row.blank()),
                (Column::Error, Some(answer)) if problem == Problem::WrongAnswer => {
                    row.puzzle().ok().map(|puzzle| what_is_wrong(puzzle, answer)).into()
                }
                _ => describe(row, outcome, column),
            })?;
        }
        let mut total = lock(&self.audit);
        total.merge(audit);
        if total.groups.len() > MOST_GROUPS {
            return Err(Failure::TooMany { what: "values in the --by column", limit: MOST_GROUPS });
        }
        Ok(())
    }

    fn open(&self, schema: &Schema) {
        lock(&self.audit)
            .answer_columns
            .extend(schema.answer.map(|place| schema.name(place.first).to_owned()));
    }

    fn solver(&self) -> Solver {
        self.solver
    }

    fn findings(&self) -> Findings {
        Findings { audit: Some(lock(&self.audit).clone()), ..Findings::default() }
    }
}

/// Judges one row. `solved` is `None` if it is malformed, and `answer` if none is expected.
pub fn judge(
    solved: Option<(&Puzzle, &Outcome)>,
    answer: Option<&Result<Puzzle, Damage>>,
) -> (Option<Problem>, Score) {
    let mut score = Score { rows: 1, ..Score::default() };
    let problem =
        solved.map_or(Some(Problem::Malformed), |(puzzle, outcome)| match outcome.status() {
            Status::Invalid => Some(Problem::Invalid),
            Status::Unsolvable => Some(Problem::Unsolvable),
            Status::GaveUp => Some(Problem::GaveUp),
            status => answer
                .and_then(|answer| mark(puzzle, outcome, answer, &mut score))
                .or((status == Status::Multiple).then_some(Problem::Multiple)),
        });
    score.rows_with_problems = problem.is_some().into();
    (problem, score)
}

/// Scores the answer to a puzzle that has a solution.
fn mark(
    puzzle: &Puzzle,
    outcome: &Outcome,
    answer: &Result<Puzzle, Damage>,
    score: &mut Score,
) -> Option<Problem> {
    let given = answer.as_ref().unwrap_or(&Puzzle::EMPTY);
    let is_right = match outcome.solution().filter(|_| outcome.status() == Status::Unique) {
        None => puzzle.is_solved_by(&given.0),
        Some(solution) => {
            let (mut right, mut blanks_right) = (0_u8, 0_u8);
            for cell in 0..CELLS {
                let is_right = given.0[cell] == solution.0[cell];
                right += u8::from(is_right);
                blanks_right += u8::from(is_right & (puzzle.0[cell] == 0));
            }
            (score.cells, score.cells_right) = (CELLS as u64, right.into());
            score.blank_cells = (CELLS - puzzle.clue_count()) as u64;
            score.blank_cells_right = blanks_right.into();
            usize::from(right) == CELLS
        }
    };
    (score.boards, score.boards_right) = (1, is_right.into());
    match answer {
        Err(damage) if damage.is_absence() => Some(Problem::MissingAnswer),
        _ => (!is_right).then_some(Problem::WrongAnswer),
    }
}

fn what_is_wrong(puzzle: &Puzzle, answer: &Result<Puzzle, Damage>) -> String {
    let answer = match answer {
        Ok(answer) => answer,
        Err(damage) => return format!("the answer cannot be read: {damage}"),
    };
    let changed = (0..CELLS).find(|&cell| puzzle.0[cell] != 0 && puzzle.0[cell] != answer.0[cell]);
    match (changed, answer.clash()) {
        (Some(cell), _) => {
            format!("the answer changes the clue in r{}c{}", cell / 9 + 1, cell % 9 + 1)
        }
        (None, Some(clash)) => format!("in the answer, {clash}"),
        (None, None) => {
            format!("the answer leaves {} of its cells blank", CELLS - answer.clue_count())
        }
    }
}
