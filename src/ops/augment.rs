//! `augment`: random equivalent copies of each puzzle and its answer.

use rand::Rng;

use super::column::{Column, ResultRow};
use super::error::{OperationError, boards_of_clues};
use super::operation::{Context, Emit, Operation, RowCost};
use super::seed::Seed;
use crate::board::{Alphabet, Board, BoardView, GeneralTransform, Transform};
use crate::message::{Remediable, message};
use crate::ops::in_order::InOrder;
use crate::report::{Findings, Title};
use crate::rows::{Rows, Value, ValueKind, at_line};
use crate::solver::Rearranger;

pub struct Augment {
    copies: u64,
    includes_original: bool,
    seed: Seed,
    rows_so_far: InOrder<u64>,
}

/// One copy. A malformed row has one that holds no boards.
pub struct EquivalentCopy {
    /// The puzzle and the answer, of which as many are meaningful as `boards` says.
    pair: [Board; 2],
    boards: usize,
    /// The input's.
    alphabet: Alphabet,
}

impl EquivalentCopy {
    #[inline(always)]
    pub fn puzzle(&self) -> Option<BoardView<'_>> {
        self.pair[..self.boards].first().map(|board| BoardView::new(board.shape, &board.cells))
    }

    #[inline(always)]
    pub fn answer(&self) -> Option<BoardView<'_>> {
        self.pair[..self.boards].get(1).map(|board| BoardView::new(board.shape, &board.cells))
    }

    /// Becomes a random transform of the `originals`.
    #[inline(always)]
    fn draw(&mut self, originals: [BoardView; 2], rearranger: Rearranger, rng: &mut impl Rng) {
        if let [Some(puzzle), Some(answer)] = originals.map(BoardView::classic_cells) {
            let copies = rearranger.apply(&Transform::random(rng), [puzzle, answer]);
            for (board, copy) in self.pair.iter_mut().zip(&copies) {
                board.cells.copy_from_slice(&copy.0);
            }
        } else {
            let transform = GeneralTransform::random(originals[0].shape, rng);
            for (board, original) in self.pair[..self.boards].iter_mut().zip(originals) {
                transform.apply(original.cells, &mut board.cells);
            }
        }
    }
}

const PUZZLE: Column<EquivalentCopy> = Column::new("puzzle", ValueKind::Board, puzzle);
const ANSWER: Column<EquivalentCopy> = Column::new("solution", ValueKind::Board, |row| {
    row.own.answer().map_or(Value::Null, |answer| Value::board(answer, &row.own.alphabet))
});

#[inline(always)]
fn puzzle(row: ResultRow<EquivalentCopy>) -> Value {
    match row.own.puzzle() {
        Some(puzzle) => Value::board(puzzle, &row.own.alphabet),
        None => (Column::PUZZLE.value)(row),
    }
}

impl Augment {
    /// A row's copies depend on the seed and its number alone. The first row has `first_row`.
    pub fn new(copies: u64, seed: Seed, first_row: u64) -> Self {
        Self { copies, includes_original: false, seed, rows_so_far: InOrder::new(first_row) }
    }

    /// Puts each row's own boards before its copies, which stay the same.
    pub fn include_original(self, includes_original: bool) -> Self {
        Self { includes_original, ..self }
    }
}

impl Operation for Augment {
    type Input = Rows;
    type Own = EquivalentCopy;

    const TITLE: Title = Title { command: "augment", done: "Augmented" };
    const COLUMNS: &[Column<EquivalentCopy>] =
        &[PUZZLE, ANSWER, Column::FILE, Column::LINE, Column::CLUES, Column::ERROR];
    const BOARD: Column<EquivalentCopy> = PUZZLE;
    const USES_ANSWERS: bool = true;

    fn default_columns(&self, has_answers: bool) -> &'static [Column<EquivalentCopy>] {
        &Self::COLUMNS[..if has_answers { 2 } else { 1 }]
    }

    fn process(
        &self,
        rows: &Rows,
        context: &mut Context,
        mut emit: impl Emit<EquivalentCopy>,
    ) -> Result<(), OperationError> {
        let shape = boards_of_clues(rows, "`augment` is")?.kind().shape;
        let count = rows.len() as u64;
        let first = context
            .in_order(&self.rows_so_far, |so_far| std::mem::replace(so_far, *so_far + count))?;
        let rearranger = Rearranger::new();
        let blank = BoardView::new(shape, &vec![0; shape.cells()]).to_board();
        let mut copy =
            EquivalentCopy { pair: [blank.clone(), blank], boards: 0, alphabet: Alphabet::USUAL };
        for (row, number) in rows.iter().zip(first..) {
            let Ok(puzzle) = row.board() else {
                copy.boards = 0;
                emit(Some(row), None, &copy)?;
                continue;
            };
            if let Some(Err(damage)) = row.answer()
                && !damage.is_absence()
            {
                context.warnings.add("unreadable answers", || {
                    let text = message!["the answer is left out: "].followed_by(damage.message());
                    at_line(row.file(), row.line(), text)
                });
            }
            let answer = row.answer().and_then(Result::ok);
            (copy.boards, copy.alphabet) = (1 + usize::from(answer.is_some()), *row.alphabet());
            let originals = [puzzle, answer.unwrap_or(puzzle)];
            if self.includes_original {
                for (board, original) in copy.pair.iter_mut().zip(originals) {
                    board.cells.copy_from_slice(original.cells);
                }
                emit(Some(row), None, &copy)?;
            }
            let mut rng = self.seed.rng(number);
            for _ in 0..self.copies {
                context.cancel.check()?;
                copy.draw(originals, rearranger, &mut rng);
                emit(Some(row), None, &copy)?;
            }
        }
        Ok(())
    }

    fn row_cost(&self) -> RowCost {
        RowCost::steady(self.copies)
    }

    fn findings(&self) -> Findings {
        Findings {
            figures: vec![("copies", self.copies)],
            seed: Some(self.seed.0),
            ..Findings::default()
        }
    }
}
