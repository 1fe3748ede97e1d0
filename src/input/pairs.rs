//! Joins boards that alternate, a puzzle and then its answer, into one row each.
//!
//! They pair up by content, so that one lost board does not turn all later answers into puzzles.

use super::board::Notation;
use super::error::InputError;
use super::format::reader::Chunk;
use super::record::{BoardPlace, Schema, Selection};
use crate::board::BoardView;
use crate::rows::{Damage, Operands, Row, Rows};

pub struct Pairing {
    /// For each selected column, whether it is that of the answers.
    shows_answer: Vec<bool>,
    operands: Operands,
    gives_answers: bool,
    notation: Notation,
    /// Empty, or a puzzle that waits for its answer.
    waiting: Rows,
}

/// `schema` with one more column, for the answers.
pub fn with_answer_column(schema: &Schema, gives_answers: bool) -> Schema {
    let names = [&schema.names[..], &["answer".into()]].concat();
    let place = BoardPlace::field(schema.names.len());
    Schema {
        names: Schema::new(&names, names.len(), schema.puzzle).names,
        answer: gives_answers.then_some(place),
        other_boards: vec![place],
        ..schema.clone()
    }
}

impl Pairing {
    /// Takes the answers' column of `paired` out of `selection`, since no record has it.
    pub fn new(paired: &Schema, selection: &mut Selection) -> Self {
        let is_answer = |column: &mut usize| *column == paired.names.len() - 1;
        let shows_answer = selection.columns.iter_mut().map(|it| it.take_if(is_answer).is_some());
        Self {
            shows_answer: shows_answer.collect(),
            operands: selection.operands.clone(),
            gives_answers: paired.answer.is_some(),
            notation: paired.notation,
            waiting: Rows::default(),
        }
    }

    /// Parses the `chunks` on this thread, since a pair may lie in two of them.
    pub fn join(
        mut self,
        mut chunks: impl Iterator<Item = Result<Chunk, InputError>>,
    ) -> impl Iterator<Item = Result<Chunk, InputError>> {
        std::iter::from_fn(move || {
            let Some(chunk) = chunks.next() else {
                return self.finish().map(|last| Ok(Chunk::parsed(last, Ok(0))));
            };
            Some(chunk.map(|chunk| {
                let mut boards = Rows::default();
                let result = chunk.parse(&mut boards);
                Chunk::parsed(self.add(&mut boards), result)
            }))
        })
    }

    /// The rows that the next `boards` complete.
    fn add(&mut self, boards: &mut Rows) -> Rows {
        let mut paired = self.rows_like(boards);
        paired.skipped_lines = boards.skipped_lines;
        paired.remarks = std::mem::take(&mut boards.remarks);
        for board in boards.iter() {
            let waiting = self.waiting.iter().next();
            let is_answer = waiting.is_some_and(|it| may_answer(it, board, &self.notation));
            if let Some(puzzle) = waiting {
                paired.push_copy(puzzle);
                self.push_companions(puzzle, is_answer.then_some(board), &mut paired);
            }
            self.waiting.reset_like(boards);
            if is_answer {
                continue;
            } else if board.board().is_ok_and(|board| !board.cells.contains(&0)) {
                let text = board.text().into_text();
                paired.push_damaged(board.line(), Damage::AnswerWithoutPuzzle, text.as_bytes());
                self.push_companions(board, None, &mut paired);
            } else {
                self.waiting.push_copy(board);
                (0..self.shows_answer.len())
                    .for_each(|it| self.waiting.push_value(it, board.field(it)));
            }
        }
        paired
    }

    /// The last puzzle, if it has no answer.
    fn finish(&mut self) -> Option<Rows> {
        let waiting = std::mem::take(&mut self.waiting);
        let (puzzle, mut paired) = (waiting.iter().next()?, self.rows_like(&waiting));
        paired.push_copy(puzzle);
        self.push_companions(puzzle, None, &mut paired);
        Some(paired)
    }

    fn rows_like(&self, boards: &Rows) -> Rows {
        let mut rows = Rows::default();
        rows.reset_like(boards);
        rows.operands.clone_from(&self.operands);
        rows
    }

    /// Gives the latest row its answer and its selected fields.
    fn push_companions(&self, puzzle: Row, answer: Option<Row>, paired: &mut Rows) {
        if self.gives_answers {
            let board = answer.map_or(Err(&Damage::Null), |answer| answer.board());
            paired.push_answer_digits(board.map(|board| board.cells));
        }
        for (slot, &shows_answer) in self.shows_answer.iter().enumerate() {
            let shown = answer.filter(|_| shows_answer);
            paired.push_value(slot, shown.map_or_else(|| puzzle.field(slot), |it| it.text()));
        }
    }
}

/// Whether `next` is an answer to `puzzle`, right or wrong, and not the next puzzle.
/// It is if it is full or nearly so, or if it keeps nearly all of the puzzle's clues.
fn may_answer(puzzle: Row, next: Row, notation: &Notation) -> bool {
    let Ok(next) = next.board() else { return true };
    let keeps_clues = |puzzle: BoardView| {
        let kept = |&(&clue, &digit): &(&u8, &u8)| clue != 0 && clue == digit;
        10 * puzzle.cells.iter().zip(next.cells).filter(kept).count() >= 9 * puzzle.clue_count()
    };
    let clues = puzzle.board().map_or(0, BoardView::clue_count);
    next.clue_count() == notation.cells()
        || next.clue_count() > notation.most_clues() && clues <= notation.most_clues()
        || puzzle.board().is_ok_and(keeps_clues)
}
