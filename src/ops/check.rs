//! `check`: audits puzzles, and judges their answers by the rules.

use std::sync::Mutex;

use super::column::{Column, ResultRow};
use super::error::OperationError;
use super::group_by::GroupBy;
use super::operation::{Context, Emit, Operation, RowCost};
use super::rate;
use crate::board::{CELLS, Puzzle};
use crate::message::{Message, Remediable, message};
use crate::rating::Rating;
use crate::report::{Audit, Findings, Judgement, Mistake, Problem, Score, Title};
use crate::rows::{Damage, Rows, Value, ValueKind, at_line};
use crate::solver::{Outcome, Solver, Status};
use crate::sync::lock;

pub struct Check {
    solver: Solver,
    by: Option<GroupBy>,
    writes_all: bool,
    audit: Mutex<Audit>,
}

const PROBLEM: Column<Judgement> = Column::new("problem", ValueKind::Word, |row| {
    row.own.problem.map_or(Value::Null, |problem| Value::Word(problem.name()))
});
const CORRECT: Column<Judgement> =
    Column::new("correct", ValueKind::Flag, |row| (row.own.score.boards_right > 0).into());
const BLANK_CELLS_RIGHT: Column<Judgement> =
    Column::new("blank_cells_right", ValueKind::Number, |row| {
        row.own.score.blank_cells_right.into()
    });
const BLANK_CELLS: Column<Judgement> =
    Column::new("blank_cells", ValueKind::Number, |row| row.own.score.blank_cells.into());
const MISTAKE: Column<Judgement> = Column::new("mistake", ValueKind::Word, |row| {
    row.own.mistake.map_or(Value::Null, |mistake| Value::Word(mistake.name()))
});
const ANSWER: Column<Judgement> = Column::new("answer", ValueKind::Board, |row| {
    match row.input.map(|input| (input.answer(), input.blank())) {
        Some((Some(Ok(answer)), blank)) => Value::Board(&answer.0, blank),
        _ => Value::Null,
    }
});
const ERROR: Column<Judgement> = Column::new("error", ValueKind::Text, error);

fn error(row: ResultRow<Judgement>) -> Value {
    match (row.own.problem, row.input.map(|input| (input.puzzle(), input.answer()))) {
        (Some(Problem::WrongAnswer), Some((Ok(puzzle), Some(answer)))) => {
            what_is_wrong(puzzle, answer).worded(row.wording).into()
        }
        _ => row.error(),
    }
}

impl Check {
    /// `by` names the column by which the scores are broken down.
    /// With `writes_all`, a file gets the rows without a problem too.
    pub fn new(solver: Solver, by: Option<String>, writes_all: bool) -> Self {
        let audit = Mutex::new(Audit { by: by.clone(), ..Audit::default() });
        Self { solver, writes_all, audit, by: by.map(GroupBy) }
    }
}

impl Operation for Check {
    type Input = Rows;
    type Own = Judgement;

    const TITLE: Title = Title { command: "check", done: "Checked" };
    const COLUMNS: &[Column<Judgement>] = &[
        Column::FILE,
        Column::LINE,
        Column::PUZZLE,
        PROBLEM,
        CORRECT,
        BLANK_CELLS_RIGHT,
        BLANK_CELLS,
        MISTAKE,
        ANSWER,
        Column::SOLUTION,
        Column::STATUS,
        Column::CLUES,
        Column::GUESSES,
        Column::LATENCY,
        ERROR,
    ];
    const BOARD: Column<Judgement> = Column::PUZZLE;
    const USES_ANSWERS: bool = true;

    fn default_columns(&self, has_answers: bool) -> &'static [Column<Judgement>] {
        &Self::COLUMNS[..if self.writes_all && has_answers { 8 } else { 4 }]
    }

    fn process(
        &self,
        rows: &Rows,
        context: &mut Context,
        mut emit: impl Emit<Judgement>,
    ) -> Result<(), OperationError> {
        self.solver.solve_into(rows.puzzles(), context.outcomes, context.cancel)?;
        // A batch has no columns to go by.
        let by = self.by.as_ref().filter(|by| rows.group_slot.is_some() || by.is_computable());
        let needs_ratings = by.is_some_and(|by| by.needs_ratings(rows));
        let to_rate = if needs_ratings { rows.puzzles() } else { &[] };
        let difficulties =
            rate::difficulties(to_rate, Rating::MAX, &mut Vec::new(), context.cancel)?;
        let mut audit = Audit::default();
        for row in rows.iter() {
            let (outcome, answer) = (row.pick(context.outcomes), row.answer());
            let judgement = judge(row.puzzle().ok().zip(outcome), answer);
            let group = by.map(|by| by.group_of(row, row.pick(&difficulties).copied().flatten()));
            audit.has_answers |= answer.is_some();
            audit.add(&judgement, group.as_deref());
            if let Some(Err(damage @ Damage::BoardInText)) = answer {
                let cause = message!["answers like this one count as unreadable: "];
                let warning =
                    || at_line(row.file(), row.line(), cause.followed_by(damage.message()));
                context.warnings.add_once("answers within text", warning);
            }
            emit(Some(row), outcome, &judgement)?;
        }
        let mut total = lock(&self.audit);
        total.merge(audit);
        GroupBy::check_count(total.groups.len())
    }

    fn row_cost(&self) -> RowCost {
        match &self.by {
            Some(by) if by.may_need_ratings() => rate::COST,
            _ => RowCost::of_solving(self.solver),
        }
    }

    fn is_written(&self, judgement: &Judgement) -> bool {
        self.writes_all || judgement.problem.is_some()
    }

    fn group_by(&self) -> Option<&GroupBy> {
        self.by.as_ref()
    }

    fn solver(&self) -> Solver {
        self.solver
    }

    fn findings(&self) -> Findings {
        Findings { audit: Some(lock(&self.audit).clone()), ..Findings::default() }
    }
}

/// Judges one row. `solved` is `None` if it is malformed, and `answer` if none is expected.
fn judge(
    solved: Option<(&Puzzle, &Outcome)>,
    answer: Option<&Result<Puzzle, Damage>>,
) -> Judgement {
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
    let wrong = solved.zip(answer).filter(|_| problem == Some(Problem::WrongAnswer));
    let mistake = wrong.map(|((puzzle, _), answer)| mistake_in(puzzle, answer));
    Judgement { problem, mistake, score }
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

/// Names what is wrong with an answer that does not solve `puzzle`.
fn mistake_in(puzzle: &Puzzle, answer: &Result<Puzzle, Damage>) -> Mistake {
    match answer {
        Err(_) => Mistake::Unreadable,
        Ok(answer) if answer.0.contains(&0) => Mistake::Incomplete,
        Ok(answer) if changed_clue(puzzle, answer).is_some() => Mistake::ChangedClue,
        Ok(_) => Mistake::Clash,
    }
}

fn changed_clue(puzzle: &Puzzle, answer: &Puzzle) -> Option<usize> {
    puzzle.0.iter().zip(answer.0).position(|(&clue, digit)| clue != 0 && clue != digit)
}

fn what_is_wrong(puzzle: &Puzzle, answer: &Result<Puzzle, Damage>) -> Message {
    let answer = match answer {
        Ok(answer) => answer,
        Err(damage) => {
            return message!["the answer cannot be read: "].followed_by(damage.message());
        }
    };
    let text = match (changed_clue(puzzle, answer), answer.clash()) {
        (Some(cell), _) => {
            format!("the answer changes the clue in r{}c{}", cell / 9 + 1, cell % 9 + 1)
        }
        (None, Some(clash)) => format!("in the answer, {clash}"),
        (None, None) => {
            format!("the answer leaves {} of its cells blank", CELLS - answer.clue_count())
        }
    };
    text.into()
}
