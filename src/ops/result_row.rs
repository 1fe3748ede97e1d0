//! One row of results, on its way from an operation to a file, an array or a list.

use std::any::Any;

use super::facts::Facts;
use crate::board::{BoardView, SealedBoard};
use crate::message::Wording;
use crate::rating::Difficulty;
use crate::rows::{Row, Value};
use crate::solver::{Outcome, Status};

pub struct ResultRow<'a> {
    /// The row that it stems from. A count of `stats` has none.
    pub input: Option<Row<'a>>,
    /// Where its puzzle is among the `facts`. A malformed row has no puzzle.
    pub board: Option<usize>,
    pub facts: &'a Facts,
    /// What only this operation finds.
    pub detail: &'a dyn Any,
    pub wording: Wording,
}

impl<'a> ResultRow<'a> {
    /// Only an operation's own columns call this, and they know its type.
    #[inline]
    pub fn detail<T: Any>(&self) -> &'a T {
        self.detail.downcast_ref().expect("an operation's rows have one type of detail")
    }

    /// The solver's verdict, unless the row is malformed or was not solved.
    #[inline(always)]
    pub fn outcome(&self) -> Option<&'a Outcome> {
        self.facts.outcomes().get(self.board?)
    }

    #[inline(always)]
    pub fn status(&self) -> Status {
        let Some(outcome) = self.outcome() else { return Status::Malformed };
        outcome.status()
    }

    /// Only a puzzle with one solution has one.
    pub fn difficulty(&self) -> Option<Difficulty> {
        self.facts.difficulties.get(self.board?).copied()
    }

    /// The position of its input in a batch, from 0.
    pub fn position(&self) -> Option<u64> {
        self.input.map(|input| input.line() - 1)
    }

    /// The status in words, unless it is `unique` or the puzzle was not solved.
    pub fn status_sentence(&self) -> Option<&'static str> {
        Some(match self.status() {
            Status::Unique => return None,
            Status::Malformed if self.input?.board().is_ok() => return None,
            Status::Malformed => "The row is malformed.",
            Status::Multiple => "The puzzle has several solutions.",
            Status::Solved => "There may be other solutions.",
            Status::Unsolvable => "The puzzle has no solution.",
            Status::Invalid => "The puzzle is invalid.",
            Status::GaveUp => "The solver gave up.",
        })
    }

    /// A full board, in the alphabet of the input.
    #[inline(always)]
    pub fn as_solution(&self, digits: Option<&'a [u8]>) -> Value<'a> {
        match (digits, self.input) {
            (Some(digits), Some(input)) => input.solution(digits),
            _ => Value::Null,
        }
    }

    /// A board with blanks, spelled as the row's own puzzle is.
    #[inline]
    pub fn as_puzzle(&self, cells: Option<&'a [u8]>) -> Value<'a> {
        match (cells, self.input) {
            (Some(cells), Some(input)) => Value::Board(cells, input.kind().shape, input.alphabet()),
            _ => Value::Null,
        }
    }

    /// Like [`Self::to_board`], with the row's rules too.
    pub fn to_board_with_rules<B: SealedBoard>(&self, cells: &[u8]) -> B {
        let own = self.input.and_then(|input| input.board().ok()).expect("the row has a puzzle");
        B::from_view(own.with_cells(cells))
    }

    /// The library's board that has these cells, and the shape of the row's own.
    pub fn to_board<B: SealedBoard>(&self, cells: &[u8]) -> B {
        let shape = self.input.expect("the result stems from a row").kind().shape;
        B::from_view(BoardView::new(shape, cells))
    }
}
