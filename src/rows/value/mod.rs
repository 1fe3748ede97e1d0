//! One cell of a table, on its way from the input or an operation to the output.

#[cfg(feature = "parquet")]
mod element;
#[cfg(feature = "parquet")]
pub mod pandas;
#[cfg(feature = "parquet")]
pub mod typed;

use std::borrow::Cow;

#[cfg(feature = "parquet")]
pub use element::{decimal_places, uuid_text};

use crate::board::{Alphabet, Board, BoardView, CELLS, Shape};
use crate::message::text::with_one_decimal;

/// What a column of results holds, wherever it is not null.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    /// A board or, for a malformed row, its text.
    Board,
    Word,
    Text,
    Number,
    /// A number with one decimal.
    Tenths,
    Flag,
}

/// What a drawing shows besides the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Decoration {
    /// A board that is blank but for the cells to point out.
    Highlights,
    /// Nine characters for each cell: its candidates, with `.` for the other digits.
    Candidates,
    Caption,
}

pub enum Value<'a> {
    Null,
    /// A word of our own, which needs no escaping.
    Word(&'static str),
    /// A 9x9 board in `0-9` and `.`.
    Spelled(&'a [u8; CELLS]),
    /// A board's cells, and how they are spelled.
    Board(&'a [u8], Shape, &'a Alphabet),
    Number(u64),
    Tenths(u8),
    Flag(bool),
    /// Text that may have come from a user, and so may hold anything.
    Text(Cow<'a, str>),
    /// Text that is not UTF-8. It goes into CSV and TSV as it came.
    Bytes(&'a [u8]),
    /// A JSON value other than a string or null, as the input wrote it.
    Json(Cow<'a, str>),
    /// An element of a typed column.
    #[cfg(feature = "parquet")]
    Arrow(&'a arrow_array::ArrayRef, usize),
}

impl<'a> Value<'a> {
    #[inline]
    pub fn of_bytes(bytes: &'a [u8]) -> Self {
        str::from_utf8(bytes).map_or(Self::Bytes(bytes), |text| Self::Text(text.into()))
    }

    /// Pencil marks are text, since no format of boards could hold them.
    #[inline]
    pub fn board(board: BoardView<'a>, alphabet: &'a Alphabet) -> Self {
        match board.marks {
            Some(marks) => marks.to_string().into(),
            None => Self::Board(board.cells, board.shape, alphabet),
        }
    }

    /// A board of our own. Text is none, whatever it holds.
    pub fn to_board(&self) -> Option<Board> {
        match *self {
            Self::Board(cells, shape, _) => Some(BoardView::new(shape, cells).to_board()),
            Self::Spelled(text) => {
                let cells = text.map(|character| character.saturating_sub(b'0'));
                Some(BoardView::new(Shape::CLASSIC, &cells).to_board())
            }
            _ => None,
        }
    }

    /// The value as a CSV field would hold it, before quoting.
    pub fn into_text(self) -> Cow<'a, str> {
        match self {
            Self::Null => "".into(),
            Self::Word(word) => word.into(),
            Self::Spelled(text) => String::from_utf8_lossy(text),
            Self::Bytes(bytes) => String::from_utf8_lossy(bytes),
            Self::Board(cells, _, alphabet) => alphabet.spell(cells).into(),
            Self::Number(number) => number.to_string().into(),
            Self::Tenths(tenths) => with_one_decimal(tenths).into(),
            Self::Flag(flag) => if flag { "true" } else { "false" }.into(),
            Self::Text(text) | Self::Json(text) => text,
            #[cfg(feature = "parquet")]
            Self::Arrow(array, index) => Self::from_arrow(array, index).into_text(),
        }
    }
}

impl<'a, T: Into<Value<'a>>> From<Option<T>> for Value<'a> {
    #[inline]
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

impl From<u64> for Value<'_> {
    #[inline]
    fn from(number: u64) -> Self {
        Self::Number(number)
    }
}

impl From<bool> for Value<'_> {
    #[inline]
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<String> for Value<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl<'a> From<&'a crate::Solution> for Value<'a> {
    #[inline]
    fn from(solution: &'a crate::Solution) -> Self {
        Self::Board(solution.digits(), Shape::CLASSIC, &Alphabet::USUAL)
    }
}
