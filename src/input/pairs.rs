//! Joins boards that alternate, a puzzle and then its answer, into one row each.
//!
//! They pair up by content, so that one lost board does not turn all later answers into puzzles.

use super::board::Notation;
use super::error::InputError;
use super::format::reader::Chunk;
use super::record::{BoardPlace, Schema, Selection};
use crate::board::BoardView;
use crate::rows::{Damage, Row, Rows};

pub struct Pairing {
    /// The slots that show the answers' column.
    answer_slots: Vec<usize>,
    slots: usize,
    group_slot: Option<usize>,
    gives_answers: bool,
    notation: Notation,
    /// Empty, or a puzzle that waits for its answer.
    waiting: Rows,
}

/// `schema` with one more column, for the answers.
pub fn with_answer_column(schema: &Schema, gives_answers: bool) -> Schema {
    let mut names = schema.names.clone();
    names.push("answer".into());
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
        let column = Some(paired.names.len() - 1);
        let slots = selection.columns.len();
        let answer_slots: Vec<_> =
            (0..slots).filter(|&at| selection.columns[at] == column).collect();
        for &slot in &answer_slots {
            selection.columns[slot] = None;
        }
        Self {
            answer_slots,
            slots,
            group_slot: selection.group_slot,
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
        let mut paired = Rows::default();
        paired.reset_like(boards);
        paired.group_slot = self.group_slot;
        if self.waiting.len() == 0 {
            self.waiting.reset_like(boards);
        }
        (paired.skipped_lines, paired.remarks) =
            (boards.skipped_lines, std::mem::take(&mut boards.remarks));
        for board in boards.iter() {
            let waiting = self.waiting.iter().next();
            if let Some(puzzle) = waiting {
                let answer = Some(board).filter(|&board| may_answer(puzzle, board, &self.notation));
                self.push(puzzle, answer, &mut paired);
                let is_answered = answer.is_some();
                self.waiting.reset_like(boards);
                if is_answered {
                    continue;
                }
            }
            if board.board().is_ok_and(|board| !board.cells.contains(&0)) {
                let text = board.text().into_text();
                paired.push_damaged(board.line(), Damage::AnswerWithoutPuzzle, text.as_bytes());
                self.push_companions(board, None, &mut paired);
            } else {
                self.waiting.push_copy(board);
                (0..self.slots).for_each(|slot| self.waiting.push_value(slot, board.field(slot)));
            }
        }
        paired
    }

    /// The last puzzle, if it has no answer.
    fn finish(&mut self) -> Option<Rows> {
        let (waiting, mut paired) = (std::mem::take(&mut self.waiting), Rows::default());
        paired.reset_like(&waiting);
        paired.group_slot = self.group_slot;
        self.push(waiting.iter().next()?, None, &mut paired);
        Some(paired)
    }

    fn push(&self, puzzle: Row, answer: Option<Row>, paired: &mut Rows) {
        paired.push_copy(puzzle);
        self.push_companions(puzzle, answer, paired);
    }

    fn push_companions(&self, puzzle: Row, answer: Option<Row>, paired: &mut Rows) {
        if self.gives_answers {
            let board = answer.map_or(Err(&Damage::Null), |answer| answer.board());
            paired.push_answer_digits(board.map(|board| board.cells));
        }
        for slot in 0..self.slots {
            let shown = answer.filter(|_| self.answer_slots.contains(&slot));
            paired.push_value(slot, shown.map_or_else(|| puzzle.field(slot), |it| it.text()));
        }
    }
}

/// Whether `next` is an answer to `puzzle`, right or wrong, and not the next puzzle.
fn may_answer(puzzle: Row, next: Row, notation: &Notation) -> bool {
    let Ok(next) = next.board() else { return true };
    let keeps_clues = |puzzle: BoardView| {
        let kept = puzzle
            .cells
            .iter()
            .zip(next.cells)
            .filter(|&(&clue, &digit)| clue != 0 && clue == digit);
        10 * kept.count() >= 9 * puzzle.clue_count()
    };
    let clues = puzzle.board().map_or(0, BoardView::clue_count);
    next.clue_count() == notation.cells()
        || next.clue_count() > notation.most_clues() && clues <= notation.most_clues()
        || puzzle.board().is_ok_and(keeps_clues)
}
