//! Judges an answer by the rules, and says what is wrong with it.

use crate::board::BoardView;
use crate::message::{Message, Remediable, message};
use crate::report::{Judgement, Mistake, Problem, Score};
use crate::rows::{Damage, Kind};
use crate::solver::{Outcome, Status};

type Answer<'a> = Result<BoardView<'a>, &'a Damage>;

/// Why an answer changes the clues, where the program that collected it is likelier at fault than the model.
pub fn likely_cause(puzzle: BoardView, answer: BoardView) -> Option<(Kind, &'static str)> {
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
pub fn judge(solved: Option<(BoardView, &Outcome)>, answer: Option<Answer>) -> Judgement {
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
            if let Some(answer) = cells_of(answer) {
                (score.cells_right, score.blank_cells_right) =
                    cells_right(puzzle.cells, solution, answer);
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

/// The answer's cells, if they can be scored. A number that is no digit spoils only its own cell.
#[inline]
fn cells_of(answer: Answer<'_>) -> Option<&[u8]> {
    match answer {
        Ok(answer) => Some(answer.cells),
        Err(Damage::BadTokens { cells, .. }) => Some(cells),
        Err(_) => None,
    }
}

/// Names the filled cells of `answer` that differ from the only solution, as in `r1c1 r4c7`.
pub fn wrong_cells(puzzle: BoardView, outcome: &Outcome, answer: Answer) -> Option<String> {
    let solution = outcome.solution_digits().filter(|_| outcome.status() == Status::Unique)?;
    let given = cells_of(answer)?;
    let wrong = (0..given.len()).filter(|&cell| given[cell] != 0 && given[cell] != solution[cell]);
    let mut names = String::new();
    for cell in wrong {
        puzzle.shape.push_cell_name(cell, &mut names);
        names.push(' ');
    }
    names.pop();
    Some(names)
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
        Ok(answer) if puzzle.with_cells(answer.cells).clash().is_some() => Mistake::Clash,
        Ok(_) => Mistake::WrongSum,
    }
}

/// Whether a board is full and sound, yet keeps under half of the clues.
fn solves_another(puzzle: BoardView, answer: BoardView) -> bool {
    let kept = puzzle.cells.iter().zip(answer.cells).filter(|(clue, digit)| clue == digit).count();
    2 * kept < puzzle.clue_count() && !answer.cells.contains(&0) && answer.clash().is_none()
}

pub fn what_is_wrong(puzzle: BoardView, answer: Answer) -> Message {
    let answer = match answer {
        Ok(answer) => answer,
        Err(damage) => {
            return message!["the answer cannot be read: "].followed_by(damage.message());
        }
    };
    let text =
        match (puzzle.first_changed(answer.cells), puzzle.with_cells(answer.cells).broken_rule()) {
            (Some(cell), _) if puzzle.cells[cell] == 0 => {
                format!(
                    "the answer has a digit that is ruled out in {}",
                    puzzle.shape.cell_name(cell)
                )
            }
            (Some(cell), _) => {
                format!("the answer changes the clue in {}", puzzle.shape.cell_name(cell))
            }
            (None, Some(broken)) => format!("in the answer, {broken}"),
            (None, None) => {
                format!(
                    "the answer leaves {} of its cells blank",
                    answer.cells.len() - answer.clue_count()
                )
            }
        };
    text.into()
}
