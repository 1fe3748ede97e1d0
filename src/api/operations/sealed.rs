use crate::board::{AnyBoard, SealedBoard};
use crate::board::{BoardView, Puzzle};
use crate::ops::{self, ResultRow};
use crate::rows::Rows;

/// What a [`Batch`](crate::Batch) or a [`Stream`](crate::Stream) can run on puzzles:
/// [`Solver`](crate::Solver), [`Check`](crate::Check), [`Count`](crate::Count),
/// [`Rate`](crate::Rate), [`Explain`](crate::Explain), [`Minimize`](crate::Minimize),
/// [`Augment`](crate::Augment), [`Dedupe`](crate::Dedupe), [`Canonical`](crate::Canonical),
/// [`Select`](crate::Select) and [`Stats`](crate::Stats). No other type can implement it.
///
/// Each is also an `Operation<Board>`, whose results hold a [`Board`](crate::Board) wherever these
/// hold a [`Puzzle`] or a [`Solution`](crate::Solution).
pub trait Operation<B: AnyBoard = Puzzle>: Sealed<B, Self::Output> {
    /// Its result for one row.
    type Output: Send;
}

pub trait Sealed<B, Output> {
    type Inner: ops::Operation<Input = Rows>;

    /// The columns that it stands for, if they are not the inner operation's default ones.
    const COLUMNS: &[&str] = &[];

    /// The state of one run.
    fn start(&self) -> Self::Inner;

    /// Adds a row of a batch, where every row is readable.
    fn collect(row: ResultRow<<Self::Inner as ops::Operation>::Own>, results: &mut Vec<Output>);
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` does not give exactly one result for a board",
    note = "run it on `Batch::boards(&[board])`"
)]
pub trait OneResultEach {}

/// The board that has these digits, and the shape of the row's own.
pub(super) fn board_of<B: SealedBoard, T>(row: ResultRow<T>, digits: &[u8]) -> B {
    let shape = row.input.expect("the result stems from a row").kind().shape;
    B::from_view(BoardView::new(shape, digits))
}
