//! The columns that show an operation's results.

use crate::board::{Alphabet, Shape};
use crate::message::{Remediable, Wording};
use crate::rows::{Row, Value, ValueKind};
use crate::solver::{Outcome, Status};

/// One row of results.
pub struct ResultRow<'a, T> {
    /// The row that it stems from, unless the operation has no input.
    pub input: Option<Row<'a>>,
    /// The solver's verdict, unless the row is malformed or was not solved.
    pub outcome: Option<&'a Outcome>,
    /// What only this operation finds.
    pub own: &'a T,
    pub wording: Wording,
}

impl<T> Clone for ResultRow<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for ResultRow<'_, T> {}

impl<'a, T> ResultRow<'a, T> {
    #[inline(always)]
    pub fn status(self) -> Status {
        self.outcome.map_or(Status::Malformed, Outcome::status)
    }

    /// The status in words, unless it is `unique` or the puzzle was not solved.
    pub fn verdict(self) -> Option<&'static str> {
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

    /// Full boards are spelled as the input's are, or else in the usual way.
    #[inline(always)]
    pub fn as_solution(self, digits: Option<&'a [u8]>) -> Value<'a> {
        match (digits, self.input) {
            (Some(digits), Some(row)) => row.solution(digits),
            (Some(digits), None) => Shape::of_cells(digits.len())
                .map_or(Value::Null, |shape| Value::Board(digits, shape, &Alphabet::USUAL)),
            (None, _) => Value::Null,
        }
    }

    /// Why the row has no puzzle, or where its clues clash.
    pub fn error(self) -> Value<'a> {
        match (self.input.map(|row| row.board()), self.status()) {
            (Some(Err(damage)), _) => damage.message().worded(self.wording).into(),
            (Some(Ok(puzzle)), Status::Invalid) => puzzle.clash().map(|it| it.to_string()).into(),
            _ => Value::Null,
        }
    }
}

pub struct Column<T> {
    pub name: &'static str,
    pub kind: ValueKind,
    pub value: for<'a> fn(ResultRow<'a, T>) -> Value<'a>,
}

/// The columns that mean the same for every operation.
impl<T> Column<T> {
    pub const PUZZLE: Self =
        Self::new("puzzle", ValueKind::Board, |row| row.input.map_or(Value::Null, |it| it.text()));
    pub const SOLUTION: Self = Self::new("solution", ValueKind::Board, |row| {
        row.as_solution(row.outcome.and_then(Outcome::solution_digits))
    });
    pub const STATUS: Self =
        Self::new("status", ValueKind::Word, |row| Value::Word(row.status().name()));
    pub const FILE: Self = Self::new("file", ValueKind::Text, |row| {
        row.input.map_or(Value::Null, |it| Value::Text(it.file().into()))
    });
    pub const LINE: Self =
        Self::new("line", ValueKind::Number, |row| row.input.map(|it| it.line()).into());
    pub const CLUES: Self = Self::new("clues", ValueKind::Number, |row| {
        row.input.and_then(|it| it.board().ok()).map(|board| board.clue_count() as u64).into()
    });
    pub const GUESSES: Self =
        Self::new("guesses", ValueKind::Number, |row| row.outcome.map(Outcome::guesses).into());
    pub const LATENCY: Self = Self::new("latency_ns", ValueKind::Number, |row| {
        row.outcome.map(Outcome::latency_ns).into()
    });
    pub const ERROR: Self = Self::new("error", ValueKind::Text, |row| row.error());

    pub const fn new(
        name: &'static str,
        kind: ValueKind,
        value: for<'a> fn(ResultRow<'a, T>) -> Value<'a>,
    ) -> Self {
        Self { name, kind, value }
    }
}
