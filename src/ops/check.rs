//! `check`: audits puzzles, and judges their answers by the rules.

use std::sync::Mutex;

use super::column::{Column, ResultRow};
use super::error::OperationError;
use super::group_by::GroupBy;
use super::operation::{Context, Emit, Operation, RowCost};
use super::rate;
use crate::board::BoardView;
use crate::lock::lock;
use crate::message::warnings::Kind;
use crate::message::{Message, Remediable, message};
use crate::report::{Audit, Findings, Judgement, Mistake, Problem, Score, Title};
use crate::rows::{Damage, Rows, Value, ValueKind, at_line};
use crate::solver::{Outcome, Solver, Status};

pub struct Check {
    solver: Solver,
    by: Option<GroupBy>,
    writes_all: bool,
    audit: Mutex<Audit>,
}

type Answer<'a> = Result<BoardView<'a>, &'a Damage>;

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
    match row.input.map(|input| (input.answer(), input.alphabet())) {
        Some((Some(Ok(answer)), alphabet)) => Value::board(answer, alphabet),
        _ => Value::Null,
    }
});
const ERROR: Column<Judgement> = Column::new("error", ValueKind::Text, error);

fn error(row: ResultRow<Judgement>) -> Value {
    match (row.own.problem, row.input.map(|input| (input.board(), input.answer()))) {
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
        context.solve(self.solver, rows)?;
        // A batch has no columns to go by.
        let by = self.by.as_ref().filter(|by| rows.group_slot.is_some() || by.is_computable());
        let needs_ratings = by.is_some_and(|by| by.needs_ratings(rows));
        let difficulties = rate::difficulties_if(needs_ratings, rows, context.cancel)?;
        let mut audit = Audit::default();
        for row in rows.iter() {
            let (outcome, answer) = (row.pick(context.outcomes), row.answer());
            let judgement = judge(row.board().ok().zip(outcome), answer);
            let group = by.map(|by| by.group_of(row, row.pick(&difficulties).copied().flatten()));
            audit.has_answers |= answer.is_some();
            audit.add(&judgement, group.as_deref());
            if let Some(Err(damage @ Damage::BoardInText)) = answer {
                let cause = message!["answers like this one count as unreadable: "];
                let warning =
                    || at_line(row.file(), row.line(), cause.followed_by(damage.message()));
                context.warnings.add_once("answers within text", warning);
            }
            if let (Some(Mistake::ChangedClue | Mistake::Incomplete), Ok(puzzle), Some(Ok(answer))) =
                (judgement.mistake, row.board(), answer)
                && let Some((kind, text)) = likely_cause(puzzle, answer)
            {
                context.warnings.add_once(kind, || at_line(row.file(), row.line(), message![text]));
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

/// A warning for an answer whose changed clues are rather the harness's fault than the model's.
fn likely_cause(puzzle: BoardView, answer: BoardView) -> Option<(Kind, &'static str)> {
    let mut clues = puzzle.cells.iter().zip(answer.cells).filter(|&(&clue, _)| clue != 0);
    if clues.all(|(&clue, &digit)| clue == digit + 1) && puzzle.clue_count() >= 4 {
        let text =
            "the answer has every clue less 1, so its digits may count from 0; add 1 to them";
        return Some(("answers that count from 0", text));
    }
    let text = "the answer obeys the rules but keeps few clues, so it may be another row's";
    solves_another(puzzle, answer).then_some(("answers to other puzzles", text))
}

/// Judges one row. `solved` is `None` if it is malformed, and `answer` if none is expected.
fn judge(solved: Option<(BoardView, &Outcome)>, answer: Option<Answer>) -> Judgement {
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
    puzzle: BoardView,
    outcome: &Outcome,
    answer: Answer,
    score: &mut Score,
) -> Option<Problem> {
    let is_right = match (outcome.solution_digits(), answer) {
        (Some(solution), _) if outcome.status() == Status::Unique => {
            score.cells = solution.len() as u64;
            score.blank_cells = (solution.len() - puzzle.clue_count()) as u64;
            if let Ok(answer) = answer {
                (score.cells_right, score.blank_cells_right) =
                    cells_right(puzzle.cells, solution, answer.cells);
            }
            score.cells_right == score.cells
        }
        (_, answer) => answer.is_ok_and(|answer| puzzle.is_solved_by(answer.cells)),
    };
    (score.boards, score.boards_right) = (1, is_right.into());
    match answer {
        Err(damage) if damage.is_absence() => Some(Problem::MissingAnswer),
        _ => (!is_right).then_some(Problem::WrongAnswer),
    }
}

/// How many cells `answer` has right in all, and among the blanks.
#[inline]
fn cells_right(clues: &[u8], solution: &[u8], answer: &[u8]) -> (u64, u64) {
    let (mut right, mut blanks_right) = (0_u16, 0_u16);
    for ((&clue, solved), given) in clues.iter().zip(solution).zip(answer) {
        right += u16::from(given == solved);
        blanks_right += u16::from((given == solved) & (clue == 0));
    }
    (right.into(), blanks_right.into())
}

/// Names what is wrong with an answer that does not solve `puzzle`.
fn mistake_in(puzzle: BoardView, answer: Answer) -> Mistake {
    match answer {
        Err(_) => Mistake::Unreadable,
        Ok(answer) if answer.cells.contains(&0) => Mistake::Incomplete,
        Ok(answer) if puzzle.first_changed(answer.cells).is_some() => Mistake::ChangedClue,
        Ok(_) => Mistake::Clash,
    }
}

/// Whether a board is full and sound, yet keeps under half of the clues.
fn solves_another(puzzle: BoardView, answer: BoardView) -> bool {
    let kept = puzzle.cells.iter().zip(answer.cells).filter(|(clue, digit)| clue == digit).count();
    2 * kept < puzzle.clue_count() && !answer.cells.contains(&0) && answer.clash().is_none()
}

fn what_is_wrong(puzzle: BoardView, answer: Answer) -> Message {
    let answer = match answer {
        Ok(answer) => answer,
        Err(damage) => {
            return message!["the answer cannot be read: "].followed_by(damage.message());
        }
    };
    let text = match (puzzle.first_changed(answer.cells), answer.clash()) {
        (Some(cell), _) if puzzle.cells[cell] == 0 => {
            format!("the answer has a digit that is ruled out in {}", puzzle.shape.cell_name(cell))
        }
        (Some(cell), _) => {
            format!("the answer changes the clue in {}", puzzle.shape.cell_name(cell))
        }
        (None, Some(clash)) => format!("in the answer, {clash}"),
        (None, None) => {
            format!(
                "the answer leaves {} of its cells blank",
                answer.cells.len() - answer.clue_count()
            )
        }
    };
    text.into()
}
